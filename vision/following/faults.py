"""Why a frame does not show the board."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.tiles.seen import Advice
from vision.watching.thumbnail import planes_of, shrink

FAINT = 6
"""Of 255: a picture with less contrast or colour than this has none, and one with four times this light is dark."""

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
