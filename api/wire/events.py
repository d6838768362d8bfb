"""The history of a game, as it now stands, and the referee's questions about it."""

from pydantic import JsonValue

from api.wire.base import Message, Point, Shape
from api.wire.tiles import FragmentJson, TileJson, ViolationJson, WormJson
from referee.robale.violations import Foul


class ScoreJson(Shape):
    """A line of the score sheet."""

    id: int
    """The event that scored it."""
    player: str
    points: int
    worm: WormJson | None = None
    reason: str = ""
    """For an adjustment."""


class EventJson(Shape):
    id: int
    """The journal entry, to amend or undo. A `last_round` or `end` shares the id of the entry that brought it."""
    t: float
    """Game time in seconds."""
    type: str
    """Robale: `start`, `found`, `place`, `remove`, `end_turn`, `pass`, `adjust`, `last_round`, `end`."""
    player: str | None = None
    tile: TileJson | None = None
    violation: Foul | None = None
    """The foul that was called, unless a person allowed it or it is only a question."""
    points: int = 0
    """Below zero for a tile taken back."""
    verdict: str = "accepted"
    """`accepted`, `allowed`, `questioned`, `foul`, `taken_back` or `restored`."""
    breach: str | None = None
    """`third_tile`, `out_of_turn`, `after_end`, `removed`, `moved`, `turned`, `swapped` or `refused`."""
    violations: list[ViolationJson] = []
    """Every rule of placing that the tile breaks."""
    worms: list[WormJson] = []
    scores: list[ScoreJson] = []
    """Who got which points. In the advanced variant that need not be `player`."""
    quiet: bool = False
    """A foul whose grace has not run out, or that was put right within it, and its putting right: do not call it."""
    amended: bool = False
    evidence: str | None = None
    """The address of a small picture."""
    values: dict[str, int | float | str] = {}
    """What happened, for the other games: counts, or the answers of a heat's form."""


class EventsJson(Shape):
    events: list[EventJson]


class ChoiceJson(Shape):
    id: str
    """What to send as the answer."""
    code: str
    """`fine`, `foul`, `covered`, `gone`, `player`, `tile` or `play_on`."""
    text: str
    player: str | None = None
    fragments: list[FragmentJson] | None = None
    """For `tile`: what the doubtful tile in the question's picture then is."""
    word: str | None = None
    """For `tile`: the answer to the `piece`'s question, such as `head` or `yes`."""


class AskedPieceJson(Shape):
    """The one piece of the pictured tile that is in doubt."""

    ask: str
    """`what`, `joined`, `same_species` (as the worm across the seam) or `which_species`."""
    at: list[Point]
    """The middle of its side, or of both sides for `joined`, in shares of the width and height of `evidence`."""


class QuestionJson(Message):
    """Codes: `is_foul`, `is_worm`, `is_gone`, `whose_tile`, `third_tile`, `out_of_turn`, `play_on`."""

    id: str
    event: int
    cell: tuple[int, int] | None
    """Of the tile that `evidence` shows, which need not be the one that `event` laid."""
    evidence: str | None
    choices: list[ChoiceJson]
    pictured: int | None = None
    """The event that laid that tile."""
    piece: AskedPieceJson | None = None


class GameState(Shape):
    """What the referee of any game says. A game of ours has a subclass, with its own keys."""

    scores: dict[str, int] = {}
    turn: str | None = None
    """Who is to play."""
    over: bool = False
    winners: list[str] = []
    events: list[EventJson] = []
    undone: list[EventJson] = []
    """Events that a person has undone, and may redo."""
    questions: list[QuestionJson] = []
    """Newest first."""
    advice: list[Message] = []
    particulars: dict[str, JsonValue] = {}
    """The own part of a game that has no keys of its own here."""


class ReportedJson(Shape):
    """What became of the ruling that a report is about, when the report was run again."""

    event: int | None = None
    """The event of this run that is about the same move. None if the move was not seen."""
    recurred: bool
    text: str
