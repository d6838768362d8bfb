"""Playing the facts through the events, heat by heat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.gladiatorerna.event import Event, Progress, Situation
from referee.gladiatorerna.events import events_named
from referee.gladiatorerna.facts import Entered, Setup
from referee.gladiatorerna.forms import Answers, Form
from referee.gladiatorerna.roles import Roles, in_turn
from referee.ledger import Entry


@dataclass(frozen=True)
class Step:
    """An entry that counts, with the form that asked for it."""

    id: int
    t: float
    form: Form
    answers: Answers
    amended: bool


@dataclass(frozen=True)
class Heat:
    number: int
    event: Event
    roles: Roles
    situation: Situation | None = None
    """None, like `progress`, for a heat that cannot begin until all earlier ones are over."""
    progress: Progress | None = None
    steps: tuple[Step, ...] = ()

    @property
    def form(self) -> Form | None:
        """What this heat asks next."""
        return self.progress.form if self.progress else None

    @property
    def is_over(self) -> bool:
        return self.progress is not None and self.progress.form is None

    def points_of(self, player: str) -> int:
        return self.progress.points.get(player, 0) if self.progress else 0


def play(setup: Setup, entries: Sequence[Entry[Entered]]) -> tuple[Heat, ...]:
    """Every heat of the match as it stands after these entries."""
    heats: list[Heat] = []
    for number, (event, roles) in enumerate(_programme(setup), start=1):
        if event.decides_match and not all(heat.is_over for heat in heats):
            heats.append(Heat(number, event, roles))
            continue
        scores = {name: sum(heat.points_of(name) for heat in heats) for name in setup.names}
        own = [entry for entry in entries if entry.fact.heat == number]
        heats.append(_play_heat(number, event, Situation(roles, scores, setup.house_rules), own))
    return tuple(heats)


def _programme(setup: Setup) -> Iterator[tuple[Event, Roles]]:
    events = events_named(setup.events)
    # An event played alone would be no contest unless everyone got to challenge in it.
    alone = sum(not event.decides_match for event in events) == 1
    everyone = alone or setup.house_rules.everyone_challenges
    for event_number, event in enumerate(events):
        turns = in_turn(setup.names, event_number, everyone_challenges=everyone)
        for roles in event.heats(turns, setup.names, setup.house_rules):
            yield event, roles


def _play_heat(number: int, event: Event, situation: Situation, entries: Sequence[Entry[Entered]]) -> Heat:
    """An entry counts only while the heat still asks its question.

    So after a correction a guess too many, or a final between other finalists, is set aside but not forgotten.
    """
    steps: list[Step] = []
    progress = event.progress(situation, [])
    for entry in entries:
        if progress.form and _answers(entry.fact, progress.form):
            steps.append(Step(entry.id, entry.t, progress.form, entry.fact.answers, entry.amended))
            progress = event.progress(situation, [step.answers for step in steps])
    roles = Roles(progress.finalists) if progress.finalists else situation.roles
    return Heat(number, event, roles, situation, progress, tuple(steps))


def _answers(fact: Entered, form: Form) -> bool:
    return fact.among == form.among and fact.answers.keys() <= {field.name for field in form.fields}
