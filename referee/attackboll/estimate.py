"""One estimate for a round: a probability for each basket's count at the buzzer, from all that was seen.

A basket is a hidden Markov chain. Balls seen entering and the passing of unseen time add to it; views at rest weigh
what it then holds, and how much it gained. Whether the baskets swallow their balls is a hypothesis like any other.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from referee.attackboll.chances import Chances, added, chance_of, likeliest, poisson
from referee.attackboll.facts import Arrival, BallEntered, Blind, Sighted
from referee.attackboll.rules import BALLS, Basket

STAYS = {Arrival.LANDED: 0.85, Arrival.VANISHED: 0.985, Arrival.SLIPPED: 0.65, Arrival.COVERED: 0.3}
"""The chance that a ball whose way ended so is in the basket."""
BY_A_HOLE = {Arrival.LANDED: 0.05, Arrival.SLIPPED: 0.6, Arrival.COVERED: 0.7}
"""How much each ending speaks against holes, down which balls mostly vanish in plain view."""
FALL_S = 0.25
"""From the last sight of a ball on its spade to its landing, give or take as much."""
UNSEEN_A_SECOND, UNSEEN_DOWN_A_HOLE, PLAYED_A_SECOND = 0.02, 0.003, 0.2
"""Balls that get into a covered basket without being seen on their way; and all that do, as in a blind spell."""
MISREAD = 0.01
"""The chance that a view is wrong by one more ball than its own chances allow, or that a ball has left."""
SAME_ERROR = 0.7
"""The chance that a view is as far out as the one before: a hidden ball stays hidden."""
STIRRED, BURIED = 0.12, 0.06
"""The chances that an old ball was pushed and looks new, and that a new one does not show."""
HOLES = 0.1
"""The chance that baskets of which nobody has said anything swallow their balls."""
AGREEING = 0.1
"""The last clear view agrees with the running count if, taken alone, it gives that count this chance."""
NEGLIGIBLE = 1e-9


class _Held(NamedTuple):
    """One account of a basket: how many balls it held at these times."""

    at_start: int
    at_last_view: int
    now: int
    at_buzzer: int | None = None


@dataclass(frozen=True)
class Span:
    """A round's times."""

    start: float
    buzzer: float
    blind: tuple[Blind, ...] = ()
    unseen_until: float | None = None
    """If no more views will come, the time up to which balls may have landed since the last."""


class Estimate(NamedTuple):
    chances: dict[Basket, list[float]]
    too_many: bool
    """Whether the baskets, each taken alone, seem to hold more than a round has."""


def estimate(
    seen: Mapping[Basket, Sequence[BallEntered | Sighted]],
    span: Span,
    holes: bool | None,
    settled: Mapping[Basket, int],
) -> Estimate:
    """`settled` are the counts that a person set: they leave the fewer balls for the other baskets."""
    entries = (fact for facts in seen.values() for fact in facts if isinstance(fact, BallEntered))
    suspected = HOLES * math.prod(BY_A_HOLE.get(entry.arrival, 1) for entry in entries)
    priors = {False: 1 - HOLES, True: suspected} if holes is None else {holes: 1.0}
    chances = {basket: [0.0] * (2 * BALLS + 1) for basket in Basket}
    for swallows, prior in priors.items():
        weighed = {basket: _Chain(span, swallows).weigh(seen[basket]) for basket in Basket}
        for basket, weights in weighed.items():
            others = [sum(each) for other, each in weighed.items() if other is not basket]
            for count, weight in enumerate(weights):
                chances[basket][count] += prior * weight * others[0] * others[1]
    chances |= {basket: [0.0] * count + [1.0] for basket, count in settled.items()}
    chances = {basket: [weight / sum(weights) for weight in weights] for basket, weights in chances.items()}
    return Estimate(_within_twelve(chances), sum(map(likeliest, chances.values())) > BALLS)


