"""Hinderbanan, the obstacle course: the two best race for the whole match."""

from collections.abc import Mapping, Sequence

from referee.gladiatorerna.event import Event, HouseRules, Progress, Situation
from referee.gladiatorerna.forms import Answers, Choice, Form
from referee.gladiatorerna.roles import Roles

FINALISTS = 2
POINTS_A_MARKER = 2
MARKERS_IN_THE_BOX = 12


def head_start(difference: int) -> int:
    """The markers that the leader starts with, for a lead of this many points."""
    return min(difference // POINTS_A_MARKER + 1, MARKERS_IN_THE_BOX)


class Hinderbanan(Event):
    name = "hinderbanan"
    title = "Hinderbanan"
    rules = (
        "The two best challengers race through a memory game of 21 cards. "
        "The leader starts, holding a head start of markers; a tie is settled by the higher spin. "
        "First over the line wins the whole match."
    )
    decides_match = True

    def heats(self, in_turn: Sequence[Roles], players: Sequence[str], house_rules: HouseRules) -> list[Roles]:
        """One heat, whose players the standings choose."""
        return [Roles(challengers=())]

    def progress(self, situation: Situation, entered: Sequence[Answers]) -> Progress:
        scores = situation.scores
        named = (str(answer) for answers in entered for answer in answers.values())

        finalists: list[str] = []
        while len(finalists) < FINALISTS:
            best = _best_of_the_rest(scores, finalists)
            if len(finalists) + len(best) <= FINALISTS:
                finalists += best
            elif (spun_highest := next(named, None)) is not None:
                finalists.append(spun_highest)
            else:
                return Progress(form=_ask("spin_for_place", best))

        # In seating order, so that a correction which only changes the leader asks the same question as before.
        pair = [name for name in scores if name in finalists]
        lead = scores[finalists[0]] - scores[finalists[1]]
        tallies = {"lead": lead, "head_start": head_start(lead)}
        starter = finalists[0] if lead else next(named, None)
        if starter is None:
            return Progress(form=_ask("spin_for_start", pair), tallies=tallies, finalists=tuple(pair))

        order = tuple(sorted(pair, key=lambda name: name != starter))
        winner = next(named, None)
        form = _ask("crossed_first", pair) if winner is None else None
        return Progress(form=form, tallies=tallies, finalists=order, winner=winner)


def _best_of_the_rest(scores: Mapping[str, int], chosen: Sequence[str]) -> list[str]:
    rest = {name: points for name, points in scores.items() if name not in chosen}
    return [name for name, points in rest.items() if points == max(rest.values())]


def _ask(question: str, players: Sequence[str]) -> Form:
    return Form((Choice(question, tuple(players), of_players=True),))
