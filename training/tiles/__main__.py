"""Trains a tile net from a seed and writes its ONNX file: `python -m training.tiles finder`."""

import argparse
from functools import partial
from pathlib import Path

import cv2
import torch

from models.runtime import FOLDER
from training.common import export, train
from training.tiles import finder, fragments, reader
from training.tiles.corpus import Corpus
from training.tiles.cutouts import cutouts
from vision.tiles.close_look import CLOSE_PX
from vision.tiles.patches import PATCH_PX

STEPS = {"finder": 6000, "reader": 22000, "fragments": 10000}
SHARDS = {"finder": 70, "reader": 70, "fragments": 40}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--shards", type=int, help="how many files of scenes to learn from")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder for the ONNX file")
    args = parser.parse_args()

    # A second thread gains little at these sizes: train two nets side by side instead.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(args.seed)
    corpus, shards = Corpus(args.work, args.seed), args.shards or SHARDS[args.net]
    free_axes: tuple[int, ...]
    if args.net == "finder":
        net = finder.Finder()
        losses = partial(finder.losses, net, corpus.scenes(shards))
        example, free_axes = torch.zeros(1, 3, 96, 128), (2, 3)
    elif args.net == "fragments":
        net = fragments.FragmentNet()
        losses = partial(fragments.losses, net, [cutouts(args.work, args.seed, number) for number in range(shards)])
        example, free_axes = torch.zeros(2, 3, CLOSE_PX, CLOSE_PX), (0,)
    else:
        net = reader.Reader()
        losses = partial(reader.losses, net, reader.Pools.of(corpus.scenes(shards)))
        example, free_axes = torch.zeros(2, 3, PATCH_PX, PATCH_PX), (0,)
    train(net, losses, args.steps or STEPS[args.net], args.seed, args.work / f"{args.net}-{args.seed}.pt")
    export(net, example, free_axes, args.out / f"{args.net}.onnx")


if __name__ == "__main__":
    main()
