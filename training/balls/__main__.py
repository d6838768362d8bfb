"""Train the ball net from a seed, on one core: `python -m training.balls`."""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from skimage import data

from models.runtime import FOLDER
from training.balls.camera import CROP, photographed
from training.balls.net import BallNet, apart, losses, side_by_side
from training.balls.photographs import STAMPS, round_things
from training.balls.scenes import SIDE, Scene, random_scene
from training.common import export, half_precision, set_up, train
from training.warm_start import average_with, warm_start
from vision.arrays import Array
from vision.balls.maps import Plane

BATCH = 16
PHOTOS = ("astronaut", "chelsea", "coffee", "rocket", "immunohistochemistry", "brick", "grass", "gravel")


def make_scenes(seed: int, count: int, cache: Path, stamps: Path) -> Array:
    """A record for each scene, drawn once and kept in `cache`."""
    if not cache.exists():
        rng = np.random.default_rng(seed)
        photos = [getattr(data, name)() for name in PHOTOS]
        photos = [photo if photo.ndim == 3 else cv2.cvtColor(photo, cv2.COLOR_GRAY2BGR) for photo in photos]
        things = round_things(stamps, held_out=False)
        parts = {name: np.asarray(part) for name, part in random_scene(rng, photos, things)._asdict().items()}
        record = np.dtype([(name, part.dtype, part.shape) for name, part in parts.items()], align=True)
        scenes = np.lib.format.open_memmap(cache.with_suffix(".part"), "w+", record, (count,))
        for index in range(count):
            scenes[index] = tuple(random_scene(rng, photos, things))
        scenes.flush()
        cache.with_suffix(".part").replace(cache)
        print(f"{count} scenes, {time.process_time() / 60:.1f} CPU minutes", flush=True)
    return np.asarray(np.load(cache, mmap_mode="r"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scenes", type=int, default=12_000)
    parser.add_argument("--steps", type=int, default=5_000)
    parser.add_argument("--afresh", action="store_true", help="start from random weights, not from the shipped net")
    parser.add_argument("--work", type=Path, default=Path("build/balls"), help="keeps the scenes and the checkpoint")
    parser.add_argument("--out", type=Path, default=FOLDER / "balls.onnx")
    parser.add_argument("--stamps", type=Path, default=STAMPS, help="Tux Paint's stamps")
    options = parser.parse_args()
    set_up(options.seed)
    options.work.mkdir(parents=True, exist_ok=True)
    name = f"{options.seed}-{options.scenes}"
    scenes = make_scenes(options.seed, options.scenes, options.work / f"scenes-{name}.npy", options.stamps)
    # A full basket has more to teach than an empty one.
    fullness = 4 + np.minimum(scenes["truth"][:, Plane.REAL].sum(axis=(1, 2), dtype=float), 6)
    shares = fullness / fullness.sum()
    net = BallNet()

    def on_a_batch(rng: np.random.Generator) -> dict[str, torch.Tensor]:
        batch = [photographed(rng, Scene(*scenes[index])) for index in rng.choice(len(scenes), BATCH, p=shares)]
        shown, wanted, compared = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        across = int(rng.choice([1, 2, 4]))
        with half_precision():
            said = net(side_by_side(shown, across).contiguous(memory_format=torch.channels_last))
        return losses(apart(said.float(), across), wanted, compared)

    shipped = onnx.load(FOLDER / "balls.onnx")
    if not options.afresh:
        warm_start(net, FOLDER / "balls.onnx", lambda: on_a_batch(np.random.default_rng(options.seed)))
    train(
        net, on_a_batch, options.steps, options.seed, options.work / f"net-{name}.pt", rate=1 if options.afresh else 0.5
    )
    export(net, torch.zeros(1, 8, CROP, SIDE), (2, 3), options.out)
    if not options.afresh:
        average_with(options.out, shipped)


if __name__ == "__main__":
    main()
