"""Train the ball net from a seed, on one core: `python -m training.balls`."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from skimage import data

from models.runtime import FOLDER
from training.balls.net import BallNet, losses
from training.balls.scenes import SIDE, random_scene
from training.common import export, train
from vision.arrays import Array
from vision.balls.maps import STRIDE, Plane

CROP = 64
BATCH = 12


def make_scenes(seed: int, count: int, cache: Path) -> tuple[Array, Array]:
    """Pictures and their truths, drawn once and kept in `cache`."""
    if not cache.exists():
        rng = np.random.default_rng(seed)
        colour = [data.astronaut(), data.chelsea(), data.coffee(), data.rocket(), data.immunohistochemistry()]
        photos = colour + [cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR) for grey in (data.brick(), data.grass())]
        scenes = [random_scene(rng, photos) for _ in range(count)]
        np.savez(cache, pictures=[scene.picture for scene in scenes], truths=[scene.truth for scene in scenes])
    with np.load(cache) as kept:
        return kept["pictures"], kept["truths"]


def varied(rng: np.random.Generator, picture: Array, truth: Array) -> tuple[Array, Array]:
    """A random crop, mirroring, order of colours and tone of one scene."""
    top, left = rng.integers(0, (SIDE - CROP) // STRIDE + 1, 2)
    truth = truth[:, top : top + CROP // STRIDE, left : left + CROP // STRIDE].astype(np.float32)
    picture = picture[top * STRIDE : top * STRIDE + CROP, left * STRIDE : left * STRIDE + CROP]
    for _ in range(2):
        if rng.random() < 0.5:
            picture, truth = picture[:, ::-1], truth[:, :, ::-1]
            truth[Plane.TO_X] *= -1
        if rng.random() < 0.5:
            picture, truth = picture.swapaxes(0, 1), truth.swapaxes(1, 2)
            truth[[Plane.TO_X, Plane.TO_Y]] = truth[[Plane.TO_Y, Plane.TO_X]]
    tones = (np.arange(256) / 255) ** np.exp(rng.normal(0, 0.15)) * 255 * np.exp(rng.normal(0, 0.12))
    return np.minimum(tones, 255).astype(np.float32)[picture[..., rng.permutation(3)]], truth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=14_000)
    parser.add_argument("--steps", type=int, default=7_250)
    parser.add_argument("--work", type=Path, default=Path("build/balls"), help="keeps the scenes and the checkpoint")
    parser.add_argument("--out", type=Path, default=FOLDER / "balls.onnx")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    options.work.mkdir(parents=True, exist_ok=True)
    name = f"{options.seed}-{options.scenes}"
    pictures, truths = make_scenes(options.seed, options.scenes, options.work / f"scenes-{name}.npz")
    torch.manual_seed(options.seed)
    net = BallNet()

    def on_a_batch(rng: np.random.Generator) -> dict[str, torch.Tensor]:
        scenes = [varied(rng, pictures[index], truths[index]) for index in rng.choice(len(pictures), BATCH)]
        shown, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*scenes, strict=True))
        return losses(net(shown.permute(0, 3, 1, 2)), wanted)

    train(net, on_a_batch, options.steps, options.seed, options.work / f"net-{name}.pt")
    export(net, torch.zeros(1, 3, CROP, SIDE), (2, 3), options.out)


if __name__ == "__main__":
    main()
