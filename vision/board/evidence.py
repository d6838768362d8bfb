"""The small picture that each ruling keeps."""

import cv2
import numpy as np

from referee.robale.tracking.observation import Outline
from vision.arrays import Picture
from vision.pictures import encode_jpeg
from vision.tiles.patches import side_px

EVIDENCE_PX = 240
SIDES_ACROSS = 3.2
"""The tile and its neighbours, against which it was judged."""


def evidence(picture: Picture, outline: Outline) -> bytes:
    """A JPEG of the tile in its surroundings, the way up that the camera sees it, with its corners marked."""
    corners = np.array(outline)
    scale = EVIDENCE_PX / (SIDES_ACROSS * max(float(side_px(corners)), 1.0))
    offset = EVIDENCE_PX / 2 - scale * corners.mean(axis=0)
    crop = cv2.warpAffine(picture, np.column_stack([scale * np.eye(2), offset]), (EVIDENCE_PX, EVIDENCE_PX))
    marked = scale * corners + offset
    # Brackets, not a frame, which would hide the very edges that the ruling is about.
    before, after = (marked + 0.18 * (np.roll(marked, step, axis=0) - marked) for step in (1, -1))
    brackets = list(np.stack([before, marked, after], axis=1).round().astype(np.int32))
    for colour, width in (((0, 0, 0), 4), ((255, 255, 255), 2)):
        cv2.polylines(crop, brackets, False, colour, width, cv2.LINE_AA)
    return encode_jpeg(crop, quality=80)


def side_in_evidence(outline: Outline, side: int) -> tuple[float, float]:
    """Where the middle of this side is in such a picture, in shares of its width and height."""
    corners = np.array(outline)
    offset = corners[[side, (side + 1) % 4]].mean(axis=0) - corners.mean(axis=0)
    x, y = (0.5 + offset / (SIDES_ACROSS * max(float(side_px(corners)), 1.0))).round(3).tolist()
    return x, y
