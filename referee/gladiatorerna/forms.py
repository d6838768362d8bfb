"""What an event asks a person, described so that a page can offer it as taps."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from referee.refusal import Refusal

Answer: TypeAlias = str | int
Answers: TypeAlias = Mapping[str, Answer]
"""What happened: one answer for each field of a form, by the field's name."""


@dataclass(frozen=True)
class Condition:
    """An earlier field has this answer."""

    field: str
    answer: str


@dataclass(frozen=True)
class Choice:
    """One of a few words, or one of the players."""

    kind: ClassVar[str] = "choice"
    name: str
    options: tuple[str, ...]
    of_players: bool = False
    player: str | None = None
    """Whom the question is about, where a form asks the same of several players."""
    only_if: tuple[Condition, ...] = ()

    def check(self, answer: Answer) -> None:
        if answer not in self.options:
            options = ", ".join(self.options)
            text = f"{self.name} cannot be {answer!r}: choose one of {options}"
            raise Refusal("not_an_option", text, field=self.name, options=options)


@dataclass(frozen=True)
class Count:
    """A number of things, from none up to `most`."""

    kind: ClassVar[str] = "count"
    name: str
    most: int
    only_if: tuple[Condition, ...] = ()

    def check(self, answer: Answer) -> None:
        if type(answer) is not int or not 0 <= answer <= self.most:
            text = f"{self.name} cannot be {answer!r}: give a whole number from 0 to {self.most}"
            raise Refusal("count_out_of_range", text, field=self.name, most=self.most)


Field: TypeAlias = Choice | Count


@dataclass(frozen=True)
class Form:
    fields: tuple[Field, ...]
    most_in_all: int | None = None
    """The most that the form's counts may add up to."""
    camera: str | None = None
    """What a camera could count to fill this form in."""

    @property
    def among(self) -> tuple[str, ...]:
        """The players that this form chooses between, if any."""
        choices = (field for field in self.fields if isinstance(field, Choice) and field.of_players)
        return tuple(name for choice in choices for name in choice.options)

    def accept(self, answers: Answers) -> dict[str, Answer]:
        """The answers that matter, in the form's order. Raises `Refusal` if any is missing or impossible."""
        names = [field.name for field in self.fields]
        for name in answers:
            if name not in names:
                text = f"this heat does not ask for {name!r}: it asks for {', '.join(names)}"
                raise Refusal("unknown_field", text, field=name)
        accepted: dict[str, Answer] = {}
        for field in self.fields:
            if field.name in answers:
                field.check(answers[field.name])
            if all(accepted.get(condition.field) == condition.answer for condition in field.only_if):
                if field.name not in answers:
                    raise Refusal("missing_field", f"{field.name} is missing: answer that too", field=field.name)
                accepted[field.name] = answers[field.name]
        self._check_total(sum(answer for answer in accepted.values() if isinstance(answer, int)))
        return accepted

    def _check_total(self, total: int) -> None:
        if self.most_in_all is not None and total > self.most_in_all:
            text = f"that makes {total}, but there can be at most {self.most_in_all} in all: count again"
            raise Refusal("too_many", text, total=total, most=self.most_in_all)
