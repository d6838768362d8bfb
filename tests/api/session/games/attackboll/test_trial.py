"""What the trial of one ball in each basket finds out, from pixels."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from api.session.game import GameSession
from api.session.games.attackboll.referee import AttackbollReferee
from api.session.table_config import TableConfig
from referee.attackboll.judge import Setup
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Play, Throw
from vision.balls.field import Field
from vision.sources.frame import Frame

pytestmark = pytest.mark.slow

LEFT, MIDDLE, RIGHT = Basket
SMALL = Style(size=(480, 270), ball_px=22)


class Trying:
    def __init__(self, field):
        self.game = GameSession.begin(AttackbollReferee.name, Setup(), TableConfig())
        self.game.referee.use(field)
        self.game.referee.try_balls(on=True)
        self.frames = 0

    def shown(self, pictures, fps=10):
        """The verdicts after these pictures."""
        for picture in pictures:
            self.game.see(Frame(picture, self.frames / fps))
            self.frames += 1
        self.state = self.game.referee.state().attackboll
        return list(self.state.trial.baskets.values())


def test_a_basket_with_three_balls_is_not_counted_until_one_is_left():
    arena, heap = Arena(2, SMALL), []
    for _ in range(3):
        heap.append(arena.dropped(LEFT, heap))
    trying = Trying(Field(arena.outlines, empty=arena.empty))
    trying.shown([arena.empty] * 3)
    verdicts = [trying.shown([arena.picture(heap[:balls])] * 12)[0] for balls in (3, 1, 2, 1, 0)]
    assert verdicts == ["several", "counted", "several", "counted", "counted"]


def test_what_passes_for_a_ball_for_a_moment_is_not_counted():
    arena = Arena(2, SMALL)
    trying = Trying(Field(arena.outlines, empty=arena.empty, holes=False))
    glimpse = [arena.picture([arena.dropped(LEFT, [])])] * 3
    assert "counted" not in trying.shown([arena.empty] * 3 + glimpse + [arena.empty] * 6)


@pytest.mark.parametrize("seed", [2, 8])
def test_the_blotches_of_a_dark_picture_are_not_counted(seed):
    arena, rng = Arena(seed, replace(SMALL, brightness=0.02, any_colours=True)), np.random.default_rng(seed)

    def blotched():
        noise = cv2.GaussianBlur(rng.standard_normal(arena.empty.shape, np.float32), (0, 0), 2.5)
        return cv2.add(arena.empty, 24 * noise, dtype=cv2.CV_8U)

    trying = Trying(Field(arena.outlines, empty=blotched()))
    assert "counted" not in trying.shown(blotched() for _ in range(40))


@pytest.mark.parametrize("holes", [False, True], ids=["baskets", "holes"])
def test_the_trial_finds_out_whether_the_baskets_swallow_balls(holes):
    throws = tuple(Throw(1.5 + 2 * n, basket) for n, basket in enumerate(Basket))
    film = RoundFilm(Arena(2, replace(SMALL, holes=holes)), Play(throws, length_s=8.5), fps=15)
    trying = Trying(Field(film.arena.outlines, empty=film.arena.empty))
    assert trying.shown((frame.picture for frame in film.frames()), fps=15) == ["counted"] * 3
    assert trying.state.field.holes is holes
    assert [each.code for each in trying.state.trial.advice] == ["trial_holes"] * holes
