"""Follows the ball in play, by its colour alone, since in flight it is a blur. Lengths are in ball widths."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from referee.attackboll.facts import Arrival, BallEntered
from referee.attackboll.rules import Basket
from vision.arrays import Array, Points
from vision.balls.strip import Look, Strip, share_about
from vision.balls.window import depth_in

SMALLEST_BLOT, LARGEST_BLOT = 0.22, 3.5
"""Ball areas: from a ball half behind something to one smeared by its speed. A sleeve is larger."""
FASTEST, LONGEST_LEAP = 70.0, 6.0
"""A second, and between two sightings."""
RESURFACING = 2.0
"""A ball that vanished in plain view comes back near by or not at all. Further off is one that a hand uncovered."""
RESTING = 0.3
RESTING_S, STRAYING_S = 0.2, 0.7
"""How long a ball must be still in a basket, and outside, where a spade that passes for the field may wait."""
LOST_S = 0.35
"""A ball that is out of sight for less has only passed behind something."""
ROLLING_S = 1.2
"""A ball found outside the baskets this soon after one was lost from sight is that one."""
TRAVELLED = 1.2
"""A blot that has moved less may be a ball at rest that a hand uncovered."""
CARRIED = 0.5
"""The share of a ball's surroundings that is foreign when it lies on a spade."""
ON_SPADE = 0.55
"""The same share, of a square two balls wide with the ball in it."""
NEAR = 0.8
"""A ball that is lost this near a basket may have gone in."""
REBOUND = 0.6
"""A ball that is lost this much nearer the rim than it has been, and at the rim, may have bounced out over print."""
SHUT = 0.7
"""The share of a basket that is foreign when no ball could get in."""


@dataclass
class _Flight:
    first: Points
    at: Points
    seen: float
    resting_at: Points
    resting_since: float
    free_since: float
    """When it was last on a spade, or outside the baskets."""
    carried: bool = False
    travelled: bool = False
    deepest: float = 0
    """How far inside a basket it has been since it left the spade, in pixels."""
    fate: Arrival | None = None
    """What became of it, judged in the first frame without it."""


