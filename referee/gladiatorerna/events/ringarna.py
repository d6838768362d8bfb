"""Ringarna, the rings: a chase across the board, scored from how it ended."""

from collections.abc import Mapping

from referee.gladiatorerna.event import OutcomeEvent
from referee.gladiatorerna.forms import Answers, Choice, Form
from referee.gladiatorerna.roles import Roles

POINTS = {"platform": 10, "light_square": 5, "caught": 0, "nothing": 0}


class Ringarna(OutcomeEvent):
    name = "ringarna"
    title = "Ringarna"
    rules = (
        "Six rounds, challenger first. "
        "A card moves a piece exactly 1, 2 or 3 squares in one of eight directions, never over a square twice. "
        "The gladiator's platform gives 10 points, a light square 5, and being caught none."
    )

    def form(self, roles: Roles) -> Form:
        return Form((Choice("outcome", tuple(POINTS)),))

    def points(self, roles: Roles, answers: Answers) -> Mapping[str, int]:
        return {roles.challengers[0]: POINTS[str(answers["outcome"])]}