def _within_twelve(chances: Mapping[Basket, Chances]) -> dict[Basket, list[float]]:
    """A thirteenth ball is not impossible, only as unlikely as a misread view: people do play with too many."""
    narrowed = {}
    for basket, own in chances.items():
        elsewhere = added(*(each for other, each in chances.items() if other is not basket))
        narrowed[basket] = [
            chance * (sum(elsewhere[: max(BALLS + 1 - count, 0)]) + MISREAD) for count, chance in enumerate(own)
        ]
    return narrowed


class _Chain:
    def __init__(self, span: Span, swallows: bool) -> None:
        self._span, self._swallows = span, swallows
        self._accounts = {_Held(0, 0, 0): 1.0}
        self._last: Sighted | None = None
        self._until = span.start
        """Unseen arrivals have been allowed for up to this time."""

    def weigh(self, seen: Sequence[BallEntered | Sighted]) -> list[float]:
        """For each count at the buzzer, the chance of it and of all that was seen."""
        span = self._span
        views = [fact for fact in seen if isinstance(fact, Sighted) and not fact.covered]
        if (before := [view for view in views if view.at < span.start]) and not self._swallows:
            self._last = before[-1]
            # A doubtful ball in a basket that should be empty is no ball.
            self._accounts = {_Held(*[likeliest(self._last.showing)] * 3): 1.0}
        clear = [(earlier.at, later.since) for earlier, later in pairwise(views)]
        for t, fact in sorted(self._events(seen), key=lambda event: event[0]):
            self._pass_time(t, clear, checked=span.unseen_until is None or any(view.at >= t for view in views))
            if isinstance(fact, Sighted):
                self._see(fact)
            elif fact is None:
                self._accounts = {held._replace(at_buzzer=held.now): p for held, p in self._accounts.items()}
            else:
                self._gain((1 - fact, fact))
        weights = [0.0] * (2 * BALLS + 1)
        for held, weight in self._accounts.items():
            count = held.now if held.at_buzzer is None else held.at_buzzer
            weights[min(max(count - held.at_start, 0), 2 * BALLS)] += weight
        return weights if self._swallows else self._checked(weights)

    def _checked(self, weights: list[float]) -> list[float]:
        """Two methods that differ cannot both be right, whatever the chain makes of them: keep the view's in doubt."""
        if self._last is None:
            return weights
        running = max(self._accounts, key=self._accounts.__getitem__).at_last_view
        alone = added(self._last.showing, poisson(self._last.hidden))
        if chance_of(alone, running) < AGREEING:
            count = likeliest(weights) + likeliest(alone) - running
            weights[min(max(count, 0), 2 * BALLS)] += sum(weights) / 4
        return weights

    def _events(self, seen: Sequence[BallEntered | Sighted]) -> Iterator[tuple[float, Sighted | float | None]]:
        """Views, the chance of each entry, and None for the buzzer once there is anything after it."""
        span = self._span
        last = max([span.unseen_until or span.start, *(spell.end for spell in span.blind)])
        for fact in seen:
            if isinstance(fact, Sighted):
                t = fact.at
                yield from [(t, fact)] * (t >= span.start)
            else:
                plain = fact.arrival in (Arrival.LANDED, Arrival.VANISHED)
                t, (lands, slack) = fact.by, (fact.by, FALL_S / 2) if plain else (fact.by + FALL_S, 2 * FALL_S)
                in_time = min(max(0.5 + (span.buzzer - lands) / (2 * slack), 0), 1)
                stays = STAYS.get(fact.arrival, 0) * (t >= span.start)
                yield from [(min(t, span.buzzer - 1e-6), stays * in_time)] * (in_time > 0)
                yield from [(max(t, span.buzzer + 1e-6), stays * (1 - in_time))] * (in_time < 1)
                t = t if in_time == 1 else max(t, span.buzzer)
            last = max(last, t)
        yield last, 0.0
        if last >= span.buzzer:
            yield span.buzzer - 1e-7, None

    def _pass_time(self, t: float, clear: Sequence[tuple[float, float]], *, checked: bool) -> None:
        """`checked` says that a later view will put a miss right."""

        def within(spells: Sequence[tuple[float, float]]) -> float:
            return sum(max(0.0, min(end, t) - max(start, self._until)) for start, end in spells)

        rate = (UNSEEN_DOWN_A_HOLE if self._swallows else UNSEEN_A_SECOND) if checked else PLAYED_A_SECOND / 2
        blind_s = within([(spell.start, spell.end) for spell in self._span.blind])
        covered_s = max(0.0, t - self._until - within(clear))
        mean = covered_s * rate + blind_s * PLAYED_A_SECOND
        # Geometric, not Poisson: however long nothing was seen, that alone must not earn a point.
        self._gain([(mean / (1 + mean)) ** count / (1 + mean) for count in range(min(3 + int(8 * mean), BALLS + 1))])
        self._until = max(self._until, t)

    def _gain(self, gained: Chances) -> None:
        self._step(lambda held: ((held._replace(now=held.now + n), chance) for n, chance in enumerate(gained)))

    def _see(self, view: Sighted) -> None:
        last, most = self._last, likeliest(view.showing)
        if self._swallows:
            # A ball that is glimpsed may be on its way down.
            shows_none = 1 if view.covered else view.showing[0] + MISREAD
            self._step(lambda held: [(held, shows_none)])
        elif view.covered:
            self._step(lambda held: [(held, sum(view.showing[: held.now + 1]) + STIRRED ** max(most - held.now, 1))])
        else:
            (held_now, gained), (held_then, _) = _likelihoods(view), _likelihoods(last or view)

            def weighed(held: _Held) -> Iterator[tuple[_Held, float]]:
                # A ball may also have left, or never have been one.
                for now, left in ((held.now - gone, MISREAD**gone) for gone in range(held.now + 1)):
                    gain, weight = now - held.at_last_view, held_now(now)
                    if last and not view.changed:
                        # The same sight again is no new evidence, except in so far as it is read differently.
                        reread = (weight / held_then(now)) ** 0.5
                        weight = reread * (MISREAD + BURIED * 4 * min(view.hidden, 1)) ** abs(gain)
                    elif last:
                        more = most - likeliest(last.showing)
                        sticks = SAME_ERROR ** max(more, 1)
                        # In a heap that hides balls, one more may have been buried.
                        as_before = {more: 1, more + 1: min(view.hidden, 1) / 3}.get(gain, 0)
                        weight = ((1 - sticks) * weight + sticks * as_before * weight**0.25) * gained(gain)
                    # What is gone may have gone before the buzzer or after it.
                    times = {held.at_buzzer, held.at_buzzer and min(held.at_buzzer, now)}
                    yield from ((_Held(held.at_start, now, now, then), left * weight / len(times)) for then in times)

            self._step(weighed)
        self._last = last if view.covered else view

    def _step(self, outcomes: Callable[[_Held], Iterable[tuple[_Held, float]]]) -> None:
        accounts: dict[_Held, float] = defaultdict(float)
        for held, weight in self._accounts.items():
            for after, chance in outcomes(held):
                accounts[after] += weight * chance
        least = NEGLIGIBLE * max(accounts.values())
        self._accounts = {held: weight for held, weight in accounts.items() if weight >= least}


def _likelihoods(view: Sighted) -> tuple[Callable[[int], float], Callable[[int], float]]:
    """Of the view, for each number of balls in the basket and for each gain since the view before."""
    chances, most = added(view.showing, poisson(view.hidden)), likeliest(view.showing)

    def gained(gain: int) -> float:
        extra = ((fresh - max(gain, 0), chance) for fresh, chance in enumerate(view.fresh or ()))
        return sum(p * (STIRRED ** (n**0.5) if n > 0 else BURIED**-n) for n, p in extra) if view.fresh else 1.0

    return lambda count: chance_of(chances, count) + MISREAD ** max(abs(count - most), 1), gained
