"""One photo, and where the board's cells lie in it."""

from collections.abc import Mapping
from functools import cached_property

import cv2
import numpy as np

from referee.robale.tiles import Cell
from vision.arrays import Array, Picture, Points
from vision.board.appearance import ALIKE, FACE_PX, UNRELATED, face_at, likenesses
from vision.tiles.lattice import Lattice
from vision.tiles.patches import UNIT_SQUARE, Pyramid, beyond_edge, mapped, side_px
from vision.tiles.seen import SeenTile

LONGEST_PX = 2560
"""A larger photo is halved: a board of 20 tiles across still has 64 px a tile."""
ENOUGH_FOR_PERSPECTIVE = 4
"""Tiles, not all in a row. From fewer, a cell's place is judged as if seen from straight above."""


class Photo:
    """All corners are in pixels of `picture`, which is `scale` times smaller than the photo was."""

    def __init__(self, picture: Picture) -> None:
        halvings = max(0, int(np.ceil(np.log2(max(picture.shape[:2]) / LONGEST_PX))))
        self.picture, self.scale = Pyramid(picture).level(halvings), 2**halvings
        self.pyramid = Pyramid(self.picture)
        self.size = self.pyramid.size

    def face(self, corners: Points) -> Array:
        halvings = max(0, int(np.log2(max(float(side_px(corners)), 1) / (3 * FACE_PX))))
        return face_at(self.pyramid.level(halvings), corners / 2**halvings)


class Projection:
    """Every cell's place in a photo, from those in which tiles were found."""

    def __init__(self, photo: Photo, tiles: Mapping[Cell, SeenTile]) -> None:
        self.photo, self.found = photo, {cell: seen.corners for cell, seen in tiles.items()}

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
        return bool(cv2.contourArea(corners, oriented=True) > 0) and beyond_edge(corners, self.photo.size) < 0

    def face(self, cell: Cell) -> Array:
        return self.photo.face(self.corners(cell))

    def overlooked(self, cell: Cell, face: Array) -> bool:
        """Whether this print is on this cell, though no tile was found there."""
        is_free = cell not in self.found and self.shows(cell)
        return is_free and likenesses([self.face(cell)], face)[0] > (ALIKE + UNRELATED) / 2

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
