"""Fit how far a round's entries and views are believed: `python -m training.balls.rounds`.

It prints the values for `referee/attackboll/trust.py` that make the true counts of simulated rounds likeliest.
"""

import argparse
from collections.abc import Sequence
from dataclasses import asdict, astuple, replace

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from api.session.games.attackboll.replay import RoundReplay
from referee.attackboll.round import Round
from referee.attackboll.rules import Basket
from referee.attackboll.trust import FITTED, Trust
from simulator.attackboll.arena import Arena, random_style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import hounded_play, random_play
from training.balls.calibrate import report
from vision.arrays import Array
from vision.balls.field import Field

FIRST_SEED = 600_000
"""Far from the seeds of the tests, of the benchmark and of the stills' calibration."""
Watched = tuple[Round, dict[Basket, int]]
"""What the referee saw of a round, and the true counts."""


def watched(seed: int) -> Watched:
    style = random_style(seed, size=(480, 270))
    narrower = np.random.default_rng(seed).uniform(0.8, 1)
    arena = Arena(seed, replace(style, settles=seed % 3 > 0, basket_balls=style.basket_balls * narrower))
    play = hounded_play(seed) if seed % 2 else random_play(seed)
    replay = RoundReplay(RoundFilm(arena, play, fps=12, seed=seed), Field(arena.outlines), play.start)
    for _ in replay.frames():
        pass
    replay.result()
    assert replay.round
    return replay.round, play.counts


def chances(rounds: Sequence[Watched], trust: Trust) -> Array:
    """Baskets × counts."""
    weights = np.array([each for round_, _ in rounds for each in round_.estimate(trust).chances.values()])
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def fit(rounds: Sequence[Watched]) -> Trust:
    truth = np.array([counts[basket] for _, counts in rounds for basket in Basket])

    def shifted(shifts: Array) -> Trust:
        return Trust(*expit(logit(astuple(FITTED)) + shifts).tolist())

    def surprise(shifts: Array) -> float:
        of_truth = chances(rounds, shifted(shifts))[np.arange(len(truth)), truth]
        # A value of which the rounds say little stays near the present one.
        return float(-np.log(of_truth + 1e-3).sum() + shifts @ shifts / 2)

    best = minimize(surprise, np.zeros(len(astuple(FITTED))), method="L-BFGS-B", options={"maxiter": 10, "eps": 0.02})
    report(chances(rounds, shifted(best.x)), truth)
    return shifted(best.x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=110)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for name, value in asdict(fit([watched(FIRST_SEED + seed) for seed in range(options.rounds)])).items():
        print(f"{name} = {value:.2g}")


if __name__ == "__main__":
    main()
