"""The tiles on the table, and what the rules say about them.

A board is written a row a line, with `.` for an empty cell and tiles as `Tile.parse` reads them:

    red:>E  .        red:<W
    .       blue:>N  .
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from referee.errors import InputError
from referee.robale.tiles import Cell, Kind, Side, Tile
from referee.robale.violations import Edge, Foul, Violation
from referee.robale.worms import Link, Worm, as_worm, closed_strand

_CALLING_ORDER = {foul: rank for rank, foul in enumerate(Foul)}


@dataclass(frozen=True)
class Placement:
    """What laying one tile does."""

    violations: tuple[Violation, ...]
    """Every reason why it is illegal, the one to call first."""
    completed: tuple[Worm, ...]
    """The worms that it completes, longest first. They score only if the tile is legal or allowed."""

    @property
    def is_legal(self) -> bool:
        return not self.violations


class Board(Mapping[Cell, Tile]):
    """Tiles by cell. It holds illegal ones too: `place` and `violations` say what is wrong."""

    def __init__(self, tiles: Mapping[Cell, Tile] | None = None, *, dead_ends_allowed: bool = False) -> None:
        self._tiles = dict(tiles or {})
        self.dead_ends_allowed = dead_ends_allowed

    def __getitem__(self, cell: Cell) -> Tile:
        return self._tiles[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    def __contains__(self, cell: object) -> bool:
        return cell in self._tiles

    def place(self, cell: Cell, tile: Tile) -> Placement:
        """Lay a tile on an empty cell, legal or not."""
        if cell in self._tiles:
            raise InputError(f"row {cell.row}, column {cell.column} already holds a tile: choose an empty cell")
        self._tiles[cell] = tile
        found = [self._seam(Edge(cell, side)) for side in Side]
        if len(self._tiles) > 1 and not any(neighbour in self._tiles for neighbour in cell.neighbours()):
            found.append(Violation(Foul.NOT_TOUCHING, (cell,)))
        worms, malformed = self._closed([Link(cell, fragment) for fragment in tile.fragments])
        violations = sorted([*filter(None, found), *malformed], key=lambda violation: _CALLING_ORDER[violation.kind])
        return Placement(tuple(violations), tuple(sorted(worms, key=lambda worm: -worm.length)))

    def put(self, cell: Cell, tile: Tile) -> None:
        """Lay a tile that has been judged already."""
        self._tiles[cell] = tile

    def remove(self, cell: Cell) -> Tile:
        return self._tiles.pop(cell)

    def check(self, cell: Cell, tile: Tile) -> Placement:
        """What `place` would give, leaving the board as it is."""
        placement = self.place(cell, tile)
        self.remove(cell)
        return placement

    def is_legal(self, cell: Cell, tile: Tile) -> bool:
        return cell not in self._tiles and self.check(cell, tile).is_legal

    def frontier(self) -> list[Cell]:
        """The empty cells that share a side with a tile."""
        return sorted({near for cell in self._tiles for near in cell.neighbours() if near not in self._tiles})

    def worms(self) -> list[Worm]:
        """The complete worms."""
        return self._closed(self._ends())[0]

    def violations(self) -> list[Violation]:
        """Everything wrong with the board as it lies, whatever the order of play."""
        seams = (self._seam(Edge(cell, side)) for cell in sorted(self._tiles) for side in (Side.E, Side.S))
        apart = (Violation(Foul.NOT_TOUCHING, tuple(sorted(group))) for group in self.groups()[1:])
        return [*filter(None, seams), *self._closed(self._ends())[1], *apart]

    def groups(self) -> list[set[Cell]]:
        """The sets of tiles that hang together by their sides, largest first."""
        unvisited, groups = set(self._tiles), []
        for first in self._tiles:
            if first not in unvisited:
                continue
            unvisited.remove(first)
            group = [first]
            for cell in group:
                joined = unvisited.intersection(cell.neighbours())
                unvisited -= joined
                group.extend(joined)
            groups.append(set(group))
        return sorted(groups, key=len, reverse=True)

    def turned(self, quarters: int) -> "Board":
        """The whole board after clockwise quarter turns."""
        tiles = {cell.turned(quarters): tile.turned(quarters) for cell, tile in self._tiles.items()}
        return Board(tiles, dead_ends_allowed=self.dead_ends_allowed)

    @classmethod
    def parse(cls, text: str, *, dead_ends_allowed: bool = False) -> Self:
        """The first word of the first line is row 0, column 0."""
        tiles = {
            Cell(row, column): Tile.parse(word)
            for row, line in enumerate(text.strip().splitlines())
            for column, word in enumerate(line.split())
            if word != "."
        }
        return cls(tiles, dead_ends_allowed=dead_ends_allowed)

    def __str__(self) -> str:
        if not self._tiles:
            return "."
        rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*self._tiles, strict=True))
        words = [[str(self._tiles.get(Cell(row, column), ".")).replace(" ", "_") for column in columns] for row in rows]
        widths = [max(map(len, column)) for column in zip(*words, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in words)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def _seam(self, edge: Edge) -> Violation | None:
        across = edge.across
        if across.cell not in self._tiles:
            return None
        meeting = (self._tiles[cell].at(side) for cell, side in (edge, across))
        species = tuple(fragment.species for fragment in meeting if fragment)
        if len(set(species)) == 2:
            return Violation(Foul.COLOUR_MISMATCH, (edge.cell, across.cell), edge, species)
        if len(species) == 1 and not self.dead_ends_allowed:
            return Violation(Foul.DEAD_END, (edge.cell, across.cell), edge, species)
        return None

    def _ends(self) -> list[Link]:
        links = (Link(cell, fragment) for cell in sorted(self._tiles) for fragment in self._tiles[cell].fragments)
        return [link for link in links if link.fragment.kind is not Kind.BODY]

    def _closed(self, starts: list[Link]) -> tuple[list[Worm], list[Violation]]:
        """The complete worms, and those with two heads or tails, that pass through any of these fragments."""
        worms, malformed = [], []
        followed: set[Link] = set()
        for start in starts:
            strand = None if start in followed else closed_strand(self._tiles, start)
            if strand is None:
                continue
            followed.update(strand)
            if worm := as_worm(strand):
                worms.append(worm)
                continue
            end = strand[0].fragment
            kind = Foul.TWO_HEADS if end.kind is Kind.HEAD else Foul.TWO_TAILS
            edge = Edge(start.cell, start.fragment.sides[0])
            malformed.append(Violation(kind, tuple(link.cell for link in strand), edge, (end.species,)))
        return worms, malformed
