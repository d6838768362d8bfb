"""Live previews of the cameras, for choosing one."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from api.session.camera.source import Camera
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
        self._feeds: dict[str, Feed] = {}
        self._looked_at = 0.0

    def frame(self, number: int, in_use: Camera) -> Frame:
        """The camera that is in use is never opened a second time: its own picture is given."""
        with self._lock:
            device = next((camera.device for camera in list_cameras() if camera.number == number), None)
            if device is None:
                raise Refusal("no_such_camera", f"there is no camera {number}", number=number)
            feed = in_use.own
            if feed is None or not feed.source.holds(device):
                feed = self._feeds[device] = self._feeds.get(device) or Feed(Webcam(str(number)))
            self._looked_at = time.monotonic()
        frame = feed.newer_than(None, FIRST_FRAME_S)
        if frame is None:
            # It may only be slow to warm up, which closing it would start again.
            self._looked_at = time.monotonic()
            raise Refusal("no_picture", f"{feed.source.name} gives no picture: is another program using it?")
        return frame

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """For choosing a source: every camera is let go, and previews and other choices wait meanwhile."""
        with self._lock:
            self._let_go()
            yield

    def close_if_idle(self) -> None:
        if self._feeds and time.monotonic() - self._looked_at > LINGER_S and self._lock.acquire(blocking=False):
            try:
                self._let_go()
            finally:
                self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._let_go()

    def _let_go(self) -> None:
        while self._feeds:
            self._feeds.popitem()[1].close()
