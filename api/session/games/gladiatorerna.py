"""A Gladiatorerna match at the table. For the heats that a camera can count it keeps an Attackboll referee."""

from typing import Any

from api.session.games.attackboll import AttackbollReferee
from api.session.referee import Desk, R, Referee
from api.wire.attackboll import RoundJson
from api.wire.events import EventJson, ScoreJson
from api.wire.gladiatorerna import MatchJson
from api.wire.state import Report
from calibration.settings import GamePlan
from referee.attackboll.judge import Setup as RoundsSetup
from referee.gladiatorerna.event import HouseRules
from referee.gladiatorerna.events import EVENTS
from referee.gladiatorerna.facts import Entered, Setup
from referee.gladiatorerna.forms import Answers
from referee.gladiatorerna.heats import Heat, Step
from referee.gladiatorerna.match import judge
from referee.ledger import Amend, Entry, Redo, Undo
from vision.sources.frame import Frame


class MatchReferee(Referee[Setup, Entered]):
    """A filmed round only proposes its counts: they score when a person enters them as the heat's step."""

    name = "gladiatorerna"
    setup_type = Setup
    fact_types = (Entered, *AttackbollReferee.fact_types)

    def __init__(self, setup: Setup, desk: Desk) -> None:
        super().__init__(setup, desk)
        self._rounds = AttackbollReferee(RoundsSetup(setup.players), desk)
        self._judge()

    @classmethod
    def set_up(cls, plan: GamePlan) -> Setup:
        events = tuple(plan.events or (event.name for event in EVENTS))
        return Setup(plan.seated(), events, HouseRules(plan.everyone_challenges, plan.wrong_guess_moves))

    def part(self, kind: type[R]) -> R | None:
        return super().part(kind) or self._rounds.part(kind)

    def hear(self, entry: Entry[Any]) -> None:
        fact = entry.fact
        corrects_a_round = isinstance(fact, Undo | Redo | Amend) and fact.target in self._rounds.ledger
        if corrects_a_round or isinstance(fact, AttackbollReferee.fact_types):
            self._rounds.hear(entry)
        else:
            super().hear(entry)

    def follow(self, entry: Entry[object]) -> None:
        self._judge()

    def see(self, frame: Frame) -> None:
        heat = self.match.current
        if heat and heat.form and heat.form.camera:
            self._rounds.see(frame)

    def tick(self) -> None:
        self._rounds.tick()

    def refit(self, *, new_camera: bool) -> None:
        self._rounds.refit(new_camera=new_camera)

    def enter(self, heat: int, answers: Answers) -> None:
        self.desk.write(self.match.entering(heat, answers))

    def amend(self, step_id: int, answers: Answers) -> None:
        self.desk.write(self.match.amending(step_id, answers))

    def report(self) -> Report:
        match, heat = self.match, self.match.current
        events = [self._event(each, step) for each in match.heats for step in each.steps]
        events.sort(key=lambda event: event.id)
        filmed = self._rounds.report().attackboll
        if filmed:
            filmed.round = _hand_out(filmed.rounds, events)
        return Report(
            scores=match.scores,
            turn=heat.roles.challengers[0] if heat and heat.roles.challengers else None,
            over=heat is None,
            winners=list(match.winners),
            events=events,
            undone=[self._undone(entry) for entry in self.ledger.undone()],
            gladiatorerna=MatchJson.of(match),
            attackboll=filmed,
        )

    def _judge(self) -> None:
        self.match = judge(self.setup, self.ledger.in_force())
        challengers = self.match.current.roles.challengers if self.match.current else ()
        self._rounds.challenger = self.setup.names.index(challengers[0]) if challengers else None

    def _event(self, heat: Heat, step: Step) -> EventJson:
        """A heat's points go with its last step."""
        scorers = self.setup.names if step is heat.steps[-1] else ()
        scores = [ScoreJson(id=step.id, player=n, points=heat.points_of(n)) for n in scorers if heat.points_of(n)]
        return EventJson(
            id=step.id,
            t=round(step.t, 3),
            type=heat.event.name,
            player=heat.roles.challengers[0] if len(heat.roles.challengers) == 1 else None,
            points=sum(score.points for score in scores),
            scores=scores,
            amended=step.amended,
            values={"heat": heat.number, **step.answers},
        )

    def _undone(self, entry: Entry[Entered]) -> EventJson:
        name = self.match.heats[entry.fact.heat - 1].event.name
        return EventJson(
            id=entry.id, t=round(entry.t, 3), type=name, values={"heat": entry.fact.heat, **entry.fact.answers}
        )


def _hand_out(rounds: list[RoundJson], steps: list[EventJson]) -> RoundJson | None:
    """Give each round's picture to the step that followed it. What is left is the round of the heat in play."""
    waiting = None
    both: list[RoundJson | EventJson] = [*rounds, *steps]
    for each in sorted(both, key=lambda each: each.id):
        if isinstance(each, RoundJson):
            waiting = each
        else:
            each.evidence, waiting = waiting.picture if waiting else None, None
    return waiting
