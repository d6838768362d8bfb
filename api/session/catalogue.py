"""The games that can be played. To add one, add its referee here."""

from typing import Any

from api.session.games.attackboll import AttackbollReferee
from api.session.games.gladiatorerna import MatchReferee
from api.session.games.robale import RobaleReferee
from api.session.referee import Referee
from referee.refusal import Refusal

GAMES: dict[str, type[Referee[Any, Any]]] = {
    each.name: each for each in (RobaleReferee, AttackbollReferee, MatchReferee)
}


def referee_of(game: str) -> type[Referee[Any, Any]]:
    found = GAMES.get(game.strip().lower())
    if found is None:
        raise Refusal("unknown_game", f"there is no game called {game!r}: choose {', '.join(GAMES)}", game=game)
    return found
