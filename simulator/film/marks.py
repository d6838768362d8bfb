"""Marks a game that was refereed from a film against the film's truth."""

from collections import Counter
from dataclasses import dataclass

from referee.robale.game import Game
from referee.robale.rulings import Happening, Ruling, Verdict
from referee.robale.tiles import Cell
from simulator.marking import is_same, paired_names

EARLY_S, LATE_S = 1.0, 3.0
"""How far from the moment that the arm left a ruling may be, and still be about that move."""


@dataclass(frozen=True)
class Marks:
    scores_exact: bool
    placements: int
    fouls: int
    fouls_caught: int
    false_fouls: int
    tiles: int
    tiles_right: int
    """Of the final board."""


def mark(truth: Game, refereed: Game) -> Marks:
    """A foul counts as caught if it is called at its time, or asked about. Only one that is called can be false."""
    fouls = [ruling for ruling in truth.judge.rulings if ruling.verdict is Verdict.FOUL]
    suspected = [ruling for ruling in refereed.judge.rulings if ruling.verdict in (Verdict.FOUL, Verdict.QUESTIONED)]
    called = [ruling for ruling in suspected if ruling.verdict is Verdict.FOUL]
    lying = {cell: each.tile for cell, each in refereed.judge.table.lying.items()}
    board = truth.judge.table.board
    # Of tiles that were first seen together, any may have been given the starting tile's cell.
    shifts = Counter((own.row - true.row, own.column - true.column) for own in lying for true in board)
    down, across = max(shifts, key=shifts.__getitem__, default=(0, 0))
    pairs = [(lying.get(Cell(cell.row + down, cell.column + across)), tile) for cell, tile in board.items()]
    names = paired_names(pairs)
    return Marks(
        scores_exact=truth.judge.scores() == refereed.judge.scores(),
        placements=sum(ruling.type is Happening.PLACE for ruling in truth.judge.rulings),
        fouls=len(fouls),
        fouls_caught=sum(any(_is_about(ruling, foul) for ruling in suspected) for foul in fouls),
        false_fouls=sum(not any(_is_about(ruling, foul) for foul in fouls) for ruling in called),
        tiles=len(pairs),
        tiles_right=sum(is_same(*pair, names) for pair in pairs),
    )


def _is_about(ruling: Ruling, true: Ruling) -> bool:
    return ruling.type is true.type and -EARLY_S <= ruling.t - true.t <= LATE_S
