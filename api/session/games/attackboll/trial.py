"""The last step of setting up: one ball is dropped in each basket, to learn before the clock starts if it is seen."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from api.wire.attackboll import TrialJson, Verdict
from api.wire.base import Message
from referee.attackboll.distributions import SURE_COUNT
from referee.attackboll.facts import Sighted, Tipped
from referee.attackboll.rules import Basket
from vision.arrays import Points
from vision.balls.counter import Heap
from vision.balls.field import Field, Sample
from vision.balls.tracker import BallTracker

DIM = 60
"""Grey levels: a field whose bright parts are darker than this is mostly noise in its baskets."""
SMALL_PX = 14
VIEWS = 4
"""A ball lies in one place for so many views running, which a speck of noise does not."""


class Trial:
    def __init__(self) -> None:
        self.verdicts = dict.fromkeys(Basket, Verdict.WAITING)
        self._vanished: set[Basket] = set()
        self._swallowed: set[Basket] = set()
        """Those that were counted by the ball's fall alone."""
        self._places: dict[Basket, list[Points]] = {basket: [] for basket in Basket}
        self._tracker: BallTracker | None = None

    @property
    def passed(self) -> bool:
        return set(self.verdicts.values()) == {Verdict.COUNTED}

    def see(self, tracker: BallTracker, facts: Iterable[Tipped | Sighted]) -> None:
        """A basket that was counted stays so, since its ball is then taken out."""
        self._tracker = tracker
        self._look_closer(tracker)
        for fact in facts:
            if isinstance(fact, Tipped):
                basket, p = max(zip(Basket, fact.into, strict=True), key=lambda each: each[1])
                if p > 0.5 and self.verdicts[basket] is Verdict.WAITING:
                    self.verdicts[basket] = Verdict.UNSEEN
                    self._vanished.add(basket)
                    tracker.look_again()
            elif not fact.covered and self.verdicts[fact.basket] is not Verdict.COUNTED:
                self.verdicts[fact.basket] = self._verdict(fact.basket, tracker.heaps[fact.basket], tracker.field)

    def learnt(self, field: Field) -> Field | None:
        """The field with what the trial has shown of its balls, if that is news."""
        tracker = self._tracker
        if tracker is None or tracker.field.sample != field.sample:
            return None
        # A marker lies in one basket or two. What lies in all three is the balls, though it be red.
        if set(self.verdicts.values()) == {Verdict.OTHER_COLOUR} and (pieces := tracker.heaps[Basket.MIDDLE].others):
            self.verdicts, self._tracker = dict.fromkeys(Basket, Verdict.WAITING), None
            return replace(field.fitted_to(tracker.view.picture), sample=Sample(pieces[0].colour, pieces[0].width))
        # If only some baskets hide their ball, it hangs on where a ball comes to lie, and play must show.
        holes = {0: False, len(Basket): True}.get(len(self._swallowed)) if field.holes is None else field.holes
        if self.passed and (holes != field.holes or (tracker.measured_width and not field.ball_width)):
            return replace(field.fitted_to(tracker.view.picture), ball_px=tracker.measured_width, holes=holes)
        return None

    def state(self) -> TrialJson:
        return TrialJson(baskets=self.verdicts, passed=self.passed, advice=self._advice())

    def _look_closer(self, tracker: BallTracker) -> None:
        for basket, heap in tracker.heaps.items():
            if self.verdicts[basket] is Verdict.COUNTED and sum(heap.showing[2:]) >= SURE_COUNT:
                self.verdicts[basket] = Verdict.SEVERAL
            if self.verdicts[basket] is not Verdict.COUNTED and 0 < len(self._places[basket]) < VIEWS:
                tracker.look_again()

    def _verdict(self, basket: Basket, heap: Heap, field: Field) -> Verdict:
        ball = heap.balls[0] if heap.balls else None
        stayed = [at for at in self._places[basket] if ball and np.linalg.norm(at - ball.centre) < ball.width / 3]
        self._places[basket] = [*stayed, ball.centre] if ball else []
        if ball:
            # A fall that ended in plain sight says nothing of the basket once its ball has been taken out.
            self._vanished.discard(basket)
            if len(self._places[basket]) < VIEWS:
                return self.verdicts[basket]
            if sum(heap.showing[2:]) >= SURE_COUNT:
                return Verdict.SEVERAL
            return Verdict.COUNTED if heap.showing[1] >= SURE_COUNT else Verdict.UNSURE
        if heap.others:
            return Verdict.OTHER_COLOUR
        if basket in self._vanished and field.holes is not False and not self._is_dim:
            self._swallowed.add(basket)
            return Verdict.COUNTED
        if heap.unexplained or heap.showing[0] < SURE_COUNT:
            return Verdict.UNSURE
        return Verdict.UNSEEN if self.verdicts[basket] is Verdict.UNSEEN else Verdict.WAITING

    @property
    def _is_dim(self) -> bool:
        return bool(self._tracker and np.quantile(self._tracker.view.picture[::16, ::16].max(axis=2), 0.95) < DIM)

    def _advice(self) -> list[Message]:
        tracker, verdicts = self._tracker, set(self.verdicts.values())
        if tracker is None:
            return []
        doubted = bool(verdicts & {Verdict.UNSURE, Verdict.UNSEEN})
        dim, holes = self._is_dim, len(self._swallowed) == len(Basket)
        # One basket shows its floor, so the others only turn their walls to the camera.
        walls = bool(self._swallowed) and self.passed and not holes
        small = (tracker.measured_width or tracker.field.guess) < SMALL_PX
        from_above = "The baskets swallow the balls. If their floors show from straight above, put the camera there."
        advice = [
            (holes, Message(code="trial_holes", text=from_above)),
            (dim, Message(code="trial_more_light", text="The picture is dark: put more light on the baskets.")),
            (small, Message(code="trial_closer", text="The balls are small in the picture: bring the camera closer.")),
            (
                walls or (doubted and not dim and not small),
                Message(code="trial_steeper", text="A ball hardly shows: look more steeply down into the baskets."),
            ),
            (
                bool(verdicts & {Verdict.UNSURE, Verdict.OTHER_COLOUR}),
                Message(code="trial_click", text="If that is one of the balls, point at it."),
            ),
        ]
        return [message for holds, message in advice if holds]
