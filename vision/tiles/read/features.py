"""All that is measured of one tile in one picture. It is kept, so that the tile can be read again as more is known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.tiles import prints
from vision.tiles.detect.growing import Candidate
from vision.tiles.patches import MARGIN_PX, TILE_PX, Pyramid, beyond_edge
from vision.tiles.read.piece_net import Pieces, measure_pieces, worm_terms
from vision.tiles.tile_net import NetView
from vision.tiles.tileset import patch_of
from vision.weights import probability_of, weighed


class Matches(NamedTuple):
    """How far a print lies from the taught ones that it is most like."""

    samples: object
    """Which `Samples` the rows are of."""
    rows: Array
    distances: Array


@dataclass(eq=False)
class TileFeatures:
    view: NetView
    sample: Picture
    """As a set keeps them."""
    log_odds: float
    """That a tile lies there, from all but the taught prints."""
    washed: float = 0
    """From 0 to 1: how far a reflection has washed it out."""
    enclosed: bool = False
    cut_off: float = 0
    """How far it reaches out of the picture, in tile sides."""
    matches: Matches | None = None
    pieces: Pieces | None = None
    """These two are dear, and are filled in when they are first needed."""

    @classmethod
    def of(cls, pyramid: Pyramid, candidate: Candidate) -> "TileFeatures":
        quad = candidate.view.quad
        sample, cut_off = pyramid.cut_out(quad, 2 * TILE_PX, 2 * MARGIN_PX), max(beyond_edge(quad, pyramid.size), 0)
        return cls(candidate.view, sample, candidate.log_odds, candidate.washed, candidate.enclosed, cut_off)

    @property
    def hidden(self) -> float:
        """From 0 to 1: how much reason there is to think that something hides its print, be it glare or a pawn."""
        return max(self.washed, 0.7 * self.enclosed)

    @property
    def worms(self) -> float:
        """The probability that it shows worms, by both nets if both have looked."""
        if self.pieces is None:
            return self.view.worms
        return float(probability_of(weighed("worms", worm_terms(np.array(self.view.worms), self.pieces))))

    @cached_property
    def thumbnails(self) -> Array:
        """The first is cut by its outline, and the others beside it."""
        return prints.nudged_thumbnails(patch_of(self.sample))

    def relit(self, light: Array) -> "TileFeatures":
        """With its colours multiplied by this 3 × 3."""
        return replace(self, sample=cv2.transform(np.ascontiguousarray(self.sample), light), matches=None)

    def renorthed(self, quarters: int) -> "TileFeatures":
        matches = self.matches and self.matches._replace(
            rows=self.matches.rows // 4 * 4 + (self.matches.rows + quarters) % 4
        )
        return replace(
            self,
            view=self.view.renorthed(quarters),
            sample=np.rot90(self.sample, -quarters),
            matches=matches,
            pieces=self.pieces and self.pieces.turned(quarters),
        )


def pieces_of(tiles: Sequence[TileFeatures]) -> list[Pieces]:
    todo = [tile for tile in tiles if tile.pieces is None]
    for tile, pieces in zip(todo, measure_pieces([tile.sample for tile in todo]), strict=True):
        tile.pieces = pieces
    return [tile.pieces for tile in tiles if tile.pieces]


def thumbnails_of(tiles: Sequence[TileFeatures]) -> Array:
    return np.array([tile.thumbnails[0] for tile in tiles], np.float32).reshape(-1, prints.COARSE_PX**2, 3)
