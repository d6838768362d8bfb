"""How much of the camera's picture an audience may see. The tiles in players' hands lie in it too."""

from dataclasses import dataclass

import numpy as np

from api.session.camera.pictures import Area
from api.session.game import GameSession
from api.wire.events import GameState
from vision.arrays import Points
from vision.sources.frame import Frame

MARGIN = 0.5
"""Of a tile's side. It shows the next tile coming, and stops short of a hand that lies one tile's width away."""


@dataclass(frozen=True)
class _Board:
    areas: tuple[Area, ...] = ()
    seen_in: Frame | None = None


class AudienceMask:
    """`follow` is for the referee's thread, and `areas` for any."""

    def __init__(self) -> None:
        self._state: GameState | None = None
        self._board: _Board | None = _Board()
        """None in a game that has nothing to hide."""

    def follow(self, game_session: GameSession | None) -> None:
        state, frame = (game_session.state(), game_session.frame) if game_session else (None, None)
        if frame and state is self._state and self.areas(frame, None):
            return
        self._state = state
        # Tiles are dealt before a game is begun, and lie there still when it has been put away.
        outlines = game_session.referee.public_outlines() if game_session else []
        areas = tuple(_with_margin(np.array(each) / frame.size) for each in outlines or ()) if frame else ()
        self._board = None if outlines is None else _Board(areas, frame)

    def areas(self, frame: Frame, play_area: Area | None) -> tuple[Area, ...] | None:
        """What may be shown of this frame, or None for all of it."""
        if play_area:
            return (play_area,)
        if (board := self._board) is None:
            return None
        seen_in = board.seen_in
        # Each turn's photo is taken from another place.
        holds = seen_in and (seen_in.picture is frame.picture if frame.is_turn else seen_in.size == frame.size)
        return board.areas if holds else ()


def _with_margin(corners: Points) -> Area:
    return tuple((float(x), float(y)) for x, y in corners + 2 * MARGIN * (corners - corners.mean(axis=0)))
