"""An evening's games between the same players. It is worked out from the journal, so a correction carries over."""

from collections.abc import Container, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import takewhile

from api.session.calls.caller import clock_time
from api.session.storage.journal import Journal
from api.session.storage.past_games import summary
from api.session.storage.replayed_games import is_imported
from api.session.storage.saved_game import SavedGame
from api.wire.show import SeriesJson
from api.wire.state import PastGameJson
from calibration.settings import GamePlan
from referee.refusal import Refusal

LONGEST_BREAK = timedelta(hours=6)
"""From the start of one game to the start of the next. After a longer one it is another evening."""


def evening_before(game: SavedGame, journal: Journal) -> list[SavedGame]:
    """The headings of the games that led up to this one with no long break.

    They go by the journal's order, so a game that seems to have begun later is one from before the clock was set back.
    """
    evening, began = [], clock_time(game, 0)
    for earlier in reversed(list(takewhile(lambda each: each.id != game.id, journal.as_begun()))):
        started = clock_time(earlier, 0)
        if began - started > LONGEST_BREAK:
            break
        evening.append(earlier)
        began = started
    return evening


def earlier_games(
    game: SavedGame, names: Sequence[str], journal: Journal, closed: Container[str]
) -> list[PastGameJson]:
    """The finished games of the series that this one belongs to."""
    games = []
    for heading in evening_before(game, journal):
        if heading.kind == game.kind and heading.id not in closed:
            with suppress(Refusal):
                if not is_imported(saved := journal.read(heading.id)):
                    games.append(summary(saved))
    players = {name.casefold() for name in names}
    return [each for each in games if each.over and {name.casefold() for name in each.scores} == players]


def series_of(names: Sequence[str], earlier: Sequence[PastGameJson], winners: Sequence[str]) -> SeriesJson:
    """`winners` are those of the game in play. A shared win counts for each."""
    won = [name.casefold() for name in [*winners, *(name for game in earlier for name in game.winners)]]
    wins = {name: won.count(name.casefold()) for name in names}
    return SeriesJson(number=len(earlier) + 1, wins=wins, next_first=names[1 % len(names)])


def rotated(plan: GamePlan) -> GamePlan:
    """The same game, begun by whoever was second. Everyone keeps their seat."""
    return plan.model_copy(update={"players": [*plan.players[1:], *plan.players[:1]]})
