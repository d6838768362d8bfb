"""What the scanner has been taught about one box of tiles."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from referee.robale.tiles import Tile
from vision.arrays import Picture, Points
from vision.tiles.colours import matched_names
from vision.tiles.patches import MARGIN_PX, PATCH_PX, TILE_PX, UNIT_SQUARE, Pyramid
from vision.tiles.tile_net import exact_outline

SAMPLE_PX = 2 * PATCH_PX
"""Twice what the reader uses, so that people can tell designs apart and a later reader has more to go on."""
SAMPLE_OUTLINE = 2 * (UNIT_SQUARE * TILE_PX + MARGIN_PX)
Rgb = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Design:
    name: str
    tile: Tile | None
    """Its fragments when upright; None in another game."""
    samples: tuple[Picture, ...]
    """Photographs of it, upright, as `sample_of` cuts them."""
    confidence: float = 1
    """In `tile`: 1 once a person has said so."""

    def face(self) -> Picture:
        """A picture of it without the margin, for people to look at."""
        return self.samples[0][2 * MARGIN_PX : -2 * MARGIN_PX, 2 * MARGIN_PX : -2 * MARGIN_PX]


@dataclass(frozen=True, eq=False)
class TileSet:
    designs: tuple[Design, ...]
    species: dict[str, Rgb] = field(default_factory=dict)
    """Each species' colour in the light of the samples."""

    @property
    def has_worms(self) -> bool:
        return any(design.tile is not None for design in self.designs)

    def renamed(self, names: Mapping[str, str]) -> "TileSet":
        designs = tuple(replace(design, tile=design.tile and design.tile.renamed(names)) for design in self.designs)
        return TileSet(designs, {names.get(name, name): colour for name, colour in self.species.items()})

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
