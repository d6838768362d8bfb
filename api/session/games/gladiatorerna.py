"""A Gladiatorerna match at the table."""

from api.session.referee import Desk, Referee
from api.wire.events import EventJson, ScoreJson
from api.wire.gladiatorerna import MatchJson
from api.wire.state import Report
from calibration.settings import GamePlan
from referee.gladiatorerna.event import HouseRules
from referee.gladiatorerna.events import EVENTS
from referee.gladiatorerna.facts import Entered, Setup
from referee.gladiatorerna.forms import Answers
from referee.gladiatorerna.heats import Heat, Step
from referee.gladiatorerna.match import judge
from referee.ledger import Entry


class MatchReferee(Referee[Setup, Entered]):
    name = "gladiatorerna"
    setup_type = Setup
    fact_types = (Entered,)

    def __init__(self, setup: Setup, desk: Desk) -> None:
        super().__init__(setup, desk)
        self.match = judge(setup, [])

    @classmethod
    def set_up(cls, plan: GamePlan) -> Setup:
        events = tuple(plan.events or (event.name for event in EVENTS))
        return Setup(plan.seated(), events, HouseRules(plan.everyone_challenges, plan.wrong_guess_moves))

    def follow(self, entry: Entry[object]) -> None:
        self.match = judge(self.setup, self.ledger.in_force())

    def enter(self, heat: int, answers: Answers) -> None:
        self.desk.write(self.match.entering(heat, answers))

    def amend(self, step_id: int, answers: Answers) -> None:
        self.desk.write(self.match.amending(step_id, answers))

    def report(self) -> Report:
        match, heat = self.match, self.match.current
        events = [self._event(each, step) for each in match.heats for step in each.steps]
        return Report(
            scores=match.scores,
            turn=heat.roles.challengers[0] if heat and heat.roles.challengers else None,
            over=heat is None,
            winners=list(match.winners),
            events=sorted(events, key=lambda event: event.id),
            gladiatorerna=MatchJson.of(match),
        )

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
            evidence=self.desk.evidence_address(step.id),
            values={"heat": heat.number, **step.answers},
        )
