"""What is there for an audience, and for helping the players."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from api.wire.base import RequestBody, Shape
from api.wire.calls import CallJson
from api.wire.robale import Colour, EventId, Name
from api.wire.tiles import CellJson, TileJson, WormJson
from calibration.show import Accent, Title

LONGEST_NOTED_WORM = 200
"""A box's 96 tiles, each crossed twice, and a little more."""


class OpenWormJson(Shape):
    species: str
    length: int
    needs: Literal["head", "tail", "both"]
    cells: list[CellJson]


class ScoredWormJson(WormJson):
    player: str
    event: int


class StakesJson(Shape):
    open: list[OpenWormJson] = []
    """The longest unfinished worms that can still be finished."""
    longest: ScoredWormJson | None = None


class MendJson(Shape):
    """How a tile that was called a foul can be put right."""

    event: int
    way: Literal["right", "around", "left", "elsewhere", "nowhere"]
    """Turn it once to the right, twice, or once to the left; or else whether it fits on any other place."""


class SeriesJson(Shape):
    """This evening's games of one kind between the same players."""

    number: int
    """Of the game in play, from 1."""
    wins: dict[str, int]
    next_first: str
    """Who begins the next game."""


class LookJson(Shape):
    title: str = ""
    accent: str | None = None
    logo: str | None = None
    """Its address."""


class LookChange(RequestBody):
    """Only what is given changes."""

    title: Title = ""
    accent: Accent | None = None
    """As `#rrggbb`. Null for the theme's own."""


class GrowthStepJson(Shape):
    tile: TileJson
    player: str | None


class GrowthJson(Shape):
    """How a worm grew, for the overlay to replay."""

    id: str
    """Differs each time that a replay is asked for."""
    worm: ScoredWormJson
    steps: list[GrowthStepJson]
    """Its tiles, in the order in which they were laid."""
    species: dict[str, Colour]


class GrowthRequest(RequestBody):
    game: Annotated[str, Field(pattern=r"^[0-9a-z]{1,32}$")] = "current"
    event: EventId | None = None
    """The event that completed the worm. Without, the newest worm."""
    nth: int = Field(default=0, ge=0, le=3)
    """Which of them, if the event completed several."""


class ShowJson(Shape):
    calls: list[CallJson] = []
    """The newest few, in English. `/api/calls` has them all."""
    stakes: StakesJson | None = None
    mends: list[MendJson] = []
    series: SeriesJson | None = None
    colours: dict[str, int] = {}
    """Each player's own, from 0 to 7."""
    hints: list[str] = []
    """The players who are shown where a tile fits."""
    look: LookJson = LookJson.model_construct()
    growth: GrowthJson | None = None


class PlayerRecordJson(Shape):
    name: str
    colour: int | None
    played: int
    """Finished games."""
    won: int
    average_points: float
    worms: int
    average_worm: float | None
    longest_worm: int | None
    last_played: date


class RecordsJson(Shape):
    players: list[PlayerRecordJson]
    """Most wins first."""
    colours: dict[str, int]
    """Everyone who is remembered, whatever the dates, the newest last."""


class HintsChange(RequestBody):
    player: Name
    on: bool


class PlacesJson(Shape):
    tile: TileJson | None
    """The tile that was seen beside the board."""
    cells: list[CellJson]
    """Where it fits, in one turn or another."""


class NotedWorm(RequestBody):
    player: Name
    length: int = Field(ge=2, le=LONGEST_NOTED_WORM)
