"""What the referee would announce of a game as it now stands, had it said nothing yet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from api.session.games.robale.stakes import is_worm, mend_of, standing_lines
from api.wire.attackboll import RoundJson
from api.wire.calls import Values
from api.wire.events import EventJson, ScoreJson
from api.wire.gladiatorerna import HeatJson
from api.wire.robale import FoulJson
from api.wire.state import GameState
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

    @property
    def key(self) -> str:
        return f"{self.type}|{self.subject}|{self.player}|{self.points}|{self.content}"


def claims_of(state: GameState) -> list[Claim]:
    """In the order of play. It goes by what the state holds, so a new game needs to add nothing here."""
    claims = [Claim("start", "game", "", ["says.start"], values={"names": list(state.scores)})]
    if not state.scores:
        claims[0].phrases = ["says.start_alone"]
    if state.attackboll and state.attackboll.round:
        claims += _moments(state.attackboll.round)
    lines: dict[int, list[ScoreJson]] = {}
    for line in [] if state.gladiatorerna else standing_lines(state.events):
        lines.setdefault(line.id, []).append(line)
    lying_fouls = {foul.event for foul in state.violations}
    for event in state.events:
        if claim := _of_event(event):
            claim.is_put_right = event.verdict == "foul" and event.id not in lying_fouls
            claim.is_amended = event.amended
            claims.append(claim)
        scored = lines.pop(event.id, [])
        if event.type != "round":
            claims += (_of_line(line, event) for line in scored)
    claims += _fouls_without_an_event(state)
    for heat in state.gladiatorerna.heats if state.gladiatorerna else ():
        claims += _of_heat(heat)
    if state.over:
        claims.append(_result(state))
    return _told_apart(claims)


def with_mend(claim: Claim, state: GameState) -> Claim:
    """Worked out only when a foul is called, since it takes the whole board."""
    foul = next((each for each in state.violations if each.event == claim.event), None)
    mend = mend_of(state, foul) if foul and claim.type == "foul" else None
    return replace(claim, phrases=[*claim.phrases, f"mend.{mend.way}"]) if mend else claim


def _of_event(event: EventJson) -> Claim | None:
    def claim(type_: str, phrase: str, content: str = "", *, routine: bool = True) -> Claim:
        subject = str(event.id)
        return Claim(type_, subject, content, [phrase], event.t, event.id, event.player, routine=routine, due=due)

    due = not event.quiet
    if event.verdict == "foul":
        first = event.violations[0] if event.violations else None
        kind, species = (first.kind, first.species) if first else (event.breach or "refused", [])
        return replace(_foul(event.id, event.player, kind, species), t=event.t, due=due)
    match event.type:
        case "remove":
            return claim("correction", "says.lifted")
        case "place" if event.verdict == "restored":
            return claim("correction", "says.put_back")
        case "start" | "found" | "place" if event.tile:
            fragments = [f"{each.species}:{each.kind}:{''.join(each.sides)}" for each in event.tile.fragments or ()]
            return claim("tile", "says.tile" if event.player else "says.tile_lies", "+".join(fragments))
        case "end_turn" | "pass":
            return claim(event.type, f"says.{event.type}")
        case "last_round":
            return Claim("last_round", "last round", "", ["says.last_round", "call.last_round"], event.t, event.id)
        case "spades_touched":
            return claim("foul", "says.spades", routine=False)
        case "round":
            counts: Values = {name: int(event.values.get(name, 0)) for name in ("left", "middle", "right")}
            result = claim("round", "", str(list(counts.values())), routine=False)
            result.phrases = ["call.scores" if event.player else "says.points", "says.baskets"]
            # In a match a round only proposes its counts, and the heat scores them.
            return replace(result, points=event.points, values=counts) if event.scores or not event.player else None
    return None


def _foul(event: int, player: str | None, kind: str, species: list[str]) -> Claim:
    phrases = ["call.foul_by" if player else "call.foul", f"foul.{kind}"]
    values: Values = {"kind": str(kind), **dict(zip(("first", "second"), species, strict=False))}
    return Claim("foul", str(event), kind, phrases, event=event, player=player, values=values)


def _fouls_without_an_event(state: GameState) -> Iterator[Claim]:
    """A legal tile becomes a foul when the one that joined it to the board is taken back."""

    def is_ruled(foul: FoulJson) -> bool:
        return any(event.id == foul.event and event.verdict == "foul" for event in reversed(state.events))

    for foul in state.violations:
        if not is_ruled(foul):
            claim = _foul(foul.event, foul.player, foul.kind, foul.species)
            yield replace(claim, t=state.events[-1].t, due=foul.called)


def _of_line(line: ScoreJson, event: EventJson) -> Claim:
    claim = Claim("score", str(line.id), "", ["call.scores"], event.t, line.id, line.player, line.points)
    if line.worm:
        claim.type, claim.content, claim.worm = "worm", line.worm.species, line.worm
        claim.phrases, claim.values = ["call.scores", "call.worm"], {"species": line.worm.species}
    elif is_worm(line):
        claim.type, claim.phrases = "worm", ["call.scores", "says.noted_worm"]
    elif line.reason:
        claim.type, claim.values = "correction", {"reason": line.reason}
        claim.phrases = ["says.correction", "says.gains" if line.points >= 0 else "says.loses", "says.reason"]
    return claim


def _of_heat(heat: HeatJson) -> Iterator[Claim]:
    """A claim for each player who scored."""
    if not heat.steps:
        return
    last, title = heat.steps[-1], heat.event.title
    claim = Claim("heat", f"heat {heat.number}", "", ["call.scores", "says.heat"], last.t, last.id)
    claim.values = {"title": title, "heat": heat.number}
    gains = {name: points for name, points in heat.points.items() if points}
    yield from (replace(claim, player=name, points=points) for name, points in gains.items())
    if heat.is_over and heat.points and not gains:
        names = heat.roles.challengers
        values: Values = {**claim.values, "names": names}
        player = names[0] if len(names) == 1 else None
        yield replace(claim, phrases=["says.no_points", "says.heat"], player=player, values=values)


def _moments(round_: RoundJson) -> Iterator[Claim]:
    def moment(type_: str, phrase: str, content: str = "") -> Claim:
        return Claim(
            type_, str(round_.id), content, [phrase], event=round_.id, player=round_.player, routine=True, fleeting=True
        )

    go = moment("go", "says.go")
    if round_.phase == "running":
        yield go
        if round_.points:
            yield replace(moment("ball", "says.ball", str(round_.points)), values={"so_far": round_.points})
    elif round_.phase != "countdown":
        yield replace(moment("buzzer", "says.buzzer"), after=go.key)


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
