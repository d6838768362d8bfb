"""Why a picture does not show the board well enough."""

import cv2
import numpy as np

from vision.arrays import Picture
from vision.blur import is_blurred
from vision.tiles.advice import BLURRED, TOO_DARK
from vision.tiles.seen import Advice
from vision.watching.thumbnail import planes_of, shrink

FAINT = 6
"""Of 255: a picture with less contrast or colour than this has none, and one with four times this light is dark."""

LENS_COVERED = Advice("lens_covered", "the camera shows nothing: uncover its lens")
NO_COLOUR = Advice("no_colour", "the picture has no colours: switch on a lamp, or switch off the camera's night mode")
BOARD_LOST = Advice("board_lost", "the board is not in the picture: aim the camera at it, or uncover it")


def fault_of(picture: Picture) -> Advice | None:
    """What makes this picture useless, wherever the camera is aimed."""
    small = shrink(picture)
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    if np.percentile(grey, 99) < 4 * FAINT:
        return TOO_DARK
    if np.ptp(grey) < FAINT:
        return LENS_COVERED
    # A sensor's noise has colours of its own.
    if np.ptp(cv2.blur(small, (3, 3)), axis=2).max() < FAINT:
        return NO_COLOUR
    # A bare table has no edges either, but it is all of one hue.
    has_hues = np.ptp(planes_of(small)[1:], axis=(1, 2)).max() > 2 * FAINT
    return BLURRED if has_hues and is_blurred([grey]) else None
