"""Rounds, their history and the field, as the API shows them."""

from collections.abc import Iterable, Mapping, Sequence

from api.session.calls.languages import message
from api.session.games.attackboll.field_camera import FieldCamera
from api.session.referee import GameContext
from api.wire.attackboll import BallJson, FieldJson, RoundJson, SampleJson, TakingOutJson
from api.wire.base import Message, Point
from api.wire.events import EventJson, ScoreJson
from api.wire.tiles import rounded
from referee.attackboll.facts import CountSet, Doubt, Ended, SpadesTouched, Started, Stopped, TakenOut, TakingOut
from referee.attackboll.judge import Setup
from referee.attackboll.round import Phase, Round
from referee.attackboll.rules import BALLS, Basket
from referee.ledger import Entry
from vision.arrays import Array, Points
from vision.balls.counter import Heap
from vision.balls.window import moved

_EVENT_TYPES = {
    Started: "round",
    CountSet: "count_set",
    SpadesTouched: "spades_touched",
    Stopped: "stopped",
    TakingOut: "taking_out",
    TakenOut: "taken_out",
    Ended: "end",
}


def round_json(round_: Round, setup: Setup, context: GameContext) -> RoundJson:
    result, phase, emptying = round_.result(), round_.phase(context.now), round_.emptying
    player = round_.started.player
    return RoundJson.of(
        result.tallies,
        doubts=[doubt_message(doubt) for doubt in result.doubts],
        id=round_.id,
        player=None if player is None else setup.players[player].name,
        phase=phase,
        seconds_left=round(max(0.0, (round_.start if phase is Phase.COUNTDOWN else round_.end) - context.now), 2),
        ending=round_.ending,
        cancelled=round_.cancelled,
        fouls=len(round_.fouls),
        taking_out=emptying and TakingOutJson(basket=emptying.basket, taken=emptying.taken, left=emptying.left),
        picture=round_.pictured and context.evidence_address(round_.pictured),
    )


def events_of(entries: Iterable[Entry[object]], rounds: Sequence[RoundJson]) -> list[EventJson]:
    """A round is one event, with its result as it now stands; what a person said of it follows.

    A cancelled round is none, and nor is its stopping.
    """
    results = {each.id: each for each in rounds}
    events, cancelled = [], False
    for entry in entries:
        if entry.id in results:
            cancelled = results[entry.id].cancelled
            events += [] if cancelled else [_round_event(entry, results[entry.id])]
        elif type(entry.fact) in _EVENT_TYPES and not (cancelled and isinstance(entry.fact, Stopped)):
            events.append(_said_event(entry))
    return events


def field_json(camera: FieldCamera) -> FieldJson:
    tracker = camera.tracker
    field = tracker.field if tracker else camera.field
    assert field
    colour = field.sample and "#{:02x}{:02x}{:02x}".format(*field.sample.colour.rgb)
    return FieldJson(
        size=field.size,
        baskets=outlines_json(tracker.outlines if tracker else field.outlines),
        ball=SampleJson(colour=colour, size_px=round(field.sample.width, 1)) if field.sample and colour else None,
        holes=field.holes,
        balls=balls_json(tracker.heaps, tracker.view.pose) if tracker else [],
    )


def outlines_json(outlines: Mapping[Basket, Points]) -> dict[Basket, list[Point]]:
    return {basket: rounded(outline) for basket, outline in outlines.items()}


def balls_json(heaps: Mapping[Basket, Heap], pose: Array) -> list[BallJson]:
    return [
        BallJson(x=x, y=y, radius=round(ball.width / 2, 1), basket=basket)
        for basket, heap in heaps.items()
        for ball in heap.balls
        for x, y in rounded(moved(pose, ball.centre[None]))
    ]


def doubt_message(doubt: Doubt) -> Message:
    if doubt is not Doubt.TOO_MANY:
        return message(doubt)
    text = f"More than {BALLS} balls were counted, which is more than a round has."
    return Message(code=doubt, text=text, values={"most": BALLS})


def empty_picture_warnings(left_in: Mapping[Basket, int]) -> list[Message]:
    if not (balls := sum(left_in.values())):
        return []
    text = (
        f"The picture of the empty field seems to have balls in its baskets ({balls}). A ball that lies where it "
        "lay then is taken for print, so take that picture again with the baskets empty."
    )
    return [Message(code="balls_in_empty_picture", text=text, values={"balls": balls})]


def _round_event(entry: Entry[object], result: RoundJson) -> EventJson:
    return EventJson(
        id=entry.id,
        t=round(entry.t, 3),
        type="round",
        player=result.player,
        points=result.points,
        verdict="questioned" if result.unsure else "accepted",
        scores=[ScoreJson(id=entry.id, player=result.player, points=result.points)] if result.player else [],
        quiet=result.phase in (Phase.COUNTDOWN, Phase.RUNNING, Phase.COUNTING),
        evidence=result.picture,
        values={basket.value: count for basket, count in result.counts.items()},
    )


def _said_event(entry: Entry[object]) -> EventJson:
    said = {} if isinstance(entry.fact, Started) else vars(entry.fact)
    values = {name: value for name, value in said.items() if value is not None}
    return EventJson(id=entry.id, t=round(entry.t, 3), type=_EVENT_TYPES[type(entry.fact)], values=values)
