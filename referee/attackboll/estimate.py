"""One estimate for a round: a probability for each basket's count at the buzzer, from all that was seen.

A basket is a hidden Markov chain. Balls seen entering and the passing of unseen time add to it; views at rest weigh
what it then holds, and how much it gained. Whether the baskets swallow their balls, and whether the balls roll about
in them, are hypotheses like any other, on which all three baskets bear.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from referee.attackboll.distributions import Distribution, added, likeliest, mean_of, poisson, probability_of
from referee.attackboll.facts import Arrival, BallEntered, Blind, Sighted
from referee.attackboll.rules import BALLS, Basket
from referee.attackboll.trust import FITTED, Trust

DOWN_A_HOLE = {Arrival.LANDED: 0.85, Arrival.VANISHED: 0.985, Arrival.SLIPPED: 0.65, Arrival.COVERED: 0.3}
"""The chance that a ball whose way ended so is in a basket that swallows its balls."""
IN_A_HOLES_MOUTH = 0.45
"""The same for a ball that showed there, though its way was not seen."""
BY_A_HOLE = {Arrival.LANDED: 0.05, Arrival.SLIPPED: 0.6, Arrival.COVERED: 0.7}
"""How much each ending speaks against holes, down which balls mostly vanish in plain view."""
FALL_S = 0.25
"""From the last sight of a ball on its spade to its landing, give or take as much."""
ONE_AT_A_TIME_S = 0.7
"""An entry that follows another much sooner is the same ball, lost and found again."""
UNSEEN_DOWN_A_HOLE, PLAYED_A_SECOND = 0.003, 0.2
"""Balls a second that go down a covered hole unseen; and all that get into a basket, as in a blind spell."""
HOLES = 0.1
"""The chance that baskets of which nobody has said anything swallow their balls."""
AGREEING = 0.1
"""The last clear view agrees with the running count if, taken alone, it gives that count this chance."""
TOO_MANY = 0.01
"""The odds of a thirteenth ball: people do play with too many."""
NEGLIGIBLE = 1e-6
_MOST = 2 * BALLS + 1

Spells = Sequence[tuple[float, float]]


class _Held(NamedTuple):
    """One account of a basket: how many balls it held at these times."""

    at_start: int
    at_last_view: int
    now: int
    at_buzzer: int | None = None

    def after(self, gain: int) -> "_Held":
        return _Held(self.at_start, self.at_last_view, min(self.now + gain, _MOST - 1), self.at_buzzer)


class _Ways(NamedTuple):
    """How the baskets and the balls of a round behave."""

    swallows: bool
    stirs: float = 0
    """The chance that a change in a basket pushes the balls that lay there."""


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
    trust: Trust = FITTED,
) -> Estimate:
    """`settled` are the counts that a person set: they leave the fewer balls for the other baskets."""
    entries = (fact for facts in seen.values() for fact in facts if isinstance(fact, BallEntered))
    suspected = HOLES * math.prod(BY_A_HOLE.get(entry.arrival, 1) for entry in entries)
    solid, hollow = (1 - HOLES, suspected) if holes is None else (float(not holes), float(holes))
    priors = {
        _Ways(False, trust.stirred): solid * (1 - trust.rolling),
        _Ways(False, trust.rolled): solid * trust.rolling,
    }
    priors[_Ways(True)] = hollow
    chances = {basket: [0.0] * _MOST for basket in Basket}
    for ways, prior in (each for each in priors.items() if each[1]):
        weighed = {basket: _Chain(span, ways, trust).weigh(seen[basket]) for basket in Basket}
        for basket, weights in weighed.items():
            others = [sum(each) for other, each in weighed.items() if other is not basket]
            for count, weight in enumerate(weights):
                chances[basket][count] += prior * weight * others[0] * others[1]
    chances |= {basket: [0.0] * count + [1.0] for basket, count in settled.items()}
    chances = {basket: [weight / sum(weights) for weight in weights] for basket, weights in chances.items()}
    return Estimate(_within_twelve(chances), sum(map(likeliest, chances.values())) > BALLS)


def _within_twelve(chances: Mapping[Basket, Distribution]) -> dict[Basket, list[float]]:
    narrowed = {}
    for basket, own in chances.items():
        elsewhere = added(*(each for other, each in chances.items() if other is not basket))
        narrowed[basket] = [
            chance * (sum(elsewhere[: max(BALLS + 1 - count, 0)]) + TOO_MANY) for count, chance in enumerate(own)
        ]
    return narrowed


class _Chain:
    def __init__(self, span: Span, ways: _Ways, trust: Trust) -> None:
        self._span, (self._swallows, self._stirs), self._trust = span, ways, trust
        self._accounts = {_Held(0, 0, 0): 1.0}
        self._last: Sighted | None = None
        self._reading = [1.0] * _MOST
        """What the views since the last change make of each count."""
        self._until = span.start
        """Unseen arrivals have been allowed for up to this time."""

    def weigh(self, seen: Sequence[BallEntered | Sighted]) -> list[float]:
        """For each count at the buzzer, the chance of it and of all that was seen."""
        span = self._span
        views = [fact for fact in seen if isinstance(fact, Sighted) and not fact.covered]
        if (before := [view for view in views if view.at < span.start]) and not self._swallows:
            self._last = before[-1]
            # A doubtful ball in a basket that should be empty is no ball.
            self._accounts = {_Held(*[min(likeliest(self._last.showing), BALLS)] * 3): 1.0}
        # A ball does not both come unseen and leave no trace.
        clear = [(earlier.at, later.since if later.changed else later.at) for earlier, later in pairwise(views)]
        changed = (view for view in views if view.changed and view.at > span.start + FALL_S and not self._swallows)
        changes = [(min(view.since, view.at - 1e-3), view.at) for view in changed]
        for t, fact in sorted(self._events(seen), key=lambda event: event[0]):
            self._pass_time(t, clear, changes, checked=span.unseen_until is None or any(view.at >= t for view in views))
            if isinstance(fact, Sighted):
                self._see(fact)
            elif fact is None:
                self._accounts = {held._replace(at_buzzer=held.now): p for held, p in self._accounts.items()}
            else:
                self._enter(fact)
        weights = [0.0] * _MOST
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
        if probability_of(alone, running) < AGREEING:
            count = likeliest(weights) + likeliest(alone) - running
            weights[min(max(count, 0), 2 * BALLS)] += sum(weights) / 4
        return weights

    def _events(self, seen: Sequence[BallEntered | Sighted]) -> Iterator[tuple[float, Sighted | float | None]]:
        """Views, the chance of each entry, and None for the buzzer once there is anything after it."""
        span = self._span
        last = max([span.unseen_until or span.start, *(spell.end for spell in span.blind)])
        for fact, stays in zip(seen, self._staying(seen), strict=True):
            if isinstance(fact, Sighted):
                t = fact.at
                yield from [(t, fact)] * (t >= span.start)
                yield from [(t, stays)] * (stays > 0 and span.start <= t < span.buzzer)
            else:
                plain = fact.arrival in (Arrival.LANDED, Arrival.VANISHED)
                t, (lands, slack) = fact.by, (fact.by, FALL_S / 2) if plain else (fact.by + FALL_S / 2, 2 * FALL_S)
                in_time = min(max(0.5 + (span.buzzer - lands) / (2 * slack), 0), 1)
                stays *= t >= span.start
                yield from [(min(t, span.buzzer - 1e-6), stays * in_time)] * (in_time > 0)
                yield from [(max(t, span.buzzer + 1e-6), stays * (1 - in_time))] * (in_time < 1)
                t = t if in_time == 1 else max(t, span.buzzer)
            last = max(last, t)
        yield last, 0.0
        if last >= span.buzzer:
            yield span.buzzer - 1e-7, None

    def _staying(self, seen: Sequence[BallEntered | Sighted]) -> Iterator[float]:
        """For each fact, the chance that it stands for one more ball."""
        earlier: list[tuple[float, float]] = []
        entries = [(fact.by, 1.0) for fact in seen if isinstance(fact, BallEntered)]
        for fact in seen:
            t, stays = fact.by if isinstance(fact, BallEntered) else fact.at, 0.0
            if isinstance(fact, BallEntered):
                stays = DOWN_A_HOLE.get(fact.arrival, 0) if self._swallows else getattr(self._trust, fact.arrival, 0)
            elif self._swallows and likeliest(fact.showing):
                stays = IN_A_HOLES_MOUTH * (1 - fact.showing[0]) * _is_another(t, entries)
            if stays:
                stays *= _is_another(t, earlier)
                earlier.append((t, stays))
            yield stays

    def _pass_time(self, t: float, clear: Spells, changes: Spells, *, checked: bool) -> None:
        """The basket changed at some moment of each of the `changes`. If `checked`, a later view will mend a miss."""

        def within(spells: Spells) -> float:
            return sum(max(0.0, min(end, t) - max(start, self._until)) for start, end in spells)

        unseen = UNSEEN_DOWN_A_HOLE if self._swallows else self._trust.unseen_a_second
        rate = unseen if checked else PLAYED_A_SECOND / 2
        blind_s = within([(spell.start, spell.end) for spell in self._span.blind])
        covered_s = max(0.0, t - self._until - within(clear))
        changed = sum(within([(start, end)]) / (end - start) for start, end in changes)
        mean = covered_s * rate + blind_s * PLAYED_A_SECOND + changed * self._trust.unseen_at_a_change
        self._gain_unseen(mean * (self._trust.late if t > self._span.buzzer else 1))
        self._until = max(self._until, t)

    def _gain_unseen(self, mean: float) -> None:
        # Geometric, not Poisson: however long nothing was seen, that alone must not earn a point.
        odds = [(mean / (1 + mean)) ** count for count in range(min(3 + int(8 * mean), BALLS + 1))]
        if mean:
            self._step(lambda held: ((held.after(gain), each) for gain, each in enumerate(odds)))

    def _enter(self, stays: float) -> None:
        no_stir = 1 if self._swallows else self._trust.no_stir
        self._step(lambda held: [(held, 1 - stays), (held.after(1), stays * no_stir**held.now)])

    def _see(self, view: Sighted) -> None:
        trust, most = self._trust, likeliest(view.showing)
        if self._swallows:
            # A ball that is glimpsed may be on its way down.
            shows_none = 1 if view.covered else view.showing[0] + trust.misread
            self._step(lambda held: [(held, shows_none)])
        elif view.covered:
            showing, phantom = view.showing, trust.phantom
            self._step(lambda held: [(held, sum(showing[: held.now + 1]) + phantom ** max(most - held.now, 1))])
        else:
            self._see_clear(view)
        self._last = self._last if view.covered else view

    def _see_clear(self, view: Sighted) -> None:
        trust, most, before = self._trust, likeliest(view.showing), self._reading
        alone = added(view.showing, poisson(view.hidden))
        reading = [probability_of(alone, count) + trust.misread ** max(abs(count - most), 1) for count in range(_MOST)]
        if view.changed or not self._last:
            taken_over = trust.same_error
        else:
            # The same sight again is no new evidence, except in so far as it is read differently.
            reading = [old * (new / old) ** trust.reread for old, new in zip(before, reading, strict=True)]
            taken_over = 1
        gained = cache(partial(_gained, trust, self._stirs, view, self._last))

        def weighed(held: _Held) -> Iterator[tuple[_Held, float]]:
            # A ball may also have left, or never have been one.
            for now in range(held.now + 1):
                weight = reading[now] / before[held.at_last_view] ** taken_over * gained(now - held.at_last_view)
                # What is gone may have gone before the buzzer or after it.
                times = {held.at_buzzer, held.at_buzzer and min(held.at_buzzer, now)}
                weight *= trust.misread ** (held.now - now) / len(times)
                yield from ((_Held(held.at_start, now, now, then), weight) for then in times)

        self._step(weighed)
        self._reading = reading

    def _step(self, outcomes: Callable[[_Held], Iterable[tuple[_Held, float]]]) -> None:
        accounts: dict[_Held, float] = defaultdict(float)
        for held, weight in self._accounts.items():
            for after, chance in outcomes(held):
                accounts[after] += weight * chance
        least = NEGLIGIBLE * max(accounts.values())
        self._accounts = {held: weight for held, weight in accounts.items() if weight >= least}


def _is_another(t: float, balls: Iterable[tuple[float, float]]) -> float:
    """The chance that a ball at this time is none of these, which are times and chances."""
    return math.prod(1 - chance * math.exp(-(((t - then) / ONE_AT_A_TIME_S) ** 4)) for then, chance in balls)


def _gained(trust: Trust, stirs: float, view: Sighted, last: Sighted | None, gain: int) -> float:
    """How well it fits two views that the basket gained so many balls between them."""
    if last is None:
        return 1.0
    if not view.changed:
        doubt = view.hidden + 1 - max(view.showing)
        return (trust.unnoticed + trust.unnoticed_in_doubt * doubt / (doubt + trust.doubtful)) ** abs(gain)
    more = mean_of(view.showing) + view.hidden - mean_of(last.showing) - last.hidden
    old = likeliest(last.showing)

    def of_extra(extra: int) -> float:
        """That so many more balls look new than are."""
        if extra <= 0:
            return (1 - stirs * (old > 0)) * trust.buried**-extra
        return stirs / old if extra <= old else trust.phantom ** (extra - old) / 2

    as_fresh = sum(p * of_extra(n - max(gain, 0)) for n, p in enumerate(view.fresh)) if view.fresh else 1
    return float(as_fresh * trust.other_gain ** abs(gain - more))
