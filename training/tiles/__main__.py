"""Trains a tile net from a seed and writes its ONNX file: `python -m training.tiles finder`."""

import argparse
from functools import partial
from pathlib import Path

import cv2
import torch

from models.runtime import FOLDER
from training.common import export, train
from training.tiles import finder, reader
from training.tiles.corpus import Corpus
from vision.tiles.patches import PATCH_PX

STEPS = {"finder": 6000, "reader": 22000}
SHARDS = 70


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--shards", type=int, default=SHARDS, help="how many files of 250 scenes to learn from")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder for the ONNX file")
    args = parser.parse_args()

    # A second thread gains little at these sizes: train the two nets side by side instead.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    scenes = Corpus(args.work, args.seed).scenes(args.shards)
    free_axes: tuple[int, ...]
    if args.net == "finder":
        net = finder.Finder()
        losses, example, free_axes = partial(finder.losses, net, scenes), torch.zeros(1, 3, 96, 128), (2, 3)
    else:
        net = reader.Reader()
        losses = partial(reader.losses, net, reader.Pools.of(scenes))
        example, free_axes = torch.zeros(2, 3, PATCH_PX, PATCH_PX), (0,)
    train(net, losses, args.steps or STEPS[args.net], args.seed, args.work / f"{args.net}-{args.seed}.pt")
    export(net, example, free_axes, args.out / f"{args.net}.onnx")


if __name__ == "__main__":
    main()
