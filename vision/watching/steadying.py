"""Takes a camera's trembling out of thumbnails."""

import cv2
import numpy as np

from vision.arrays import Array, Points

MOST_MARKS = 14
FEWEST_MARKS = 4
AGREE_DOTS = 0.35
"""Marks that moved alike to within this were moved by the camera, not by a hand."""
NEGLIGIBLE_DOTS = 0.12
SHARP_STEPS = 9
"""A mark must stand out this much, or it would seem to stay put whatever the camera does."""
NARROW_SHARE, TREMBLE_DOTS = 0.3, 1.5
"""Marks that span less of the picture may be a board that is being slid, and are believed only about a tremble."""
SURE_FRAMES = 5
"""About one swing of a camera arm."""
UNMOVED_STEPS = 3
"""While most marks' surroundings differ by no more than this, the camera has not moved and is not measured."""

_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 0.03)
_AROUND = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (0, 0)])


class Steadier:
    """Follows a few sharp corners of the table."""

    def __init__(self, planes: Array) -> None:
        self.sway: Points = np.zeros(2, np.float32)
        """How far the picture has moved since `planes`, as x, y in dots."""
        self._usual_sway = self.sway
        self._measured = SURE_FRAMES
        self.learn(planes)

    @property
    def is_sure(self) -> bool:
        """False if too few marks have agreed lately: the picture may then tremble by a dot unmended."""
        return self._measured >= SURE_FRAMES

    def learn(self, planes: Array) -> None:
        """Choose the marks afresh from a steadied thumbnail."""
        self._detail = _detail(planes)
        found = cv2.goodFeaturesToTrack(self._detail, MOST_MARKS, 0.02, 6)
        marks = np.empty((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        around = marks.astype(int)[:, None] + _AROUND
        around = np.ravel_multi_index((around[..., 1], around[..., 0]), planes.shape[1:], mode="clip")
        usual = planes[0].take(around).astype(np.int16)
        sharp = np.ptp(usual, axis=1) >= SHARP_STEPS
        self._marks, self._around, self._usual = marks[sharp], around[sharp], usual[sharp]

    def steadied(self, planes: Array, covered: Array) -> Array:
        """The thumbnail moved back to where the table was. Marks under `covered` are not asked."""
        sway = self._measure(planes, covered)
        if sway is None:
            # The middle of the swing is a better guess than its last end.
            self.sway, self._measured = self._usual_sway, 0
        else:
            self.sway, self._measured = sway, self._measured + 1
            self._usual_sway = self._usual_sway + (sway - self._usual_sway) / SURE_FRAMES
        if max(abs(self.sway)) < NEGLIGIBLE_DOTS:
            return planes
        height, width = planes.shape[1:]
        middle = ((width - 1) / 2 + float(self.sway[0]), (height - 1) / 2 + float(self.sway[1]))
        return np.stack([cv2.getRectSubPix(plane, (width, height), middle) for plane in planes])

    def _measure(self, planes: Array, covered: Array) -> Points | None:
        free = ~covered.take(self._around[:, -1])
        if np.count_nonzero(free) < FEWEST_MARKS:
            free[:] = True  # a sudden jolt makes everything look covered
        marks = self._marks[free]
        if len(marks) < FEWEST_MARKS:
            return None
        unmoved = np.ptp((planes[0].take(self._around) - self._usual)[free], axis=1) <= UNMOVED_STEPS
        if np.count_nonzero(unmoved) > 0.6 * len(marks):
            return np.zeros(2, np.float32)
        now, found, _ = cv2.calcOpticalFlowPyrLK(
            self._detail, _detail(planes), marks, marks.copy(), winSize=(8, 8), maxLevel=1, criteria=_STOP
        )
        moves = now.reshape(-1, 2) - marks
        alike = (np.abs(moves[:, None] - moves).max(axis=2) < AGREE_DOTS) & found.reshape(-1).astype(bool)
        most = alike[alike.sum(axis=1).argmax()]
        if np.count_nonzero(most) < max(FEWEST_MARKS, 0.6 * len(marks)):
            return None
        sway = moves[most].mean(axis=0)
        is_narrow = np.ptp(marks[most], axis=0).max() < NARROW_SHARE * max(planes.shape)
        return None if is_narrow and max(abs(sway)) > TREMBLE_DOTS else np.asarray(sway)


def _detail(planes: Array) -> Array:
    """Brightness without its slow part, which flicker and shadows change."""
    return np.asarray(cv2.addWeighted(planes[0], 2, cv2.blur(planes[0], (7, 7)), -2, 128))
