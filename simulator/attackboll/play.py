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


@dataclass(frozen=True)
class Throw:
    t: float
    """When the ball lands."""
    basket: Basket
    outcome: Outcome = Outcome.STAYS


@dataclass(frozen=True)
class Guard:
    """The gladiator's spade arrives over a basket, or with None leaves the picture."""

    t: float
    basket: Basket | None


@dataclass(frozen=True)
class Lift:
    """A hand takes the top ball out of a basket, and lays it beside the baskets."""

    t: float
    basket: Basket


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

    @property
    def counts(self) -> dict[Basket, int]:
        """The true count at the buzzer."""
        scored = [
            each.basket for each in self.throws if each.outcome is Outcome.STAYS and each.t <= self.start + ROUND_S
        ]
        return {basket: scored.count(basket) for basket in Basket}


def random_play(seed: int, *, start: float = 1.0) -> Play:
    """A frantic round: blocks, bounces, a nudge, perhaps a late ball, and a basket covered at the buzzer."""
    rng = np.random.default_rng([seed, 22])
    baskets, throws, guards = list(Basket), [], []
    last = start + ROUND_S + 1.2
    for t in start + np.cumsum(rng.uniform(1.3, 2.3, BALLS)):
        if t < last:
            aim = int(rng.choice(3, p=(0.3, 0.4, 0.3)))
            outcome = list(Outcome)[rng.choice(3, p=(0.7, 0.12, 0.18))]
            throws.append(Throw(float(t), baskets[aim], outcome))
            guarded = aim if outcome is Outcome.BLOCKED else (aim + rng.integers(1, 3)) % 3
            guards.append(Guard(float(t) - 0.45, baskets[guarded]))
    shift = rng.uniform(-12, 12, 2)
    nudge = Nudge(start + rng.uniform(3, 17), shift[0], shift[1], rng.uniform(-2, 2))
    return Play(tuple(throws), (*guards, Guard(last + 0.5, None)), (), (nudge,), start, last + 2)


def hounded_play(seed: int) -> Play:
    """The challenger has a favourite basket, and the gladiator comes down on most balls just after they land."""
    rng, play = np.random.default_rng([seed, 24]), random_play(seed)
    favourite, throws, guards = list(Basket)[rng.integers(3)], [], []
    for throw in play.throws:
        aim = favourite if rng.random() < 0.55 else throw.basket
        others = [basket for basket in Basket if basket is not aim]
        throws.append(replace(throw, basket=aim))
        guards.append(Guard(throw.t - 0.45, aim if throw.outcome is Outcome.BLOCKED else others[rng.integers(2)]))
        guards += [Guard(throw.t + 0.35, aim)] * (rng.random() < 0.75)
    return replace(play, throws=tuple(throws), guards=(*guards, Guard(play.guards[-1].t + 0.1, None)))
