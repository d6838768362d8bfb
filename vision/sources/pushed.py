"""Sources whose frames are brought to them."""

import threading
import time
from collections.abc import Iterator

from vision.arrays import Picture
from vision.sources.frame import Frame, Source

PHOTO_A_TURN = "photo-a-turn"
"""As a source's name and kind."""


class PushedSource(Source):
    """Keeps the newest frame until it is fetched. It is never lost: a sender may always come back."""

    live = True

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._news = threading.Condition()
        self._waiting: Frame | None = None
        self._is_interrupted = False

    def now(self) -> float:
        return time.monotonic() - self._started

    def push(self, frame: Frame) -> None:
        with self._news:
            self._waiting = frame
            self._news.notify()

    def frames(self) -> Iterator[Frame]:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting or self._is_interrupted)
                frame, self._waiting = self._waiting, None
            if frame is None:
                return
            yield frame

    def interrupt(self) -> None:
        with self._news:
            self._is_interrupted = True
            self._news.notify()


class TurnPhotos(PushedSource):
    """The photos that players take after their turns."""

    name = kind = PHOTO_A_TURN
    can_freeze = False

    def send(self, picture: Picture) -> Frame:
        frame = Frame(picture, self.now(), is_turn=True)
        self.push(frame)
        return frame
