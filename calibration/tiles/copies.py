"""Sorting tiles into designs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Picture
from vision.tiles import prints
from vision.tiles.seen import SeenTile
from vision.tiles.tileset import Design, patch_of

# A copy wrongly kept apart costs one more line on the sheet; two designs wrongly joined cannot be corrected.
_SAME_PRINT = 0.04
_SAME_PRINT_NO_WORMS = 0.08
_SAME_READING = 0.25
"""The distance within which two tiles are copies if they were also read alike."""
_WORTH_COMPARING = 0.35
UNCONFIRMED = 0.999
"""The most confidence in a design that no person has looked at."""


def with_copies(
    known: Sequence[Design], tiles: Sequence[tuple[SeenTile, Picture]], names: Iterator[str]
) -> list[Design]:
    """The known designs with each of these samples added: to the one that it is a copy of, or as a new design.

    A new design is upright as its most clearly read copy lies.
    """
    designs = list(known)
    templates = [prints.Template(patch_of(design.samples[0])) for design in designs]
    signatures = [prints.signatures(prints.thumbnails([each.patch]))[0] for each in templates]
    for tile, sample in sorted(tiles, key=lambda each: -each[0].confidence):
        patch = patch_of(sample)
        thumb, seen = prints.thumbnails([patch]), prints.print_of(patch)
        turned_back = prints.signatures(np.concatenate([prints.turned(thumb, -turn) for turn in range(4)]))
        apart = prints.distances(np.array(signatures).reshape(-1, turned_back.shape[1]), turned_back)
        near = np.argwhere(apart < _WORTH_COMPARING).tolist()
        tries = sorted((templates[index].distance(seen, turn), index, turn) for index, turn in near)
        copy = next((each for each in tries if each[0] < _limit(designs[each[1]], tile.renorthed(-each[2]))), None)
        if copy:
            _, index, turn = copy
            upright = np.ascontiguousarray(np.rot90(sample, turn))
            designs[index] = replace(designs[index], samples=(*designs[index].samples, upright))
        else:
            confidence = 1 if tile.tile is None or tile.confidence == 1 else min(tile.confidence, UNCONFIRMED)
            designs.append(Design(next(names), tile.tile, (sample,), confidence))
            templates.append(prints.Template(patch))
            signatures.append(turned_back[0])
    return designs


def _limit(design: Design, upright: SeenTile) -> float:
    if design.tile is None or upright.tile is None:
        return (
            _SAME_READING
            if (upright.design, upright.turn, upright.unsure) == (design.name, 0, False)
            else _SAME_PRINT_NO_WORMS
        )
    if design.tile == upright.tile:
        return _SAME_READING
    # Two species may share a drawing, and then only a clear reading tells their tiles apart.
    return _SAME_PRINT if upright.unsure else 0
