"""The answer of `tableref watch`."""

from typing import Self

from api.wire.base import Shape
from referee.players import Seat
from vision.watching.changes import Change


class ChangeJson(Shape):
    t: float
    """Seconds into the video of the frame at which the change was found to last."""
    box: tuple[int, int, int, int]
    """Left, top, right and bottom, in pixels."""
    seat: Seat | None
    """The side of the picture that the arm came from."""

    @classmethod
    def of(cls, change: Change) -> Self:
        left, top, right, bottom = map(round, change.box)
        return cls(
            t=round(change.t, 3), box=(left, top, right, bottom), seat=change.reach.seat if change.reach else None
        )


class WatchJson(Shape):
    changes: list[ChangeJson]
