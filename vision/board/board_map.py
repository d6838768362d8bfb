"""The tiles that the camera believes to lie on the table: where each is in the picture, and how it looks."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from referee.robale.tiles import Cell
from referee.robale.tracking.heading import Heading
from referee.robale.tracking.observation import Outline
from vision.arrays import Array, Points
from vision.tiles.lattice import Lattice
from vision.watching.changes import Box

FURTHEST_STEPS = 2
"""A tile that meets the board at a corner, or lies one empty cell away, was still meant for it."""
MOST_OFF, MOST_ASKEW_DEG = 0.4, 30
"""A tile further from its cell's centre, in sides, or turned more than this, lies on no cell."""
CROOKED_DEG = 12
"""A tile that lies more askew than this does not tell where the cells around it are."""


@dataclass(frozen=True, eq=False)
class MappedTile:
    track: int
    corners: Points
    """Anticlockwise if the picture is mirrored."""
    square: Points
    """Its cell's corners: its own, unless it lies crooked."""
    face: Array | None
    """None until a tile from the record has been seen."""


class BoardMap:
    """It takes and gives pixels of the newest frame."""

    def __init__(self) -> None:
        self.tiles: dict[Cell, MappedTile] = {}
        self.around: dict[Cell, int] = {}
        """The free cells near the board, and their steps from it."""
        self.heading = Heading()
        """From the board's own bearings to the picture's."""
        self._sway: Points = np.zeros(2, np.float32)
        self._lattice: Lattice | None = None
        self._free: dict[Cell, Points] = {}
        self._boxes: dict[Cell, Box] = {}

    def sway(self, px: Points) -> None:
        """What a trembling camera adds to every place just now."""
        self._sway = px.astype(np.float32)

    def corners(self, cell: Cell) -> Points:
        if cell not in self.tiles and cell not in self._free:
            self._free[cell] = self._cells().corners(cell)
        return np.asarray((self.tiles[cell].corners if cell in self.tiles else self._free[cell]) + self._sway)

    def box(self, cell: Cell, sides: float = 0) -> Box:
        """Around a cell, wider by so many sides."""
        if cell not in self._boxes:
            self._boxes[cell] = Box.around(self.corners(cell) - self._sway)
        (left, top, right, bottom), (x, y) = self._boxes[cell], self._sway.tolist()
        return Box(left + x, top + y, right + x, bottom + y).widened(sides * self._boxes[cell].side)

    def inside(self, cell: Cell) -> Box:
        return self.box(cell, -0.1)

    def fit(self, corners: Points) -> tuple[Cell, int, float, float]:
        """The nearest cell, the quarters to its north, the sides from its centre, and the degrees askew."""
        fit = self._cells().fit(corners - self._sway)
        return fit.cell, fit.quarters, fit.off if fit.is_tile_sized else np.inf, fit.askew_deg

    def steps_to(self, cell: Cell) -> int:
        """From the nearest tile along rows and columns; one more than `FURTHEST_STEPS` for any that is further."""
        return 0 if cell in self.tiles else self.around.get(cell, FURTHEST_STEPS + 1)

    def cells_in(self, box: Box) -> list[Cell]:
        """The cells on or near the board that lie at least partly in this box."""
        cell = next(iter(self.tiles))
        middle = self.fit(self.corners(cell) - self.box(cell).middle + box.middle)[0]
        size = max(box.right - box.left, box.bottom - box.top) / self.box(cell).side
        # Working out a cell's place is dear, so only those near the box's middle are tried.
        near = (each for each in (*self.tiles, *self.around) if math.dist(each, middle) < 1 + size)
        wide = box.widened(self.box(cell).side / 5)
        return sorted(each for each in near if wide.holds(self.box(each).middle))

    def put(self, cell: Cell, track: int, corners: Points, face: Array | None, *, askew_deg: float = 0) -> None:
        square = self._cells().corners(cell) if askew_deg > CROOKED_DEG else corners - self._sway
        self.tiles[cell] = MappedTile(track, corners - self._sway, square, face)
        self._forget_near(cell)
        self._count_steps(cell)

    def move(self, places: Mapping[Cell, Points]) -> None:
        """Every tile lies here now."""
        for cell, corners in places.items():
            tile, here = self.tiles[cell], np.asarray(corners - self._sway, np.float32)
            square = cv2.transform(
                tile.square[None], cv2.getAffineTransform(tile.corners[:3].astype(np.float32), here[:3])
            )[0]
            self.tiles[cell] = MappedTile(tile.track, here, square, tile.face)
        self._lattice, self._free, self._boxes = None, {}, {}
        self._take_heading()

    def drop(self, cell: Cell) -> None:
        del self.tiles[cell]
        self._forget_near(cell)
        self.around = {}
        for each in self.tiles:
            self._count_steps(each)

    def _forget_near(self, cell: Cell) -> None:
        self._lattice = None
        for near in beside(beside([cell])) | beside([cell]):
            self._free.pop(near, None)
            self._boxes.pop(near, None)
        if len(self.tiles) <= 1:
            self._free, self._boxes = {}, {}
            self._take_heading()

    def _count_steps(self, tile: Cell) -> None:
        self.around.pop(tile, None)
        self.around |= dict.fromkeys(beside(beside([tile])) - self.tiles.keys() - self.around.keys(), FURTHEST_STEPS)
        self.around |= dict.fromkeys(beside([tile]) - self.tiles.keys(), 1)

    def _take_heading(self) -> None:
        if self.tiles:
            corners = np.array([tile.square for tile in self.tiles.values()], np.float32).mean(axis=0)
            x, y = corners[2] + corners[3] - corners[0] - corners[1]
            self.heading = Heading(round(np.degrees(np.arctan2(-x, y))), cv2.contourArea(corners, True) < 0)

    def _cells(self) -> Lattice:
        self._lattice = self._lattice or Lattice({cell: tile.square for cell, tile in self.tiles.items()})
        return self._lattice


def beside(cells: Iterable[Cell]) -> set[Cell]:
    return {near for cell in cells for near in cell.neighbours()}


def as_outline(corners: Points) -> Outline:
    return tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())
