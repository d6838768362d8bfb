"""Teaching a set: from a person's labels, from a photo alone, or from the tiles of a game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from calibration.tiles.clicks import outlines
from calibration.tiles.editing import understood
from calibration.tiles.labels import Label
from calibration.tiles.recognising import has_prints_of, may_be_more_of
from referee.errors import InputError
from referee.robale.tiles import Tile
from vision.arrays import Picture
from vision.pictures import encode_jpeg
from vision.tiles import prints
from vision.tiles.box.clues import Ask, Clue, Placement
from vision.tiles.box.questions import MOST_QUESTIONS
from vision.tiles.patches import MARGIN_PX, TILE_PX, Pyramid
from vision.tiles.read.features import TileFeatures
from vision.tiles.read.light import by_ground
from vision.tiles.read.reader import KeptTile, TileReader
from vision.tiles.scanner import Scanner
from vision.tiles.tile_net import exact_outline
from vision.tiles.tileset import PORTRAIT_PX, Design, Origin, TileSet, patch_of, sample_of

SAMPLES_A_DESIGN = 12
"""Enough for every drawing of one design in a box; more only slow the reader down."""
_SHARED_DESIGNS = 3
"""With so many designs in common, a labelled photo's light is measured on those rather than on the ground."""


@dataclass(frozen=True)
class Lesson:
    tile_set: TileSet
    tiles: int
    """How many tiles of the photo were learnt."""
    missed: tuple[Label, ...] = ()
    """Labels with no tile under them."""
    is_other_box: bool = False
    """Whether the photo seems to show another box than the set had."""


@dataclass(frozen=True)
class Spread:
    """The face-up tiles of one teaching photo, and each as a design of its own."""

    tiles: list[TileFeatures]
    designs: list[Design]

    @classmethod
    def of(cls, picture: Picture, tile_set: TileSet, photo: int = 0) -> "Spread":
        pyramid, tiles, designs = Pyramid(picture), [], []
        for tile in Scanner(tile_set).spread(picture):
            quad = exact_outline(pyramid, tile.view.quad)
            tiles.append(replace(tile, sample=pyramid.cut_out(quad, 2 * TILE_PX, 2 * MARGIN_PX), matches=None))
            origin = Origin(photo, tuple((x, y) for x, y in quad.astype(float).round(1).tolist()))
            designs.append(Design("", Tile(), (), 0, origin, encode_jpeg(pyramid.cut_out(quad, PORTRAIT_PX, 0))))
        return cls(tiles, designs)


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


def teach_unlabelled(tile_set: TileSet, picture: Picture, *, photo: int = 0) -> Lesson:
    """The set with every face-up tile of this photo added: to the design that it is a copy of, or as a new one.

    `photo` is its number among those that are taught together, by which questions point at its tiles.
    """
    spread = Spread.of(picture, tile_set, photo)
    is_its_box = may_be_more_of(tile_set, spread.tiles) or has_prints_of(tile_set, spread.tiles)
    return Lesson(teach_spread(tile_set, spread), len(spread.tiles), is_other_box=not is_its_box)


def teach_spread(tile_set: TileSet, spread: Spread) -> TileSet:
    return _grown(tile_set, [KeptTile(tile) for tile in spread.tiles], spread.designs, SAMPLES_A_DESIGN)


def teach_played(tile_set: TileSet, kept: Sequence[KeptTile]) -> TileSet:
    """The set with what a game has shown: its new designs, its seams and worms, and what people said of its tiles.

    Teaching the same game again adds only what is new.
    """
    clear = [each for each in kept if each.features.washed < 0.5 and not each.features.cut_off]
    blanks = [Design("", (not tile_set.designs and each.earlier) or Tile(), (), 0) for each in clear]
    return _grown(tile_set, clear, blanks, 1)


def _grown(tile_set: TileSet, kept: Sequence[KeptTile], blanks: Sequence[Design], most_samples: int) -> TileSet:
    """`blanks` has for each tile the design that it becomes if it is the first of its print."""
    reader = TileReader(tile_set, {}, in_game=False)
    tiles = reader.adapt([each.features for each in kept], is_its_box=True)
    # A mirror shows no design that the box has.
    if not tiles or reader.is_mirrored:
        return tile_set
    designs = {design.name: design for design in tile_set.designs}
    unused = (name for number in count(1) if (name := f"d{number:02}") not in designs)
    names, clues, placements = {name: name for name in designs}, list[Clue](), []
    for each, tile, blank, (found, turn) in zip(kept, tiles, blanks, reader.designs_of(tiles), strict=True):
        if found not in names:
            names[found] = next(unused)
            new = replace(blank, name=names[found])
            is_other_game = bool(tile_set.designs) and not tile_set.has_worms
            designs[new.name] = replace(new, tile=None, confidence=1) if is_other_game else new
        design = designs[names[found]]
        if len(design.samples) < most_samples:
            designs[design.name] = replace(design, samples=(*design.samples, np.rot90(tile.sample, turn).copy()))
        clues += each.clues(design.name, turn)
        placements += [] if each.cell is None else [Placement(design.name, turn, each.cell, each.standing)]
    # A game may have names of its own for the species.
    clues = [
        each for each in clues if each.ask is not Ask.SPECIES or each.answer in (tile_set.species or [each.answer])
    ]
    allowance = MOST_QUESTIONS if len(designs) > len(tile_set.designs) else tile_set.allowance
    told = (*tile_set.clues, *(clue for clue in clues if clue[:2] not in {each[:2] for each in tile_set.clues}))
    grown = replace(tile_set, designs=tuple(designs.values()), clues=told, allowance=allowance)
    return understood(grown, placements, naming=len(designs) > len(tile_set.designs))


def _merged(tile_set: TileSet, new: Sequence[Design]) -> TileSet:
    designs = {design.name: design for design in tile_set.designs}
    for design in _in_the_light_of(tile_set, new):
        old = designs.get(design.name, replace(design, samples=()))
        if old.tile != design.tile and None not in (old.tile, design.tile) and old.confidence == 1:
            raise InputError(
                f"the design {design.name} is labelled both as {old.tile} and as {design.tile} when upright: "
                "check the `turn` and `fragments` of its copies"
            )
        # The first sample stays, as it is the picture by which people know the design.
        first, *rest = (*old.samples, *design.samples)
        kept = replace(old, samples=(first, *rest[1 - SAMPLES_A_DESIGN :]))
        designs[design.name] = kept if design.tile is None else replace(kept, tile=design.tile, confidence=1)
    return understood(replace(tile_set, designs=tuple(designs.values())))


def _in_the_light_of(tile_set: TileSet, new: Sequence[Design]) -> Sequence[Design]:
    """All of a set's samples are kept in one light, so that one correction a picture serves for all."""
    known = {design.name: design for design in tile_set.designs}
    shared = [design for design in new if design.name in known]
    if len(shared) >= _SHARED_DESIGNS:
        pairs = shared, [known[design.name] for design in shared]
    elif tile_set.has_worms and new:
        pairs = list(new), list(tile_set.designs)
    else:
        return new
    seen, old = (prints.thumbnails([patch_of(design.samples[0]) for design in each]) for each in pairs)
    return TileSet(tuple(new)).relit(by_ground(seen, old)).designs
