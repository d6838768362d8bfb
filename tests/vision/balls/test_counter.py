from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.attackboll.rules import Basket, Tally
from referee.refusal import Refusal
from simulator.attackboll.arena import DISCS, Arena, Style, linear
from vision.balls.counter import Counter
from vision.balls.cushions import count_cushions
from vision.balls.field import Field
from vision.balls.sizing import sample_at
from vision.balls.window import unmoved

LEFT, MIDDLE, RIGHT = Basket
SMALL = Style(size=(480, 270), ball_px=22)


def tallies(field, picture):
    counter = Counter(field)
    return [heap.tally for heap in counter.count(counter.locate(picture)).values()]


def counts(arena, picture):
    return [tally.count for tally in tallies(Field(arena.outlines, empty=arena.empty), picture)]


def in_a_row(arena, basket, colours):
    hollow, step = arena.hollows[basket], arena.style.ball_px
    spots = [(hollow.x + across * step, hollow.y + down * step) for down in (-0.5, 0.5) for across in (-1, 0, 1)]
    return [arena.ball_at(at, colour) for at, colour in zip(spots, colours, strict=False)]


@pytest.mark.parametrize(
    "changes",
    [{}, {"ball_px": 14}, {"brightness": 0.08}, {"squareness": 10, "oblong": 1.4}, {"printed": False}],
    ids=["plain", "14 px", "dim", "oblong", "three cups"],
)
def test_blue_balls_count_but_not_red_ones_those_on_rims_or_print(changes):
    arena = Arena(2, replace(SMALL, **changes))
    assert counts(arena, arena.still({LEFT: 4, MIDDLE: 0, RIGHT: 2}, red=2, on_rims=3).picture) == [4, 0, 2]


@pytest.mark.parametrize(
    ("colour", "changes"),
    [
        ((15, 25, 75), {"brightness": 0.3, "warmth": 0.35, "depth": 1.6, "ambient": 0.3, "noise": 4}),
        ((150, 205, 245), {"warmth": -0.15, "lean": (0.2, -0.3)}),
        ((240, 215, 40), {}),
    ],
    ids=["navy in a deep well under a dim warm lamp", "sky blue under a cold one", "yellow"],
)
def test_the_colour_is_taken_from_the_table(colour, changes):
    arena = Arena(9, replace(SMALL, **changes))
    arena.blue = linear(*colour)
    picture = arena.noisy(arena.still({LEFT: 5, RIGHT: 1}, red=2).picture)
    assert counts(arena, picture) == [5, 0, 1]


def test_a_basket_that_holds_something_unknown_is_never_surely_empty():
    arena = Arena(4, replace(SMALL, printed=False))
    picture, (x, y) = arena.empty.copy(), (int(arena.hollows[LEFT].x), int(arena.hollows[LEFT].y))
    cv2.drawMarker(picture, (x, y), (150, 60, 20), cv2.MARKER_TILTED_CROSS, 30, 7)
    left, middle, _ = tallies(Field(arena.outlines, empty=arena.empty), picture)
    assert (left.unsure, middle) == (True, Tally.exactly(0))


def test_discs_that_lie_on_each_other_are_told_apart():
    arena = Arena(3, replace(SMALL, make=DISCS))
    hollow = arena.hollows[MIDDLE]
    discs = [replace(arena.ball_at((hollow.x + 13 * n, hollow.y + 5 * n * n)), z=4 * n + 4) for n in (-1, 0, 1)]
    assert counts(arena, arena.picture(discs)) == [0, 3, 0]


def test_an_empty_field_is_surely_empty():
    arena = Arena(1, SMALL)
    assert tallies(Field(arena.outlines, empty=arena.empty), arena.empty) == [Tally.exactly(0)] * 3


def test_a_printed_dot_like_a_ball_does_not_count():
    arena = Arena(4, replace(SMALL, printed=False))
    dot = np.array([arena.hollows[LEFT].x, arena.hollows[LEFT].y]).astype(int).tolist()
    empty, picture = arena.empty.copy(), arena.still({RIGHT: 2}).picture
    for each in (empty, picture):
        cv2.circle(each, dot, 11, (210, 90, 30), -1, cv2.LINE_AA)
    assert [tally.count for tally in tallies(Field(arena.outlines, empty=empty), picture)] == [0, 0, 2]


