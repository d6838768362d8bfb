"""Who is challenger, gladiator and judge. Roles change after every event."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Roles:
    """The people of one heat."""

    challengers: tuple[str, ...]
    gladiators: tuple[str, ...] = ()
    judge: str | None = None


def in_turn(players: Sequence[str], event_number: int, *, everyone_challenges: bool) -> list[Roles]:
    """One heat for each challenger of an event, in playing order. Events are numbered from 0."""
    heats = _as_printed(players, event_number)
    if everyone_challenges:
        # Whoever sat this event out as a gladiator is a challenger in the next, so borrow those heats.
        served = {heat.challengers for heat in heats}
        heats += [heat for heat in _as_printed(players, event_number + 1) if heat.challengers not in served]
    return heats


def _as_printed(players: Sequence[str], event_number: int) -> list[Roles]:
    gladiators = len(players) // 2
    shift = event_number * gladiators % len(players)
    order = [*players[shift:], *players[:shift]]
    challengers, opponents = order[:-gladiators], order[-gladiators:]
    return [
        Roles(
            challengers=(challenger,),
            gladiators=(opponents[place % gladiators],),
            judge=next((other for other in challengers if other != challenger), None),
        )
        for place, challenger in enumerate(challengers)
    ]
