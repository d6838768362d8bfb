"""The labels file: rough clicks on the tiles of each teaching photo, with what each tile is."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from calibration.jsonfile import load_json
from referee.errors import InputError
from referee.robale.tiles import Fragment, Kind, Side, Tile
from vision.tiles.detect.finder import MOST_TILES

LONGEST_NAME = 100
_FURTHEST_PX = 100_000


def _folded(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def _sides(given: Any) -> Any:
    """`"NE"`, `["N", "E"]` and `["north", "east"]` are all the same."""
    if isinstance(given, str):
        given = [letter for letter in given if letter not in " ,"]
    if not isinstance(given, list):
        return given
    names = {word: side for side in Side for word in (side.name.lower(), ("north", "east", "south", "west")[side])}
    unknown = [each for each in given if not isinstance(each, str) or _folded(each) not in names]
    if unknown:
        raise ValueError(f"{unknown[0]!r} is not a side: use N, E, S or W")
    return [names[_folded(each)] for each in given]


def checked_species(name: str) -> str:
    """Refuses what the tile notation could not write."""
    if not name.strip() or len(name) > 40 or ":" in name or "+" in name or not name.isprintable():
        raise ValueError(f"{name[:50]!r} cannot be a species: use 1 to 40 letters, with no : or +")
    return name.strip()


Species = Annotated[str, AfterValidator(checked_species)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Click = tuple[
    Annotated[float, Field(ge=-_FURTHEST_PX, le=_FURTHEST_PX)],
    Annotated[float, Field(ge=-_FURTHEST_PX, le=_FURTHEST_PX)],
]


class _Typed(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class FragmentLabel(_Typed):
    species: Species
    kind: Annotated[Kind, BeforeValidator(_folded)]
    sides: Annotated[tuple[Side, ...], BeforeValidator(_sides)]


class Label(_Typed):
    at: Click
    north: Click
    design: Name | None = None
    turn: int = 0
    fragments: list[FragmentLabel] | None = None

    @field_validator("turn", mode="before")
    @classmethod
    def _no_turn_is_upright(cls, turn: Any) -> Any:
        return 0 if turn in (None, "") else turn

    @model_validator(mode="after")
    def _is_possible(self) -> "Label":
        if self.at == self.north:
            raise ValueError(
                "`at` and `north` are the same point: click the middle of the tile, then of its north side"
            )
        self.upright()
        return self

    def upright(self) -> Tile | None:
        """The fragments of its design."""
        if self.fragments is None:
            return None
        return Tile(tuple(Fragment(each.species, each.kind, each.sides) for each in self.fragments)).turned(-self.turn)


class PictureLabels(_Typed):
    tiles: Annotated[list[Label], Field(max_length=MOST_TILES)]


class Labels(_Typed):
    pictures: list[PictureLabels]

    @model_validator(mode="after")
    def _one_spelling_a_species(self) -> "Labels":
        """`Red` and `red` as two species would make fouls of legal tiles."""
        spellings: dict[str, str] = {}
        for fragment in (each for picture in self.pictures for tile in picture.tiles for each in tile.fragments or ()):
            fragment.species = spellings.setdefault(fragment.species.casefold(), fragment.species)
        return self


def load_labels(path: Path) -> Labels:
    return load_json(path, Labels, "labels file")


def labels_of_photos(path: Path | None, photos: int) -> Sequence[Sequence[Label] | None]:
    """The labels of each of so many photos. With no file, none has any."""
    if path is None:
        return [None] * photos
    pictures = load_labels(path).pictures
    if len(pictures) != photos:
        raise InputError(f"{path} describes {len(pictures)} pictures, but {photos} were given: give one for each")
    return [picture.tiles for picture in pictures]
