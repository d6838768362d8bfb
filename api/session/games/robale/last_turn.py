"""Nobody plays after the game's last turn, so a camera can tell that it is over only by waiting."""

import math

from api.session.referee import GameContext
from referee.ledger import Entry
from referee.robale.facts import Recredited, Reread, TurnEnded
from referee.robale.game import Game, Written

WAITS_S = (120.0, 20.0)
"""So long with no tile laid, and with one."""


class LastTurn:
    """The wait runs only while a camera watches the table. Otherwise a quiet spell means that somebody is typing."""

    def __init__(self, game: Game, context: GameContext) -> None:
        self._game = game
        self._context = context
        self._quiet_since = 0.0
        self._told: int | None = None

    def hear(self, entry: Entry[Written]) -> None:
        if not isinstance(entry.fact, Reread | Recredited):
            self._quiet_since = entry.t

    def seconds_left(self) -> int | None:
        """None while the wait is not running."""
        judge, frame = self._game.judge, self._context.frame
        turn = judge.turns.current
        if frame is None or frame.is_turn or turn.turns_left != 1 or judge.is_over or judge.table.fouls():
            return None
        return max(0, math.ceil(WAITS_S[len(turn.cells)] - (self._context.now - self._quiet_since)))

    def tick(self) -> None:
        if self._told is None:
            self._quiet_since = self._context.now
        left = self.seconds_left()
        if left == 0:
            self._context.write(TurnEnded(self._game.judge.turns.current.player, timed_out=True))
        elif left != self._told:
            self._context.changed()
        self._told = left or None
