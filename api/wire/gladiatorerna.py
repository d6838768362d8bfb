"""A Gladiatorerna match: its heats, and the forms that score them."""

from typing import Annotated, Literal

from pydantic import AliasPath, ConfigDict, Field, StrictInt

from api.wire.attackboll import AttackbollState
from api.wire.base import RequestBody, Shape

_Text = Annotated[str, Field(max_length=100)]
Answers = Annotated[dict[_Text, StrictInt | _Text], Field(max_length=16)]


class _FromJudge(Shape):
    """Read off the attributes of the judge's own object."""

    model_config = ConfigDict(from_attributes=True, validate_by_name=True)


class ConditionJson(_FromJudge):
    field: str
    answer: str


class FieldJson(_FromJudge):
    kind: Literal["choice", "count"]
    name: str
    only_if: list[ConditionJson]
    options: list[str] = []
    of_players: bool = False
    player: str | None = None
    most: int | None = None


class FormJson(_FromJudge):
    fields: list[FieldJson]
    most_in_all: int | None
    camera: str | None
    """`baskets` or `cushions`: what a camera could count to fill it in."""


class StepJson(_FromJudge):
    id: int
    t: float
    form: FormJson
    answers: dict[str, int | str]
    amended: bool


class RolesJson(_FromJudge):
    challengers: list[str]
    gladiators: list[str]
    judge: str | None


class MatchEventJson(_FromJudge):
    name: str
    title: str
    rules: str


class HeatJson(_FromJudge):
    number: int
    event: MatchEventJson
    roles: RolesJson
    steps: list[StepJson]
    form: FormJson | None
    """What it asks next."""
    is_over: bool
    points: dict[str, int] = Field(default={}, validation_alias=AliasPath("progress", "points"))
    tallies: dict[str, int] = Field(default={}, validation_alias=AliasPath("progress", "tallies"))


class StandingJson(_FromJudge):
    place: int
    player: str
    points: int


class MatchJson(_FromJudge):
    heats: list[HeatJson]
    current: int | None = Field(validation_alias=AliasPath("current", "number"))
    """The number of the heat to play now."""
    standings: list[StandingJson]
    finalists: list[str]
    everyone_challenges: bool = Field(validation_alias=AliasPath("setup", "house_rules", "everyone_challenges"))
    wrong_guess_moves: bool = Field(validation_alias=AliasPath("setup", "house_rules", "wrong_guess_moves"))
    both_climb: bool = Field(validation_alias=AliasPath("setup", "house_rules", "both_climb"))


class MatchState(AttackbollState):
    gladiatorerna: MatchJson | None = None


class StepEntry(RequestBody):
    answers: Answers
    """An answer for each field of the form, by the field's name."""


class HeatEntry(StepEntry):
    heat: int = Field(ge=0, le=1000)
