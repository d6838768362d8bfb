"""Väggen, the wall: a climb in two lanes, scored from each challenger's outcome."""

from collections.abc import Mapping, Sequence

from referee.gladiatorerna.event import HouseRules, OutcomeEvent
from referee.gladiatorerna.forms import Answers, Choice, Form
from referee.gladiatorerna.roles import Roles
from referee.refusal import Refusal

POINTS = {"top": 10, "second": 5, "on_wall": 5, "caught": 0, "out": 0}
LANES = ("outcome", "outcome_2")
"""The field that holds the outcome of each lane's challenger."""


class Vaggen(OutcomeEvent):
    name = "vaggen"
    title = "Väggen"
    rules = (
        "At most seven rounds, challenger first. "
        "Call a number of steps and spin (challenger 1–12, gladiator 4–15); climb if the spin is at least the call. "
        "A piece that lands on an obstacle is out. "
        "First to the top gets 10 points; second, or still on the wall at the end, 5."
    )

    def heats(self, in_turn: Sequence[Roles], players: Sequence[str], house_rules: HouseRules) -> list[Roles]:
        """Four players fill both lanes in one heat. Of three, the one who would judge runs the second gladiator."""
        if len(players) == len(LANES) and house_rules.both_climb:
            pair = in_turn[0].challengers + in_turn[0].gladiators
            return [Roles(pair, pair[::-1])]
        if len(players) == 2 * len(LANES):
            return [
                Roles(one.challengers + other.challengers, one.gladiators + other.gladiators)
                for one, other in zip(in_turn[::2], in_turn[1::2], strict=True)
            ]
        return [Roles(heat.challengers, heat.gladiators + ((heat.judge,) if heat.judge else ())) for heat in in_turn]

    def form(self, roles: Roles) -> Form:
        outcomes = tuple(outcome for outcome in POINTS if outcome != "second" or len(roles.challengers) > 1)
        lanes = zip(LANES, roles.challengers, strict=False)
        return Form(tuple(Choice(lane, outcomes, player=challenger) for lane, challenger in lanes))

    def points(self, roles: Roles, answers: Answers) -> Mapping[str, int]:
        outcomes = {name: str(answers[lane]) for lane, name in zip(LANES, roles.challengers, strict=False)}
        firsts = list(outcomes.values()).count("top")
        if firsts > 1 or ("second" in outcomes.values() and not firsts):
            text = "if both reached the top, one was first and the other second: say which was which"
            raise Refusal("one_is_first", text)
        return {name: POINTS[outcome] for name, outcome in outcomes.items()}
