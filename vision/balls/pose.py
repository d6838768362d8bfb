"""Keeps the baskets in place when the field or the camera is nudged."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.balls.field import Field
from vision.balls.window import Window, moved, unmoved
from vision.sources.frame import Frame

BASKET_PX = 44
"""The field is followed at the scale that makes a basket this wide."""
SURROUND = 0.7
"""Basket widths about the baskets that are taken to be the field, and so to move with them."""
MOST_CORNERS = 90
FEWEST_AGREEING = 8
FEWEST_AGREEING_SHARE = 0.22
"""Hands may cover the rest."""
AGREEING_PX = 0.8
STEADY_PX = 0.25
"""A smaller shift is noise, and following it would make still things tremble."""
SEARCH_PX = 800
"""The longer side at which a whole picture is searched for a field that was lost."""
LARGEST_ZOOM = 1.5
REST_S = 0.2
"""A field that lay still is left alone for this long. Once it moves, it is followed in every frame."""
LOST_AFTER_S = 2.0
"""Hands hide the field for less. It is searched for twice in this time."""


class PoseTracker:
    """Finds the field's pose in each picture, by what is printed about the baskets in the empty one."""

    def __init__(self, field: Field, empty: Picture) -> None:
        self.pose = unmoved()
        self.is_lost = False
        self._empty = empty
        self._found_at: float | None = None
        self._searched_at = self._rest_until = -np.inf
        self._window = Window.around(
            field.corners, margin=SURROUND * field.basket_width, scale=BASKET_PX / field.basket_width
        )
        self._look = _evenly_lit(self._window.cut(empty, self.pose))
        corners = cv2.goodFeaturesToTrack(self._look, MOST_CORNERS, 0.03, 5)
        self._corners = np.empty((0, 2), np.float32) if corners is None else corners.reshape(-1, 2)

    def locate(self, picture: Picture) -> Array:
        """The pose in a picture that follows no other."""
        # A second step makes exact what the first found roughly.
        if self._step(picture) or self._search(picture):
            self._step(picture)
        return self.pose

    def follow(self, frame: Frame) -> Array:
        if frame.t < self._rest_until:
            return self.pose
        before, found_at = self.pose, frame.t if self._found_at is None else self._found_at
        found = self._step(frame.picture)
        if not found and frame.t - max(self._searched_at, found_at) >= LOST_AFTER_S / 2:
            self._searched_at, found = frame.t, self._search(frame.picture)
        self._found_at = frame.t if found else found_at
        self._rest_until = frame.t + REST_S * (self.pose is before)
        self.is_lost = frame.t - self._found_at > LOST_AFTER_S
        return self.pose

    def _step(self, picture: Picture) -> bool:
        """Follow a small move from the last pose. Says whether the field was seen; one with no marks always is."""
        pose = self._refined(picture, self.pose)
        self.pose = self.pose if pose is None else pose
        return pose is not None or len(self._corners) < FEWEST_AGREEING

    def _search(self, picture: Picture) -> bool:
        """Look for the field anywhere in the picture. Ten times as slow as following."""
        known, known_marks = self._landmarks
        found, found_marks = _landmarks(picture, None)
        if min(len(known), len(found)) < FEWEST_AGREEING:
            return False
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(known_marks, found_marks)
        reach = 3 * max(picture.shape) / SEARCH_PX
        rough = _fit(known[[pair.queryIdx for pair in pairs]], found[[pair.trainIdx for pair in pairs]], reach, 0)
        pose = None if rough is None else self._refined(picture, rough)
        self.pose = self.pose if pose is None else pose
        return pose is not None

    @cached_property
    def _landmarks(self) -> tuple[Points, Array]:
        return _landmarks(self._empty, self._window.corners)

    def _refined(self, picture: Picture, pose: Array) -> Array | None:
        if len(self._corners) < FEWEST_AGREEING:
            return None
        look = _evenly_lit(self._window.cut(picture, pose))
        there, found, _ = cv2.calcOpticalFlowPyrLK(
            self._look, look, self._corners, self._corners.copy(), winSize=(13, 13), maxLevel=2, criteria=(3, 8, 0.05)
        )
        kept = found.ravel() == 1
        fewest = FEWEST_AGREEING_SHARE * len(self._corners)
        step = _fit(self._corners[kept], there.reshape(-1, 2)[kept], AGREEING_PX, fewest)
        if step is None:
            return None
        if np.abs(moved(step, self._corners) - self._corners).max() < STEADY_PX:
            return pose
        return np.asarray(pose @ self._window.to_field @ step @ np.linalg.inv(self._window.to_field))


def _evenly_lit(picture: Picture) -> Array:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + 8
    return cv2.convertScaleAbs(grey / cv2.blur(grey, (15, 15)), alpha=110)


def _landmarks(picture: Picture, within: Points | None) -> tuple[Points, Array]:
    scale = min(1.0, SEARCH_PX / max(picture.shape))
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    mask = np.full(grey.shape, within is None, np.uint8)
    if within is not None:
        cv2.fillPoly(mask, [(within * scale).astype(np.int32)], (1,))
    finder = cv2.ORB.create(1200 if within is None else 500, nlevels=4, fastThreshold=8)
    points, marks = finder.detectAndCompute(grey, mask * 255)
    return np.array([point.pt for point in points], np.float32).reshape(-1, 2) / scale, marks


def _fit(here: Points, there: Points, reach: float, fewest: float) -> Array | None:
    """The shift, turn and zoom on which enough pairs of points agree."""
    if len(here) < FEWEST_AGREEING:
        return None
    step, agreeing = cv2.estimateAffinePartial2D(here, there, ransacReprojThreshold=reach, maxIters=500)
    if step is None or agreeing.sum() < max(fewest, FEWEST_AGREEING):
        return None
    return np.vstack([step, (0, 0, 1)]) if 1 / LARGEST_ZOOM < np.hypot(*step[:, 0]) < LARGEST_ZOOM else None
