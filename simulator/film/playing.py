"""Simulated players, who deal, lay their tiles, now and then break a rule, and draw again."""

import cmath
import math
from collections.abc import Iterator, Sequence

import numpy as np

from referee.players import Seat
from referee.robale.facts import Laid, Lifted, TurnEnded
from referee.robale.game import Game
from referee.robale.setup import HAND, TILES_A_TURN, Setup
from referee.robale.tiles import Cell, Tile
from simulator.film.arms import Actor
from simulator.film.script import Script
from simulator.film.setting import Piece
from simulator.laying import Pose
from simulator.paint import chance

_HANDS_AT = {Seat.BOTTOM: (0.5, 0.925), Seat.LEFT: (0.045, 0.5), Seat.TOP: (0.5, 0.06), Seat.RIGHT: (0.955, 0.5)}
_STACK_AT = (0.9, 0.1)
_ELBOW_ROOM = 1.7
"""Tile sides from a cell's centre to the nearest tile of a hand."""
_MARGIN = 0.06
"""The share of the picture at each edge in which nobody lays a tile."""
_CELLS_TRIED = 8
"""A player looks at so many cells at a time, and goes no further once a move is found."""


class Party:
    """Writes a game into a script, turn by turn, and keeps its true record in `game`. Every player needs a seat."""

    def __init__(
        self, script: Script, setup: Setup, tiles: Sequence[Tile], actors: Sequence[Actor] | None = None
    ) -> None:
        self.script, self.game = script, Game(setup)
        self._rng = np.random.default_rng(script.seed)
        self._seats = [player.seat or Seat.BOTTOM for player in setup.players]
        self.actors = actors or [Actor.random(script.shoulder(seat), self._rng) for seat in self._seats]
        self._stack = [tiles[index] for index in self._rng.permutation(len(tiles))[: setup.deck]]
        self._hands: list[list[Tile | None]] = [[None] * HAND for _ in self._seats]
        self._slots = [self._row_at(seat) for seat in self._seats]
        stack = script.on_table(*_STACK_AT)
        script.set_out({"stack": Piece(None, Pose(stack.real, stack.imag, 20))})
        for player in range(len(self._seats)):
            self._draw(player)
        self._lay(0, Cell(0, 0), self._stack.pop())

    def play_turn(self, *, foul: bool = False, second_tile: float = 0.7) -> None:
        """One turn of whoever is to play. With `foul`, an illegal tile comes first and is taken back."""
        player = self.game.judge.turns.current.player
        if foul and (move := next(self._moves(player, legal=False), None)):
            self._lay(player, *move[1:])
            self.script.wait(4.0)
            self.script.lay(self.actors[player], {move[1]: None})
            self.game.write(self.script.t, Lifted(move[1]))
        for _ in range(TILES_A_TURN if chance(self._rng, second_tile) else 1):
            if move := next(self._moves(player, legal=True), None):
                self._hands[player][move[0]] = None
                self.script.set_out({(player, move[0], "hand"): None})
                self._lay(player, *move[1:])
        self.game.write(self.script.t, TurnEnded(player))
        self._draw(player)

    def free_cells(self) -> list[Cell]:
        """Beside the board, in the picture and clear of everything else; the most central first."""
        script, view = self.script, self.script.setting.view
        cells = self.game.judge.table.board.frontier()
        places = np.array([script.place_of(cell) for cell in cells])
        shares = view.to_pixels(np.stack([places.real, places.imag], axis=1)) / view.size - 0.5
        taken = [complex(pose.x, pose.y) for row in self._slots for pose in row] + [script.on_table(*_STACK_AT)]
        free = np.abs(places[:, None] - taken).min(axis=1) > _ELBOW_ROOM
        free &= np.abs(shares).max(axis=1) < 0.5 - _MARGIN
        for mug in script.setting.mugs:
            free &= np.abs(places - mug.at) > mug.radius + 1.5
        order = np.argsort(np.hypot(*shares.T) + self._rng.uniform(0, 0.1, len(cells)))
        return [cells[index] for index in order if free[index]]

    def _moves(self, player: int, *, legal: bool) -> Iterator[tuple[int, Cell, Tile]]:
        """As the slot of the hand, the cell and the tile as it would lie; the best first."""
        board, cells = self.game.judge.table.board, self.free_cells()
        turns = {tile.turned(n): slot for slot, tile in enumerate(self._hands[player]) if tile for n in range(4)}
        for first in range(0, len(cells), _CELLS_TRIED):
            merits = {}
            for cell in cells[first : first + _CELLS_TRIED]:
                for tile, slot in turns.items():
                    placement = board.check(cell, tile)
                    if placement.is_legal == legal:
                        joins = sum(cell.neighbour(side) in board for part in tile.fragments for side in part.sides)
                        merits[slot, cell, tile] = joins + sum(worm.length - 2 for worm in placement.completed) / 2
            yield from sorted(merits, key=lambda move: -merits[move])

    def _lay(self, player: int, cell: Cell, tile: Tile) -> None:
        self.script.lay(self.actors[player], {cell: tile})
        self.game.write(self.script.moves[-1].t, Laid(cell, tile, player, player_confirmed=True))

    def _draw(self, player: int) -> None:
        for slot, pose in enumerate(self._slots[player]):
            if self._hands[player][slot] is None and self._stack:
                self._hands[player][slot] = self._stack.pop()
                self.script.set_out({(player, slot, "hand"): Piece(self._hands[player][slot], pose)})
        if not self._stack and "stack" in self.script.setting.pieces:
            self.script.set_out({"stack": None})

    def _row_at(self, seat: Seat) -> list[Pose]:
        across, down = _HANDS_AT[seat]
        middle = self.script.on_table(across, down)
        upright = seat in (Seat.LEFT, Seat.RIGHT)
        angle = cmath.phase(self.script.on_table(across + 0.1 * (not upright), down + 0.1 * upright) - middle)
        places = [middle + cmath.rect(1.14 * (slot - HAND // 2), angle) for slot in range(HAND)]
        return [Pose(place.real, place.imag, math.degrees(angle) + self._rng.normal(0, 3)) for place in places]
