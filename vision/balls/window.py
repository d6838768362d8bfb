"""A part of the field, cut out of a picture at a chosen scale."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.balls.maps import GRAIN


def unmoved() -> Array:
    """The pose of a field that lies where it was set up. A pose is a 3 × 3 map from there into a picture."""
    return np.eye(3)


def moved(pose: Array, points: Points) -> Points:
    return np.asarray(np.asarray(points) @ pose[:2, :2].T + pose[:2, 2])


@dataclass(frozen=True)
class Window:
    left: float
    top: float
    """In pixels of the picture in which the field was set up."""
    scale: float
    """Pixels of the window to one of those."""
    width: int
    height: int

    @classmethod
    def around(cls, points: Points, *, margin: float, scale: float) -> Self:
        low, high = np.min(points, axis=0) - margin, np.max(points, axis=0) + margin
        size = np.ceil((high - low) * scale / GRAIN).astype(int) * GRAIN
        left, top = (low + high - size / scale) / 2
        return cls(float(left), float(top), scale, int(size[0]), int(size[1]))

    @property
    def to_field(self) -> Array:
        return np.array([[1 / self.scale, 0, self.left], [0, 1 / self.scale, self.top], [0, 0, 1]])

    def local(self, points: Points) -> Points:
        return np.asarray((np.asarray(points) - (self.left, self.top)) * self.scale)

    def cut(self, picture: Picture, pose: Array) -> Picture:
        """What the window shows of a picture in which the field has this pose."""
        to_picture = pose @ self.to_field
        shrink = int(np.hypot(*to_picture[:2, 0]) + 0.3)
        if shrink > 1:
            # Sampling alone would skip pixels, and keep all of the noise.
            corners = moved(to_picture, np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * (self.width, self.height))
            size = np.array(picture.shape[1::-1])
            low = np.clip(corners.min(axis=0).astype(int) - shrink, 0, np.maximum(size - shrink, 0))
            high = np.clip(corners.max(axis=0).astype(int) + 2 * shrink, low + shrink, size)
            cells = np.maximum((high - low) // shrink, 1)
            part = picture[low[1] : low[1] + cells[1] * shrink, low[0] : low[0] + cells[0] * shrink]
            picture = cv2.resize(part, cells.tolist(), interpolation=cv2.INTER_AREA)
            x, y = low + (shrink - 1) / 2
            to_picture = np.array([[1, 0, -x], [0, 1, -y], [0, 0, shrink]]) / shrink @ to_picture
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, to_picture[:2], (self.width, self.height), None, flags, cv2.BORDER_REPLICATE)

    def mask(self, outline: Points) -> Array:
        inside = np.zeros((self.height, self.width), np.uint8)
        cv2.fillPoly(inside, [np.round(self.local(outline)).astype(np.int32)], (1,))
        return inside


def depth_in(outline: Points, point: Points) -> float:
    """How far inside the outline a point lies, in its pixels; outside, below zero."""
    return cv2.pointPolygonTest(np.asarray(outline, np.float32), (float(point[0]), float(point[1])), True)


def width_of(outline: Points) -> float:
    """Across its narrowest way."""
    return float(min(cv2.minAreaRect(np.asarray(outline, np.float32))[1]))
