"""Playing the recorded steps through the events, heat by heat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.gladiatorerna.event import Event, Progress, Situation
from referee.gladiatorerna.facts import Setup
from referee.gladiatorerna.forms import Entry, Form
from referee.gladiatorerna.roles import Roles, in_turn


@dataclass(frozen=True)
class Step:
    """One entry as it now reads, with the form that asked for it."""

    number: int
    heat: int
    form: Form
    entry: Entry
    amended: bool = False


@dataclass(frozen=True)
class Heat:
    number: int
    event: Event
    roles: Roles
    steps: tuple[Step, ...] = ()
    progress: Progress | None = None
    """None for a heat that cannot begin until all earlier ones are over."""

    @property
    def form(self) -> Form | None:
        """What this heat asks next."""
        return self.progress.form if self.progress else None

    @property
    def is_over(self) -> bool:
        return self.progress is not None and self.progress.form is None

    def points_of(self, player: str) -> int:
        return self.progress.points.get(player, 0) if self.progress else 0


def play(setup: Setup, steps: Sequence[Step]) -> tuple[Heat, ...]:
    """Every heat of the match as it stands after these steps."""
    heats: list[Heat] = []
    for number, (event, roles) in enumerate(_programme(setup), start=1):
        if event.decides_match and not all(heat.is_over for heat in heats):
            heats.append(Heat(number, event, roles))
            continue
        scores = {player: sum(heat.points_of(player) for heat in heats) for player in setup.players}
        situation = Situation(roles, scores, setup.house_rules)
        heats.append(_play_heat(number, event, situation, [step for step in steps if step.heat == number]))
    return tuple(heats)


def _programme(setup: Setup) -> Iterator[tuple[Event, Roles]]:
    # An event played alone would have no contest unless everyone got to challenge in it.
    alone = sum(not event.decides_match for event in setup.events) == 1
    everyone = alone or setup.house_rules.everyone_challenges
    for event_number, event in enumerate(setup.events):
        for roles in event.heats(in_turn(setup.players, event_number, everyone_challenges=everyone), setup.players):
            yield event, roles


def _play_heat(number: int, event: Event, situation: Situation, steps: Sequence[Step]) -> Heat:
    """A step counts only while the heat still asks its question.

    So after a correction a guess too many, or a final between other finalists, is set aside but not forgotten.
    """
    counted: list[Step] = []
    progress = event.progress(situation, [])
    for step in steps:
        if step.form == progress.form:
            counted.append(step)
            progress = event.progress(situation, [step.entry for step in counted])
    roles = Roles(progress.finalists) if progress.finalists else situation.roles
    return Heat(number, event, roles, tuple(counted), progress)
