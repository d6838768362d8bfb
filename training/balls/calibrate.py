"""Fit the weights that turn the ball net's planes into chances: `python -m training.balls.calibrate`.

They are chosen to make the true counts likeliest, on fields that the net was not trained on. It needs no torch.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.stats import poisson

from models.runtime import FOLDER
from referee.attackboll.chances import SURE
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, random_style
from vision.arrays import Array
from vision.balls.counter import hiding_in, look_into
from vision.balls.finder import View
from vision.balls.odds import Odds
from vision.balls.window import depth_in

FIRST_SEED = 500_000
"""Far from the seeds of the tests and of the benchmark."""
MOST_PEAKS = 24
START = Odds(8, 0.3, 3, 1, 8, 1.5, 1.5, 1, 5, 0.05, 1, 1.2, 0.6)
"""A weight of which the fields say little stays near its start."""


class Baskets(NamedTuple):
    peaks: Array
    """Mass, sharpness, showing, new, inside and depth × baskets × `MOST_PEAKS`."""
    hiding: Array
    counts: Array


def seen_baskets(seed: int) -> Iterator[tuple[Array, tuple[float, float], int]]:
    rng, arena = np.random.default_rng(seed), Arena(seed, random_style(seed, size=(480, 240)))
    empty = View.unmoved(arena.noisy(arena.empty)) if rng.random() < 0.85 else None
    for _ in range(3):
        counts = arena.random_counts()
        view = View.unmoved(arena.noisy(arena.still(counts, on_rims=int(rng.integers(3))).picture))
        for basket in Basket:
            outline = arena.outlines[basket][::2] + rng.normal(0, arena.style.ball_px / 12, (8, 2))
            sight = look_into(view, empty, outline, arena.style.ball_px * np.exp(rng.normal(0, 0.05)), looks=4)
            peaks = np.tile([-9.0, 0, 0, 0, 0, 0], (MOST_PEAKS, 1))
            for row, ball in zip(peaks, sorted(sight.balls, key=lambda ball: -ball.mass), strict=False):
                depth = depth_in(outline, ball.shown_at) / ball.width
                row[:] = ball.mass, ball.sharpness, ball.showing, ball.new if empty else 1, ball.inside, depth
            yield peaks, hiding_in(sight, outline), counts[basket]


def chances(odds: Odds, baskets: Baskets) -> Array:
    """Baskets × counts, as the counter would give them."""
    mass, sharpness, showing, new, inside, depth = baskets.peaks
    pieces = odds.of_pieces(mass, sharpness, showing, new) * odds.of_lying_in(inside, depth)[..., None]
    counts = poisson.pmf(np.arange(MOST_PEAKS), np.array([[odds.hidden_balls(*each)] for each in baskets.hiding]))
    for chance in pieces.reshape(len(counts), -1).T[..., None]:
        counts = counts * (1 - chance) + np.roll(counts, 1, axis=1) * chance
    return np.asarray(counts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", type=int, default=60)
    parser.add_argument("--out", type=Path, default=FOLDER / "balls.json")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    seen = [basket for seed in range(options.fields) for basket in seen_baskets(FIRST_SEED + seed)]
    peaks, hiding, counts = (np.array(part) for part in zip(*seen, strict=True))
    baskets = Baskets(peaks.transpose(2, 0, 1), hiding, counts)

    def odds_of(shifts: Array) -> Odds:
        return Odds(*(np.array(START) * np.exp(shifts)).round(9).tolist())

    def surprise(shifts: Array) -> float:
        of_truth = chances(odds_of(shifts), baskets)[np.arange(len(counts)), counts]
        return float(-np.log(of_truth + 1e-4).sum() + 4 * shifts @ shifts)

    odds = odds_of(minimize(surprise, np.zeros(len(START)), method="L-BFGS-B", options={"eps": 1e-4, "maxiter": 25}).x)
    options.out.write_text(json.dumps({k: round(v, 3) for k, v in odds._asdict().items()}, indent=2) + "\n")
    said = chances(odds, baskets)
    for low, high in ((0, 0.6), (0.6, SURE), (SURE, 0.98), (0.98, 1)):
        band = (said.max(axis=1) > low) & (said.max(axis=1) <= high)
        right = (said.argmax(axis=1) == counts)[band].mean()
        print(f"{band.sum()} baskets were given {said.max(axis=1)[band].mean():.3f}, and {right:.3f} are right")


if __name__ == "__main__":
    main()
