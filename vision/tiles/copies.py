"""Which tiles are copies of one design, so that what is known of one counts for all."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.tiles import prints
from vision.tiles.impression import Impression

_SAME_PRINT = 0.1
"""Coarse distance up to which two tiles may be copies."""


def likenesses(tiles: Sequence[Impression], others: Sequence[Impression], gains: Array) -> Array:
    """Turns × tiles × others: from 0 to 1, how surely a tile is the other after so many quarter turns.

    `gains` bring the tiles, and then the others, into one light.
    """
    own = np.array([each.thumbnails for each in tiles]) * gains[: len(tiles), None, None].astype(np.float32)
    theirs = np.array([each.thumbnails[0] for each in others]) * gains[-len(others) :, None].astype(np.float32)
    nudged = prints.signatures(own.reshape(-1, *own.shape[2:]))
    apart = [prints.distances(nudged, prints.signatures(prints.turned(theirs, turn))) for turn in range(4)]
    nearest = np.array(apart).reshape(4, len(tiles), -1, len(others)).min(axis=2)
    return np.asarray(np.clip(1.5 * (1 - nearest / _SAME_PRINT), 0, 1))


def pooled_codes(tiles: Sequence[Impression], gains: Array) -> Array:
    """Each tile's codes, averaged with those of its copies: the nets err differently on each."""
    codes, alike = np.array([each.view.codes for each in tiles]), likenesses(tiles, tiles, gains)
    alike[:, range(len(tiles)), range(len(tiles))] = [[1], [0], [0], [0]]
    total = sum(np.tensordot(alike[turn], np.roll(codes, turn, axis=1), axes=1) for turn in range(4))
    return np.asarray(total / alike.sum(axis=(0, 2))[:, None, None])
