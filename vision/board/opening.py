"""Where a game begins: the first tile laid alone and away from the seats, or a board that already lies there."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from referee.robale.setup import HAND
from referee.robale.tiles import Cell
from vision.arrays import Points
from vision.board.belief import is_readable, tile_probability
from vision.board.registration import groups_in
from vision.tiles.lattice import SIZE_RATIO
from vision.tiles.layout import AT_EDGE, inwardness, unlike_a_hand
from vision.tiles.seen import Scan, SeenTile
from vision.watching.changes import Box


class Opening(NamedTuple):
    tiles: dict[Cell, SeenTile]
    is_board: bool
    """If not, it lies where a player's own tiles would."""


def best_opening(scan: Scan, laid_in: Box | None, area: Points | None) -> Opening | None:
    """`laid_in` is where something has just been put down."""
    options = []
    if any(each.code == "other_tiles" for each in scan.advice):
        return None
    for group in groups_in(scan):
        tiles = {cell: seen for cell, seen in group.items() if is_readable(seen)}
        laid = {cell for cell, seen in tiles.items() if laid_in and laid_in.holds(seen.centre)}
        # A square of a score pad or a checked cloth is never read well, so only a move vouches for such a one.
        belief = sum(tile_probability(seen) if cell in laid else seen.confidence for cell, seen in tiles.items())
        if 2 * belief <= len(tiles):
            continue
        inward = inwardness(np.mean([seen.centre for seen in tiles.values()], axis=0), scan.size, area)
        # Nobody starts a hand in mid-table, so a few tiles that were seen to be laid need only be clear of the seats.
        is_board = inward > AT_EDGE and (unlike_a_hand(tiles, inward) == 1 or bool(laid and len(tiles) < HAND - 1))
        options.append(((is_board, belief * unlike_a_hand(tiles, 0), bool(laid), inward), Opening(tiles, is_board)))
    return max(options, key=lambda option: option[0])[1] if options else None


def without_oversized(scan: Scan, laid_in: Box) -> Scan:
    """A busy cloth may lend a lone tile its edges. No tile is much larger than the change that laying it made."""
    largest = SIZE_RATIO * float(np.ptp(laid_in.corners, axis=0).max())

    def fits(seen: SeenTile) -> bool:
        # Of a tile with the table's colour only the worm makes a change, but such a one is read well.
        return not (laid_in.holds(seen.centre) and seen.side_px > largest and seen.unsure)

    board = {cell: seen for cell, seen in scan.board.items() if fits(seen)}
    return replace(scan, board=board, loose=list(filter(fits, scan.loose)), askew=list(filter(fits, scan.askew)))
