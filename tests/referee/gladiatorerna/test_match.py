from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.gladiatorerna.event import HouseRules
from referee.gladiatorerna.events import EVENTS, events_named
from referee.gladiatorerna.facts import Amended, Entered, Redone, Setup, Undone
from referee.gladiatorerna.forms import Choice
from referee.gladiatorerna.match import Match
from referee.gladiatorerna.refusal import Refusal
from referee.gladiatorerna.roles import Roles

NAMES = ("Ala", "Bo", "Cy", "Di")
setups = st.builds(
    Setup,
    st.lists(st.text(min_size=1, max_size=3), min_size=2, max_size=4, unique=True).map(tuple),
    st.just(EVENTS),
    st.builds(HouseRules, st.booleans(), st.booleans()),
)


def enter(match, **entry):
    return match.after(Entered(match.current.number, entry))


def before_the_final(*blue_cushions):
    """Everyone plays Rekylen, for two points a blue cushion, and the final comes next."""
    match = Match.start(Setup(NAMES[: len(blue_cushions)], events_named(["rekylen", "hinderbanan"])))
    for blue in blue_cushions:
        match = enter(match, red=0, blue=blue)
    return match


def question(match):
    field = match.current.form.fields[0]
    return field.name, field.options


def roles(players, event):
    match = Match.start(Setup(NAMES[:players], EVENTS))
    return [heat.roles for heat in match.heats if heat.event.name == event]


@given(setups)
def test_everyone_is_challenger_equally_often(setup):
    scored = [heat for heat in Match.start(setup).heats if not heat.event.decides_match]
    turns = Counter(name for heat in scored for name in heat.roles.challengers)
    expected = 6 if setup.house_rules.everyone_challenges else {2: 3, 3: 4, 4: 3}[len(setup.players)]
    assert turns == dict.fromkeys(setup.players, expected)


@given(setups)
def test_nobody_has_two_roles_in_a_heat(setup):
    for heat in Match.start(setup).heats:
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
    match = Match.start(Setup(NAMES[:3], events_named(["ringarna"])))
    for outcome in ("platform", "caught", "platform"):
        assert match.winners == ()
        match = enter(match, outcome=outcome)
    assert match.winners == ("Ala", "Cy")
    assert [(standing.place, standing.player) for standing in match.standings] == [(1, "Ala"), (1, "Cy"), (3, "Bo")]


def test_the_leader_starts_the_final_with_a_head_start_but_the_first_over_the_line_wins():
    match = before_the_final(1, 3, 8)
    assert (match.finalists, match.current.progress.tallies["head_start"]) == (("Cy", "Bo"), 6)
    assert enter(match, crossed_first="Bo").winners == ("Bo",)


def test_a_tie_for_second_place_is_settled_by_a_spin():
    match = before_the_final(5, 2, 2, 1)
    assert (match.finalists, question(match)) == ((), ("spin_for_place", ("Bo", "Cy")))
    assert enter(match, spin_for_place="Cy").finalists == ("Ala", "Cy")


def test_a_tie_of_three_takes_a_spin_for_each_place_and_one_for_the_start():
    match = enter(enter(before_the_final(2, 2, 2), spin_for_place="Cy"), spin_for_place="Ala")
    assert question(match) == ("spin_for_start", ("Ala", "Cy"))
    match = enter(match, spin_for_start="Cy")
    assert (match.finalists, match.current.progress.tallies["head_start"]) == (("Cy", "Ala"), 1)


def test_a_correction_that_changes_the_finalists_reopens_the_final_until_it_is_undone():
    won = enter(before_the_final(8, 3, 1), crossed_first="Ala")
    corrected = won.after(Amended(3, {"red": 0, "blue": 5}))
    assert (corrected.finalists, corrected.winners) == (("Ala", "Cy"), ())
    assert corrected.after(Undone()).winners == ("Ala",)
    assert corrected.after(Undone()).after(Redone()).heats == corrected.heats


def test_a_correction_that_keeps_the_finalists_keeps_the_winner():
    won = enter(before_the_final(5, 3, 1), crossed_first="Ala")
    corrected = won.after(Amended(2, {"red": 0, "blue": 8}))
    assert (corrected.finalists, corrected.winners) == (("Bo", "Ala"), ("Ala",))


def test_a_corrected_guess_reopens_its_heat_and_later_heats_stand():
    match = Match.start(Setup(NAMES[:2], EVENTS), [Entered(1, {"guess": "right"})] * 6)
    match = enter(match, caller="gladiator", call="wrong").after(Amended(2, {"guess": "wrong"}))
    assert (match.current.number, match.scores) == (1, {"Ala": 0, "Bo": 10})
    match = enter(match, guess="right")
    assert (match.current.event.name, match.scores) == ("ringarna", {"Ala": 10, "Bo": 10})


@pytest.mark.parametrize(
    ("fact", "code"),
    [
        (Entered(2, {"caller": "gladiator", "call": "right"}), "heat_out_of_order"),
        (Amended(1, {"guess": "right"}), "unknown_step"),
        (Undone(), "nothing_to_undo"),
        (Redone(), "nothing_to_redo"),
    ],
)
def test_a_fact_out_of_place_is_refused(fact, code):
    with pytest.raises(Refusal) as refusal:
        Match.start(Setup(NAMES[:2], EVENTS)).after(fact)
    assert refusal.value.code == code


def test_nothing_is_entered_after_the_final():
    with pytest.raises(Refusal, match="match is over"):
        enter(before_the_final(2, 1), crossed_first="Bo").after(Entered(3, {"crossed_first": "Ala"}))


@pytest.mark.parametrize("players", [NAMES[:1], (*NAMES, "Ed"), ("Ala", "Ala")])
def test_a_match_needs_two_to_four_different_players(players):
    with pytest.raises(Refusal):
        Setup(players, EVENTS)


@settings(max_examples=20)
@given(setups, st.randoms(use_true_random=True))
def test_any_match_ends_with_a_finalist_winning_and_resumes_from_its_facts(setup, random):
    def fill(form):
        return {
            field.name: random.choice(field.options) if isinstance(field, Choice) else random.randint(0, field.most)
            for field in form.fields
        }

    match, facts = Match.start(setup), []
    while match.current:
        steps = [step for heat in match.heats for step in heat.steps]
        choices = [Entered(match.current.number, fill(match.current.form))] * 8 + [Undone(), Redone()]
        choices += [Amended(step.number, fill(step.form)) for step in random.sample(steps, min(1, len(steps)))]
        fact = random.choice(choices)
        try:
            match = match.after(fact)
        except Refusal:
            continue
        facts.append(fact)
    assert Match.start(setup, facts) == match
    assert match.winners[0] in match.finalists
    assert sorted(match.scores[name] for name in match.finalists) == sorted(match.scores.values())[-2:]
