"""A round's clock and what people say of it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.attackboll.facts import (
    Blind,
    CountSet,
    Doubt,
    Ending,
    LaidOut,
    Pictured,
    SpadesTouched,
    Started,
    Stopped,
    Strayed,
    TakenOut,
    TakingOut,
)
from referee.attackboll.judge import Judge, Setup, judged
from referee.attackboll.round import Phase, Result, Round
from referee.attackboll.rules import Basket, Tally, points, within_twelve
from referee.ledger import Entry, Ledger, Redo, Undo
from referee.players import Player
from referee.refusal import Refusal
from tests.referee.attackboll.rounds import entry, left_of, one_by_one, played, view

LEFT, MIDDLE, RIGHT = Basket


def test_the_middle_basket_is_worth_four_and_the_sides_two():
    assert points({LEFT: Tally.exactly(1), MIDDLE: Tally.exactly(2), RIGHT: Tally.exactly(3)}) == 16


def test_the_clock_counts_down_runs_twenty_seconds_and_waits_for_a_view():
    round_ = Round(1, 10.0, Started())
    phases = [round_.phase(t) for t in (12.9, 13, 32.9, 33)]
    assert phases == [Phase.COUNTDOWN, Phase.RUNNING, Phase.RUNNING, Phase.COUNTING]
    for basket in Basket:
        round_.hear(*view(33.2, 0, basket=basket))
    assert round_.phase(33.2) is Phase.DONE


def test_more_than_twelve_balls_is_named_and_unsure():
    elsewhere = [
        each
        for n in range(1, 8)
        for each in (entry(2 * n + 1, basket=MIDDLE), view(2 * n + 1.5, n, fresh=1, basket=MIDDLE))
    ]
    closing = view(20.1, 6, changed=False), view(20.1, 7, changed=False, basket=MIDDLE)
    result = played(*one_by_one(range(1, 7)), *elsewhere, *closing, close=[RIGHT]).result()
    assert (result.doubts, result.tallies[LEFT].unsure) == ((Doubt.TOO_MANY,), True)


def test_the_round_ends_when_the_balls_run_out():
    five = one_by_one(range(1, 6))
    assert played(*five, (12, Strayed(6))).ending is Ending.TIME
    round_ = played(*five, (12, Strayed(7)))
    assert (round_.ending, round_.end) == (Ending.BALLS, 12)


def test_a_lost_camera_makes_every_basket_unsure():
    result = played(*one_by_one([1]), (12, Blind(8, 12)), view(20.1, 1, changed=False)).result()
    assert result.doubts == (Doubt.CAMERA_LOST,)
    assert all(tally.most > tally.count for tally in result.tallies.values())


def test_a_persons_count_stands_whatever_the_camera_says_later():
    assert left_of((21, CountSet(LEFT, 4)), view(22, 1)) == Tally.exactly(4)


def test_a_foul_costs_a_ball_only_if_one_is_struck():
    seen = (*one_by_one([1, 2]), view(20.1, 2, changed=False))
    assert [left_of(*seen, (7, SpadesTouched(strike))).count for strike in (None, LEFT)] == [2, 1]


def test_a_round_that_was_not_filmed_holds_whatever_people_leave_room_for():
    round_ = Round(1, 0.0, Started(filmed=False))
    round_.hear(30, CountSet(MIDDLE, 9))
    assert (round_.result().tallies[LEFT], round_.result().doubts) == (Tally(0, 0, 3), (Doubt.NOT_FILMED,))


def test_a_stored_count_gives_way_to_a_person_and_to_nothing_that_is_seen_later():
    round_ = played(*one_by_one([1, 2]), view(20.1, 2, changed=False))
    round_.hear(21, round_.count())
    round_.hear(*view(22, 5, fresh=3))
    round_.hear(23, Blind(0, 23))
    round_.hear(24, CountSet(MIDDLE, 1))
    assert round_.result() == Result({LEFT: Tally.exactly(2), MIDDLE: Tally.exactly(1), RIGHT: Tally.exactly(0)}, ())


def test_what_was_seen_while_a_round_was_undone_does_not_become_that_rounds():
    facts = [Started(), Started(), Undo(2), Pictured(), Redo(2)]
    ledger = Ledger(Entry(number, 30.0 * number, fact) for number, fact in enumerate(facts, start=1))
    assert [each.pictured for each in judged(Setup(), ledger).rounds] == [4, None]


def test_taking_out_counts_the_balls_that_were_hidden():
    lifts = [view(22, 3, hidden=1), view(24, 3, hidden=0.5, fresh=1), view(26, 2), view(28, 1), view(30, 0)]
    assert left_of((21, TakingOut(LEFT)), *lifts, (31, TakenOut())) == Tally.exactly(4)


def test_taking_out_of_a_hole_counts_the_balls_laid_beside_it():
    facts = [(21, TakingOut(LEFT)), (25, LaidOut(3))]
    assert left_of(*facts, (26, TakenOut()), holes=True) == Tally.exactly(3)
    assert left_of(*facts, (26, TakenOut(keep=False)), holes=True) == Tally.exactly(0)


@pytest.mark.parametrize(
    ("t", "fact", "code"),
    [
        (5, Started(), "round_running"),
        (5, CountSet(LEFT, 1), "round_running"),
        (30, Stopped(), "round_over"),
        (30, CountSet(LEFT, 13), "too_many_balls"),
        (30, CountSet(LEFT, -1), "too_many_balls"),
        (30, SpadesTouched(LEFT), "no_ball_to_strike"),
        (30, TakenOut(), "not_taking_out"),
    ],
)
def test_what_cannot_be_said_is_refused(t, fact, code):
    judge = Judge(Setup())
    judge.hear(Entry(1, 0, Started()))
    with pytest.raises(Refusal) as refusal:
        judge.check(t, fact)
    assert refusal.value.code == code


def test_an_undone_round_takes_its_counts_with_it():
    setup = Setup((Player("Ala"), Player("Bo")))
    facts = [Started(0), CountSet(LEFT, 1), Started(1), CountSet(LEFT, 5), Undo(3)]
    ledger = Ledger(Entry(number, 30.0 * number, fact) for number, fact in enumerate(facts, start=1))
    assert (judged(setup, ledger).scores(), judged(setup, ledger).next_player) == ({"Ala": 2, "Bo": 0}, 1)
    ledger.write(Entry(6, 200, Redo(3)))
    assert judged(setup, ledger).scores() == {"Ala": 2, "Bo": 10}


_tallies = st.lists(st.integers(0, 8), min_size=3, max_size=3).map(sorted).map(lambda n: Tally(n[1], n[0], n[2]))


@given(st.fixed_dictionaries(dict.fromkeys(Basket, _tallies)))
def test_twelve_only_narrows_ranges(tallies):
    for basket, tally in within_twelve(tallies).items():
        assert tallies[basket].fewest == tally.fewest <= tally.count <= tally.most <= tallies[basket].most


@pytest.mark.parametrize(("t", "phase"), [(2.99, Phase.COUNTDOWN), (3.0, Phase.RUNNING), (3.01, Phase.RUNNING)])
def test_a_stop_cancels_a_round_only_in_its_countdown(t, phase):
    round_ = Round(1, 0.0, Started(countdown_s=3))
    assert round_.phase(t) is phase
    round_.hear(t, Stopped())
    assert round_.cancelled == (phase is Phase.COUNTDOWN)
    assert round_.result().points == 0
