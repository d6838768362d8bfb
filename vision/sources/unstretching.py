"""OpenCV stretches a video that changes shape to the size of its first frame. This undoes that."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.sources.unturning import FLAT, SAME_VIEW, THUMBNAIL_PX

LEAD = 0.3
"""By how much the picture must be more like the last with its sides swapped than as it is."""


class Unstretcher:
    """A stream's sides swap when its phone is turned. The middle of the picture then still shows the same table."""

    def __init__(self) -> None:
        self._is_swapped = False
        self._last: Array | None = None

    def apply(self, picture: Picture) -> Picture:
        middle, last = _middle(picture, swapped=self._is_swapped), self._last
        if middle is not None and last is not None and np.mean(middle * last) < 1 - LEAD:
            other = _middle(picture, swapped=not self._is_swapped)
            if other is not None and _likeness(other, last) > max(SAME_VIEW, _likeness(middle, last) + LEAD):
                self._is_swapped, middle = not self._is_swapped, other
        self._last = last if middle is None else middle
        return cv2.resize(picture, picture.shape[:2]) if self._is_swapped else picture


def _middle(picture: Picture, *, swapped: bool) -> Array | None:
    """A thumbnail of what is the middle square if the sides are `swapped` or not. None if it shows nothing."""
    sides = np.array(picture.shape[:2])
    top, left = (sides * (1 - sides.min() / (sides[::-1] if swapped else sides)) / 2).astype(int).tolist()
    square = picture[top : sides[0] - top, left : sides[1] - left]
    sampled = cv2.resize(square, (4 * THUMBNAIL_PX,) * 2, interpolation=cv2.INTER_NEAREST).astype(np.float32)
    thumbnail = cv2.resize(sampled, (THUMBNAIL_PX,) * 2, interpolation=cv2.INTER_AREA)
    # Without the light's slow fall across the table, which looks the same however it is stretched.
    detail = thumbnail - cv2.blur(thumbnail, (THUMBNAIL_PX // 3 + 1,) * 2)
    return np.asarray(detail / detail.std()) if detail.std() > FLAT / 2 else None


def _likeness(one: Array, other: Array) -> float:
    """In the turn or mirroring that fits best."""
    return max(float(np.mean(np.rot90(each, quarters) * other)) for each in (one, one[::-1]) for quarters in range(4))
