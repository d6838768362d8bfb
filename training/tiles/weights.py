"""Fits the weights with which the grid is chosen and a tile is read: `python -m training.tiles.weights`.

It needs no torch. Run it after any net has changed. The scenes are grown by the present weights, so twice is better.
"""

import argparse
import pickle
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from training.tiles.box_cases import box_cases
from training.tiles.fitting import Cases, fit, store
from training.tiles.grid_cases import grid_cases, with_unfamiliar_art
from training.tiles.library import Library
from training.tiles.reading_cases import reading_cases

FIRST_SCENE = 9_000_000
"""Far past those that the nets have seen, whose answers on them would be too good."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grids", type=int, default=170, help="how many scenes to find grids in")
    parser.add_argument("--sets", type=int, default=160, help="how many sets to teach and read by")
    parser.add_argument("--boxes", type=int, default=240, help="how many boxes to read with no set")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="keeps the cases: empty it for new nets"
    )
    args = parser.parse_args()
    library, cases = Library.load(args.work / "library.pickle"), defaultdict(list)
    makers: list[tuple[Callable[[int, Library], Iterator[tuple[str, Cases]]], int]]
    makers = [(grid_cases, args.grids), (reading_cases, args.sets), (box_cases, args.boxes)]
    for make, count in makers:
        for number in range(FIRST_SCENE, FIRST_SCENE + count):
            kept = args.work / f"{make.__name__}-{number}.pickle"
            if not kept.exists():
                kept.write_bytes(pickle.dumps(list(make(number, library))))
            for question, each in pickle.loads(kept.read_bytes()):
                cases[question].append(each)
                if question in ("cell", "rivals"):
                    cases[question].append(with_unfamiliar_art(each, np.random.default_rng(number)))
    fitted = {}
    for question, batches in cases.items():
        fitted[question], summary = fit(batches)
        print(f"{question}: {summary}")
    store("tile", fitted)


if __name__ == "__main__":
    main()
