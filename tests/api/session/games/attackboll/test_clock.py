"""A round's clock goes by real time, also while the referee is stopped."""

import time
from types import SimpleNamespace

import pytest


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
