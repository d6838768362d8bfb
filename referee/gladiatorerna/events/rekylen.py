"""Rekylen, the recoil: the challenger wins cushions."""

from collections.abc import Mapping

from referee.gladiatorerna.event import OutcomeEvent
from referee.gladiatorerna.forms import Answers, Count, Form
from referee.gladiatorerna.roles import Roles

RED_CUSHIONS = 4
BLUE_CUSHIONS = 8
CARDS = 9
RED_POINTS = 4
BLUE_POINTS = 2


def most_won(red: int, blue: int) -> tuple[int, int]:
    """Of so many cushions, as many as the box holds and nine cards can win.

    >>> most_won(0, 9), most_won(5, 8), most_won(2, 3)
    ((0, 8), (4, 5), (2, 3))
    """
    red = min(red, RED_CUSHIONS)
    return red, min(blue, BLUE_CUSHIONS, CARDS - red)


class Rekylen(OutcomeEvent):
    name = "rekylen"
    title = "Rekylen"
    rules = (
        "With nine colour cards each, the challenger attacks 4 red and 8 blue cushions, "
        "and wins each one that the gladiator fails to match. "
        "A red cushion gives 4 points, a blue one 2."
    )

    def form(self, roles: Roles) -> Form:
        return Form((Count("red", RED_CUSHIONS), Count("blue", BLUE_CUSHIONS)), most_in_all=CARDS, camera="cushions")

    def points(self, roles: Roles, answers: Answers) -> Mapping[str, int]:
        return {roles.challengers[0]: RED_POINTS * int(answers["red"]) + BLUE_POINTS * int(answers["blue"])}
