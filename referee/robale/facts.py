"""What happened in a game of Robale. The journal keeps these; verdicts and points are derived from them."""

from dataclasses import dataclass

from referee.players import Seat
from referee.robale.sightings import Answered, Sighting
from referee.robale.tiles import Cell, Tile
from referee.robale.violations import Foul, Violation

BEYOND_DOUBT = 0.98
"""Fouls are rare, so a foul that rests on a reading less confident than this is about as likely to be a misreading.

Stored games are judged by it, so it is part of the journal's format. To doubt more or less, change the confidences.
"""


@dataclass(frozen=True)
class Laid:
    """A tile appeared on a cell. The first is the starting tile."""

    cell: Cell
    tile: Tile
    player: int | None = None
    """None for whoever is to play."""
    sighting: Sighting | None = None
    """None for a tile entered by hand."""
    unsure: bool = False
    """The reading is in doubt: a violation that rests on it is a question."""
    player_unsure: bool = False
    """Who laid it is in doubt: if it scores, the players are asked."""
    seat: Seat | None = None
    """The side that the arm came from."""
    found: bool = False
    """It was already lying there when the referee joined the game: accepted, and nobody's points."""
    before: int | None = None
    """For a tile noticed late: the entry before which it was really laid."""
    tile_confirmed: bool = False
    """A person said what the tile is."""
    player_confirmed: bool = False
    """A person said who laid it, so anyone skipped has passed."""
    allowed: bool | None = None
    """A person's verdict, which stands above the rules."""
    ask_whose: bool = False
    """It came with more tiles than a turn holds: the players are asked whose it is even if it scores nothing."""
    turn_of: int | None = None
    """Whose turn it counts in, if a person gave its points to `player` without changing the order of play."""
    answered: Answered | None = None
    """With `tile_confirmed`: the person spoke only of this, so the camera may still read the rest again."""

    @property
    def is_final(self) -> bool:
        """Whether a person has said all that the tile is."""
        return self.tile_confirmed and self.answered is None

    @property
    def may_be_misread(self) -> bool:
        is_faint = self.sighting is not None and self.sighting.confidence < BEYOND_DOUBT
        return self.unsure or (is_faint and not self.tile_confirmed)

    def is_doubted_in(self, violation: Violation) -> bool:
        """Whether this violation is only a question. A doubt about some other part of the tile does not count."""
        if self.unsure or self.sighting is None or not self.may_be_misread or violation.kind is Foul.NOT_TOUCHING:
            return self.unsure
        rivals = zip(self.sighting.rivals, self.sighting.rival_chances, strict=False)
        harmless = sum(chance for rival, chance in rivals if violation.is_same_with(self.cell, self.tile, rival))
        return self.sighting.confidence + harmless < BEYOND_DOUBT


@dataclass(frozen=True)
class Lifted:
    """The tile on a cell is gone. Turning a tile where it lies is this and then `Laid`."""

    cell: Cell
    player: int | None = None
    """None for whoever laid it."""
    sighting: Sighting | None = None
    """Where the tile would be in this frame, if the camera has moved since it was laid."""
    seat: Seat | None = None
    allowed: bool | None = None
    """True if a person lets an accepted tile go."""
    unsure: bool = False
    """Something of the table's colour may only be covering it: if its removal would be a foul, it is a question."""


@dataclass(frozen=True)
class Reread:
    """A better look at the tile of entry `target`. It changes nothing that a person has said."""

    target: int
    sighting: Sighting
    unsure: bool = False
    upholds: tuple[int, ...] = ()
    """The fouls that a mere doubt does not turn into questions, by their entries. Only the newest look's count."""


@dataclass(frozen=True)
class Recredited:
    """Later moves show who laid the tile of entry `target`. It changes nothing that a person has said."""

    target: int
    player: int
    unsure: bool = False


@dataclass(frozen=True)
class BoardReplaced:
    """What the camera had taken for the board was none, so no tile that it has told of so far was played."""


@dataclass(frozen=True)
class TurnEnded:
    """A player lays no more. With no tile laid, that is a pass."""

    player: int | None = None
    """None for whoever is to play."""
    timed_out: bool = False
    """Only assumed, from a photo or a long wait in the game's last turn: a late tile reopens the turn."""
    photographed: tuple[Cell, ...] = ()
    """The turn's tiles, if a photo ends it. It ends only while they all count, so a foul among them holds it open."""


@dataclass(frozen=True)
class LastRoundCalled:
    """A person says that the last round begins now, or, with `on` false, that it has not begun whatever the count."""

    on: bool = True
    for_now: bool = False
    """With `on` false: the count decides again from the next turn that ends. Without, it never does."""


@dataclass(frozen=True)
class SpeciesPicked:
    """The first player's two species in the advanced variant, for when their names are known only from the table."""

    species: tuple[str, ...]


@dataclass(frozen=True)
class SpeciesRenamed:
    """A species of the tile set got another name, or was joined to the one that has it."""

    old: str
    new: str


@dataclass(frozen=True)
class Adjusted:
    player: int
    points: int
    reason: str


@dataclass(frozen=True)
class GameEnded:
    """The players stop here, whatever the stack says."""


Fact = (
    Laid
    | Lifted
    | Reread
    | Recredited
    | BoardReplaced
    | TurnEnded
    | LastRoundCalled
    | SpeciesPicked
    | SpeciesRenamed
    | Adjusted
    | GameEnded
)
