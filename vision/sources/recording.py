"""Writes frames to a video file that keeps their times."""

import logging
import queue
import threading
from pathlib import Path
from typing import Self

import cv2

from referee.errors import InputError
from vision.arrays import Picture
from vision.sources.capture import silence_backends
from vision.sources.frame import Frame

SUFFIXES = (".mkv", ".mp4", ".mov", ".avi")
"""MKV and AVI can still be played if the program is killed; the others cannot."""
MOST_WAITING = 30
"""Frames that may wait for the encoder."""

_log = logging.getLogger(__name__)


class Recorder:
    """Encodes on a thread of its own. Time starts at the first frame, and a gap is filled with the frame before it.

    With `patient`, `write` waits for the encoder and `close` raises what went wrong. Without, as in a live game,
    a frame that would have to wait is left out and trouble is kept in `failure`.
    """

    def __init__(self, path: Path, *, fps: float = 15.0, patient: bool = False) -> None:
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"{path} is not a video's name: end it with {', '.join(SUFFIXES)}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        except OSError as error:
            raise InputError(f"{path} cannot be written: {error.strerror or error}") from error
        silence_backends()
        self.path = path
        self.failure: InputError | None = None
        self._fps = fps
        self._patient = patient
        self._waiting: queue.Queue[Frame | None] = queue.Queue(MOST_WAITING)
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def write(self, frame: Frame) -> None:
        if self._patient or not self._waiting.full():
            self._waiting.put(frame)

    def close(self) -> None:
        if self._thread.is_alive():
            self._waiting.put(None)
            self._thread.join()
        if self._patient and self.failure:
            raise self.failure

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        first = self._waiting.get()
        if first is None:
            return
        size = (first.size[0] // 2 * 2, first.size[1] // 2 * 2)  # the codec takes even sizes only
        writer = cv2.VideoWriter(
            str(self.path.resolve()), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), self._fps, size
        )
        if not writer.isOpened():
            self.failure = InputError(f"{self.path} cannot be written as a video: check the disk and the folder")
            _log.warning("%s", self.failure)
        frame: Frame | None = first
        shown, written = _fitted(first.picture, size), 0
        while frame is not None:
            slot = round((frame.t - first.t) * self._fps)
            if slot >= written and not self.failure:
                for _ in range(slot - written):
                    writer.write(shown)
                shown, written = _fitted(frame.picture, size), slot + 1
                writer.write(shown)
            frame = self._waiting.get()
        writer.release()


def _fitted(picture: Picture, size: tuple[int, int]) -> Picture:
    """A camera may come back at another resolution, but a file has one: keep the shape, and fill up with black."""
    height, width = picture.shape[:2]
    if (width // 2 * 2, height // 2 * 2) == size:
        return picture[: size[1], : size[0]]
    scale = min(size[0] / width, size[1] / height)
    scaled = cv2.resize(picture, (int(width * scale), int(height * scale)), interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(scaled, 0, size[1] - scaled.shape[0], 0, size[0] - scaled.shape[1], cv2.BORDER_CONSTANT)
