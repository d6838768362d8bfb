"""Why a picture does not show the board well enough."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.tiles.patches import Pyramid
from vision.tiles.seen import Advice
from vision.watching.thumbnail import planes_of, shrink

FAINT = 6
"""Of 255: a picture with less contrast or colour than this has none, and one with four times this light is dark."""
SOFT = 0.215
"""The share of an edge's rise over 6 px that comes in one px, at 40 px a tile, below which a photo is blurred.

A mere slope gives a sixth, and drawn tiles in focus 0.23 to 0.36. This is a blur of about a twenty-fifth of a side.
"""

TOO_DARK = Advice("too_dark", "the picture is dark: switch on a lamp")
LENS_COVERED = Advice("lens_covered", "the camera shows nothing: uncover its lens")
NO_COLOUR = Advice("no_colour", "the picture has no colours: switch on a lamp, or switch off the camera's night mode")
BLURRED = Advice("blurred", "the picture is blurred: focus the camera, or wipe its lens")
BOARD_LOST = Advice("board_lost", "the board is not in the picture: aim the camera at it, or uncover it")


def fault_of(picture: Picture) -> Advice | None:
    """What makes this picture useless, wherever the camera is aimed."""
    small = shrink(picture)
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    levels = (
        (TOO_DARK, np.percentile(grey, 99) / 4),
        (LENS_COVERED, np.ptp(grey)),
        # A sensor's noise has colours of its own.
        (NO_COLOUR, np.ptp(cv2.blur(small, (3, 3)), axis=2).max()),
        # A bare table has no edges either, but it is all of one hue.
        (BLURRED, edges.max() / 4 if np.ptp(planes_of(small)[1:], axis=(1, 2)).max() > 2 * FAINT else FAINT),
    )
    return next((fault for fault, level in levels if level < FAINT), None)


def is_blurred(pyramid: Pyramid, quads: Sequence[Points]) -> bool:
    """Along either side of these tiles, since a shaken phone smears one way only. Grain is smoothed away first."""
    greys = (cv2.cvtColor(pyramid.cut_out(quad), cv2.COLOR_BGR2GRAY).astype(np.float32) for quad in quads)
    smooth = np.array([cv2.GaussianBlur(grey, (3, 3), 0) for grey in greys])

    def rise(tiles: Array, px: int) -> Array:
        return np.asarray(np.percentile(np.abs(tiles[:, px:] - tiles[:, :-px]), 99, axis=(1, 2)) + 0.01)

    shares = [rise(tiles, 1) / rise(tiles, 6) for tiles in (smooth, smooth.swapaxes(1, 2))]
    return bool(np.median(np.minimum(*shares)) < SOFT)
