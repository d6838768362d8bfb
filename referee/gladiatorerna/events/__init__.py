"""The seven events, in the order in which a match plays them."""

from collections.abc import Iterable

from referee.gladiatorerna.event import Event
from referee.gladiatorerna.events.attackboll import Attackboll
from referee.gladiatorerna.events.duellen import Duellen
from referee.gladiatorerna.events.gatloppet import Gatloppet
from referee.gladiatorerna.events.hinderbanan import Hinderbanan
from referee.gladiatorerna.events.rekylen import Rekylen
from referee.gladiatorerna.events.ringarna import Ringarna
from referee.gladiatorerna.events.vaggen import Vaggen
from referee.refusal import Refusal

EVENTS: tuple[Event, ...] = (Gatloppet(), Duellen(), Ringarna(), Vaggen(), Rekylen(), Attackboll(), Hinderbanan())


def events_named(names: Iterable[str]) -> tuple[Event, ...]:
    """The events with these names or titles, in the rulebook's order."""
    known = {word.casefold(): event for event in EVENTS for word in (event.name, event.title)}
    chosen = set()
    for name in names:
        if name.casefold() not in known:
            options = ", ".join(event.name for event in EVENTS)
            raise Refusal("unknown_event", f"there is no event {name!r}: choose from {options}", event=name)
        chosen.add(known[name.casefold()])
    return tuple(event for event in EVENTS if event in chosen)
