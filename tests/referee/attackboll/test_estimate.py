import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.attackboll.facts import Blind, CountSet, Doubt, GaveUp, Started
from referee.attackboll.judge import Judge, Setup
from referee.attackboll.round import Phase
from referee.attackboll.rules import BALLS, Basket, Tally
from referee.attackboll.weights import FITTED
from referee.ledger import Entry
from referee.refusal import Refusal
from tests.referee.attackboll.rounds import entry, left_of, one_by_one, played, view

LEFT, MIDDLE, RIGHT = Basket


def test_the_score_runs_as_balls_land_and_a_view_takes_back_one_that_bounced():
    assert left_of(entry(5)).count == 1
    assert left_of(entry(5), view(6, 0, changed=False), holes=False) == Tally.exactly(0)


@pytest.mark.parametrize(("lands", "count", "unsure"), [(19.3, 2, False), (20.7, 1, False), (20.02, 1, True)])
def test_a_basket_covered_at_the_buzzer_counts_only_what_landed_in_time(lands, count, unsure):
    tally = left_of(*one_by_one([1]), entry(lands), view(22, 2, fresh=1, since=18))
    assert (tally.count, tally.unsure) == (count, unsure)


def test_a_ball_that_appeared_unseen_across_the_buzzer_is_unsure_unless_it_was_glimpsed_before():
    found = view(21, 1, fresh=1, since=19)
    assert (left_of(found).fewest, left_of(found).most) == (0, 1)
    assert left_of(view(19.8, 1, covered=True), found).count == 1


def test_discs_that_bury_each_other_are_counted_as_they_land():
    heap = one_by_one([1, 2, 3, 3, 4, 4], hidden=0.7)
    assert left_of(*heap, view(20.1, 4, hidden=0.7, changed=False, since=20)).count == 6


def test_a_ball_that_was_not_seen_on_its_way_counts_once_it_lies_there():
    again = [view(t, [0.9, 0.999], changed=False, since=t) for t in (14, 20.1)]
    assert left_of(view(3, [0.9]), entry(5), view(5.5, [0.9, 0.999], fresh=1), *again).count == 2


def test_a_ball_that_one_basket_surely_lacks_has_gone_into_the_heap_in_the_other():
    def heap(*elsewhere):
        own = [*one_by_one([1, 2, 3]), view(12, 3, hidden=0.4), view(20.1, 3, hidden=0.4, changed=False)]
        return left_of(entry(11, (0.45, 0.54, 0)), *own, *elsewhere, close=[RIGHT])

    assert heap(view(20.1, 0, basket=MIDDLE, changed=False)) == Tally.exactly(4)
    assert heap(view(20.1, 1, basket=MIDDLE, fresh=1, since=10)).count == 3


def test_a_persons_count_of_one_hole_settles_the_other_that_the_ball_may_have_gone_down():
    either = entry(5, (0.5, 0.5, 0))
    assert left_of(either, holes=True).unsure
    assert [left_of(either, (21, CountSet(MIDDLE, n)), holes=True) for n in (0, 1)] == [Tally(1, 1, 1), Tally(0, 0, 0)]


def test_a_last_view_that_disagrees_with_the_running_count_is_unsure():
    agreeing = left_of(*one_by_one([1, 2, 3]), view(20.1, 3, changed=False, since=20))
    assert agreeing == Tally.exactly(3)
    assert left_of(*one_by_one([1, 2, 3]), view(20.1, 2, fresh=0, since=15)).unsure


def test_a_doubtful_ball_does_not_grow_sure_by_being_looked_at_again():
    again = [view(t, [0.5], changed=False) for t in (8, 11, 14, 17, 20.1)]
    assert left_of(entry(4, 0.6), view(5, [0.5]), *again).unsure


@pytest.mark.parametrize("holes", [True, None])
def test_balls_that_vanish_down_holes_are_counted_from_their_entries(holes):
    facts = [fact for t in (3, 8, 21) for fact in (entry(t), view(t + 0.5, 0, changed=False))]
    assert left_of(*facts, holes=holes) == Tally.exactly(2)


def test_a_ball_lost_under_a_hand_by_a_hole_is_unsure():
    assert left_of(entry(3, 0.3), holes=True) == Tally(0, 0, 1)
    assert left_of(entry(3, 0.7), holes=True) == Tally(1, 0, 1)


def test_one_vanished_ball_does_not_prove_holes():
    assert left_of(entry(3, 0.9), view(20.1, 0, changed=False)).unsure


