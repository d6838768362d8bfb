"""Counts the balls of one colour that lie within an outline, and says how sure the count is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from referee.attackboll.rules import Basket, Tally
from vision.arrays import Array, Picture, Points
from vision.balls.colours import BLUE, SURELY_ALIKE, SURELY_UNLIKE, Colour, Kind
from vision.balls.field import Field
from vision.balls.finder import Ball, find_balls
from vision.balls.following import Follower
from vision.balls.maps import BALL_PX
from vision.balls.sizing import likely_widths, measure
from vision.balls.window import Window, depth_in, unmoved

SURELY_A_BALL, A_BALL, MAYBE_A_BALL = 0.65, 0.5, 0.25
"""Steps of a ball's belief. Each whole one more is another ball at the same place."""
SIZE_TOLERANCE = 1.4
"""A thing this many times wider or narrower than the balls is something else."""
ON_THE_LINE = 0.08
"""Ball widths either side of an outline within which a ball may be in or out."""
MAY_HIDE = 0.8
"""The net's chances that a ball hides another, summed over those that overlap, from which a count is unsure."""
TOUCHING = 0.78
"""Ball widths: centres closer than this mean that one ball lies on another."""
NEW_SHINE = 0.3
"""A logarithm of brightness."""
SAME_AS_EMPTY, SAME_STROKES = 0.9, 0.6
"""Correlations above which a place looks as it did in the empty field."""


@dataclass(frozen=True)
class Heap:
    """What lies within one outline."""

    tally: Tally
    balls: tuple[Ball, ...] = ()
    """Those counted, one for each, in reading order."""
    others: tuple[Ball, ...] = ()
    """Whatever else is round, of any colour, within the outline or near it."""

    @property
    def can_hide(self) -> bool:
        """Whether a ball could lie under these unseen."""
        return any(ball.is_flat or _overlaps(ball, self.balls + self.others) for ball in self.balls)


@dataclass(frozen=True)
class View:
    """A picture, and the field's pose in it."""

    picture: Picture
    pose: Array


class Counter:
    def __init__(self, field: Field, colour: Colour = BLUE) -> None:
        self.field = field
        self.colour = field.sample.colour if field.sample else colour
        self.follower = None if field.empty is None else Follower(field, field.empty)

    def locate(self, picture: Picture) -> View:
        """Find the field in a picture that follows no other."""
        if self.follower is None:
            return View(picture, unmoved())
        self.follower.pose = unmoved()
        # A second step makes exact what the first found roughly.
        if self.follower.follow(picture) or self.follower.search(picture):
            self.follower.follow(picture)
        return View(picture, self.follower.pose)

    def count(self, view: View) -> dict[Basket, Heap]:
        outlines, sample = self.field.outlines, self.field.sample
        width = sample.width if sample else self.ball_width(view, outlines)
        if width is None:
            return {basket: Heap(Tally.exactly(0)) for basket in outlines}
        found = {basket: self._found(view, outline, width, looks=4) for basket, outline in outlines.items()}
        plain = [ball for balls in found.values() for ball in balls if ball.belief >= SURELY_A_BALL]
        kind = sample.colour.among([Colour.of(ball.pixels) for ball in plain]) if sample else Kind((self.colour,))
        return {basket: _heap(found[basket], outline, width, kind) for basket, outline in outlines.items()}

    def ball_width(self, view: View, outlines: Mapping[Basket, Points]) -> float | None:
        """Measured on the balls that lie within these outlines; None if there are none."""

        def inside(width: float) -> list[Ball]:
            return [
                ball
                for outline in outlines.values()
                for ball in self._found(view, outline, width, looks=1)
                if depth_in(outline, ball.shown_at) > 0 and self.colour.unlikeness(ball.pixels) < SURELY_UNLIKE
            ]

        return measure(likely_widths(self.field.basket_width), inside)

    def heap(self, view: View, outline: Points, width: float, *, looks: int) -> Heap:
        """One outline's count, for when the balls' width is known."""
        return _heap(self._found(view, outline, width, looks=looks), outline, width, Kind((self.colour,)))

    def _found(self, view: View, outline: Points, width: float, *, looks: int) -> list[Ball]:
        window = Window.around(outline, margin=0.55 * width, scale=BALL_PX / width)
        balls = find_balls(view.picture, window, view.pose, looks=looks)
        return [ball for ball in balls if not self._is_print(view, ball)]

    def _is_print(self, view: View, ball: Ball) -> bool:
        """Whether the empty field looks the same at this place."""
        if self.field.empty is None:
            return False
        window = Window.around(ball.centre[None], margin=0.6 * ball.width, scale=BALL_PX / 2 / ball.width)
        now, then = window.cut(view.picture, view.pose), window.cut(self.field.empty, unmoved())
        x, y = np.clip(np.round(window.local(ball.places)).astype(int), 0, (window.width - 1, window.height - 1)).T
        if ball.is_plain and _new_shine(now, then) > NEW_SHINE:
            return False
        # A dot is known by its outline, and a piece of lettering that a ball has half covered by its own strokes.
        return _likeness(now, then) > SAME_AS_EMPTY or _likeness(now[y, x], then[y, x]) > SAME_STROKES


