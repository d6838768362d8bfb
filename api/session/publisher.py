"""Puts the state together after a change, and publishes it if it is news."""

import secrets

from api.session.broadcast import Broadcast
from api.session.camera.audience import Audience
from api.session.lifecycle import Lifecycle
from api.wire.state import CameraJson, GameState, History, StateJson


class Publisher:
    def __init__(self, table: Lifecycle) -> None:
        self._table = table
        self._run = secrets.token_hex(4)
        self._announced: GameState | None = None
        self.audience = Audience()
        self.broadcast = Broadcast(StateJson(run=self._run, game=None, camera=CameraJson(), notices=[]))

    def announce(self) -> None:
        """Every fact in the report is already in the journal, since writing one commits it."""
        table, told = self._table, self.broadcast.newest.state
        game_session = table.game_session
        config = game_session.config if game_session else table.preferences.config()
        camera = table.camera.described(config.play_area)
        notices = [
            *table.journal.notices,
            *table.preferences.notices,
            *table.recording.notices,
            *list(table.notices.values()),
        ]
        if game_session:
            game_session.announce()
        report = game_session.report() if game_session else None
        self.audience.follow(game_session)
        show = table.show.follow(game_session, demo=table.camera.in_demo)
        if report is self._announced and show is told.show and (camera, notices) == (told.camera, told.notices):
            return
        self._announced = report
        self.broadcast.publish(
            StateJson.model_construct(
                **dict(report or GameState()),
                **dict(game_session.history() if game_session else History()),
                run=self._run,
                game=game_session.heading(demo=table.camera.in_demo) if game_session else None,
                plan=game_session.plan if game_session else None,
                show=show,
                camera=camera,
                notices=notices,
            )
        )
