"""One photo, and where the board's cells lie in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.robale.tiles import Cell
from vision.arrays import Array, Picture, Points
from vision.following.appearance import FACE_PX, face_at
from vision.tiles.lattice import Lattice
from vision.tiles.patches import UNIT_SQUARE, Pyramid, beyond_edge, mapped, side_px

LONGEST_PX = 2560
"""A larger photo is halved: a board of 20 tiles across still has 64 px a tile."""
ENOUGH_FOR_PERSPECTIVE = 4
"""Tiles, not all in a row. From fewer, a cell's place is judged as if seen from straight above."""
BLURRED = 0.215
"""The share of an edge's rise over 6 px that comes in one px, at 40 px a tile, below which a photo is blurred.

A mere slope gives a sixth, and drawn tiles in focus 0.23 to 0.36. This is a blur of about a twenty-fifth of a side.
"""


class Photo:
    """All corners are in pixels of `picture`, which is `scale` times smaller than the photo was."""

    def __init__(self, picture: Picture) -> None:
        halvings = max(0, int(np.ceil(np.log2(max(picture.shape[:2]) / LONGEST_PX))))
        self.picture, self.scale = Pyramid(picture).level(halvings), 2**halvings
        self._pyramid = Pyramid(self.picture)
        self.size = self._pyramid.size

    def face(self, corners: Points) -> Array:
        halvings = max(0, int(np.log2(max(float(side_px(corners)), 1) / (3 * FACE_PX))))
        return face_at(self._pyramid.level(halvings), corners / 2**halvings)

    def is_blurred(self, quads: Sequence[Points]) -> bool:
        """Along either side of the tiles, since a shaken phone smears one way only. Grain is smoothed away first."""
        greys = (cv2.cvtColor(self._pyramid.cut_out(quad), cv2.COLOR_BGR2GRAY).astype(np.float32) for quad in quads)
        smooth = np.array([cv2.GaussianBlur(grey, (3, 3), 0) for grey in greys])

        def rise(tiles: Array, px: int) -> Array:
            return np.asarray(np.percentile(np.abs(tiles[:, px:] - tiles[:, :-px]), 99, axis=(1, 2)) + 0.01)

        shares = [rise(tiles, 1) / rise(tiles, 6) for tiles in (smooth, smooth.swapaxes(1, 2))]
        return bool(np.median(np.minimum(*shares)) < BLURRED)

    def outline(self, corners: Points) -> tuple[tuple[float, float], ...]:
        """In pixels of the photo as it was sent."""
        return tuple((x, y) for x, y in (corners.astype(float) * self.scale).round(1).tolist())


@dataclass(frozen=True)
class Cells:
    """Every cell's place in a photo, from those in which tiles were found."""

    found: Mapping[Cell, Points]
    size: tuple[int, int]

    @cached_property
    def lattice(self) -> Lattice:
        return Lattice(self.found)

    def corners(self, cell: Cell) -> Points:
        if cell in self.found:
            return self.found[cell]
        return self.lattice.corners(cell) if self._homography is None else mapped(self._square(cell), self._homography)

    def shows(self, cell: Cell) -> bool:
        """Whether the whole cell is in the picture."""
        corners = self.corners(cell)
        return bool(cv2.contourArea(corners, oriented=True) > 0) and beyond_edge(corners, self.size) < 0

    def _square(self, cell: Cell) -> Points:
        return np.asarray(UNIT_SQUARE + self.lattice.pitch * np.array([cell.column, cell.row]), np.float32)

    @cached_property
    def _homography(self) -> Array | None:
        if len(self.found) < ENOUGH_FOR_PERSPECTIVE or any(
            len(set(each)) == 1 for each in zip(*self.found, strict=True)
        ):
            return None
        squares = np.concatenate([self._square(cell) for cell in self.found])
        return cv2.findHomography(squares, np.concatenate(list(self.found.values())))[0]
