"""Grids proposed with no net: evenly spaced straight lines, such as a board's outline and the seams within it.

A line is summed along the whole picture, so this suits a board that fills much of it. That is where the nets, which
see a tile in 30 px, lose a hairline seam and are misled by the print.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from referee.robale.tiles import Cell
from vision.arrays import Array, Points
from vision.tiles.patches import UNIT_SQUARE, Pyramid, as_logs, mapped

_SIDE_PX = 720
"""The picture is brought to this size, to which all pixels below refer."""
_FAMILY_DEG, _MEETING_DEG = 17, 0.8
"""How far perspective fans out the lines that run one way on the table, and how nearly they must meet."""
_USUAL_SLANT = 0.15
_FAINT_STEP = 0.025
"""In log brightness. A stronger edge counts no more: what tells a seam is its length."""
_WINDOW_PX, _WOBBLE_PX = 48, 7
"""A seam is straight for the first, and over the whole board stays within the second."""
_LEAST_PITCH_PX, _MOST_TILES = 60, 8
_LINE_COST, _STRONGEST = 1.2, 7.0
"""In spreads of the profile: what a line must show to count for its grid, and the most that one may count."""
_MOST_LINES, _RUNS = 20, 3
_SQUEEZE = 1.4


class _Run(NamedTuple):
    merit: float
    lines: Array

    @property
    def pitch(self) -> float:
        return float(np.diff(self.lines).mean())


def ruled_grids(pyramid: Pyramid) -> Iterator[dict[Cell, Points]]:
    """The outlines of the cells of each of a few grids."""
    scale = _SIDE_PX / max(pyramid.size)
    level = pyramid.level(max(0, int(-np.log2(scale))))
    size = round(pyramid.size[0] * scale), round(pyramid.size[1] * scale)
    if min(size) < 2 * _LEAST_PITCH_PX or scale > 3:
        return
    grey = cv2.resize(cv2.cvtColor(level, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)
    flatten = _flattening(grey)
    if flatten is None:
        return
    frame = mapped(UNIT_SQUARE * size, flatten)
    low, high = (
        np.maximum(frame.min(axis=0), -_SIDE_PX) - _WOBBLE_PX,
        np.minimum(frame.max(axis=0), _SIDE_PX) + _WOBBLE_PX,
    )
    flatten = np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ flatten
    # Against black, the picture's own edge is a line too: a photo is often cropped to its board.
    flat = as_logs(cv2.warpPerspective(grey, flatten, (high - low).astype(int).tolist()))
    across, down = _runs(_profile(flat)), _runs(_profile(cv2.transpose(flat)))
    pairs = [(x, y) for x in across for y in down if abs(np.log(x.pitch / y.pitch)) < np.log(_SQUEEZE)]
    pairs.sort(key=lambda pair: -pair[0].merit - pair[1].merit)
    pitches: list[float] = []
    for x, y in pairs:
        if len(pitches) < _RUNS and all(abs(np.log(x.pitch / pitch)) > 0.1 for pitch in pitches):
            pitches.append(x.pitch)
            corners = mapped(np.stack(np.meshgrid(x.lines, y.lines), axis=-1), np.linalg.inv(flatten)) / scale
            cells = np.ndindex(len(y.lines) - 1, len(x.lines) - 1)
            yield {Cell(r, c): corners[[r, r, r + 1, r + 1], [c, c + 1, c + 1, c]] for r, c in cells}


def _flattening(grey: Array) -> Array | None:
    """The homography, about the picture's middle, that makes its two main families of lines upright and level."""
    # At two sizes, since a soft picture's edges come apart at the larger.
    found = [cv2.createLineSegmentDetector(scale=scale).detect(grey)[0] for scale in (0.7, 0.3)]
    middle = np.array(grey.shape[::-1]) / 2
    ends = (
        np.concatenate([np.empty((0, 2, 2)), *(each.reshape(-1, 2, 2) for each in found if each is not None)]) - middle
    ) / _SIDE_PX
    ways = ends[:, 1] - ends[:, 0]
    weights, angles = (ways**2).sum(axis=1), np.arctan2(ways[:, 1], ways[:, 0])
    turn = np.angle((weights**1.5 * np.exp(4j * angles)).sum()) / 4
    lines = np.cross(*np.pad(ends, [(0, 0), (0, 0), (0, 1)], constant_values=1).transpose(1, 0, 2))
    lines /= np.linalg.norm(lines[:, :2], axis=1, keepdims=True)
    families = {
        angle: np.abs(np.sin(angles - angle)) < np.sin(np.radians(_FAMILY_DEG)) for angle in (turn, turn + np.pi / 2)
    }
    if min(family.sum() for family in families.values()) < 2:
        return None
    vanishing = [_vanishing_point(lines[family], weights[family], angle) for angle, family in families.items()]
    to_picture = np.column_stack([*vanishing, (0, 0, 1)])
    if not np.isfinite(to_picture).all() or np.abs(to_picture[2, :2]).sum() > 1 or np.linalg.det(to_picture) < 0.5:
        return None
    to_picture[2, :2] /= _SIDE_PX
    return np.asarray(np.linalg.inv(to_picture) @ np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]]))


