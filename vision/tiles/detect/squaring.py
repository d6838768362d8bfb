"""Mends outlines by what all the tiles of a group agree on.

The reader may take a line of the print for a tile's edge. But tiles are equal squares on one plane, so a tile has
only a place and an angle of its own, and its shape follows from the others.
"""

from collections.abc import Mapping

import cv2
import numpy as np

from referee.robale.tiles import Cell
from vision.arrays import Array, Points
from vision.tiles.lattice import Group, Lattice, groups
from vision.tiles.layout import lattice_of
from vision.tiles.patches import UNIT_SQUARE, mapped

_SQUARE = UNIT_SQUARE - 0.5
_SPIN = _SQUARE[:, ::-1] * (-1, 1)
"""How the corners move as a square turns by one radian."""
_LEAST_TILES = 3
_PERSPECTIVE_TILES = 5
"""Fewer tiles say too little about perspective, and are fitted without."""
_OFF_PLANE = 0.4
"""Tile sides: more than careless hands and a wide lens make together."""
_MISSHAPEN = 0.045
"""Tile sides. An outline this far from square is half believed, for its place and angle too."""
_DRIFT_CELLS, _LENS_CELLS = 0.8, 2.0
"""Over how many cells a careless hand shifts tiles together, and a lens bends them alike."""


def squared(quads: Points) -> Points:
    """The same outlines, each with its own north, mended where they lie in a group."""
    mended = quads.copy()
    for group in groups(quads):
        if len(group) >= _LEAST_TILES:
            for place, quad in zip(group.values(), _squared(group, quads), strict=True):
                mended[place.index] = np.roll(quad, -place.quarters, axis=0)
    return mended


def on_one_plane(outlines: Mapping[Cell, Points]) -> list[Cell]:
    """Those that fit the plane which most are on. Seen low across a table, two far rows together pass for one."""
    if len(outlines) < 2 * _PERSPECTIVE_TILES:
        return list(outlines)
    seen = np.array(list(outlines.values()))
    ideal = np.array(list(outlines), float)[:, None, ::-1] * Lattice(outlines).pitch + _SQUARE
    to_table = cv2.findHomography(seen.reshape(-1, 2), ideal.reshape(-1, 2), cv2.LMEDS)[0]
    if to_table is None:
        return list(outlines)
    off = np.abs(mapped(seen, to_table) - ideal).max(axis=(1, 2))
    return [cell for cell, each in zip(outlines, off, strict=True) if each <= max(_OFF_PLANE, np.median(off))]


def _squared(group: Group, quads: Points) -> Points:
    seen = np.array([np.roll(quads[place.index], place.quarters, axis=0) for place in group.values()])
    cells = np.array(list(group), float)[:, ::-1]
    ideal = cells[:, None] * lattice_of(group, quads).pitch + _SQUARE
    to_picture = plane_of(ideal, seen)
    off = mapped(seen, np.linalg.inv(to_picture)) - ideal
    shift = off.mean(axis=1)
    angle = (off * _SPIN).sum(axis=(1, 2)) / (_SPIN**2).sum()
    shape = off - shift[:, None] - angle[:, None, None] * _SPIN

    apart = np.linalg.norm(cells[:, None] - cells, axis=2)

    def around(values: Array, trust: Array, reach: float) -> Array:
        weights = np.exp(-0.5 * (apart / reach) ** 2) * (trust + 0.01)
        return np.tensordot(weights / weights.sum(axis=1, keepdims=True), values, axes=1)

    trust = np.ones(len(cells))
    for _ in range(2):
        usual = around(shape, trust, _LENS_CELLS)
        trust = 1 / (1 + (np.linalg.norm(shape - usual, axis=2).mean(axis=1) / _MISSHAPEN) ** 4)
    shift += (1 - trust)[:, None] * (around(shift, trust, _DRIFT_CELLS) - shift)
    angle += (1 - trust) * (around(angle, trust, _LENS_CELLS) - angle)
    return mapped(ideal + shift[:, None] + angle[:, None, None] * _SPIN + usual, to_picture)


def plane_of(ideal: Points, seen: Points) -> Array:
    """The homography from the table to the picture, given tiles' corners in both."""
    source, target = ideal.reshape(-1, 2), seen.reshape(-1, 2)
    if len(ideal) >= _PERSPECTIVE_TILES:
        homography = cv2.findHomography(source, target)[0]
        if homography is not None:
            return homography
    affine = np.linalg.lstsq(np.column_stack([source, np.ones(len(source))]), target)[0]
    return np.vstack([affine.T, (0, 0, 1)])
