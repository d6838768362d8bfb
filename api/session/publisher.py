"""Puts the state together after a change, and publishes it if it is news."""

import secrets

from api.session.broadcast import Broadcast
from api.session.camera.audience import AudienceMask
from api.session.lifecycle import Lifecycle
from api.wire.state import CameraJson, GameState, History, StateJson


class Publisher:
    def __init__(self, lifecycle: Lifecycle) -> None:
        self._lifecycle = lifecycle
        self._run = secrets.token_hex(4)
        self._published: GameState | None = None
        self.audience = AudienceMask()
        self.broadcast = Broadcast(StateJson(run=self._run, game=None, camera=CameraJson(), notices=[]))

    def publish(self) -> None:
        """Every fact in the state is already in the journal, since writing one commits it."""
        lifecycle, told = self._lifecycle, self.broadcast.newest.state
        game_session = lifecycle.game_session
        config = game_session.config if game_session else lifecycle.preferences.config()
        camera = lifecycle.camera.described(config.play_area)
        notices = [
            *lifecycle.journal.notices,
            *lifecycle.preferences.notices,
            *lifecycle.recording.notices,
            *list(lifecycle.notices.values()),
        ]
        if game_session:
            game_session.announce()
        state = game_session.state() if game_session else None
        self.audience.follow(game_session)
        show = lifecycle.show.follow(game_session, demo=lifecycle.camera.in_demo)
        if state is self._published and show is told.show and (camera, notices) == (told.camera, told.notices):
            return
        self._published = state
        self.broadcast.publish(
            StateJson.model_construct(
                **dict(state or GameState()),
                **dict(game_session.history() if game_session else History()),
                run=self._run,
                game=game_session.heading(demo=lifecycle.camera.in_demo) if game_session else None,
                plan=game_session.plan if game_session else None,
                show=show,
                camera=camera,
                notices=notices,
            )
        )
