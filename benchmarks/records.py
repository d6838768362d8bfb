"""Games as facts, and a stopwatch, for the benchmarks that need no pictures."""

import time
from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from referee.players import Player
from referee.robale.facts import Laid
from referee.robale.setup import MOST_TILES, Setup
from referee.robale.sightings import Sighting
from referee.robale.tiles import Cell, Tile
from simulator.art import house_art
from simulator.deck import deck, legal_board

SETUP = Setup((Player("Ala"), Player("Bo")), deck=MOST_TILES)


@cache
def legal_game(tiles: int) -> list[Laid]:
    return as_seen(legal_board(deck(house_art().species), tiles, np.random.default_rng(0), reach=(40, 40)))


def as_seen(tiles: Mapping[Cell, Tile]) -> list[Laid]:
    def outline(cell: Cell) -> tuple[tuple[float, float], ...]:
        return tuple((60.1 * (cell.column + x), 60.1 * (cell.row + y)) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1)))

    return [Laid(cell, tile, None, Sighting(tile, outline(cell), 0.99, "d01", 0)) for cell, tile in tiles.items()]


def cpu_ms(work: Callable[[], object], repeats: int = 1) -> float:
    """The least processor time of some runs, since other programs can only add to it."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(1000 * (time.process_time() - began))
    return min(times)
