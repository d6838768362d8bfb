"""Which tiles are copies of one design, so that what is known of one counts for all."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.tiles import prints
from vision.tiles.read.features import TileFeatures, thumbnails_of
from vision.tiles.read.piece_net import Pieces, same_coat, same_drawing
from vision.tiles.shapes import BLANK, HEAD

_SAME_PRINT = 0.08
"""Coarse distance up to which two tiles may be copies."""
AGREEING = -1.0
"""The least `disagreement` of two copies. Two designs that were wrongly joined could not be told apart by an answer."""


def disagreement(one: Pieces, other: Pieces) -> Array:
    """The log probability, at most 0, that two tiles have the same species and ends on each side. They broadcast."""
    worms = np.sqrt((1 - np.exp(one.codes[..., BLANK])).clip(0) * (1 - np.exp(other.codes[..., BLANK])).clip(0))
    ends = np.exp(one.codes[..., HEAD:]).sum(axis=-1) * np.exp(other.codes[..., HEAD:]).sum(axis=-1)
    against = worms * np.logaddexp(0, -same_coat(one, other)) + ends * np.logaddexp(0, -same_drawing(one, other))
    return np.asarray(-against.sum(axis=-1))


def find_copies(tiles: Sequence[TileFeatures], first: int = 0) -> list[tuple[int, int]]:
    """For each tile, an earlier one that it is a copy of and the quarter turns from that; or else itself and 0.

    Those before `first` are known to be different designs.
    """
    found = [(index, 0) for index in range(len(tiles))]
    if first == len(tiles):
        return found
    nudged = np.concatenate([each.thumbnails for each in tiles[first:]])
    apart = prints.distances(prints.descriptors(nudged), prints.descriptors(prints.in_four_turns(thumbnails_of(tiles))))
    nearest = apart.reshape(len(tiles) - first, len(prints.NUDGES_PX), -1).min(axis=1)
    for index, row in enumerate(nearest, first):
        near = np.flatnonzero(row[: 4 * index] < _SAME_PRINT)
        for other, turn in (divmod(each, 4) for each in near[np.argsort(row[near])].tolist()):
            own, theirs = tiles[index].pieces, tiles[other].pieces
            if found[other][0] == other and not (own and theirs and disagreement(own, theirs.turned(turn)) < AGREEING):
                found[index] = other, turn
                break
    return found
