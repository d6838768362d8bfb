"""What is known of a box besides its pictures: people's answers, and what the players have left lying."""

from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from referee.robale.tiles import Cell, Side, Tile

YES, NO, NOTHING, SKIP = "yes", "no", "nothing", "skip"
OVERLOOKED = 0.03
"""The odds that players leave a foul lying."""


class Piece(NamedTuple):
    """What leaves an upright design by one side."""

    design: str
    side: Side


class Ask(StrEnum):
    WHAT = "what"
    """Of one piece: a `Kind`, or nothing."""
    SAME_SPECIES = "same_species"
    JOINED = "joined"
    """Of two sides of one design: whether one body runs between them."""
    SPECIES = "species"
    """Of one piece: its species' name."""
    SEAM = "seam"
    """The two pieces met at a seam that was left lying."""
    WORM = "worm"
    """They were the ends of a worm that was left lying."""


class Clue(NamedTuple):
    ask: Ask
    pieces: tuple[Piece, ...]
    answer: str = YES


class Standing(Enum):
    PLAYED_ON = auto()
    """The players have had time to check it, and have left it lying."""
    FRESH = auto()
    LIFTED = auto()


class Placement(NamedTuple):
    """One tile of a board."""

    design: str
    turn: int
    cell: Cell
    standing: Standing
    number: int = 0
    """By which its own readings are asked for."""

    def piece(self, side: Side) -> Piece:
        """The one that leaves by this side, as the tile lies."""
        return Piece(self.design, side.turned(-self.turn))


def latest(clues: Sequence[Clue]) -> list[Clue]:
    """Only the last answer to each question, in the order in which those were given."""
    last = {clue[:2]: number for number, clue in enumerate(clues)}
    return [clues[number] for number in sorted(last.values())]


def clues_of(design: str, tile: Tile) -> Iterator[Clue]:
    """All that a person says by saying that the upright design is this tile."""
    for side in Side:
        piece, fragment = Piece(design, side), tile.at(side)
        yield Clue(Ask.WHAT, (piece,), fragment.kind if fragment else NOTHING)
        if fragment:
            yield Clue(Ask.SPECIES, (piece,), fragment.species)
        if fragment and fragment.sides[1:] == (side,):
            yield Clue(Ask.JOINED, (Piece(design, fragment.sides[0]), piece))
