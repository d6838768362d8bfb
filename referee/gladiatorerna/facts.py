"""What a match's journal holds: how it was set up, and what people said had happened. Never points."""

from dataclasses import dataclass, field
from typing import TypeAlias

from referee.gladiatorerna.event import Event, HouseRules
from referee.gladiatorerna.forms import Entry
from referee.gladiatorerna.refusal import Refusal

FEWEST_PLAYERS = 2
MOST_PLAYERS = 4


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]
    events: tuple[Event, ...]
    house_rules: HouseRules = field(default_factory=HouseRules)

    def __post_init__(self) -> None:
        if not FEWEST_PLAYERS <= len(self.players) <= MOST_PLAYERS:
            text = f"a match needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(self.players)}"
            raise Refusal("player_count", text, fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
        for name in self.players:
            if self.players.count(name) > 1:
                raise Refusal("same_name", f"two players are called {name}: give each a name of their own", name=name)
        if not self.events:
            raise Refusal("no_events", "a match needs at least one event: choose one, or all seven")


@dataclass(frozen=True)
class Entered:
    """This happened in the heat with this number. Heats count from 1 through the whole match."""

    heat: int
    entry: Entry


@dataclass(frozen=True)
class Amended:
    """The step with this number should have been entered so."""

    step: int
    entry: Entry


@dataclass(frozen=True)
class Undone:
    """Take back the newest entry or amendment that still stands."""


@dataclass(frozen=True)
class Redone:
    """Bring back what was last undone."""


Fact: TypeAlias = Entered | Amended | Undone | Redone
