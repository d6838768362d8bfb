"""What the shape of a changed part says about it. Each takes a mask of the part's solid dots."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.watching.thumbnail import grown

BOXY = 0.88
"""A card or a tile fills this much of the rectangle around it. A fist, being round, fills about 0.8."""
COMPACT = 0.6
LONGEST = 2.2
"""Length over width of anything that people lay on a table; an arm is longer."""
WRIST = 0.5
"""A thing that crosses the picture's edge for less than this share of its width only grazes it."""
SPECK_DOTS = 16
FRINGE_DOTS = 9


def is_fringe(solid: Array) -> bool:
    """Whether it is a speck near the picture's edge, where sleeves brush and bodies throw their shadows."""
    return bool(
        np.count_nonzero(solid) < SPECK_DOTS and not solid[FRINGE_DOTS:-FRINGE_DOTS, FRINGE_DOTS:-FRINGE_DOTS].any()
    )


def touches_edge(solid: Array) -> bool:
    return _crossing(solid) > 0


def reaches_in(solid: Array) -> bool:
    """Whether it comes from outside the picture as an arm does, rather than lying at its edge as a card may."""
    crossing = _crossing(solid)
    if not crossing:
        return False
    width, filled = _fit(solid)
    return filled < (COMPACT if crossing < WRIST * width else BOXY)


def is_boxy(solid: Array) -> bool:
    return _fit(solid)[1] >= BOXY


def bulk(solid: Array) -> Array:
    """A thing without the thin fringes that hang on it, such as the edges of a neighbour that it nudged."""
    thick = _thick(solid)
    return thick if np.count_nonzero(thick) > 0.8 * np.count_nonzero(solid) else solid


def threads(solid: Array) -> Array:
    """The thin lines and specks that hang on nothing thicker."""
    return solid & ~grown(_thick(solid), 2)


def _thick(solid: Array) -> Array:
    return grown(~grown(~solid, 1), 1)


def _crossing(solid: Array) -> int:
    # One dot in, since steadying smears the outermost.
    return int(sum(np.count_nonzero(edge) for edge in (solid[1], solid[-2], solid[:, 1], solid[:, -2])))


def _fit(solid: Array) -> tuple[float, float]:
    """The width of the rectangle around a thing, and how much of it is filled; nothing if it is as long as an arm."""
    body = bulk(solid)
    width, length = (side + 1 for side in sorted(cv2.minAreaRect(cv2.findNonZero(body.view(np.uint8)))[1]))
    return width, float(np.count_nonzero(body) / (width * length)) if length <= LONGEST * width else 0.0
