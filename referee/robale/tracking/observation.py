"""What the camera knows of the board at one moment. It says what lies where, and judges nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.players import Seat
from referee.robale.tiles import Cell, Tile

Outline = tuple[tuple[float, float], ...]
"""A tile's corners in the picture, in pixels: NW, NE, SE, SW."""


@dataclass(frozen=True)
class Reach:
    """One visit of an arm."""

    number: int
    """Tiles with the same number were laid in one reach."""
    t: float
    bearing_deg: float
    """Where the arm's owner sits, seen from the picture's middle: 0 is the bottom, 90 left, 180 top, 270 right."""
    worked_s: float = 1.0
    """How long its fingertips dwelt at the place in question. Near 0, it may only have been passing."""

    @property
    def seat(self) -> Seat:
        return list(Seat)[round(self.bearing_deg / 90) % 4]


@dataclass(frozen=True)
class Sighting:
    """A tile seen lying still on a cell."""

    tile: Tile
    outline: Outline
    unsure: bool = False
    design: str | None = None
    turn: int | None = None
    reach: Reach | None = None
    """The arm that laid it; None if that was not seen."""


@dataclass(frozen=True)
class Observation:
    """A cell that is in neither `tiles` nor `emptied` is hidden or has never held a tile. Hidden is not removed."""

    t: float
    tiles: Mapping[Cell, Sighting]
    """Every tile of the board as it was last seen, also those that are covered just now."""
    emptied: Mapping[Cell, Reach | None] = field(default_factory=dict)
    """Cells whose tile is gone, with the arm that took it."""
    askew: tuple[Outline, ...] = ()
    """Tiles at the board that lie between two cells or at an angle."""
