"""Writes frames to a video file that keeps their times."""

import logging
import queue
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

import cv2

from referee.errors import InputError
from vision.arrays import Picture
from vision.sources.backends import file_writers, silence_backends
from vision.sources.frame import Frame

MOST_WAITING = 30
"""Frames that may wait for the encoder."""
LONGEST_GAP_S = 2.0
"""A longer gap, as when the camera is lost, is cut down to this: enough for a replay to see the table lie still."""
LEAST_FREE_BYTES = 20 * 2**20
"""A video ends while there is this much room: an MP4 has its index still to write, and the game its journal."""

_log = logging.getLogger(__name__)


class Recorder:
    """Encodes on a thread of its own. Time starts at the first frame, and a gap is filled with the frame before it.

    Where time runs backwards, as at a change of source, the video goes straight on. With `patient`, `write` waits for
    the encoder and `close` raises what went wrong. Without, as in a live game, a frame that would have to wait is left
    out and trouble is kept in `failure`.
    """

    def __init__(self, path: Path, *, fps: float = 15.0, patient: bool = False) -> None:
        silence_backends()
        if path.suffix.lower() not in (writers := file_writers()):
            raise InputError(f"{path} is not a video's name that can be written here: end it with {', '.join(writers)}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        except OSError as error:
            raise InputError(f"{path} cannot be written: {error.strerror or error}") from error
        self.path = path
        self.failure: InputError | None = None
        self._backend, self._codec = writers[path.suffix.lower()]
        self._fps = fps
        self._patient = patient
        self._room = threading.Semaphore(MOST_WAITING)
        self._waiting: queue.SimpleQueue[Frame | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def write(self, frame: Frame) -> None:
        if self._room.acquire(blocking=self._patient):
            self._waiting.put(frame)

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()
        if self._patient and self.failure:
            raise self.failure

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _next(self) -> Frame | None:
        frame = self._waiting.get()
        self._room.release()
        return frame

    def _run(self) -> None:
        try:
            if first := self._next():
                self._encode(first)
        except (cv2.error, OSError):
            self.failure = InputError(f"{self.path} cannot be written as a video: is the disk full?")
            _log.warning("%s", self.failure)
            while self._next():
                pass
        with suppress(OSError):
            if self.path.is_file() and not self.path.stat().st_size:
                self.path.unlink()

    def _check_room(self) -> None:
        if shutil.disk_usage(self.path.parent).free < LEAST_FREE_BYTES:
            raise OSError

    def _encode(self, first: Frame) -> None:
        self._check_room()
        size = (first.size[0] // 2 * 2, first.size[1] // 2 * 2)  # the codec takes even sizes only
        if self._backend != cv2.CAP_FFMPEG:
            self.path.unlink()  # AVFoundation will not write over the empty file that holds the name
        codec = cv2.VideoWriter.fourcc(*self._codec)
        writer = cv2.VideoWriter(str(self.path.resolve()), self._backend, codec, self._fps, size)
        if not writer.isOpened():
            raise OSError
        frame: Frame | None = first
        shown, written, video_t, last_t = _fitted(first.picture, size), 0, 0.0, first.t
        try:
            while frame is not None:
                video_t += min(frame.t - last_t, LONGEST_GAP_S) if frame.t >= last_t else 1 / self._fps
                slot, last_t = round(video_t * self._fps), frame.t
                if slot >= written:
                    self._check_room()
                    pictures = [*[shown] * (slot - written), _fitted(frame.picture, size)]
                    shown, written = pictures[-1], slot + 1
                    # OpenCV raises nothing. From 5 on it answers False, as at a quota or a FAT stick's 4 GB.
                    if any(writer.write(picture) is False for picture in pictures):
                        raise OSError
                frame = self._next()
        finally:
            writer.release()


def _fitted(picture: Picture, size: tuple[int, int]) -> Picture:
    """A camera may come back at another resolution, but a file has one: keep the shape, and fill up with black."""
    height, width = picture.shape[:2]
    if (width // 2 * 2, height // 2 * 2) == size:
        return picture[: size[1], : size[0]]
    scale = min(size[0] / width, size[1] / height)
    scaled = cv2.resize(
        picture, (max(1, int(width * scale)), max(1, int(height * scale))), interpolation=cv2.INTER_AREA
    )
    return cv2.copyMakeBorder(scaled, 0, size[1] - scaled.shape[0], 0, size[0] - scaled.shape[1], cv2.BORDER_CONSTANT)
