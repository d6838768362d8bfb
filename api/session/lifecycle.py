"""Which game is on the table, and which source it is refereed from: beginning, reopening, the demo, putting away."""

import logging
from contextlib import suppress

from api.overlay.show import Show
from api.session.camera.recording import Recording
from api.session.camera.source import Camera
from api.session.catalogue import referee_of
from api.session.game import Sitting
from api.session.storage.data_folder import DataFolder
from api.session.storage.idempotency import note_command
from api.session.storage.journal import Journal
from api.session.storage.past_games import note_summary
from api.session.storage.preferences import Preferences
from api.session.storage.replayed_games import note_on_the_table
from api.wire.base import Message
from calibration.settings import GamePlan
from referee.refusal import Refusal
from referee.robale.tracking.seats import note_first_heading
from vision.sources.frame import Orientation, Source

_log = logging.getLogger(__name__)


class Lifecycle:
    """For one thread at a time: `Session` puts a queue in front of it."""

    def __init__(self, folder: DataFolder, preferences: Preferences, recording: Recording) -> None:
        self.folder = folder
        self.preferences = preferences
        self.recording = recording
        self.journal = Journal(folder.journal)
        self.show = Show(folder, self.journal)
        self.camera = Camera()
        self.sitting: Sitting | None = None
        self.notices: dict[str, Message] = {}
        """Those about this sitting, by their codes."""
        self._before_demo: str | None = None

    def close(self) -> None:
        self.leave()
        self.camera.close()
        self.recording.close()
        self.journal.close()
        self.show.close()

    def in_play(self) -> Sitting:
        if self.sitting is None:
            raise Refusal("no_game", "no game is being played: start one first")
        return self.sitting

    def begin(self, plan: GamePlan) -> None:
        """Start a game. One that was being played stays in the journal, unfinished."""
        kind = referee_of(plan.game)
        self._sit(Sitting.begin(kind.name, kind.set_up(plan), self.preferences.equipment(), self.journal))
        self.preferences.change(last_game=plan)
        note_first_heading(self.in_play(), self.in_play().equipment.heading)
        # A video that was chosen while setting up has been playing to nobody.
        if footage := self.camera.own and self.camera.own.source.rewound():
            self.camera.use(footage, self._orientation())

    def follow_with(self, plan: GamePlan) -> None:
        """Start a game at one press, which may be a slip: so never in the middle of another."""
        if self.sitting and not self.sitting.report().over and not self.camera.in_demo:
            raise Refusal("game_unfinished", "the game in play is not over: end it first, or start a new game")
        self.begin(plan)

    def reopen(self, game_id: str) -> None:
        if self.sitting is None or self.sitting.saved.id != game_id:
            self._sit(Sitting(self.journal.read(game_id), self.preferences.equipment(), self.journal))

    def begin_demo(self, game: str) -> None:
        kind = referee_of(game)
        demo = kind.demo()
        if not self.camera.in_demo:
            self._before_demo = self.sitting.saved.id if self.sitting else None
        self.leave()
        self.camera.play_demo(demo.source)
        self.sitting = Sitting.begin(kind.name, demo.setup, demo.equipment)
        for fact in demo.facts:
            self.sitting.write(fact)

    def stop_demo(self) -> None:
        """Go back to the game that the demo interrupted, if there was one and it is still there."""
        if self.camera.in_demo:
            self.leave()
            if self._before_demo:
                with suppress(Refusal):
                    self.reopen(self._before_demo)

    def leave(self) -> None:
        """Put the game or the demo away."""
        self.camera.play_demo(None)
        if self.sitting:
            self.sitting.referee.put_away()
            self.sitting.note_clock()
            note_summary(self.sitting)
        self.sitting = None
        self.notices.clear()

    def delete(self, game_id: str) -> None:
        self.journal.read(game_id)
        if self.sitting and self.sitting.saved.id == game_id:
            self.leave()
        self.journal.delete(game_id)
        self.show.forget(game_id)

    def use_source(self, source: Source | None) -> None:
        # The demo ends last, so that an onlooker is never left with no camera at all.
        self.camera.use(source, self._orientation())
        self.stop_demo()
        self.refit(new_camera=True)

    def refit(self, *, new_camera: bool = False) -> None:
        """Pass a change of the preferences on."""
        if self.camera.own and self.camera.own.orientation != self._orientation():
            self.camera.own.orientation, new_camera = self._orientation(), True
        if self.sitting and not self.camera.in_demo:
            self.sitting.refit(self.preferences.equipment(), new_camera=new_camera)

    def _orientation(self) -> Orientation:
        return Orientation(self.preferences.settings.mirror, self.preferences.settings.rotate)

    def _sit(self, sitting: Sitting) -> None:
        self.leave()
        note_command(sitting.saved)
        note_on_the_table(sitting.saved)
        self.journal.open(sitting.saved)
        self.sitting = sitting
        if sitting.unreadable:
            text = f"{sitting.unreadable} of this game's entries are damaged. Check the scores."
            self.notices["entries_damaged"] = Message(
                code="entries_damaged", text=text, values={"entries": sitting.unreadable}
            )
            _log.warning("%s", text)
