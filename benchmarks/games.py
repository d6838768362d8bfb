"""Whole seeded games with random mishaps and art that the nets were not trained on, refereed with no help."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from api.session.games.robale.replay import refereed
from benchmarks.figure import Figure
from calibration.tiles.builtin import set_from_art
from referee.robale.setup import DECK
from simulator.film.marks import Marks, mark
from simulator.film.mishaps import whole_game

_TAUGHT_SEEDS, _UNTAUGHT_SEEDS = range(3000, 3020), range(4000, 4040)
"""Nothing has been mended on these. A fault that one of them shows is to be found again on a seed under 1000."""


def run(quick: bool) -> list[Figure]:
    if quick:
        return _figures("taught", [play(0, taught=True, tiles=24)])
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        taught = list(pool.map(partial(play, taught=True), _TAUGHT_SEEDS))
        untaught = list(pool.map(partial(play, taught=False), _UNTAUGHT_SEEDS))
    return _figures("taught", taught) + _figures("untaught", untaught)


def play(seed: int, *, taught: bool, tiles: int = DECK) -> Marks:
    game = whole_game(seed, tiles=tiles)
    return mark(game.truth, refereed(game.truth.setup, game.film, set_from_art(game.art) if taught else None))


def _figures(kind: str, games: list[Marks]) -> list[Figure]:
    fouls, placements = sum(each.fouls for each in games), sum(each.placements for each in games)
    exact, caught = sum(each.scores_exact for each in games), sum(each.fouls_caught for each in games)
    false = sum(each.false_fouls for each in games)
    tiles, clean = sum(each.tiles for each in games), [each for each in games if each.tiles_right == each.tiles]
    return [
        Figure(f"{kind}: tiles read rightly, of {tiles}", 100 * sum(each.tiles_right for each in games) / tiles, "%"),
        Figure(f"{kind}: exact, of {len(clean)} games with none misread", sum(each.scores_exact for each in clean)),
        Figure(f"{kind}: final scores exact, of {len(games)} games", exact, target="at least 19 in 20"),
        Figure(f"{kind}: fouls caught, of {fouls}", 100 * caught / max(fouls, 1), "%", "at least 98"),
        Figure(f"{kind}: false fouls in 1,000 placements, of {placements}", 1000 * false / placements, "", "under 1"),
    ]
