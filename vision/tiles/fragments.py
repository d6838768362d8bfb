"""From a glance to a tile's fragments and the colour of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.robale.tiles import Fragment
from vision.arrays import Array, Points
from vision.tiles import prints
from vision.tiles.glance import Glance
from vision.tiles.patches import PATCH_PX, side_px
from vision.tiles.shapes import all_shapes, fragments_of

_SAME_PRINT = 0.1
"""Coarse distance up to which two tiles in one picture may be copies of one design."""
_MEETING = 0.3
"""Tile sides between the middles of two sides that make a seam."""
_DOWN, _ACROSS = np.indices((prints.INNER_PX,) * 2).reshape(2, -1) / (prints.INNER_PX - 1)
_NEAR_SIDE = 1 - 0.7 * np.column_stack([_DOWN, 1 - _ACROSS, 1 - _DOWN, _ACROSS])


@dataclass(frozen=True, eq=False)
class Sketch:
    """A tile's fragments before their colours have names."""

    fragments: tuple[Fragment, ...]
    chance: float
    """That they are right."""
    colours: Array
    """Blue, green and red of each fragment."""
    ground: Array


def shape_scores(codes: Array) -> Array:
    """The log chance of each row of `all_shapes`, for codes of … × 4 × codes."""
    scores = codes[..., np.arange(4), all_shapes()].sum(axis=-1)
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))


def sketch(glance: Glance, codes: Array | None = None) -> Sketch:
    """`codes` replaces the glance's own, where more is known."""
    scores = shape_scores(glance.codes if codes is None else codes)
    shape = int(scores.argmax())
    fragments = fragments_of(shape)
    colours, ground = colours_of(glance, fragments)
    return Sketch(fragments, float(np.exp(scores[shape])), colours, ground)


def colours_of(glance: Glance, fragments: Sequence[Fragment]) -> tuple[Array, Array]:
    """The colour of each of these fragments, and of the ground between them."""
    masks = prints.inner(cv2.resize(np.ascontiguousarray(glance.masks.transpose(1, 2, 0)), (PATCH_PX, PATCH_PX)))
    masks, pixels = masks.reshape(-1, 4), prints.inner(glance.patch).reshape(-1, 3).astype(np.float32)
    colours = []
    for fragment in fragments:
        sides = np.isin(np.arange(4), fragment.sides)
        # Away from its sides a fragment may be crossed by another, or turn into a face.
        own = masks[:, sides].mean(axis=1) * (1 - masks[:, ~sides].max(axis=1)) * _NEAR_SIDE[:, sides].max(axis=1)
        # Only the middle of a worm is free of its outline and of the ground.
        weights = np.maximum(own - 0.5 * own.max(), 1e-9) ** 2
        colours.append(weights @ pixels / weights.sum())
    cover = masks.max(axis=1)
    return np.array(colours).reshape(-1, 3), np.median(pixels[cover <= np.median(cover)][::3], axis=0)


def agreed_codes(glances: Sequence[Glance]) -> Array:
    """Each glance's codes, averaged with those of its copies in the picture, so that copies are read alike."""
    codes = np.array([each.codes for each in glances])
    thumbs = prints.thumbnails([each.patch for each in glances])
    own = prints.signatures(thumbs)
    total, weight = np.zeros_like(codes), np.zeros(len(codes))
    for turn in range(4):
        apart = prints.distances(own, prints.signatures(prints.turned(thumbs, turn)))
        likeness = np.clip(1.5 * (1 - apart / _SAME_PRINT), 0, 1)
        np.fill_diagonal(likeness, turn == 0)
        total += np.tensordot(likeness, np.roll(codes, turn, axis=1), axes=1)
        weight += likeness.sum(axis=1)
    return np.asarray(total / weight[:, None, None])


def seams(quads: Sequence[Points], sketches: Sequence[Sketch]) -> Array:
    """Pairs of fragments that meet across a seam, numbered through all the sketches in order."""
    fragments = [(quad, fragment) for quad, each in zip(quads, sketches, strict=True) for fragment in each.fragments]
    numbers = np.array([number for number, (_, fragment) in enumerate(fragments) for _ in fragment.sides], int)
    doors = np.array([(quad[side] + quad[(side + 1) % 4]) / 2 for quad, each in fragments for side in each.sides])
    doors = doors.reshape(-1, 2)
    near = np.linalg.norm(doors[:, None] - doors, axis=2) < _MEETING * np.median(side_px(np.array(quads)))
    pairs = numbers[np.argwhere(np.triu(near, 1))]
    return np.asarray(pairs[pairs[:, 0] != pairs[:, 1]])
