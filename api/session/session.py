"""The running referee. Frames, a person's commands and the clock's ticks all pass through one queue."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from api.session.announcer import Announcer
from api.session.broadcast import Snapshot
from api.session.folder import DataFolder
from api.session.lifecycle import Lifecycle
from api.session.once import FirstAnswers
from api.session.preferences import Preferences
from api.session.previews import Previews
from api.session.pump import Pump
from api.session.recording import Recording
from api.session.referee import Referee
from referee.refusal import Refusal

T = TypeVar("T")
R = TypeVar("R", bound=Referee[Any, Any])


class Session(Lifecycle):
    """`do` and `ask` may be called from any thread. What changes the game is called through them."""

    def __init__(self, folder: DataFolder, preferences: Preferences, recording: Recording) -> None:
        super().__init__(folder, preferences, recording)
        self.previews = Previews()
        self.first_answers = FirstAnswers()
        self.announcer = Announcer(self)
        self.broadcast = self.announcer.broadcast
        self._queue = ThreadPoolExecutor(max_workers=1, thread_name_prefix="referee")
        self._pump = Pump(self, self.do, self.previews)

    def start(self) -> None:
        self.do(lambda: None)
        self._pump.start()

    def close(self) -> None:
        self._pump.close()
        self._queue.shutdown()
        self.previews.close()
        super().close()

    def do(self, work: Callable[[], T]) -> T:
        """Run something on the referee's thread, and then announce whatever it changed."""

        def done_and_announced() -> T:
            try:
                return work()
            finally:
                self.announcer.announce()

        # The caller's context holds the key of the command that it carries out.
        return self._queue.submit(copy_context().run, done_and_announced).result()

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
