"""What the judge says, and how it keeps the table."""

from dataclasses import dataclass
from enum import StrEnum

from referee.robale.facts import Laid
from referee.robale.sightings import Sighting
from referee.robale.tiles import Cell, Tile
from referee.robale.turns import Breach
from referee.robale.violations import Violation
from referee.robale.worms import Worm


class Happening(StrEnum):
    START = "start"
    FOUND = "found"
    PLACE = "place"
    REMOVE = "remove"
    END_TURN = "end_turn"
    PASS = "pass"
    ADJUST = "adjust"
    LAST_ROUND = "last_round"
    END = "end"


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    ALLOWED = "allowed"
    """Against the rules, but a person let it stand."""
    QUESTIONED = "questioned"
    """It looks illegal, but that rests on an unsure reading."""
    FOUL = "foul"
    TAKEN_BACK = "taken_back"
    RESTORED = "restored"
    """An accepted tile is back where it was."""


@dataclass(frozen=True)
class Score:
    """A line of the score sheet: a worm, or an adjustment."""

    id: int
    player: int
    points: int
    worm: Worm | None = None
    reason: str = ""


@dataclass(frozen=True)
class Ruling:
    """What one entry came to. The entry that ends a turn may also bring a `last_round` or `end` with the same id."""

    id: int
    t: float
    type: Happening
    player: int | None = None
    cell: Cell | None = None
    tile: Tile | None = None
    sighting: Sighting | None = None
    unsure: bool = False
    verdict: Verdict = Verdict.ACCEPTED
    violations: tuple[Violation, ...] = ()
    breach: Breach | None = None
    scores: tuple[Score, ...] = ()
    """With points below zero when a tile is taken back."""
    amended: bool = False

    @property
    def points(self) -> int:
        return sum(score.points for score in self.scores)


@dataclass(frozen=True)
class Lying:
    """A tile that is on the table as far as the record knows, legal or not."""

    fact: Laid
    ruling: Ruling

    @property
    def tile(self) -> Tile:
        return self.fact.tile

    @property
    def seen_as(self) -> Tile | None:
        """What the camera read, which a person may have overruled. None if it has never seen this tile."""
        return self.fact.sighting.tile if self.fact.sighting else None
