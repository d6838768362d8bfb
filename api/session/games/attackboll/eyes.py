"""The camera's part in a round: shows frames to the watcher, and writes what it sees while that matters."""

from api.session.referee import Desk
from referee.attackboll.facts import Blind, GaveUp, LaidOut, Pictured, Rested
from referee.attackboll.round import Phase, Round
from referee.attackboll.rules import Basket
from referee.errors import InputError
from vision.balls.drawing import draw_count
from vision.balls.field import Field
from vision.balls.watcher import Watcher
from vision.pictures import encode_jpeg, shrunk
from vision.sources.frame import Frame

BLIND_S = 0.7
"""A ball can be tipped unseen in a gap between frames that is this long."""
PATIENCE_S = 6.0
"""How long after the buzzer a clear view is waited for."""
IDLE_EVERY_S = 0.2
"""Between rounds the field is looked at only this often."""
BUSIEST_S = 1 / 40
"""A faster camera's frames are passed over."""
PICTURE_PX = 960


class Eyes:
    def __init__(self, desk: Desk) -> None:
        self.field: Field | None = None
        self.watcher: Watcher | None = None
        self.misfit: str | None = None
        """Why the field cannot be used with this camera."""
        self._desk = desk
        self._size: tuple[int, int] | None = None
        self._looked_at = self._sighted_at = -float("inf")
        self._stage: tuple[int, Phase, object] | None = None

    def use(self, field: Field | None) -> None:
        self.field, self.watcher, self.misfit, self._size, self._stage = field, None, None, None, None

    def is_new_camera(self, frame: Frame) -> bool:
        return frame.size != self._size

    def see(self, frame: Frame, round_: Round | None) -> None:
        if self.is_new_camera(frame):
            self._begin(frame)
        phase = round_.phase(frame.t) if round_ else Phase.DONE
        pause = IDLE_EVERY_S if phase is Phase.DONE else BUSIEST_S
        if self.watcher is None or frame.t - self._looked_at < pause:
            return
        self._looked_at = frame.t
        if round_ is None or phase is Phase.DONE:
            self.watcher.see(frame)
            self.watcher.renew()
            self._sighted_at, self._stage = frame.t, None
        else:
            self._watch(self.watcher, frame, round_, phase)

    def tick(self, round_: Round) -> None:
        phase = round_.phase(self._desk.now)
        if phase in (Phase.RUNNING, Phase.COUNTING) and round_.started.filmed:
            self._own_up_to_blindness(round_)
        if phase is Phase.COUNTING and self._desk.now > round_.end + PATIENCE_S:
            self.give_up(round_)
        elif phase is Phase.DONE and round_.pictured is None and self._desk.now - self._sighted_at < BLIND_S:
            self._keep_picture(round_)

    def give_up(self, round_: Round) -> None:
        """Make do with what can be seen now."""
        if self.watcher and self._sighted_at >= round_.end:
            for basket in round_.awaited:
                self._desk.write(self.watcher.best_view(basket))
        self._desk.write(GaveUp())

    def _begin(self, frame: Frame) -> None:
        self.use(self.field)
        self._size, self._looked_at = frame.size, -float("inf")
        try:
            self.watcher = Watcher(self.field, frame) if self.field else None
        except InputError as error:
            self.misfit = str(error)
        self._desk.changed()

    def _watch(self, watcher: Watcher, frame: Frame, round_: Round, phase: Phase) -> None:
        stage = (round_.id, phase, round_.emptying and round_.emptying.basket)
        if stage != self._stage:
            if self._stage is None or self._stage[0] != round_.id:
                watcher.begin_round()
            watcher.begin_laying_out()
            watcher.look_again(Basket)
            self._stage = stage
        facts = watcher.see(frame)
        if watcher.is_blank:
            return
        if round_.emptying:
            facts = [fact for fact in (*facts, watcher.laid_out()) if isinstance(fact, Rested | LaidOut)]
        else:
            self._own_up_to_blindness(round_)
        self._sighted_at = frame.t
        for fact in facts:
            self._desk.write(fact)

    def _own_up_to_blindness(self, round_: Round) -> None:
        """Nothing has been sighted after a restart, so that counts too, though game time stood still."""
        now = self._desk.now
        since = max(self._sighted_at, round_.start, round_.blind_until)
        if now - since > BLIND_S:
            self._desk.write(Blind(since, now))

    def _keep_picture(self, round_: Round) -> None:
        if watcher := self.watcher:
            drawn = draw_count(watcher.view, watcher.field, watcher.heaps, round_.result().tallies)
            self._desk.write(Pictured(), evidence=encode_jpeg(shrunk(drawn, PICTURE_PX)))
