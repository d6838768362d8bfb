"""One round: its clock, and its count from all that was seen and said."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from referee.attackboll.distributions import SURE_COUNT, SURE_UNSEEN, likeliest, tally_of
from referee.attackboll.estimate import Span, estimate
from referee.attackboll.facts import (
    BallEntered,
    Blind,
    Counted,
    CountSet,
    Doubt,
    Ending,
    Fact,
    GaveUp,
    LaidOut,
    Rested,
    Sighted,
    SpadesTouched,
    Started,
    Stopped,
    Strayed,
    TakenOut,
    TakingOut,
    Tipped,
)
from referee.attackboll.rules import BALLS, ROUND_S, Basket, Tally, fitted_to_twelve, points
from referee.attackboll.taking_out import Emptying
from referee.attackboll.weights import FITTED, Weights


class Phase(StrEnum):
    COUNTDOWN = "countdown"
    RUNNING = "running"
    COUNTING = "counting"
    """The buzzer has gone, and the camera waits for a clear view."""
    TAKING_OUT = "taking_out"
    DONE = "done"


@dataclass(frozen=True)
class Result:
    tallies: dict[Basket, Tally]
    doubts: tuple[Doubt, ...]

    @property
    def points(self) -> int:
        return points(self.tallies)


class Round:
    def __init__(self, id_: int, t: float, started: Started) -> None:
        self.id = id_
        self.started = started
        self.start = t + started.countdown_s
        self.end = self.start + ROUND_S
        self.ending = Ending.TIME
        self.fouls: list[SpadesTouched] = []
        self.settled: dict[Basket, int] = {}
        """Counts that a person set or took out. They stand whatever the camera says."""
        self.emptying: Emptying | None = None
        self.pictured: int | None = None
        """The entry that holds the result's picture."""
        self.blind_until = 0.0
        self.counted: Counted | None = None
        """Once there is one, nothing more that the camera sees changes the result."""
        self.struck = dict.fromkeys(Basket, 0)
        self.filmed = started.filmed
        """A camera that comes back after the start makes it so too."""
        self.seen: list[Tipped | Sighted] = []
        self._left_over = dict.fromkeys(Basket, 0)
        self._blind: list[Blind] = []
        self._gave_up = self._stopped_in_countdown = False
        self._unstored: dict[Basket, Emptying] = {}
        """Takings out whose count an earlier release did not store. It hangs on when the round ended."""
        self._stopped_at: float | None = None
        self._result: Result | None = None

    @property
    def cancelled(self) -> bool:
        """Stopped before it began. Counts that a person then gives it make it a round after all."""
        return self._stopped_in_countdown and not self.settled

    def phase(self, now: float) -> Phase:
        if now < self.end:
            return Phase.COUNTDOWN if now < self.start else Phase.RUNNING
        if self.emptying:
            return Phase.TAKING_OUT
        return Phase.COUNTING if self.awaited else Phase.DONE

    @property
    def awaited(self) -> list[Basket]:
        """The baskets of which a view after the buzzer is still wanted."""
        if self.counted or self._gave_up or not self.filmed or self.cancelled:
            return []
        return [basket for basket in Basket if basket not in self.settled and not self._closed(basket)]

    def hear(self, t: float, fact: Fact) -> None:
        self._hear(t, fact)
        self._result = None

    def result(self) -> Result:
        """The count as it stands; while the round runs, so far."""
        self._result = self._result or self._reckoned()
        return self._result

    def count(self) -> Counted:
        """The camera's count as it stands, to be stored."""
        tallies, too_many = self._estimated(self.settled)
        if self.settled:
            alone, _ = self._estimated({})
            tallies |= {basket: alone[basket] for basket in self.settled}
        reasons = {
            Doubt.CAMERA_LOST: bool(self._blind),
            Doubt.NO_CLEAR_VIEW: self._gave_up and not self._blind,
            Doubt.NOT_EMPTY: any(self._left_over.values()),
            Doubt.TOO_MANY: too_many,
        }
        doubts = tuple(doubt for doubt, holds in reasons.items() if holds)
        return Counted(self.id, tallies, doubts, self.end, self.ending, dict(self.settled), self._stopped_at)

    def taken_out(self, emptying: Emptying) -> int:
        """What the basket held at the buzzer, by the balls that have come out of it so far."""
        return max(0, emptying.taken + emptying.left - self._late(emptying.basket))

    def _hear(self, t: float, fact: Fact) -> None:
        match fact:
            case Rested():
                self._hear(t, fact.as_sighted())
            case Sighted() | LaidOut() if self.emptying:
                self.emptying.see(fact)
            case Counted():
                if self.counted is None and fact.stopped_at == self._stopped_at:
                    self.counted, self.end, self.ending = fact, fact.end, fact.ending
                    self.settled |= {basket: self.taken_out(each) for basket, each in self._unstored.items()}
            case Sighted():
                self.filmed = True
                if fact.at < self.start and not fact.covered:
                    self._left_over[fact.basket] = likeliest(fact.showing)
                self.seen.append(fact)
            case Tipped() | BallEntered():
                self.seen.append(fact if isinstance(fact, Tipped) else fact.as_tipped())
            case Strayed(balls):
                if (
                    self.start < t < self.end
                    and balls + sum(each.fewest for each in self.result().tallies.values()) >= BALLS
                ):
                    self.end, self.ending = t, Ending.BALLS
            case Blind(start, end):
                last = end if self.awaited and start < self.end else min(end, self.end)
                self._blind += [Blind(max(start, self.start), last)] * (last > max(start, self.start))
                self.blind_until = end
            case GaveUp():
                self._gave_up = True
            case _:
                self._obey(t, fact)

    def _reckoned(self) -> Result:
        counted = self.counted or (self.count() if self.filmed else None)
        tallies = counted.tallies if counted else dict.fromkeys(Basket, Tally(0, 0, BALLS))
        doubts = counted.doubts if counted else (Doubt.NOT_FILMED,)
        tallies = tallies | {basket: Tally.exactly(count) for basket, count in self.settled.items()}
        if counted is None or counted.settled != self.settled:
            tallies, too_many = fitted_to_twelve(tallies, self.settled)
            doubts = (*(doubt for doubt in doubts if doubt is not Doubt.TOO_MANY), *[Doubt.TOO_MANY] * too_many)
        tallies = {basket: tally + Tally.exactly(-self.struck[basket]) for basket, tally in tallies.items()}
        return Result(tallies, doubts if any(tally.unsure for tally in tallies.values()) else ())

    def _obey(self, t: float, fact: Fact) -> None:
        match fact:
            case Stopped() if self._stopped_at is None and self.counted is None:
                self._stopped_at = t
                if t < self.end:
                    self._stopped_in_countdown = t < self.start
                    self.start, self.end, self.ending = min(self.start, t), t, Ending.STOPPED
            case CountSet(basket, count):
                self.settled[basket], self.struck[basket] = count, 0
                self._unstored.pop(basket, None)
            case SpadesTouched(strike):
                self.fouls.append(fact)
                if strike:
                    self.struck[strike] += 1
            case TakingOut(basket):
                self.emptying = Emptying(basket)
            case TakenOut(keep, count=taken) if self.emptying:
                emptying, self.emptying = self.emptying, None
                if keep and taken is None:
                    self.settled[emptying.basket], self._unstored[emptying.basket] = self.taken_out(emptying), emptying
                elif keep and taken is not None:
                    self.settled[emptying.basket] = taken
                    self._unstored.pop(emptying.basket, None)

    def estimate(self, weights: Weights, settled: Mapping[Basket, int]) -> dict[Basket, list[float]]:
        span = Span(self.start, self.end, tuple(self._blind), self._gave_up)
        return estimate(self.seen, span, self.started.holes, settled, weights)

    def _estimated(self, settled: Mapping[Basket, int]) -> tuple[dict[Basket, Tally], bool]:
        last = {view.basket: view for view in self.seen if isinstance(view, Sighted) and not view.covered}
        sure = SURE_COUNT if any(likeliest(view.showing) for view in last.values()) else SURE_UNSEEN
        tallies = {basket: tally_of(each, sure) for basket, each in self.estimate(FITTED, settled).items()}
        excess = max(0, sum(tally.count for tally in tallies.values()) - BALLS)
        for basket in set(Basket) - set(settled):
            # Any of thirteen may be the false one. Balls that were left over may have been taken out unseen, and
            # in a blind spell one may have come and been hidden, or come and gone, or come after the buzzer.
            may_be_late = any(spell.end > self.end for spell in self._blind)
            tallies[basket] += Tally(0, -excess - may_be_late, self._left_over[basket] + bool(self._blind))
        return tallies, excess > 0

    def _late(self, basket: Basket) -> int:
        """Balls that lie in the basket but were not played in the round."""
        late = (fact for fact in self.seen if isinstance(fact, Tipped) and fact.at > self.end)
        return self._left_over[basket] + sum(tip.into[list(Basket).index(basket)] > 0.5 for tip in late)

    def _closed(self, basket: Basket) -> bool:
        views = (fact for fact in self.seen if isinstance(fact, Sighted) and fact.basket is basket)
        return any(view.at >= self.end and not view.covered for view in views)
