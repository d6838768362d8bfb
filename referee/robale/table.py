"""The record of the table: what lies where, and which of it counts."""

from referee.robale.board import Board, Placement
from referee.robale.rulings import Lying, Ruling, Verdict
from referee.robale.tiles import Cell, Tile
from referee.robale.turns import Breach
from referee.robale.violations import Foul, Violation
from referee.robale.worms import Worm


class Table:
    def __init__(self, *, dead_ends_allowed: bool) -> None:
        self.board = Board(dead_ends_allowed=dead_ends_allowed)
        """The accepted tiles, against which the next is judged."""
        self.accepted: dict[Cell, Lying] = {}
        """The same, with how each came there."""
        self.worms: list[Worm] = []
        """The complete worms among them."""
        self.lying: dict[Cell, Lying] = {}
        """What a camera should see: the accepted tiles that are not missing, and the illegal ones."""
        self.missing: dict[Cell, Ruling] = {}
        """Accepted tiles that were lifted when they may not be. They still count, and are flagged until put back."""

    def accept(self, lying: Lying, placement: Placement | None = None) -> None:
        """Give the `placement` if the tile has just been checked."""
        cell = lying.fact.cell
        self.worms += (placement or self.board.check(cell, lying.tile)).completed
        self.board.put(cell, lying.tile)
        self.accepted[cell] = self.lying[cell] = lying

    def forget(self, cell: Cell) -> None:
        """The accepted tile of this cell no longer counts."""
        self.board.remove(cell)
        self.worms = [worm for worm in self.worms if cell not in worm.cells]
        del self.accepted[cell]
        self.missing.pop(cell, None)

    def counts(self, cell: Cell) -> bool:
        """Whether the tile lying on this cell is an accepted one."""
        return cell in self.accepted and cell not in self.missing

    def fouls(self) -> list[Ruling]:
        """What is wrong now, oldest first. A missing tile that lies somewhere else is one foul, not two."""
        illegal = [lying.ruling for lying in self.lying.values() if lying.ruling.verdict is Verdict.FOUL]
        moved = {ruling.tile.upright() for ruling in illegal if ruling.tile and ruling.breach is Breach.MOVED}
        gone = [
            ruling
            for cell, ruling in self.missing.items()
            if ruling.verdict is Verdict.FOUL and cell not in self.lying and self.board[cell].upright() not in moved
        ]
        return sorted([*illegal, *gone], key=lambda ruling: ruling.id)

    def tampering(self, cell: Cell, tile: Tile) -> tuple[Breach, Cell] | None:
        """How a tile laid here is really a missing one coming back wrongly, and where that one belongs."""
        if cell in self.missing:
            return (Breach.TURNED if tile.upright() == self.board[cell].upright() else Breach.SWAPPED), cell
        homes = (home for home in self.missing if home not in self.lying)
        home = next((home for home in homes if self.board[home].upright() == tile.upright()), None)
        return None if home is None else (Breach.MOVED, home)

    def excuses(self, violation: Violation) -> bool:
        """A tile laid against a flagged one does touch, or one misread tile would spoil all that lie beyond it."""
        if violation.kind is not Foul.NOT_TOUCHING:
            return False
        beside = (self.lying[near].ruling for near in violation.cells[0].neighbours() if near in self.lying)
        return any(all(each.kind is not Foul.NOT_TOUCHING for each in ruling.violations) for ruling in beside)

    def is_doubted_in(self, violation: Violation) -> bool:
        facts = (self.accepted[cell].fact for cell in violation.cells if cell in self.accepted)
        return any(fact.is_doubted_in(violation) for fact in facts)

    def unsure_among(self, cells: tuple[Cell, ...]) -> list[Lying]:
        return [self.accepted[cell] for cell in cells if cell in self.accepted and self.accepted[cell].fact.unsure]
