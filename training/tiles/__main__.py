"""Trains a tile net and writes its ONNX file: `python -m training.tiles finder`."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch

from models.runtime import FOLDER
from training.common import export, set_up, train
from training.tiles import finder, piece_losses, reader
from training.tiles.corpus import Corpus
from training.tiles.piece_net import PieceNet
from training.warm_start import average_with, warm_start
from vision.tiles.patches import PATCH_PX
from vision.tiles.read.piece_net import INPUT_PX

STEPS = {"finder": 3000, "reader": 5000, "pieces": 5000}
FILES = {
    "finder": {"drawn": 12, "printed": 18, "worms": 6, "clutter": 6},
    "reader": {"drawn": 12, "printed": 18, "worms": 10, "clutter": 6},
    "pieces": {"drawn": 12, "worms": 30, "things": 4, "creatures": 4},
}
"""Of each kind of scene."""
_RATES = {"finder": 0.5, "reader": 0.4, "pieces": 0.8}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=STEPS)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--threads", type=int, default=1, help="two nets side by side train faster than one on two")
    parser.add_argument("--afresh", action="store_true", help="start the finder or the reader from random weights")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder for the ONNX file")
    args = parser.parse_args()

    set_up(args.seed, args.threads)
    scenes = [
        each for kind, files in FILES[args.net].items() for each in Corpus(args.work, args.seed, kind).scenes(files)
    ]
    free_axes: tuple[int, ...]
    if args.net == "finder":
        net = finder.Finder()
        losses = partial(finder.losses, net, scenes)
        example, free_axes = torch.zeros(1, 3, 96, 128), (2, 3)
    elif args.net == "pieces":
        net = PieceNet()
        losses = partial(piece_losses.losses, net, piece_losses.Boxes.of(scenes))
        example, free_axes = torch.zeros(2, 3, INPUT_PX, INPUT_PX), (0,)
    else:
        net = reader.Reader()
        losses = partial(reader.losses, net, reader.Pools.of(scenes))
        example, free_axes = torch.zeros(2, 3, PATCH_PX, PATCH_PX), (0,)
    before = None if args.afresh or args.net == "pieces" else onnx.load(FOLDER / f"{args.net}.onnx")
    if before:
        warm_start(net, FOLDER / f"{args.net}.onnx", lambda: losses(np.random.default_rng(args.seed)))
    checkpoint, rate = args.work / f"{args.net}-{args.seed}.pt", 1 if args.afresh else _RATES[args.net]
    train(net, losses, args.steps or STEPS[args.net], args.seed, checkpoint, rate=rate)
    export(net, example, free_axes, args.out / f"{args.net}.onnx")
    if before:
        average_with(args.out / f"{args.net}.onnx", before)


if __name__ == "__main__":
    main()
