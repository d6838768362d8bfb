"""Attackboll: counts, rounds and the field, and what a person can say of them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from api.wire.base import Message, Point, RequestBody, RequestPoint, Shape
from api.wire.calls import CallJson
from api.wire.events import GameState, ReportedJson
from referee.attackboll.facts import Ending
from referee.attackboll.round import Phase
from referee.attackboll.rules import Basket, Tally, points

MOST_CLICKS = 200

Clicks = Annotated[list[RequestPoint], Field(min_length=3, max_length=MOST_CLICKS)]


class CountJson(Shape):
    counts: dict[Basket, int]
    unsure: list[Basket]
    points: int
    ranges: dict[Basket, tuple[int, int]]
    """The fewest and the most balls that there could be."""
    doubts: list[Message] = []

    @classmethod
    def of(cls, tallies: Mapping[Basket, Tally], **more: object) -> Self:
        counted = {
            "counts": {basket: tally.count for basket, tally in tallies.items()},
            "unsure": [basket for basket, tally in tallies.items() if tally.unsure],
            "points": points(tallies),
            "ranges": {basket: (tally.fewest, tally.most) for basket, tally in tallies.items()},
        }
        return cls.model_validate(counted | more)


class BallJson(Shape):
    x: float
    y: float
    radius: float
    basket: Basket


class StillJson(CountJson):
    balls: list[BallJson]
    reported: ReportedJson | None = None
    """For a saved report."""


class TakingOutJson(Shape):
    basket: Basket
    taken: int
    left: int
    """Balls still to be seen in the basket."""


class RoundJson(CountJson):
    id: int
    player: str | None
    phase: Phase
    seconds_left: float
    """Of the countdown or of the round, when this was sent."""
    ending: Ending
    cancelled: bool = False
    """Stopped in its countdown: it is not among the `rounds`, unless it is then given a count."""
    fouls: int
    taking_out: TakingOutJson | None
    picture: str | None
    """The address of the result's picture."""


class ReplayJson(RoundJson):
    calls: list[CallJson]
    game_id: str | None = None
    """With `--keep`."""


class Verdict(StrEnum):
    WAITING = "waiting"
    COUNTED = "counted"
    UNSURE = "unsure"
    """Something lies there that is not plainly a ball."""
    UNSEEN = "unseen"
    """A ball was seen on its way in, and does not show."""
    OTHER_COLOUR = "other_colour"
    SEVERAL = "several"
    """More than one ball lies there."""


class TrialJson(Shape):
    baskets: dict[Basket, Verdict]
    passed: bool
    advice: list[Message]
    """Codes: `trial_more_light`, `trial_closer`, `trial_steeper`, `trial_click`, `trial_holes`."""


class SampleJson(Shape):
    colour: str
    """As `#rrggbb`."""
    size_px: float


class FieldJson(Shape):
    size: tuple[int, int] | None
    baskets: dict[Basket, list[Point]]
    """Where they are in the picture now."""
    ball: SampleJson | None
    holes: bool | None
    balls: list[BallJson]


class AttackbollJson(Shape):
    field: FieldJson | None
    round: RoundJson | None
    """The one in play, or else the last."""
    rounds: list[RoundJson]
    next_player: str | None
    advice: list[Message]
    """Codes: `no_baskets`, `baskets_do_not_fit`, `baskets_unsaved`, `field_lost`, `not_empty`."""
    trial: TrialJson | None = None
    """While one ball is being tried in each basket."""


class AttackbollState(GameState):
    attackboll: AttackbollJson | None = None


class WarningsJson(Shape):
    warnings: list[Message]


class ProposalJson(WarningsJson):
    size: tuple[int, int]
    baskets: dict[Basket, list[Point]] | None
    """Null if no three baskets stand out."""


class CushionsJson(Shape):
    red: int
    blue: int
    unsure: bool
    too_many: bool
    """More were seen than can be won, and the counts have been cut down to that."""
    area: list[Point]


class Outlines(RequestBody):
    left: Clicks
    middle: Clicks
    right: Clicks


class BasketsRequest(RequestBody):
    baskets: Outlines
    holes: bool | None = None
    """Whether balls go out of sight in them. Null leaves it to be seen in play."""


class BallRequest(RequestBody):
    at: RequestPoint


class RoundRequest(RequestBody):
    player: str | None = Field(default=None, max_length=400)
    """The challenger. Without, players take turns."""


class OfRound(RequestBody):
    round: int | None = None
    """A round's id. Without, it is the last."""


class BasketRequest(OfRound):
    basket: Basket


class CountRequest(BasketRequest):
    count: int


class FoulRequest(OfRound):
    strike: Basket | None = None
    """The basket that loses a ball for it."""


class TakenOutRequest(OfRound):
    keep: bool = True


class AreaRequest(RequestBody):
    area: Clicks | None = None
    """Without, the area given last time."""
