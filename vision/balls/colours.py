"""Tells the balls that count from the others, by colour."""

from dataclasses import dataclass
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
        sideways = 2 * np.sin(turn / 2) * strength / np.hypot(DULL * 1.5, np.radians(self.hue_tolerance) * strength)
        paler = np.log((colourfulness + DULL) / (self.colourfulness + DULL)) / COLOURFULNESS_TOLERANCE
        darker = np.log((lightness + DARK_FLOOR) / (self.lightness + DARK_FLOOR)) / LIGHTNESS_TOLERANCE
        return np.asarray((sideways**4 + paler**4 + darker**4) ** 0.25)


BLUE = Colour(hue=218, colourfulness=0.48, lightness=42, hue_tolerance=32)
RED = Colour(hue=0, colourfulness=0.6, lightness=50, hue_tolerance=20)
"""What counts when no ball was pointed at: any blue, or any red."""


def _terms(pixels: Array) -> tuple[Array, Array, Array]:
    hue, saturation, value = cv2.cvtColor(pixels.astype(np.float32)[None] / 255, cv2.COLOR_BGR2HSV)[0].T
    lightness = value * 100
    return hue, saturation * lightness / (lightness + DARK_FLOOR), lightness
