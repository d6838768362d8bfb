"""The camera's picture as pages and OBS get it."""

from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.pictures import encode_jpeg
from vision.sources.frame import Frame

Area = tuple[tuple[float, float], ...]


@lru_cache(maxsize=4)
def frame_jpeg(frame: Frame, width: int | None, shown: tuple[Area, ...] | None) -> bytes:
    """Encoded once however many ask for it, and black outside the `shown` areas unless that is None."""
    picture = frame.picture
    if width and width < frame.size[0]:
        height = max(1, round(frame.size[1] * width / frame.size[0]))
        picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    return encode_jpeg(picture if shown is None else masked(picture, shown), quality=80)


def masked(picture: Picture, shown: tuple[Area, ...]) -> Picture:
    return cv2.bitwise_and(picture, picture, mask=_mask(shown, picture.shape[1], picture.shape[0]))


@lru_cache(maxsize=4)
def _mask(areas: tuple[Area, ...], width: int, height: int) -> Array:
    mask = np.zeros((height, width), np.uint8)
    # One at a time, since areas that are filled together cancel out where they overlap.
    for area in areas:
        cv2.fillPoly(mask, [np.rint(np.array(area) * (width, height)).astype(np.int32)], (255,))
    return mask
