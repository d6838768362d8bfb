"""Watches a field frame by frame, and says what it sees of the balls. It keeps no score and knows no clock."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from referee.attackboll.distributions import SURE_COUNT
from referee.attackboll.facts import BallEntered, Sighted
from referee.attackboll.rules import Basket
from vision.arrays import Picture, Points
from vision.balls.counter import Heap, ball_width, kind_of, pieces_of
from vision.balls.field import Field
from vision.balls.finder import Ball, Detections, View, look_at
from vision.balls.flights import Flights
from vision.balls.maps import BALL_PX
from vision.balls.pose import PoseTracker
from vision.balls.rests import CLEAR, Moment, RestWatch
from vision.balls.sizing import FIRM_EVIDENCE, SCALE_STEP, SizeEstimator
from vision.balls.window import Window, depth_in, moved
from vision.sources.frame import Frame

LOOKS_A_SECOND, PIXELS_A_SECOND = 12, 480_000
"""The net looks at the row of baskets this often, or less often if the row is so large."""
ROW_MARGIN, FIELD_MARGIN = 1.3, 3.5
"""Ball widths about the baskets in which the ball in play is followed, and in which balls at rest are counted."""
STIR = 10
"""Grey levels. If no place a third of a ball wide has changed by as much, the last look still holds."""
SETTLED_S = 1.0


class BallTracker:
    def __init__(self, field: Field, first: Frame, *, in_play: bool = False) -> None:
        """A field with no picture of itself empty takes the first frame for one, unless balls are `in_play`."""
        field = field.fitted_to(first.picture)
        known = first.picture if field.empty is None else field.empty
        self.field = replace(field, size=first.size)
        self._empty = None if in_play and field.empty is None else View.unmoved(known)
        self.pose_tracker = PoseTracker(field, known)
        self.view = View(first.picture, self.pose_tracker.locate(first.picture))
        self.flights = Flights(field.outlines)
        self._rests = {basket: RestWatch(basket, outline) for basket, outline in field.outlines.items()}
        self._size = SizeEstimator(field)
        self._t = self._look_at = self.still_since = first.t
        self._row = self._window(ROW_MARGIN)
        self._contrast = _contrast(self._row.cut(known, np.eye(3)))
        self._sight: Detections | None = None
        self._kind = kind_of(field.colour, known, [])
        self.is_blank = False
        """Whether next to nothing shows, as in the dark or with the lens covered."""

    @property
    def outlines(self) -> dict[Basket, Points]:
        """Where the baskets are in the newest frame."""
        return {basket: moved(self.view.pose, outline) for basket, outline in self.field.outlines.items()}

    @property
    def heaps(self) -> dict[Basket, Heap]:
        return {basket: rest.heap for basket, rest in self._rests.items()}

    @property
    def measured_width(self) -> float | None:
        return self._size.measured

    def see(self, frame: Frame) -> list[BallEntered | Sighted]:
        if frame.t < self._look_at:
            return []
        pause = max(1 / LOOKS_A_SECOND, self._row.width * self._row.height / PIXELS_A_SECOND)
        self._t, self._look_at = frame.t, max(self._look_at + pause, frame.t + pause / 2)
        self.view = View(frame.picture, self.pose_tracker.follow(frame))
        sight = self._look()
        if self.is_blank:
            return []
        balls = [ball for ball in self._balls(sight) if not any(rest.had(ball) for rest in self._rests.values())]
        empty = [basket for basket, heap in self.heaps.items() if not heap.balls]
        entries = self.flights.see(frame.t, sight, balls, empty)
        self._size.allow(len(entries))
        views: list[Sighted] = []
        for basket, rest in self._rests.items():
            if any(entry.basket is basket for entry in entries):
                rest.look_again()
            due = rest.is_due(frame.t, sight, self._kind, settled=frame.t - self.still_since > SETTLED_S / 3)
            if not self.flights.is_busy(basket, frame.t) and (
                view := self._viewed(rest) if due else rest.glimpse(frame.t)
            ):
                views.append(view)
        return [*entries, *views]

    def look_again(self) -> None:
        """Have the next clear view of each basket reported, changed or not."""
        self._size.allow()
        for rest in self._rests.values():
            rest.look_again()

    def best_view(self, basket: Basket) -> Sighted:
        """What can be seen of a basket now, whatever is in the way."""
        return self._rests[basket].view(self._moment, covered=True)

    def renew(self) -> None:
        """If the baskets lie clear and empty, take the newest frame for the empty field."""
        if self._sight and not (
            self.is_blank or self.pose_tracker.is_lost or any(h.balls for h in self.heaps.values())
        ):
            # What passes for a hand and never moves is a change of the table.
            hands = self._sight.cover_of(self._row.corners) > CLEAR
            if self._t - self.still_since > SETTLED_S * (1 + 4 * hands):
                self._empty = self.view

    def lying_about(self) -> int:
        """The balls that lie on the field beside the baskets. It takes as long as three looks."""
        sight = self._glance(self._window(FIELD_MARGIN))
        return sum(
            ball.inside < 0.5 and all(depth_in(each, ball.shown_at) < 0 for each in self.field.outlines.values())
            for ball in self._balls(sight)
        )

    @property
    def _width(self) -> float:
        return self._size.width

    @property
    def _moment(self) -> Moment:
        return Moment(self._t, self.view, self._empty, self._width, self._kind)

    def _window(self, margin: float) -> Window:
        first, *_, last = (outline.mean(axis=0) for outline in self.field.outlines.values())
        angle = float(np.arctan2(*(last - first)[::-1]))
        return Window.around(self.field.corners, margin=margin * self._width, scale=BALL_PX / self._width, angle=angle)

    def _look(self) -> Detections:
        last, picture = self._sight, self._row.cut(self.view.picture, self.view.pose)
        self.is_blank = _contrast(picture) < self._contrast / 5
        if last and last.window is self._row:
            change = cv2.blur(cv2.subtract(picture, last.picture, dtype=cv2.CV_16S), (round(BALL_PX / 3),) * 2)
            if np.abs(change).max() < STIR:
                return last
        self.still_since = self._t
        self._sight = sight = self._glance(self._row)
        self._size.glance(sight)
        if _is_another_size(self._width, BALL_PX / self._row.scale):
            self._row = self._window(ROW_MARGIN)
        return sight

    def _glance(self, window: Window) -> Detections:
        sight = look_at(self.view, self._empty, window, self.field.outlines.values(), looks=1)
        return replace(sight, least=0)

    def _balls(self, sight: Detections) -> list[Ball]:
        likely = (ball for ball, chance in zip(sight.balls, pieces_of(sight)[0][:, 0], strict=True) if chance > 0.5)
        return [ball for ball in likely if self._kind.probability(ball.pixels, ball.colour) > 0.25]

    def _viewed(self, rest: RestWatch) -> Sighted:
        """A view that teaches the balls' size or colour is taken again with what it taught."""
        seen, width, found = rest.view(self._moment), self._width, rest.heap.pieces
        if not seen.changed and not rest.heap.unexplained:
            return seen
        in_basket = partial(ball_width, self.view, self._empty, [self.field.outlines[rest.basket]], least=FIRM_EVIDENCE)
        if (found or rest.heap.unexplained) and self._size.measure(in_basket):
            self._row = self._window(ROW_MARGIN)
        pieces = [ball for heap in self.heaps.values() for ball in heap.pieces]
        self._kind = kind_of(self.field.colour, self.view.picture, pieces)
        recoloured = any(self._kind.probability(ball.pixels, ball.colour) > SURE_COUNT for ball in rest.heap.others)
        if recoloured or _is_another_size(self._width, width):
            return replace(rest.view(self._moment), since=seen.since, fresh=None, changed=True)
        return seen


def _is_another_size(width: float, other: float) -> bool:
    return bool(abs(np.log(width / other)) > np.log(SCALE_STEP) / 3)


def _contrast(picture: Picture) -> float:
    return float(cv2.meanStdDev(cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA))[1].max())
