"""A Gladiatorerna match: its heats, and the forms that score them."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt

from api.wire.base import RequestBody, Shape
from referee.gladiatorerna import forms
from referee.gladiatorerna.heats import Heat, Step
from referee.gladiatorerna.match import Match

_Text = Annotated[str, Field(max_length=100)]
Answers = Annotated[dict[_Text, StrictInt | _Text], Field(max_length=16)]


class ConditionJson(Shape):
    field: str
    answer: str


class FieldJson(Shape):
    kind: Literal["choice", "count"]
    name: str
    only_if: list[ConditionJson]
    options: list[str] = []
    of_players: bool = False
    player: str | None = None
    most: int | None = None

    @classmethod
    def of(cls, field: forms.Field) -> Self:
        kind = "choice" if isinstance(field, forms.Choice) else "count"
        return cls.model_validate({"kind": kind, **vars(field)}, from_attributes=True)


class FormJson(Shape):
    fields: list[FieldJson]
    most_in_all: int | None
    camera: str | None
    """`baskets` or `cushions`: what a camera could count to fill it in."""

    @classmethod
    def of(cls, form: forms.Form) -> Self:
        return cls(fields=[FieldJson.of(f) for f in form.fields], most_in_all=form.most_in_all, camera=form.camera)


class StepJson(Shape):
    id: int
    t: float
    form: FormJson
    answers: dict[str, int | str]
    amended: bool

    @classmethod
    def of(cls, step: Step) -> Self:
        return cls(id=step.id, t=step.t, form=FormJson.of(step.form), answers=dict(step.answers), amended=step.amended)


class RolesJson(Shape):
    challengers: list[str]
    gladiators: list[str]
    judge: str | None


class MatchEventJson(Shape):
    name: str
    title: str
    rules: str


class HeatJson(Shape):
    number: int
    event: MatchEventJson
    roles: RolesJson
    steps: list[StepJson]
    form: FormJson | None
    """What it asks next."""
    is_over: bool
    points: dict[str, int]
    tallies: dict[str, int]

    @classmethod
    def of(cls, heat: Heat) -> Self:
        return cls(
            number=heat.number,
            event=MatchEventJson.model_validate(heat.event, from_attributes=True),
            roles=RolesJson.model_validate(heat.roles, from_attributes=True),
            steps=[StepJson.of(step) for step in heat.steps],
            form=FormJson.of(heat.form) if heat.form else None,
            is_over=heat.is_over,
            points=dict(heat.progress.points) if heat.progress else {},
            tallies=dict(heat.progress.tallies) if heat.progress else {},
        )


class StandingJson(Shape):
    place: int
    player: str
    points: int


class MatchJson(Shape):
    heats: list[HeatJson]
    current: int | None
    """The number of the heat to play now."""
    standings: list[StandingJson]
    finalists: list[str]
    everyone_challenges: bool
    wrong_guess_moves: bool
    both_climb: bool

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(
            heats=[HeatJson.of(heat) for heat in match.heats],
            current=match.current.number if match.current else None,
            standings=[StandingJson.model_validate(each, from_attributes=True) for each in match.standings],
            finalists=list(match.finalists),
            everyone_challenges=match.setup.house_rules.everyone_challenges,
            wrong_guess_moves=match.setup.house_rules.wrong_guess_moves,
            both_climb=match.setup.house_rules.both_climb,
        )


class StepEntry(RequestBody):
    answers: Answers
    """An answer for each field of the form, by the field's name."""


class HeatEntry(StepEntry):
    heat: int = Field(ge=0, le=1000)
