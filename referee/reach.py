"""An arm's visit to the table, whatever the game. Bearings run clockwise from the bottom of the picture."""

from dataclasses import dataclass

from referee.players import Seat

SIDE_DEG = 90


@dataclass(frozen=True)
class Reach:
    number: int
    """Rises with time. Tiles with the same number were laid in one reach."""
    bearing_deg: float
    """Where the arm's owner sits, seen from the picture's middle: 0 is the bottom, 90 left, 180 top, 270 right."""
    worked_s: float = 1.0
    """How long its fingertips dwelt at the place in question. Near 0, it may only have been passing."""
    rival_deg: float | None = None
    """The bearing of another arm that worked there nearly as long, if there was one."""

    @property
    def seat(self) -> Seat:
        return seat_at(self.bearing_deg)


def bearing_of(seat: Seat) -> float:
    return SIDE_DEG * list(Seat).index(seat)


def seat_at(bearing_deg: float) -> Seat:
    return list(Seat)[round(bearing_deg / SIDE_DEG) % len(Seat)]
