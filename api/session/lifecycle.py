"""Which game is on the table, and which source it is refereed from: beginning, reopening, the demo, putting away."""

import logging
from contextlib import suppress

from api.bug_reports.recorder import ReportRecorder
from api.overlay.show import Show
from api.session.calls.languages import message
from api.session.camera.footage import footage_span
from api.session.camera.recording import Recording
from api.session.camera.source import Camera
from api.session.game import GameSession
from api.session.plugin import referee_of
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
        self.reports = ReportRecorder(folder.path)
        self.camera = Camera()
        self.game_session: GameSession | None = None
        self.notices: dict[str, Message] = {}
        """Those about this game, by their codes."""
        self._before_demo: str | None = None

    def close(self) -> None:
        self.leave()
        self.camera.close()
        self.recording.close()
        self.journal.close()
        self.reports.close()

    def in_play(self) -> GameSession:
        if self.game_session is None:
            raise Refusal("no_game", "no game is being played: start one first")
        return self.game_session

    def begin(self, plan: GamePlan) -> None:
        """Start a game. One that was being played stays in the journal, unfinished."""
        kind = referee_of(plan.game)
        self._put_on_table(GameSession.begin(kind.name, kind.set_up(plan), self.preferences.config(), self.journal))
        self.preferences.change(last_game=plan)
        note_first_heading(self.in_play(), self.in_play().config.heading)
        # A video that was chosen while setting up has been playing to nobody.
        if footage := self.camera.own and self.camera.own.source.rewound():
            self.camera.use(footage, self._orientation())

    def follow_with(self, plan: GamePlan) -> None:
        """Start a game at one press, which may be a slip: so never in the middle of another."""
        if self.game_session and not self.game_session.state().over and not self.camera.in_demo:
            raise Refusal("game_unfinished", "the game in play is not over: end it first, or start a new game")
        self.begin(plan)

    def reopen(self, game_id: str) -> None:
        if self.game_session is None or self.game_session.saved.id != game_id:
            self._put_on_table(GameSession(self.journal.read(game_id), self.preferences.config(), self.journal))
            if footage_span(self.in_play().saved) is None:
                self.in_play().catch_up_clock()

    def begin_demo(self, game: str) -> None:
        kind = referee_of(game)
        demo = kind.demo()
        if not self.camera.in_demo:
            self._before_demo = self.game_session.saved.id if self.game_session else None
        self.leave()
        self.camera.play_demo(demo.source)
        self.game_session = GameSession.begin(kind.name, demo.setup, demo.config)
        for fact in demo.facts:
            self.game_session.write(fact)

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
        if self.game_session:
            self.game_session.referee.put_away()
            self.game_session.note_clock()
            note_summary(self.game_session)
        self.game_session = None
        self.notices.clear()

    def delete(self, game_id: str) -> None:
        self.journal.read(game_id)
        if self.game_session and self.game_session.saved.id == game_id:
            self.leave()
        self.journal.delete(game_id)
        self.reports.forget(game_id)
        self.show.forget_earlier_games()

    def use_source(self, source: Source | None) -> None:
        # The demo ends last, so that an onlooker is never left with no camera at all.
        self.camera.use(source, self._orientation())
        self.stop_demo()
        self.refit(new_camera=True)

    def refit(self, *, new_camera: bool = False) -> None:
        """Pass a change of the preferences on."""
        if self.camera.own and self.camera.own.orientation != self._orientation():
            self.camera.own.orientation, new_camera = self._orientation(), True
        if self.game_session and not self.camera.in_demo:
            self.game_session.refit(self.preferences.config(), new_camera=new_camera)

    def _orientation(self) -> Orientation:
        return Orientation(self.preferences.settings.mirror, self.preferences.settings.rotate)

    def _put_on_table(self, game_session: GameSession) -> None:
        self.leave()
        note_command(game_session.saved)
        note_on_the_table(game_session.saved)
        self.journal.open(game_session.saved)
        self.game_session = game_session
        if game_session.unreadable:
            self.notices["entries_damaged"] = notice = message("entries_damaged", entries=game_session.unreadable)
            _log.warning("%s", notice.text)