def test_a_ball_in_the_next_basket_is_not_counted_in_this_one_too():
    arena = Arena(4, replace(SMALL, printed=False))
    middle = arena.outlines[MIDDLE]
    balls = [arena.ball_at((middle[:, 0].min() + 13, middle[:, 1].mean()))]
    wall_to_wall = middle - (np.ptp(middle[:, 0]) + 2, 0)
    field = Field({**arena.outlines, LEFT: wall_to_wall}, empty=arena.empty)
    assert [tally.count for tally in tallies(field, arena.picture(balls))] == [0, 1, 0]


def test_a_heap_that_hides_balls_is_unsure():
    arena = Arena(5, replace(SMALL, make=DISCS, basket_balls=2.8))
    still = arena.still({MIDDLE: 11})
    tally = tallies(Field(arena.outlines, empty=arena.empty), still.picture)[1]
    assert still.visible[MIDDLE] < 11
    assert tally.most > tally.count


@pytest.mark.parametrize(("right", "degrees"), [(9, 2), (60, -8)], ids=["nudged", "shoved"])
def test_the_baskets_follow_the_field(right, degrees):
    arena = Arena(6, replace(SMALL, size=(640, 360)))
    move = cv2.getRotationMatrix2D((320, 180), degrees, 1)
    move[:, 2] += right, -right / 2
    picture = cv2.warpAffine(arena.still({LEFT: 3, MIDDLE: 1, RIGHT: 4}).picture, move, (640, 360))
    assert counts(arena, picture) == [3, 1, 4]


def test_a_click_teaches_a_colour_apart_from_its_near_neighbour():
    arena = Arena(7, replace(SMALL, printed=False))
    orange, red = linear(235, 95, 25), linear(200, 38, 25)
    balls = in_a_row(arena, LEFT, [orange] * 4) + in_a_row(arena, RIGHT, [red, red, orange, red, red])
    picture, field = arena.picture(balls), Field(arena.outlines)
    sample = sample_at(picture, np.array([balls[0].x + 2, balls[0].y]), field, unmoved())
    assert sample.width == pytest.approx(22, rel=0.15)
    assert [tally.count for tally in tallies(replace(field, sample=sample), picture)] == [4, 0, 1]


@pytest.mark.parametrize("colour", [(235, 210, 60), (240, 235, 225), (40, 35, 35)], ids=["yellow", "white", "black"])
def test_a_click_on_a_plain_sweet_in_a_row_of_them_is_taken_at_its_word(colour):
    picture, middles = np.full((160, 480, 3), 175, np.uint8), [(x, 80) for x in range(45, 140, 30)]
    for middle in middles:
        cv2.ellipse(picture, middle, (15, 13), 0, 0, 360, colour[::-1], -1, cv2.LINE_AA)
    square = np.array([(15, 10), (160, 10), (160, 150), (15, 150)], float)
    field = Field({basket: square + np.array([150 * n, 0]) for n, basket in enumerate(Basket)})
    sample = sample_at(picture, np.array(middles[1], float), field, unmoved())
    assert (sample.width, sample.colour.rgb) == (pytest.approx(28, rel=0.2), pytest.approx(colour, abs=12))


@pytest.mark.parametrize("click", [(20, 20), (900, 20)])
def test_a_click_on_no_ball_is_refused(click):
    arena = Arena(7, replace(SMALL, printed=False))
    with pytest.raises(Refusal, match="point at the middle of a ball"):
        sample_at(arena.empty, np.array(click), Field(arena.outlines), unmoved())


def test_red_and_blue_cushions_are_counted_in_an_area():
    arena = Arena(8, replace(SMALL, printed=False, make=DISCS))
    colours = [arena.red, arena.blue, arena.blue, arena.red, arena.blue, arena.blue]
    picture = arena.picture([arena.ball_at((40 + 30 * n, 45), colour) for n, colour in enumerate(colours)])
    found = count_cushions(picture, np.array([(15, 10), (175, 10), (175, 80), (15, 80)], float))
    assert (found.red.count, found.blue.count) == (2, 3)
