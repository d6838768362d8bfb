"""Cameras plugged into this computer."""

import sys
import time
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from referee.errors import InputError
from vision.sources.capture import LiveSource, silence_backends

BEST_SIZE = (1920, 1080)
"""Asked of every camera, which answers with its nearest mode. The default 640×480 is too small for a board."""
BEST_FPS = 30
PERMISSION_WAIT_S = 3.0
"""macOS fails the first open at once while it asks the user for permission."""

# On Windows DirectShow comes first: Media Foundation can take ten seconds to open, and misses OBS's virtual camera.
_BACKENDS = {"win32": (cv2.CAP_DSHOW, cv2.CAP_MSMF), "darwin": (cv2.CAP_AVFOUNDATION,), "linux": (cv2.CAP_V4L2,)}


@dataclass(frozen=True)
class Camera:
    number: int
    """Good for its backend only, and until something is plugged in or out: save the name."""
    name: str
    backend: int


def list_cameras() -> list[Camera]:
    """The cameras that are plugged in, none of them opened."""
    silence_backends()
    return next((found for backend in _backends() if (found := _cameras_of(backend))), [])


class Webcam(LiveSource):
    """A camera chosen by its number, or by its name or a part of it."""

    def __init__(self, choice: str) -> None:
        cameras = list_cameras()
        self._camera = _choose(choice, cameras)
        self._has_twin = sum(camera.name == self._camera.name for camera in cameras) > 1
        super().__init__(self._camera.name)

    def _connect(self) -> cv2.VideoCapture:
        for pause_s in (0.0, PERMISSION_WAIT_S) if sys.platform == "darwin" else (0.0,):
            time.sleep(pause_s)
            for camera in self._ways_in():
                capture = cv2.VideoCapture(camera.number, camera.backend)
                if capture.isOpened():
                    _ask_for_best_mode(capture, camera.backend)
                    return capture
        raise InputError(
            f"{self.name} will not open: check that it is plugged in, that no other program is using it, "
            "and that this one is allowed to use cameras"
        )

    def _ways_in(self) -> list[Camera]:
        """The camera under each backend. Its number may have changed since it was last plugged in."""
        listed = [camera for backend in _backends() for camera in _cameras_of(backend)]
        named = [camera for camera in listed if camera.name == self._camera.name]
        if self._has_twin:
            return [camera for camera in named if camera.number == self._camera.number]
        return named or ([] if self._camera.name != _unlisted_name(self._camera.number) else [self._camera])


def _backends() -> tuple[int, ...]:
    return _BACKENDS.get(sys.platform, (cv2.CAP_ANY,))


def _cameras_of(backend: int) -> list[Camera]:
    try:
        return [Camera(found.index, found.name, backend) for found in enumerate_cameras(backend)]
    except (OSError, NotImplementedError):
        return []


def _unlisted_name(number: int) -> str:
    return f"camera {number}"


def _choose(choice: str, cameras: list[Camera]) -> Camera:
    if choice.isdecimal() and len(choice) <= 3:
        # Some virtual cameras open without being listed.
        unlisted = Camera(int(choice), _unlisted_name(int(choice)), _backends()[0])
        return next((camera for camera in cameras if camera.number == unlisted.number), unlisted)
    wanted = choice.casefold()
    matches = [camera for camera in cameras if wanted == camera.name.casefold()]
    matches = matches or [camera for camera in cameras if wanted in camera.name.casefold()]
    if not matches:
        raise InputError(f"there is no file, folder or camera called {choice!r}: `tableref cameras` lists the cameras")
    if len({camera.name for camera in matches}) > 1:
        names = ", ".join(f"{camera.number} ({camera.name})" for camera in matches)
        raise InputError(f"{choice!r} fits several cameras: choose one of {names}")
    return matches[0]


def _ask_for_best_mode(capture: cv2.VideoCapture, backend: int) -> None:
    """Uncompressed 1080p is too slow for USB 2, hence MJPG. DirectShow forgets it unless it is set last."""
    compressed = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
    rate = [(cv2.CAP_PROP_FPS, BEST_FPS)]
    size = [(cv2.CAP_PROP_FRAME_WIDTH, BEST_SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, BEST_SIZE[1])]
    for setting, value in rate + size + compressed if backend == cv2.CAP_DSHOW else compressed + size + rate:
        capture.set(setting, value)
