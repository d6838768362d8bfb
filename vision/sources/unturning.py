"""A phone that lies flat cannot tell which way is up, and turns its picture unasked. This turns it back."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.sources.frame import Orientation

THUMBNAIL_PX = 24
SAME_VIEW = 0.85
"""The correlation of two thumbnails of one view, with room for an arm that has moved."""
SAME_TABLE = 0.5
"""The same after a break, in which tiles may have been laid and the camera has set its exposure anew."""
LEAD = 0.1
"""By how much another turn must fit better than the present one: a bare table looks much the same either way up."""
FLAT = 2.0
"""Grey levels of spread. A picture with less, such as the black one of a camera that is restarting, shows no view."""


class Unturner:
    """Goes by the pictures alone, since browsers disagree on which way their angles count.

    A phone that was really moved shows another view, which is passed on as it comes.
    """

    def __init__(self) -> None:
        self._quarters = 0
        self._last: Array | None = None
        self._was_wide = True
        self._is_after_a_break = False

    def after_a_break(self) -> None:
        """The next picture is from a page that was reloaded, and is turned as before, or else from another camera."""
        self._is_after_a_break = True

    def apply(self, picture: Picture) -> Picture:
        step = max(1, min(picture.shape[:2]) // (4 * THUMBNAIL_PX))
        grey = picture[step // 2 :: step, step // 2 :: step, 1].astype(np.float32)
        thumbnail = cv2.resize(grey, (THUMBNAIL_PX, THUMBNAIL_PX), interpolation=cv2.INTER_AREA)
        is_wide = picture.shape[1] >= picture.shape[0]
        if thumbnail.std() > FLAT:
            thumbnail = (thumbnail - thumbnail.mean()) / thumbnail.std()
            if self._last is not None:
                self._quarters = self._turn(thumbnail, self._last, is_reshaped=is_wide != self._was_wide)
            self._last, self._was_wide, self._is_after_a_break = thumbnail, is_wide, False
        return Orientation(rotate=90 * self._quarters).apply(picture)

    def _turn(self, thumbnail: Array, last: Array, *, is_reshaped: bool) -> int:
        """The clockwise quarter turns to give this picture."""
        fits = {turn: float(np.mean(np.rot90(thumbnail, -turn) * last)) for turn in range(is_reshaped, 4, 2)}
        best = max(fits, key=lambda turn: fits[turn] + LEAD * (turn == 0))
        if fits[best] > (SAME_TABLE if self._is_after_a_break else SAME_VIEW):
            return (self._quarters + best) % 4
        return 0 if is_reshaped or self._is_after_a_break else self._quarters
