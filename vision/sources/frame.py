"""A frame, and what every source of frames offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import cv2

from referee.errors import InputError
from vision.arrays import Picture


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture and its time. Frames are shared between threads, so copy the picture before drawing on it."""

    picture: Picture
    t: float
    """Seconds from the source's start: a file's own timestamp, or when a live frame was taken."""
    is_turn: bool = False
    """It is a photo taken by hand to show one whole turn, and has nothing to do with the frame before it."""

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self.picture.shape[1], self.picture.shape[0]


class Source(ABC):
    name: str
    """Fit to show and to log: a stream's password is left out."""
    live: bool = False
    """A live source sets its own pace, and is opened again when it is lost."""
    kind: str = "camera"
    """What pages tell sources apart by."""
    can_freeze: bool = True
    """Whether it is a fault when this live source falls silent."""
    duration_s: float | None = None
    """The length where it is known, for a progress bar."""

    @abstractmethod
    def frames(self) -> Iterator[Frame]:
        """Every frame in order. A live source stops when it is lost, and connects anew if it is asked again."""

    def rewound(self) -> "Source | None":
        """The same footage from its beginning. None for what cannot be played again."""
        return None

    def holds(self, device: str) -> bool:
        """Whether this source has the webcam of that `Camera.device` open, or will have when it can."""
        return False

    def interrupt(self) -> None:  # noqa: B027 (most sources never wait)
        """From any thread: stop waiting for a frame, since the source is about to be closed."""

    def close(self) -> None:  # noqa: B027 (most sources hold nothing open)
        """Let go of the device or file."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


_ROTATIONS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


@dataclass(frozen=True)
class Orientation:
    """How to put a camera's picture right: mirrored left to right first, then turned."""

    mirror: bool = False
    rotate: int = 0
    """Degrees clockwise."""

    def __post_init__(self) -> None:
        if self.rotate and self.rotate not in _ROTATIONS:
            raise InputError(f"a picture cannot be rotated by {self.rotate} degrees: choose 0, 90, 180 or 270")

    def apply(self, picture: Picture) -> Picture:
        if self.mirror:
            picture = cv2.flip(picture, 1)
        return cv2.rotate(picture, _ROTATIONS[self.rotate]) if self.rotate else picture
