"""From the nets' codes and masks to a tile's fragments and the colour of each."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from referee.robale.tiles import Fragment
from vision.arrays import Array, Points
from vision.tiles import prints
from vision.tiles.patches import PATCH_PX, side_px
from vision.tiles.shapes import all_shapes
from vision.tiles.tile_net import NetView

_PLAIN_CLAIM, _SLIP = 0.75, 0.3
"""A head with hardly a neck has a fainter mask than this. By so much of the shortfall, its colour is then wrong."""
_MEETING = 0.3
"""Tile sides between the middles of two sides that make a seam."""
_DOWN, _ACROSS = np.indices((prints.INNER_PX,) * 2, np.float32).reshape(2, -1) / (prints.INNER_PX - 1)
_NEAR_SIDE = 1 - 0.7 * np.column_stack([_DOWN, 1 - _ACROSS, 1 - _DOWN, _ACROSS])


def shape_scores(codes: Array) -> Array:
    """The log chance of each row of `all_shapes`, for codes of … × 4 × codes."""
    scores = codes[..., np.arange(4), all_shapes()].sum(axis=-1)
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))


class Colours(NamedTuple):
    fragments: Array
    ground: Array
    slips: Array
    """For each fragment, the chance that its colour is really a face's or a neighbour's."""


def colours_of(view: NetView, fragments: Sequence[Fragment]) -> Colours:
    """The colour of each of these fragments, and of the ground between them."""
    masks, pixels = _masks_and_pixels(view)
    owned = []
    for fragment in fragments:
        sides, others = list(fragment.sides), [side for side in range(4) if side not in fragment.sides]
        # Away from its sides a fragment may be crossed by another, or turn into a face.
        owned.append(masks[sides].mean(axis=0) * (1 - masks[others].max(axis=0)) * _NEAR_SIDE.T[sides].max(axis=0))
    cover = masks.max(axis=0)[::5]
    ground = np.median(pixels[::5][cover <= np.median(cover)], axis=0)
    claims = np.array(owned).reshape(-1, len(pixels))
    return Colours(_middles(claims, pixels), ground, _SLIP * np.maximum(_PLAIN_CLAIM - claims.max(axis=1), 0))


def side_colours(view: NetView) -> Array:
    """The colour of whatever leaves by each side, with no need to know the fragments."""
    masks, pixels = _masks_and_pixels(view)
    return _middles(masks * _NEAR_SIDE.T**2, pixels)


def _masks_and_pixels(view: NetView) -> tuple[Array, Array]:
    masks = prints.inner(cv2.resize(np.ascontiguousarray(view.masks.transpose(1, 2, 0)), (PATCH_PX, PATCH_PX)))
    return masks.reshape(-1, 4).T.copy(), prints.inner(view.patch).reshape(-1, 3).astype(np.float32)


def _middles(owned: Array, pixels: Array) -> Array:
    # Only the middle of a worm is free of its outline and of the ground.
    weights = np.maximum(owned - 0.5 * owned.max(axis=1, keepdims=True), 1e-9) ** 2
    return np.asarray(weights @ pixels / weights.sum(axis=1, keepdims=True))


def seams(quads: Sequence[Points], tiles: Sequence[Sequence[Fragment]]) -> Array:
    """Pairs of fragments that meet across a seam, numbered through all the tiles in order."""
    fragments = [(quad, fragment) for quad, tile in zip(quads, tiles, strict=True) for fragment in tile]
    numbers = np.array([number for number, (_, fragment) in enumerate(fragments) for _ in fragment.sides], int)
    doors = np.array([(quad[side] + quad[(side + 1) % 4]) / 2 for quad, each in fragments for side in each.sides])
    doors = doors.reshape(-1, 2)
    near = np.linalg.norm(doors[:, None] - doors, axis=2) < _MEETING * np.median(side_px(np.array(quads)))
    pairs = numbers[np.argwhere(np.triu(near, 1))]
    return np.asarray(pairs[pairs[:, 0] != pairs[:, 1]])
