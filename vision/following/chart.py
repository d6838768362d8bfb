"""Which tiles the camera believes to lie where."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from referee.robale.facts import Sighting
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Observation, Observed, Outline, Reach
from vision.arrays import Array, Points
from vision.tiles.lattice import Lattice
from vision.tiles.patches import UNIT_SQUARE, side_px
from vision.tiles.seen import SeenTile
from vision.watching.changes import Box

FURTHEST_STEPS = 2
"""A tile that meets the board at a corner, or lies one empty cell away, was still meant for it."""
UNMOVED = 0.12
"""Tile sides within which two outlines of one tile agree."""
SPAN = 100
"""Cells from the first tile: further than a board of one box can reach."""


@dataclass
class Known:
    observed: Observed
    look: Array | None = None
    """How it looked when it was last seen whole. None after a restart."""
    hidden: bool = False
    """Something was seen to be put on it, so only another change there can show it to be gone."""
    votes: defaultdict[Tile, float] = field(default_factory=lambda: defaultdict(float))
    """For each way in which it has been read since, the sum of the confidences."""

    @property
    def tile(self) -> Tile:
        return self.observed.sighting.tile


class Chart:
    def __init__(self, tiles: Mapping[Cell, Observed] | None = None) -> None:
        self.tiles = {cell: Known(observed) for cell, observed in (tiles or {}).items()}
        self.sway: Points = np.zeros(2)
        """What a trembling camera adds to every place just now."""
        self.changed = False
        """Since the last observation."""
        self._corners = {
            cell: np.array(known.observed.sighting.corners)
            for cell, known in self.tiles.items()
            if known.observed.sighting.corners
        }
        self._emptied: dict[Cell, Observed] = {}
        self._lattice: Lattice | None = None
        self._empty: dict[Cell, Points] = {}
        self._stays = max((known.observed.stay for known in self.tiles.values()), default=0)

    @property
    def is_placed(self) -> bool:
        """Whether anything is known of where the cells are in the picture."""
        return bool(self._corners)

    @property
    def lattice(self) -> Lattice:
        """Without the sway."""
        self._lattice = self._lattice or Lattice(self._corners)
        return self._lattice

    def corners(self, cell: Cell) -> Points:
        if cell not in self._corners and cell not in self._empty:
            self._empty[cell] = self.lattice.corners(cell)
        return np.asarray((self._corners[cell] if cell in self._corners else self._empty[cell]) + self.sway)

    def steps_to(self, cell: Cell) -> int:
        """From the nearest tile along rows and columns; more than `FURTHEST_STEPS` for any that is further."""
        if cell in self.tiles:
            return 0
        near = cell.neighbours()
        if any(each in self.tiles for each in near):
            return 1
        return 2 if any(beyond in self.tiles for each in near for beyond in each.neighbours()) else FURTHEST_STEPS + 1

    def frontier(self) -> set[Cell]:
        return {near for cell in self.tiles for near in cell.neighbours()} - self.tiles.keys()

    def cell_at(self, point: Points) -> Cell:
        return self.lattice.fit(point - self.sway + UNIT_SQUARE - 0.5).cell

    def cells_in(self, box: Box) -> list[Cell]:
        """The cells on or near the board that lie at least partly in this box."""
        middle = self.cell_at(box.middle)
        px = float(side_px(self.corners(middle)))
        wide = box.widened(0.2 * px)
        # Working out a cell's place is dear, so only those among the cells at the box's corners are tried.
        ends = [self.cell_at(np.array([x, y])) for x in (wide.left, wide.right) for y in (wide.top, wide.bottom)]
        rows, columns = (range(max(min(axis), -SPAN), min(max(axis), SPAN) + 1) for axis in zip(*ends, strict=True))
        cells = (Cell(row, column) for row in rows for column in columns)
        near = (cell for cell in cells if self.steps_to(cell) <= FURTHEST_STEPS)
        return [cell for cell in near if wide.holds(self.corners(cell).mean(axis=0))]

    def put(self, cell: Cell, seen: SeenTile, look: Array, reach: Reach | None) -> None:
        """A tile has been laid here."""
        self._stays += 1
        self.tiles[cell] = Known(Observed(self._stays, _sighting(seen), seen.unsure, reach), look)
        self.tiles[cell].votes[self.tiles[cell].tile] = seen.confidence
        self.move(cell, seen.corners)
        self.changed = True

    def reread(self, cell: Cell, seen: SeenTile) -> None:
        known = self.tiles[cell]
        known.observed = replace(known.observed, sighting=_sighting(seen), unsure=seen.unsure)
        self.changed = True

    def move(self, cell: Cell, corners: Points) -> None:
        self._corners[cell] = corners - self.sway
        self._forget_lattice()

    def move_all(self, found: Mapping[Cell, Points]) -> None:
        """These cells have been found again; the others keep their places beside them."""
        if self.is_placed and all(
            np.abs(self.corners(cell) - at).max() < UNMOVED * side_px(at) for cell, at in found.items()
        ):
            return
        lattice = Lattice(found)
        self._corners = {
            cell: (found[cell] if cell in found else lattice.corners(cell)) - self.sway for cell in self.tiles
        }
        self._forget_lattice()

    def drop(self, cell: Cell, reach: Reach | None) -> None:
        """The tile here has been taken away."""
        corners = as_outline(self.corners(cell)) if self.is_placed else ()
        observed = self.tiles.pop(cell).observed
        self._emptied[cell] = replace(observed, sighting=replace(observed.sighting, corners=corners), reach=reach)
        self._corners.pop(cell, None)
        self._forget_lattice()
        self.changed = True

    def observation(self, t: float) -> Observation:
        self.changed = False
        return Observation(t, {cell: known.observed for cell, known in self.tiles.items()}, dict(self._emptied))

    def _forget_lattice(self) -> None:
        self._lattice, self._empty = None, {}


def as_outline(corners: Points) -> Outline:
    return tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())


def _sighting(seen: SeenTile) -> Sighting:
    return Sighting(seen.tile or Tile(), as_outline(seen.corners), float(seen.confidence), seen.design, seen.turn)
