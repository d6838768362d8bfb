"""What the camera knows of the board at one moment. It says what lies where, and judges nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.players import Seat
from referee.robale.facts import Sighting
from referee.robale.tiles import Cell

Outline = tuple[tuple[float, float], ...]
"""A tile's corners in the picture, in pixels: NW, NE, SE, SW."""


@dataclass(frozen=True)
class Reach:
    """One visit of an arm."""

    number: int
    """Rises with time. Tiles with the same number were laid in one reach."""
    bearing_deg: float
    """Where the arm's owner sits, seen from the picture's middle: 0 is the bottom, 90 left, 180 top, 270 right."""
    worked_s: float = 1.0
    """How long its fingertips dwelt at the place in question. Near 0, it may only have been passing."""

    @property
    def seat(self) -> Seat:
        return list(Seat)[round(self.bearing_deg / 90) % 4]


@dataclass(frozen=True)
class Observed:
    """One stay of a tile on a cell."""

    stay: int
    """Another number on the same cell is a tile laid anew; the same number is at most a better look at it."""
    sighting: Sighting
    unsure: bool = False
    reach: Reach | None = None
    """None if no arm was seen there."""


@dataclass(frozen=True)
class Observation:
    t: float
    tiles: Mapping[Cell, Observed]
    """Every tile of the board as it was last seen, also those that are covered just now: hidden is not removed."""
    emptied: Mapping[Cell, Observed] = field(default_factory=dict)
    """For a cell, the last tile that left it, with the arm that took it."""
