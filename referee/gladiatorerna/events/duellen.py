"""Duellen, the duel: a race to lay cards, until someone calls "träff"."""

from collections.abc import Mapping

from referee.gladiatorerna.event import OutcomeEvent
from referee.gladiatorerna.forms import Answers, Choice, Condition, Count, Form
from referee.gladiatorerna.roles import Roles

CARDS = 15
MOST_CARDS_LEFT_FOR_FULL_POINTS = 4
FULL_POINTS = 10
EARLY_POINTS = 5


class Duellen(OutcomeEvent):
    name = "duellen"
    title = "Duellen"
    rules = (
        "With 15 cards each, race to lay one that shares two or more colours with the top card. "
        'Whoever cannot lay one calls "träff". '
        "A challenger who calls gets 10 points with 4 or fewer cards left, and 5 with more; "
        "but if the gladiator can still lay a card, the gladiator gets 10 instead. "
        "A gladiator's wrong call gives the challenger 10."
    )

    def form(self, roles: Roles) -> Form:
        # A challenger's call is wrong if the gladiator can still lay a card, which is how the pages ask it.
        challenger_was_right = (Condition("caller", "challenger"), Condition("call", "right"))
        return Form(
            (
                Choice("caller", ("challenger", "gladiator")),
                Choice("call", ("right", "wrong")),
                Count("cards_left", CARDS, only_if=challenger_was_right),
            )
        )

    def points(self, roles: Roles, answers: Answers) -> Mapping[str, int]:
        challenger, gladiator = roles.challengers[0], roles.gladiators[0]
        if answers["caller"] == "gladiator":
            return {challenger: FULL_POINTS if answers["call"] == "wrong" else 0}
        if answers["call"] == "wrong":
            return {challenger: 0, gladiator: FULL_POINTS}
        few_left = int(answers["cards_left"]) <= MOST_CARDS_LEFT_FOR_FULL_POINTS
        return {challenger: FULL_POINTS if few_left else EARLY_POINTS}
