"""One estimate for a round: a probability for each basket's count at the buzzer, from all that was seen.

It is the forward algorithm with a beam. A story says where each ball went: into one of the baskets, in time or late,
or beside them. A tip splits each story by its ball's fate, and a view of a basket weighs what the story has put there.
Whether the baskets swallow their balls, and whether the balls roll about in them, is part of the story.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from referee.attackboll.distributions import added, likeliest, mean_of, poisson, probability_of
from referee.attackboll.facts import Blind, Sighted, Tipped
from referee.attackboll.rules import BALLS, Basket
from referee.attackboll.weights import FITTED, Weights

PLAYED_A_SECOND = 0.15
"""Balls that get into a basket, as in a blind spell."""
HOLES = 0.2
"""The probability that baskets of which nobody has said anything swallow their balls."""
TOO_MANY, MISCOUNTED = 0.02, 0.05
"""The odds of each ball beyond twelve, as people do play with too many; and of a story that a person contradicts."""
BEAM, NEGLIGIBLE = 150, 1e-5


@dataclass(frozen=True)
class Span:
    """A round's times."""

    start: float
    buzzer: float
    blind: tuple[Blind, ...] = ()
    gave_up: bool = False
    """Whether no more views will come."""


class _Held(NamedTuple):
    """The balls in one basket: all, those that came since its last clear view, and those from outside the round."""

    now: int
    gained: int
    late: int


class _Story(NamedTuple):
    stirs: float | None
    """The probability that a change in a basket pushes the balls that lay there. None if the baskets swallow them."""
    played: int
    held: tuple[_Held, ...]

    def having(self, basket: int, held: _Held, played: int) -> "_Story":
        return _Story(self.stirs, self.played + played, (*self.held[:basket], held, *self.held[basket + 1 :]))


_Outcomes = Callable[[_Story], Iterator[tuple[_Story, float]]]


def estimate(
    seen: Sequence[Tipped | Sighted],
    span: Span,
    holes: bool | None,
    settled: Mapping[Basket, int],
    weights: Weights = FITTED,
) -> dict[Basket, list[float]]:
    """`settled` are the counts that a person set: they leave the fewer balls for the other baskets."""
    seen = sorted(seen, key=lambda fact: fact.at)
    views = [[fact for fact in seen if isinstance(fact, Sighted) and fact.basket is each] for each in Basket]
    baskets = [_BasketModel(index, own, span, weights) for index, own in enumerate(views)]
    first, swallow = (
        tuple(_Held(each.at_start, 0, each.at_start) for each in baskets),
        HOLES if holes is None else float(holes),
    )
    stories = {_Story(stirs, 0, first): (1 - swallow) / 2 for stirs in (weights.stirred, weights.rolled)}
    stories[_Story(None, 0, first)] = swallow
    for fact in (fact for fact in seen if fact.at >= span.start):
        if isinstance(fact, Tipped):
            stories = _step(stories, _tip(fact, span, weights))
        else:
            stories = _step(stories, baskets[list(Basket).index(fact.basket)].until(fact.at, fact))
    last = max([span.buzzer if span.gave_up else span.start, *(spell.end for spell in span.blind)])
    for basket in baskets:
        stories = _step(stories, basket.until(last, None))
    totals = {basket: [0.0] * (2 * BALLS + 1) for basket in Basket}
    for story, weight in stories.items():
        own = dict(zip(Basket, (max(held.now - held.late, 0) for held in story.held), strict=True))
        counts = own | dict(settled)
        over = max(story.played, sum(counts.values())) - BALLS
        weight *= TOO_MANY ** max(over, 0) * MISCOUNTED ** sum(counts[each] != own[each] for each in Basket)
        for each, count in counts.items():
            totals[each][min(count, 2 * BALLS)] += weight
    return {basket: [weight / sum(each) for weight in each] for basket, each in totals.items()}


def _step(stories: Mapping[_Story, float], outcomes: _Outcomes) -> dict[_Story, float]:
    after: dict[_Story, float] = defaultdict(float)
    for story, weight in stories.items():
        for outcome, probability in outcomes(story):
            after[outcome] += weight * probability
    best = max(after.values())
    likely = nlargest(BEAM, after, key=after.__getitem__)
    return {story: after[story] / best for story in likely if after[story] > NEGLIGIBLE * best}


def _tip(tip: Tipped, span: Span, weights: Weights) -> _Outcomes:
    said = (*tip.into, tip.missed)
    error = weights.tip_error * sum(said)
    floors = (*(error * (0.1 + each) / (0.1 + max(said)) for each in tip.into), error, error / 4)
    fates = zip((*said, max(1 - sum(said), 0)), floors, strict=True)
    *into, missed, nothing = ((p + floor) ** weights.tip_scale for p, floor in fates)
    late = 0.5 + 0.5 * math.tanh((tip.at - span.buzzer) / (tip.spread + weights.timing_s))
    ways = [(at, m, p * q) for at, p in enumerate(into) for m, q in enumerate((1 - late, late)) if p * q > NEGLIGIBLE]

    def outcomes(story: _Story) -> Iterator[tuple[_Story, float]]:
        yield story, nothing
        yield story._replace(played=story.played + 1), missed
        for basket, is_late, p in ways:
            now, gained, too_late = story.held[basket]
            yield story.having(basket, _Held(now + 1, gained + (story.stirs is not None), too_late + is_late), 1), p

    return outcomes


