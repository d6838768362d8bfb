"""Tells the balls that count from the other pieces, by colour."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Protocol, Self

import cv2
import numpy as np
from scipy.special import expit

from vision.arrays import Array, Picture

DARK_FLOOR = 18.0
"""Added to lightness (0 to 100) before dividing by it, so that the noise of a dark ball is not taken for colour."""
DULL = 0.1
"""Colourfulness below which a hue means little: pebbles and seeds of one kind differ by this much."""
BLUR = 0.065
"""A piece whose `distance` is this much under 1 is nearly three times as likely to be of the colour as not."""
LIGHTNESS_TOLERANCE = 0.85
"""A logarithm: a ball in the basket's shadow may be less than half as light."""
COLOURFULNESS_TOLERANCE = 1.0
"""A logarithm: shine and glass wash a colour out to about a third."""
TAUGHT_HUE_TOLERANCE = 17.0
"""Degrees: half of the way from orange to red or yellow, or from blue to purple."""
VIVID = 0.45
"""Colourfulness above which a hue is exact to a few degrees, in light or shade."""
NARROWEST_GAP = 5.0
"""Degrees of hue between two kinds of vivid ball."""
CORE = 0.25
"""The share of a glass ball that has its colour."""
ONE_REMOVE = 0.3
"""Added to the distance from a ball that is itself only like the one pointed at."""
MARKER = 0.42
"""A piece is a red marker if the logarithm of its red over its green and its blue is more, in white light."""


