"""Tells the balls that count from the others, by colour."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import cv2
import numpy as np

from vision.arrays import Array

DARK_FLOOR = 18.0
"""Added to lightness (0 to 100) before dividing by it, so that the noise of a dark ball is not taken for colour."""
DULL = 0.1
"""Colourfulness below which a hue means little: pebbles and seeds of one kind differ by this much."""
SURELY_ALIKE, SURELY_UNLIKE = 0.85, 1.2
"""The band of `distance` about 1 in which a ball may or may not be of the colour."""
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
GLARING = 65.0
"""The lightness of a flat face that mirrors the lamp."""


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
        _, colourfulness, _ = _terms(pixels)
        chosen = pixels[colourfulness >= np.quantile(colourfulness, 0.5)]
        hue, colourfulness, lightness = _terms(np.median(chosen, axis=0)[None])
        return cls(float(hue[0]), float(colourfulness[0]), float(lightness[0]))

    def distance(self, other: "Colour") -> float:
        """Under 1 if a ball of that colour passes for this one."""
        return float(self._distances(*np.array([[other.hue], [other.colourfulness], [other.lightness]]))[0])

    def unlikeness(self, pixels: Array) -> float:
        """The `distance` of a ball that shows these pixels. A glass one may have the colour only in its core."""
        if self.colourfulness < VIVID / 2:
            return self.distance(Colour.of(pixels))
        core = float(np.quantile(self._distances(*_terms(pixels)), CORE)) + 1 - SURELY_ALIKE
        return min(self.distance(Colour.of(pixels)), max(core, SURELY_ALIKE * 0.99) if core < 1 else np.inf)

    def among(self, others: Sequence["Colour"]) -> "Kind":
        """This colour, taken from one ball, as the other balls in the picture show it.

        It moves to the middle of those like it. If a tight group of another hue stands close, as red sweets do by
        orange ones, the line is drawn in the gap between them.
        """
        near = [other for other in others if self.distance(other) < SURELY_UNLIKE]
        turns = np.array([0.0, *((other.hue - self.hue + 180) % 360 - 180 for other in near)])
        own, tolerance = np.ones(len(turns), bool), self.hue_tolerance
        if self.colourfulness > VIVID and (gap := _gap(np.abs(turns))):
            own, tolerance = np.abs(turns) < gap, min(tolerance, gap)
        alike: list[Colour] = [self, *compress(near, own[1:])]
        weights = [each.colourfulness + 0.01 for each in alike]
        usual = replace(
            self,
            hue=(self.hue + float(np.average(turns[own], weights=weights))) % 360,
            colourfulness=float(np.mean([each.colourfulness for each in alike])),
            lightness=float(np.mean([each.lightness for each in alike])),
            hue_tolerance=tolerance,
        )
        dull = tuple(each for each in alike if each.colourfulness < VIVID / 2 and usual.distance(each) < 1)
        return Kind((usual, replace(self, hue_tolerance=tolerance)), dull)

    @property
    def is_glare(self) -> bool:
        return self.colourfulness < VIVID / 2 and self.lightness > GLARING

    def table(self) -> Array:
        """Whether a single pixel passes for this colour, by its blue, green and red in 32 steps each."""
        pixels = np.indices((32, 32, 32)).reshape(3, -1).T * 8 + 4
        return np.asarray(self._distances(*_terms(pixels)) < 1).astype(np.uint8)

    @property
    def rgb(self) -> tuple[int, int, int]:
        saturation = min(1, self.colourfulness * (1 + DARK_FLOOR / max(self.lightness, 1)))
        hsv = np.array([[[self.hue, saturation, self.lightness * 2.55]]], np.float32)
        red, green, blue = np.round(cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)[0, 0]).astype(int).tolist()
        return red, green, blue

    def _distances(self, hue: Array, colourfulness: Array, lightness: Array) -> Array:
        turn = np.radians(np.abs((hue - self.hue + 180) % 360 - 180))
        strength = np.sqrt(colourfulness * self.colourfulness)
        noise = 1.5 * DULL * np.clip((VIVID * 1.3 - strength) / VIVID * 1.5, 0.1, 1)
        sideways = 2 * np.sin(turn / 2) * strength / np.hypot(noise, np.radians(self.hue_tolerance) * strength)
        paler = np.log((colourfulness + DULL) / (self.colourfulness + DULL)) / COLOURFULNESS_TOLERANCE
        darker = np.log((lightness + DARK_FLOOR) / (self.lightness + DARK_FLOOR)) / LIGHTNESS_TOLERANCE
        return np.asarray((sideways**4 + paler**4 + darker**4) ** 0.25)


@dataclass(frozen=True)
class Kind:
    """The balls that count in one picture."""

    colours: tuple[Colour, ...]
    dull_members: tuple[Colour, ...] = ()
    """Seeds and pebbles shade into each other, so one that is much like any of these is of the kind too."""

    def unlikeness(self, pixels: Array) -> float:
        own = Colour.of(pixels)
        at_one_remove = (member.distance(own) + ONE_REMOVE for member in self.dull_members)
        return min([*(colour.unlikeness(pixels) for colour in self.colours), *at_one_remove])


BLUE = Colour(hue=218, colourfulness=0.48, lightness=42, hue_tolerance=32)
RED = Colour(hue=0, colourfulness=0.6, lightness=50, hue_tolerance=20)
"""What counts when no ball was pointed at: any blue, or any red."""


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
