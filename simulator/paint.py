"""Chance, colours and noise: what every drawing is made with."""

import colorsys
import math
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.drawing import Colour, Spot

Rng = np.random.Generator
T = TypeVar("T")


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
