"""What the referee has announced."""

from datetime import datetime

from api.wire.base import Shape
from api.wire.tiles import WormJson

Values = dict[str, int | str | list[str]]


class CallJson(Shape):
    """Once made it never changes: whatever is taken back or changed is a later `correction`."""

    n: int
    """Counts from 1 in each game."""
    type: str
    """`start`, `turn`, `worm`, `foul`, `last_round`, `round`, `heat`, `winner` and `correction`; the routine
    `tile`, `end_turn`, `pass`, `go`, `ball` and `buzzer`; and `score` in any other game. More may come."""
    event: int | None
    """The event that it is about."""
    player: str | None
    points: int
    """What it adds to the player's score. Below zero for points taken back."""
    totals: dict[str, int]
    """The scores after it."""
    text: str
    at: datetime
    game: str
    """The game's id."""
    routine: bool = False
    """Not worth a banner or a message in a chat."""
    corrects: list[int] = []
    """The `n` of the calls that no longer hold."""
    worm: WormJson | None = None
    phrases: list[str] = []
    """The keys of its sentences in the pages' language files, which may change between releases."""
    values: Values = {}
    """What fills the blanks of `phrases`."""


class CallsJson(Shape):
    game: str | None
    """Null when none is being played."""
    calls: list[CallJson]
