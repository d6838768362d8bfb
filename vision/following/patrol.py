"""After each visit of an arm, every cell gets a look in its turn, so that one missed moment heals itself."""

import math

from referee.robale.tiles import Cell
from vision.following.chart import Chart

FIRST_LOOK_S = 0.6
"""The watcher has this long to report the change itself."""
URGENT_S, LEISURELY_S = 0.2, 1.5
"""Between looks: at the place that the arm reached, and elsewhere, where it must cost next to nothing."""
NEAREST_CELLS = 4
"""If an arm left with nothing found, so many cells where it reached come first; then those that waited longest."""
EXPLAINED_S = 1.2
"""A tile found to come or go this soon before an arm left is what it came for."""
UNSURE_FIRST_S = 20.0


class Patrol:
    def __init__(self) -> None:
        self.began_t = 0.0
        self._urgent: list[Cell] = []
        self._round: list[Cell] = []
        self._looked_t: dict[Cell, float] = {}
        self._due_t = 0.0

    def begin(self, chart: Chart, at: Cell, t: float) -> None:
        """An arm that reached as far as this cell has left."""
        cells = sorted(chart.tiles.keys() | chart.frontier(), key=lambda cell: (math.dist(cell, at), cell))
        self._urgent = [cell for cell in cells[:NEAREST_CELLS] if math.dist(cell, at) < 2]
        # An unsure tile gets another look before any other.
        sure = chart.frontier() | {cell for cell, known in chart.tiles.items() if not known.observed.unsure}
        self._round = sorted(cells, key=lambda cell: self._looked_t.get(cell, 0.0) + UNSURE_FIRST_S * (cell in sure))
        self.began_t, self._due_t = t, t + FIRST_LOOK_S

    def next_cell(self, t: float, found_t: float) -> Cell | None:
        """None if it is too soon, or the round is done. `found_t` is when a tile was last found to come or go."""
        if found_t > self.began_t - EXPLAINED_S:
            self._urgent = []
        cells = self._urgent or self._round
        if not cells or t < self._due_t:
            return None
        self._due_t, self._looked_t[cells[0]] = t + (URGENT_S if self._urgent else LEISURELY_S), t
        return cells.pop(0)
