"""Help for a player who holds a tile."""

from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile

_NEAREST_FIRST = (0, 1, 3, 2)


def turn_to_fit(board: Board, cell: Cell, tile: Tile) -> int | None:
    """The clockwise quarter turns after which the tile is legal on this cell, by the shortest way round."""
    return next((quarters for quarters in _NEAREST_FIRST if board.is_legal(cell, tile.turned(quarters))), None)


def legal_places(board: Board, tile: Tile) -> list[Cell]:
    """Every cell on which the tile is legal in at least one of its turns."""
    return [cell for cell in board.frontier() if turn_to_fit(board, cell, tile) is not None]
