"""A box's set as the pages show it and ask about it, and a photo's scan."""

from typing import Literal

from pydantic import Field

from api.wire.base import Message, Point, RequestBody, Shape
from api.wire.robale import Colour
from api.wire.scan import ScanJson
from api.wire.tiles import FragmentJson, SideName, Species
from calibration.settings import SetChoice
from referee.robale.tiles import Kind


class PieceJson(Shape):
    """What leaves one tile by one side."""

    design: str
    side: SideName
    """As `picture` shows the tile."""
    picture: str
    photo: int | None
    """Which of the photos that were sent together, from 0. Null, like the two points, for a tile learnt in a game."""
    at: Point | None
    """The middle of the tile, in pixels of that photo."""
    side_at: Point | None


class BoxQuestionJson(Shape):
    id: str
    ask: Literal["what", "same_species", "joined"]
    """What one piece is, whether two are of one species, or whether one body joins two sides."""
    pieces: list[PieceJson]
    answers: list[str]


class MemberJson(Shape):
    design: str
    sides: list[SideName]
    picture: str
    unsure: bool


class GroupJson(Shape):
    species: str
    kind: Kind
    pieces: list[MemberJson]


class BoxJson(Shape):
    box: int
    name: str
    """Empty until a person gives it one."""
    designs: int
    picture: str


class DesignJson(Shape):
    name: str
    fragments: list[FragmentJson] | None
    """As the picture shows it."""
    copies: int
    unsure: bool
    picture: str


class TaughtSetJson(Shape):
    kind: SetChoice
    has_taught: bool
    """Whether there is a taught set to choose, in use or not."""
    species: dict[str, Colour]
    designs: list[DesignJson]
    """Doubts first."""
    warnings: list[Message]
    next_undo: str | None
    """The change that `POST /api/set/undo` takes back: `taught`, `answered`, `corrected`, `dropped`, `renamed` or
    `opened`."""
    box: int | None
    """Which of `boxes` is in use."""
    boxes: list[BoxJson]
    question: BoxQuestionJson | None
    """The one that would settle most. Null when the box is sure."""
    questions_left: int
    """With this one, if every answer is the expected one."""
    groups: list[GroupJson]
    species_pictures: dict[str, PieceJson]


class BoxAnswer(RequestBody):
    question: str = Field(max_length=40)
    answer: str = Field(max_length=40)


class Move(RequestBody):
    design: str = Field(max_length=200)
    side: SideName
    species: Species
    kind: Kind


class BoxChoice(RequestBody):
    box: int = Field(ge=1, le=1_000_000)


class BoxName(RequestBody):
    name: str = Field(max_length=40, pattern=r"^[^\x00-\x1f]*$")


class SpeciesName(RequestBody):
    name: Species


class PicturedScanJson(ScanJson):
    species: dict[str, Colour]
    picture: str | None = None
    """If asked for, the photo as a `data:` address of a small JPEG. Browsers cannot show a TIFF or a HEIC."""
