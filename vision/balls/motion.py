"""Runs the motion net, which sees three frames of the row of baskets at once, and pools its planes by basket."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np
from scipy.special import expit

from models.runtime import net
from vision.arrays import Array, Picture, Points
from vision.balls.maps import shown
from vision.balls.window import depth_in

MOTION_BALL_PX, MOTION_STRIDE = 14.0, 4
"""How wide a ball is in the pictures that it is shown, and the pixels to a cell of its planes."""
MARGIN = 3.0
"""Ball widths about the baskets that it is shown."""
SIGMA = 0.27
"""The spread of the bell curve that marks a centre, in ball widths."""
RINGS = (-1.0, 0.0, 0.8, 1.8, 3.2)
"""Ball widths beyond a basket's rim. Each is the middle of a zone."""


class Motion(IntEnum):
    """The first five planes mark centres, and the next two areas."""

    CARRIED = 0
    """A ball on the small spade, or between fingers."""
    LOOSE = 1
    SINKING = 2
    """A ball that moves by itself: over the field, and within a basket's mouth."""
    LYING = 3
    """A ball at rest beside the baskets, which the empty field lacks."""
    SPADE = 4
    GUARD = 5
    """The small spade, and the large one."""
    COVER = 6
    SIZE = 7
    """At a ball: the logarithm of its width over `MOTION_BALL_PX`."""


def read_motion(pictures: Sequence[Picture], empty: Picture | None, baskets: Array) -> Array:
    """The planes for the first of three pictures. The others are the frames before it, the later one first."""
    planes = net("ball-motion")(shown(pictures[0], empty, baskets, pictures[1:])[None])[0]
    planes[: Motion.SIZE] = expit(planes[: Motion.SIZE])
    return np.asarray(planes)


def remember_lying(planes: Array, before: Array) -> None:
    """A stray ball that a hand covers still lies there, so that it is not a new one when the hand goes."""
    faded = np.maximum(planes[Motion.LYING], 0.8 * before[Motion.LYING])
    planes[Motion.LYING] = np.where(planes[Motion.COVER] > 0.3, before[Motion.LYING], faded)


class Zones:
    """Rings round each basket, their leanings along and across the row, and the whole window."""

    def __init__(self, cells: Points, cell_px: float, outlines: Iterable[Points], ball_px: float) -> None:
        """`cells` are the middles of the planes' cells, in a picture in which the row lies level."""
        weights = []
        for outline in outlines:
            beyond = np.array([-depth_in(outline, cell) for cell in cells]) / ball_px
            rings = [np.interp(beyond, (*RINGS, RINGS[-1] + 1.5), hat) for hat in np.eye(len(RINGS) + 1)[:-1]]
            ways = (cells - outline.mean(axis=0)).T
            ways /= np.hypot(*ways) + ball_px / 2
            weights.append([*rings, *ways * sum(rings[:3]), *ways * sum(rings[3:]), np.ones(len(cells))])
        self._weights = np.array(weights, np.float32)
        self._units = np.repeat(np.abs(self._weights).sum(axis=2)[:, None], Motion.SIZE, axis=1) + 1e-3
        self._units[:, : Motion.GUARD] = 2 * np.pi * (SIGMA * ball_px / cell_px) ** 2

    def pool(self, planes: Array) -> Array:
        """From … × planes × cells to … × baskets × planes × zones: numbers of centres, and shares of areas."""
        sums = np.tensordot(planes[..., : Motion.SIZE, :], self._weights, (-1, -1))
        return np.asarray(sums.swapaxes(-2, -3) / self._units)
