"""What a phone is told when it sends a frame or a photo."""

from api.wire.base import Message, Shape
from api.wire.events import EventJson
from api.wire.robale import FoulJson


class PaceJson(Shape):
    """How the next frames are wanted, and what to show beside the picture."""

    fps: int
    least_fps: int
    longest_px: int | None
    """The most that a frame's longer side need be; it may be less if that keeps `least_fps`. Null for full size."""
    playing: bool
    """Whether a game is on. Before one, `GET /api/aim` has the advice."""
    advice: list[Message]


class TurnJson(Shape):
    """What a turn's photo came to."""

    outcome: str
    """`started`, `played`, `foul`, `question`, `taken_back`, `nothing_new` or `turned_down`."""
    player: str | None
    """Whose photo it was."""
    events: list[EventJson]
    """The rulings that it brought, with their worms and points."""
    last_turn: list[EventJson]
    """The tiles of the newest turn, also those from an earlier photo, with their players and points."""
    violations: list[FoulJson]
    """What must be put right."""
    advice: list[Message]
    """Why it was turned down."""
    scores: dict[str, int]
    turn: str | None
    """Who is to play now."""
    over: bool
