"""Puts the state together after a change, and publishes it if it is news."""

import secrets

from api.session.broadcast import Broadcast
from api.session.camera.audience import Audience
from api.session.lifecycle import Lifecycle
from api.wire.state import CameraJson, History, Report, StateJson


class Announcer:
    def __init__(self, table: Lifecycle) -> None:
        self._table = table
        self._run = secrets.token_hex(4)
        self._announced: Report | None = None
        self.audience = Audience()
        self.broadcast = Broadcast(StateJson(run=self._run, game=None, camera=CameraJson(), notices=[]))

    def announce(self) -> None:
        """Every fact in the report is already in the journal, since writing one commits it."""
        table, told = self._table, self.broadcast.newest.state
        sitting = table.sitting
        equipment = sitting.equipment if sitting else table.preferences.equipment()
        camera = table.camera.described(equipment.play_area)
        notices = [
            *table.journal.notices,
            *table.preferences.notices,
            *table.recording.notices,
            *list(table.notices.values()),
        ]
        if sitting:
            sitting.announce()
        report = sitting.report() if sitting else None
        self.audience.follow(sitting)
        show = table.show.follow(sitting, demo=table.camera.in_demo)
        if report is self._announced and show is told.show and (camera, notices) == (told.camera, told.notices):
            return
        self._announced = report
        self.broadcast.publish(
            StateJson.model_construct(
                **dict(report or Report()),
                **dict(sitting.history() if sitting else History()),
                run=self._run,
                game=sitting.heading(demo=table.camera.in_demo) if sitting else None,
                plan=sitting.plan if sitting else None,
                show=show,
                camera=camera,
                notices=notices,
            )
        )
