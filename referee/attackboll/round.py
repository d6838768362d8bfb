"""One round: its clock, and its count from all that was seen and said."""

from dataclasses import dataclass
from enum import StrEnum

from referee.attackboll.chances import likeliest, tally_of
from referee.attackboll.estimate import Estimate, Span, estimate
from referee.attackboll.facts import (
    Arrival,
    BallEntered,
    Blind,
    CountSet,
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
)
from referee.attackboll.first_method import first_tallies
from referee.attackboll.rules import BALLS, ROUND_S, Basket, Tally, points, within_twelve
from referee.attackboll.taking_out import Emptying
from referee.attackboll.trust import FITTED, Trust


class Phase(StrEnum):
    COUNTDOWN = "countdown"
    RUNNING = "running"
    COUNTING = "counting"
    """The buzzer has gone, and the camera waits for a clear view."""
    TAKING_OUT = "taking_out"
    DONE = "done"


class Ending(StrEnum):
    TIME = "time"
    BALLS = "balls"
    STOPPED = "stopped"


class Doubt(StrEnum):
    """Why a count is unsure."""

    NOT_FILMED = "not_filmed"
    CAMERA_LOST = "camera_lost"
    NO_CLEAR_VIEW = "no_clear_view"
    NOT_EMPTY = "not_empty"
    TOO_MANY = "too_many_balls"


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
        self._struck = dict.fromkeys(Basket, 0)
        self.filmed = started.filmed
        """A camera that comes back after the start makes it so too."""
        self._seen: dict[Basket, list[BallEntered | Sighted | Rested]] = {basket: [] for basket in Basket}
        self._left_over = dict.fromkeys(Basket, 0)
        self._blind: list[Blind] = []
        self._gave_up = self._stopped_in_countdown = False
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
        if self._gave_up or not self.filmed or self.cancelled:
            return []
        return [basket for basket in Basket if basket not in self.settled and not self._closed(basket)]

    def hear(self, t: float, fact: Fact) -> None:
        self._hear(t, fact)
        self._result = None

    def result(self) -> Result:
        """The count as it stands; while the round runs, so far."""
        self._result = self._result or self._reckoned()
        return self._result

    def _hear(self, t: float, fact: Fact) -> None:
        match fact:
            case Sighted() | Rested() | LaidOut() if self.emptying:
                self.emptying.see(fact)
            case Rested() if fact.at < self.start:
                self._left_over[fact.basket] = fact.seen.count
                self._seen[fact.basket] = [fact]
            case Sighted():
                self.filmed = True
                if fact.at < self.start and not fact.covered:
                    self._left_over[fact.basket] = likeliest(fact.showing)
                self._seen[fact.basket].append(fact)
            case BallEntered() | Rested():
                self._seen[fact.basket].append(fact)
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
        by_first_method = any(isinstance(fact, Rested) for seen in self._seen.values() for fact in seen)
        tallies, too_many = self._estimated() if self.filmed and not by_first_method else self._by_first_method()
        tallies = {basket: tally + Tally.exactly(-self._struck[basket]) for basket, tally in tallies.items()}
        reasons = {
            Doubt.NOT_FILMED: not self.filmed,
            Doubt.CAMERA_LOST: bool(self._blind),
            Doubt.NO_CLEAR_VIEW: self.filmed and self._gave_up and not self._blind,
            Doubt.NOT_EMPTY: any(self._left_over.values()),
            Doubt.TOO_MANY: too_many,
        }
        unsure = any(tally.unsure for tally in tallies.values())
        return Result(tallies, tuple(doubt for doubt, holds in reasons.items() if holds and unsure))

    def _obey(self, t: float, fact: Fact) -> None:
        match fact:
            case Stopped() if t < self.end:
                self._stopped_in_countdown = t < self.start
                self.start, self.end, self.ending = min(self.start, t), t, Ending.STOPPED
            case CountSet(basket, count):
                self.settled[basket], self._struck[basket] = count, 0
            case SpadesTouched(strike):
                self.fouls.append(fact)
                if strike:
                    self._struck[strike] += 1
            case TakingOut(basket):
                self.emptying = Emptying(basket)
            case TakenOut(keep) if self.emptying:
                if keep:
                    basket = self.emptying.basket
                    self.settled[basket] = max(0, self.emptying.taken + self.emptying.left - self._late(basket))
                self.emptying = None

    def estimate(self, trust: Trust = FITTED) -> Estimate:
        seen = {basket: [fact for fact in self._seen[basket] if not isinstance(fact, Rested)] for basket in Basket}
        span = Span(self.start, self.end, tuple(self._blind), self.end if self._gave_up else None)
        return estimate(seen, span, self.started.holes, self.settled, trust)

    def _estimated(self) -> tuple[dict[Basket, Tally], bool]:
        chances, too_many = self.estimate()
        tallies = {basket: tally_of(each) for basket, each in chances.items()}
        excess = max(0, sum(tally.count for tally in tallies.values()) - BALLS)
        for basket in set(Basket) - set(self.settled):
            # Any of thirteen may be the false one. Balls that were left over may have been taken out unseen, and
            # in a blind spell one may have come and been hidden, or come and gone.
            tallies[basket] += Tally(0, -excess, self._left_over[basket] + bool(self._blind))
        return tallies, too_many or excess > 0

    def _by_first_method(self) -> tuple[dict[Basket, Tally], bool]:
        filmed = dict.fromkeys(Basket, Tally(0, 0, BALLS))
        if self.filmed:
            seen = {basket: [fact for fact in self._seen[basket] if not isinstance(fact, Sighted)] for basket in Basket}
            blind_s = sum(spell.end - spell.start for spell in self._blind)
            filmed = first_tallies(seen, self.end, holes=self.started.holes, blind_s=blind_s, waiting=not self._gave_up)
            filmed = {basket: filmed[basket] + Tally(-left, -left, 0) for basket, left in self._left_over.items()}
        tallies = filmed | {basket: Tally.exactly(count) for basket, count in self.settled.items()}
        if sum(tally.fewest for tally in tallies.values()) <= BALLS:
            return within_twelve(tallies), False
        excess = sum(tally.count for tally in tallies.values()) - BALLS
        return tallies | {b: filmed[b] + Tally(0, -excess, 0) for b in Basket if b not in self.settled}, True

    def _late(self, basket: Basket) -> int:
        """Balls that lie in the basket but were not played in the round."""
        entries = (fact for fact in self._seen[basket] if isinstance(fact, BallEntered))
        plain = (entry for entry in entries if entry.arrival in (Arrival.LANDED, Arrival.VANISHED))
        return self._left_over[basket] + sum(entry.after > self.end for entry in plain)

    def _closed(self, basket: Basket) -> bool:
        views = (fact for fact in self._seen[basket] if not isinstance(fact, BallEntered))
        return any(view.at >= self.end and not (isinstance(view, Sighted) and view.covered) for view in views)
