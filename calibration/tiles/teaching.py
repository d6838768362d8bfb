"""Teaching a set, one photo at a time: from a person's labels, or from the photo alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from calibration.tiles.clicks import outlines
from calibration.tiles.copies import UNCONFIRMED, with_copies
from calibration.tiles.editing import with_designs
from calibration.tiles.labels import Label
from referee.errors import InputError
from vision.arrays import Array, Picture
from vision.tiles import prints
from vision.tiles.colours import EVERYDAY
from vision.tiles.matching import channel_gains
from vision.tiles.patches import Pyramid
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SeenTile
from vision.tiles.tileset import SAMPLE_OUTLINE, Design, TileSet, patch_of, sample_of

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
    """The set with every face-up tile of this photo added: to the design that it is a copy of, or as a new one.

    The designs that nobody has confirmed are read again with them, so that the species are decided over all photos.
    """
    if tile_set.designs and not tile_set.has_worms:
        tiles = Scanner(tile_set).spread(picture)
        return Lesson(teach_seen(tile_set, tiles), len(tiles))
    tiles = Scanner().spread(picture)
    old = [design for design in tile_set.designs if design.tile is not None]
    if old and tiles:
        scanner = Scanner(species={name: rgb for name, rgb in tile_set.species.items() if name not in EVERYDAY})
        said = {number: design.tile for number, design in enumerate(old) if design.tile and design.confidence == 1}
        read = scanner.read_together(Scanner().read_samples([design.samples[0] for design in old]) + tiles, said)
        again = {
            design: replace(design, tile=seen.tile, confidence=min(seen.confidence, UNCONFIRMED))
            for design, seen in zip(old, read, strict=False)
            if design.confidence < 1 and seen.tile is not None
        }
        tile_set = replace(tile_set, designs=tuple(again.get(design, design) for design in tile_set.designs))
        tiles = read[len(old) :]
    return Lesson(teach_seen(tile_set, tiles), len(tiles))


def teach_seen(tile_set: TileSet, tiles: Sequence[SeenTile]) -> TileSet:
    """The set with these tiles added as they were read, each to the design that it is a copy of or as a new one."""
    kept = [(tile, np.ascontiguousarray(tile.impression.sample)) for tile in tiles if tile.impression]
    sampled = [(tile, sample_of(Pyramid(sample), SAMPLE_OUTLINE)) for tile, sample in kept]
    if not sampled:
        return tile_set
    gains = _gains_to_light_of(tile_set, [Design(tile.design or "", tile.tile, (sample,)) for tile, sample in sampled])
    relit = [(tile, cv2.transform(sample, np.diag(gains))) for tile, sample in sampled]
    taken = {design.name for design in tile_set.designs}
    names = (name for number in count(1) if (name := f"d{number:02}") not in taken)
    return with_designs(tile_set, map(_trimmed, with_copies(tile_set.designs, relit, names)))


def _trimmed(design: Design) -> Design:
    # The first sample stays, as it is the picture by which people know the design.
    return replace(design, samples=(design.samples[0], *design.samples[1:][1 - SAMPLES_A_DESIGN :]))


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
        designs[design.name] = _trimmed(replace(old if design.tile is None else design, samples=samples))
    return with_designs(tile_set, designs.values())


def _gains_to_light_of(tile_set: TileSet, new: Sequence[Design]) -> Array:
    """All of a set's samples are kept in one light, so that one correction a picture serves for all."""
    if not tile_set.designs or not new:
        return np.ones(3)

    def thumbs(designs: Sequence[Design]) -> Array:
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
