"""What the fragment net makes of a tile whose outline is known. It is slower than the reader, and errs less."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from models.runtime import net
from vision.arrays import Array
from vision.tiles.fragments import shape_scores
from vision.tiles.patches import PATCH_PX, TILE_PX, Pyramid, net_input
from vision.tiles.shapes import CODES
from vision.tiles.tile_net import MASK_PX, NetView

CLOSE_TILE_PX, CLOSE_MARGIN_PX = 56, 4
CLOSE_PX = CLOSE_TILE_PX + 2 * CLOSE_MARGIN_PX
CLOSE_MASK_PX = CLOSE_PX // 4

_BATCH = 16
_PLAIN_TO_SEE = 0.995
"""The chance above which looks from the other sides do not change the reading."""
_SHARE = 0.9
"""Of the say in a tile's fragments; the reader has the rest."""
_ZOOM = (CLOSE_MASK_PX * CLOSE_TILE_PX / CLOSE_PX) / (MASK_PX * TILE_PX / PATCH_PX)
_FROM_FIRST_LOOK = np.column_stack([np.eye(2) * _ZOOM, np.full(2, (CLOSE_MASK_PX - 1 - _ZOOM * (MASK_PX - 1)) / 2)])
"""From a place in the reader's mask to the same place in a close look's."""


def look_closely(pyramid: Pyramid, views: Sequence[NetView]) -> list[NetView]:
    """These views with better codes and masks. Each one's patch must have been cut out by its mended outline."""
    patches = np.stack([pyramid.cut_out(each.quad, CLOSE_TILE_PX, CLOSE_MARGIN_PX) for each in views])
    quick = (1 - _SHARE) * np.array([each.codes for each in views])
    codes, masks = _look(patches, 0)
    doubtful = shape_scores(_SHARE * codes + quick).max(axis=1) < np.log(_PLAIN_TO_SEE)
    if doubtful.any():
        # The net errs differently in each quarter turn.
        looks = [(codes[doubtful], masks[doubtful]), *(_look(patches[doubtful], quarters) for quarters in (1, 2, 3))]
        codes[doubtful], masks[doubtful] = (np.mean(part, axis=0) for part in zip(*looks, strict=True))
    return [
        replace(each, codes=own, masks=_as_first_look(mask))
        for each, own, mask in zip(views, _SHARE * codes + quick, masks, strict=True)
    ]


def _look(patches: Array, quarters: int) -> tuple[Array, Array]:
    """Codes and masks of patches that are shown to the net turned, told with their own north."""
    turned = net_input(np.rot90(patches, -quarters, axes=(1, 2)))
    answers = np.concatenate([net("fragments")(turned[n : n + _BATCH]) for n in range(0, len(turned), _BATCH)])
    codes = answers[:, : 4 * CODES].reshape(-1, 4, CODES)
    codes = codes - np.logaddexp.reduce(codes, axis=2, keepdims=True)
    masks = 0.5 + 0.5 * np.tanh(answers[:, 4 * CODES :].reshape(-1, 4, CLOSE_MASK_PX, CLOSE_MASK_PX) / 2)
    return np.roll(codes, -quarters, axis=1), np.rot90(np.roll(masks, -quarters, axis=1), quarters, axes=(2, 3))


def _as_first_look(masks: Array) -> Array:
    planes = np.ascontiguousarray(masks.transpose(1, 2, 0))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(planes, _FROM_FIRST_LOOK, (MASK_PX, MASK_PX), flags=flags).transpose(2, 0, 1)
