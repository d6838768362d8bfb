"""The games that can be played."""

import importlib
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from api.session import games
from api.session.plugin import GamePlugin
from api.session.referee import Referee
from referee.refusal import Refusal


def _found() -> Iterator[GamePlugin]:
    for package in pkgutil.iter_modules(games.__path__):
        yield importlib.import_module(f"{games.__name__}.{package.name}").PLUGIN


GAMES: dict[str, GamePlugin] = {each.name: each for each in sorted(_found(), key=lambda each: each.order)}


@contextmanager
def plugged_in(plugin: GamePlugin) -> Iterator[None]:
    """Offer a game that lives elsewhere, to servers that are started meanwhile."""
    GAMES[plugin.name] = plugin
    try:
        yield
    finally:
        del GAMES[plugin.name]


def plugin_of(game: str) -> GamePlugin:
    found = GAMES.get(game.strip().lower())
    if found is None:
        raise Refusal("unknown_game", f"there is no game called {game!r}: choose {', '.join(GAMES)}", game=game)
    return found


def referee_of(game: str) -> type[Referee[Any, Any]]:
    return plugin_of(game).referee
