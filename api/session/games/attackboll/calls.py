"""What Attackboll's referee would announce of its rounds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from api.session.calls.claims import Claim, event_claim
from api.wire.attackboll import AttackbollState
from api.wire.events import EventJson
from referee.attackboll.rules import Basket


def round_claims(events: Iterable[EventJson]) -> Iterator[Claim]:
    for event in events:
        if event.type == "spades_touched":
            yield event_claim(event, "foul", ["says.spades"])
        elif event.type == "round":
            counts = {basket.value: int(event.values.get(basket, 0)) for basket in Basket}
            phrases = ["call.scores" if event.player else "says.points", "says.baskets"]
            yield event_claim(event, "round", phrases, str(list(counts.values())), points=event.points, values=counts)


def moments(state: AttackbollState) -> Iterator[Claim]:
    """The start, the balls and the buzzer of the round in play."""
    if not (round_ := state.attackboll and state.attackboll.round):
        return
    go = Claim("go", str(round_.id), "", ["says.go"], 0, round_.id, round_.player, routine=True, fleeting=True)
    if round_.phase == "running":
        yield go
        if points := round_.points:
            yield replace(go, type="ball", content=str(points), phrases=["says.ball"], values={"so_far": points})
    elif round_.phase != "countdown":
        yield replace(go, type="buzzer", phrases=["says.buzzer"], after=go.key)
