"""What Robale's referee would announce of a game as it stands."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from api.session.calls.claims import Claim, event_claim, score_claim
from api.session.games.robale.stakes import is_worm, mend_of, sheet_of
from api.wire.calls import Values
from api.wire.events import EventJson, ScoreJson
from api.wire.robale import RobaleState
from referee.robale.judge import Judge
from referee.robale.rulings import Ruling


def robale_claims(state: RobaleState, judge: Judge) -> Iterator[Claim]:
    lines: dict[int, list[ScoreJson]] = {}
    for line in sheet_of(judge):
        lines.setdefault(line.id, []).append(line)
    lying = {foul.id: partial(_how_to_mend, judge, foul) for foul in judge.table.fouls()}
    for event in state.events:
        if claim := _of_event(event):
            claim.is_put_right = event.verdict == "foul" and event.id not in lying
            claim.is_amended = event.amended
            yield replace(claim, advice=lying[event.id]) if claim.type == "foul" and event.id in lying else claim
        yield from (_of_line(line, event.t) for line in lines.pop(event.id, []))
    # A legal tile becomes a foul when the one that joined it to the board is taken back.
    ruled = {event.id for event in state.events if event.verdict == "foul"}
    for foul in (each for each in state.violations if each.event not in ruled):
        claim = _foul(foul.event, foul.player, foul.kind, foul.species)
        yield replace(claim, t=state.events[-1].t, due=foul.called, advice=lying[foul.event])


def _of_event(event: EventJson) -> Claim | None:
    if event.verdict == "foul":
        first = event.violations[0] if event.violations else None
        kind, species = (first.kind, first.species) if first else (event.breach or "refused", [])
        return replace(_foul(event.id, event.player, kind, species), t=event.t, due=not event.quiet)
    routine = partial(event_claim, event, routine=True)
    match event.type:
        case "remove" if event.verdict != "questioned":
            return routine("correction", ["says.lifted"])
        case "place" if event.verdict == "restored":
            return routine("correction", ["says.put_back"])
        case "start" | "found" | "place" if event.tile:
            fragments = [f"{each.species}:{each.kind}:{''.join(each.sides)}" for each in event.tile.fragments or ()]
            return routine("tile", ["says.tile" if event.player else "says.tile_lies"], "+".join(fragments))
        case "end_turn" | "pass":
            return routine(event.type, [f"says.{event.type}"])
        case "last_round":
            return Claim("last_round", "last round", "", ["says.last_round", "call.last_round"], event.t, event.id)
    return None


def _foul(event: int, player: str | None, kind: str, species: list[str]) -> Claim:
    phrases = ["call.foul_by" if player else "call.foul", f"foul.{kind}"]
    values: Values = {"kind": str(kind), **dict(zip(("first", "second"), species, strict=False))}
    return Claim("foul", str(event), kind, phrases, event=event, player=player, values=values)


def _how_to_mend(judge: Judge, foul: Ruling) -> list[str]:
    return [f"mend.{mend.way}"] if (mend := mend_of(judge, foul)) else []


def _of_line(line: ScoreJson, t: float) -> Claim:
    claim = score_claim(line, t)
    if line.worm:
        claim.type, claim.content, claim.worm = "worm", line.worm.species, line.worm
        claim.phrases, claim.values = ["call.scores", "call.worm"], {"species": line.worm.species}
    elif is_worm(line):
        claim.type, claim.phrases = "worm", ["call.scores", "says.noted_worm"]
    elif line.reason:
        claim.type, claim.values = "correction", {"reason": line.reason}
        claim.phrases = ["says.correction", "says.gains" if line.points >= 0 else "says.loses", "says.reason"]
    return claim
