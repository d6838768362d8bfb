"""Nobody touches the computer during a game, so it would go to sleep in the middle of one."""

import time

from wakepy import keep

from api.session.background import Background
from api.session.broadcast import Broadcast

EVERY_S = 2.0
ABANDONED_S = 30 * 60.0
"""A game in which nothing has happened for this long no longer keeps the computer awake."""


class KeepAwake(Background):
    """Follows the state on a thread of its own. Where the system offers no way to stay awake, nothing happens."""

    def __init__(self, broadcast: Broadcast) -> None:
        self._broadcast = broadcast
        self._progress: object = None
        self._progressed_t = 0.0
        super().__init__()

    def _run(self) -> None:
        while not self._closing.wait(EVERY_S):
            if self._is_being_played():
                # The screen too, since it is the scoreboard.
                with keep.presenting(on_fail="pass"):
                    while not self._closing.wait(EVERY_S) and self._is_being_played():
                        pass

    def _is_being_played(self) -> bool:
        state = self._broadcast.newest.state
        if state.game is None or state.game.demo or state.over:
            return False
        if (progress := (state.game.id, len(state.events), state.scores)) != self._progress:
            self._progress, self._progressed_t = progress, time.monotonic()
        return time.monotonic() - self._progressed_t < ABANDONED_S
