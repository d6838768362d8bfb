"""Straight lines along the sides of cells. A hairline seam is lost in any one place, but shows along a whole side."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.tiles.patches import Pyramid, as_logs

_TILE_PX, _MARGIN_PX, _REACH_PX = 80, 9, 4
_ALONG = np.arange(_MARGIN_PX + 6, _MARGIN_PX + _TILE_PX - 6, 2)
"""Short of the corners, which may be round."""
_LEANS = np.round(np.linspace(-1, 1, len(_ALONG)) * np.linspace(-2, 2, 5)[:, None]).astype(int)
_ACROSS = _LEANS[:, None] + np.arange(-_REACH_PX, _REACH_PX)[:, None]
"""Every line that the side of a slightly wrong outline might really follow."""
_FAINTEST = 0.004
"""A step in log brightness that JPEG would erase."""


def line_strengths(pyramid: Pyramid, quads: Sequence[Points]) -> tuple[Array, Array]:
    """The log of the step in brightness along each cell's four sides; and along its two middles, to compare with."""
    patches = [pyramid.cut_out(quad, _TILE_PX, _MARGIN_PX) for quad in quads]
    greys = np.array([as_logs(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)) for patch in patches])
    steps = np.diff(np.concatenate([greys, greys.transpose(0, 2, 1)]), axis=1)
    lines = _MARGIN_PX + np.array([0, _TILE_PX, _TILE_PX // 2])
    # The median lets a seam through, which runs the whole way, but no edge of the print that only crosses it.
    along = np.median(steps[:, lines[:, None, None, None] + _ACROSS, _ALONG], axis=-1)
    strengths = np.log1p(np.abs(along).max(axis=(2, 3)) / _FAINTEST)
    return strengths[:, :2].ravel(), strengths[:, 2]
