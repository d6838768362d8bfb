"""Cells, sides, fragments and tiles, and the one-line notation for a tile.

A fragment is written as its species, a colon and its sides: `red:NE` is a body, `red:>S` a head that leaves by
the south side, `red:<W` a tail. A tile is its fragments joined by `+`; `-` is a tile with none.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from referee.errors import InputError


class Side(IntEnum):
    """Clockwise from north, so that a quarter turn adds one."""

    N = 0
    E = 1
    S = 2
    W = 3

    def turned(self, quarters: int) -> "Side":
        return _SIDES[(self + quarters) % 4]

    @property
    def opposite(self) -> "Side":
        return self.turned(2)

    @property
    def mirrored(self) -> "Side":
        """With east and west swapped."""
        return _SIDES[-self % 4]


_SIDES = tuple(Side)
_STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Cell(NamedTuple):
    """A place on the board. Rows run south, columns east."""

    row: int
    column: int

    def neighbour(self, side: Side) -> "Cell":
        rows, columns = _STEPS[side]
        return Cell(self.row + rows, self.column + columns)

    def neighbours(self) -> list["Cell"]:
        return [self.neighbour(side) for side in _SIDES]

    def turned(self, quarters: int) -> "Cell":
        """Where this cell goes when the whole board is turned clockwise about the origin."""
        row, column = self
        for _ in range(quarters % 4):
            row, column = column, -row
        return Cell(row, column)


class Kind(StrEnum):
    HEAD = "head"
    BODY = "body"
    TAIL = "tail"


_MARKS = {Kind.HEAD: ">", Kind.BODY: "", Kind.TAIL: "<"}
_FRAGMENT = re.compile(r"([^:+]+):([<>]?)([NESW]{1,2})")


@dataclass(frozen=True, order=True)
class Fragment:
    """A piece of a worm: a body joins two sides, a head or a tail leaves by one."""

    species: str
    kind: Kind
    sides: tuple[Side, ...]

    def __post_init__(self) -> None:
        wanted = 2 if self.kind is Kind.BODY else 1
        if len(self.sides) != wanted or len(set(self.sides)) != wanted:
            needs = "two different sides" if wanted == 2 else "exactly one side"
            given = ", ".join(side.name for side in self.sides) or "none"
            raise InputError(f"a {self.kind} needs {needs}, but this {self.species} one has {given}")
        object.__setattr__(self, "sides", tuple(sorted(self.sides)))

    def turned(self, quarters: int) -> "Fragment":
        return Fragment(self.species, self.kind, tuple(side.turned(quarters) for side in self.sides))

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _FRAGMENT.fullmatch(text.strip())
        if not match:
            raise InputError(f"{text!r} is not a fragment: write it like red:NE (body), red:>S (head) or red:<W (tail)")
        kind = next(kind for kind, mark in _MARKS.items() if mark == match[2])
        return cls(match[1], kind, tuple(Side[letter] for letter in match[3]))

    def __str__(self) -> str:
        return f"{self.species}:{_MARKS[self.kind]}{''.join(side.name for side in self.sides)}"


@dataclass(frozen=True, order=True)
class Tile:
    """The fragments of one tile as it lies. Two tiles with the same fragments are equal."""

    fragments: tuple[Fragment, ...] = ()

    def __post_init__(self) -> None:
        used = [side for fragment in self.fragments for side in fragment.sides]
        if len(used) != len(set(used)):
            raise InputError(f"two fragments of {self} leave by the same side: give each side to one fragment")
        object.__setattr__(self, "fragments", tuple(sorted(self.fragments, key=lambda fragment: fragment.sides)))

    def at(self, side: Side) -> Fragment | None:
        """The fragment that leaves by this side, or None for a blank edge."""
        return next((fragment for fragment in self.fragments if side in fragment.sides), None)

    def turned(self, quarters: int) -> "Tile":
        """This tile after clockwise quarter turns."""
        return Tile(tuple(fragment.turned(quarters) for fragment in self.fragments))

    def mirrored(self) -> "Tile":
        return Tile(tuple(replace(each, sides=tuple(side.mirrored for side in each.sides)) for each in self.fragments))

    def renamed(self, names: Mapping[str, str]) -> "Tile":
        """This tile with other names for some of its species."""
        return Tile(tuple(replace(each, species=names.get(each.species, each.species)) for each in self.fragments))

    def upright(self) -> "Tile":
        """The one of its four turns that stands for all of them."""
        return min(self.turned(quarters) for quarters in range(4))

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls() if text.strip() == "-" else cls(tuple(Fragment.parse(part) for part in text.split("+")))

    def __str__(self) -> str:
        return "+".join(map(str, self.fragments)) or "-"
