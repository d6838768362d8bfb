"""Watches one basket, and counts it whenever it has changed and lies still and clear."""

from collections.abc import Callable

import cv2
import numpy as np

from referee.attackboll.facts import Rested
from referee.attackboll.rules import Basket, Tally
from vision.arrays import Array, Points
from vision.balls.counter import Heap
from vision.balls.strip import Look, Strip

STILL_S = 0.19
CHANGED = 0.11
"""A difference of `Look.detail` that noise does not reach."""
CHANGED_AREA = 0.06
"""Ball areas that must change for the basket to have changed: the thin edge of one disc on another."""
RIM_PX = 5
"""Of the strip, either side of an outline."""
RIM_COVERED = 0.3
"""The share of the rim's edges that is missing when something lies across it. A ball perched there hides less."""
REACHING_IN, LYING_IN = 0.6, 2.0
"""Ball areas of a basket that may be hidden by something that comes from outside, and by anything at all."""
SAME_PLACE = 0.2
"""Ball widths."""


class RestWatcher:
    def __init__(self, basket: Basket, outline: Points, strip: Strip) -> None:
        self.basket = basket
        self.heap = Heap(Tally.exactly(0))
        """As at the last clear view."""
        self.wanted = True
        """Whether the next clear view is to be reported even if nothing has changed."""
        self._strip = strip
        whole = strip.window.mask(outline)
        x, y, width, height = cv2.boundingRect(whole)
        left, top = max(x - 3 * RIM_PX, 0), max(y - 3 * RIM_PX, 0)
        self._corner = np.array([left, top])
        self._about = np.s_[top : y + height + 3 * RIM_PX, left : x + width + 3 * RIM_PX]
        self._inside = whole[self._about]
        grown = cv2.dilate(self._inside, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * RIM_PX + 1,) * 2))
        self._rim, self._beyond = grown - self._inside, 1 - grown
        self._still = strip.empty
        self._counted: tuple[Look, Heap] | None = None
        self._reported: Look | None = None
        self._last_clear = 0.0

    def is_clear(self, look: Look, ball_px: float, count: Callable[[], Heap]) -> bool:
        """Whether the basket lies still with nothing over it. Calls `count` only if what it holds looks new."""
        if self._differs(look, self._still, ball_px) or look.t < self._still.t:
            self._still = look
        if look.t - self._still.t < STILL_S or self._strip.missing_edges(look, self._about, self._rim) > RIM_COVERED:
            return False
        if self._counted is None or self._differs(look, self._counted[0], ball_px):
            self._counted = (look, count())
        return not self._is_covered(look, self._counted[1], ball_px)

    def report(self, look: Look, ball_px: float) -> Rested | None:
        """After `is_clear`: the view, if it is new or wanted."""
        assert self._counted
        since, self._last_clear = self._last_clear, look.t
        changed = self._reported is None or self._differs(look, self._reported, ball_px)
        if not (changed or self.wanted):
            return None
        before = self.heap
        if changed:
            self._reported, self.heap = look, self._counted[1]
        self.wanted = False
        return Rested(self.basket, look.t, since, self.heap.tally, _fresh(before, self.heap), self.heap.can_hide)

    def _differs(self, look: Look, other: Look, ball_px: float) -> bool:
        changed = cv2.absdiff(look.detail[self._about], other.detail[self._about]) > CHANGED
        return bool(np.count_nonzero(changed & (self._inside > 0)) > CHANGED_AREA * np.pi * ball_px**2 / 4)

    def _is_covered(self, look: Look, heap: Heap, ball_px: float) -> bool:
        cover: Array = look.foreign[self._about] & ~look.coloured[self._about]
        for ball in heap.balls + heap.others:
            middle = np.round(self._strip.window.local(ball.centre) - self._corner).astype(int).tolist()
            cv2.circle(cover, middle, round(0.62 * ball_px), (0,), -1)
        _, parts = cv2.connectedComponents(cv2.morphologyEx(cover, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)))
        within = parts[(self._inside > 0) & (parts > 0)]
        reaching = np.isin(within, parts[self._beyond > 0]).sum()
        ball_area = np.pi * ball_px**2 / 4
        return bool(reaching > REACHING_IN * ball_area or len(within) > LYING_IN * ball_area)


def _fresh(before: Heap, now: Heap) -> int:
    return sum(
        all(np.linalg.norm(ball.centre - old.centre) > SAME_PLACE * ball.width for old in before.balls)
        for ball in now.balls
    )
