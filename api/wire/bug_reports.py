"""A report that is about to be saved."""

from pydantic import Field

from api.wire.base import RequestBody, Shape
from api.wire.robale import EventId

LONGEST_NOTE = 2000


class ReportRequest(RequestBody):
    game: str = Field(default="current", pattern=r"^[0-9a-z]{1,32}$")
    event: EventId


class ReportNote(RequestBody):
    note: str = Field(default="", max_length=LONGEST_NOTE)
    """What went wrong, in the owner's words."""


class DraftJson(Shape):
    id: str
    name: str
    """For the file."""
    files: list[str]
    """Everything that the ZIP will hold."""
    pictures: dict[str, str]
    """Their addresses, by their names."""
    close_up: bool
    """The frames are no longer kept, so it has only the ruling's small picture."""
