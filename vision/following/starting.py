"""Where a game begins: the first tile laid alone and away from the seats, or a board that already lies there."""

from collections.abc import Mapping

import numpy as np

from referee.robale.setup import HAND
from referee.robale.tiles import Cell
from vision.arrays import Points
from vision.tiles.seen import Scan, SeenTile
from vision.watching.changes import Box

AWAY_FROM_SEATS = 0.17
"""The share of the picture at each edge in which a tile that is put down is somebody's own."""
IN_THE_MIDDLE = 0.36
"""A tile or a short row that was already lying further out may be a hand: it waits until a tile is laid against it."""
BELIEVED = 0.6
"""The confidence of a tile that nobody was seen to lay. Less may be a square of a score pad or a checked cloth."""
LEGIBLE = 0.1
ALONE_SIDES = 1.7
"""From a lone tile's centre to the next tile's."""


def inwardness(point: Points, size: tuple[int, int]) -> float:
    """From 0 at the picture's edge to 0.5 at its middle."""
    shares = point / size
    return float(min(shares.min(), 1 - shares.max()))


def opening_board(scan: Scan, laid_in: Box | None, *, anywhere: bool) -> dict[Cell, SeenTile]:
    """`laid_in` is where something has just been put down. `anywhere` is for a play area, which has no seats."""
    board = _believed(scan.board)
    inward = inwardness(np.mean([seen.centre for seen in board.values()], axis=0), scan.size) if board else 0.0
    sure = [cell for cell, seen in board.items() if not seen.unsure]
    is_row = len(sure) <= HAND and any(len(set(line)) == 1 for line in zip(*sure, strict=True))
    if sure and not is_row and (anywhere or inward > AWAY_FROM_SEATS):
        return board
    tiles = [seen for seen in (*scan.board.values(), *scan.loose, *scan.askew) if seen.confidence > LEGIBLE]
    for seen in tiles:
        others = (
            np.linalg.norm(other.centre - seen.centre) / seen.side_px
            for other in tiles
            if other is not seen and not other.unsure
        )
        is_new = laid_in is not None and laid_in.holds(seen.centre)
        is_central = anywhere or inwardness(seen.centre, scan.size) > AWAY_FROM_SEATS
        if is_new and is_central and min(others, default=np.inf) > ALONE_SIDES:
            return {Cell(0, 0): seen}
    has_grown = laid_in is not None and any(laid_in.holds(seen.centre) for seen in board.values())
    least = AWAY_FROM_SEATS if has_grown and len(board) < HAND - 1 else IN_THE_MIDDLE
    return board if sure and (anywhere or inward > least) else {}


def _believed(board: Mapping[Cell, SeenTile]) -> dict[Cell, SeenTile]:
    """The tiles that are believed, and doubtful ones among them; none if most are in doubt."""
    believed = {cell for cell, seen in board.items() if seen.tile is not None and seen.confidence > BELIEVED}
    among = {cell for cell in board if sum(near in believed for near in cell.neighbours()) >= 2}
    return {cell: board[cell] for cell in sorted(believed | among)} if 2 * len(believed) >= len(board) else {}
