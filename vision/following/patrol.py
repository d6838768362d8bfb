"""After each visit of an arm, every cell gets a look in its turn, so that one missed moment heals itself."""

from referee.robale.tiles import Cell
from vision.following.chart import Chart

FIRST_LOOK_S = 0.6
"""The watcher has this long to report the change itself."""
BETWEEN_LOOKS_S = 0.3
"""Slow enough to cost next to nothing."""
NEAREST_CELLS = 4
"""So many cells at the place that the arm reached come first; then those that have waited longest."""


class Patrol:
    def __init__(self) -> None:
        self.began_t = 0.0
        self._round: list[Cell] = []
        self._looked_t: dict[Cell, float] = {}
        self._due_t = 0.0

    def begin(self, chart: Chart, at: Cell, t: float) -> None:
        cells = sorted(
            chart.tiles.keys() | chart.frontier(),
            key=lambda cell: ((cell.row - at.row) ** 2 + (cell.column - at.column) ** 2, cell),
        )
        further = sorted(cells[NEAREST_CELLS:], key=lambda cell: self._looked_t.get(cell, 0.0))
        self._round, self.began_t, self._due_t = [*cells[:NEAREST_CELLS], *further], t, t + FIRST_LOOK_S

    def next_cell(self, t: float) -> Cell | None:
        """None if it is too soon, or the round is done."""
        if not self._round or t < self._due_t:
            return None
        self._due_t, self._looked_t[self._round[0]] = t + BETWEEN_LOOKS_S, t
        return self._round.pop(0)
