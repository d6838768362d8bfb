"""What the scanner has been taught about one box of tiles."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import numpy as np

from referee.robale.tiles import Tile
from vision.arrays import Array, Picture, Points
from vision.pictures import decode_picture
from vision.tiles.box.clues import Ask, Clue
from vision.tiles.box.colour_names import Rgb, matched_names
from vision.tiles.patches import MARGIN_PX, PATCH_PX, TILE_PX, Pyramid
from vision.tiles.tile_net import exact_outline

SAMPLE_PX = 2 * PATCH_PX
"""Twice what the reader uses, so that people can tell designs apart and a later reader has more to go on."""
PORTRAIT_PX = 240


class Origin(NamedTuple):
    """Where a design's first sample was cut."""

    photo: int
    """Of those that were taught together, counted from 0."""
    corners: tuple[tuple[float, float], ...]


@dataclass(frozen=True, eq=False)
class Design:
    name: str
    tile: Tile | None
    """Its fragments when upright; None in another game."""
    samples: tuple[Picture, ...]
    """Photographs of it, upright, as `sample_of` cuts them."""
    confidence: float = 1
    """In `tile`: 1 once a person has said so."""
    origin: Origin | None = None
    portrait: bytes | None = None
    """A larger JPEG of the first sample, without the margin."""

    def face(self) -> Picture:
        """A picture of it without the margin, for people to look at."""
        return decode_picture(self.portrait, "a design's picture") if self.portrait else face_of(self.samples[0])


@dataclass(frozen=True, eq=False)
class TileSet:
    designs: tuple[Design, ...]
    species: dict[str, Rgb] = field(default_factory=dict)
    """Each species' colour in the light of the samples."""
    clues: tuple[Clue, ...] = ()
    """What people have answered and games have shown, oldest first."""
    name: str = ""
    allowance: int = 0
    """How many more questions may be asked about it."""

    @property
    def has_worms(self) -> bool:
        return any(design.tile is not None for design in self.designs)

    def renamed(self, names: Mapping[str, str]) -> "TileSet":
        return replace(
            self,
            designs=tuple(replace(design, tile=design.tile and design.tile.renamed(names)) for design in self.designs),
            species={names.get(name, name): colour for name, colour in self.species.items()},
            clues=tuple(
                each._replace(answer=names.get(each.answer, each.answer)) if each.ask is Ask.SPECIES else each
                for each in self.clues
            ),
        )

    def relit(self, light: Array) -> "TileSet":
        """The same set with its samples' colours multiplied by this 3 × 3."""
        samples = (tuple(cv2.transform(sample, light) for sample in design.samples) for design in self.designs)
        designs = (replace(design, samples=each) for design, each in zip(self.designs, samples, strict=True))
        return replace(self, designs=tuple(designs))

    def mirrored(self) -> "TileSet":
        """The set as a mirror shows it."""

        def design_of(design: Design) -> Design:
            samples = tuple(cv2.flip(sample, 1) for sample in design.samples)
            return replace(design, tile=design.tile and design.tile.mirrored(), samples=samples)

        def clue_of(clue: Clue) -> Clue:
            return clue._replace(pieces=tuple(each._replace(side=each.side.mirrored) for each in clue.pieces))

        return replace(self, designs=tuple(map(design_of, self.designs)), clues=tuple(map(clue_of, self.clues)))

    def named_like(self, known: Mapping[str, Rgb]) -> "TileSet":
        """The same set, calling its species what these of the same colours are called."""
        if known.keys() <= self.species.keys():
            return self
        own, theirs = ({name: np.array(rgb[::-1]) for name, rgb in each.items()} for each in (self.species, known))
        return self.renamed(matched_names(own, theirs))


def sample_of(pyramid: Pyramid, quad: Points) -> Picture:
    """A strip of table in a sample would spoil every later comparison, so its outline is worth a second look."""
    return pyramid.cut_out(exact_outline(pyramid, quad), 2 * TILE_PX, 2 * MARGIN_PX)


def patch_of(sample: Picture) -> Picture:
    return cv2.resize(np.ascontiguousarray(sample), (PATCH_PX, PATCH_PX), interpolation=cv2.INTER_AREA)


def face_of(sample: Picture) -> Picture:
    return sample[2 * MARGIN_PX : -2 * MARGIN_PX, 2 * MARGIN_PX : -2 * MARGIN_PX]
