"""The five ways in which a tile can break the rules."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from referee.robale.tiles import Cell, Side, Tile


class Foul(StrEnum):
    """In the order in which they are called when one tile commits several."""

    NOT_TOUCHING = "not_touching"
    COLOUR_MISMATCH = "colour_mismatch"
    DEAD_END = "dead_end"
    TWO_HEADS = "two_heads"
    TWO_TAILS = "two_tails"


class Edge(NamedTuple):
    """One side of one cell."""

    cell: Cell
    side: Side

    @property
    def across(self) -> "Edge":
        """The same seam, seen from the neighbour."""
        return Edge(self.cell.neighbour(self.side), self.side.opposite)


_REASONS = {
    Foul.NOT_TOUCHING: "this tile does not share a side with the board",
    Foul.COLOUR_MISMATCH: "the {0} worm meets a {1} one",
    Foul.DEAD_END: "the {0} worm runs into a blank edge",
    Foul.TWO_HEADS: "the {0} worm has two heads",
    Foul.TWO_TAILS: "the {0} worm has two tails",
}


@dataclass(frozen=True)
class Violation:
    kind: Foul
    cells: tuple[Cell, ...]
    """The two tiles at a bad seam, the whole of a worm with two heads or tails, or the tiles that lie apart."""
    edge: Edge | None = None
    """The seam at fault; for a placement, a side of the tile just laid. None for `not_touching`."""
    species: tuple[str, ...] = ()

    @property
    def reason(self) -> str:
        return re.sub(r"\ba (?=[aeiou])", "an ", _REASONS[self.kind].format(*self.species))

    def is_same_with(self, cell: Cell, tile: Tile, other: Tile) -> bool:
        """Whether it would be as wrong if the tile on one of its cells were another."""
        if self.edge is None:
            return True
        if self.kind in (Foul.TWO_HEADS, Foul.TWO_TAILS):
            return all(each in other.fragments for each in tile.fragments if each.species in self.species)
        side = self.edge.side if cell == self.edge.cell else self.edge.across.side
        one, another = tile.at(side), other.at(side)
        return (one and one.species) == (another and another.species)
