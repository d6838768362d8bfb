"""What the camera knows of the board. It says what lies where, and judges nothing."""

from dataclasses import dataclass

from referee.reach import Reach
from referee.robale.sightings import Sighting
from referee.robale.tiles import Cell

Outline = tuple[tuple[float, float], ...]
"""A tile's corners in the picture, in pixels: NW, NE, SE, SW."""


@dataclass(frozen=True)
class Departure:
    corners: Outline
    reach: Reach | None = None
    unsure: bool = False
    """The cell has the table's colours, but not the pattern that the table had there."""


@dataclass(frozen=True)
class TileTrack:
    """One tile on one cell, from when it was laid until it is lifted. A tile that is only hidden stays."""

    number: int
    cell: Cell
    sighting: Sighting
    """The newest reading, with the corners that the tile had when it was first seen."""
    unsure: bool = False
    reach: Reach | None = None
    """The arm that laid it, if one was seen."""
    departure: Departure | None = None
    is_late: bool = False
    """The photo before showed it already, though it was not found there."""
