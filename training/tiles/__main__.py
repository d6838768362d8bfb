"""Trains a tile net and writes its ONNX file: `python -m training.tiles finder`."""

import argparse
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from models.runtime import FOLDER
from training.common import export, train
from training.tiles import finder, fragments, reader
from training.tiles.corpus import Corpus
from training.warm_start import warm_start
from vision.tiles.fragment_net import CLOSE_PX
from vision.tiles.patches import PATCH_PX

STEPS = {"finder": 4500, "reader": 4500, "fragments": 13_000}
_WARM_RATES = {"finder": 0.8, "reader": 0.55, "fragments": 0.5}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=STEPS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--drawn", type=int, default=20, help="how many files of scenes of our own drawings")
    parser.add_argument("--printed", type=int, default=26, help="how many files of scenes of illustrators' print")
    parser.add_argument("--worms", type=int, default=0, help="how many more, all of illustrators' worms")
    parser.add_argument("--creatures", type=int, default=0, help="how many more, all of their animals cut in two")
    parser.add_argument("--clutter", type=int, default=8, help="how many files of scenes with no tile")
    parser.add_argument("--afresh", action="store_true", help="start from random weights, not from the shipped net")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder for the ONNX file")
    args = parser.parse_args()

    # A second thread gains little at these sizes: train two nets side by side instead.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    scenes = Corpus(args.work, args.seed, "drawn").scenes(args.drawn)
    scenes += Corpus(args.work, args.seed, "printed").scenes(args.printed)
    scenes += Corpus(args.work, args.seed, "worms").scenes(args.worms)
    scenes += Corpus(args.work, args.seed, "creatures").scenes(args.creatures)
    scenes += Corpus(args.work, args.seed, "clutter").scenes(args.clutter)
    free_axes: tuple[int, ...]
    if args.net == "finder":
        net = finder.Finder()
        losses = partial(finder.losses, net, scenes)
        example, free_axes = torch.zeros(1, 3, 96, 128), (2, 3)
    elif args.net == "fragments":
        net = fragments.FragmentNet()
        pools = reader.Pools.of(scenes)
        losses = partial(fragments.losses, net, pools, np.full(len(pools.worms), 0.1))
        example, free_axes = torch.zeros(2, 3, CLOSE_PX, CLOSE_PX), (0,)
    else:
        net = reader.Reader()
        losses = partial(reader.losses, net, reader.Pools.of(scenes))
        example, free_axes = torch.zeros(2, 3, PATCH_PX, PATCH_PX), (0,)
    if not args.afresh:
        warm_start(net, FOLDER / f"{args.net}.onnx", lambda: losses(np.random.default_rng(args.seed)))
    checkpoint, rate = args.work / f"{args.net}-{args.seed}.pt", 1 if args.afresh else _WARM_RATES[args.net]
    train(net, losses, args.steps or STEPS[args.net], args.seed, checkpoint, rate=rate)
    export(net, example, free_axes, args.out / f"{args.net}.onnx")


if __name__ == "__main__":
    main()
