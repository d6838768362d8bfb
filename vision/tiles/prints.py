"""Comparing the prints of two tiles, whatever the light and however roughly each was outlined.

A print is a patch as brightness and two colour differences. Two are compared after taking away each one's mean and
contrast, which is what shadow and sheen change. Their distance is 0 if they are the same, and about 2 if unrelated.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.tiles.patches import PATCH_PX

INNER_PX = 36
"""The part of a patch that is compared: the tile without its rim, where neighbours and the table show."""
_RIM_PX = (PATCH_PX - INNER_PX) // 2
COARSE_PX = 12
NUDGES_PX = INNER_PX // COARSE_PX * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
OPPONENT = np.array([(1 / 3, 1 / 3, 1 / 3), (0, -0.8, 0.8), (-0.55, 0.275, 0.275)], np.float32)
"""From blue, green, red. Colour weighs more than the eye would have it, because it tells species apart."""
_BLUR_PX = 0.8
"""Brings a sharp phone and a soft webcam to about the same detail."""
_FLAT = 0.025
"""Contrast, as a share of brightness, below which a print is noise and must not be stretched."""
_ALIGN_STEPS = 4
_ALIGNED_PX = 0.3
_FURTHEST_PX = 6
_OUTLIER = 5.0
"""Squared difference, in units of the print's contrast, at which a pixel counts half: a pawn must not decide."""

_MIDDLE = (INNER_PX - 1) / 2
_X, _Y = (axis[..., None] for axis in np.meshgrid(*[np.linspace(-1, 1, INNER_PX, dtype=np.float32)] * 2))
_QUARTERS = [np.linalg.matrix_power(np.array([[0.0, -1.0], [1.0, 0.0]]), turn) for turn in range(4)]


def print_of(patch: Picture) -> Array:
    return cv2.transform(cv2.GaussianBlur(patch.astype(np.float32), (5, 5), _BLUR_PX), OPPONENT)


def inner(patch: Array) -> Array:
    return patch[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX]


def thumbnails(patches: list[Picture]) -> Array:
    """n × pixels × blue, green, red: small enough that a rough outline does not matter."""
    small = [cv2.resize(inner(patch), (COARSE_PX, COARSE_PX), interpolation=cv2.INTER_AREA) for patch in patches]
    return np.array(small, np.float32).reshape(len(patches), COARSE_PX**2, 3)


def nudged_thumbnails(patch: Picture) -> Array:
    """A thumbnail for each of `NUDGES_PX`."""
    step = INNER_PX // COARSE_PX
    wider = patch[_RIM_PX - step : step - _RIM_PX, _RIM_PX - step : step - _RIM_PX]
    small = cv2.resize(wider, (COARSE_PX + 2,) * 2, interpolation=cv2.INTER_AREA)
    windows = [small[y : y + COARSE_PX, x : x + COARSE_PX] for x, y in NUDGES_PX // step + 1]
    return np.array(windows, np.float32).reshape(len(windows), -1, 3)


def in_four_turns(thumbs: Array) -> Array:
    """Row 4 × n + turn is thumbnail n after so many clockwise quarter turns."""
    squares = thumbs.reshape(-1, COARSE_PX, COARSE_PX, 3)
    return np.stack([np.rot90(squares, -turn, axes=(1, 2)) for turn in range(4)], axis=1).reshape(-1, COARSE_PX**2, 3)


def flipped(thumbs: Array) -> Array:
    return thumbs.reshape(-1, COARSE_PX, COARSE_PX, 3)[:, :, ::-1].reshape(thumbs.shape)


def descriptors(thumbs: Array) -> Array:
    """A row of about unit length for each thumbnail."""
    colours = thumbs @ OPPONENT.T
    means = colours.mean(axis=1, keepdims=True)
    rows = (colours - means).reshape(len(thumbs), -1)
    floor = (_FLAT * means[:, 0, 0] + 1) ** 2 * rows.shape[1] / 3
    return np.asarray(rows / np.sqrt((rows**2).sum(axis=1) + floor)[:, None], np.float32)


def distances(first: Array, second: Array) -> Array:
    """Between every two descriptors."""
    return np.asarray((first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T)


def _levelled(window: Array) -> Array:
    mean, spread = cv2.meanStdDev(window)
    contrast = np.sqrt((spread**2).sum() + (_FLAT * mean[0, 0] + 1) ** 2)
    return cv2.transform(window, np.hstack([np.eye(3), -mean]) / contrast)


@dataclass(frozen=True, eq=False)
class Template:
    """An upright print, ready to have others laid over it."""

    patch: Picture

    @cached_property
    def _pixels(self) -> Array:
        return _levelled(np.ascontiguousarray(inner(print_of(self.patch))))

    @cached_property
    def _solver(self) -> Array:
        """From a difference of pixels to the small affine move that explains it (inverse Lucas-Kanade)."""
        down, across = np.gradient(self._pixels, axis=(0, 1))
        moves = np.array([across * _X, across * _Y, across, down * _X, down * _Y, down]).reshape(6, -1)
        normal = moves @ moves.T
        return np.asarray(np.linalg.inv(normal + np.eye(6) * (0.005 * np.trace(normal) + 1)) @ moves, np.float32)

    def distance(self, seen: Array, turn: int, nudge: int = 0) -> float:
        """To a print that shows this design after `turn` quarter turns, at their best alignment near a nudge."""
        linear, shift = _QUARTERS[turn], NUDGES_PX[nudge]
        for step in range(_ALIGN_STEPS + 1):
            warp = np.column_stack([linear, shift + (PATCH_PX - 1) / 2 - linear.sum(axis=1) * _MIDDLE])
            flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
            window = cv2.warpAffine(seen, warp, (INNER_PX, INNER_PX), flags=flags, borderMode=cv2.BORDER_REPLICATE)
            difference = _levelled(window) - self._pixels
            if step == _ALIGN_STEPS:
                break
            # Two photographs never share all their detail, which makes each step fall short.
            move = 1.4 * (self._solver @ difference.ravel()).reshape(2, 3)
            if not _ALIGNED_PX < np.abs(move).max() < _FURTHEST_PX:
                break
            shift = shift - linear @ move[:, 2]
            linear = linear @ (np.eye(2) - move[:, :2] / _MIDDLE)
        squared = cv2.transform(difference * difference, np.ones((1, 3)))
        return float((squared / (1 + squared / _OUTLIER)).mean())
