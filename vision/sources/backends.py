"""What this build of OpenCV can do. Its wheels differ by version and by system."""

import os
import sys

import cv2

_SILENT = 0
_SYSTEMS_OWN = {"darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_MSMF}


def silence_backends() -> None:
    """Keep OpenCV's and FFmpeg's own complaints off the terminal: they repeat a stream's address, password and all."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # OpenCV 4.12 has the function at its top level.
    getattr(cv2.utils, "logging", cv2).setLogLevel(_SILENT)


def has_ffmpeg() -> bool:
    """The wheels of OpenCV 5 for Intel Macs and for Windows on Arm have none."""
    return bool(cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG))


def systems_own() -> int | None:
    """The backend by which macOS or Windows itself reads and writes MP4 and MOV."""
    return _SYSTEMS_OWN.get(sys.platform)


def file_readers() -> list[int]:
    """The backends to try on a video file, in order. OpenCV's own reads Motion JPEG in AVI and nothing else."""
    if has_ffmpeg():
        return [cv2.CAP_FFMPEG]
    return [backend for backend in (systems_own(), cv2.CAP_OPENCV_MJPEG) if backend is not None]


def file_writers() -> dict[str, tuple[int, str]]:
    """The backend and codec for each suffix that can be written. The first is the best for recording a game."""
    if has_ffmpeg():
        quick = dict.fromkeys((".mkv", ".mp4", ".mov", ".avi"), (cv2.CAP_FFMPEG, "mp4v"))
        # The wheels cannot write H.264, so slow VP9 is the one codec here that browsers play.
        return quick | {".webm": (cv2.CAP_FFMPEG, "VP90")}
    own = systems_own()
    return ({} if own is None else {".mp4": (own, "avc1")}) | {".avi": (cv2.CAP_OPENCV_MJPEG, "MJPG")}
