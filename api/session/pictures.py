"""The camera's picture as pages and OBS get it."""

from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.pictures import encode_jpeg
from vision.sources.frame import Frame

Area = tuple[tuple[float, float], ...]


@lru_cache(maxsize=4)
def frame_jpeg(frame: Frame, width: int | None, play_area: Area | None) -> bytes:
    """Encoded once however many ask for it, and black outside the play area if one is given."""
    picture = frame.picture
    if width and width < frame.size[0]:
        height = max(1, round(frame.size[1] * width / frame.size[0]))
        picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    if play_area:
        picture = cv2.bitwise_and(picture, picture, mask=_mask(play_area, picture.shape[1], picture.shape[0]))
    return encode_jpeg(picture, quality=80)


@lru_cache(maxsize=4)
def _mask(play_area: Area, width: int, height: int) -> Array:
    corners = np.rint(np.array(play_area) * (width, height)).astype(np.int32)
    return cv2.fillPoly(np.zeros((height, width), np.uint8), [corners], (255,))
