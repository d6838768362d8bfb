"""Which of the tiles in a picture are the board, which lie askew at it, and which are players' own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.robale.setup import HAND
from referee.robale.tiles import Cell
from vision.arrays import Points
from vision.tiles.lattice import Group, Lattice, Place, groups

AT_EDGE, _AWAY_FROM_EDGE = 0.15, 0.36
"""Of `inwardness`. A short row nearer an edge than the first is a hand; past the second it is not."""
_STRAY_OFF, _STRAY_DEG = 0.27, 11
"""Tile sides and degrees within which tiles that do not touch the board were still meant for its lattice."""
_AT_BOARD = 1.42
"""Tile sides between centres within which a tile touches the board, however it is turned."""


@dataclass(frozen=True)
class Layout:
    """Indexes into the quads given."""

    board: Group = field(default_factory=dict)
    askew: list[int] = field(default_factory=list)
    loose: list[int] = field(default_factory=list)


def lay_out(quads: Points, weights: Sequence[float], size: tuple[int, int]) -> Layout:
    """`weights` says how much each quad counts towards making its group the board."""

    def no_hand(group: Group) -> float:
        return unlike_a_hand(
            group, inwardness(quads[[place.index for place in group.values()]].mean(axis=(0, 1)), size)
        )

    def boardness(group: Group) -> float:
        return sum(weights[place.index] for place in group.values()) * no_hand(group)

    others = sorted(groups(quads), key=boardness, reverse=True)
    if not others or boardness(others[0]) <= 0:
        return Layout(loose=list(range(len(quads))))
    board = others.pop(0)
    while True:
        lattice = lattice_of(board, quads)
        candidates = (group for group in others if len(group) == 1 or no_hand(group) > 0)
        joins = ((group, _on_lattice(group, board, lattice, quads)) for group in candidates)
        group, placed = next(((group, placed) for group, placed in joins if placed), ({}, {}))
        if not placed:
            break
        others.remove(group)
        board |= placed

    layout = Layout(board)
    for group in others:
        for place in group.values():
            quad = quads[place.index]
            touches = len(group) <= 2 and lattice.sides_from_nearest(quad) < _AT_BOARD
            (layout.askew if touches and lattice.fit(quad).is_tile_sized else layout.loose).append(place.index)
    return layout


def lattice_of(group: Group, quads: Points) -> Lattice:
    return Lattice({cell: quads[place.index][(np.arange(4) - place.quarters) % 4] for cell, place in group.items()})


def inwardness(point: Points, size: tuple[int, int], area: Points | None = None) -> float:
    """From 0 at an edge to 0.5 at the middle, of the picture or the play area: either may take in the seats."""
    shares = [point / size, *([] if area is None else [(point - area.min(axis=0)) / np.ptp(area, axis=0)])]
    return max(float(min(each.min(), 1 - each.max())) for each in shares)


def unlike_a_hand(cells: Collection[Cell], inward: float) -> float:
    """0 for a short straight row at an edge, rising to 1 towards the middle."""
    is_row = len(cells) <= HAND and any(len(set(line)) == 1 for line in zip(*cells, strict=True))
    return float(np.clip((inward - AT_EDGE) / (_AWAY_FROM_EDGE - AT_EDGE), 0, 1)) ** 2 if is_row else 1


def _on_lattice(group: Group, board: Group, lattice: Lattice, quads: Points) -> Group:
    """The group on the board's cells, if it meets the board at a corner or lies one empty cell away."""
    nearest = min(group, key=lambda cell: lattice.sides_from_nearest(quads[group[cell].index]))
    quad = quads[group[nearest].index]
    if lattice.sides_from_nearest(quad) > 3:
        return {}
    fit = lattice.fit(quad)
    steps = min(abs(cell.row - fit.cell.row) + abs(cell.column - fit.cell.column) for cell in board)
    neat = fit.is_square_on and (steps == 1 or (fit.off < _STRAY_OFF and fit.askew_deg < _STRAY_DEG))
    if not neat or steps > 2:
        return {}
    turn = fit.quarters - group[nearest].quarters
    placed = {}
    for cell, place in group.items():
        step = Cell(cell.row - nearest.row, cell.column - nearest.column).turned(turn)
        placed[Cell(fit.cell.row + step.row, fit.cell.column + step.column)] = Place(
            place.index, (place.quarters + turn) % 4
        )
    return {} if placed.keys() & board.keys() else placed
