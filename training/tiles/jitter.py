"""Changes of colour and outline that make each stored scene count as many."""

import cv2
import numpy as np

from simulator.paint import Rng, chance
from vision.arrays import Picture, Points
from vision.tiles.patches import UNIT_SQUARE

MIRRORED_CODE = np.array([0, 3, 2, 1, 4, 5])
"""What a mirror makes of each side code."""


def recolour(picture: Picture, rng: Rng) -> Picture:
    saturation = rng.uniform(0.6, 1.2)
    mixing = np.eye(3) * saturation + (1 - saturation) / 3
    if chance(rng, 0.6):
        mixing = mixing[rng.permutation(3)]
    gain = np.exp(rng.normal(0, 0.06, (3, 1)) + rng.normal(0.05, 0.15))
    return cv2.transform(picture, np.column_stack([mixing * gain, np.full(3, rng.uniform(-8, 12))]))


def roughly(rng: Rng, size: float) -> Points:
    """The unit square as a net or a neighbour would guess it, off by about `size`."""
    angle, scale = np.clip(rng.normal(0, size * 0.9), -0.78, 0.78), np.exp(rng.normal(0, size * 0.8))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) * scale
    shift = np.clip(rng.normal(0, size, 2), -0.55, 0.55)
    return np.asarray((UNIT_SQUARE - 0.5) @ turn + 0.5 + shift + rng.normal(0, min(size, 0.1) * 0.35, (4, 2)))
