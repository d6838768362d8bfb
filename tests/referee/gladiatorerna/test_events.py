"""Every figure in the rulebook's table of events."""

import pytest

from referee.gladiatorerna.events.hinderbanan import head_start
from referee.refusal import Refusal
from tests.referee.gladiatorerna.scorer import Scorer


def first_heat(event, *entries, players=2, **house_rules):
    scorer = Scorer(players, [event], **house_rules)
    for entry in entries:
        scorer.write(scorer.match.entering(1, entry))
    return scorer.match


def guesses(text):
    return [{"guess": "right" if letter == "R" else "wrong"} for letter in text]


@pytest.mark.parametrize(
    ("text", "points", "cards_left"),
    [
        ("RRRRRR", 10, 6),
        ("wwwRRRRRR", 10, 3),
        ("wwwwRRRRRR", 5, 2),
        ("wwwwwwRRRRRR", 5, 0),
        ("RRRRRwwwwwww", 0, 0),
    ],
)
def test_gatloppet_scores_by_the_cards_left_on_arrival(text, points, cards_left):
    heat = first_heat("gatloppet", *guesses(text)).heats[0]
    assert heat.is_over
    assert (heat.points_of("Ala"), heat.progress.tallies["cards_left"]) == (points, cards_left)


def test_gatloppet_counts_steps_and_cards_on_the_way():
    heat = first_heat("gatloppet", *guesses("RwRwR")).current
    assert (heat.number, heat.progress.tallies["steps"], heat.progress.tallies["cards_left"]) == (1, 3, 7)


def test_a_house_rule_moves_gatloppet_on_a_wrong_guess():
    assert first_heat("gatloppet", *guesses("wwRwwww"), wrong_guess_moves=True).scores["Ala"] == 10


@pytest.mark.parametrize(
    ("entry", "challenger", "gladiator"),
    [
        ({"caller": "challenger", "call": "right", "cards_left": 0}, 10, 0),
        ({"caller": "challenger", "call": "right", "cards_left": 4}, 10, 0),
        ({"caller": "challenger", "call": "right", "cards_left": 5}, 5, 0),
        ({"caller": "challenger", "call": "wrong", "cards_left": 2}, 0, 10),
        ({"caller": "challenger", "call": "wrong"}, 0, 10),
        ({"caller": "gladiator", "call": "right"}, 0, 0),
        ({"caller": "gladiator", "call": "wrong"}, 10, 0),
    ],
)
def test_duellen(entry, challenger, gladiator):
    assert first_heat("duellen", entry).scores == {"Ala": challenger, "Bo": gladiator}


@pytest.mark.parametrize(
    ("event", "entry", "points"),
    [
        ("ringarna", {"outcome": "platform"}, 10),
        ("ringarna", {"outcome": "light_square"}, 5),
        ("ringarna", {"outcome": "caught"}, 0),
        ("ringarna", {"outcome": "nothing"}, 0),
        ("Väggen", {"outcome": "top"}, 10),
        ("vaggen", {"outcome": "on_wall"}, 5),
        ("vaggen", {"outcome": "caught"}, 0),
        ("vaggen", {"outcome": "out"}, 0),
        ("rekylen", {"red": 1, "blue": 0}, 4),
        ("rekylen", {"red": 0, "blue": 8}, 16),
        ("rekylen", {"red": 4, "blue": 5}, 26),
        ("attackboll", {"left": 1, "middle": 0, "right": 0}, 2),
        ("attackboll", {"left": 0, "middle": 0, "right": 1}, 2),
        ("attackboll", {"left": 0, "middle": 12, "right": 0}, 48),
    ],
)
def test_an_outcome_gives_the_challenger_its_points(event, entry, points):
    match = first_heat(event, entry)
    assert match.heats[0].is_over
    assert match.scores == {"Ala": points, "Bo": 0}


def test_the_second_to_the_top_of_vaggen_gets_five():
    match = first_heat("vaggen", {"outcome": "second", "outcome_2": "top"}, players=4)
    assert match.scores == {"Ala": 5, "Bo": 10, "Cy": 0, "Di": 0}


@pytest.mark.parametrize("other", ["top", "second"])
def test_exactly_one_is_first_to_the_top_of_vaggen(other):
    with pytest.raises(Refusal, match="one was first"):
        Scorer(4, ["vaggen"]).match.entering(1, {"outcome": other, "outcome_2": other})


@pytest.mark.parametrize(
    ("event", "entry", "code"),
    [
        ("attackboll", {"left": 0, "middle": 13, "right": 0}, "count_out_of_range"),
        ("attackboll", {"left": 5, "middle": 4, "right": 4}, "too_many"),
        ("attackboll", {"left": -1, "middle": 4, "right": 4}, "count_out_of_range"),
        ("attackboll", {"left": True, "middle": 4, "right": 4}, "count_out_of_range"),
        ("attackboll", {"left": 1, "middle": 4}, "missing_field"),
        ("rekylen", {"red": 5, "blue": 0}, "count_out_of_range"),
        ("rekylen", {"red": 0, "blue": 9}, "count_out_of_range"),
        ("rekylen", {"red": 4, "blue": 6}, "too_many"),
        ("duellen", {"caller": "challenger", "call": "right", "cards_left": 16}, "count_out_of_range"),
        ("duellen", {"caller": "challenger", "call": "right"}, "missing_field"),
        ("ringarna", {"outcome": "flew"}, "not_an_option"),
        ("ringarna", {"points": 10}, "unknown_field"),
        ("vaggen", {"outcome": "second"}, "not_an_option"),
    ],
)
def test_an_impossible_entry_is_refused_with_its_reason(event, entry, code):
    with pytest.raises(Refusal) as refusal:
        first_heat(event, entry)
    assert refusal.value.code == code


def test_every_head_start_from_0_to_30_points():
    printed = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12]
    assert [head_start(difference) for difference in range(31)] == printed + [12] * 7


def test_an_unknown_event_is_refused():
    with pytest.raises(Refusal, match="no event 'chess'"):
        Scorer(2, ["chess"])
