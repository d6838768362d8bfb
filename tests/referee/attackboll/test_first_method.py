"""Rounds as the first release stored them get the counts that it gave, when they are migrated."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.attackboll.facts import (
    Arrival,
    BallEntered,
    Blind,
    Doubt,
    Ending,
    GaveUp,
    Rested,
    Started,
    Strayed,
    TakenOut,
    TakingOut,
)
from referee.attackboll.judge import Setup, judged
from referee.attackboll.migration.counts import missing_counts
from referee.attackboll.round import Phase
from referee.attackboll.rules import BALLS, Basket, Tally
from referee.ledger import Entry, Ledger

LEFT, MIDDLE, RIGHT = Basket


def view(at, count, *, since=None, basket=LEFT, fresh=1, **more):
    seen = count if isinstance(count, Tally) else Tally.exactly(count)
    return at, Rested(basket, at, at - 0.5 if since is None else since, seen, fresh, **more)


def entry(at, arrival=Arrival.LANDED, basket=LEFT):
    return at, BallEntered(basket, arrival, at, at)


def played(*facts, holes=None, close=(MIDDLE, RIGHT)):
    """A round from 0 to 20 s, whose other baskets are seen empty after the buzzer."""
    seen = sorted([*facts, *(view(20.1, 0, basket=each, fresh=0) for each in close)], key=lambda each: each[0])
    timed = [(0.0, Started(countdown_s=0, holes=holes)), *seen]
    ledger = Ledger(Entry(number, *each) for number, each in enumerate(timed, start=1))
    for counted in missing_counts(Setup(), ledger, 40, {}):
        ledger.write(Entry(ledger.last_id + 1, 40, counted))
    return judged(Setup(), ledger).round


def left_of(*facts, **options):
    return played(*facts, **options).result().tallies[LEFT]


def test_the_score_runs_as_balls_land_and_a_view_takes_back_one_that_bounced():
    assert left_of(entry(5)) == Tally.exactly(1)
    assert left_of(entry(5), view(6, 0, fresh=0)) == Tally.exactly(0)


@pytest.mark.parametrize(
    ("lands", "expected"), [(19.5, Tally(2, 2, 2)), (20.6, Tally(1, 1, 1)), (20.05, Tally(1, 1, 2))]
)
def test_a_basket_covered_at_the_buzzer_counts_only_what_landed_in_time(lands, expected):
    assert left_of(entry(4), view(5, 1), entry(lands), view(22, 2, since=18)) == expected


def test_a_ball_that_appeared_unseen_across_the_buzzer_is_unsure():
    tally = left_of(view(22, 1, since=19))
    assert (tally.fewest, tally.most) == (0, 1)


def test_a_ball_lost_under_a_hand_is_sure_only_if_its_place_was_bare_until_then():
    def found(bare_until):
        glimpse = (22, BallEntered(LEFT, Arrival.GLIMPSED, bare_until, 22))
        return left_of(entry(17, Arrival.COVERED), glimpse, view(22.5, 1, since=5))

    assert (found(17), found(6)) == (Tally.exactly(1), Tally(1, 0, 1))


def test_a_ball_glimpsed_before_the_buzzer_is_sure():
    assert left_of(entry(19, Arrival.GLIMPSED), view(22, 1, since=15)) == Tally.exactly(1)


def test_a_ball_that_sinks_into_a_heap_is_counted_from_its_entry():
    heap = [fact for n in (1, 2, 3) for fact in (entry(2 * n), view(2 * n + 0.5, n, can_hide=True))]
    closing = view(20.1, 3, fresh=0, can_hide=True)
    assert left_of(*heap, closing) == Tally.exactly(3)
    assert left_of(*heap, entry(9), view(9.5, 3, can_hide=True), closing) == Tally(4, 3, 4)


def test_a_doubtful_ball_is_not_carried_on_to_later_views():
    assert left_of(entry(2), view(3, Tally(2, 1, 2), can_hide=True), view(20.1, 1, fresh=0, can_hide=True)).count == 1


@pytest.mark.parametrize("holes", [True, None])
def test_balls_that_vanish_down_holes_are_counted_from_their_entries(holes):
    entries = [entry(t, Arrival.VANISHED) for t in (3, 8, 21)]
    assert left_of(*entries, view(21.5, 0, fresh=0), holes=holes) == Tally.exactly(2)


def test_a_ball_lost_under_a_hand_by_a_hole_is_unsure():
    assert left_of(entry(3, Arrival.COVERED), holes=True) == Tally(0, 0, 1)
    assert left_of(entry(3, Arrival.SLIPPED), holes=True) == Tally(1, 0, 1)


def test_one_vanished_ball_does_not_prove_holes():
    assert left_of(entry(3, Arrival.VANISHED), view(20.1, 0, fresh=0)).unsure


def test_the_total_of_twelve_settles_an_unsure_heap():
    heap = view(20.1, Tally(7, 7, 9), since=20, fresh=7, can_hide=True)
    others = [view(10, 5, basket=MIDDLE, fresh=5), view(20.1, 5, basket=MIDDLE, fresh=0)]
    assert left_of(view(15, Tally(7, 7, 9), fresh=7, can_hide=True), heap, *others, close=[RIGHT]) == Tally.exactly(7)


def test_a_basket_never_seen_clear_again_is_unsure():
    round_ = played(view(5, 1), (26, GaveUp()))
    assert (round_.phase(26), round_.result().doubts) == (Phase.DONE, (Doubt.NO_CLEAR_VIEW,))


def test_balls_left_from_before_the_round_do_not_count():
    result = played(view(-1, 2, fresh=2), entry(4), view(5, 3), view(20.1, 3, fresh=0)).result()
    assert (result.tallies[LEFT].count, result.doubts) == (1, (Doubt.NOT_EMPTY,))


def test_more_than_twelve_balls_is_named_and_unsure():
    result = played(view(10, 13, fresh=13), view(20.1, 13, fresh=0)).result()
    assert (result.doubts, result.tallies[LEFT]) == ((Doubt.TOO_MANY,), Tally(13, 12, 13))


def test_the_round_ends_when_the_balls_run_out():
    assert played(view(9, 9, fresh=9), (12, Strayed(2))).ending is Ending.TIME
    round_ = played(view(9, 9, fresh=9), (12, Strayed(3)))
    assert (round_.ending, round_.end) == (Ending.BALLS, 12)


def test_a_lost_camera_makes_every_basket_unsure():
    result = played(view(5, 1), (12, Blind(8, 12)), view(20.1, 1, fresh=0)).result()
    assert result.doubts == (Doubt.CAMERA_LOST,)
    assert all(tally.most > tally.count for tally in result.tallies.values())


def test_taking_out_counts_the_balls_that_were_hidden():
    heap = {"can_hide": True}
    lifts = [view(22, Tally(3, 3, 5), **heap), view(24, Tally(3, 3, 4), **heap), view(26, 2), view(28, 1), view(30, 0)]
    assert left_of((21, TakingOut(LEFT)), *lifts, (31, TakenOut())) == Tally.exactly(4)


_tallies = st.lists(st.integers(0, 8), min_size=3, max_size=3).map(sorted).map(lambda n: Tally(n[1], n[0], n[2]))
_times, _baskets = st.floats(0, 24), st.sampled_from(Basket)
_seen = st.one_of(
    st.builds(entry, _times, st.sampled_from(Arrival), _baskets),
    st.builds(view, _times, _tallies, basket=_baskets, fresh=st.integers(0, 3), can_hide=st.booleans()),
)


@given(st.lists(_seen, max_size=25), st.sampled_from([None, True, False]))
def test_whatever_is_seen_each_count_lies_in_its_range_and_over_twelve_is_never_silent(facts, holes):
    result = played(*facts, holes=holes, close=()).result()
    assert all(0 <= tally.fewest <= tally.count <= tally.most for tally in result.tallies.values())
    assert sum(tally.count for tally in result.tallies.values()) <= BALLS or Doubt.TOO_MANY in result.doubts
