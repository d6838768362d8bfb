"""Colours, noise and a pen: what every drawing is made with."""

import colorsys
import math
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points

Rng = np.random.Generator
Colour = tuple[float, float, float]
"""Blue, green, red from 0 to 255."""
Spot = Sequence[float] | Array
T = TypeVar("T")

WHITE: Colour = (250, 250, 250)
BLACK: Colour = (18, 18, 18)
_SUBPIXEL_BITS = 4


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def chance(rng: Rng, share: float) -> bool:
    return bool(rng.random() < share)


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """A colour from a hue in turns, and saturation and value from 0 to 1."""
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def any_colour(rng: Rng) -> Colour:
    return hsv(rng.random(), rng.random() ** 0.8, rng.uniform(0.12, 1))


def bright_colour(rng: Rng) -> Colour:
    return hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.6, 1))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`share` of the way from the first colour to the second."""
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def shade(colour: Colour, amount: float) -> Colour:
    """Towards white for an amount above 0, towards black below."""
    return mix(colour, (255, 255, 255) if amount > 0 else (0, 0, 0), abs(amount))


def flat(width: int, height: int, colour: Colour) -> Picture:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), colour, -1)
    return picture


def noise(rng: Rng, width: int, height: int, across: int, down: int | None = None) -> Array:
    """A smooth field of about unit spread, with so many bumps across and down."""
    coarse = rng.standard_normal((max(2, down or across), max(2, across)), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def mottle(picture: Picture, field: Array) -> Picture:
    """The picture, lighter where the field is above 0 and darker below."""
    gain = cv2.cvtColor(np.asarray(1 + field, np.float32), cv2.COLOR_GRAY2BGR)
    return cv2.multiply(picture, gain, dtype=cv2.CV_8U)


def blend(under: Picture, over: Picture, cover: Array) -> Picture:
    """`over` laid on `under` where `cover` (0 to 1) says."""
    cover = np.asarray(cover, np.float32)
    return cv2.blendLinear(over, under, cover, 1 - cover)


def ring(centre: Spot, radii: float | Array, count: int, phase: float = 0) -> Points:
    """`count` points round a centre."""
    angles = phase + np.arange(count) * (2 * math.pi / count)
    points: Points = np.asarray(centre) + np.column_stack([np.cos(angles) * radii, np.sin(angles) * radii])
    return points


class Pen:
    """Draws smoothly on a picture in units of `scale` pixels."""

    def __init__(self, picture: Picture, scale: float = 1) -> None:
        self.picture = picture
        self.scale = scale
        self._fine = scale * (1 << _SUBPIXEL_BITS)

    def _fixed(self, points: Points | Sequence[Spot]) -> Array:
        return np.asarray(np.asarray(points) * self._fine - (1 << _SUBPIXEL_BITS) / 2, np.int32)

    def _thickness(self, width: float) -> int:
        # OpenCV's smooth lines come out a pixel wider than asked.
        return max(1, round(width * self.scale - 0.7))

    def disc(self, centre: Spot, radius: float, colour: Colour, outline: float = 0) -> None:
        """A filled circle, or with `outline` only its rim."""
        at = int(centre[0] * self._fine) - 8, int(centre[1] * self._fine) - 8
        thickness = self._thickness(outline) if outline else -1
        fine_radius = max(1, int(radius * self._fine) - 6)
        cv2.circle(self.picture, at, fine_radius, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)

    def fill(self, points: Points | Sequence[Spot], colour: Colour) -> None:
        cv2.fillPoly(self.picture, [self._fixed(points)], colour, cv2.LINE_AA, _SUBPIXEL_BITS)

    def line(self, points: Points | Sequence[Spot], width: float, colour: Colour, closed: bool = False) -> None:
        self.lines(np.asarray(points)[None], width, colour, closed)

    def lines(self, strokes: Array, width: float, colour: Colour, closed: bool = False) -> None:
        """Several strokes at once, given as strokes × points × 2."""
        fixed = list(self._fixed(strokes))
        cv2.polylines(self.picture, fixed, closed, colour, self._thickness(width), cv2.LINE_AA, _SUBPIXEL_BITS)

    def text(self, words: str, centre: Spot, height: float, colour: Colour) -> None:
        size = height * self.scale / 22
        thickness = max(1, round(size * 2))
        (wide, high), _ = cv2.getTextSize(words, cv2.FONT_HERSHEY_SIMPLEX, size, thickness)
        at = round(centre[0] * self.scale - wide / 2), round(centre[1] * self.scale + high / 2)
        cv2.putText(self.picture, words, at, cv2.FONT_HERSHEY_SIMPLEX, size, colour, thickness, cv2.LINE_AA)
