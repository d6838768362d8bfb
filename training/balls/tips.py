"""Train the tip net from a seed, on one core: `python -m training.balls.tips`.

It learns from what a perfect motion net would say of simulated rounds, spoilt anew at each showing as a real one errs.
So it needs no pixels, and sees a hundred times as many rounds as could be filmed in the time.
"""

import argparse
import time
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d
from scipy.signal import lfilter
from torch import nn
from torch.nn import functional

from models.runtime import FOLDER
from referee.attackboll.rules import Basket
from simulator.attackboll.play import Outcome
from training.balls.clips import random_film, true_planes
from training.common import export, train
from vision.arrays import Array
from vision.balls.motion import MARGIN, RINGS, Motion, Zones, remember_lying
from vision.balls.tips import STEPS_A_SECOND, TipReader

FIRST_SEED = 2_000_000
STEPS = 360
"""Of a round."""
BATCH, CROP, WIDTH = 24, 110, 48
DILATIONS = (1, 2, 4, 8, 12, 3, 1)
ZONES = len(RINGS) + 5
MISSED, NO_TIP = 3, 4
BALL_PX = 8.0


class TipNet(nn.Module):
    """Dilated convolutions over time. The baskets share their weights, and each layer tells them of one another.

    Rounds × steps × baskets × features in; rounds × steps × (left, middle, right, missed, no tip) out.
    """

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(Motion.SIZE * ZONES, WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.across = nn.ModuleList(nn.Linear(WIDTH, WIDTH, bias=False) for _ in DILATIONS)
        self.out = nn.Linear(WIDTH, 2)
        nn.init.constant_(self.out.bias, -5)

    def logits(self, zones: torch.Tensor) -> torch.Tensor:
        features = self.first(2 * zones).relu()
        for layer, across, apart in zip(self.layers, self.across, DILATIONS, strict=True):
            # As products of matrices, which train several times as fast as a dilated convolution does.
            now = functional.layer_norm(features, (WIDTH,))
            padded = functional.pad(now, (0, 0, 0, 0, apart, apart))
            around = torch.cat([padded[:, : -2 * apart], now, padded[:, 2 * apart :]], dim=3)
            features = features + 0.5 * (layer(around) + across(now.mean(dim=2, keepdim=True))).relu()
        into, missed = self.out(features).unbind(3)
        return torch.cat([into, missed.logsumexp(dim=2, keepdim=True), torch.zeros_like(into[..., :1])], dim=2)

    def forward(self, zones: torch.Tensor) -> torch.Tensor:
        return self.logits(zones).softmax(dim=2)


def true_round(seed: int) -> tuple[Array, Array]:
    """Steps × baskets × planes × zones; and steps × outcomes."""
    rng = np.random.default_rng([seed, 32])
    fps = float(rng.choice([10, 12, 15, 15, 15, 15, 20, 30]))
    film, believed = random_film(seed, BALL_PX, fps), BALL_PX * np.exp(rng.normal(0, 0.1))
    outlines = [each[::2] + rng.normal(0, 0.7, (8, 2)) + rng.normal(0, 0.4, 2) for each in film.arena.outlines.values()]
    corners, cell_px = np.concatenate(outlines), 0.5 * BALL_PX
    low, high = corners.min(axis=0) - MARGIN * believed, corners.max(axis=0) + MARGIN * believed
    cells = np.mgrid[low[0] : high[0] : cell_px, low[1] : high[1] : cell_px].reshape(2, -1).T
    times, reader = np.arange(rng.random() / 30, STEPS / STEPS_A_SECOND + 0.1, 1 / fps), TipReader()
    planes = true_planes(film, times, cells)
    for before, now in pairwise(planes):
        remember_lying(now, before)
    pooled = Zones(cells, cell_px, outlines, believed).pool(planes)
    for t, zones in zip(times, pooled, strict=True):
        reader.add(t, zones)
    truth = np.zeros((STEPS, NO_TIP + 1), np.float32)
    for throw in film.play.throws:
        near = np.maximum(1 - np.abs(np.arange(STEPS) - throw.t * STEPS_A_SECOND) / 1.5, 0)
        truth[:, list(Basket).index(throw.basket) if throw.outcome is Outcome.STAYS else MISSED] += near / near.sum()
    truth[:, NO_TIP] = 1 - truth.sum(axis=1)
    return np.array(reader.steps[:STEPS], np.float32), truth


def spoilt(rng: np.random.Generator, zones: Array, other: Array) -> Array:
    """With things missed for a frame or for seconds, taken for each other, and made up from an `other` round."""
    zones, steps, poor = zones.astype(np.float32), len(zones), rng.random() ** 1.5

    def wavering(planes: int) -> Array:
        slow = gaussian_filter1d(rng.standard_normal((steps, planes + 1)), 4, axis=0) * 3.7
        return np.asarray(0.6 * (slow[:, 1:] + slow[:, :1]) + 0.6 * rng.standard_normal((steps, planes)))

    if rng.random() < 0.5:
        # In a shallow basket a ball goes on rolling.
        tail = lfilter([1], [1, -rng.uniform(0.3, 0.92)], zones[:, :, Motion.SINKING], axis=0)
        zones[:, :, Motion.SINKING] = tail / np.maximum(tail[..., -1:], 1)
    kinds = Motion.SPADE
    likeness = np.array([[0, 1, 0.2, 0.5], [1, 0, 1, 0.7], [0.3, 1, 0, 0.1], [0.3, 0.4, 0.05, 0]])
    mixing = np.eye(kinds) + likeness * np.exp(
        rng.normal(-2.6 + poor, 0.9, (kinds, kinds)) + wavering(kinds)[..., None]
    )
    zones[:, :, :kinds] = (mixing / mixing.sum(axis=2, keepdims=True)).swapaxes(1, 2)[:, None] @ zones[:, :, :kinds]
    # An empty spade may pass for a loaded one.
    zones[:, :, Motion.CARRIED] += zones[:, :, Motion.SPADE] / (1 + np.exp(rng.uniform(1, 5) - wavering(1)))[..., None]
    zones[:, :, Motion.CARRIED] /= np.maximum(zones[:, :, Motion.CARRIED, -1:], 1)
    clearness = rng.normal(3.5 - 4 * poor, 0.9, Motion.COVER) + np.array([0.3, -0.3, -0.3, 1.5, -1.3, 0.3])
    found = rng.uniform(0.85, 1.2) / (1 + np.exp(-clearness - (1 + poor) * wavering(Motion.COVER)))
    zones[:, :, : Motion.COVER] *= found[:, None, :, None]
    for _ in range(2):
        # Held for some steps each, so that nothing false moves as a tipped ball does.
        hold = rng.choice([1, 2, 6, 40])
        kinds_of = [*rng.integers(Motion.GUARD, size=Motion.GUARD), Motion.GUARD]
        held = other[rng.integers(len(other), size=steps // hold + 1)][:, :, kinds_of]
        strength = 1 / (1 + np.exp(rng.normal(6 - 2.5 * poor, 0.7, Motion.COVER) - 1.3 * wavering(Motion.COVER)))
        zones[:, :, : Motion.COVER] += held.repeat(hold, axis=0)[:steps] * strength[:, None, :, None]
    zones[:, :, Motion.GUARD] += (zones[:, :, Motion.COVER] - zones[:, :, Motion.GUARD]) * 0.5 * rng.random() ** 2
    zones[:, :, Motion.COVER] *= np.exp(0.08 * wavering(1) + rng.normal(-0.03, 0.08))[..., None]
    for axis in range(2):
        zones[..., len(RINGS) + axis : -1 : 2] *= rng.choice([-1, 1])
    return zones.reshape(steps, 3, -1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1200)
    parser.add_argument("--steps", type=int, default=3250)
    parser.add_argument("--work", type=Path, default=Path("build/balls"), help="keeps the rounds and the checkpoint")
    parser.add_argument("--out", type=Path, default=FOLDER / "ball-tips.onnx")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    options.work.mkdir(parents=True, exist_ok=True)
    cache = options.work / f"rounds-{options.seed}-{options.rounds}.npz"
    if not cache.exists():
        seeds = FIRST_SEED * options.seed + np.arange(options.rounds)
        np.savez(cache, *map(np.array, zip(*map(true_round, seeds.tolist()), strict=True)))
        print(f"{options.rounds} rounds, {time.process_time() / 60:.1f} CPU minutes", flush=True)
    (zones, truths), net = np.load(cache).values(), TipNet()

    def on_a_batch(rng: np.random.Generator) -> dict[str, torch.Tensor]:
        picks = zip(*rng.integers(len(zones), size=(2, BATCH)), rng.integers(STEPS - CROP, size=BATCH), strict=True)
        batch = [(spoilt(rng, zones[n, t : t + CROP], zones[other]), truths[n, t : t + CROP]) for n, other, t in picks]
        seen, truth = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        said = net.logits(seen).log_softmax(dim=2)
        # Where a ball went matters more than just when.
        sums = (functional.avg_pool1d(each.transpose(1, 2), 9, 2) * 9 for each in (said.exp(), truth))
        expected, happened = (each[:, :NO_TIP] for each in sums)
        return {
            "step": -20 * (said * truth).sum(dim=2).mean(),
            "count": 10 * (expected - happened).square().sum(dim=1).mean(),
        }

    train(net, on_a_batch, options.steps, options.seed, options.work / f"tips-{options.seed}.pt", rate=0.7)
    export(net, torch.zeros(1, CROP, 3, Motion.SIZE * ZONES), (1,), options.out)


if __name__ == "__main__":
    main()
