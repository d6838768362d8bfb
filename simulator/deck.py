"""A playable deck, and boards laid from it."""

from collections.abc import Sequence

from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from simulator.paint import Rng

# Each line is printed once for each species as `a`, with the next ones as `b` and `c`.
_DESIGNS = {
    "a:>S": 4,
    "a:<S": 4,
    "a:NS": 3,
    "a:ES": 4,
    "a:NS+b:EW": 1,
    "a:NE+b:SW": 1,
    "a:NE+c:SW": 1,
    "a:NE+b:>S": 1,
    "a:NE+c:<W": 1,
    "a:>N+b:<S": 2,
    "a:>N+c:<E": 2,
}


def deck(species: Sequence[str]) -> list[Tile]:
    """24 tiles for each species, with as many heads as tails."""
    tiles = []
    for first in range(len(species)):
        names = {letter: species[(first + i) % len(species)] for i, letter in enumerate("abc")}
        for design, copies in _DESIGNS.items():
            tiles += [Tile.parse("+".join(names[part[0]] + part[1:] for part in design.split("+")))] * copies
    return tiles


def designs(species: Sequence[str]) -> list[Tile]:
    """One tile of each design in the deck."""
    return list(dict.fromkeys(tile.upright() for tile in deck(species)))


def legal_board(tiles: Sequence[Tile], count: int, rng: Rng, *, reach: tuple[int, int] = (4, 7)) -> Board:
    """A board of up to `count` tiles with no fault, at most `reach` rows and columns from the starting tile."""
    turns = list(dict.fromkeys(tile.turned(quarters) for tile in tiles for quarters in range(4)))
    board = Board({Cell(0, 0): turns[int(rng.integers(len(turns)))]})
    hopeless: set[Cell] = set()
    while len(board) < count:
        within = (cell for cell in board.frontier() if abs(cell.row) <= reach[0] and abs(cell.column) <= reach[1])
        free = [cell for cell in within if cell not in hopeless]
        if not free:
            break
        cell = min(free, key=lambda c: (c.row / reach[0]) ** 2 + (c.column / reach[1]) ** 2 + rng.random() / 2)
        tile = next((turns[i] for i in rng.permutation(len(turns)) if board.is_legal(cell, turns[i])), None)
        if tile is None:
            hopeless.add(cell)
        else:
            board.place(cell, tile)
    return board
