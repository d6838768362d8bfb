"""What a look at the table gives: the one typed value between the tile vision and everything else."""

from dataclasses import dataclass, field, replace

import numpy as np

from referee.robale.tiles import Cell, Tile
from vision.arrays import Points


@dataclass(frozen=True, eq=False)
class SeenTile:
    """A face-up tile. Its north side runs from `corners[0]` to `corners[1]`."""

    corners: Points
    tile: Tile | None
    """The fragments as it lies; None for a taught tile of another game."""
    confidence: float
    """From 0 to 1."""
    unsure: bool
    design: str | None = None
    turn: int | None = None
    """Clockwise quarter turns from the design's upright."""

    @property
    def centre(self) -> Points:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def side_px(self) -> float:
        return float(np.linalg.norm(self.corners - np.roll(self.corners, 1, axis=0), axis=1).mean())

    def renorthed(self, quarters: int) -> "SeenTile":
        """The same tile on the same spot, described so that what was side s is now side s + `quarters`."""
        return replace(
            self,
            corners=np.roll(self.corners, quarters, axis=0),
            tile=None if self.tile is None else self.tile.turned(quarters),
            turn=None if self.turn is None else (self.turn + quarters) % 4,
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
