"""Finds the games that can be played: each package in `api/session/games/` names its referee's class as `PLUGIN`."""

import importlib
import pkgutil
from typing import Any

from api.session import games
from api.session.referee import Referee
from referee.refusal import Refusal

Plugin = type[Referee[Any, Any, Any]]

_PACKAGES = [f"{games.__name__}.{package.name}" for package in pkgutil.iter_modules(games.__path__)]
_FOUND: list[Plugin] = [importlib.import_module(name).PLUGIN for name in _PACKAGES]
GAMES = {each.name: each for each in sorted(_FOUND, key=lambda each: each.order)}


def referee_of(game: str) -> Plugin:
    found = GAMES.get(game.strip().lower())
    if found is None:
        raise Refusal("unknown_game", f"there is no game called {game!r}: choose {', '.join(GAMES)}", game=game)
    return found
