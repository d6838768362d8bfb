"""Takes out the bands that a flickering lamp rolls down the picture of a camera that reads row by row."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.watching.thumbnail import brightness_of

FAINTEST = 0.012
"""Rows whose gains stray less than this from each other's, as a share, have no bands."""


def unbanded(small: Picture, table: Array, covered: Array) -> Picture:
    """A thumbnail with each row as bright as it is in `table`, a plane of brightness, if that explains it best.

    A shadow or an arm also darkens rows, but only in part, and is left alone.
    """
    gains = (cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)[:, 2::5] + np.float32(1)) / (brightness_of(table[:, 2::5]) + 1)
    free = ~covered[:, 2::5]
    free[free.mean(axis=1) < 0.25] = True
    rows = np.sort(np.where(free, gains, np.inf), axis=1)[np.arange(len(gains)), free.sum(axis=1) // 2]
    whole = np.sort(rows)[len(rows) // 2]
    if np.abs(rows - whole).mean() < FAINTEST * whole:
        return small
    rows = cv2.GaussianBlur(rows, (1, 3), 0).reshape(-1, 1)
    by_rows, as_one = (np.median(np.abs(gains - each)) for each in (rows, whole))
    if 2 * by_rows > as_one:
        return small
    return np.asarray(np.minimum(small * (whole / rows)[..., None], 255), np.uint8)
