"""Teaching a set, one photo at a time: from a person's labels, or from the photo alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from calibration.tiles.clicks import outlines
from calibration.tiles.copies import group_copies
from calibration.tiles.editing import is_doubtful, with_designs
from calibration.tiles.labels import Label
from referee.errors import InputError
from referee.robale.tiles import Tile
from vision.arrays import Picture
from vision.tiles import prints
from vision.tiles.matching import channel_gains
from vision.tiles.patches import Pyramid
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SeenTile
from vision.tiles.tileset import Design, TileSet, patch_of, sample_of

SAMPLES_A_DESIGN = 12
"""Enough for every drawing of one design in a box; more only slow the reader down."""
_SHARED_DESIGNS = 3
"""With so many designs in common, a new photo's light is measured on those rather than on the ground."""


@dataclass(frozen=True)
class Lesson:
    tile_set: TileSet
    tiles: int
    """How many tiles of the photo were learnt."""
    missed: tuple[Label, ...] = ()
    """Labels with no tile under them."""


def teach_labelled(tile_set: TileSet, picture: Picture, labels: Sequence[Label]) -> Lesson:
    """The set with this photo's labelled tiles added. A label that gives neither design nor fragments is ignored."""
    labels = [label for label in labels if label.design or label.fragments is not None]
    if not labels:
        return Lesson(tile_set, 0)
    pyramid = Pyramid(picture)
    designs, missed = [], []
    for label, quad in zip(labels, outlines(pyramid, labels), strict=True):
        if quad is None:
            missed.append(label)
            continue
        sample = sample_of(pyramid, np.roll(quad, -label.turn % 4, axis=0))
        designs.append(Design(label.design or str(label.upright()), label.upright(), (sample,)))
    return Lesson(_merged(tile_set, designs), len(designs), tuple(missed))


def teach_unlabelled(tile_set: TileSet, picture: Picture) -> Lesson:
    """The set with every face-up tile of this photo added: to the design that it is a copy of, or as a new one."""
    pyramid = Pyramid(picture)
    known = {design.name: design for design in tile_set.designs}
    # Whether the set's own reading is doubtful does not bear on whether a tile is a copy of it.
    trusted = replace(tile_set, designs=tuple(replace(design, confidence=1) for design in tile_set.designs))
    own = Scanner(species=tile_set.species).spread(picture)
    matched = [
        tile
        for tile in (Scanner(trusted).spread(picture) if known else [])
        if tile.design and not tile.unsure and not _only_resembles(tile, known[tile.design], _in_place_of(tile, own))
    ]
    fresh = [tile for tile in own if _in_place_of(tile, matched) is None]
    designs = [
        replace(known[tile.design], samples=(sample_of(pyramid, tile.renorthed(-(tile.turn or 0)).corners),))
        for tile in matched
        if tile.design
    ]
    names = (name for number in count(1) if (name := f"d{number:02}") not in known)
    designs += [replace(design, name=next(names)) for design in group_copies(pyramid, fresh)]
    return Lesson(_merged(tile_set, designs), len(matched) + len(fresh))


def _in_place_of(tile: SeenTile, others: Sequence[SeenTile]) -> SeenTile | None:
    return next((other for other in others if np.linalg.norm(tile.centre - other.centre) < tile.side_px / 2), None)


def _only_resembles(tile: SeenTile, design: Design, own: SeenTile | None) -> bool:
    """Whether the net's own reading shows that this is no copy: a design's twin in another colour fits it well too."""
    if own is None or own.tile is None or tile.tile is None or own.tile.upright() == tile.tile.upright():
        return False
    if _shape(own.tile) == _shape(tile.tile):
        return True
    # A print that the net misreads, or that a person has had to correct, is misread on its copies too.
    return not (own.unsure or is_doubtful(design) or design.confidence == 1)


def _shape(tile: Tile) -> Tile:
    return tile.renamed({fragment.species: "any" for fragment in tile.fragments}).upright()


def _merged(tile_set: TileSet, new: Sequence[Design]) -> TileSet:
    designs = {design.name: design for design in tile_set.designs}
    gains = np.diag(_gains_to_light_of(tile_set, new))
    for design in new:
        old = designs.get(design.name, replace(design, samples=()))
        if old.tile != design.tile and None not in (old.tile, design.tile) and old.confidence == 1:
            raise InputError(
                f"the design {design.name} is labelled both as {old.tile} and as {design.tile} when upright: "
                "check the `turn` and `fragments` of its copies"
            )
        samples = (*old.samples, *(cv2.transform(sample, gains) for sample in design.samples))
        # The first sample stays, as it is the picture by which people know the design.
        kept = (samples[0], *samples[1:][1 - SAMPLES_A_DESIGN :])
        designs[design.name] = replace(old if design.tile is None else design, samples=kept)
    return with_designs(tile_set, designs.values())


def _gains_to_light_of(tile_set: TileSet, new: Sequence[Design]) -> np.ndarray:
    """All of a set's samples are kept in one light, so that one correction a picture serves for all."""
    if not tile_set.designs or not new:
        return np.ones(3)

    def thumbs(designs: Sequence[Design]) -> np.ndarray:
        return prints.thumbnails([patch_of(design.samples[0]) for design in designs])

    known = {design.name: design for design in tile_set.designs}
    shared = [design for design in new if design.name in known]
    if len(shared) >= _SHARED_DESIGNS:
        return channel_gains(thumbs(shared), thumbs([known[design.name] for design in shared]))
    if not tile_set.has_worms:
        return np.ones(3)
    # Most of a worm tile is its ground.
    seen, old = (np.median(thumbs(designs), axis=(0, 1)) for designs in (new, tile_set.designs))
    return channel_gains(seen[None, None], old[None, None])
