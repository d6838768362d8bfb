"""Live previews of the cameras that are not in use, for choosing one."""

import threading
import time

from referee.refusal import Refusal
from vision.sources.feed import Feed
from vision.sources.frame import Frame
from vision.sources.webcam import Webcam, list_cameras

LINGER_S = 6.0
"""Opening a camera takes a second, so it stays open this long after the last look. Then its lamp goes off."""
FIRST_FRAME_S = 5.0


class Previews:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._feeds: dict[int, Feed] = {}
        self._looked_at = 0.0

    def frame(self, number: int) -> Frame:
        with self._lock:
            if number not in self._feeds:
                if all(camera.number != number for camera in list_cameras()):
                    raise Refusal("no_such_camera", f"there is no camera {number}", number=number)
                self._feeds[number] = Feed(Webcam(str(number)))
            feed, self._looked_at = self._feeds[number], time.monotonic()
        frame = feed.newer_than(None, FIRST_FRAME_S)
        if frame is None:
            raise Refusal("no_picture", f"{feed.source.name} gives no picture: is another program using it?")
        return frame

    def close_if_idle(self) -> None:
        if self._feeds and not self._lock.locked() and time.monotonic() - self._looked_at > LINGER_S:
            self.close()

    def close(self) -> None:
        """A camera often serves one reader only, so this comes before one is chosen."""
        with self._lock:
            while self._feeds:
                self._feeds.popitem()[1].close()
