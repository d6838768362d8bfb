"""The camera's part in a round: shows frames to the tracker, and writes what it sees while that matters."""

from base64 import b64decode, b64encode

from api.session.games.attackboll.picture import draw_count
from api.session.games.attackboll.trial import Trial
from api.session.referee import GameContext
from calibration.baskets.checks import with_empty
from referee.attackboll.facts import Blind, GaveUp, LaidOut, Pictured, Sighted, Strayed, Tipped
from referee.attackboll.round import Phase, Round
from referee.attackboll.rules import BALLS
from referee.errors import InputError
from vision.balls.field import Field
from vision.balls.tracker import BallTracker
from vision.pictures import decode_picture, encode_jpeg
from vision.sources.frame import Frame

BLIND_S = 0.7
"""A ball can be tipped unseen in a gap between frames that is this long."""
PATIENCE_S = 6.0
"""How long after the buzzer a clear view is waited for."""
LAST_BALL_S = 0.5
"""How long after the buzzer play is followed at least, to see what became of a ball that was tipped just before."""
IDLE_EVERY_S = 0.2
"""Between rounds the field is looked at only this often."""
QUIET_S = 2.0
"""With no ball moving for this long, none is on its way."""
TALLY_EVERY_S = 0.5
"""The balls beside the baskets are counted this often, once the baskets have lain still for as long."""
PICTURE_PX = 960


