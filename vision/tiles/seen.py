"""What a look at the table gives: the one typed value between the tile vision and everything else."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from referee.robale.tiles import Cell, Tile
from vision.arrays import Points
from vision.tiles.impression import Impression

SURE = 0.85
"""A tile read with less confidence is `unsure`. `benchmarks/reading.py` shows what this buys on held-out art."""


class Option(NamedTuple):
    """One thing that a tile may be."""

    tile: Tile | None
    design: str | None
    turn: int | None
    chance: float

    def turned(self, quarters: int) -> "Option":
        turn = None if self.turn is None else (self.turn + quarters) % 4
        return Option(None if self.tile is None else self.tile.turned(quarters), self.design, turn, self.chance)


@dataclass(frozen=True)
class Reading:
    """The whole posterior of one place."""

    options: tuple[Option, ...] = ()
    """The likeliest first. Their chances add up to `tile_chance` at most: the rest is what cannot be read."""
    tile_chance: float = 1
    """That a face-up tile lies there at all."""
    lacking_chance: float = 0
    """That one does, of a design that the taught set lacks."""


@dataclass(frozen=True, eq=False)
class SeenTile:
    """A face-up tile. Its north side runs from `corners[0]` to `corners[1]`."""

    corners: Points
    tile: Tile | None
    """The fragments as it lies; None for a tile of another game."""
    confidence: float
    """The chance that it is a tile, and read rightly."""
    unsure: bool
    design: str | None = None
    turn: int | None = None
    """Clockwise quarter turns from the design's upright."""
    reading: Reading = Reading()
    impression: Impression | None = None
    """All that was measured of it, from which `Scanner.read_together` can read it again."""

    @classmethod
    def of(cls, impression: Impression, reading: Reading) -> "SeenTile":
        tile, design, turn, chance = reading.options[0] if reading.options else (None, None, None, 0.0)
        if tile is None and design is not None:
            # In another game, a close call between two turns means that the design is symmetric.
            chance = sum(option.chance for option in reading.options if option.design == design)
        unsure = chance < SURE or reading.lacking_chance > 0.5
        return cls(impression.view.quad, tile, min(chance, 1), unsure, design, turn, reading, impression)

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
            impression=self.impression and self.impression.renorthed(quarters),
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
