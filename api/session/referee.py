"""The one interface by which a game plugs into the session."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from api.session.calls.claims import Claim, score_claim
from api.session.calls.languages import Words
from api.session.score_sheet import Sheet
from api.session.table_config import TableConfig
from api.wire.events import EventJson, GameState
from api.wire.show import ShowJson
from calibration.settings import GamePlan
from referee.ledger import Amend, Entry, Ledger, Redo, Undo
from referee.players import Player
from referee.refusal import Refusal
from referee.robale.tracking.observation import Outline
from vision.sources.frame import Frame, Source


class Seated(Protocol):
    """A game's setup: a frozen dataclass, which the journal keeps."""

    @property
    def players(self) -> tuple[Player, ...]: ...


S = TypeVar("S", bound=Seated)
F = TypeVar("F")
G = TypeVar("G", bound=GameState)
R = TypeVar("R", bound="Referee[Any, Any, Any]")


class GameContext(Protocol):
    """What the session does for a referee."""

    config: TableConfig
    now: float
    """Game time in seconds. It carries on across a restart."""
    frame: Frame | None
    """The last frame shown to `see`. None while there is no working camera."""

    def write(self, fact: Any, *, evidence: bytes | None = None) -> int:
        """Have the referee `hear` a fact, and journal it. Gives the entry's id."""

    def changed(self) -> None:
        """The state is out of date though no fact was written, as when a live count moves."""

    def evidence_address(self, entry_id: int) -> str | None: ...

    def note(self, key: str, text: str) -> None:
        """Keep something with the game that is not a fact, such as the colours learnt so far."""

    def noted(self, key: str) -> str | None: ...


@dataclass(frozen=True)
class Demo(Generic[S]):
    source: Source
    setup: S
    config: TableConfig
    facts: tuple[Any, ...] = ()
    """Written as it begins, in the place of a person."""


class Referee(ABC, Generic[S, F, G]):
    """One game being refereed. All its methods are called on one thread.

    Past games are listed and exported by making one and having it recall their facts, so load nothing until `see`.
    """

    name: ClassVar[str]
    setup_type: ClassVar[type]
    fact_types: ClassVar[tuple[type, ...]]
    """Frozen dataclasses, journalled under their class and field names. The ledger's corrections need no listing."""
    order: ClassVar[int] = 100
    """The lowest is offered first."""
    routes: ClassVar[str | None] = None
    """The module whose `router` takes the game's commands, if that is not in `api/http/routes/`."""
    pages: ClassVar[Path | None] = None
    """The folder of its `game.js`, if that is not `api/web/console/<name>/`."""

    def __init__(self, setup: S, context: GameContext) -> None:
        self.setup = setup
        self.context = context
        self.ledger: Ledger[F] = Ledger()

    @classmethod
    @abstractmethod
    def set_up(cls, plan: GamePlan) -> S:
        """Raises `Refusal` if the game cannot be played so."""

    def house_rules(self) -> dict[str, Any]:
        """The keys of a plan, beside its game and players, that `set_up` would make this game's setup of."""
        return {}

    @classmethod
    def demo(cls) -> Demo[S]:
        raise Refusal("no_demo", f"there is no demo of {cls.name}: try robale or attackboll", game=cls.name)

    def hear(self, entry: Entry[F | Undo | Redo | Amend[F]]) -> None:
        """Take in a new entry. A correction that corrects nothing is refused."""
        self.record(entry)
        self.follow(entry)

    def record(self, entry: Entry[F | Undo | Redo | Amend[F]]) -> None:
        """Put an entry in the ledger, and judge nothing."""
        self.ledger.write(entry, by_camera=self.is_from_camera(entry.fact))

    def is_from_camera(self, fact: object) -> bool:
        """Whether the camera or the clock writes such a fact, and no person. It leaves what can be redone as it is."""
        return False

    def recall(self, entry: Entry[F | Undo | Redo | Amend[F]]) -> None:
        """Take in an entry of the journal. Nothing need be judged until `catch_up`."""
        self.record(entry)

    @abstractmethod
    def catch_up(self) -> None:
        """Judge the whole ledger, now that the journal's last entry has been recalled."""

    def migration(self, announced: Callable[[str], Mapping[int, str]]) -> list[Any]:
        """The facts that a game of an earlier release lacks. `announced` is as its `Caller`'s."""
        return []

    def conclude(self) -> None:
        """Write as a fact any estimate that is about to be announced, so that other weights cannot change it."""

    @abstractmethod
    def follow(self, entry: Entry[F | Undo | Redo | Amend[F]]) -> None:
        """Bring the judge up to the ledger, which has just taken this entry. Check facts before writing, not here."""

    @abstractmethod
    def state(self) -> G:
        """How the game stands. Undo takes back the newest of its events."""

    def claims(self, state: G) -> Iterable[Claim]:
        """What to announce between the start and the result, in the order of play."""
        return (score_claim(line, event.t) for event in state.events for line in event.scores)

    def score_sheet(self, words: Words) -> Sheet:
        state = self.state()
        return Sheet.by_player(state.scores, [line for event in state.events for line in event.scores])

    def show(self, state: G) -> ShowJson:
        """The game's own part of what the overlay shows."""
        return ShowJson()

    def public_outlines(self) -> list[Outline] | None:
        """All that an audience may see of the camera's picture. None in a game that has nothing to hide."""
        return None

    def worm_lengths(self) -> dict[str, list[int]]:
        """By player, for the standings."""
        return {}

    def unlisted(self) -> list[EventJson]:
        """Entries that a person made and would expect undo and redo to act on, though the state lists no event."""
        return []

    def on_record(self) -> list[EventJson]:
        """The events of an export."""
        return self.state().events

    def check_redo(self, entry_id: int) -> None:
        """Refuse to bring back an entry that no longer fits the table."""

    def end_game(self) -> None:
        """Stop here and name the winner."""
        raise Refusal("ends_by_itself", "this game ends by itself: play on, or put it away")

    def see(self, frame: Frame) -> None:
        """Look at the next frame, whose `t` is game time, and write what it shows."""

    def tick(self) -> None:
        """`context.now` has moved: after every frame, and ten times a second when there are none."""

    def timed_until(self) -> float:
        """The game time up to which the clock runs on even while the referee is stopped, as in a timed round."""
        return 0.0

    def refit(self, *, new_camera: bool) -> None:
        """`context.config` has been changed, or the camera has."""

    def put_away(self) -> None:
        """The game is leaving the table, over or not."""

    def part(self, kind: type[R]) -> R | None:
        """The referee of that kind at this table: this one, or one that it has for a heat."""
        return self if isinstance(self, kind) else None
