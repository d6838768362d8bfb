"""The one interface behind which every event lives, so that the match knows none of them by name."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from referee.gladiatorerna.forms import Answers, Form
from referee.gladiatorerna.roles import Roles


@dataclass(frozen=True)
class HouseRules:
    everyone_challenges: bool = False
    """Everyone is a challenger in every event, since the events are worth very different points."""
    wrong_guess_moves: bool = False
    """In the guessing event it is a wrong guess that moves the challenger."""
    both_climb: bool = False
    """On the wall, each of two players is challenger in one lane and gladiator in the other.

    A new match has it on. Off is what a stored match means that does not name it.
    """


@dataclass(frozen=True)
class Situation:
    """All that an event may know of the match when one of its heats begins."""

    roles: Roles
    scores: Mapping[str, int]
    house_rules: HouseRules


@dataclass(frozen=True)
class Progress:
    """How a heat stands after some steps."""

    form: Form | None = None
    """What to ask next, or None once the heat is over."""
    points: Mapping[str, int] = field(default_factory=dict)
    tallies: Mapping[str, int] = field(default_factory=dict)
    """Running figures for the players to see, such as steps taken and cards left."""
    finalists: tuple[str, ...] = ()
    """In the event that decides the match: who plays it, the one who starts first."""
    winner: str | None = None
    """Who won the whole match by this heat."""


class Event(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    rules: ClassVar[str]
    """The event in a few lines, for players who have the box but not the rulebook at hand."""
    decides_match: ClassVar[bool] = False
    """True if it gives no points but rests on them, and so waits until every earlier heat is over."""

    def heats(self, in_turn: Sequence[Roles], players: Sequence[str], house_rules: HouseRules) -> list[Roles]:
        """The event's heats, given one for each of its challengers."""
        return list(in_turn)

    @abstractmethod
    def progress(self, situation: Situation, entered: Sequence[Answers]) -> Progress:
        """Score a heat from what happened. Each step has been accepted by the form that asked for it."""


class OutcomeEvent(Event):
    """An event whose heat is scored from its outcome, entered once."""

    def progress(self, situation: Situation, entered: Sequence[Answers]) -> Progress:
        if not entered:
            return Progress(form=self.form(situation.roles))
        return Progress(points=self.points(situation.roles, entered[0]))

    @abstractmethod
    def form(self, roles: Roles) -> Form: ...

    @abstractmethod
    def points(self, roles: Roles, answers: Answers) -> Mapping[str, int]: ...
