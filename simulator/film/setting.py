"""The table between two moves."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace

from referee.robale.tiles import Tile
from simulator.film.troubles import Trouble
from simulator.laying import Pose
from simulator.room import Room
from simulator.view import View
from vision.drawing import Colour


@dataclass(frozen=True)
class Piece:
    tile: Tile | None
    """None lies face down."""
    pose: Pose


@dataclass(frozen=True)
class Mug:
    at: complex
    radius: float = 0.95
    colour: Colour = (60, 70, 200)
    is_coaster: bool = False
    """Flat and of one colour."""


@dataclass(frozen=True)
class Setting:
    view: View
    room: Room
    pieces: Mapping[Hashable, Piece] = field(default_factory=dict)
    """The board's by their cells, the others by any name."""
    mugs: tuple[Mug, ...] = ()
    plugged_in: bool = True
    troubles: tuple[Trouble, ...] = ()
    """What is wrong with the picture, applied in this order."""

    def with_piece(self, name: Hashable, piece: Piece | None) -> "Setting":
        others = {other: each for other, each in self.pieces.items() if other != name}
        return replace(self, pieces=others if piece is None else {**others, name: piece})
