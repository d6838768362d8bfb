"""All that the program must know of a game, in one value."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from api.exports.score_sheet import Sheet, plain_sheet
from api.session.calls.languages import Words
from api.session.referee import Referee
from api.wire.state import ExportJson


@dataclass(frozen=True)
class GamePlugin:
    """A package in `api/session/games/` names one as its `PLUGIN`, and is then found by itself."""

    referee: type[Referee[Any, Any]]
    routes: str
    """The name of the module whose `router` takes the game's commands. Only a server imports it."""
    sheet: Callable[[ExportJson, Words], Sheet] = plain_sheet
    pages: Path | None = None
    """The folder of its `game.js`, if that is not `api/web/console/<name>/`."""
    order: int = 100
    """The lowest is offered first."""

    @property
    def name(self) -> str:
        return self.referee.name
