"""Follows the ball in play from look to look, and says how its way ended. Lengths are in ball widths."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from referee.attackboll.facts import Arrival, BallEntered
from referee.attackboll.rules import Basket
from vision.arrays import Points
from vision.balls.finder import Ball, Detections
from vision.balls.window import depth_in

LONGEST_LEAP = 3.0
"""Between two sightings."""
RESTING = 0.2
"""A ball that has moved less lies still."""
LOST_S = 0.3
"""A ball that is out of sight for less has only passed behind something, and one still for less may be waiting."""
REMEMBERED_S = 4.0
"""So long a ball that lies on the field may be out of sight, and still be known again by its place."""
NEAR = 0.9
"""A ball that is lost this near a basket may have gone in, and one that has moved as far is in play."""
CARRIED = 0.3
"""The share of a square two balls wide that a spade covers when the ball in its middle lies on it."""
SHUT = 0.7
"""The share of a basket that is covered when no ball could get in."""


@dataclass
class _Flight:
    first: Points
    ball: Ball
    seen: float
    way: Points
    """Its last step."""
    outside_at: float
    """When it was last on a spade, or outside the baskets."""
    carried: bool
    moved_at: float
    travelled: bool = False
    arrived_at: float = 0.0
    """When it last made a step of half its width: rolling about in the basket is slower."""
    deepest: float = 0.0
    """How far inside a basket it has been since it left the spade."""
    fates: Mapping[Basket, Arrival] | None = None
    """What became of it, judged in the first look without it."""
    astray: bool = False
    """It has come to rest beside the baskets. When a spade uncovers it, it is not the ball that was just tipped."""


class Flights:
    def __init__(self, outlines: Mapping[Basket, Points]) -> None:
        self._outlines = outlines
        self._flights: list[_Flight] = []
        self.last_motion = 0.0
        self.played = 0
        """Balls that were seen on their way. One that was lost and found again counts twice."""

    def see(self, t: float, sight: Detections, balls: Sequence[Ball], empty: Collection[Basket]) -> list[BallEntered]:
        """`balls` leaves out those that lie as at the baskets' last views, which found these baskets `empty`."""
        unclaimed = set(range(len(balls)))
        if self._flights and balls:
            leaps = np.array([[_leap(flight, ball) for ball in balls] for flight in self._flights])
            for row, column in zip(*linear_sum_assignment(np.minimum(leaps, LONGEST_LEAP) ** 0.5), strict=True):
                if leaps[row, column] < LONGEST_LEAP:
                    unclaimed.remove(column)
                    self._move(self._flights[row], t, sight, balls[column])
        for ball in (balls[index] for index in sorted(unclaimed)):
            # What first shows inside a basket was lying there under a hand, unless the basket held nothing.
            new = ball.inside < 0.5 or any(self._depth(ball, basket) > 0 for basket in empty)
            if (carried := _is_carried(sight, ball)) or new:
                self._flights.append(_Flight(ball.centre, ball, t, np.zeros(2), t, carried, t))
        entries = [entry for flight in self._flights for entry in self._ending(flight, t, sight)]
        kept = (each for each in self._flights if t - each.seen <= (REMEMBERED_S if each.astray else LOST_S))
        self._flights = [each for each in kept if not self._has_landed(each)]
        return entries

    def is_busy(self, basket: Basket, t: float) -> bool:
        """Whether a ball in play is over this basket, or may yet come back into sight there."""
        here = (flight for flight in self._flights if flight.travelled and self._depth(flight.ball, basket) > 0)
        return any(flight.seen < t or t - flight.moved_at < 2 * LOST_S for flight in here)

    def _move(self, flight: _Flight, t: float, sight: Detections, ball: Ball) -> None:
        flight.way, flight.ball, flight.seen, flight.fates = ball.centre - flight.ball.centre, ball, t, None
        tipped_in, flight.carried = flight.carried and ball.inside > 0.5, _is_carried(sight, ball)
        # Within a basket there is little room to move.
        far = NEAR * ball.width / (2 if ball.inside > 0.5 else 1)
        if not flight.travelled and (tipped_in or np.linalg.norm(ball.centre - flight.first) > far):
            flight.travelled, self.played = True, self.played + 1
        if np.linalg.norm(flight.way) > RESTING * ball.width:
            self.last_motion = flight.moved_at = t
        if np.linalg.norm(flight.way) > ball.width / 2:
            flight.arrived_at = t
        depth = max(self._depth(ball, basket) for basket in self._outlines)
        if flight.carried or depth < 0:
            flight.outside_at, flight.deepest = t, 0.0
        else:
            flight.deepest = max(flight.deepest, depth)
        if t - flight.moved_at > 2 * LOST_S and ball.inside < 0.5 and not flight.carried:
            flight.astray, flight.travelled, flight.first = True, False, ball.centre

    def _has_landed(self, flight: _Flight) -> bool:
        return flight.seen - max(flight.moved_at, flight.outside_at) > LOST_S and flight.ball.inside > 0.5

    def _ending(self, flight: _Flight, t: float, sight: Detections) -> list[BallEntered]:
        if not flight.travelled:
            return []
        if self._has_landed(flight):
            basket = max(self._outlines, key=lambda basket: self._depth(flight.ball, basket))
            return [BallEntered(basket, Arrival.LANDED, flight.outside_at, max(flight.outside_at, flight.arrived_at))]
        if flight.seen < t and flight.fates is None:
            near = [basket for basket in self._outlines if self._may_be_in(flight, basket)]
            flight.fates = {basket: self._fate(flight, basket, sight) for basket in near}
        if t - flight.seen <= LOST_S or not flight.fates:
            return []
        return [BallEntered(basket, fate, flight.outside_at, flight.seen) for basket, fate in flight.fates.items()]

    def _may_be_in(self, flight: _Flight, basket: Basket) -> bool:
        """Not if it was rolling away from the basket when it was lost."""
        depth, ball = self._depth(flight.ball, basket), flight.ball
        ahead = depth_in(self._outlines[basket], ball.centre + flight.way) / ball.width
        return depth > -NEAR and (flight.carried or ahead > min(depth, 0) - RESTING or depth > 0)

    def _fate(self, flight: _Flight, basket: Basket, sight: Detections) -> Arrival:
        ball, depth = flight.ball, self._depth(flight.ball, basket)
        on_its_way_out = depth < min(flight.deepest - 0.5, NEAR)
        if on_its_way_out or depth < 0 or sight.cover_of(self._outlines[basket]) > SHUT:
            return Arrival.COVERED
        # A ball on its way in was last seen by the spade that it rolled off, and would now be further on.
        ahead = ball.centre + flight.way
        is_falling_in = depth_in(self._outlines[basket], ahead) / ball.width > flight.deepest + RESTING
        hidden = flight.carried or sight.cover_about(ahead if is_falling_in else ball.centre, ball.width / 3) > SHUT
        return Arrival.SLIPPED if hidden else Arrival.VANISHED

    def _depth(self, ball: Ball, basket: Basket) -> float:
        return depth_in(self._outlines[basket], ball.centre) / ball.width


def _leap(flight: _Flight, ball: Ball) -> float:
    """From where it was, or from where it was heading."""
    step = ball.centre - flight.ball.centre
    if flight.astray:
        return 0 if np.linalg.norm(ball.centre - flight.first) < 2 * RESTING * ball.width else LONGEST_LEAP
    return float(min(np.linalg.norm(step), np.linalg.norm(step - flight.way))) / ball.width


def _is_carried(sight: Detections, ball: Ball) -> bool:
    return ball.inside < 0.5 and sight.cover_about(ball.centre, ball.width) > CARRIED
