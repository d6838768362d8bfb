"""Train the tip net from a seed, on one core: `python -m training.balls.tips`.

Half of what it learns from is what the motion net says of filmed rounds. Those are slow to make, so the other half is
what a perfect motion net would say of many more, spoilt anew at each showing as a real one errs in a room that is new.
"""

import argparse
import time
from collections.abc import Iterator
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
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Outcome
from training.balls.clips import random_film, true_planes
from training.common import export, set_up, train
from vision.arrays import Array, Points
from vision.balls.motion import MARGIN, MOTION_BALL_PX, MOTION_STRIDE, RINGS, Motion, Zones, read_motion, remember_lying
from vision.balls.tips import STEPS_A_SECOND, TipReader
from vision.balls.window import Window, unmoved

FIRST_SEED = 2_000_000
STEPS = 360
"""Of a round."""
BATCH, CROP, WIDTH = 24, 110, 48
DILATIONS = (1, 2, 4, 8, 12, 3, 1)
ZONES = len(RINGS) + 5
MISSED, NO_TIP = 3, 4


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


def pooled_round(seed: int, *, filmed: bool) -> tuple[Array, Array]:
    """Steps × baskets × planes × zones; and steps × outcomes."""
    rng = np.random.default_rng([seed, 32])
    fps = float(rng.choice([10, 12, 15, 15, 15, 15, 20, 30]))
    fps, ball_px = (min(fps, 15), MOTION_BALL_PX) if filmed else (fps, 8.0)
    film, believed = random_film(seed, ball_px, fps), ball_px * np.exp(rng.normal(0, 0.1))
    clicks = (each[::2] + ball_px * rng.normal(0, 0.09, (8, 2)) for each in film.arena.outlines.values())
    outlines = [each + ball_px * rng.normal(0, 0.05, 2) for each in clicks]
    row = Window.around(np.concatenate(outlines), margin=MARGIN * believed, scale=MOTION_BALL_PX / believed)
    # True planes are smooth, so every other cell is enough.
    stride = MOTION_STRIDE * (1 if filmed else 2)
    grid = np.mgrid[: row.height : stride, : row.width : stride][::-1].reshape(2, -1).T + (stride - 1) / 2
    cells, cell_px = grid / row.scale + row.to_field[:2, 2], stride / row.scale
    times, reader = np.arange(rng.random() / 30, STEPS / STEPS_A_SECOND + 0.1, 1 / fps), TipReader()
    planes = np.array(list(_said(rng, film, times, row, outlines))) if filmed else true_planes(film, times, cells)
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


def _said(
    rng: np.random.Generator, film: RoundFilm, times: Array, row: Window, outlines: list[Points]
) -> Iterator[Array]:
    """The motion net's planes, through a camera that may be poor."""
    empty, mask = row.cut(film.arena.noisy(film.arena.empty), unmoved()), row.mask(outlines)
    frames, quality = [empty] * 3, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(25, 90))]
    for t in times:
        picture = cv2.imdecode(cv2.imencode(".jpg", film.picture(t), quality)[1], cv2.IMREAD_COLOR)
        frames = [row.cut(np.asarray(picture), unmoved()), *frames[:2]]
        yield read_motion(frames, empty, mask).reshape(len(Motion), -1)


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
    # A plain sleeve may pass for the large spade, and a ball that rolls away may be lost for good.
    zones[:, :, Motion.GUARD] += (zones[:, :, Motion.COVER] - zones[:, :, Motion.GUARD]) * min(
        1.6 * rng.random() ** 2, 1
    )
    if rng.random() < 0.2:
        zones[:, :, Motion.LYING] = 0
        zones[:, :, Motion.LOOSE] *= np.clip(1.3 * zones[:, :, Motion.LOOSE, :2].sum(axis=(1, 2)), 0, 1)[:, None, None]
    zones[:, :, Motion.COVER] *= np.exp(0.08 * wavering(1) + rng.normal(-0.03, 0.08))[..., None]
    return zones


def mirrored(rng: np.random.Generator, zones: Array) -> Array:
    """Also a little fainter or stronger in each plane."""
    zones = zones * np.exp(rng.normal(0, 0.12, (Motion.SIZE, 1))).astype(np.float32)
    for axis in range(2):
        zones[..., len(RINGS) + axis : -1 : 2] *= rng.choice([-1, 1])
    return zones.reshape(len(zones), 3, -1)


def make_rounds(first: int, number: int, work: Path, *, filmed: bool) -> tuple[Array, Array]:
    """Their zones and their truths. Each round is kept in `work`."""
    paths = [work / f"round-{seed}.npz" for seed in range(first, first + number)]
    for seed, path in enumerate(paths, start=first):
        if not path.exists():
            np.savez(path, *pooled_round(seed, filmed=filmed))
    print(f"{number} rounds, {time.process_time() / 60:.1f} CPU minutes", flush=True)
    zones, truths = zip(*(np.load(path).values() for path in paths), strict=True)
    return np.array(zones), np.array(truths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1500, help="with a perfect motion net")
    parser.add_argument("--filmed", type=int, default=300, help="rounds that the motion net is run on")
    parser.add_argument("--steps", type=int, default=11_500)
    parser.add_argument("--work", type=Path, default=Path("build/balls"), help="keeps the rounds and the checkpoint")
    parser.add_argument("--out", type=Path, default=FOLDER / "ball-tips.onnx")
    options = parser.parse_args()
    set_up(options.seed)
    options.work.mkdir(parents=True, exist_ok=True)
    first, net = FIRST_SEED * options.seed, TipNet()
    filmed = make_rounds(first, options.filmed, options.work, filmed=True)
    perfect = make_rounds(first + FIRST_SEED // 2, options.rounds, options.work, filmed=False)

    def example(rng: np.random.Generator) -> tuple[Array, Array]:
        zones, truths = rounds = filmed if rng.random() < 0.5 else perfect
        (one, other), t = rng.integers(len(zones), size=2), rng.integers(STEPS - CROP)
        seen = zones[one, t : t + CROP]
        if rounds is perfect or rng.random() < 0.25:
            seen = spoilt(rng, seen, zones[other])
        return mirrored(rng, seen), truths[one, t : t + CROP]

    def on_a_batch(rng: np.random.Generator) -> dict[str, torch.Tensor]:
        batch = [example(rng) for _ in range(BATCH)]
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
