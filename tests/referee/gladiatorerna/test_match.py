from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.gladiatorerna.forms import Choice
from referee.gladiatorerna.roles import Roles
from referee.ledger import Redo, Undo
from referee.refusal import Refusal
from tests.referee.gladiatorerna.scorer import NAMES, Scorer

scorers = st.builds(Scorer, st.integers(2, 4), everyone_challenges=st.booleans(), wrong_guess_moves=st.booleans())


def before_the_final(*blue_cushions):
    """Everyone plays Rekylen, for two points a blue cushion, and the final comes next."""
    scorer = Scorer(len(blue_cushions), ["rekylen", "hinderbanan"])
    for blue in blue_cushions:
        scorer.enter(red=0, blue=blue)
    return scorer


def question(match):
    field = match.current.form.fields[0]
    return field.name, field.options


def roles(players, event):
    return [heat.roles for heat in Scorer(players).match.heats if heat.event.name == event]


@given(scorers)
def test_everyone_is_challenger_equally_often(scorer):
    names = scorer.setup.names
    scored = [heat for heat in scorer.match.heats if not heat.event.decides_match]
    turns = Counter(name for heat in scored for name in heat.roles.challengers)
    expected = 6 if scorer.setup.house_rules.everyone_challenges else {2: 3, 3: 4, 4: 3}[len(names)]
    assert turns == dict.fromkeys(names, expected)


@given(scorers)
def test_nobody_has_two_roles_in_a_heat(scorer):
    for heat in scorer.match.heats:
        people = [*heat.roles.challengers, *heat.roles.gladiators, heat.roles.judge]
        assert len(people) == len(set(people))


def test_two_players_swap():
    assert roles(2, "gatloppet") + roles(2, "duellen") == [Roles(("Ala",), ("Bo",)), Roles(("Bo",), ("Ala",))]


def test_of_three_the_waiting_challenger_judges_or_runs_the_second_gladiator():
    assert roles(3, "gatloppet") == [Roles(("Ala",), ("Cy",), "Bo"), Roles(("Bo",), ("Cy",), "Ala")]
    assert roles(3, "duellen") == [Roles(("Bo",), ("Ala",), "Cy"), Roles(("Cy",), ("Ala",), "Bo")]
    assert roles(3, "vaggen") == [Roles(("Ala",), ("Cy", "Bo")), Roles(("Bo",), ("Cy", "Ala"))]


def test_four_play_two_against_two_and_swap():
    assert roles(4, "gatloppet") == [Roles(("Ala",), ("Cy",), "Bo"), Roles(("Bo",), ("Di",), "Ala")]
    assert roles(4, "vaggen") == [Roles(("Cy", "Di"), ("Ala", "Bo"))]


def test_an_event_alone_is_played_by_everyone_and_a_tie_is_shared():
    scorer = Scorer(3, ["ringarna"])
    for outcome in ("platform", "caught", "platform"):
        assert scorer.match.winners == ()
        match = scorer.enter(outcome=outcome)
    assert match.winners == ("Ala", "Cy")
    assert [(standing.place, standing.player) for standing in match.standings] == [(1, "Ala"), (1, "Cy"), (3, "Bo")]


def test_the_leader_starts_the_final_with_a_head_start_but_the_first_over_the_line_wins():
    scorer = before_the_final(1, 3, 8)
    assert (scorer.match.finalists, scorer.match.current.progress.tallies["head_start"]) == (("Cy", "Bo"), 6)
    assert scorer.enter(crossed_first="Bo").winners == ("Bo",)


def test_a_tie_for_second_place_is_settled_by_a_spin():
    scorer = before_the_final(5, 2, 2, 1)
    assert (scorer.match.finalists, question(scorer.match)) == ((), ("spin_for_place", ("Bo", "Cy")))
    assert scorer.enter(spin_for_place="Cy").finalists == ("Ala", "Cy")


def test_a_tie_of_three_takes_a_spin_for_each_place_and_one_for_the_start():
    scorer = before_the_final(2, 2, 2)
    scorer.enter(spin_for_place="Cy")
    assert question(scorer.enter(spin_for_place="Ala")) == ("spin_for_start", ("Ala", "Cy"))
    match = scorer.enter(spin_for_start="Cy")
    assert (match.finalists, match.current.progress.tallies["head_start"]) == (("Cy", "Ala"), 1)


def test_a_correction_that_changes_the_finalists_reopens_the_final_until_it_is_undone():
    scorer = before_the_final(8, 3, 1)
    scorer.enter(crossed_first="Ala")
    corrected = scorer.amend(3, red=0, blue=5)
    amendment = scorer.ledger.last_id
    assert (corrected.finalists, corrected.winners) == (("Ala", "Cy"), ())
    assert scorer.write(Undo(amendment)).winners == ("Ala",)
    assert scorer.write(Redo(amendment)) == corrected


def test_a_correction_that_keeps_the_finalists_keeps_the_winner():
    scorer = before_the_final(5, 3, 1)
    scorer.enter(crossed_first="Ala")
    corrected = scorer.amend(2, red=0, blue=8)
    assert (corrected.finalists, corrected.winners) == (("Bo", "Ala"), ("Ala",))


def test_a_corrected_guess_reopens_its_heat_and_later_heats_stand():
    scorer = Scorer(2)
    for _ in range(6):
        scorer.enter(guess="right")
    scorer.enter(caller="gladiator", call="wrong")
    match = scorer.amend(2, guess="wrong")
    assert (match.current.number, match.scores) == (1, {"Ala": 0, "Bo": 10})
    match = scorer.enter(guess="right")
    assert (match.current.event.name, match.scores) == ("ringarna", {"Ala": 10, "Bo": 10})


def test_a_heat_out_of_order_is_refused():
    with pytest.raises(Refusal, match="heat 1, Gatloppet, is being played"):
        Scorer(2).match.entering(2, {"caller": "gladiator", "call": "right"})


def test_only_a_step_that_counts_can_be_amended():
    with pytest.raises(Refusal, match="no event 1"):
        Scorer(2).amend(1, guess="right")


def test_nothing_is_entered_after_the_final():
    match = before_the_final(2, 1).enter(crossed_first="Bo")
    with pytest.raises(Refusal, match="match is over"):
        match.entering(3, {"crossed_first": "Ala"})


@pytest.mark.parametrize(("players", "events"), [(1, ["ringarna"]), (len(NAMES), [])])
def test_a_match_needs_players_and_an_event(players, events):
    with pytest.raises(Refusal):
        Scorer(players, events)


@settings(max_examples=15)
@given(scorers, st.randoms(use_true_random=True))
def test_whatever_is_undone_or_amended_a_match_ends_with_one_of_the_two_best_winning(scorer, random):
    def fill(form):
        return {
            field.name: random.choice(field.options) if isinstance(field, Choice) else random.randint(0, field.most)
            for field in form.fields
        }

    while scorer.match.current:
        steps = [step for heat in scorer.match.heats for step in heat.steps]
        with suppress(Refusal):
            if steps and random.random() < 0.2:
                step = random.choice(steps)
                scorer.write(random.choice([Undo(step.id), scorer.match.amending(step.id, fill(step.form))]))
            else:
                scorer.enter(**fill(scorer.match.current.form))
    match = scorer.match
    assert match.winners[0] in match.finalists
    assert sorted(match.scores[name] for name in match.finalists) == sorted(match.scores.values())[-2:]
