"""Following a worm from tile to tile."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from referee.robale.tiles import Cell, Fragment, Kind, Side, Tile
from referee.robale.violations import Edge


class Link(NamedTuple):
    """A fragment where it lies."""

    cell: Cell
    fragment: Fragment


@dataclass(frozen=True)
class Worm:
    """A complete worm, from head to tail. A cell comes twice if the worm passes through it twice."""

    species: str
    cells: tuple[Cell, ...]

    @property
    def length(self) -> int:
        return len(self.cells)


def closed_strand(tiles: Mapping[Cell, Tile], start: Link) -> list[Link] | None:
    """The fragments joined to `start`, end to end, if each end is a head or a tail; None if open or a ring."""
    walks = [_walk(tiles, start, side) for side in start.fragment.sides]
    arms: list[list[Link]] = [[] for _ in walks]
    # Both ways at once, so that adding to a long worm costs only the distance to its nearest open end.
    for steps in zip_longest(*walks, fillvalue=start):
        for arm, link in zip(arms, steps, strict=True):
            if link is None:
                return None
            if link is not start:
                arm.append(link)
    return [*reversed(arms[1]), start, *arms[0]] if len(arms) == 2 else [start, *arms[0]]


def as_worm(strand: list[Link]) -> Worm | None:
    """The worm that a closed strand is, or None if it has two heads or two tails."""
    first, last = strand[0].fragment, strand[-1].fragment
    if first.kind is last.kind:
        return None
    head_first = strand if first.kind is Kind.HEAD else strand[::-1]
    return Worm(first.species, tuple(link.cell for link in head_first))


def _walk(tiles: Mapping[Cell, Tile], start: Link, side: Side) -> Iterator[Link | None]:
    """The links beyond one side of `start`, ending with None unless they end in a head or a tail."""
    leaving = Edge(start.cell, side)
    while True:
        cell, entered = leaving.across
        fragment = tiles[cell].at(entered) if cell in tiles else None
        if fragment is None or fragment.species != start.fragment.species or (cell, fragment) == start:
            yield None
            return
        yield Link(cell, fragment)
        if fragment.kind is not Kind.BODY:
            return
        leaving = Edge(cell, fragment.sides[fragment.sides[0] is entered])
