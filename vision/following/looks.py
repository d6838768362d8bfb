"""Plain comparisons of how cells look, for the questions that reading a tile does not answer."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.tiles.patches import as_logs, cut_out

LOOK_PX = 14
_FINE = 3
"""A look is cut out this many times finer and averaged down, or a tile's print would alias."""
PATTERNED = 0.08
"""The spread of the logarithms in a cell, above the grain of wood or a shadow's slope."""
SAME_PATTERN = 0.7
BARE = 0.88
"""The share of a cell that must have the table's colours: even one worm's end covers more than the rest."""


class Tolerance(NamedTuple):
    """In natural logarithms."""

    darker: float
    brighter: float
    colour: float


LENIENT = Tolerance(0.5, 0.3, 0.11)
"""A gap among tiles lies in their shadow."""
STRICT = Tolerance(0.22, 0.12, 0.06)
"""Enough to tell a sheet of paper from a white table."""


def look_at(picture: Picture, corners: Points) -> Array:
    """The inside of a cell, without its seams, as a few logarithms of colour."""
    fine = cut_out(picture, corners, (LOOK_PX + 2) * _FINE, -_FINE)
    return as_logs(cv2.resize(fine, (LOOK_PX, LOOK_PX), interpolation=cv2.INTER_AREA))


def likeness(one: Array, other: Array) -> float:
    """1 for the same print in any light, near 0 for unrelated ones. An outline may be off by a twelfth of a side."""
    return float(cv2.matchTemplate(other, np.ascontiguousarray(one[1:-1, 1:-1]), cv2.TM_CCOEFF_NORMED).max())


def best_turn(before: Array, now: Array) -> tuple[int, float]:
    """By how many clockwise quarters the earlier look must be turned to be most like this one, and how like it is."""
    turns = [likeness(np.rot90(before, -quarters), now) for quarters in range(4)]
    return int(np.argmax(turns)), max(turns)


def is_same_pattern(before: Array, now: Array) -> bool:
    """Whether the pattern of a cloth shows again. A plain table has none to be known by."""
    return bool(before.std(axis=(0, 1)).mean() > PATTERNED and likeness(before, now) > SAME_PATTERN)


def is_bare(look: Array, empty: Sequence[Array], tolerance: Tolerance) -> bool:
    """Whether a cell shows the table, as far as the looks of some `empty` cells near it can tell."""
    if not empty:
        return False
    samples = np.array([each[1::3, 1::3].reshape(-1, 3) for each in empty])
    # On a patterned cloth even the empty cells are only partly like each other.
    others = [_share(own, np.delete(samples, n, axis=0), tolerance) for n, own in enumerate(samples[1:6], start=1)]
    usual = max(sorted(others)[len(others) // 2], 0.6) if others else 1.0
    return _share(look[1::2, 1::2].reshape(-1, 3), samples, tolerance) >= BARE * usual


def _share(colours: Array, samples: Array, tolerance: Tolerance) -> float:
    """How many of these colours are the table's. A colour is the table's if several empty cells show it."""
    gains = colours[:, None, None] - samples
    brighter = gains.mean(axis=-1)
    colour = np.abs(gains - brighter[..., None]).max(axis=-1)
    alike = (brighter > -tolerance.darker) & (brighter < tolerance.brighter) & (colour < tolerance.colour)
    return float(np.mean(alike.any(axis=2).sum(axis=1) >= max(1, len(samples) // 3)))
