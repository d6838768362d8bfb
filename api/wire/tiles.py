"""Tiles, worms and violations, as `scan`, `replay` and the API give them."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import AliasChoices, BeforeValidator, Field

from api.wire.base import Point, RequestBody, Shape
from referee.robale.tiles import Cell, Fragment, Kind, Side, Tile
from referee.robale.violations import Foul, Violation
from referee.robale.worms import Worm

SideName = Literal["N", "E", "S", "W"]
SIDE_NAMES: tuple[SideName, ...] = ("N", "E", "S", "W")
CellJson = tuple[int, int]
"""Row and column. Rows run south."""
Species = Annotated[str, Field(min_length=1, max_length=40, pattern=r"^[^:+\x00-\x1f]+$")]


def _letters(sides: object) -> object:
    """People also write `"NE"` for `["N", "E"]`."""
    return list(sides.upper()) if isinstance(sides, str) else sides


class FragmentJson(RequestBody):
    species: Species
    kind: Kind
    sides: Annotated[list[SideName], Field(min_length=1, max_length=2), BeforeValidator(_letters)]


def fragments_of(tile: Tile) -> list[FragmentJson]:
    return [
        FragmentJson.model_construct(species=each.species, kind=each.kind, sides=[SIDE_NAMES[s] for s in each.sides])
        for each in tile.fragments
    ]


def tile_of(fragments: Iterable[FragmentJson]) -> Tile:
    return Tile(tuple(Fragment(each.species, each.kind, tuple(Side[s] for s in each.sides)) for each in fragments))


def _parsed(given: object) -> object:
    return [each.model_dump() for each in fragments_of(Tile.parse(given))] if isinstance(given, str) else given


_Fragments = Annotated[list[FragmentJson], Field(max_length=4)]
RequestTile = Annotated[_Fragments, BeforeValidator(_parsed, json_schema_input_type=str | _Fragments)]
TILE_KEYS = AliasChoices("tile", "fragments")


class TileRequest(RequestBody):
    tile: RequestTile = Field(validation_alias=TILE_KEYS)
    """In the notation, such as `red:NE+blue:>S`, or as a list of fragments. The key may also be `fragments`."""


def _absent(value: object) -> bool:
    return value is None


def rounded(points: Iterable[Iterable[float]]) -> list[Point]:
    """To a tenth of a pixel, which is finer than anything is seen."""
    return [(round(float(x), 1), round(float(y), 1)) for x, y in points]


class TileJson(Shape):
    cell: CellJson | None = Field(default=None, exclude_if=_absent)
    """Absent for a tile that is not on the grid."""
    corners: list[Point]
    """NW, NE, SE, SW in pixels of the full-size picture. Empty for a tile that no camera has seen."""
    fragments: list[FragmentJson] | None = Field(default=None, exclude_if=_absent)
    """As the tile lies. Absent for a tile of another game."""
    design: str | None = Field(default=None, exclude_if=_absent)
    turn: int | None = Field(default=None, exclude_if=_absent)
    """Clockwise quarter turns from the design's upright. Absent, like `design`, without a taught set."""
    unsure: bool = False
    confidence: float = 1.0


class WormJson(Shape):
    species: str
    length: int
    cells: list[CellJson]
    """From head to tail."""

    @classmethod
    def of(cls, worm: Worm) -> Self:
        return cls(species=worm.species, length=worm.length, cells=list(worm.cells))


class EdgeJson(Shape):
    cell: CellJson
    side: SideName


class ViolationJson(Shape):
    kind: Foul
    cells: list[CellJson]
    edge: EdgeJson | None
    """The seam at fault."""
    species: list[str]
    """The worms concerned, in the order in which `reason` names them."""
    reason: str

    @classmethod
    def of(cls, violation: Violation) -> Self:
        edge = violation.edge
        return cls(
            kind=violation.kind,
            cells=list(violation.cells),
            edge=edge and EdgeJson(cell=Cell(*edge.cell), side=SIDE_NAMES[edge.side]),
            species=list(violation.species),
            reason=violation.reason,
        )
