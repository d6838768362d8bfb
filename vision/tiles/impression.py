"""All that is measured of one tile in one picture. It is kept, so that the tile can be read again as more is known."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.arrays import Array, Picture
from vision.tiles import prints
from vision.tiles.fragments import Colours, colours_of
from vision.tiles.shapes import fragments_of
from vision.tiles.tile_net import NetView
from vision.tiles.tileset import patch_of
from vision.tiles.weights import chance_of


class Matches(NamedTuple):
    """How far a print lies from the taught ones that it is most like."""

    samples: object
    """Which `Samples` the rows are of."""
    rows: Array
    distances: Array
    light: Array
    """The 3 × 3 from the picture's colours to the samples'."""


@dataclass(frozen=True, eq=False)
class Impression:
    view: NetView
    sample: Picture
    """As a set keeps them."""
    odds: float
    """That a tile lies there, from all but the taught prints."""
    hidden: float
    """From 0 to 1: how much reason there is to think that something hides its print, be it glare or a pawn."""
    cut_off: float
    """How far it reaches out of the picture, in tile sides."""
    picture: int
    """The same for the tiles of one picture, which share its light, and greater for a later one."""
    matches: Matches | None = None
    _colours: dict[int, Colours] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def face_up(self) -> float:
        """The chance that it is a tile with worms, if no set says otherwise."""
        return float(chance_of(self.odds)) * max(self.view.worms, self.hidden)

    @cached_property
    def thumbnails(self) -> Array:
        """The first is cut by its outline, and the others beside it."""
        return prints.nudged_thumbnails(patch_of(self.sample))

    def colours(self, shape: int) -> Colours:
        """Of each fragment and of the ground, if it has this shape."""
        if shape not in self._colours:
            self._colours[shape] = colours_of(self.view, fragments_of(shape))
        return self._colours[shape]

    def renorthed(self, quarters: int) -> "Impression":
        matches = self.matches and self.matches._replace(
            rows=self.matches.rows // 4 * 4 + (self.matches.rows + quarters) % 4
        )
        sample = np.rot90(self.sample, -quarters)
        return replace(self, view=self.view.renorthed(quarters), sample=sample, matches=matches)
