"""Referees a filmed game with the same referee as a live one, as fast as the frames decode."""

import math
from collections.abc import Iterator

from pydantic import TypeAdapter

from api.session.camera.footage import play, played
from api.session.game import GameSession
from api.session.games.robale.board_camera import MOVED_PX
from api.session.games.robale.referee import RobaleReferee
from api.session.storage.saved_game import SavedGame
from api.session.table_config import TableConfig
from api.wire.base import Point
from api.wire.robale import ReplayJson
from referee.robale.game import Game
from referee.robale.setup import Setup
from vision.sources.files import VideoFile, read_ahead
from vision.sources.frame import Frame, Source
from vision.tiles.tileset import TileSet
from vision.watching.watcher import MOST_FPS

Outline = tuple[float, tuple[int, int], list[Point]]
"""From this second on, this cell has these corners in the picture."""

_OUTLINES_NOTE = "outlines"


class GameReplay:
    def __init__(self, footage: Source, setup: Setup, tile_set: TileSet | None) -> None:
        self.game_session = GameSession.begin(RobaleReferee.name, setup, TableConfig(tile_set))
        self._footage = footage
        self._outlines: list[Outline] = []
        self._corners: dict[tuple[int, int], list[Point]] = {}

    def frames(self) -> Iterator[Frame]:
        """Each frame once the referee has seen it. Game time is the footage's own."""
        rows, entries = self.game_session.saved.rows, 0
        for seen in played(self.game_session, frames_of(self._footage), self._footage):
            if len(rows) > entries:
                entries = len(rows)
                self._follow_outlines(seen.t)
            yield seen

    def result(self) -> ReplayJson:
        """After the frames."""
        self.game_session.note(_OUTLINES_NOTE, TypeAdapter(list[Outline]).dump_json(self._outlines).decode())
        return ReplayJson.model_validate(dict(self.game_session.state()) | {"calls": self.game_session.calls.made})

    def _follow_outlines(self, t: float) -> None:
        """An entry knows only where its own tile lay, and the camera may have moved before its worm is whole."""
        for tile in self.game_session.referee_of_kind(RobaleReferee).state().tiles:
            if tile.cell and tile.corners:
                known = self._corners.get(tile.cell)
                if known is None or max(map(math.dist, known, tile.corners)) > MOVED_PX:
                    self._corners[tile.cell] = tile.corners
                    self._outlines.append((round(t, 3), tile.cell, tile.corners))


def refereed(setup: Setup, footage: Source, tile_set: TileSet | None) -> Game:
    """The game that this footage shows."""
    game_session = GameSession.begin(RobaleReferee.name, setup, TableConfig(tile_set))
    return play(game_session, frames_of(footage)).referee_of_kind(RobaleReferee).game


def frames_of(footage: Source) -> Iterator[Frame]:
    return read_ahead(footage.frames(most_fps=MOST_FPS)) if isinstance(footage, VideoFile) else footage.frames()


def outlines_of(saved: SavedGame) -> list[Outline]:
    try:
        return TypeAdapter(list[Outline]).validate_json(saved.notes.get(_OUTLINES_NOTE, "[]"))
    except ValueError:
        return []
