"""Fit how far a round's tips and views are believed: `python -m training.balls.rounds`.

It prints the values for `referee/attackboll/weights.py` that make the true counts of simulated rounds likeliest.
"""

import argparse
from collections.abc import Sequence
from dataclasses import asdict, astuple, replace

import cv2
import numpy as np
from scipy.optimize import approx_fprime, least_squares
from scipy.special import expit, logit

from api.session.games.attackboll.replay import RoundReplay
from referee.attackboll.round import Round
from referee.attackboll.rules import Basket
from referee.attackboll.weights import FITTED, Weights
from simulator.attackboll.arena import Arena, random_style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import random_play
from training.balls.calibrate import report
from vision.arrays import Array
from vision.balls.field import Field

FIRST_SEED = 600_000
"""Far from the seeds of the tests, of the benchmark and of the stills' calibration."""
Watched = tuple[Round, dict[Basket, int]]
"""What the referee saw of a round, and the true counts."""


def film_of(seed: int) -> RoundFilm:
    """Every other one has holes. The others have narrow baskets, so that their heaps are deep."""
    style = random_style(seed, holes=seed % 2 == 0, size=(400, 240))
    narrower = 1 if style.holes else np.random.default_rng(seed).uniform(0.75, 1)
    arena = Arena(seed, replace(style, settles=seed % 8 > 1, basket_balls=style.basket_balls * narrower))
    return RoundFilm(arena, random_play(seed), fps=15, seed=seed)


def watched(film: RoundFilm) -> Watched:
    replay = RoundReplay(film, Field(film.arena.outlines), film.play.start)
    for _ in replay.frames():
        pass
    replay.result()
    assert replay.round
    return replay.round, film.play.counts


def probabilities(rounds: Sequence[Watched], weights: Weights) -> Array:
    """Baskets × counts."""
    return np.array([each for round_, _ in rounds for each in round_.estimate(weights, {}).values()])


def fit(rounds: Sequence[Watched], iterations: int = 4) -> Weights:
    truth = np.array([counts[basket] for _, counts in rounds for basket in Basket])

    def shifted(shifts: Array) -> Weights:
        return Weights(*expit(logit(astuple(FITTED)) + shifts).tolist())

    def residuals(shifts: Array) -> Array:
        """Half their squares add up to the surprise, so Gauss-Newton needs only a few of these dear steps."""
        of_truth = probabilities(rounds, shifted(shifts))[np.arange(len(truth)), truth]
        # A value of which the rounds say little stays near the present one.
        return np.asarray(np.r_[np.sqrt(-2 * np.log(0.99 * of_truth + 1e-3)), shifts])

    start = np.zeros(len(astuple(FITTED)))
    best = least_squares(residuals, start, lambda at: approx_fprime(at, residuals, 0.1), max_nfev=iterations, verbose=2)
    report(probabilities(rounds, shifted(best.x)), truth)
    return shifted(best.x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=110)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name, value in asdict(fit([watched(film_of(FIRST_SEED + seed)) for seed in range(options.rounds)])).items():
        print(f"{name} = {value:.2g}")


if __name__ == "__main__":
    main()
