"""Which tiles lie side by side, and where the cells around them are.

Hand-laid tiles drift and lenses bend, so nothing here fits one grid to a whole board: each tile is placed by its
neighbours.
"""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.robale.tiles import Cell, Side
from vision.arrays import Array, Points
from vision.tiles.patches import UNIT_SQUARE, side_px

_NEAREST, _FURTHEST = 0.74, 1.36
"""Tile sides between the centres of neighbours."""
_OUT_OF_LINE = 0.33
"""Tile sides. Careless hands reach a quarter; at a half a tile lies between two cells."""
_ASKEW_DEG = 17
SIZE_RATIO = 1.35
"""Between neighbours: enough for the steepest perspective."""
_NEARBY_TILES = 6


@dataclass(frozen=True)
class Place:
    """Where one of the given quads lies on a lattice."""

    index: int
    quarters: int
    """The quad's side s is the lattice's side s + `quarters`."""


Group = dict[Cell, Place]


@dataclass(frozen=True)
class Fit:
    """How a quad lies on a lattice."""

    cell: Cell
    quarters: int
    off: float
    """Tile sides from the cell's centre, along the worse axis."""
    askew_deg: float
    size: float
    """In tiles of the lattice."""

    @property
    def is_tile_sized(self) -> bool:
        return 1 / SIZE_RATIO < self.size < SIZE_RATIO

    @property
    def is_square_on(self) -> bool:
        return self.off < _OUT_OF_LINE and self.askew_deg < _ASKEW_DEG and self.is_tile_sized


def axes(quads: Points) -> Array:
    """For each quad a 2 × 2 whose columns are one side's step east and south, in pixels."""
    east = quads[..., 1, :] + quads[..., 2, :] - quads[..., 0, :] - quads[..., 3, :]
    south = quads[..., 2, :] + quads[..., 3, :] - quads[..., 0, :] - quads[..., 1, :]
    return np.stack([east / 2, south / 2], axis=-1)


def groups(quads: Points) -> list[Group]:
    """The sets of quads that hang together by their sides. Each has the picture's top as its north."""
    links = _links(quads)
    unplaced, found = set(range(len(quads))), []
    for first in sorted(unplaced, key=lambda index: -len(links[index])):
        if first not in unplaced:
            continue
        group: Group = {}
        # The neatest links are followed first, so that a sloppy one cannot shift what lies beyond it.
        waiting = [(0.0, first, Cell(0, 0), quarters_to_upright(quads[first]))]
        while waiting:
            _, index, cell, quarters = heapq.heappop(waiting)
            if index not in unplaced or cell in group:
                continue
            unplaced.remove(index)
            group[cell] = Place(index, quarters)
            for error, other, side, turn in links[index]:
                heapq.heappush(waiting, (error, other, cell.neighbour(side.turned(quarters)), (quarters + turn) % 4))
        found.append(group)
    return found


def quarters_to_upright(quad: Points) -> int:
    east = axes(quad)[:, 0]
    return round(float(np.arctan2(east[1], east[0])) / (np.pi / 2)) % 4


class Lattice:
    """The cells around tiles whose cells and corners are known."""

    def __init__(self, corners: Mapping[Cell, Points]) -> None:
        self._cells = np.array([(cell.column, cell.row) for cell in corners], float)
        self._quads = np.array(list(corners.values()), float)
        self._centres = self._quads.mean(axis=1)
        self._axes = axes(self._quads)
        self.pitch = self._measure_pitch(list(corners))

    def corners(self, cell: Cell) -> Points:
        """Where a tile on this cell would lie."""
        return np.asarray(self._corners([cell], own_distance=0)[0])

    def corners_by_others(self, cells: Sequence[Cell]) -> Points:
        """Where tiles on these cells would lie, each disregarding the one that does."""
        return self._corners(cells, own_distance=100)

    def _corners(self, cells: Sequence[Cell], own_distance: float) -> Points:
        steps = np.array(cells, float).reshape(-1, 1, 2)[..., ::-1] - self._cells
        distance = np.linalg.norm(steps, axis=2)
        distance[distance == 0] = own_distance
        nearby = np.argsort(distance, axis=1, kind="stable")[:, :_NEARBY_TILES]
        weights = 1 / np.maximum(np.take_along_axis(distance, nearby, axis=1), 0.3) ** 3
        weights /= weights.sum(axis=1, keepdims=True)
        frames = np.einsum("cn,cnij->cji", weights, self._axes[nearby])
        steps = np.take_along_axis(steps, nearby[..., None], axis=1) * self.pitch
        centres = weights[:, None] @ (self._centres[nearby] + steps @ frames)
        return np.asarray(centres + (UNIT_SQUARE - 0.5) @ frames, np.float32)

    def fit(self, quad: Points) -> Fit:
        """The cell nearest to this quad, and how well it lies on it."""
        centre = quad.mean(axis=0)
        nearest = int(np.argmin(np.linalg.norm(self._centres - centre, axis=1)))
        steps = np.linalg.solve(self._axes[nearest], centre - self._centres[nearest]) / self.pitch
        column, row = np.round(self._cells[nearest] + steps).astype(int).tolist()
        wanted = self.corners(Cell(row, column))
        to_cell = np.linalg.inv(axes(wanted))
        quarters, askew_deg = _turn(to_cell @ axes(quad))
        off = float(np.abs(to_cell @ (centre - wanted.mean(axis=0))).max())
        return Fit(Cell(row, column), int(quarters), off, float(askew_deg), float(side_px(quad) / side_px(wanted)))

    def sides_from_nearest(self, quad: Points) -> float:
        """From this quad's centre to the nearest tile's."""
        steps = np.linalg.solve(self._axes, (quad.mean(axis=0) - self._centres)[..., None])
        return float(np.linalg.norm(steps, axis=1).min())

    def _measure_pitch(self, cells: Sequence[Cell]) -> float:
        """Tile sides from one cell to the next: a little over 1, as tiles are laid with gaps."""
        index: dict[tuple[int, int], int] = {cell: i for i, cell in enumerate(cells)}
        onwards = ((i, near) for (row, column), i in index.items() for near in ((row, column + 1), (row + 1, column)))
        pairs = [(i, index[near]) for i, near in onwards if near in index]
        if not pairs:
            return 1.02
        first, second = np.array(pairs).T
        frames = (self._axes[first] + self._axes[second]) / 2
        steps = np.linalg.solve(frames, (self._centres[second] - self._centres[first])[..., None])
        return float(np.clip(np.median(np.abs(steps).max(axis=1)), 0.95, _FURTHEST))


