"""The running referee. Frames, a person's commands and the clock's ticks all pass through one queue."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from api.session.broadcast import Snapshot
from api.session.camera.frame_loop import FrameLoop
from api.session.camera.previews import Previews
from api.session.camera.recording import Recording
from api.session.game import GameSession
from api.session.lifecycle import Lifecycle
from api.session.publisher import Publisher
from api.session.referee import R
from api.session.storage.data_folder import DataFolder
from api.session.storage.idempotency import AnswerCache, command_key, was_carried_out
from api.session.storage.past_games import note_summary
from api.session.storage.preferences import Preferences
from api.session.table_config import TableConfig
from api.session.uploads import Imports
from api.wire.state import CameraJson, StateJson

T = TypeVar("T")


class Session(Lifecycle):
    """`do` and `ask` may be called from any thread. What changes the game is called through them."""

    def __init__(self, folder: DataFolder, preferences: Preferences, recording: Recording) -> None:
        super().__init__(folder, preferences, recording)
        self.previews = Previews()
        self.answer_cache = AnswerCache()
        self.imports = Imports(folder.imports, self.journal)
        self.publisher = Publisher(self)
        self.broadcast = self.publisher.broadcast
        self._queue = ThreadPoolExecutor(max_workers=1, thread_name_prefix="referee")
        self._frame_loop: FrameLoop | None = None

    def start(self) -> None:
        self.do(lambda: None)
        self._frame_loop = FrameLoop(self, self.do, self.previews)

    def close(self) -> None:
        self.imports.close()
        if self._frame_loop:
            self._frame_loop.close()
        self._queue.shutdown()
        self.previews.close()
        super().close()

    def do(self, work: Callable[[], T]) -> T:
        """Run something on the referee's thread, and then announce whatever it changed."""

        def done_and_announced() -> T:
            try:
                return work()
            finally:
                self.publisher.publish()

        # The caller's context holds the key of the command that it carries out.
        return self._queue.submit(copy_context().run, done_and_announced).result()

    def ask(self, kind: type[R], work: Callable[[R], T]) -> T:
        """Have the referee of this kind do something. Refused if another game is being played."""
        return self.do(lambda: work(self.in_play().referee_of_kind(kind)))

    def correct(self, game_id: str | None, work: Callable[[GameSession], object]) -> str:
        """Change the game in play or, off the air, any other. Gives that game's state as JSON."""

        def corrected() -> StateJson | None:
            # Decided in the queue, so that the game is not opened or deleted meanwhile.
            if game_id is None or game_id in ("current", self.game_session and self.game_session.saved.id):
                work(self.in_play())
                return None
            return self._correct_past(game_id, work)

        past = self.do(corrected)
        return past.model_dump_json() if past else self.snapshot.text

    def _correct_past(self, game_id: str, work: Callable[[GameSession], object]) -> StateJson:
        game_session = GameSession(self.journal.read(game_id), TableConfig(grace_s=self.preferences.settings.grace_s))
        if not ((key := command_key.get()) and was_carried_out(game_session.saved, key)):
            work(game_session)
            # No clock runs for it, and a round whose stop was undone must still come to its count.
            game_session.referee.tick()
            # The calls keep up, so that they add up to the scores, and none is left to make when it is next opened.
            game_session.announce(off_air=True)
            game_session.note_clock()
            note_summary(game_session)
            self.journal.keep(game_session.saved)
        run, notices = self.snapshot.state.run, self.journal.notices
        return StateJson(**dict(game_session.view()), run=run, camera=CameraJson(), notices=notices)

    @property
    def snapshot(self) -> Snapshot:
        return self.broadcast.newest
