import numpy as np

from simulator.attackboll.arena import Arena, Style
from vision.balls.field import Field
from vision.balls.finder import Ball
from vision.balls.sizing import FIRM_EVIDENCE, SizeEstimator, measure


def peak(width, real):
    return Ball(np.zeros(2), width, real, -9, 1, 1, 1, 1, np.zeros(2), np.zeros((1, 3)))


def test_a_round_takes_its_size_from_a_plain_ball_and_not_from_the_grain_of_a_dark_basket():
    assert measure([24, 12], lambda _: [peak(12, real=3)], FIRM_EVIDENCE) is None
    assert round(measure([24, 12], lambda _: [peak(12, real=3), peak(24, real=7)], FIRM_EVIDENCE)) == 24


def test_measuring_is_given_up_where_it_keeps_failing_until_a_ball_comes():
    gauge = SizeEstimator(Field(Arena(1, Style(size=(480, 270))).outlines))
    for _ in range(20):
        gauge.measure(lambda: None)
    assert (gauge.measure(lambda: 24.0), gauge.measured) == (False, None)
    gauge.allow(1)
    assert (gauge.measure(lambda: 24.0), gauge.measured) == (True, 24.0)
