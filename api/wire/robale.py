"""What is particular to Robale: its part of the state, and what a person can tell its referee."""

from typing import Annotated, Literal

from pydantic import Field

from api.wire.base import Message, Point, RequestBody, Shape
from api.wire.calls import CallJson
from api.wire.events import EventJson, GameState, QuestionJson, ReportedJson, ScoreJson
from api.wire.tiles import TILE_KEYS, CellJson, EdgeJson, RequestTile, Species, TileJson, TileRequest, WormJson
from referee.robale.setup import MOST_TILES

Name = Annotated[str, Field(max_length=400)]
EventId = Annotated[int, Field(ge=1, le=2**31)]
_Coordinate = Annotated[int, Field(ge=-MOST_TILES, le=MOST_TILES)]
Colour = tuple[int, int, int]
"""Red, green and blue, from 0 to 255."""


class FoulJson(Shape):
    """Something that is wrong on the table now. It has the keys of a violation in a scan, and more."""

    kind: str
    """A violation's kind, or else an event's `breach`."""
    cells: list[CellJson]
    edge: EdgeJson | None
    species: list[str]
    reason: str
    cell: CellJson
    """The tile to put right."""
    event: int
    player: str | None
    called: bool
    """False during the grace: mark it, but do not call it."""


class OutlineJson(Shape):
    cell: CellJson
    corners: list[Point]


class RobaleJson(Shape):
    phase: Literal["playing", "last_round", "over"]
    laid_this_turn: int
    tiles_left: int
    """In the stack."""
    deck: int
    dead_ends_allowed: bool
    picked: list[str]
    """In the advanced variant, the first player's species."""
    sheet: list[ScoreJson]
    species: dict[str, Colour]
    missing: list[OutlineJson]
    """Accepted tiles that are not where they should be. They are still among `tiles`."""
    askew: list[list[Point]]
    """Outlines of tiles that lie between two cells or at an angle."""


class RobaleState(GameState):
    tiles: list[TileJson] = []
    """The board, illegal tiles too, with corners where they are in the picture now."""
    worms: list[WormJson] = []
    violations: list[FoulJson] = []
    ends_in_s: int | None = None
    """While a wait is running that will end the game by itself: the whole seconds left."""
    robale: RobaleJson | None = None


class ReplayJson(Shape):
    events: list[EventJson]
    scores: dict[str, int]
    winners: list[str]
    questions: list[QuestionJson]
    """What the referee would have asked."""
    robale: RobaleJson
    calls: list[CallJson] = []
    """What it would have announced."""
    advice: list[Message] = []
    """What was wrong with the picture at the end. If nothing could be followed, this says why."""
    game_id: str | None = None
    """With `--keep`."""
    reported: ReportedJson | None = None
    """For a saved report on a ruling."""


class TurnEnd(RequestBody):
    player: Name | None = None
    """Naming the player makes a second tap harmless. Without, it is whoever is to play."""


class Answer(RequestBody):
    question: Name | None = None
    """Without, the newest."""
    choice: Name


class TileByHand(TileRequest):
    cell: tuple[_Coordinate, _Coordinate]
    player: Name | None = None
    """Without, whoever is to play."""
    before: EventId | None = None
    """The event before which it was really laid."""


class Amendment(RequestBody):
    """Only what is given changes."""

    tile: RequestTile | None = Field(default=None, validation_alias=TILE_KEYS)
    """As for a tile that is entered by hand."""
    player: Name | None = None
    allowed: bool | None = None
    """True lets it stand, false calls it a foul, and null leaves it to the rules again."""


class Adjustment(RequestBody):
    player: Name
    points: int = Field(ge=-1000, le=1000)
    reason: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")


class LastRound(RequestBody):
    on: bool = True
    """False says that it has not begun, whatever the count of the stack."""


class Pick(RequestBody):
    species: list[Species] = Field(min_length=2, max_length=2)
