"""What is particular to this table, as a referee needs it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from referee.robale.grace import GRACE_S
from referee.robale.tracking.heading import AS_IT_COMES, Heading
from vision.arrays import Points
from vision.tiles.read.reader import KeptTile
from vision.tiles.tileset import TileSet


@dataclass(frozen=True)
class TableConfig:
    tile_set: TileSet | None = None
    play_area: tuple[tuple[float, float], ...] | None = None
    """Corners as shares of the picture's width and height."""
    grace_s: float = GRACE_S
    baskets_file: Path | None = None
    """Where the outlines of the baskets are kept. The file need not exist yet."""
    heading: Heading = AS_IT_COMES
    """How the settings mirror and rotate the camera's picture."""
    learn: Callable[[Sequence[KeptTile]], TileSet | None] | None = None
    """Keeps a game's tiles in the set of their box, and gives that set if another was in use.

    None where nothing is kept, as in a demo or a replay.
    """
    keep_play_area: Callable[[list[tuple[float, float]]], None] | None = None
    """Saves where the play area lies after the camera has moved."""

    def play_area_px(self, size: tuple[int, int]) -> Points | None:
        return None if self.play_area is None else np.array(self.play_area) * size
