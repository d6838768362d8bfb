"""Fit the weights that turn the ball net's planes into probabilities: `python -m training.balls.calibrate`.

They are chosen to make the true counts likeliest, on fields that the net was not trained on. In half of them the
pieces have the surfaces of photographed things that it has not seen either.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from scipy.optimize import minimize
from scipy.stats import poisson

from models.runtime import FOLDER
from referee.attackboll.distributions import SURE_COUNT
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, random_style
from training.balls.photographs import STAMPS, round_things
from training.balls.scenes import photographed_pieces
from vision.arrays import Array
from vision.balls import weights
from vision.balls.counter import look_into
from vision.balls.finder import View

FIRST_SEED = 500_000
"""Far from the seeds of the tests and of the benchmark."""
MOST_PEAKS = 20
START: weights.Weights = {
    # No prior: the net drew the line on far more kinds of piece than these fields have, and real ones are fainter.
    "piece": {"real": 1},
    "second": {"prior": 0, "double": 1, "surplus": 0},
    "new": {"new": 1.5},
    "inside": {"prior": 0, "inside": 1, "depth": 3},
    "hidden": {"prior": 0, "haze": 1, "crowding": 0},
}
"""The net's own word. A weight of which the fields say little stays near it."""
Seen = tuple[weights.Terms, weights.Terms, int, int]
"""Of a basket's peaks and of its heap; how many of its balls truly show, and how many it holds."""


def seen_baskets(seed: int, things: Sequence[Array]) -> Iterator[Seen]:
    rng, style = np.random.default_rng(seed), random_style(seed, size=(480, 240))
    style = replace(style, ambient=style.ambient * rng.uniform(0.3, 1), settles=rng.random() < 0.8)
    arena = Arena(seed, replace(style, glow=rng.uniform(0, 1.5), glare=rng.uniform(1, 4)))
    if seed % 2:
        arena.photo = photographed_pieces(rng, [arena.ball_at(np.zeros(2))], things)[0].photo
    empty = View.unmoved(arena.noisy(arena.empty)) if rng.random() < 0.7 else None
    for _ in range(3):
        counts = arena.random_counts()
        still = arena.still(counts, on_rims=int(rng.integers(3)))
        view = View.unmoved(arena.noisy(still.picture))
        for basket in Basket:
            outline = arena.outlines[basket][::2] + rng.normal(0, style.ball_px / 12, (8, 2))
            seen = look_into(view, empty, outline, style.ball_px * np.exp(rng.normal(0, 0.04)), looks=4)
            peaks = weights.peak_terms(seen) | {"depth": weights.depths(seen, outline)}
            best = np.argsort(-peaks["real"])[:MOST_PEAKS]
            padded = {name: np.pad(values[best], (0, MOST_PEAKS - len(best))) for name, values in peaks.items()}
            yield padded, weights.heap_terms(seen, outline), still.visible[basket], counts[basket]


def probabilities(values: weights.Weights, peaks: weights.Terms, hidden: Array) -> Array:
    """Baskets × counts, as the counter would give them if so many more were hidden on average."""
    pieces = weights.of_pieces(values, peaks) * (weights.of_lying_in(values, peaks) * peaks["prior"])[..., None]
    counts = poisson.pmf(np.arange(MOST_PEAKS), hidden[:, None])
    for p in pieces.reshape(len(counts), -1).T[..., None]:
        counts = counts * (1 - p) + np.roll(counts, 1, axis=1) * p
    return np.asarray(counts)


def report(said: Array, counts: Array) -> None:
    """Print how often the baskets of each confidence are right."""
    for low, high in ((0, 0.6), (0.6, SURE_COUNT), (SURE_COUNT, 0.98), (0.98, 1)):
        band = (said.max(axis=1) > low) & (said.max(axis=1) <= high)
        right = (said.argmax(axis=1) == counts)[band].mean()
        print(f"{band.sum()} baskets were given {said.max(axis=1)[band].mean():.3f}, and {right:.3f} are right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", type=int, default=150)
    parser.add_argument("--out", type=Path, default=FOLDER / "balls.json")
    parser.add_argument("--stamps", type=Path, default=STAMPS, help="Tux Paint's stamps")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    things = round_things(options.stamps, held_out=True)
    seen = [basket for seed in range(options.fields) for basket in seen_baskets(FIRST_SEED + seed, things)]
    *parts, visible, counts = zip(*seen, strict=True)
    peaks, heaps = ({name: np.array([each[name] for each in part]) for name in part[0]} for part in parts)

    def shifted(shifts: Array) -> weights.Weights:
        each = iter(shifts.tolist())
        return {asked: {name: start + next(each) for name, start in terms.items()} for asked, terms in START.items()}

    def surprise(shifts: Array) -> float:
        values, baskets = shifted(shifts), np.arange(len(counts))
        hidden = weights.hidden_balls(values, heaps)
        # By the sums alone, a ball that may lie under another could pass for one that shows.
        showing, held = (probabilities(values, peaks, each) for each in (0 * hidden, hidden))
        return float(
            -np.log(np.r_[showing[baskets, visible], held[baskets, counts]] + 1e-4).sum() + shifts @ shifts / 2
        )

    best = minimize(surprise, np.zeros(sum(map(len, START.values()))), method="L-BFGS-B", options={"maxiter": 30})
    values = {asked: {k: round(v, 3) for k, v in terms.items()} for asked, terms in shifted(best.x).items()}
    options.out.write_text(json.dumps(values, indent=2) + "\n")
    report(probabilities(values, peaks, weights.hidden_balls(values, heaps)), np.array(counts))


if __name__ == "__main__":
    main()
