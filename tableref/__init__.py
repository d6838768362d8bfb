"""Table Referee as a library: `scan`, `teach`, `count` and `replay`, and Robale's rules as `Board` and `Tile`.

Whatever a person can put right raises `InputError`, with one line that names the cause and the cure.
"""

# It must come first: it decides under which names the rest is imported.
from tableref import _folders  # noqa: F401
from tableref._boards import board_of, tile_of
from tableref._library import Board, Cell, Count, InputError, Replay, Scan, Tile, TileSet, count, replay, scan, teach

__all__ = [
    "Board",
    "Cell",
    "Count",
    "InputError",
    "Replay",
    "Scan",
    "Tile",
    "TileSet",
    "board_of",
    "count",
    "replay",
    "scan",
    "teach",
    "tile_of",
]
