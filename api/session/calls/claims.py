"""What the referee would announce of a game as it now stands, had it said nothing yet."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from api.wire.calls import Values
from api.wire.events import EventJson, GameState, ScoreJson
from api.wire.tiles import WormJson


@dataclass(slots=True)
class Claim:
    type: str
    subject: str
    """What it is about, such as an event or a heat. It stays the same through corrections."""
    content: str
    """With the type, subject, player and points, all that a correction could change."""
    phrases: list[str]
    t: float = 0.0
    event: int | None = None
    player: str | None = None
    points: int = 0
    values: Values = field(default_factory=dict)
    worm: WormJson | None = None
    routine: bool = False
    due: bool = True
    """A foul in its grace is not. But a restart winds the clock back, so if it was called already, it stands."""
    fleeting: bool = False
    """Of a moment, like the buzzer, and so never taken back."""
    after: str | None = None
    """The key of a claim that must have been called first."""
    is_put_right: bool = False
    """Of a foul: it is no longer on the table."""
    is_amended: bool = False
    """A person has had a say in it."""
    advice: Callable[[], list[str]] = list
    """Gives more phrases. It is asked only as the call is made, since it may take the whole board."""

    @property
    def key(self) -> str:
        return f"{self.type}|{self.subject}|{self.player}|{self.points}|{self.content}"


def claims_of(state: GameState, own: Iterable[Claim]) -> list[Claim]:
    """The start, the game's `own` claims, and the result."""
    phrase = "says.start" if state.scores else "says.start_alone"
    start = Claim("start", "game", "", [phrase], values={"names": list(state.scores)})
    return _told_apart([start, *own, *([_result(state)] if state.over else [])])


def event_claim(event: EventJson, type_: str, phrases: list[str], content: str = "", **more: Any) -> Claim:
    return Claim(type_, str(event.id), content, phrases, event.t, event.id, event.player, due=not event.quiet, **more)


def score_claim(line: ScoreJson, t: float) -> Claim:
    return Claim("score", str(line.id), "", ["call.scores"], t, line.id, line.player, line.points)


def _result(state: GameState) -> Claim:
    # Points may be adjusted long after the end.
    ends = [event for event in state.events if event.type == "end"] or state.events
    winners, last = state.winners, ends[-1] if ends else None
    claim = Claim("winner", "result", "\n".join(winners), ["winner" if winners else "says.over"])
    claim.player = winners[0] if len(winners) == 1 else None
    claim.values = {"names": winners, "count": len(winners)}
    return replace(claim, t=last.t, event=last.id) if last else claim


def _told_apart(claims: list[Claim]) -> list[Claim]:
    """One tile can complete two worms of the same species and length."""
    seen: Counter[str] = Counter()
    for claim in (each for each in claims if each.points):
        earlier = seen[claim.key]
        seen[claim.key] += 1
        claim.content += "'" * earlier
    return claims
