"""What webcams and streams share: a capture that is read until it is lost, and then opened again."""

import threading
import time
from abc import abstractmethod
from collections.abc import Iterator
from typing import Protocol

from vision.arrays import Picture
from vision.sources.backends import silence_backends
from vision.sources.frame import Frame, Source

PAUSE_S = 0.05
"""Between two tries for a frame, since some drivers fail at once."""


class Capture(Protocol):
    """As much of `cv2.VideoCapture` as is used."""

    def isOpened(self) -> bool: ...

    def grab(self) -> bool: ...

    def retrieve(self) -> tuple[bool, Picture | None]: ...

    def release(self) -> None: ...


class LiveSource(Source):
    """A camera, near or far. It connects when it is made, so that one that will not open is refused at once."""

    live = True
    warm_up_s = 0.0
    """For how long failed reads are tried again before the first frame."""
    stall_s = 0.0
    """The same after it."""

    def __init__(self, name: str) -> None:
        silence_backends()
        self.name = name
        self._started = time.monotonic()
        self._interrupted = threading.Event()
        self._capture: Capture | None = self._connect()

    @abstractmethod
    def _connect(self) -> Capture:
        """An open capture. Raises `InputError` if there is none to be had."""

    def frames(self) -> Iterator[Frame]:
        capture = self._capture = self._capture or self._connect()
        try:
            picture = self._next_picture(capture, self.warm_up_s)
            while picture is not None:
                # DirectShow does its waiting in `retrieve`, so only now is it known when the picture came.
                yield Frame(picture, time.monotonic() - self._started)
                picture = self._next_picture(capture, self.stall_s)
        finally:
            self.close()

    def interrupt(self) -> None:
        self._interrupted.set()

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None

    def _next_picture(self, capture: Capture, patience_s: float) -> Picture | None:
        deadline = time.monotonic() + patience_s
        while capture.isOpened():
            # Two steps, since DirectShow's `read` reports success with an unfilled frame after a stall.
            filled, picture = capture.retrieve() if capture.grab() else (False, None)
            if filled and picture is not None:
                return picture
            if time.monotonic() >= deadline or self._interrupted.wait(PAUSE_S):
                break
        return None
