"""Footage on disk: a video file, or photos shown one after another."""

import logging
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from referee.errors import InputError
from referee.refusal import Unusable
from vision.pictures import MOST_PIXELS, SUFFIXES, load_picture, shrunk
from vision.sources.backends import file_readers, has_ffmpeg, silence_backends
from vision.sources.frame import Frame, Source
from vision.sources.photo_order import in_order_taken
from vision.sources.unstretching import Unstretcher

USUAL_FPS = 30.0
"""Assumed for a file that states neither times nor a rate."""
MOST_BAD_FRAMES = 30
"""A damaged stretch of up to this many frames is skipped; a longer one is the end of the file."""
PHOTO_S = 2.0
"""How long each photo of a folder is shown: enough for it to be seen to lie still."""
PHOTO_FPS = 5
PHOTO_PX = 2560
"""The longer side of a photo played as a frame. More adds cost and nothing to read."""
READ_AHEAD = 8
"""Frames. A ruling takes about as long as decoding so many."""
MISSING_FILE = "missing_file"
"""The kind of a remembered source whose file is gone."""

_log = logging.getLogger(__name__)


class VideoFile(Source):
    """Frames with the file's own times, so that a variable rate does no harm. One cut short plays as far as it goes."""

    def __init__(self, path: Path) -> None:
        silence_backends()
        self.name = path.name
        self._path = path
        _check_readable(path)
        capture = self._open()
        try:
            if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
                text = f"{path} has frames of over {MOST_PIXELS // 10**6} megapixels: save it smaller"
                raise Unusable("video_too_large", text, name=self.name)
            if not capture.grab():
                raise _unplayable(path, int(capture.get(cv2.CAP_PROP_FOURCC)))
            rate, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        finally:
            capture.release()
        self.fps: float = rate if 0 < rate <= 1000 else USUAL_FPS
        """On average, if the rate varies."""
        self.duration_s = count / self.fps if count > 0 else None

    def frames(self, *, most_fps: float | None = None) -> Iterator[Frame]:
        """With `most_fps`, frames that come sooner than that are passed over, which spares converting them."""
        capture = self._open()
        t, due, unstretcher = -1 / self.fps, 0.0, Unstretcher()
        # OpenCV's own reader states when a frame ends.
        late_s = 1 / self.fps if capture.get(cv2.CAP_PROP_BACKEND) == cv2.CAP_OPENCV_MJPEG else 0.0
        try:
            while any(capture.grab() for _ in range(MOST_BAD_FRAMES)):
                stated = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 - late_s
                t = stated if stated > t else t + 1 / self.fps
                if most_fps and t < due:
                    continue
                filled, picture = capture.retrieve()
                if filled:
                    # A little early, or rounding in the file's times would pass over one frame too many.
                    due = t + 0.9 / most_fps if most_fps else t
                    yield Frame(unstretcher.apply(picture), t)
        finally:
            capture.release()

    def rewound(self) -> Source:
        return self

    def _open(self) -> cv2.VideoCapture:
        for backend in file_readers():
            # An absolute path cannot be taken for one of FFmpeg's protocols.
            capture = cv2.VideoCapture(str(self._path.resolve()), backend)
            if capture.isOpened():
                break
        return capture


class Photos(Source):
    """A folder's photos in the order of capture, or a single photo. One that cannot be read is passed over.

    With `photo_a_turn` each is one frame at its full size, and shows a whole turn.
    """

    def __init__(self, path: Path, *, photo_a_turn: bool = False) -> None:
        self._photo_a_turn = photo_a_turn
        self.name = path.name or str(path)
        self._paths = _photos_in(path) if path.is_dir() else [path]
        self.duration_s = PHOTO_S * len(self._paths)
        refusals = []
        for photo in self._paths:
            try:
                load_picture(photo)
                return
            except InputError as error:
                refusals.append(error)
        if refusals:
            raise refusals[0]
        raise Unusable("no_photos", f"{path} holds no photos: choose a folder of JPEG or PNG files", name=self.name)

    def frames(self) -> Iterator[Frame]:
        for number, path in enumerate(self._paths):
            try:
                picture = load_picture(path)
            except InputError as error:
                _log.warning("%s", error)
                continue
            if self._photo_a_turn:
                yield Frame(picture, number * PHOTO_S, is_turn=True)
                continue
            picture = shrunk(picture, PHOTO_PX)
            for repeat in range(round(PHOTO_S * PHOTO_FPS)):
                yield Frame(picture, number * PHOTO_S + repeat / PHOTO_FPS)

    def rewound(self) -> Source:
        return self


def read_ahead(frames: Iterator[Frame]) -> Iterator[Frame]:
    """The same frames, decoded on another core while the last is being looked at."""
    with ThreadPoolExecutor(1) as decoder:
        coming = deque(decoder.submit(next, frames, None) for _ in range(READ_AHEAD))
        while frame := coming.popleft().result():
            coming.append(decoder.submit(next, frames, None))
            yield frame


def _unplayable(path: Path, codec: int) -> Unusable:
    # OpenCV 4.12, which older Macs get, opens such a file and has no decoder for it.
    if codec == cv2.VideoWriter.fourcc(*"AV01"):
        text = f"{path} is in AV1, which OpenCV {cv2.__version__} does not decode here: save it as an MP4 with H.264"
        return Unusable("video_av1", text, name=path.name)
    if not has_ffmpeg():
        text = f"{path} cannot be played, as OpenCV has no FFmpeg on this system: save it as an MP4 with H.264"
        return Unusable("video_needs_ffmpeg", text, name=path.name)
    text = (
        f"{path} is not a video, or is damaged: an MP4 or MOV whose recording was cut off before "
        "its index was written cannot be played, so record to MKV"
    )
    return Unusable("not_a_video", text, name=path.name)


def _unreadable(path: Path, error: OSError) -> Unusable:
    if isinstance(error, FileNotFoundError):
        return Unusable("source_missing", f"{path} does not exist: check its name and folder", name=path.name)
    return Unusable("source_unreadable", f"{path} cannot be read: {error.strerror or error}", name=path.name)


def _check_readable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a video: name a file inside it")
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise Unusable("not_a_video", f"{path} is empty: copy the video again", name=path.name)
    except OSError as error:
        raise _unreadable(path, error) from error


def _photos_in(folder: Path) -> list[Path]:
    try:
        photos = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.name[0] != "."]
    except OSError as error:
        raise _unreadable(folder, error) from error
    return in_order_taken(photos)
