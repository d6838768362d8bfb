"""Cameras plugged into this computer."""

import importlib
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass, replace

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from referee.refusal import Unusable
from vision.sources.backends import silence_backends
from vision.sources.capture import Capture, LiveSource

BEST_SIZE = (1920, 1080)
"""Asked of every camera, which answers with its nearest mode. The default 640×480 is too small for a board."""
BEST_FPS = 30
PERMISSION_WAIT_S = 3.0
"""macOS fails the first open at once while it asks the user for permission."""
WARM_UP_S, STALL_S = 10.0, 4.0
"""DirectShow and AVFoundation give up on a frame after a second, and opening a camera again restarts its warm-up."""
HANDOVER_S = 12.0
"""How long a camera's last owner may take to let go of it: a silent one blocks a read for ten seconds."""

# On Windows DirectShow comes first: Media Foundation can take ten seconds to open, and misses OBS's virtual camera.
_BACKENDS = {"win32": (cv2.CAP_DSHOW, cv2.CAP_MSMF), "darwin": (cv2.CAP_AVFOUNDATION,), "linux": (cv2.CAP_V4L2,)}


@dataclass(frozen=True)
class Camera:
    number: int
    """Good for its backend only, and until something is plugged in or out: save the name."""
    name: str
    backend: int
    has_twin: bool = False
    """Another camera has the same name."""

    @property
    def device(self) -> str:
        """What tells it from the others, and chooses it again tomorrow."""
        return str(self.number) if self.has_twin or self.name == _unlisted_name(self.number) else self.name


_owners: dict[str, threading.Lock] = {}
"""DirectShow keeps one device for each camera, which a second handle deletes under the first: so each has one owner."""


def list_cameras() -> list[Camera]:
    """The cameras that are plugged in, none of them opened."""
    silence_backends()
    found = next((found for backend in _backends() if (found := _cameras_of(backend))), [])
    names = Counter(camera.name for camera in found)
    return [replace(camera, has_twin=names[camera.name] > 1) for camera in found]


def find_camera(choice: str) -> Camera:
    """The camera of this number, name or part of a name."""
    return _choose(choice, list_cameras())


def notice_replugging() -> None:
    """Call this now and then on the main thread. macOS refreshes its cameras only when that thread's run loop turns."""
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        cocoa = importlib.import_module("AVFoundation")
        cocoa.NSRunLoop.currentRunLoop().runUntilDate_(cocoa.NSDate.dateWithTimeIntervalSinceNow_(0))


class Webcam(LiveSource):
    """A camera chosen by its number, or by its name or a part of it."""

    def __init__(self, choice: str) -> None:
        self.warm_up_s, self.stall_s = WARM_UP_S, STALL_S
        self._camera = find_camera(choice)
        self._owner = _owners.setdefault(self._camera.device, threading.Lock())
        super().__init__(self._camera.name)

    def holds(self, device: str) -> bool:
        return device == self._camera.device

    def close(self) -> None:
        if self._capture is not None:
            try:
                super().close()
            finally:
                self._owner.release()

    def _connect(self) -> Capture:
        capture = None
        if self._owner.acquire(timeout=HANDOVER_S):
            try:
                capture = self._opened()
            finally:
                if capture is None:
                    self._owner.release()
        if capture is None:
            text = (
                f"{self.name} will not open: check that it is plugged in, that no other program is using it, "
                "and that this one is allowed to use cameras. Or try it through the browser, with --source browser"
            )
            raise Unusable("camera_will_not_open", text, name=self.name)
        return capture

    def _opened(self) -> Capture | None:
        for pause_s in (0.0, PERMISSION_WAIT_S) if sys.platform == "darwin" else (0.0,):
            time.sleep(pause_s)
            for camera in self._ways_in():
                capture = cv2.VideoCapture(camera.number, camera.backend)
                if capture.isOpened():
                    _ask_for_best_mode(capture, camera.backend)
                    return capture
        return None

    def _ways_in(self) -> list[Camera]:
        """The camera under each backend. Its number may have changed since it was last plugged in."""
        listed = [camera for backend in _backends() for camera in _cameras_of(backend)]
        named = [camera for camera in listed if camera.name == self._camera.name]
        if self._camera.has_twin:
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
        text = f"there is no file, folder or camera called {choice!r}: `tableref cameras` lists the cameras"
        raise Unusable("source_missing", text, name=choice)
    if len({camera.name for camera in matches}) > 1:
        names = ", ".join(f"{camera.number} ({camera.name})" for camera in matches)
        raise Unusable("several_cameras", f"{choice!r} fits several cameras: choose one of {names}", names=names)
    return matches[0]


def _ask_for_best_mode(capture: cv2.VideoCapture, backend: int) -> None:
    """Uncompressed 1080p is too slow for USB 2, hence MJPG. DirectShow forgets it unless it is set last."""
    compressed = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
    rate = [(cv2.CAP_PROP_FPS, BEST_FPS)]
    size = [(cv2.CAP_PROP_FRAME_WIDTH, BEST_SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, BEST_SIZE[1])]
    for setting, value in rate + size + compressed if backend == cv2.CAP_DSHOW else compressed + size + rate:
        capture.set(setting, value)
