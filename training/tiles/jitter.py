"""Changes of colour and outline that make each stored scene count as many."""

import cv2
import numpy as np

from simulator.paint import Rng, chance, pick
from vision.arrays import Picture, Points
from vision.tiles.patches import MARGIN_PX, UNIT_SQUARE

MIRRORED_CODE = np.array([0, 3, 2, 1, 4, 5])
"""What a mirror makes of each side code."""


def recolour(picture: Picture, rng: Rng) -> Picture:
    saturation = rng.uniform(0.6, 1.2)
    mixing = np.eye(3) * saturation + (1 - saturation) / 3
    if chance(rng, 0.6):
        mixing = mixing[rng.permutation(3)]
    gain = np.exp(rng.normal(0, 0.06, (3, 1)) + rng.normal(0.05, 0.15))
    return cv2.transform(picture, np.column_stack([mixing * gain, np.full(3, rng.uniform(-8, 12))]))


def false_outline(rng: Rng) -> Points:
    """A cell of a grid that a print may suggest: between the tiles, at 45°, or of another size."""
    way = rng.choice([-1, 1], 2)
    scale, angle, shift = pick(rng, (
        (1, 0, (0.5, 0.5)), (1, 0, (0.5, 0)), (1, 0, (0, 0.5)), (0.5**0.5, 1, (0.5, 0)), (0.5**0.5, 1, (0, 0)),
        (2**0.5, 1, (0, 0)), (1, 1, (0, 0)), (2, 0, (0.5, 0.5)), (3, 0, (0, 0)), (0.5, 0, (0.25, 0.25)),
        (0.5, 0, (0, 0)), (0.6, 0, (0.5, 0)), (1.5, 0, (0.25, 0.25)),
    ))  # fmt: skip
    turn = np.array([[1, 1], [-1, 1]]) * 0.5**0.5 if angle else np.eye(2)
    return np.asarray((roughly(rng, 0.03) - 0.5) @ turn * scale + 0.5 + way * shift)


def cropped_close(patch: Picture, rng: Rng) -> Picture:
    """As if the picture ended at one or two sides of the tile."""
    top, bottom, left, right = (int(rng.integers(MARGIN_PX - 3, MARGIN_PX + 3)) * chance(rng, 0.35) for _ in range(4))
    kept = patch[top : len(patch) - bottom, left : len(patch) - right]
    return cv2.copyMakeBorder(kept, top, bottom, left, right, cv2.BORDER_REPLICATE)


def roughly(rng: Rng, size: float) -> Points:
    """The unit square as a net or a neighbour would guess it, off by about `size`."""
    angle, scale = np.clip(rng.normal(0, size * 0.9), -0.78, 0.78), np.exp(rng.normal(0, size * 0.8))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) * scale
    shift = np.clip(rng.normal(0, size, 2), -0.55, 0.55)
    return np.asarray((UNIT_SQUARE - 0.5) @ turn + 0.5 + shift + rng.normal(0, min(size, 0.1) * 0.35, (4, 2)))
