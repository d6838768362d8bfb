"""What webcams, streams and video files share of OpenCV's capture."""

import os
import time
from abc import abstractmethod
from collections.abc import Iterator

import cv2

from vision.sources.frame import Frame, Source


def silence_backends() -> None:
    """Keep OpenCV's and FFmpeg's own complaints off the terminal: they repeat a stream's address, password and all."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class LiveSource(Source):
    """A camera, near or far. It connects when it is made, so that one that will not open is refused at once."""

    live = True

    def __init__(self, name: str) -> None:
        silence_backends()
        self.name = name
        self._started = time.monotonic()
        self._capture: cv2.VideoCapture | None = self._connect()

    @abstractmethod
    def _connect(self) -> cv2.VideoCapture:
        """An open capture. Raises `InputError` if there is none to be had."""

    def frames(self) -> Iterator[Frame]:
        capture = self._capture = self._capture or self._connect()
        try:
            # Two steps, since DirectShow's `read` reports success with an unfilled frame after a stall.
            while capture.grab():
                arrived = time.monotonic() - self._started
                filled, picture = capture.retrieve()
                if not filled or picture is None:
                    return
                yield Frame(picture, arrived)
        finally:
            self.close()

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None
