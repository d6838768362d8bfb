"""Whose turn it is, the stack, and the last round."""

from dataclasses import dataclass, field
from enum import StrEnum

from referee.robale.setup import HAND, TILES_A_TURN, Setup
from referee.robale.tiles import Cell


class Breach(StrEnum):
    """A wrong done to the order of play, or to a tile that was already accepted."""

    THIRD_TILE = "third_tile"
    OUT_OF_TURN = "out_of_turn"
    AFTER_END = "after_end"
    REMOVED = "removed"
    MOVED = "moved"
    TURNED = "turned"
    SWAPPED = "swapped"
    REFUSED = "refused"


@dataclass
class Turn:
    player: int
    stack: int
    """Tiles in the stack as the turn begins."""
    turns_left: int | None = None
    """In the last round, the turns still to come, this one included."""
    cells: list[Cell] = field(default_factory=list)
    """The accepted tiles laid in it."""
    ended: bool = False
    timed_out: bool = False
    last_round_called: bool = False
    refilled: bool = False
    """A person said that the stack lasted through this turn, whatever the count."""
    held_open: bool = False
    """Its player thought it was over, so the next player is not out of turn."""

    @property
    def is_finished(self) -> bool:
        return self.ended or self.timed_out or len(self.cells) >= TILES_A_TURN


class Turns:
    """The turns so far. The newest may be finished, and yet be reopened by taking a tile back."""

    def __init__(self, setup: Setup, *, stack_decides: bool = True) -> None:
        self._players = len(setup.players)
        self._stack_decides = stack_decides
        self._undealt = setup.deck - HAND * self._players
        self._turns = [Turn(0, self._undealt - 1)]
        self._laying = 0
        self.order_known = True
        """False after joining midway, until somebody lays a tile."""

    @property
    def newest(self) -> Turn:
        return self._turns[-1]

    @property
    def current(self) -> Turn:
        """The turn in which the next tile is expected."""
        return self._after(self.newest) if self.newest.is_finished else self.newest

    @property
    def in_last_round(self) -> bool:
        return self.current.turns_left is not None or self.newest.last_round_called

    @property
    def is_over(self) -> bool:
        return self.current.turns_left == 0

    @property
    def retractable(self) -> list[Cell]:
        """The tiles that may still be taken back: those of the last turn in which one was put down."""
        return self._turns[self._laying].cells

    def expected(self) -> int:
        """Whose a tile is if nothing else says."""
        return self.newest.player if self.newest.timed_out else self.current.player

    def breach(self, player: int) -> Breach | None:
        """What is wrong with this player laying a tile now."""
        newest = self.newest
        if self._continues(player):
            return None
        if newest.turns_left is not None and self._turns_until(player) >= newest.turns_left:
            return Breach.AFTER_END
        if player == newest.player and len(newest.cells) >= TILES_A_TURN:
            return Breach.THIRD_TILE
        has_played = newest.is_finished or newest.held_open or bool(newest.cells)
        in_order = has_played and self._turns_until(player) == 1
        return None if in_order or not self.order_known else Breach.OUT_OF_TURN

    def begin_laying(self, player: int) -> None:
        """This player has put a tile down, legal or not. Anyone between has passed."""
        self._reach(player)
        self.newest.timed_out = False
        self._laying = len(self._turns) - 1
        self.order_known = True

    def take_back(self, cell: Cell) -> None:
        del self._turns[self._laying + 1 :]
        self.newest.cells.remove(cell)
        self.newest.ended = self.newest.timed_out = False

    def end(self, player: int, *, timed_out: bool) -> Turn | None:
        """End this player's turn, or None if it had already ended."""
        if self.is_over or (player == self.newest.player and self.newest.is_finished):
            return None
        self._reach(player)
        self.newest.ended, self.newest.timed_out = not timed_out, timed_out
        self.order_known = True
        return self.newest

    def hold_open(self, player: int) -> None:
        """This player's turn would have ended, but for a tile that does not count."""
        self.newest.held_open |= player == self.newest.player

    def call_last_round(self) -> None:
        """Everyone has one more turn, after any that is under way."""
        if self.in_last_round:
            return
        if self.newest.cells or self.newest.is_finished:
            self.newest.last_round_called = True
        else:
            self.newest.turns_left = self._players

    def count_again(self) -> None:
        """The stack has lasted so far. From the next turn that ends, its count decides again."""
        self._stack_decides = True
        self.newest.refilled = self.newest.is_finished

    def count_found_tile(self) -> None:
        """A tile from before the referee joined was replaced from the stack."""
        self.newest.stack = max(0, self.newest.stack - 1)
        self.order_known = False

    def set_out(self, tiles: int) -> None:
        """Before play begins, the board has shrunk to so many tiles."""
        self.newest.stack = max(0, self._undealt - max(tiles, 1))
        self.order_known = tiles <= 1

    def _continues(self, player: int) -> bool:
        newest = self.newest
        return player == newest.player and not newest.ended and len(newest.cells) < TILES_A_TURN

    def _turns_until(self, player: int) -> int:
        return (player - self.newest.player - 1) % self._players + 1

    def _reach(self, player: int) -> None:
        if not self._continues(player):
            for _ in range(self._turns_until(player)):
                self._turns.append(self._after(self.newest))

    def _after(self, turn: Turn) -> Turn:
        drawn = len(turn.cells)
        if turn.turns_left is not None:
            turns_left = max(0, turn.turns_left - 1)
        elif turn.last_round_called or (self._stack_decides and not turn.refilled and drawn > turn.stack):
            turns_left = self._players
        else:
            turns_left = None
        return Turn((turn.player + 1) % self._players, max(0, turn.stack - drawn), turns_left)
