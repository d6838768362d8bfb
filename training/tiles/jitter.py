"""Changes of colour that make each stored scene count as many."""

import cv2
import numpy as np

from simulator.paint import Rng, chance
from vision.arrays import Picture


def recolour(picture: Picture, rng: Rng) -> Picture:
    saturation = rng.uniform(0.6, 1.2)
    mixing = np.eye(3) * saturation + (1 - saturation) / 3
    if chance(rng, 0.6):
        mixing = mixing[rng.permutation(3)]
    gain = np.exp(rng.normal(0, 0.06, (3, 1)) + rng.normal(0.05, 0.15))
    return cv2.transform(picture, np.column_stack([mixing * gain, np.full(3, rng.uniform(-8, 12))]))
