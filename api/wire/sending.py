"""What a phone is told when it sends a frame or a photo."""

from api.wire.base import Message, Shape


class PaceJson(Shape):
    """How the next frames are wanted, and what to show beside the picture."""

    fps: int
    least_fps: int
    longest_px: int | None
    """The most that a frame's longer side need be; it may be less if that keeps `least_fps`. Null for full size."""
    playing: bool
    """Whether a game is on. Before one, `GET /api/aim` has the advice."""
    advice: list[Message]
