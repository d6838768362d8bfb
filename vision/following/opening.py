"""Where a game begins: the first tile laid alone and away from the seats, or a board that already lies there."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from referee.robale.setup import HAND
from referee.robale.tiles import Cell
from vision.arrays import Points
from vision.following.registration import groups_in
from vision.tiles.lattice import SIZE_RATIO
from vision.tiles.seen import Scan, SeenTile
from vision.watching.changes import Box

AWAY_FROM_SEATS = 0.17
"""The share of the picture at each edge in which a tile that is put down is somebody's own."""
IN_THE_MIDDLE = 0.36
"""The same for a tile or a short row that was already lying there, and may be a hand."""


class Opening(NamedTuple):
    tiles: dict[Cell, SeenTile]
    is_board: bool
    """If not, it lies where a player's own tiles would."""


def inwardness(point: Points, size: tuple[int, int]) -> float:
    """From 0 at the picture's edge to 0.5 at its middle."""
    shares = point / size
    return float(min(shares.min(), 1 - shares.max()))


def best_opening(scan: Scan, laid_in: Box | None, *, anywhere: bool) -> Opening | None:
    """`laid_in` is where something has just been put down. `anywhere` is for a play area, which has no seats."""
    options = []
    if any(each.code == "other_tiles" for each in scan.advice):
        return None
    for group in groups_in(scan):
        tiles = {cell: seen for cell, seen in group.items() if is_readable(seen)}
        is_new = laid_in is not None and any(laid_in.holds(seen.centre) for seen in tiles.values())
        # A square of a score pad or a checked cloth is never read well, so only a move vouches for such a one.
        belief = sum(tile_chance(seen) if is_new else seen.confidence for seen in tiles.values())
        if 2 * belief <= len(tiles):
            continue
        is_row = len(tiles) <= HAND and any(len(set(line)) == 1 for line in zip(*tiles, strict=True))
        may_be_hand = is_row and not (is_new and len(tiles) < HAND - 1)
        inward = inwardness(np.mean([seen.centre for seen in tiles.values()], axis=0), scan.size)
        is_board = anywhere or inward > (IN_THE_MIDDLE if may_be_hand else AWAY_FROM_SEATS)
        options.append(((is_board, 0 if is_row else belief, is_new, inward), Opening(tiles, is_board)))
    return max(options, key=lambda option: option[0])[1] if options else None


def without_oversized(scan: Scan, laid_in: Box) -> Scan:
    """A busy cloth may lend a lone tile its edges. No tile is much larger than the change that laying it made."""
    largest = SIZE_RATIO * float(np.ptp(laid_in.corners, axis=0).max())

    def fits(seen: SeenTile) -> bool:
        # Of a tile with the table's colour only the worm makes a change, but such a one is read well.
        return not (laid_in.holds(seen.centre) and seen.side_px > largest and seen.unsure)

    board = {cell: seen for cell, seen in scan.board.items() if fits(seen)}
    return replace(scan, board=board, loose=list(filter(fits, scan.loose)), askew=list(filter(fits, scan.askew)))


def is_readable(seen: SeenTile) -> bool:
    """Whether it has worms or is of a taught design. Tiles that are not of our kind are not read."""
    return seen.tile is not None or seen.design is not None


def tile_chance(seen: SeenTile | None) -> float:
    return float(seen.reading.tile_probability) if seen and is_readable(seen) else 0.0
