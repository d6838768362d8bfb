"""Runs the ball net: what it is shown, and the planes that it gives back."""

from enum import IntEnum

import numpy as np

from models.runtime import net
from vision.arrays import Array, Picture

BALL_PX = 22.0
"""The net is shown pictures resized so that a ball is about this wide."""
STRIDE = 2
"""Pixels to a cell of its planes."""
GRAIN = 8
"""The sides of its pictures are multiples of this."""
PEAK_SIGMA_PX = 2.0
"""It marks each ball's centre with a bell curve of this spread."""
MOST_GAIN = 4.0
"""A dim picture is brightened, but no further than this, since the noise grows too."""


class Plane(IntEnum):
    CENTRE = 0
    SIZE = 1
    """At a centre: the logarithm of the ball's width over `BALL_PX`."""
    BODY = 2
    """The chance that a cell shows some ball."""
    TO_X = 3
    TO_Y = 4
    """On a body: the way to its own centre, in halves of `BALL_PX`."""
    HIDES = 5
    """At a centre: the chance that this ball hides another."""


_CHANCES = [Plane.CENTRE, Plane.BODY, Plane.HIDES]
_MIRRORS = ((1, 1), (-1, -1), (-1, 1), (1, -1))


def read_planes(picture: Picture, *, looks: int) -> Array:
    """The planes, averaged over up to four mirror images of the picture."""
    gain = float(np.clip(190 / max(np.percentile(picture[::4, ::4].max(axis=2), 95), 1), 1, MOST_GAIN))
    shown = np.minimum(picture.transpose(2, 0, 1) * np.float32(gain), 255)
    views = []
    for across, down in _MIRRORS[:looks]:
        planes = net("balls")(shown[None, :, ::down, ::across])[0, :, ::down, ::across].copy()
        planes[Plane.TO_X] *= across
        planes[Plane.TO_Y] *= down
        planes[_CHANCES] = 1 / (1 + np.exp(-np.clip(planes[_CHANCES], -20, 20)))
        views.append(planes)
    return np.asarray(np.mean(views, axis=0))
