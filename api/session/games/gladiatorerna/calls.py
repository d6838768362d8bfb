"""What a match's referee would announce of its heats."""

from collections.abc import Iterator
from dataclasses import replace

from api.session.calls.claims import Claim
from api.wire.calls import Values
from referee.gladiatorerna.heats import Heat


def heat_claims(heat: Heat) -> Iterator[Claim]:
    """A claim for each player who scored."""
    if not heat.steps:
        return
    last, title = heat.steps[-1], heat.event.title
    claim = Claim("heat", f"heat {heat.number}", "", ["call.scores", "says.heat"], last.t, last.id)
    claim.values = {"title": title, "heat": heat.number}
    scored = heat.progress.points if heat.progress else {}
    gains = {name: points for name, points in scored.items() if points}
    yield from (replace(claim, player=name, points=points) for name, points in gains.items())
    if heat.is_over and scored and not gains:
        names = list(heat.roles.challengers)
        values: Values = {**claim.values, "names": names}
        player = names[0] if len(names) == 1 else None
        yield replace(claim, phrases=["says.no_points", "says.heat"], player=player, values=values)