class Flights:
    def __init__(self, strip: Strip, outlines: Mapping[Basket, Points]) -> None:
        self._outlines = {basket: strip.window.local(outline) for basket, outline in outlines.items()}
        self._masks = {basket: strip.window.mask(outline) for basket, outline in outlines.items()}
        self._baskets = np.bitwise_or.reduce(list(self._masks.values()))
        self._strip = strip
        self._bare_at = np.zeros(self._baskets.shape)
        self._flights: list[_Flight] = []
        self._strays: list[Points] = []
        self._lost_at = -ROLLING_S
        self.last_motion = 0.0
        self.begin(strip.empty)

    @property
    def strays(self) -> int:
        """Balls that were seen to roll to rest outside the baskets, and still lie there."""
        return len(self._strays)

    def begin(self, look: Look) -> None:
        """Take all that has the balls' colour now for print, or for balls at rest."""
        self._print: Array = cv2.dilate(look.coloured, _square(1))
        self._known = self._print
        self._flights, self._strays = [], []

    def see(self, look: Look, ball_px: float) -> list[BallEntered]:
        # A ball has gone only where nothing foreign is near, since part of a hand may match the field. In a
        # basket even that is left to the next clear view.
        unsettled = cv2.dilate(look.foreign, _square(ball_px / 2)) | self._baskets
        self._known = self._print | (self._known & unsettled)
        self._strays = [at for at in self._strays if share_about(self._known, at, ball_px / 3) > 0.5]
        self._bare_at[self._strip.bare(look, ball_px)] = look.t
        cover = look.foreign & ~look.coloured
        self._follow(look.t, self._blots(look, cover, ball_px), cover, ball_px)
        entries = []
        for flight in list(self._flights):
            still_s = flight.seen - flight.resting_since
            if flight.seen < look.t and flight.fate is None:
                flight.fate = self._fate(flight, cover, ball_px)
            if look.t - flight.seen > LOST_S:
                entries += self._lose(flight, ball_px)
            elif not flight.carried and still_s >= (RESTING_S if self._basket(flight.at, 0) else STRAYING_S):
                entries += self._land(flight, look, ball_px)
        return entries

    def is_busy(self, basket: Basket, t: float) -> bool:
        """Whether a ball over this basket is moving, waits on its spade, or may yet come back into sight."""
        here = (flight for flight in self._flights if self._basket(flight.at, 0) is basket and flight.travelled)
        return any(
            flight.seen < t or t - flight.resting_since < (STRAYING_S if flight.carried else RESTING_S)
            for flight in here
        )

    def settle(self, basket: Basket, look: Look, ball_px: float) -> list[BallEntered]:
        """The basket lies clear, so whatever is over it is in it."""
        here = [flight for flight in self._flights if self._basket(flight.at, 0) is basket]
        self._known = np.where(self._masks[basket], cv2.dilate(look.coloured, _square(1)), self._known)
        return [entry for flight in here for entry in self._land(flight, look, ball_px)]

    def _blots(self, look: Look, cover: Array, ball_px: float) -> list[Points]:
        if not look.foreign.any():
            return []
        # A ball on its spade shows even over print or a heap of its own colour.
        on_spade = cv2.blur(cover * np.uint8(255), (int(2 * ball_px) | 1,) * 2) > 255 * ON_SPADE
        new: Array = look.coloured & (look.foreign & (self._known == 0) | on_spade)
        new = cv2.morphologyEx(new, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        # A line of print that the ball crosses cuts it in two.
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _square(ball_px / 4))
        _, _, boxes, middles = cv2.connectedComponentsWithStats(new)
        areas = boxes[1:, cv2.CC_STAT_AREA] / (np.pi * ball_px**2 / 4)
        return list(middles[1:][(areas > SMALLEST_BLOT) & (areas < LARGEST_BLOT)])

    def _follow(self, t: float, blots: list[Points], cover: Array, ball_px: float) -> None:
        pairs = [(np.linalg.norm(f.at - at) / ball_px, n, f) for f in self._flights for n, at in enumerate(blots)]
        unclaimed = set(range(len(blots)))
        for leap, index, flight in sorted(pairs, key=lambda pair: float(pair[0])):
            longest = RESURFACING if flight.fate is Arrival.VANISHED else LONGEST_LEAP
            if index in unclaimed and flight.seen < t and leap < min(1 + FASTEST * (t - flight.seen), longest):
                unclaimed.remove(index)
                self._move(flight, t, blots[index], cover, ball_px)
        for at in (blots[index] for index in unclaimed):
            self._flights.append(_Flight(at, at, t, at, t, t))
            self._move(self._flights[-1], t, at, cover, ball_px)

    def _move(self, flight: _Flight, t: float, at: Points, cover: Array, ball_px: float) -> None:
        flight.at, flight.seen, flight.fate = at, t, None
        flight.carried = share_about(cover, at, 0.9 * ball_px, 0.6 * ball_px) > CARRIED
        flight.travelled |= bool(np.linalg.norm(at - flight.first) > TRAVELLED * ball_px)
        if flight.carried or self._basket(at, 0) is None:
            flight.free_since, flight.deepest = t, 0
        else:
            flight.deepest = max(flight.deepest, self._depth(at))
        if np.linalg.norm(at - flight.resting_at) > RESTING * ball_px:
            flight.resting_at, flight.resting_since, self.last_motion = at, t, t

    def _fate(self, flight: _Flight, cover: Array, ball_px: float) -> Arrival:
        basket = self._basket(flight.at, 0)
        if basket is None or cover[self._masks[basket] > 0].mean() > SHUT:
            return Arrival.COVERED
        depth = self._depth(flight.at)
        if depth < min(flight.deepest - REBOUND * ball_px, ball_px):
            return Arrival.COVERED
        hidden = flight.carried or share_about(cover, flight.at, ball_px / 2) > CARRIED
        return Arrival.SLIPPED if hidden else Arrival.VANISHED

    def _lose(self, flight: _Flight, ball_px: float) -> list[BallEntered]:
        self._flights = [other for other in self._flights if other is not flight]
        self._lost_at = flight.seen if flight.travelled else self._lost_at
        basket = self._basket(flight.at, NEAR * ball_px)
        if basket is None or not flight.travelled or flight.fate is None:
            return []
        after = flight.free_since if flight.fate is Arrival.VANISHED else flight.seen
        return [BallEntered(basket, flight.fate, after, flight.seen)]

    def _land(self, flight: _Flight, look: Look, ball_px: float) -> list[BallEntered]:
        self._flights = [other for other in self._flights if other is not flight]
        spot: Array = cv2.circle(
            np.zeros_like(self._known), np.round(flight.at).astype(int).tolist(), int(ball_px), (1,), -1
        )
        self._known = self._known | (spot & cv2.dilate(look.coloured, _square(1)))
        basket = self._basket(flight.at, 0)
        if basket is None:
            played = flight.travelled or flight.resting_since - self._lost_at < ROLLING_S
            self._strays += [flight.at] if played else []
            return []
        by = flight.resting_since
        if flight.travelled:
            return [BallEntered(basket, Arrival.LANDED, min(flight.free_since, by), by)]
        x, y = np.round(flight.at).astype(int)
        return [BallEntered(basket, Arrival.GLIMPSED, min(float(self._bare_at[y, x]), by), by)]

    def _depth(self, at: Points) -> float:
        return max(depth_in(outline, at) for outline in self._outlines.values())

    def _basket(self, at: Points, slack: float) -> Basket | None:
        return next((basket for basket, outline in self._outlines.items() if depth_in(outline, at) > -slack), None)


def _square(reach: float) -> Array:
    return np.ones((2 * int(reach) + 1,) * 2, np.uint8)
