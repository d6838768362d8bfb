"""Finds the known tiles again in a whole scan, after a bump, a slide or a restart. The tiles are the only markers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from referee.robale.tiles import Cell, Tile
from vision.following.chart import Chart
from vision.following.starting import LEGIBLE
from vision.tiles.lattice import groups
from vision.tiles.seen import Scan, SeenTile
from vision.tiles.shapes import side_codes

SHAPE_ONLY = 0.45
"""What a tile of the right shape and other colours counts for: a new lamp can upset the species' names."""
LEAST_SHARE = 0.5
"""Of the scanned tiles that fall on known cells, and of the smaller of the two boards' tiles."""
ENOUGH_TILES = 6
"""So many tiles do not agree by chance, however much of the board is hidden."""
NEAR_SIDES = 2.5
"""Tiles that the scan left out of its board may be the known ones only if they have moved less than this."""


class _Shift(NamedTuple):
    quarters: int
    rows: int
    columns: int


def register(chart: Chart, scan: Scan) -> dict[Cell, SeenTile]:
    """The scanned board on the chart's cells and with the chart's north. Empty if the board is not in the scan."""
    if board := _fitted(chart, scan.board):
        return board
    # A scan takes a small board for a player's hand if it lies off the middle, but a hand may hold the same prints.
    fits = (_fitted(chart, group) for group in _loose_groups(scan)) if chart.is_placed else ()
    return max((fit for fit in fits if fit and _travel(chart, fit) < NEAR_SIDES), key=len, default={})


def _loose_groups(scan: Scan) -> Iterator[dict[Cell, SeenTile]]:
    for group in groups(np.array([seen.corners for seen in scan.loose]).reshape(-1, 4, 2)):
        yield {cell: scan.loose[place.index].renorthed(place.quarters) for cell, place in group.items()}


def _fitted(chart: Chart, group: Mapping[Cell, SeenTile]) -> dict[Cell, SeenTile]:
    scores = _scores(chart, group)
    best = max(scores.values(), default=0.0)
    # A small board can fit in several ways: then it has moved as little as it can have.
    fits = [_shifted(group, shift) for shift, score in scores.items() if score > best - 0.3]
    board = min(fits, key=lambda fit: _travel(chart, fit), default={})
    overlap, smaller = len(board.keys() & chart.tiles.keys()), min(len(chart.tiles), len(group))
    needed = max(LEAST_SHARE * overlap, min(LEAST_SHARE * smaller, ENOUGH_TILES), 0.7 * min(2, len(chart.tiles)))
    return board if best >= needed else {}


def _scores(chart: Chart, board: Mapping[Cell, SeenTile]) -> dict[_Shift, float]:
    """Each pair of a known and a scanned tile of one shape votes for the shift that would bring them together."""
    by_shape: defaultdict[tuple[int, ...], list[tuple[Cell, Tile]]] = defaultdict(list)
    for cell, known in chart.tiles.items():
        by_shape[side_codes(known.tile)].append((cell, known.tile))
    scores: defaultdict[_Shift, float] = defaultdict(float)
    for cell, seen in board.items():
        for quarters, tile in _turns(seen):
            turned = cell.turned(quarters)
            for home, known_tile in by_shape[side_codes(tile)]:
                shift = _Shift(quarters, home.row - turned.row, home.column - turned.column)
                scores[shift] += 1.0 if tile == known_tile else SHAPE_ONLY
    return scores


def _turns(seen: SeenTile) -> Iterator[tuple[int, Tile]]:
    if seen.tile is not None and seen.confidence > LEGIBLE:
        yield from ((quarters, seen.tile.turned(quarters)) for quarters in range(4))


def _shifted(board: Mapping[Cell, SeenTile], shift: _Shift) -> dict[Cell, SeenTile]:
    turned = {cell.turned(shift.quarters): seen.renorthed(shift.quarters) for cell, seen in board.items()}
    return {Cell(cell.row + shift.rows, cell.column + shift.columns): seen for cell, seen in turned.items()}


def _travel(chart: Chart, board: Mapping[Cell, SeenTile]) -> float:
    """How far the corners would have moved, in tile sides."""
    if not chart.is_placed:
        return 0.0
    moves = [np.linalg.norm(seen.corners - chart.corners(cell), axis=1) / seen.side_px for cell, seen in board.items()]
    return float(np.mean(moves))