@dataclass(frozen=True)
class Colour:
    """A colour in terms that change little between light and shade."""

    hue: float
    """Degrees, as in HSV."""
    colourfulness: float
    """The spread of the three channels over their greatest: 0 is grey."""
    lightness: float
    hue_tolerance: float = TAUGHT_HUE_TOLERANCE

    @classmethod
    def of(cls, pixels: Array) -> Self:
        """The colour of a ball that shows these pixels, from the more colourful half, which leaves out its shine."""
        most, least = pixels.max(axis=1), pixels.min(axis=1)
        chosen = pixels[np.argsort((most - least) / (most + DARK_FLOOR * 2.55))[len(pixels) // 2 :]]
        blue, green, red = (np.sort(chosen, axis=0)[len(chosen) // 2] / 255).tolist()
        hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
        return cls(360 * hue, saturation * value / (value + DARK_FLOOR / 100), 100 * value)

    def distance(self, other: "Colour") -> float:
        """Under 1 if a ball of that colour passes for this one."""
        return float(self._distances(*np.array([[other.hue], [other.colourfulness], [other.lightness]]))[0])

    def unlikeness(self, pixels: Array, own: "Colour") -> float:
        """The `distance` of a ball that shows these pixels. A glass one may have the colour only in its core."""
        if self.colourfulness < VIVID / 2:
            return self.distance(own)
        return min(self.distance(own), float(np.quantile(self._distances(*_terms(pixels)), CORE)) + 2 * BLUR)

    @property
    def rgb(self) -> tuple[int, int, int]:
        saturation = min(1, self.colourfulness * (1 + DARK_FLOOR / max(self.lightness, 1)))
        red, green, blue = map(round, colorsys.hsv_to_rgb(self.hue / 360, saturation, self.lightness * 2.55))
        return red, green, blue

    def _distances(self, hue: Array, colourfulness: Array, lightness: Array) -> Array:
        turn = np.radians(np.abs((hue - self.hue + 180) % 360 - 180))
        strength = np.sqrt(colourfulness * self.colourfulness)
        noise = 1.5 * DULL * np.clip((VIVID * 1.3 - strength) / VIVID * 1.5, 0.1, 1)
        sideways = 2 * np.sin(turn / 2) * strength / np.hypot(noise, np.radians(self.hue_tolerance) * strength)
        paler = np.log((colourfulness + DULL) / (self.colourfulness + DULL)) / COLOURFULNESS_TOLERANCE
        darker = np.log((lightness + DARK_FLOOR) / (self.lightness + DARK_FLOOR)) / LIGHTNESS_TOLERANCE
        return np.asarray((sideways**4 + paler**4 + darker**4) ** 0.25)


BLUE = Colour(hue=218, colourfulness=0.48, lightness=42, hue_tolerance=32)
RED = Colour(hue=0, colourfulness=0.6, lightness=50, hue_tolerance=20)
"""Any blue, and any red."""


class Kind(Protocol):
    """The balls that count in one picture."""

    def probability(self, pixels: Array, own: Colour) -> float:
        """That a piece which shows these pixels, and so has this colour, is one of them."""


@dataclass(frozen=True)
class TableKind:
    """Whatever lies there, but for the red markers; and where some pieces are plainly blue, not the yellow or green."""

    white: Array
    blue: bool
    """Whether the balls are taken for blue: some piece is, or none but markers has been seen."""

    @classmethod
    def on(cls, picture: Picture, pieces: Sequence[Colour]) -> Self:
        step = max(picture.shape) // 64 + 1
        white = np.quantile(picture[::step, ::step].reshape(-1, 3), 0.98, axis=0) + DARK_FLOOR
        # The brightest things in sight may not be white, so only half of their cast is taken for the lamp's.
        any_colour = cls(np.sqrt(white / white.mean()), blue=False)
        blue, none = replace(any_colour, blue=True), np.empty(0)
        balls = [each for each in pieces if any_colour.probability(none, each) > 0.5]
        return blue if not balls or any(blue.probability(none, each) > 0.5 for each in balls) else any_colour

    def probability(self, pixels: Array, own: Colour) -> float:
        blue, green, red = np.log(np.array(own.rgb[::-1]) / self.white + DARK_FLOOR / 3)
        stranger = max(red, green) - blue + MARKER / 2 if self.blue else red - max(green, blue)
        return float(expit((MARKER - stranger) / BLUR))


@dataclass(frozen=True)
class TaughtKind:
    """Pieces like the one that was pointed at."""

    colours: tuple[Colour, ...]
    dull_members: tuple[Colour, ...] = ()
    """Seeds and pebbles shade into each other, so one that is much like any of these is of the kind too."""

    @classmethod
    def among(cls, taught: Colour, pieces: Sequence[Colour]) -> Self:
        """The colour, taken from one ball, as the other pieces in the picture show it.

        It moves to the middle of those like it. If a tight group of another hue stands close, as red sweets do by
        orange ones, the line is drawn in the gap between them.
        """
        near = [other for other in pieces if taught.distance(other) < 1 + 3 * BLUR]
        turns = np.array([0.0, *((other.hue - taught.hue + 180) % 360 - 180 for other in near)])
        own, tolerance = np.ones(len(turns), bool), taught.hue_tolerance
        if taught.colourfulness > VIVID and (gap := _gap(np.abs(turns))):
            own, tolerance = np.abs(turns) < gap, min(tolerance, gap)
        alike: list[Colour] = [taught, *compress(near, own[1:])]
        usual = Colour(
            (taught.hue + float(np.average(turns[own], weights=[each.colourfulness + 0.01 for each in alike]))) % 360,
            float(np.mean([each.colourfulness for each in alike])),
            float(np.mean([each.lightness for each in alike])),
            tolerance,
        )
        dull = tuple(each for each in alike if each.colourfulness < VIVID / 2 and usual.distance(each) < 1)
        return cls((usual, replace(taught, hue_tolerance=tolerance)), dull)

    def probability(self, pixels: Array, own: Colour) -> float:
        at_one_remove = (member.distance(own) + ONE_REMOVE for member in self.dull_members)
        return float(
            expit((1 - min([*(each.unlikeness(pixels, own) for each in self.colours), *at_one_remove])) / BLUR)
        )


def _gap(turns: Array) -> float | None:
    """The middle of a gap between these differences of hue that is wider than the groups either side of it."""
    ordered = np.sort(turns)
    for index in range(2, len(ordered) - 1):
        inner, outer = ordered[index - 1 : index + 1]
        if outer - inner > max(NARROWEST_GAP, 1.5 * inner, ordered[index + 1] - outer):
            return float(inner + outer) / 2
    return None


def _terms(pixels: Array) -> tuple[Array, Array, Array]:
    hue, saturation, value = cv2.cvtColor(pixels.astype(np.float32)[None] / 255, cv2.COLOR_BGR2HSV)[0].T
    lightness = value * 100
    return hue, saturation * lightness / (lightness + DARK_FLOOR), lightness
