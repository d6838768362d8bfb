"""Runs the ball net: what it is shown, and the planes that it gives back."""

from collections.abc import Sequence
from enum import IntEnum

import cv2
import numpy as np

from models.runtime import net
from vision.arrays import Array, Picture

BALL_PX = 20.0
"""The net is shown pictures resized so that a ball is about this wide."""
STRIDE = 2
"""Pixels to a cell of its planes."""
GRAIN = 8
"""The sides of its pictures are multiples of this."""
PEAK_SIGMA_PX = 2.0
"""It marks each piece's centre with a bell curve of this spread."""
PEAK_MASS = 2 * np.pi * (PEAK_SIGMA_PX / STRIDE) ** 2
FAINTEST_PEAK = 0.04
"""A lower one is not even a doubt."""


class Plane(IntEnum):
    CENTRE = 0
    HIDDEN = 1
    """The centres of pieces in the basket that hardly show or not at all: a thin haze over a deep heap."""
    INSIDE = 2
    """At a centre: the probability that the piece lies in the basket, and not on its rim, beside it or on a spade."""
    NEW = 3
    """At a centre: the probability that the piece is not in the earlier picture."""
    COVER = 4
    """The probability that a cell shows a hand or a spade."""
    BODY = 5
    """The probability that a cell shows some piece."""
    SIZE = 6
    """At a centre: the logarithm of the piece's width over `BALL_PX`."""
    TO_X = 7
    TO_Y = 8
    """On a body: the way to its own centre, in halves of `BALL_PX`."""
    REAL = 9
    """About a peak of the centres: the log odds that it stands for a piece which no other peak stands for."""
    DOUBLE = 10
    """There too: the log odds that a second piece shows so near that it has no peak of its own."""


_MIRRORS = ((1, 1), (-1, -1), (-1, 1), (1, -1))


def shown(picture: Picture, earlier: Picture | None, basket: Array, frames: Sequence[Picture] = ()) -> Array:
    """The picture, its change since the earlier one, whether there is one, the outline; its change since `frames`."""
    bright = np.sort(
        (picture if earlier is None else earlier)[::4, ::4].transpose(2, 0, 1).copy().max(axis=0), axis=None
    )
    # The logarithm makes an edge look the same in shadow as in light, and in a dim room as in a bright one.
    levels = np.log(np.arange(256, dtype=np.float32) / max(int(bright[len(bright) * 9 // 10]), 40) + 0.08) + 0.6
    channels = np.zeros((8 + 3 * len(frames), *basket.shape), np.float32)
    channels[:3] = cv2.LUT(picture, levels).transpose(2, 0, 1)
    if earlier is not None:
        channels[3:6] = 1.5 * (channels[:3] - cv2.LUT(earlier, levels).transpose(2, 0, 1))
        channels[6] = 0.5
    channels[7] = basket - 0.5
    for first, frame in zip(range(8, len(channels), 3), frames, strict=True):
        channels[first : first + 3] = 1.5 * (channels[:3] - cv2.LUT(frame, levels).transpose(2, 0, 1))
    return channels


def read_planes(picture: Picture, earlier: Picture | None, basket: Array, *, looks: int) -> Array:
    """The planes, averaged over up to four mirror images. `basket` is 1 within the outline."""
    channels, views = shown(picture, earlier, basket), []
    for across, down in _MIRRORS[:looks]:
        planes = _planes(channels[:, ::down, ::across])[:, ::down, ::across].copy()
        planes[Plane.TO_X] *= across
        planes[Plane.TO_Y] *= down
        views.append(planes)
    return np.asarray(np.mean(views, axis=0)) if looks > 1 else views[0]


def _planes(channels: Array) -> Array:
    planes = net("balls")(channels[None])[0]
    planes[: Plane.SIZE] = 0.5 + 0.5 * np.tanh(planes[: Plane.SIZE] / 2)
    return np.asarray(planes)
