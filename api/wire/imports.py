"""Recordings that are being made into games."""

from typing import Literal

from api.wire.base import Message, Shape


class ImportJson(Shape):
    id: str
    name: str
    """Of the video, or of the first photo."""
    status: Literal["waiting", "running", "done", "failed"] = "waiting"
    progress: float | None = 0
    """From 0 to 1. None while a video runs that does not state its length."""
    game_id: str | None = None
    """Once it is done."""
    error: Message | None = None


class ImportsJson(Shape):
    imports: list[ImportJson]
    """Since the referee was started, the oldest first."""