class FieldCamera:
    def __init__(self, context: GameContext) -> None:
        self.field: Field | None = None
        self.tracker: BallTracker | None = None
        self.misfit: str | None = None
        """Why the field cannot be used with this camera."""
        self.trial: Trial | None = None
        self._context = context
        self._size: tuple[int, int] | None = None
        self._idled_at = self._sighted_at = self._tallied_at = -float("inf")
        self._stage: tuple[int, Phase, object] | None = None
        self._lying_at_first = self._tallied = 0
        self._last_views: list[Sighted] = []
        """Those after the buzzer end the round, so they wait for the last ball."""

    def use(self, field: Field | None) -> None:
        self.field, self.tracker, self.misfit, self._size, self._stage = field, None, None, None, None

    def is_new_camera(self, frame: Frame) -> bool:
        return frame.size != self._size

    def see(self, frame: Frame, round_: Round | None) -> None:
        if self.is_new_camera(frame):
            self._begin(frame, in_play=round_ is not None and frame.t > round_.start)
        if self.tracker is None:
            return
        phase = round_.phase(frame.t) if round_ else Phase.DONE
        if round_ and phase is not Phase.DONE:
            self.trial = None
            self._watch(self.tracker, frame, round_, phase)
        elif self.trial:
            self.trial.see(self.tracker, self.tracker.see(frame))
        elif frame.t - self._idled_at >= IDLE_EVERY_S:
            self.tracker.see(frame)
            if round_ is None or not any(tally.unsure for tally in round_.result().tallies.values()):
                self.tracker.renew()
            elif self._tallied_at < self.tracker.still_since < frame.t - TALLY_EVERY_S:
                # Balls may be taken out next, and those that lie about already must not pass for them.
                self._tallied_at = frame.t
                self.tracker.lying_about()
            self._idled_at, self._sighted_at, self._stage = frame.t, frame.t, None

    def tick(self, round_: Round) -> None:
        phase = round_.phase(self._context.now)
        if phase in (Phase.RUNNING, Phase.COUNTING) and round_.filmed:
            self._own_up_to_blindness(round_)
        if phase is Phase.COUNTING and self._context.now > round_.end + PATIENCE_S:
            self.give_up(round_)
        elif phase is Phase.DONE and round_.pictured is None and self._context.now - self._sighted_at < BLIND_S:
            self._keep_picture(round_)

    def give_up(self, round_: Round) -> None:
        """Make do with what can be seen now."""
        self._write_last_views(round_, is_end=True)
        if self.tracker and self._sighted_at >= round_.end:
            for basket in round_.awaited:
                self._context.write(self.tracker.best_view(basket))
        if round_.awaited:
            self._context.write(GaveUp())

    def _write_last_views(self, round_: Round, *, is_end: bool = False) -> None:
        views, self._last_views = self._last_views, []
        is_end |= set(round_.awaited) <= {view.basket for view in views if not view.covered}
        tips = self.tracker.tips.read(waiting=False) if self.tracker and is_end else []
        for fact in (*tips, *views):
            self._context.write(fact)

    def _begin(self, frame: Frame, *, in_play: bool) -> None:
        self.use(self.field)
        self._size, self._idled_at = frame.size, -float("inf")
        try:
            field = self._with_empty(self.field, frame, in_play) if self.field else None
            self.tracker = BallTracker(field, frame, in_play=in_play) if field else None
        except InputError as error:
            self.misfit = str(error)
        self._context.changed()

    def _with_empty(self, field: Field, frame: Frame, in_play: bool) -> Field:
        """A field that came without its empty picture gets the first frame, which must outlast a restart."""
        if field.empty is not None:
            return field
        key = "empty field {}x{}".format(*frame.size)
        if not in_play:
            self._context.note(key, b64encode(encode_jpeg(frame.picture)).decode())
        elif kept := self._context.noted(key):
            return with_empty(field, decode_picture(b64decode(kept), "the empty field"))
        return field

    def _watch(self, tracker: BallTracker, frame: Frame, round_: Round, phase: Phase) -> None:
        stage, before = (round_.id, phase, round_.emptying and round_.emptying.basket), self._stage
        if stage != before:
            tracker.look_again()
        facts = tracker.see(frame)
        if tracker.is_blank:
            return
        self._stage = stage
        if stage != before and (round_.emptying or before is None or before[0] != round_.id):
            self._lying_at_first, self._tallied, self._last_views = tracker.lying_about(), 0, []
        if not round_.emptying:
            self._own_up_to_blindness(round_)
        self._sighted_at = frame.t
        for fact in facts:
            if isinstance(fact, Sighted) and phase is Phase.COUNTING:
                self._last_views.append(fact)
            elif isinstance(fact, Sighted) or not round_.emptying:
                self._context.write(fact)
        if phase is Phase.COUNTING and frame.t >= round_.end + LAST_BALL_S:
            self._write_last_views(round_)
        self._tally_beside(tracker, round_, phase)

    def _tally_beside(self, tracker: BallTracker, round_: Round, phase: Phase) -> None:
        """Balls on the field say when the twelve have run out, and how many have been taken from a hole."""
        now, tips = self._context.now, (fact for fact in round_.seen if isinstance(fact, Tipped))
        # A heap of balls that waits beside the field must not end the round.
        may_be_out = now - tracker.last_motion > QUIET_S and sum(sum(tip.into) + tip.missed for tip in tips) > BALLS / 2
        wanted = round_.emptying or (phase is Phase.RUNNING and may_be_out)
        if wanted and now - max(self._tallied_at, tracker.still_since) >= TALLY_EVERY_S:
            self._tallied_at, beside = now, max(0, tracker.lying_about() - self._lying_at_first)
            tallied = beside + (0 if round_.emptying else sum(each.count for each in round_.result().tallies.values()))
            if tallied != self._tallied:
                self._tallied = tallied
                self._context.write(LaidOut(beside) if round_.emptying else Strayed(beside))

    def _own_up_to_blindness(self, round_: Round) -> None:
        """Nothing has been sighted after a restart, so that counts too, though game time stood still."""
        now = self._context.now
        since = max(self._sighted_at, round_.start, round_.blind_until)
        if now - since > BLIND_S:
            self._context.write(Blind(since, now))

    def _keep_picture(self, round_: Round) -> None:
        if (tracker := self.tracker) and not round_.cancelled:
            drawn = draw_count(tracker.view, tracker.field, tracker.heaps, round_.result().tallies, PICTURE_PX)
            self._context.write(Pictured(), evidence=encode_jpeg(drawn))
