"""Finds round pits in a board. They have its colour, and an edge that is dark on one side and light on the other."""

from collections.abc import Iterator

import cv2
import numpy as np
from skimage.feature import peak_local_max

from vision.arrays import Array, Picture, Points
from vision.pictures import shrunk

WORKING_PX = 300
RADIUS_STEP = 1.07
PLAIN_RING = 2.0
"""The share of a ring along which edges run, times the root of its radius. Noise reaches half of this."""
MOST_PITS = 14


def pits_in(picture: Picture, narrowest: float, widest: float) -> Iterator[tuple[Points, float, float]]:
    """Each one's middle and radius, and how plain it is from 0 to 1. Widths are shares of the longer side."""
    small = shrunk(picture, WORKING_PX)
    grey = cv2.GaussianBlur(np.log(small.mean(axis=2, dtype=np.float32) + 8), (0, 0), 0.8)
    slopes = cv2.Sobel(grey, -1, 1, 0) + 1j * cv2.Sobel(grey, -1, 0, 1)
    # Squaring forgets which side of an edge is the dark one, and makes a straight grain sum to nothing round a ring.
    ways = slopes**2 / (np.abs(slopes) ** 2 + 2 * np.median(np.abs(slopes)) ** 2 + 1e-4)
    side = max(small.shape)
    radii = np.exp(np.arange(np.log(narrowest * side / 2), np.log(widest * side / 2), np.log(RADIUS_STEP)))
    rings = np.array([_along_ring(ways, radius) for radius in radii])
    # By chance alone a short ring answers more strongly than a long one.
    evidence = rings * np.sqrt(radii)[:, None, None]
    peaks = peak_local_max(evidence, min_distance=2, threshold_abs=PLAIN_RING / 2, exclude_border=False)
    found: list[tuple[Points, float, float]] = []
    for size, y, x in peaks[: 4 * MOST_PITS]:
        # The floor's edge is a ring too, within the opening's.
        around = [
            (np.array([left, top], float), float(radii[wider]))
            for wider, top, left in peaks
            if radii[wider] < 2 * radii[size]
            and np.hypot(left - x, top - y) <= (radii[wider] - radii[size]) * 1.2
            and rings[wider, top, left] > 0.6 * rings[size, y, x]
        ]
        middle, radius = max(around, key=lambda ring: ring[1])
        if all(np.linalg.norm(middle - other) > 0.8 * (radius + reach) for other, reach, _ in found):
            found.append((middle, radius, min(1.0, float(evidence[size, y, x]) / PLAIN_RING)))
    scale = picture.shape[1] / small.shape[1]
    return (((middle + 0.5) * scale - 0.5, radius * scale, plain) for middle, radius, plain in found[:MOST_PITS])


def _along_ring(ways: Array, radius: float) -> Array:
    steps = np.arange(-int(radius) - 3, int(radius) + 4)
    offsets = steps + 1j * steps[:, None]
    ring = np.exp(-((np.abs(offsets) - radius) ** 2) / (1 + (radius / 20) ** 2))
    kernel = ring / ring.sum() * np.exp(2j * np.angle(offsets))
    real, imaginary = (
        cv2.filter2D(part(ways).astype(np.float32), -1, part(kernel), borderType=cv2.BORDER_CONSTANT)
        for part in (np.real, np.imag)
    )
    return np.asarray(real + imaginary)
