"""Attackboll as an event of the match: the balls in each basket, however they were counted."""

from collections.abc import Mapping

from referee.attackboll.rules import BALLS, POINTS_A_BALL
from referee.gladiatorerna.event import OutcomeEvent
from referee.gladiatorerna.forms import Answers, Count, Form
from referee.gladiatorerna.roles import Roles


class Attackboll(OutcomeEvent):
    name = "attackboll"
    title = "Attackboll"
    rules = (
        "For 20 seconds the challenger tips up to 12 blue balls, one at a time, into three baskets, "
        "which the gladiator blocks. The spades must not touch. "
        "A ball in the middle basket gives 4 points, one in a side basket 2."
    )

    def form(self, roles: Roles) -> Form:
        return Form(tuple(Count(basket.value, BALLS) for basket in POINTS_A_BALL), most_in_all=BALLS, camera="baskets")

    def points(self, roles: Roles, answers: Answers) -> Mapping[str, int]:
        scored = sum(points * int(answers[basket]) for basket, points in POINTS_A_BALL.items())
        return {roles.challengers[0]: scored}
