"""Whole seeded games with random mishaps and art that the nets were not trained on, refereed with no help."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from benchmarks.figure import Figure
from calibration.tiles.builtin import set_from_art
from referee.robale.game import Game
from referee.robale.setup import DECK
from simulator.film.mishaps import whole_game
from simulator.film.refereeing import Marks, Umpire, mark
from vision.tiles.scanner import Scanner

_GAMES, _UNTAUGHT_GAMES = 20, 8


def run(quick: bool) -> list[Figure]:
    if quick:
        return _figures("taught", [play(0, taught=True, tiles=24)])
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        taught = list(pool.map(partial(play, taught=True), range(_GAMES)))
        untaught = list(pool.map(partial(play, taught=False), range(_UNTAUGHT_GAMES)))
    return _figures("taught", taught) + [
        Figure(each.name, each.value, each.unit) for each in _figures("untaught", untaught)
    ]


def play(seed: int, *, taught: bool, tiles: int = DECK) -> Marks:
    game = whole_game(seed, tiles=tiles)
    umpire = Umpire(Game(game.truth.setup), Scanner(set_from_art(game.art) if taught else None))
    umpire.watch(game.film.frames())
    return mark(game.truth, umpire.game)


def _figures(kind: str, games: list[Marks]) -> list[Figure]:
    fouls, placements = sum(each.fouls for each in games), sum(each.placements for each in games)
    exact, caught = sum(each.scores_exact for each in games), sum(each.fouls_caught for each in games)
    false = sum(each.false_fouls for each in games)
    return [
        Figure(f"{kind}: final scores exact, of {len(games)} games", exact, target="at least 19 of 20"),
        Figure(f"{kind}: fouls caught, of {fouls}", 100 * caught / max(fouls, 1), "%", "at least 98"),
        Figure(f"{kind}: false fouls in 500 placements, of {placements}", 500 * false / placements, target="under 1"),
    ]
