"""What a look at the table gives: the one typed value between the tile vision and everything else."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from referee.robale.tiles import Cell, Tile
from referee.robale.violations import Violation
from vision.arrays import Points
from vision.tiles.read.features import TileFeatures

SURE_READING = 0.85
"""A tile read with less confidence is `unsure`. `benchmarks/reading.py` shows what this buys on held-out art."""


class Option(NamedTuple):
    """One thing that a tile may be."""

    tile: Tile | None
    design: str | None
    turn: int | None
    probability: float

    def turned(self, quarters: int) -> "Option":
        turn = None if self.turn is None else (self.turn + quarters) % 4
        return Option(None if self.tile is None else self.tile.turned(quarters), self.design, turn, self.probability)


@dataclass(frozen=True)
class Reading:
    """The whole posterior of one place."""

    options: tuple[Option, ...] = ()
    """The likeliest first. They add up to `tile_probability` at most: the rest is what cannot be read."""
    tile_probability: float = 1
    """That a face-up tile lies there at all."""
    lacking_probability: float = 0
    """That one does, of a design that the taught set lacks."""

    @classmethod
    def of(cls, options: Iterable[Option], tile_probability: float, lacking_probability: float) -> "Reading":
        """Options for the same tile are joined, under the name of the likeliest design among them."""
        merged = dict[object, Option]()
        for option in sorted(options, key=lambda option: (option.design is None, -option.probability)):
            same = merged.get(key := option.tile or option[1:3])
            merged[key] = same._replace(probability=same.probability + option.probability) if same else option
        ranked = sorted(merged.values(), key=lambda option: -option.probability)
        return cls(tuple(ranked), tile_probability, lacking_probability)


@dataclass(frozen=True, eq=False)
class SeenTile:
    """A face-up tile. Its north side runs from `corners[0]` to `corners[1]`."""

    corners: Points
    tile: Tile | None
    """The fragments as it lies; None for a tile of another game."""
    confidence: float
    """The probability that it is a tile, and read rightly."""
    unsure: bool
    design: str | None = None
    turn: int | None = None
    """Clockwise quarter turns from the design's upright."""
    reading: Reading = Reading()
    features: TileFeatures | None = None
    """All that was measured of it, from which `Scanner.fit` can read it again."""

    @classmethod
    def of(cls, features: TileFeatures, reading: Reading) -> "SeenTile":
        tile, design, turn, probability = reading.options[0] if reading.options else (None, None, None, 0.0)
        if tile is None and design is not None:
            # In another game, a close call between two turns means that the design is symmetric.
            probability = sum(option.probability for option in reading.options if option.design == design)
        unsure = probability < SURE_READING or reading.lacking_probability > 0.5
        return cls(features.view.quad, tile, min(probability, 1), unsure, design, turn, reading, features)

    def is_sure_of(self, violation: Violation, cell: Cell) -> bool:
        """Whether its part in this violation is sure. A doubt about some other part of the tile does not count."""
        if self.tile is None or self.reading.lacking_probability > 0.5:
            return False
        options = [(tile, probability) for tile, _, _, probability in self.reading.options if tile is not None]
        return sum(each for tile, each in options if violation.is_same_with(cell, self.tile, tile)) >= SURE_READING

    @property
    def centre(self) -> Points:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def side_px(self) -> float:
        return float(np.linalg.norm(self.corners - np.roll(self.corners, 1, axis=0), axis=1).mean())

    def renorthed(self, quarters: int) -> "SeenTile":
        """The same tile on the same spot, described so that what was side s is now side s + `quarters`."""
        if quarters % 4 == 0:
            return self
        return replace(
            self,
            corners=np.roll(self.corners, quarters, axis=0),
            tile=None if self.tile is None else self.tile.turned(quarters),
            turn=None if self.turn is None else (self.turn + quarters) % 4,
            reading=replace(self.reading, options=tuple(each.turned(quarters) for each in self.reading.options)),
            features=self.features and self.features.renorthed(quarters),
        )


@dataclass(frozen=True)
class Advice:
    """What would help, as a code for pages to translate and as English words."""

    code: str
    text: str
    values: dict[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Scan:
    """Everything read in one picture. No tiles at all is a normal result."""

    size: tuple[int, int]
    """Width and height in pixels."""
    board: dict[Cell, SeenTile] = field(default_factory=dict)
    loose: list[SeenTile] = field(default_factory=list)
    """Face-up tiles away from the board, such as players' hands."""
    askew: list[SeenTile] = field(default_factory=list)
    """Tiles at the board that lie between two cells or at an angle."""
    advice: list[Advice] = field(default_factory=list)
    tile_px: float | None = None
    tilt_deg: float | None = None
