"""A round's clock goes by real time, also while the referee is stopped."""

import time
from functools import partial
from types import SimpleNamespace

import pytest

from api.session.games.attackboll import AttackbollReferee
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Play, Throw
from vision.balls.field import Field
from vision.sources.frame import Frame


@pytest.fixture
def real(monkeypatch):
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr("api.session.game.time", SimpleNamespace(time=lambda: clock.now))
    return clock


def round_after_restart(evening, real, game, away_s):
    """The referee stops with eighteen seconds of a round left."""
    evening.begin(game, "Ala", "Bo", **({"events": ["attackboll"]} if game == "gladiatorerna" else {}))
    evening.tell("attackboll/round/start")
    evening.wait(5)
    real.now += 5 + away_s
    return evening.restart()["attackboll"]["round"]


@pytest.mark.parametrize("game", ["attackboll", "gladiatorerna"])
@pytest.mark.parametrize(
    ("away_s", "phase", "left_s"), [(7, "running", 11), (19, "done", 0), (86_400, "done", 0), (-3600, "running", 18)]
)
def test_the_time_away_is_taken_off_the_round(evening, real, game, away_s, phase, left_s):
    round_ = round_after_restart(evening, real, game, away_s)
    assert (round_["phase"], round_["seconds_left"]) == (phase, pytest.approx(left_s))


def test_game_time_stands_still_between_rounds(evening, real):
    round_after_restart(evening, real, "attackboll", 30)
    before = evening.session.in_play().now
    real.now += 3600
    evening.restart()
    assert evening.session.in_play().now == before


@pytest.mark.slow
@pytest.mark.parametrize(("back_at", "sure_of_it"), [(18, True), (24.5, False)], ids=["in time", "after the buzzer"])
def test_a_ball_after_the_true_buzzer_is_not_taken_for_a_sure_one(evening, real, back_at, sure_of_it):
    """The round is from second 3 to 23. The referee is away from 6 on, and the second ball falls at 23.6."""
    play = Play((Throw(4, Basket.LEFT), Throw(23.6, Basket.MIDDLE)), length_s=28)
    film = RoundFilm(Arena(2, Style(size=(480, 270), ball_px=22)), play, fps=8)

    def show(start, end):
        for frame in range(round(8 * start), round(8 * end)):
            real.now = began + frame / 8
            evening.session.do(partial(evening.session.in_play().see, Frame(film.picture(frame / 8), frame / 8)))

    began = real.now
    evening.begin("attackboll", "Ala", "Bo")
    evening.session.ask(AttackbollReferee, lambda each: each.use(Field(film.arena.outlines, empty=film.arena.empty)))
    evening.tell("attackboll/round/start")
    show(0, 6)
    real.now = began + back_at
    evening.restart()
    show(back_at, 28)
    round_ = evening.state()["attackboll"]["round"]
    assert (round_["phase"], round_["counts"]["left"], round_["ranges"]["middle"][0]) == ("done", 1, 0)
    assert round_["counts"]["middle"] == 0 or not sure_of_it
