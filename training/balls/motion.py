"""Train the motion net from a seed, on one core: `python -m training.balls.motion`."""

import argparse
import time
from itertools import chain, count, islice
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from models.runtime import FOLDER
from training.balls.clips import SIDE, random_clips
from training.balls.net import Trunk, apart, side_by_side
from training.common import export, half_precision, set_up, train
from training.warm_start import warm_start
from vision.arrays import Array
from vision.balls.maps import shown
from vision.balls.motion import MOTION_STRIDE, Motion

BATCH, CROP, CHANNELS = 16, 64, 14
FIRST_SEED = 1_000_000
WEIGHTS = (40, 40, 60, 20, 15, 0.5, 0.7)
"""Of each plane in the loss. Few cells hold a centre."""


class MotionNet(Trunk):
    def __init__(self) -> None:
        super().__init__(CHANNELS)
        self.out_motion = nn.Conv2d(48, len(Motion), 1)
        nn.init.constant_(self.out_motion.bias[: Motion.GUARD], -5)

    def forward(self, channels: torch.Tensor) -> torch.Tensor:
        return self.out_motion(self.features(channels))


def make_clips(seed: int, number: int, cache: Path) -> Array:
    """A record for each clip, drawn once and kept in `cache`."""
    if not cache.exists():
        drawn = chain.from_iterable(map(random_clips, count(FIRST_SEED * seed)))
        record = np.dtype([(f"f{n}", part.dtype, part.shape) for n, part in enumerate(next(drawn))], align=True)
        clips = np.lib.format.open_memmap(cache.with_suffix(".part"), "w+", record, (number,))
        for index, clip in enumerate(islice(drawn, number)):
            clips[index] = clip
        clips.flush()
        cache.with_suffix(".part").replace(cache)
        print(f"{number} clips, {time.process_time() / 60:.1f} CPU minutes", flush=True)
    return np.asarray(np.load(cache, mmap_mode="r"))


def augmented(rng: np.random.Generator, frames: Array, mask: Array, truth: Array) -> tuple[Array, Array]:
    """Cropped, mirrored and tinted. Now and then the empty field is not at hand."""
    top, left = rng.integers(0, (SIDE - CROP) // MOTION_STRIDE + 1, 2).tolist()
    truth = truth[:, top : top + CROP // MOTION_STRIDE, left : left + CROP // MOTION_STRIDE].astype(np.float32)
    about = np.s_[top * MOTION_STRIDE : top * MOTION_STRIDE + CROP, left * MOTION_STRIDE : left * MOTION_STRIDE + CROP]
    gains = np.diag(np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.05, 3)))
    grey = rng.uniform(-0.15, 0.35)
    tint = ((1 - grey) * gains + grey / 3)[rng.permutation(3) if rng.random() < 0.1 else np.arange(3)]
    now, *before, empty = (cv2.transform(frame[about], tint) for frame in frames)
    channels = shown(now, empty if rng.random() < 0.96 else None, mask[about], before)
    for _ in range(2):
        if rng.random() < 0.5:
            channels, truth = channels[:, :, ::-1], truth[:, :, ::-1]
        if rng.random() < 0.5:
            channels, truth = channels.swapaxes(1, 2), truth.swapaxes(1, 2)
    return channels, truth


def losses(said: torch.Tensor, truth: torch.Tensor) -> dict[str, torch.Tensor]:
    surprise = functional.binary_cross_entropy_with_logits(said[:, :-1], truth[:, :-1], reduction="none")
    parts = {plane.name.lower(): WEIGHTS[plane] * surprise[:, plane].mean() for plane in list(Motion)[:-1]}
    at_balls = truth[:, : Motion.SPADE].sum(dim=1)
    return parts | {"size": 15 * (at_balls * (said[:, -1] - truth[:, -1]).abs()).mean()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--clips", type=int, default=20_000)
    parser.add_argument("--steps", type=int, default=7_000)
    parser.add_argument("--start", type=Path, default=FOLDER / "ball-motion.onnx", help="the net to train on from")
    parser.add_argument("--work", type=Path, default=Path("build/balls"), help="keeps the clips and the checkpoint")
    parser.add_argument("--out", type=Path, default=FOLDER / "ball-motion.onnx")
    options = parser.parse_args()
    set_up(options.seed)
    options.work.mkdir(parents=True, exist_ok=True)
    name = f"{options.seed}-{options.clips}"
    clips, net = make_clips(options.seed, options.clips, options.work / f"clips-{name}.npy"), MotionNet()

    def on_a_batch(rng: np.random.Generator) -> dict[str, torch.Tensor]:
        batch = [augmented(rng, *clips[index]) for index in rng.integers(len(clips), size=BATCH)]
        channels, truth = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        across = int(rng.choice([1, 2, 4]))
        with half_precision():
            said = net(side_by_side(channels, across).contiguous(memory_format=torch.channels_last))
        return losses(apart(said.float(), across), truth)

    warm_start(net, options.start, lambda: on_a_batch(np.random.default_rng(options.seed)))
    train(net, on_a_batch, options.steps, options.seed, options.work / f"motion-{name}.pt", rate=0.7)
    export(net, torch.zeros(1, CHANNELS, CROP, SIDE), (2, 3), options.out)


if __name__ == "__main__":
    main()
