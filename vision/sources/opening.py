"""From what a person types to a source of frames."""

import re
from pathlib import Path

from referee.errors import InputError
from vision.pictures import SUFFIXES
from vision.sources.files import Photos, VideoFile
from vision.sources.frame import Source
from vision.sources.stream import Stream, is_address
from vision.sources.webcam import Webcam


def open_source(text: str) -> Source:
    """A webcam by number or name, an HTTP or RTSP address, a video file, a photo, or a folder of photos.

    Raises `InputError` if it will not open. On macOS, open a webcam on the main thread, where permission is asked.
    """
    # Windows puts quotes around a path that is copied.
    text = text.strip()[1:-1] if re.fullmatch(r'\s*".*"\s*', text) else text
    if not text.strip() or "\0" in text:
        raise InputError("no source is named: give a camera's number or name, a stream's address, a video or a folder")
    if is_address(text):
        return Stream(text)
    if text.strip().isdecimal():
        return Webcam(text.strip())
    if text.startswith("/dev/video"):
        return Webcam(text.removeprefix("/dev/video"))
    try:
        path = Path(text).expanduser()
        exists = path.exists()
    except (OSError, RuntimeError) as error:
        raise InputError("the source is not a usable file name: check its length and its folder") from error
    return open_footage(path) if exists else Webcam(text.strip())


def open_footage(path: Path) -> Source:
    """A video file, a photo, or a folder of photos."""
    return Photos(path) if path.is_dir() or path.suffix.lower() in SUFFIXES else VideoFile(path)
