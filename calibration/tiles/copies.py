"""Sorting the tiles of one photo into designs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.tiles import prints
from vision.tiles.patches import Pyramid
from vision.tiles.seen import SeenTile
from vision.tiles.tileset import Design, patch_of, sample_of

# A copy wrongly kept apart costs one more line on the sheet; two designs wrongly joined cannot be corrected.
_SAME_PRINT = 0.04
_SAME_PRINT_NO_WORMS = 0.08
_SAME_READING = 0.25
"""The distance within which two tiles are copies if they were also read alike."""
_WORTH_COMPARING = 0.35
_UNCONFIRMED = 0.999
"""The most confidence in a design that no person has looked at."""


def group_copies(pyramid: Pyramid, tiles: Sequence[SeenTile]) -> list[Design]:
    """Nameless designs, each upright as its most clearly read copy lies."""
    designs: list[Design] = []
    templates: list[prints.Template] = []
    signatures = np.empty((0, 3 * prints.COARSE_PX**2), np.float32)
    for tile in sorted(tiles, key=lambda tile: -tile.confidence):
        sample = sample_of(pyramid, tile.corners)
        patch = patch_of(sample)
        thumb, seen = prints.thumbnails([patch]), prints.print_of(patch)
        turned_back = prints.signatures(np.concatenate([prints.turned(thumb, -turn) for turn in range(4)]))
        near = np.argwhere(prints.distances(signatures, turned_back) < _WORTH_COMPARING).tolist()
        tries = sorted((templates[index].distance(seen, turn), index, turn) for index, turn in near)
        copy = next((each for each in tries if each[0] < _limit(designs[each[1]], tile.renorthed(-each[2]))), None)
        if copy:
            _, index, turn = copy
            upright = np.ascontiguousarray(np.rot90(sample, turn))
            designs[index] = replace(designs[index], samples=(*designs[index].samples, upright))
        else:
            confidence = 1 if tile.tile is None else min(tile.confidence, _UNCONFIRMED)
            designs.append(Design("", tile.tile, (sample,), confidence))
            templates.append(prints.Template(patch))
            signatures = np.vstack([signatures, turned_back[0]])
    return designs


def _limit(design: Design, upright: SeenTile) -> float:
    if design.tile is None or upright.tile is None:
        return _SAME_PRINT_NO_WORMS
    if design.tile == upright.tile:
        return _SAME_READING
    # Two species may share a drawing, and then only a clear reading tells their tiles apart.
    return _SAME_PRINT if upright.unsure else 0
