"""Puts the state together after a change, and publishes it if it is news."""

import secrets

from api.session.broadcast import Broadcast
from api.session.calls.caller import Caller
from api.session.camera.audience import AudienceMask
from api.session.lifecycle import Lifecycle
from api.wire.events import GameState
from api.wire.state import CameraJson, GameViewJson, StateJson


class Publisher:
    def __init__(self, lifecycle: Lifecycle) -> None:
        self._lifecycle = lifecycle
        self._published: GameState | None = None
        self.caller: Caller | None = None
        """That of the game in play, for any thread to read."""
        self.audience = AudienceMask()
        self.broadcast = Broadcast(StateJson(run=secrets.token_hex(4), game=None, camera=CameraJson(), notices=[]))

    def publish(self) -> None:
        """Every fact in the state is already in the journal, since writing one commits it."""
        lifecycle, told = self._lifecycle, self.broadcast.newest.state
        game_session, demo = lifecycle.game_session, lifecycle.camera.in_demo
        config = game_session.config if game_session else lifecycle.preferences.config()
        camera = lifecycle.camera.described(config.play_area)
        notices = [*lifecycle.journal.notices, *lifecycle.preferences.notices, *lifecycle.recording.notices]
        notices += list(lifecycle.notices.values())
        if game_session:
            game_session.announce()
        own, self.caller = (game_session.state(), game_session.calls) if game_session else (None, None)
        self.audience.follow(game_session)
        state, show = told, lifecycle.show.follow(game_session, demo=demo)
        if own is not self._published or show is not told.show or (camera, notices) != (told.camera, told.notices):
            self._published, view = own, game_session.view(demo=demo) if game_session else GameViewJson(game=None)
            state = StateJson.model_construct(**dict(view), run=told.run, show=show, camera=camera, notices=notices)
        if game_session:
            lifecycle.reports.follow(game_session, state)
        if state is not told:
            self.broadcast.publish(state)
