"""The rules at the usual size and at ten times that."""

from collections.abc import Callable
from functools import partial

from benchmarks.figure import Figure
from benchmarks.records import SETUP, as_seen, cpu_ms, legal_game
from referee.ledger import Entry
from referee.robale.board import Board
from referee.robale.facts import Laid
from referee.robale.game import judged
from referee.robale.tiles import Cell, Tile

USUAL, TENFOLD = 96, 960


def run(quick: bool) -> list[Figure]:
    repeats = 1 if quick else 7
    jobs: dict[str, Callable[[int], Callable[[], object]]] = {
        "judging a whole game": lambda tiles: _game(legal_game(TENFOLD)[:tiles]),
        "judging a game that is one long worm": lambda tiles: _game(_one_worm(tiles)),
        "worms and violations of a still board": lambda tiles: _still(legal_game(TENFOLD)[:tiles]),
    }
    figures = []
    for name, job in jobs.items():
        usual, tenfold = cpu_ms(job(USUAL), repeats), cpu_ms(job(TENFOLD), repeats)
        figures += [
            Figure(f"{name}, {USUAL} tiles", usual, "ms"),
            Figure(f"{name}, {TENFOLD} tiles", tenfold, "ms"),
            Figure("  the second over the first", tenfold / usual, "×", "about 10"),
        ]
    return figures


def _game(facts: list[Laid]) -> Callable[[], object]:
    return partial(judged, SETUP, [Entry(number, number, fact) for number, fact in enumerate(facts, start=1)])


def _still(facts: list[Laid]) -> Callable[[], object]:
    board = Board({fact.cell: fact.tile for fact in facts})
    return lambda: (board.worms(), board.violations())


def _one_worm(tiles: int) -> list[Laid]:
    """The worst case for a judge that walks the worm at every tile."""
    words = ["red:>E", *["red:EW"] * (tiles - 2), "red:<W"]
    return as_seen({Cell(0, column): Tile.parse(word) for column, word in enumerate(words)})
