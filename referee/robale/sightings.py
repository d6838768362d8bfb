"""What the camera saw of one tile, and what a person said of it. Nothing here knows of a game."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.robale.tiles import Side, Tile


@dataclass(frozen=True)
class Sighting:
    """How the camera saw a tile, kept apart from what a person may later say the tile is."""

    tile: Tile
    corners: tuple[tuple[float, float], ...]
    """NW, NE, SE, SW in pixels of that frame."""
    confidence: float = 1.0
    design: str | None = None
    turn: int | None = None
    rivals: tuple[Tile, ...] = ()
    """What else it may be, the likeliest first."""
    rival_chances: tuple[float, ...] = ()


@dataclass(frozen=True)
class Answered:
    """A person was asked about one piece of a tile: about its species, or else about what it is."""

    side: Side
    of_species: bool = False

    def is_kept(self, said: Tile, other: Tile) -> bool:
        """Whether another reading of the tile agrees with what was said of this piece."""
        one, another = said.at(self.side), other.at(self.side)
        if one is None or another is None:
            return one is another
        return (
            one.species == another.species
            if self.of_species
            else (one.kind, one.sides) == (another.kind, another.sides)
        )


class Said(NamedTuple):
    """What a person says that a tile is. With `answered`, they spoke of that one piece only."""

    tile: Tile
    answered: Answered | None = None
