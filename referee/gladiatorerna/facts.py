"""What a match's journal holds: how it was set up, and what people said had happened. Never points."""

from dataclasses import dataclass, field

from referee.gladiatorerna.event import HouseRules
from referee.gladiatorerna.events import EVENTS, events_named
from referee.gladiatorerna.forms import Answer
from referee.players import Player, check_players
from referee.refusal import Refusal


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    events: tuple[str, ...] = tuple(event.name for event in EVENTS)
    house_rules: HouseRules = field(default_factory=HouseRules)

    def __post_init__(self) -> None:
        check_players(self.players)
        if not self.events:
            raise Refusal("no_events", "a match needs at least one event: choose one, or all seven")
        object.__setattr__(self, "events", tuple(event.name for event in events_named(self.events)))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


@dataclass(frozen=True)
class Entered:
    """This happened in the heat with this number. Heats count from 1 through the whole match."""

    heat: int
    answers: dict[str, Answer]
    among: tuple[str, ...] = ()
    """The players to choose from, if the question was which of them: it holds only while they stay the same."""
