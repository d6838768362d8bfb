"""Watches one basket, and reports a view of it each time that it comes to lie clear and still."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from referee.attackboll.distributions import likeliest
from referee.attackboll.facts import Sighted
from referee.attackboll.rules import Basket
from vision.arrays import Picture, Points
from vision.balls.colours import Kind
from vision.balls.counter import Heap, heap_in, look_into, showing_in, window_about
from vision.balls.finder import Ball, View
from vision.balls.maps import BALL_PX

CLEAR, SHUT = 0.06, 0.7
"""The share of a basket that a hand or a spade may hide, which is less than a ball; and at which none is looked for."""
GLANCE_S = 0.09
RESTING = 0.2
"""A ball that has moved by less of its width lies still."""
STIR = 10
"""Grey levels. If no place a third of a ball wide has changed by as much, the last look still holds."""
SURELY_NOTHING_NEW = 0.8


@dataclass(frozen=True)
class Moment:
    """What is needed to take a close look at a basket."""

    t: float
    view: View
    empty: View | None
    width: float
    kind: Kind


class BasketWatch:
    def __init__(self, basket: Basket, outline: Points) -> None:
        self.basket = basket
        self.heap = Heap()
        """As at the last clear view."""
        self._outline = outline
        self._viewed: View | None = None
        self._glance = self._glance_at_view = Heap()
        self._was_clear = self._as_viewed = False
        self._picture: Picture | None = None
        self._as_viewed_until, self._glanced_at, self._cover = 0.0, -np.inf, 1.0
        self._at_least = self._steady = 0

    def look_again(self) -> None:
        """Have the next clear view reported, changed or not."""
        self._as_viewed = False

    def is_due(self, now: Moment, cover: float, *, settled: bool) -> bool:
        """Says whether the basket lies clear and still, and should be viewed. `cover` is the motion net's word.

        If the whole row has `settled`, a little of what passes for a hand is no hand.
        """
        if now.t < self._glanced_at + GLANCE_S:
            return False
        self._glanced_at, before, window = now.t, self._glance, window_about(self._outline, now.width)
        if cover > SHUT and not settled:
            self._glance, self._cover, self._picture = Heap(), cover, None
        elif has_stirred(picture := window.cut(now.view.picture, now.view.pose), self._picture, BALL_PX):
            seen = replace(look_into(now.view, now.empty, self._outline, now.width, looks=1), least=0)
            self._glance, self._cover = showing_in(seen, self._outline, now.kind), seen.cover_of(self._outline)
            self._picture = picture
        was_clear, self._was_clear = self._was_clear, self._cover < CLEAR * (1 + 4 * settled)
        self._steady = min(len(before.balls), len(self._glance.balls))
        self._as_viewed &= self._was_clear and _same(self._glance.pieces, self._glance_at_view.pieces)
        if self._as_viewed:
            self._as_viewed_until = now.t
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


def has_stirred(picture: Picture, earlier: Picture | None, ball_px: float) -> bool:
    if earlier is None or earlier.shape != picture.shape:
        return True
    change = cv2.blur(cv2.subtract(picture, earlier, dtype=cv2.CV_16S), (round(ball_px / 3),) * 2)
    return bool(np.abs(change).max() >= STIR)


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
