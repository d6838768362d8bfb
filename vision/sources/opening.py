"""From what a person types to a source of frames."""

import re
from collections.abc import Callable
from pathlib import Path

from referee.errors import InputError
from referee.refusal import Unusable
from vision.pictures import SUFFIXES
from vision.sources.browser import BROWSER, BrowserCamera
from vision.sources.files import Photos, VideoFile
from vision.sources.frame import Source
from vision.sources.pushed import PHOTO_A_TURN, TurnPhotos
from vision.sources.stream import Stream, is_address
from vision.sources.webcam import Webcam

PUSHED: dict[str, Callable[[], Source]] = {BROWSER: BrowserCamera, PHOTO_A_TURN: TurnPhotos}
"""A file or folder with one of these names is given as a path, such as `./browser`."""


def open_source(text: str) -> Source:
    """A webcam by number or name, an HTTP or RTSP address, a video, a photo, a folder of photos, or one of `PUSHED`.

    Raises `InputError` if it will not open.
    """
    text = _unquoted(text)
    if not text.strip() or "\0" in text:
        cure = "give a camera's number or name, a stream's address, a video or a folder"
        raise Unusable("no_source", f"no source is named: {cure}")
    if text.strip() in PUSHED:
        return PUSHED[text.strip()]()
    if is_address(text):
        return Stream(text)
    choice = webcam_choice(text)
    return open_footage(Path(text).expanduser()) if choice is None else Webcam(choice)


def webcam_choice(text: str) -> str | None:
    """The number or name by which this text would choose a webcam. None if it means some other source."""
    text = _unquoted(text)
    if text.strip() in PUSHED or is_address(text):
        return None
    if text.strip().isdecimal() or text.startswith("/dev/video"):
        return text.strip().removeprefix("/dev/video")
    try:
        return None if Path(text).expanduser().exists() else text.strip()
    except (OSError, RuntimeError) as error:
        raise Unusable("no_source", "the source is not a usable file name: check its length and its folder") from error


def open_footage(path: Path, *, photo_a_turn: bool = False) -> Source:
    """A video file, a photo, or a folder of photos."""
    if path.is_dir() or path.suffix.lower() in SUFFIXES:
        return Photos(path, photo_a_turn=photo_a_turn)
    if photo_a_turn:
        raise InputError(f"{path} is not a folder: --photo-a-turn takes a folder with one photo for each turn")
    return VideoFile(path)


def _unquoted(text: str) -> str:
    """Windows puts quotes around a path that is copied."""
    return text.strip()[1:-1] if re.fullmatch(r'\s*".*"\s*', text) else text