def _heap(found: list[Ball], outline: Points, width: float, kind: Kind) -> Heap:
    found = [ball for ball in found if 1 / SIZE_TOLERANCE < ball.width / width < SIZE_TOLERANCE]
    tally, counted, hidden = Tally.exactly(0), [], 0.0
    for ball in sorted(found, key=lambda ball: (round(ball.centre[1] / width), ball.centre[0])):
        depth, unlike = depth_in(outline, ball.shown_at) / width, kind.unlikeness(ball.pixels)
        if BLUE in kind.colours and ball.belief > SURELY_A_BALL and ball.is_flat and Colour.of(ball.pixels).is_glare:
            # The game has only blue pieces and a few red, so a disc that mirrors the lamp is likely to be blue.
            unlike = min(unlike, SURELY_ALIKE)
        share = Tally(
            count=_balls_in(ball, A_BALL if unlike < SURELY_ALIKE else SURELY_A_BALL) * (depth > 0 and unlike < 1),
            fewest=_balls_in(ball, SURELY_A_BALL) * (depth > ON_THE_LINE and unlike < SURELY_ALIKE),
            most=_balls_in(ball, MAYBE_A_BALL) * (depth > -ON_THE_LINE and unlike < SURELY_UNLIKE),
        )
        tally += share
        counted += [ball] * share.count
        hidden += ball.hides * min(ball.belief, 1) * (share.most > 0 and _overlaps(ball, found))
    if hidden >= MAY_HIDE:
        tally += Tally(0, 0, round(1.5 * hidden))
    return Heap(tally, tuple(counted), tuple(ball for ball in found if ball not in counted and ball.belief >= A_BALL))


def _new_shine(now: Picture, then: Picture) -> float:
    """How much brighter than the empty field the middle is at its brightest: a ball on print of its own colour."""
    here, near = (np.log(each.min(axis=2) + 20.0) for each in (now, cv2.dilate(then, np.ones((3, 3), np.uint8))))
    light = np.median(here - np.log(then.min(axis=2) + 20.0))
    edge = len(here) // 3
    return float((here - near)[edge:-edge, edge:-edge].max() - max(light, 0))


def _likeness(now: Array, then: Array) -> float:
    """The correlation of two sets of pixels, which a shadow or a change of light leaves high."""
    levels = [np.log(each.reshape(-1, 3) + 20.0) for each in (now, then)]
    one, other = (each - each.mean(axis=0) for each in levels)
    return float((one * other).mean() / (one.std() * other.std() + 1e-3))


def _balls_in(ball: Ball, least_belief: float) -> int:
    # Only discs can lie nearly as one, so anything else needs more to be taken for two.
    return int(ball.belief >= least_belief) + int(ball.belief >= least_belief + (1 if ball.is_flat else 1.3))


def _overlaps(ball: Ball, others: Iterable[Ball]) -> bool:
    real = (other for other in others if other is not ball and other.belief >= A_BALL)
    return any(np.linalg.norm(ball.centre - other.centre) < TOUCHING * min(ball.width, other.width) for other in real)
