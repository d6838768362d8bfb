"""A frame at the size and in the terms that the watcher thinks in. All in bytes, which OpenCV is quickest at."""

import math
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Picture

DOTS = 144 * 81
"""A thumbnail's area, whatever its shape. Its pixels are called dots; a tile is 3 to 9 of them across."""
DARK = 32
"""Added to each channel before its logarithm is taken, so that noise in black does not pass for colour."""
GREY = 128
"""No colour, in the colour planes."""
_BLACK = 18


def shrink(picture: Picture) -> Picture:
    scale = math.sqrt(DOTS / (picture.shape[0] * picture.shape[1]))
    width, height = max(16, round(picture.shape[1] * scale)), max(16, round(picture.shape[0] * scale))
    # Averaging every pixel of a 1080p frame would take the whole budget, so each dot averages sixteen.
    sampled = cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA)


def planes_of(small: Picture) -> Array:
    """Three planes: brightness, red against green, and yellow against blue.

    They are logarithms, so another exposure adds a constant. A step is 1% of brightness, or 2% between colours.
    """
    small = cv2.GaussianBlur(small, (3, 3), 0)
    blue, green, red = cv2.split(cv2.LUT(small, _logarithms()))
    planes = np.empty((3, *small.shape[:2]), np.uint8)
    cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _logarithms(), dst=planes[0])
    cv2.addWeighted(red, 0.5, green, -0.5, GREY, dst=planes[1])
    cv2.addWeighted(cv2.addWeighted(red, 0.5, green, 0.5, 0), 0.5, blue, -0.5, GREY, dst=planes[2])
    return planes


def brightness_of(plane: Array) -> Array:
    """The first of the planes as levels from 0 to 255 again."""
    return np.asarray(DARK * np.expm1((plane - np.float32(_BLACK)) / 100))


def sheet(planes: Array) -> Array:
    """The planes one below another, so that one call of OpenCV works on all three."""
    return planes.reshape(-1, planes.shape[2])


def contrast(planes: Array) -> Array:
    """For each plane, the range of values around each dot."""
    ranges = cv2.morphologyEx(sheet(planes), cv2.MORPH_GRADIENT, _square(1)).reshape(planes.shape)
    ranges[:, 0], ranges[:, -1] = ranges[:, 1], ranges[:, -2]  # those rows saw into the next plane
    return ranges


def grown(mask: Array, dots: int) -> Array:
    """A mask of booleans widened on every side."""
    return cv2.dilate(mask.view(np.uint8), _square(dots)).view(bool)


@cache
def _square(dots: int) -> Array:
    return np.ones((2 * dots + 1, 2 * dots + 1), np.uint8)


@cache
def _logarithms() -> Array:
    return np.asarray(np.round(100 * np.log1p(np.arange(256) / DARK)) + _BLACK, np.uint8)
