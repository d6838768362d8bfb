"""Finds every round piece of about one size in a window, whatever its colour, and the hands that are in the way."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from vision.arrays import Array, Picture, Points
from vision.balls.colours import Colour
from vision.balls.maps import BALL_PX, FAINTEST_PEAK, PEAK_MASS, PEAK_SIGMA_PX, STRIDE, Plane, read_planes
from vision.balls.window import Window, moved, unmoved

PLAIN = 2.0
"""The log odds of a piece from which it can be learnt from."""
PEAK_REACH_CELLS = 3.2 * PEAK_SIGMA_PX / STRIDE
"""A centre's bell curve ends here, even when the net has smeared it."""
SPECKS = 8
"""Grey levels by which noise and compression change a spot of a ball's size."""
FEWEST_CELLS = 6
"""To take a colour from."""


@dataclass(frozen=True)
class View:
    """A picture, and the field's pose in it."""

    picture: Picture
    pose: Array

    @classmethod
    def unmoved(cls, picture: Picture) -> "View":
        return cls(picture, unmoved())


@dataclass(frozen=True, eq=False)
class Ball:
    """Places are in pixels of the picture in which the field was set up."""

    centre: Points
    width: float
    real: float
    double: float
    """The net's log odds that it is a piece, and that a second one lies nearly as one with it."""
    mass: float
    """What the centres' plane holds about it: 1 for each piece."""
    showing: float
    """The share of a whole piece that the cells which point at its centre make up."""
    inside: float
    new: float
    """The net's probabilities that it lies in a basket, and that the earlier picture does not have it."""
    shown_at: Points
    """The middle of what shows of it."""
    pixels: Array
    stands_out: bool = True
    """Whether it is new, and differs from the earlier picture by more than the specks of a dark one do."""

    @property
    def is_plain(self) -> bool:
        return self.real > PLAIN

    @cached_property
    def colour(self) -> Colour:
        return Colour.of(self.pixels)


@dataclass(frozen=True, eq=False)
class Detections:
    """What the net made of one window."""

    window: Window
    picture: Picture
    earlier: Picture | None
    planes: Array
    least: float = -5.0
    """The log odds below which a peak is passed over."""

    @cached_property
    def balls(self) -> list[Ball]:
        planes, heat = self.planes, self.planes[Plane.CENTRE]
        real, double = (cv2.blur(plane, (3, 3)) for plane in planes[Plane.REAL :])
        is_peak = (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > FAINTEST_PEAK)
        peaks = _cells(is_peak & (real > self.least))
        if not len(peaks):
            return []
        both = (self.picture, self.picture if self.earlier is None else self.earlier)
        colours, before = (cv2.resize(each, heat.shape[::-1], interpolation=cv2.INTER_AREA) for each in both)
        warm, body = _cells(heat > FAINTEST_PEAK / 5), _cells(planes[Plane.BODY] > 0.5)
        votes = body + planes[Plane.TO_X : Plane.REAL, body[:, 1], body[:, 0]].T * BALL_PX / 2 / STRIDE
        around, own = _owned(warm, peaks), _owned(votes, peaks)
        said = planes[:, warm[:, 1], warm[:, 0]]
        weights = around * said[Plane.CENTRE]
        masses = weights.sum(axis=1, keepdims=True)
        means, balls = (weights @ said.T / masses).tolist(), []
        centres = self._in_field(weights @ warm / masses)
        for index, (mean, (x, y)) in enumerate(zip(means, peaks, strict=True)):
            cells = body[own[index]]
            showing = len(cells) / (np.pi * (BALL_PX / 2 / STRIDE) ** 2)
            cells = cells if len(cells) >= FEWEST_CELLS else warm[around[index]]
            width = BALL_PX * math.exp(mean[Plane.SIZE]) / self.window.scale
            said_of_it = float(real[y, x]), float(double[y, x]), float(masses[index, 0] / PEAK_MASS), showing
            pixels, old = (each[cells[:, 1], cells[:, 0]] for each in (colours, before))
            stands_out = mean[Plane.NEW] > 0.5 and bool(cv2.absdiff(pixels, old).mean(axis=0).max() > SPECKS)
            shown = self._in_field(cells.sum(axis=0) / len(cells)), pixels, stands_out
            balls.append(Ball(centres[index], width, *said_of_it, mean[Plane.INSIDE], mean[Plane.NEW], *shown))
        return balls

    def _in_field(self, cells: Array) -> Points:
        return moved(self.window.to_field, (cells + 0.5) * STRIDE - 0.5)

    def cover_of(self, outline: Points) -> float:
        """The share of it that hands and spades hide."""
        return float(cv2.mean(self.planes[Plane.COVER], self.window.mask([outline])[::STRIDE, ::STRIDE])[0])

    def cover_about(self, at: Points, reach: float) -> float:
        """The same, of a square that reaches this far from a place."""
        return self.cover_of(at + reach * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))


def look_at(
    view: View, earlier: View | None, window: Window, outlines: Collection[Points], *, looks: int
) -> Detections:
    """For a window whose scale makes the balls about `BALL_PX` wide."""
    picture, baskets = window.cut(view.picture, view.pose), window.mask(outlines)
    before = window.cut(earlier.picture, earlier.pose) if earlier else None
    before = None if before is None else cv2.transform(before, np.diag(light_since(before, picture, baskets)))
    return Detections(window, picture, before, read_planes(picture, before, baskets, looks=looks))


def light_since(earlier: Picture, picture: Picture, baskets: Array) -> Array:
    """A gain for each channel: the change that most places about the baskets share, as hands share none."""
    now, then = (each[::4, ::4][baskets[::4, ::4] == 0] + np.float32(4) for each in (picture, earlier))
    changes = np.log(now / then)
    guesses = changes[:: len(changes) // 24 + 1]
    agreeing = cdist(guesses, changes, "chebyshev") < 0.1
    # Of two changes that many share, the smaller is the light's and the larger a spade's or a shadow's.
    best = np.argmax(agreeing.sum(axis=1) / (0.15 + np.abs(guesses).max(axis=1)))
    return np.asarray(np.exp(changes[agreeing[best]].mean(axis=0)))


def _cells(mask: Array) -> Array:
    return np.stack(np.divmod(np.flatnonzero(mask), mask.shape[1])[::-1], axis=1)


def _owned(points: Array, peaks: Array) -> Array:
    """Peaks × points: whether that is the point's nearest peak, and within reach."""
    apart = cdist(peaks, points)
    return np.asarray((apart == apart.min(axis=0)) & (apart < PEAK_REACH_CELLS))
