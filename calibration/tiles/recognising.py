"""Which box some tiles come from."""

from collections.abc import Sequence

import numpy as np

from vision.tiles.box.colour_names import USUAL_SPECIES
from vision.tiles.read.features import TileFeatures, pieces_of, thumbnails_of
from vision.tiles.read.light import by_ground
from vision.tiles.read.piece_net import Pieces, same_coat, same_drawing
from vision.tiles.read.reader import TileReader
from vision.tiles.read.samples import samples_of
from vision.tiles.shapes import HEAD
from vision.tiles.tileset import TileSet

_ANY_LAMP = 0.9
"""The most that two rooms differ in the log of one colour over another."""
_ALIKE = 2.0
"""The log likelihood ratio from which an end is one of the set's."""


def began_alike(one: TileSet, other: TileSet) -> bool:
    """Whether they are two states of one set, having the very same picture of some design."""
    own, theirs = ({design.samples[0].tobytes() for design in each.designs} for each in (one, other))
    return not own.isdisjoint(theirs)


def has_prints_of(tile_set: TileSet, tiles: Sequence[TileFeatures]) -> bool:
    """Whether enough of these tiles are copies of the set's designs."""
    reader = TileReader(tile_set, {}, in_game=False)
    reader.adapt(tiles)
    return bool(tiles) and tile_set.has_worms and reader.tile_set is not None


def may_be_more_of(tile_set: TileSet, tiles: Sequence[TileFeatures]) -> bool:
    """Whether they may be other designs of its box: on its ground, and with its heads and tails if it has them all."""
    if not (tile_set.has_worms and tiles):
        return True
    samples = samples_of(tile_set)
    light = by_ground(thumbnails_of(tiles), samples.thumbnails)
    seen, known = _ends(pieces_of([each.relit(light) for each in tiles])), _ends(list(samples.pieces.values()))
    if np.ptp(np.log(light.diagonal())) > _ANY_LAMP:
        return False
    if len(tile_set.species) < USUAL_SPECIES or min(len(seen.rows), len(known.rows)) < 2 * USUAL_SPECIES:
        return True
    likeness = np.minimum(same_drawing(seen[:, None], known[None]), same_coat(seen[:, None], known[None]))
    return bool((likeness.max(axis=1) > _ALIKE).mean() > 1 / 3)


def _ends(tiles: Sequence[Pieces]) -> Pieces:
    every = Pieces.stacked(tiles)
    return every[every.codes.argmax(axis=-1) >= HEAD]
