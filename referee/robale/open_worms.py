"""The worms that are still to be won."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.robale.tiles import Cell, Kind, Side, Tile
from referee.robale.violations import Edge
from referee.robale.worms import Link


@dataclass(frozen=True)
class OpenWorm:
    species: str
    cells: tuple[Cell, ...]
    """From one end to the other."""
    needs: Kind | None
    """The head or the tail that would complete it. None if it needs both."""

    @property
    def length(self) -> int:
        return len(self.cells)


def open_worms(tiles: Mapping[Cell, Tile]) -> list[OpenWorm]:
    """Longest first. A ring is left out, and so is a worm that has run into something and can never be finished."""
    worms = []
    followed: set[Link] = set()
    for start in (Link(cell, fragment) for cell in sorted(tiles) for fragment in tiles[cell].fragments):
        if start in followed:
            continue
        arms, ends = zip(*(_arm(tiles, start, side) for side in start.fragment.sides), strict=True)
        strand = [*reversed(arms[1]), start, *arms[0]] if len(arms) == 2 else [start, *arms[0]]
        followed.update(strand)
        loose_ends = [end for end in ends if end is not None]
        if loose_ends and not any(end in tiles for end in loose_ends):
            kinds = {link.fragment.kind for link in strand}
            needs = Kind.TAIL if Kind.HEAD in kinds else Kind.HEAD if Kind.TAIL in kinds else None
            worms.append(OpenWorm(start.fragment.species, tuple(link.cell for link in strand), needs))
    return sorted(worms, key=lambda worm: (-worm.length, worm.needs is None))


def _arm(tiles: Mapping[Cell, Tile], start: Link, side: Side) -> tuple[list[Link], Cell | None]:
    """The links beyond one side of `start`, and the cell at which they break off: None after a head or a tail."""
    links: list[Link] = []
    leaving = Edge(start.cell, side)
    while True:
        cell, entered = leaving.across
        fragment = tiles[cell].at(entered) if cell in tiles else None
        if fragment is None or fragment.species != start.fragment.species or (cell, fragment) == start:
            return links, cell
        links.append(Link(cell, fragment))
        if fragment.kind is not Kind.BODY:
            return links, None
        leaving = Edge(cell, fragment.sides[fragment.sides[0] is entered])
