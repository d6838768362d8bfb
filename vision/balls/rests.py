"""Watches one basket, and reports a view of it each time that it comes to lie clear and still."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from referee.attackboll.distributions import likeliest
from referee.attackboll.facts import Sighted
from referee.attackboll.rules import Basket
from vision.arrays import Points
from vision.balls.colours import Kind
from vision.balls.counter import Heap, heap_in, look_into, showing_in
from vision.balls.finder import Ball, Detections, View
from vision.balls.flights import RESTING

CLEAR = 0.06
"""The share of a basket that a hand or a spade may hide: less than a ball."""
SURELY_NOTHING_NEW = 0.8


@dataclass(frozen=True)
class Moment:
    """What is needed to take a close look at a basket."""

    t: float
    view: View
    empty: View | None
    width: float
    kind: Kind


class RestWatch:
    def __init__(self, basket: Basket, outline: Points) -> None:
        self.basket = basket
        self.heap = Heap()
        """As at the last clear view."""
        self._outline = outline
        self._viewed: View | None = None
        self._glance = self._glance_at_view = Heap()
        self._was_clear = self._as_viewed = False
        self._as_viewed_until = 0.0
        self._at_least = self._steady = 0

    def look_again(self) -> None:
        """Have the next clear view reported, changed or not."""
        self._as_viewed = False

    def is_due(self, t: float, sight: Detections, kind: Kind, *, settled: bool) -> bool:
        """Take in a look at the whole row. Says whether the basket now lies clear and still, and should be viewed.

        If the whole row has `settled`, a little of what passes for a hand is no hand.
        """
        before, self._glance = self._glance, showing_in(sight, self._outline, kind)
        was_clear, self._was_clear = self._was_clear, sight.cover_of(self._outline) < CLEAR * (1 + 4 * settled)
        self._steady = min(len(before.balls), len(self._glance.balls))
        self._as_viewed &= self._was_clear and _same(self._glance.pieces, self._glance_at_view.pieces)
        if self._as_viewed:
            self._as_viewed_until = t
        still = _same(before.balls, self._glance.balls, spare=len(before.balls) // 4)
        return was_clear and self._was_clear and still and not self._as_viewed

    def glimpse(self, t: float) -> Sighted | None:
        """Of a basket that is partly covered, if two looks running show more balls than it was known to hold."""
        if self._was_clear or self._steady <= self._at_least:
            return None
        self._at_least = self._steady
        return Sighted(self.basket, t, t, _rounded(self._glance.showing), covered=True)

    def view(self, now: Moment, *, covered: bool = False) -> Sighted:
        heap = heap_in(look_into(now.view, now.empty, self._outline, now.width, looks=4), self._outline, now.kind)
        if covered:
            return Sighted(self.basket, now.t, now.t, _rounded(heap.showing), covered=True)
        fresh, changed = None, True
        if self._viewed:
            since_then = look_into(now.view, self._viewed, self._outline, now.width, looks=2)
            fresh = _rounded(showing_in(since_then, self._outline, now.kind).showing)
            changed = fresh[0] < SURELY_NOTHING_NEW or not _same(
                heap.pieces, self.heap.pieces, spare=len(heap.balls) // 4
            )
        since, self._as_viewed_until = self._as_viewed_until, now.t
        self.heap, self._viewed, self._glance_at_view, self._as_viewed = heap, now.view, self._glance, True
        self._at_least = likeliest(heap.showing)
        return Sighted(self.basket, now.t, since, _rounded(heap.showing), round(heap.hidden, 3), fresh, changed)

    def had(self, ball: Ball) -> bool:
        """Whether the last view had a ball at this place."""
        return any(np.linalg.norm(ball.centre - old.centre) < RESTING * ball.width for old in self.heap.balls)


def _same(balls: Sequence[Ball], others: Sequence[Ball], spare: int = 0) -> bool:
    """Whether they lie in the same places, but for so many: in a deep heap a faint ball comes and goes."""
    paired = 0
    if balls and others:
        moved = cdist([ball.centre for ball in balls], [ball.centre for ball in others]) > RESTING * balls[0].width
        paired = int((~moved[linear_sum_assignment(moved)]).sum())
    return max(len(balls), len(others)) - paired <= spare


def _rounded(chances: Sequence[float]) -> tuple[float, ...]:
    """Short, for the journal."""
    return tuple(np.trim_zeros(np.round(chances, 4), "b").tolist())