def _vanishing_point(lines: Array, weights: Array, angle: float) -> Array:
    """Where most of these lines meet, as a step of length 1 in about this direction and its perspective."""
    way, longest = np.array([np.cos(angle), np.sin(angle)]), lines[np.argsort(-weights)[:_MOST_LINES]]
    meetings = np.cross(longest[:, None], np.vstack([longest, (0, 0, 1)])).reshape(-1, 3)
    meetings = meetings[np.abs(meetings[:, :2] @ way) > 2 * np.abs(meetings[:, 2]) + 1e-6]
    meetings /= (meetings[:, :2] @ way)[:, None]
    heeded = weights / (1 + (meetings @ lines.T / np.radians(_MEETING_DEG)) ** 2)
    # Held towards parallel lines at right angles to the others, in case all that were found lie close together.
    slant = meetings[:, 1] * way[0] - meetings[:, 0] * way[1]
    best = heeded[(heeded.sum(axis=1) * (1 - meetings[:, 2] ** 2 / 2) / (1 + (slant / _USUAL_SLANT) ** 2)).argmax()]
    point = np.linalg.eigh((lines.T * best**2 / weights) @ lines + np.diag([0, 0, 1e-3 * best.sum()]))[1][:, 0]
    return np.asarray(point / (point[:2] @ way))


def _profile(logs: Array) -> Array:
    """How much of each column is an upright line, in spreads above the usual."""
    steps = np.tanh(np.diff(logs, axis=1, prepend=logs[:, :1]) / _FAINT_STEP)
    straight = cv2.blur(steps, (1, _WINDOW_PX))[:: _WINDOW_PX // 4] ** 2
    profile = cv2.dilate(straight, np.ones((1, _WOBBLE_PX), np.uint8)).mean(axis=0)
    profile = cv2.blur(profile[None], (_WOBBLE_PX, 1))[0]
    usual = np.median(profile)
    return np.asarray((profile - usual) / (1.5 * np.median(np.abs(profile - usual)) + 0.005))


def _runs(profile: Array) -> list[_Run]:
    """The best runs of evenly spaced lines from one strong line to another."""
    peaks = np.flatnonzero(profile >= cv2.dilate(profile[None], np.ones((1, 2 * _WOBBLE_PX + 1), np.uint8))[0])
    peaks = np.sort(peaks[np.argsort(-profile[peaks])[:_MOST_LINES]])
    runs = []
    for first, last in ((first, last) for first in peaks for last in peaks if last - first >= 2 * _LEAST_PITCH_PX):
        for tiles in range(2, min(int(last - first) // _LEAST_PITCH_PX, _MOST_TILES) + 1):
            lines = np.linspace(first, last, tiles + 1)
            nearest = peaks[np.abs(peaks[:, None] - lines).argmin(axis=0)]
            lines = np.where(np.abs(nearest - lines) < 0.05 * (last - first) / tiles, nearest, lines)
            shown = np.clip(profile[lines.astype(int)], 0, _STRONGEST)
            runs.append(_Run(float((shown - _LINE_COST).sum()), lines))
    return sorted(runs, key=lambda run: -run.merit)[: 12 * _RUNS]
