"""Gatloppet, the gauntlet: the gladiator guesses the colour of each card."""

from collections.abc import Sequence

from referee.gladiatorerna.event import Event, Progress, Situation
from referee.gladiatorerna.forms import Answers, Choice, Form

CARDS = 12
STEPS = 6
CARDS_LEFT_FOR_FULL_POINTS = 3
FULL_POINTS = 10
LATE_POINTS = 5


class Gatloppet(Event):
    name = "gatloppet"
    title = "Gatloppet"
    rules = (
        "The challenger lays one of 12 red or blue cards face down, and the gladiator names a colour. "
        "A right guess moves the challenger one step. "
        "Six steps give 10 points with 3 or more cards left, and 5 with fewer."
    )

    def progress(self, situation: Situation, entered: Sequence[Answers]) -> Progress:
        moving_guess = "wrong" if situation.house_rules.wrong_guess_moves else "right"
        steps = sum(answers["guess"] == moving_guess for answers in entered)
        cards_left = CARDS - len(entered)
        tallies = {"steps": steps, "steps_needed": STEPS, "cards_left": cards_left}
        if steps < STEPS and cards_left:
            return Progress(form=Form((Choice("guess", ("right", "wrong")),)), tallies=tallies)
        return Progress(points={situation.roles.challengers[0]: _points(steps, cards_left)}, tallies=tallies)


def _points(steps: int, cards_left: int) -> int:
    if steps < STEPS:
        return 0
    return FULL_POINTS if cards_left >= CARDS_LEFT_FOR_FULL_POINTS else LATE_POINTS
