"""The textbook way to recognise known tiles, to measure ours against.

SIFT keypoints are matched to the taught tiles, each match votes for a pose, and poses are checked by colour
correlation. It is given the exact outlines in the teaching photo, and is not asked to build a grid.
"""

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np

from referee.robale.tiles import Tile
from simulator.photos import Photo
from vision.arrays import Array, Picture, Points
from vision.tiles.detect.finder import apart
from vision.tiles.patches import UNIT_SQUARE, cut_out

_SIDE_PX, _CHECK_PX = 96, 24
_LEAST_VOTES, _LEAST_CORRELATION = 3, 0.55
_POSE_BIN_PX = 50


@dataclass(frozen=True)
class Recognised:
    corners: Points
    tile: Tile


class Baseline:
    def __init__(self, teaching: Photo) -> None:
        self._sift = cv2.SIFT.create(contrastThreshold=0.02)
        self._tiles = [teaching.tiles[cell] for cell in teaching.corners]
        self._signatures = [_signature(teaching.picture, corners) for corners in teaching.corners.values()]
        self._keypoints: list[tuple[int, cv2.KeyPoint]] = []
        descriptors = []
        for index, corners in enumerate(teaching.corners.values()):
            found, described = self._sift.detectAndCompute(cut_out(teaching.picture, corners, _SIDE_PX, 0), None)
            self._keypoints += [(index, keypoint) for keypoint in found]
            descriptors += [described] if found else []
        self._matcher = cv2.FlannBasedMatcher({"algorithm": 1, "trees": 4}, {"checks": 48})
        self._matcher.add([np.vstack(descriptors)])
        self._matcher.train()

    def scan(self, picture: Picture) -> list[Recognised]:
        candidates, correlations = [], []
        for (index, *_), pairs in self._vote(picture).items():
            if len(pairs) < _LEAST_VOTES:
                continue
            source, target = np.array(pairs, np.float32).transpose(1, 0, 2).copy()
            fit = cv2.estimateAffine2D if len(pairs) > 5 else cv2.estimateAffinePartial2D
            pose = fit(source, target, maxIters=100)[0]
            if pose is None or not np.isfinite(pose).all() or np.linalg.det(np.asarray(pose[:, :2], float)) < 0.05:
                continue
            corners = cv2.transform(UNIT_SQUARE[None] * _SIDE_PX, pose)[0]
            correlation = float(_signature(picture, corners) @ self._signatures[index])
            if correlation >= _LEAST_CORRELATION:
                candidates.append(Recognised(corners, self._tiles[index]))
                correlations.append(correlation)
        quads = np.array([each.corners for each in candidates]).reshape(-1, 4, 2)
        return [candidates[index] for index in apart(quads, np.array(correlations), 0.6)]

    def _vote(self, picture: Picture) -> dict[tuple[int, ...], list[Array]]:
        """Matched pairs of points, by taught tile and by the rough pose that each match implies."""
        found, described = self._sift.detectAndCompute(picture, None)
        votes: dict[tuple[int, ...], list[Array]] = defaultdict(list)
        for match in (
            each for matches in (self._matcher.knnMatch(described, k=3) if found else ()) for each in matches
        ):
            seen, (index, known) = found[match.queryIdx], self._keypoints[match.trainIdx]
            turn, scale = np.radians(seen.angle - known.angle), seen.size / known.size
            middle = complex(*seen.pt) + scale * np.exp(1j * turn) * (_SIDE_PX * (0.5 + 0.5j) - complex(*known.pt))
            pose = round(middle.real / _POSE_BIN_PX), round(middle.imag / _POSE_BIN_PX), round(turn / (np.pi / 4)) % 8
            votes[(index, *pose)].append(np.array([known.pt, seen.pt]))
        return votes


def _signature(picture: Picture, corners: Points) -> Array:
    small = cv2.resize(cut_out(picture, corners, _SIDE_PX, 0), (_CHECK_PX, _CHECK_PX), interpolation=cv2.INTER_AREA)
    pixels = small.astype(np.float32) - small.mean(axis=(0, 1))
    return np.asarray(pixels.ravel() / (np.linalg.norm(pixels) + 1e-6))
