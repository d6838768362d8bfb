"""Where the camera is: maps the table, measured in tile sides with y running south, to pixels."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Points


@dataclass(frozen=True)
class View:
    size: tuple[int, int]
    """Width and height of the picture."""
    tile_px: float
    """A tile's width at the middle of the picture."""
    tilt_deg: float = 0
    """0 looks straight down; more looks towards the top of the picture."""
    roll_deg: float = 0
    """How far the table is turned clockwise in the picture."""
    centre: tuple[float, float] = (0, 0)
    """The point of the table at the middle of the picture."""
    focal: float = 0.95
    """In picture widths."""
    oblong: float = 1
    """How many times as wide as high everything on the table is, for tiles that are not square."""

    @cached_property
    def homography(self) -> Array:
        width, height = self.size
        tilt, roll, focal_px = math.radians(self.tilt_deg), math.radians(self.roll_deg), self.focal * width
        shift = np.array([[1, 0, -self.centre[0]], [0, 1, -self.centre[1]], [0, 0, 1]])
        turn = np.array([[math.cos(roll), -math.sin(roll), 0], [math.sin(roll), math.cos(roll), 0], [0, 0, 1]])
        lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt), focal_px / self.tile_px]])
        lens = np.array([[focal_px, 0, width / 2], [0, focal_px, height / 2], [0, 0, 1]])
        return np.asarray(lens @ lean @ turn @ np.diag([self.oblong**0.5, self.oblong**-0.5, 1]) @ shift)

    def to_pixels(self, points: Points) -> Points:
        return _mapped(points, self.homography)

    def to_table(self, pixels: Points) -> Points:
        return _mapped(pixels, np.linalg.inv(self.homography))


def _mapped(points: Points, homography: Array) -> Points:
    points = np.asarray(points, np.float64)
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), homography).reshape(points.shape)