class _BasketModel:
    """What one basket's views make of a story, with the balls that came or left unseen before each."""

    def __init__(self, index: int, views: Sequence[Sighted], span: Span, weights: Weights) -> None:
        self._index, self._span, self._weights, self._until = index, span, weights, span.start
        clear = [view for view in views if not view.covered]
        before = [view for view in clear if view.at < span.start]
        # A doubtful ball in a basket that should be empty is no ball.
        self.at_start = min(likeliest(before[-1].showing), BALLS) if before else 0
        self._earlier = {later: earlier for earlier, later in pairwise(clear)}
        self._powers: dict[Sighted, float] = {}
        """Views err alike, so the last counts most; and the same sight again is no new evidence."""
        left = 1.0
        for view in reversed(clear):
            self._powers[view] = left if view.changed or view not in self._earlier else left * weights.reread
            left = 1 - weights.same_error if view.changed else left - self._powers[view]

    def until(self, end: float, view: Sighted | None) -> _Outcomes:
        """From the last view's time to this one."""
        span, weights = self._span, self._weights
        start = self._until if view is None or view.covered else min(max(view.since, self._until), end)
        blind_s = sum(max(0.0, min(spell.end, end) - max(spell.start, self._until)) for spell in span.blind)
        after = min(max((end - span.buzzer) / max(end - start, 1e-3), 0), 1)
        is_clear, self._until = bool(view and not view.covered), max(self._until, end)

        @cache
        def passed(stirs: float | None, held: _Held) -> list[tuple[_Held, int, float]]:
            rate = weights.unseen_down_a_hole if stirs is None else weights.unseen_a_second if view else PLAYED_A_SECOND
            mean = max(0.0, end - start) * rate + blind_s * PLAYED_A_SECOND
            if view and view.changed:
                mean += weights.unseen_at_a_change * (1 - view.showing[0] if stirs is None else 1)
            # Geometric, not Poisson: however long nothing was seen, that alone must not earn a point.
            in_time, late = (each / (1 + each) for each in (mean * (1 - after), mean * after * weights.late))
            changes = [(n + m, m, in_time**n * late**m) for n in range(BALLS + 1) for m in range(3 if late else 1)]
            # A ball may have been knocked out, or taken out after the buzzer.
            gone = range(-held.now, 0) if is_clear and stirs is not None else ()
            changes += [(n, n * m, weights.misread * abs(1 - m - after)) for n in gone for m in (0, 1)]
            outcomes = []
            for change, too_late, p in (each for each in changes if each[2] > NEGLIGIBLE / 100):
                now, gained = held.now + change, held.gained + change
                then = _Held(now, 0 if is_clear or stirs is None else gained, held.late + too_late)
                outcomes.append((then, max(change, 0), p * (self._fit(view, stirs, now, gained) if view else 1)))
            least = 100 * NEGLIGIBLE * max(p for *_, p in outcomes)
            return [each for each in outcomes if each[2] > least]

        at = self._index
        return lambda story: ((story.having(at, held, n), p) for held, n, p in passed(story.stirs, story.held[at]))

    def _fit(self, view: Sighted, stirs: float | None, now: int, gained: int) -> float:
        """How well it fits the view that the basket holds so many balls, and has gained so many since the last."""
        weights, most, last = self._weights, likeliest(view.showing), self._earlier.get(view)
        at_least = sum(view.showing[: now + 1]) + weights.phantom ** max(most - now, 1)
        if view.covered or stirs is None:
            # A ball that is glimpsed may be on its way down a hole, but none lies there.
            return at_least * (1 if view.covered else min(view.showing[0] + weights.phantom**most, 1))
        alone = probability_of(added(view.showing, poisson(view.hidden)), now)
        fit: float = (alone + weights.misread ** max(abs(now - most), 1)) ** self._powers[view]
        if last is None or not view.changed:
            doubt = view.hidden + 1 - max(view.showing)
            unnoticed = weights.unnoticed + weights.unnoticed_in_doubt * doubt / (doubt + weights.doubtful)
            return fit * unnoticed ** abs(gained) if last else fit
        more, old = mean_of(view.showing) + view.hidden - mean_of(last.showing) - last.hidden, likeliest(last.showing)

        def of_extra(extra: int) -> float:
            """That so many more balls look new than are."""
            if extra <= 0:
                return (1 - stirs * (old > 0)) * weights.buried**-extra
            return stirs / old if extra <= old else weights.phantom ** (extra - old) / 2

        as_fresh = sum(p * of_extra(n - max(gained, 0)) for n, p in enumerate(view.fresh)) if view.fresh else 1
        return float(fit * as_fresh * weights.other_gain ** abs(gained - more))
