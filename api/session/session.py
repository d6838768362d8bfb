"""The running referee. Frames, a person's commands and the clock's ticks all pass through one queue."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from api.session.broadcast import Broadcast, Snapshot
from api.session.camera import Camera
from api.session.catalogue import referee_of
from api.session.folder import DataFolder
from api.session.footage import note_footage
from api.session.journal import Journal
from api.session.past import note_summary
from api.session.preferences import Preferences
from api.session.previews import Previews
from api.session.recording import Recording
from api.session.referee import Referee
from api.session.sitting import Sitting
from api.wire.base import Message
from api.wire.state import CameraJson, Report, StateJson
from calibration.settings import GamePlan
from referee.errors import InputError
from referee.refusal import Refusal
from vision.sources.feed import Feed, Status
from vision.sources.frame import Frame, Orientation, Source

T = TypeVar("T")
R = TypeVar("R", bound=Referee[Any, Any])

TICK_S = 0.1
RETRY_SAVING_S = 5.0

_log = logging.getLogger(__name__)


class Session:
    """`do` and `ask` may be called from any thread. What changes the game is called through them."""

    def __init__(self, folder: DataFolder, preferences: Preferences, recording: Recording) -> None:
        self.folder = folder
        self.preferences = preferences
        self.journal = Journal(folder.journal)
        self.camera = Camera()
        self.previews = Previews()
        self.sitting: Sitting | None = None
        self.notices: dict[str, Message] = {}
        """Those about this sitting, by their codes."""
        self.recording = recording
        self._before_demo: str | None = None
        self._announced: Report | None = None
        self._run = secrets.token_hex(4)
        self.broadcast = Broadcast(StateJson(run=self._run, game=None, camera=CameraJson(), notices=[]))
        self._queue = ThreadPoolExecutor(max_workers=1, thread_name_prefix="referee")
        self._closing = threading.Event()
        self._pump = threading.Thread(target=self._keep_time, name="pump", daemon=True)

    def start(self) -> None:
        self.do(lambda: None)
        self._pump.start()

    def close(self) -> None:
        self._closing.set()
        if self._pump.is_alive():
            self._pump.join()
        self._queue.shutdown()
        self.leave()
        self.camera.close()
        self.previews.close()
        self.recording.close()
        self.journal.close()

    def do(self, work: Callable[[], T]) -> T:
        """Run something on the referee's thread, and then announce whatever it changed."""
        return self._queue.submit(self._done_and_announced, work).result()

    def ask(self, kind: type[R], work: Callable[[R], T]) -> T:
        """Have the referee of this kind do something. Refused if another game is being played."""

        def asked() -> T:
            referee = self.in_play().referee.part(kind)
            if referee is None:
                raise Refusal("other_game", f"that is for a game of {kind.name}: start one first", game=kind.name)
            return work(referee)

        return self.do(asked)

    @property
    def snapshot(self) -> Snapshot:
        return self.broadcast.newest

    def in_play(self) -> Sitting:
        if self.sitting is None:
            raise Refusal("no_game", "no game is being played: start one first")
        return self.sitting

    def begin(self, plan: GamePlan) -> None:
        """Start a game. One that was being played stays in the journal, unfinished."""
        kind = referee_of(plan.game)
        self._sit(Sitting.begin(kind.name, kind.set_up(plan), self.preferences.equipment(), self.journal))
        self.preferences.change(last_game=plan)
        # A video that was chosen while setting up has been playing to nobody.
        if footage := self.camera.own and self.camera.own.source.rewound():
            self.camera.use(footage, self._orientation())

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
            note_summary(self.sitting)
        self.sitting = None
        self.notices.clear()

    def delete(self, game_id: str) -> None:
        self.journal.read(game_id)
        if self.sitting and self.sitting.saved.id == game_id:
            self.leave()
        self.journal.delete(game_id)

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
        self.journal.open(sitting.saved)
        self.sitting = sitting
        if sitting.unreadable:
            text = f"{sitting.unreadable} of this game's entries are damaged and were passed over. Check the scores."
            self.notices["entries_damaged"] = Message(
                code="entries_damaged", text=text, values={"entries": sitting.unreadable}
            )
            _log.warning("%s", text)

    def _keep_time(self) -> None:
        """Puts one frame or tick in the queue at a time, so that a busy referee sees only a camera's newest."""
        last = saved_at = time.monotonic()
        while not self._closing.is_set():
            feed = self.camera.feed
            frame = feed.read(TICK_S) if feed else None
            if feed is None:
                self._closing.wait(TICK_S)
            now = time.monotonic()
            try:
                self.do(partial(self._step, feed, frame, now - last))
            except Exception as error:  # a fault in one frame's refereeing must not end the game
                self._queue.submit(self._report_fault, error)
            last = now
            self.previews.close_if_idle()
            if now - saved_at > RETRY_SAVING_S:
                self._queue.submit(self.journal.catch_up)
                saved_at = now

    def _step(self, feed: Feed | None, frame: Frame | None, elapsed_s: float) -> None:
        if self.sitting is None or feed is not self.camera.feed:
            return
        status = feed.health().status if feed else Status.ENDED
        if feed and frame:
            if not self.camera.in_demo:
                self.recording.write(self.sitting.saved, frame)
                if not feed.source.live:
                    note_footage(self.sitting, feed.source, frame)
            self.sitting.see(frame)
        elif status is Status.ENDED or (feed and feed.source.live):
            # While footage plays, only its own timestamps move the clock.
            self.sitting.wait(elapsed_s, camera_works=status is Status.OK)

    def _report_fault(self, error: Exception) -> None:
        if "vision_failed" not in self.notices:
            _log.error(
                "a picture could not be refereed: %s", error, exc_info=None if isinstance(error, InputError) else error
            )
            text = "A picture could not be refereed. The game is safe; the terminal says why."
            self.notices["vision_failed"] = Message(code="vision_failed", text=text)

    def _done_and_announced(self, work: Callable[[], T]) -> T:
        try:
            return work()
        finally:
            self._announce()

    def _announce(self) -> None:
        """Every fact in the report is already in the journal, since writing one commits it."""
        sitting, told = self.sitting, self.snapshot.state
        equipment = sitting.equipment if sitting else self.preferences.equipment()
        camera = self.camera.described(equipment.play_area)
        notices = [*self.journal.notices, *self.preferences.notices, *self.recording.notices, *self.notices.values()]
        report = sitting.report() if sitting else None
        if report is self._announced and (camera, notices) == (told.camera, told.notices):
            return
        self._announced = report
        self.broadcast.publish(
            StateJson.model_construct(
                **dict(report or Report()),
                run=self._run,
                game=sitting.heading(demo=self.camera.in_demo) if sitting else None,
                can_undo=bool(sitting and sitting.next_to_undo()),
                can_redo=bool(sitting and sitting.referee.ledger.next_to_redo()),
                camera=camera,
                notices=notices,
            )
        )
