"""A browser as the live camera: the page /camera sends its frames one by one."""

import math
import threading
import time

import cv2

from referee.refusal import Refusal
from vision.arrays import Picture
from vision.sources.frame import Frame
from vision.sources.pushed import PushedSource
from vision.sources.unturning import Unturner

BROWSER = "browser"
"""As a source's name and kind."""
SILENT_S = 5.0
"""A sender that is silent for this long has lost its place to whoever sends next."""
LONGEST_WAY_S = 3.0
"""A frame that seems older comes from a clock that stood still, as a phone's does while it sleeps."""


class BrowserCamera(PushedSource):
    """One sender at a time. Frames keep the times at which they were taken, whatever the Wi-Fi does to them."""

    name = kind = BROWSER

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._sender: str | None = None
        self._heard_t = self._last_t = -math.inf
        self._clock_offset_s = math.inf
        self._unturner = Unturner()

    def send(self, picture: Picture, sender: str, taken_s: float, *, take: bool = False, full_px: int = 0) -> Frame:
        """`taken_s` is by the sender's own clock. With `take`, it takes the place of another sender.

        A picture that was shrunk to be sent sooner is brought back to `full_px` on its longer side, so that what was
        drawn on earlier ones, such as the baskets, still fits.
        """
        arrived = self.now()
        if (scale := full_px / max(picture.shape[:2])) > 1:
            picture = cv2.resize(picture, None, fx=scale, fy=scale)
        with self._lock:
            if sender != self._sender:
                if not take and time.monotonic() - self._heard_t < SILENT_S:
                    raise Refusal("other_sender", "another browser has taken over as the camera")
                self._sender, self._clock_offset_s = sender, math.inf
                self._unturner.after_a_break()
            self._heard_t = time.monotonic()
            # The frame that came soonest says best how the two clocks stand.
            offset_s = arrived - taken_s
            if not 0 <= offset_s - self._clock_offset_s <= LONGEST_WAY_S:
                self._clock_offset_s = offset_s
            self._last_t = max(taken_s + self._clock_offset_s, self._last_t + 0.001)
            frame = Frame(self._unturner.apply(picture), self._last_t)
            self.push(frame)
        return frame
