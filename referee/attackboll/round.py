"""One round: its clock, and its count from all that was seen and said."""

from dataclasses import dataclass
from enum import StrEnum

from referee.attackboll.counting import QUICKEST_BALL_S, count_down_hole, count_in_sight
from referee.attackboll.facts import (
    Arrival,
    BallEntered,
    Blind,
    CountSet,
    Fact,
    GaveUp,
    LaidOut,
    Rested,
    SpadesTouched,
    Started,
    Stopped,
    Strayed,
    TakenOut,
    TakingOut,
)
from referee.attackboll.rules import BALLS, ROUND_S, Basket, Tally, points, within_twelve
from referee.attackboll.taking_out import Emptying

FEWEST_TO_PROVE_HOLES = 2
"""One ball that vanished may have bounced out unseen; this many, and none ever seen at rest, mean holes."""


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
        self._seen: dict[Basket, list[BallEntered | Rested]] = {basket: [] for basket in Basket}
        self._left_over = dict.fromkeys(Basket, 0)
        self._blind_s = 0.0
        self._gave_up = not started.filmed

    def phase(self, now: float) -> Phase:
        if now < self.end:
            return Phase.COUNTDOWN if now < self.start else Phase.RUNNING
        if self.emptying:
            return Phase.TAKING_OUT
        return Phase.COUNTING if self.awaited else Phase.DONE

    @property
    def awaited(self) -> list[Basket]:
        """The baskets of which a view after the buzzer is still wanted."""
        return [] if self._gave_up else [b for b in Basket if b not in self.settled and not self._closed(b)]

    @property
    def holes(self) -> bool:
        """Whether the baskets swallow their balls: as set up, or else as the round has shown."""
        if self.started.holes is not None:
            return self.started.holes
        return self._vanished() > 0 and not any(view.seen.count for view in self._views(*Basket))

    def hear(self, t: float, fact: Fact) -> None:
        match fact:
            case Rested() | LaidOut() if self.emptying:
                self.emptying.see(fact)
            case Rested() if fact.at < self.start:
                self._left_over[fact.basket] = fact.seen.count
                self._seen[fact.basket] = [fact]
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
                self._blind_s += max(0.0, last - max(start, self.start))
                self.blind_until = end
            case GaveUp():
                self._gave_up = True
            case _:
                self._obey(t, fact)

    def result(self) -> Result:
        """The count as it stands; while the round runs, so far."""
        filmed = {basket: self._filmed(basket) for basket in Basket}
        tallies = filmed | {basket: Tally.exactly(count) for basket, count in self.settled.items()}
        too_many = sum(tally.fewest for tally in tallies.values()) > BALLS
        if too_many:
            excess = sum(tally.count for tally in tallies.values()) - BALLS
            tallies |= {b: filmed[b] + Tally(0, -excess, 0) for b in Basket if b not in self.settled}
        else:
            tallies = within_twelve(tallies)
        tallies = {basket: tally + Tally.exactly(-self._struck[basket]) for basket, tally in tallies.items()}
        reasons = {
            Doubt.NOT_FILMED: not self.started.filmed,
            Doubt.CAMERA_LOST: self._blind_s > 0,
            Doubt.NO_CLEAR_VIEW: self.started.filmed and self._gave_up and not self._blind_s,
            Doubt.NOT_EMPTY: any(self._left_over.values()),
            Doubt.TOO_MANY: too_many,
        }
        unsure = any(tally.unsure for tally in tallies.values())
        return Result(tallies, tuple(doubt for doubt, holds in reasons.items() if holds and unsure))

    def _obey(self, t: float, fact: Fact) -> None:
        match fact:
            case Stopped() if t < self.end:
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

    def _filmed(self, basket: Basket) -> Tally:
        if not self.started.filmed:
            return Tally(0, 0, BALLS)
        if not self.holes:
            tally = count_in_sight(self._seen[basket], self.end, waiting=not self._gave_up)
        else:
            tally = count_down_hole(self._seen[basket], self.end)
            if self.started.holes is None and self._vanished() < FEWEST_TO_PROVE_HOLES:
                tally = Tally.about(tally.count, 0, tally.most)
        missed = 1 + int(self._blind_s / QUICKEST_BALL_S) if self._blind_s else 0
        left_over = self._left_over[basket]
        return tally + Tally(-left_over, -left_over, missed)

    def _late(self, basket: Basket) -> int:
        """Balls that lie in the basket but were not played in the round."""
        entries = (fact for fact in self._seen[basket] if isinstance(fact, BallEntered))
        plain = (entry for entry in entries if entry.arrival in (Arrival.LANDED, Arrival.VANISHED))
        return self._left_over[basket] + sum(entry.after > self.end for entry in plain)

    def _views(self, *baskets: Basket) -> list[Rested]:
        return [fact for basket in baskets for fact in self._seen[basket] if isinstance(fact, Rested)]

    def _closed(self, basket: Basket) -> bool:
        return any(view.at >= self.end for view in self._views(basket))

    def _vanished(self) -> int:
        facts = (fact for seen in self._seen.values() for fact in seen)
        return sum(isinstance(fact, BallEntered) and fact.arrival is Arrival.VANISHED for fact in facts)
