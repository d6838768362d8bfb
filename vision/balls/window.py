"""A part of the field, cut out of a picture at a chosen scale."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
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


@dataclass(frozen=True, eq=False)
class Window:
    to_field: Array
    """From its pixels to those of the picture in which the field was set up."""
    width: int
    height: int

    @classmethod
    def around(cls, points: Points, *, margin: float, scale: float, angle: float = 0.0) -> Self:
        """`scale` is its pixels to one of the field's, and `angle` the direction of its rows in radians."""
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        low, high = (points @ turn).min(axis=0) - margin, (points @ turn).max(axis=0) + margin
        size = np.ceil((high - low) * scale / GRAIN).astype(int) * GRAIN
        corner = turn @ (low + high - size / scale) / 2
        return cls(np.vstack([np.c_[turn / scale, corner], (0, 0, 1)]), int(size[0]), int(size[1]))

    @cached_property
    def scale(self) -> float:
        return float(1 / np.hypot(*self.to_field[:2, 0]))

    @property
    def corners(self) -> Points:
        return moved(self.to_field, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (self.width, self.height))

    def local(self, points: Points) -> Points:
        return np.asarray((points - self.to_field[:2, 2]) @ self.to_field[:2, :2] * self.scale**2)

    def cut(self, picture: Picture, pose: Array) -> Picture:
        """What the window shows of a picture in which the field has this pose."""
        to_picture = pose @ self.to_field
        shrink = int(np.hypot(*to_picture[:2, 0]) + 1 / 3)
        if shrink > 1:
            # Sampling alone would skip pixels, and keep all of the noise.
            corners, size = moved(pose, self.corners), np.array(picture.shape[1::-1])
            low = np.clip(corners.min(axis=0).astype(int) - shrink, 0, np.maximum(size - shrink, 0))
            high = np.clip(corners.max(axis=0).astype(int) + 2 * shrink, low + shrink, size)
            cells = np.maximum((high - low) // shrink, 1)
            part = picture[low[1] : low[1] + cells[1] * shrink, low[0] : low[0] + cells[0] * shrink]
            picture = cv2.resize(part, cells.tolist(), interpolation=cv2.INTER_AREA)
            x, y = low + (shrink - 1) / 2
            to_picture = np.array([[1, 0, -x], [0, 1, -y], [0, 0, shrink]]) / shrink @ to_picture
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, to_picture[:2], (self.width, self.height), None, flags, cv2.BORDER_REPLICATE)

    def mask(self, outlines: Iterable[Points]) -> Array:
        inside = np.zeros((self.height, self.width), np.uint8)
        for outline in outlines:
            cv2.fillPoly(inside, [np.round(self.local(outline)).astype(np.int32)], (1,))
        return inside


def depth_in(outline: Points, point: Points) -> float:
    """How far inside the outline a point lies, in its pixels; outside, below zero."""
    return cv2.pointPolygonTest(np.asarray(outline, np.float32), (float(point[0]), float(point[1])), True)


def width_of(outline: Points) -> float:
    """Across its narrowest way."""
    return float(min(cv2.minAreaRect(np.asarray(outline, np.float32))[1]))


def square(side: float) -> Array:
    """To dilate or erode with."""
    return np.ones((round(side) | 1,) * 2, np.uint8)
