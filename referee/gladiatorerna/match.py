"""The match as it stands, and the checks that turn what a person says into a fact."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.gladiatorerna.facts import Entered, Setup
from referee.gladiatorerna.forms import Answers, Form
from referee.gladiatorerna.heats import Heat, play
from referee.ledger import Amend, Entry
from referee.refusal import Refusal


@dataclass(frozen=True)
class Standing:
    place: int
    """From 1. Equal points share a place."""
    player: str
    points: int


@dataclass(frozen=True)
class Match:
    setup: Setup
    heats: tuple[Heat, ...]

    @property
    def current(self) -> Heat | None:
        """The heat to play now: the first that is not over, which a correction can make an old one."""
        return next((heat for heat in self.heats if not heat.is_over), None)

    @property
    def scores(self) -> dict[str, int]:
        return {name: sum(heat.points_of(name) for heat in self.heats) for name in self.setup.names}

    @property
    def standings(self) -> list[Standing]:
        scores = self.scores
        return [
            Standing(1 + sum(other > points for other in scores.values()), player, points)
            for player, points in sorted(scores.items(), key=lambda score: -score[1])
        ]

    @property
    def finalists(self) -> tuple[str, ...]:
        """The two who race for the match, the starter first; none until they are known."""
        progress = self.heats[-1].progress
        return progress.finalists if progress else ()

    @property
    def winners(self) -> tuple[str, ...]:
        """Who won the final, or in a match without one all who share the top score; none until it is over."""
        if self.current:
            return ()
        progress = self.heats[-1].progress
        if progress and progress.winner is not None:
            return (progress.winner,)
        return tuple(standing.player for standing in self.standings if standing.place == 1)

    def entering(self, heat_number: int, answers: Answers) -> Entered:
        """The fact to write for what happened next in a heat. Raises `Refusal` if it cannot be so."""
        heat = self.current
        if heat is None or heat.form is None:
            raise Refusal("match_over", "the match is over: amend an entry, or start a new match")
        if heat_number != heat.number:
            text = f"heat {heat_number} is out of order: heat {heat.number}, {heat.event.title}, is being played"
            raise Refusal("heat_out_of_order", text, heat=heat_number, current=heat.number)
        return _checked(heat, len(heat.steps), heat.form, answers)

    def amending(self, step_id: int, answers: Answers) -> Amend[Entered]:
        """The correction to write for an earlier step. Raises `Refusal` if it cannot be so."""
        for heat in self.heats:
            for place, step in enumerate(heat.steps):
                if step.id == step_id:
                    return Amend(step_id, _checked(heat, place, step.form, answers))
        raise Refusal("no_such_event", f"there is no event {step_id} to amend", id=step_id)


def judge(setup: Setup, entries: Sequence[Entry[Entered]]) -> Match:
    """The match after the entries in force, each made by `Match.entering` or `Match.amending`."""
    return Match(setup, play(setup, entries))


def _checked(heat: Heat, place: int, form: Form, answers: Answers) -> Entered:
    accepted = form.accept(answers)
    if heat.situation:
        # An event may refuse answers that are possible one by one but not together.
        heat.event.progress(heat.situation, [*(step.answers for step in heat.steps[:place]), accepted])
    return Entered(heat.number, accepted, form.among)
