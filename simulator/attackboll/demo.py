"""The demo's round: balls that land, one blocked, one that bounces out, a nudge, and one that comes too late."""

from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Guard, Nudge, Outcome, Play, Throw

START_S = 3.0
_THROWS = (
    (1.3, Basket.MIDDLE, Outcome.STAYS, Basket.LEFT),
    (3.1, Basket.LEFT, Outcome.STAYS, Basket.MIDDLE),
    (4.9, Basket.MIDDLE, Outcome.BLOCKED, Basket.MIDDLE),
    (6.8, Basket.RIGHT, Outcome.STAYS, Basket.MIDDLE),
    (8.7, Basket.MIDDLE, Outcome.STAYS, Basket.RIGHT),
    (10.8, Basket.RIGHT, Outcome.BOUNCES, Basket.LEFT),
    (12.7, Basket.LEFT, Outcome.STAYS, Basket.RIGHT),
    (14.7, Basket.MIDDLE, Outcome.STAYS, Basket.LEFT),
    (16.7, Basket.RIGHT, Outcome.STAYS, Basket.MIDDLE),
    (18.6, Basket.MIDDLE, Outcome.STAYS, Basket.RIGHT),
    (20.9, Basket.LEFT, Outcome.STAYS, Basket.MIDDLE),
)
"""Seconds into the round, the basket aimed at, what comes of it, and the basket guarded."""


def demo_round() -> RoundFilm:
    throws = tuple(Throw(START_S + t, basket, outcome) for t, basket, outcome, _ in _THROWS)
    guards = (*(Guard(START_S + t - 0.45, guarded) for t, _, _, guarded in _THROWS), Guard(START_S + 21.8, None))
    play = Play(throws, guards, nudges=(Nudge(START_S + 9.6, 14, -8, 1.5),), start=START_S, length_s=START_S + 23.5)
    film = RoundFilm(Arena(1, Style(ball_px=38)), play, fps=20)
    film.name = "demo"
    return film