def covers(area: Points, quad: Points) -> bool:
    """Whether the quad's centre lies inside this outline."""
    x, y = quad.mean(axis=0)
    return cv2.pointPolygonTest(np.asarray(area, np.float32), (float(x), float(y)), False) >= 0


def steps_between(quads: Points, others: Points) -> Array:
    """From the centre of each of the others to that of each quad, in the other's own sides, along the longer axis."""
    away = quads.mean(axis=1)[:, None] - others.mean(axis=1)
    (east_x, south_x), (east_y, south_y) = axes(others).transpose(1, 2, 0)
    across, down = away[..., 0] * south_y - away[..., 1] * south_x, away[..., 1] * east_x - away[..., 0] * east_y
    return np.asarray(np.maximum(np.abs(across), np.abs(down)) / (np.abs(east_x * south_y - east_y * south_x) + 1e-6))


def overlaps(quads: Points, others: Points) -> Array:
    """Which of the quads cannot lie on the table together with all the others."""
    return np.asarray((np.minimum(steps_between(quads, others), steps_between(others, quads).T) < _NEAREST).any(axis=1))


def _turn(frames: Array) -> tuple[Array, Array]:
    """How far each frame is turned: whole quarters, and the degrees left over."""
    angle = np.degrees(np.arctan2(frames[..., 1, 0] - frames[..., 0, 1], frames[..., 0, 0] + frames[..., 1, 1]))
    quarters = np.round(angle / 90)
    return quarters.astype(int) % 4, np.abs(angle - 90 * quarters)


def _links(quads: Points) -> list[list[tuple[float, int, Side, int]]]:
    """For each quad its neighbours: how sloppily it lies, its index, beyond which side, and turned how far."""
    links: list[list[tuple[float, int, Side, int]]] = [[] for _ in quads]
    if len(quads) < 2:
        return links
    centres, frames, sides = quads.mean(axis=1), axes(quads), side_px(quads)
    distance = np.linalg.norm(centres[:, None] - centres, axis=2)
    here, there = np.nonzero((distance < 2 * sides[:, None]) & (distance > 0))
    to_here = np.linalg.inv(frames)[here]
    quarters, askew_deg = _turn(to_here @ frames[there])
    # Seen from halfway between the two, perspective and a slight turn of either cancel out.
    cos, sin = np.cos(quarters * np.pi / 2), np.sin(quarters * np.pi / 2)
    turn_back = np.stack([np.stack([cos, sin], axis=1), np.stack([-sin, cos], axis=1)], axis=1)
    halfway = (frames[here] + frames[there] @ turn_back) / 2
    steps = np.linalg.solve(halfway, (centres[there] - centres[here])[..., None])[..., 0]
    along, across = np.abs(steps).max(axis=1), np.abs(steps).min(axis=1)
    beside = (along > _NEAREST) & (along < _FURTHEST) & (across < _OUT_OF_LINE) & (askew_deg < _ASKEW_DEG)
    beside &= np.abs(np.log(sides[here] / sides[there])) < np.log(SIZE_RATIO)
    errors = np.abs(along - 1) + across + askew_deg / 60
    directions = np.round(np.arctan2(steps[:, 0], -steps[:, 1]) / (np.pi / 2)).astype(int) % 4
    for k in np.flatnonzero(beside):
        links[here[k]].append((float(errors[k]), int(there[k]), Side(directions[k]), int(quarters[k])))
    return links