def test_the_total_of_twelve_settles_an_unsure_heap():
    def heap(elsewhere):
        own = [view(15, 7, hidden=0.5), view(20.1, 7, hidden=0.5, changed=False, since=20)]
        entries = [entry(t, 0.7) for t in range(1, 10)]
        return left_of(*entries, *own, (21, CountSet(MIDDLE, elsewhere)), close=[RIGHT])

    assert (heap(2).unsure, heap(5)) == (True, Tally.exactly(7))


def test_a_blind_spell_leaves_a_doubt_and_earns_only_what_later_views_show():
    blind = (12, Blind(2, 12))
    assert left_of(blind, view(13, 2, fresh=2), view(20.1, 2, changed=False, since=20)) == Tally(2, 2, 3)
    result = played(blind, view(20.1, 0, changed=False), holes=True).result()
    assert (result.points, result.doubts, result.tallies[LEFT].unsure) == (0, (Doubt.CAMERA_LOST,), True)


def test_a_basket_never_seen_clear_again_is_unsure():
    round_ = played(*one_by_one([1]), view(25, 0, covered=True), (26, GaveUp()))
    assert (round_.phase(26), round_.result().doubts) == (Phase.DONE, (Doubt.NO_CLEAR_VIEW,))


def test_balls_left_from_before_the_round_do_not_count():
    result = played(view(-0.5, 2), entry(4), view(5, 3, fresh=1), view(20.1, 3, changed=False)).result()
    assert (result.tallies[LEFT].count, result.doubts) == (1, (Doubt.NOT_EMPTY,))


def test_a_thirteenth_ball_cannot_be_entered_beside_those_that_the_camera_is_sure_of():
    judge = Judge(Setup())
    judge.hear(Entry(1, 0, Started(countdown_s=0)))
    for number, (t, fact) in enumerate([*one_by_one(range(1, 9)), view(20.1, 8, changed=False)], start=2):
        judge.hear(Entry(number, t, fact))
    judge.check(30, CountSet(MIDDLE, 4))
    with pytest.raises(Refusal, match="not 13"):
        judge.check(30, CountSet(MIDDLE, 5))


_times, _baskets = st.floats(0, 24), st.sampled_from(Basket)
_views = st.builds(
    view,
    _times,
    st.lists(st.floats(0, 1), max_size=8),
    basket=_baskets,
    fresh=st.none() | st.integers(0, 3),
    hidden=st.floats(0, 3),
    changed=st.booleans(),
    covered=st.booleans(),
)
_seen = st.builds(entry, _times, st.floats(0, 1), _baskets) | _views


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(_seen, max_size=14), st.sampled_from([None, True, False]))
def test_whatever_is_seen_each_count_lies_in_its_range_and_over_twelve_is_never_silent(facts, holes):
    result = played(*facts, holes=holes, close=()).result()
    assert all(0 <= tally.fewest <= tally.count <= tally.most for tally in result.tallies.values())
    assert sum(tally.count for tally in result.tallies.values()) <= BALLS or Doubt.TOO_MANY in result.doubts


def test_a_ball_that_came_unseen_mostly_before_the_buzzer_is_counted_and_one_mostly_after_it_is_not():
    assert left_of(view(19, 0, changed=False), view(21, 1, fresh=1, since=19)).count == 1
    assert left_of(view(19.9, 0, changed=False), view(22, 1, fresh=1, since=19.9)).count == 0


def test_balls_that_roll_in_one_basket_are_not_taken_for_buried_ones_in_another():
    def probability_of_three(fresh_elsewhere):
        elsewhere = [view(2 * n, n, fresh=fresh_elsewhere(n), basket=MIDDLE) for n in range(1, 7)]
        left = [*one_by_one([1, 2]), entry(15, 0.6), view(17, 3, fresh=2, hidden=0.1)]
        counts = played(*elsewhere, *left, view(20.1, 3, changed=False, hidden=0.1), close=[RIGHT]).estimate(FITTED, {})
        return counts[LEFT][3] / sum(counts[LEFT])

    assert 1 - probability_of_three(lambda n: n) < (1 - probability_of_three(lambda n: 1)) * 0.75


def test_a_ball_that_shows_in_a_holes_mouth_may_have_gone_down_it_but_not_twice():
    glimpse, gone = view(5, 1, covered=True), view(20.1, 0, changed=False)
    unseen = left_of(glimpse, gone, holes=True)
    assert (unseen.fewest, unseen.most) == (0, 1)
    assert left_of(glimpse, entry(4.9), gone, holes=True) == Tally.exactly(1)
