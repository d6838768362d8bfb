"""Whether a picture is out of focus or shaken."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array

SOFT = 0.22
"""The share of an edge's rise over 6 px that comes in one px, below which it is blurred.

A mere slope gives a sixth, and drawn tiles of 40 px in focus 0.23 to 0.36. This is a blur of a twenty-fifth of those.
"""
STEEPEST = 30
"""So many pixels make an edge; fewer may be a speck."""


def is_blurred(greys: Sequence[Array]) -> bool:
    """Of most of these patches, along either side, since a shaken phone smears one way only."""
    # Grain would pass for sharp edges.
    smooth = np.array([cv2.GaussianBlur(grey.astype(np.float32), (3, 3), 0) for grey in greys])

    def rise(patches: Array, px: int) -> Array:
        steps = np.abs(patches[:, px:] - patches[:, :-px]).reshape(len(patches), -1)
        return np.asarray(np.partition(steps, -STEEPEST)[:, -STEEPEST] + 0.01)

    shares = [rise(patches, 1) / rise(patches, 6) for patches in (smooth, smooth.swapaxes(1, 2))]
    return bool(np.median(np.minimum(*shares)) < SOFT)
