"""The script of a round: what is tipped where and when, and what else happens at the table."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from referee.attackboll.rules import BALLS, ROUND_S, Basket


class Outcome(StrEnum):
    STAYS = "stays"
    BOUNCES = "bounces"
    """Into the basket and out again."""
    BLOCKED = "blocked"
    MISSES = "misses"
    """It hits the rim or falls short, and rolls away."""


@dataclass(frozen=True)
class Throw:
    t: float
    """When the ball lands."""
    basket: Basket
    outcome: Outcome = Outcome.STAYS
    feint: Basket | None = None
    """The loaded spade goes there first."""
    rolls_from: Basket | None = None
    """The ball is tipped there, and rolls over the field to its basket."""


@dataclass(frozen=True)
class Guard:
    """The gladiator's spade arrives over a basket, or with None leaves the picture."""

    t: float
    basket: Basket | None


@dataclass(frozen=True)
class Lift:
    """A hand takes the top balls out of a basket, and lays them together beside the baskets."""

    t: float
    basket: Basket
    balls: int = 1


@dataclass(frozen=True)
class Nudge:
    t: float
    right_px: float
    down_px: float
    degrees: float = 0.0


@dataclass(frozen=True)
class Play:
    throws: tuple[Throw, ...] = ()
    guards: tuple[Guard, ...] = ()
    lifts: tuple[Lift, ...] = ()
    nudges: tuple[Nudge, ...] = ()
    start: float = 1.0
    """When the twenty seconds begin."""
    length_s: float = 24.0
    rough: bool = False
    """Four hands of any size reach in from any side, in place of two that keep out of the way."""
    by_hand: bool = False
    """The balls are dropped from the fingers, with no spade."""

    @property
    def counts(self) -> dict[Basket, int]:
        """The true count at the buzzer."""
        scored = [
            each.basket for each in self.throws if each.outcome is Outcome.STAYS and each.t <= self.start + ROUND_S
        ]
        return {basket: scored.count(basket) for basket in Basket}


def random_play(seed: int, *, start: float = 1.0) -> Play:
    """A frantic round: feints, blocks, bounces and misses, a nudge, and perhaps a late ball.

    The challenger may have a favourite basket, and the gladiator may come down on balls just after they land.
    """
    rng = np.random.default_rng([seed, 22])
    baskets, throws, guards = list(Basket), [], [Guard(start, Basket.MIDDLE)]
    last, pace = start + ROUND_S + 1.2, rng.uniform(1.2, 2.1)
    aims, outcomes = rng.dirichlet([1.5, 2, 1.5]), rng.dirichlet([10, 1, 2.2, 1.2])
    feints, hounds = rng.random(2).tolist()
    gaps = pace * rng.uniform(0.75, 1.3, BALLS) + rng.exponential(2, BALLS) * (rng.random(BALLS) < 0.05)
    for t, gap in zip((start + np.cumsum(gaps)).tolist(), gaps.tolist(), strict=True):
        if t >= last:
            break
        aim, outcome = baskets[rng.choice(3, p=aims)], list(Outcome)[rng.choice(4, p=outcomes)]
        first, second = (baskets[index] for index in rng.permutation(3) if baskets[index] is not aim)
        feint = first if gap > 1.2 and rng.random() < feints else None
        rolls = outcome is Outcome.STAYS and Basket.MIDDLE in (aim, second) and rng.random() < 0.07
        throws.append(Throw(t, aim, outcome, feint, second if rolls else None))
        guards += [Guard(t - gap * rng.uniform(0.45, 0.55), first)] * (feint is not None)
        # A ball that rolls in has often glanced off the large spade.
        guarded = aim if outcome is Outcome.BLOCKED else first if rng.random() < (0.4 if rolls else 0.7) else second
        guards.append(Guard(t - rng.uniform(0.12, 0.3), guarded))
        guards += [Guard(t + rng.uniform(0.2, 0.45), aim)] * (rng.random() < hounds)
    shift = rng.uniform(-12, 12, 2)
    nudge = Nudge(start + rng.uniform(3, 17), shift[0], shift[1], rng.uniform(-2, 2))
    return Play(tuple(throws), (*guards, Guard(last + 0.7, None)), (), (nudge,), start, last + 2, rough=True)


def with_taking_out(play: Play, seed: int) -> Play:
    """After the round each basket is emptied: one ball at a time, in a few handfuls, or in one."""
    rng, lifts, t = np.random.default_rng([seed, 24]), [], play.length_s + 1.5
    most = rng.choice([1, 4, BALLS])
    for basket in Basket:
        left = sum(each.basket is basket and each.outcome is Outcome.STAYS for each in play.throws)
        while left:
            lifts.append(Lift(t, basket, min(left, int(rng.integers(most // 2, most)) + 1)))
            left -= lifts[-1].balls
            t += 1.5 if left else 3
    return replace(play, lifts=tuple(lifts), length_s=t)
