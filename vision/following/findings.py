"""What one look at one cell shows, set against the chart."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from referee.robale.facts import BEYOND_DOUBT
from referee.robale.tiles import Cell
from vision.arrays import Array
from vision.following.chart import Chart, Known
from vision.following.looks import best_turn, likeness
from vision.tiles.seen import SeenTile
from vision.tiles.shapes import side_codes

UNTOUCHED = 0.93
"""A tile this like its earlier look is the same tile, whatever the reader now says."""
MUCH_THE_SAME = 0.68
"""And this like it, if either reading is unsure or nobody was seen to touch it."""
UNRELATED = 0.35
"""The likeness of two different tiles. With a doubtful reading and nobody at the tile, any more will do."""


class Outcome(Enum):
    NOTHING = auto()
    NEW = auto()
    ASKEW = auto()
    SAME = auto()
    OTHER = auto()
    """A known cell with another tile, or with its own turned."""
    MISSING = auto()
    """A known cell with no tile to be read: hidden, or gone."""


@dataclass(frozen=True, eq=False)
class Finding:
    cell: Cell
    outcome: Outcome
    seen: SeenTile | None
    look: Array

    @property
    def contradicts(self) -> bool:
        return self.outcome in (Outcome.OTHER, Outcome.MISSING)

    def explains(self, chart: Chart) -> bool:
        """Once it has been entered: whether a tile has plainly come or gone here."""
        if self.outcome is Outcome.MISSING:
            return self.cell not in chart.tiles
        return self.outcome in (Outcome.NEW, Outcome.OTHER) and self.seen is not None and not self.seen.unsure


def finding(chart: Chart, cell: Cell, seen: SeenTile | None, look: Array, *, handled: bool) -> Finding:
    """`handled` says that the watcher saw the picture of this very cell change."""
    known = chart.tiles.get(cell)
    if seen is None or seen.tile is None:
        return Finding(cell, Outcome.MISSING if known else Outcome.NOTHING, None, look)
    if known is None:
        fit = chart.lattice.fit(seen.corners - chart.sway)
        if not fit.is_tile_sized:
            return Finding(cell, Outcome.NOTHING, None, look)
        return Finding(cell, Outcome.NEW if fit.is_square_on and fit.cell == cell else Outcome.ASKEW, seen, look)
    if seen.tile == known.tile or _is_misread(known, seen, look, handled):
        return Finding(cell, Outcome.SAME, seen, look)
    if seen.unsure and known.look is not None:
        # The earlier reading, turned, is a better guess than an unsure one.
        quarters, alike = best_turn(known.look, look)
        if alike > UNTOUCHED:
            seen = replace(seen, tile=known.tile.turned(quarters), unsure=known.observed.unsure, design=None, turn=None)
    return Finding(cell, Outcome.SAME if seen.tile == known.tile else Outcome.OTHER, seen, look)


def _is_misread(known: Known, seen: SeenTile, look: Array, handled: bool) -> bool:
    """Whether a reading that differs from the earlier one is still of the same tile, lying as it did."""
    confidence = min(seen.confidence, known.observed.sighting.confidence)
    in_doubt = seen.unsure or known.observed.unsure or confidence < BEYOND_DOUBT
    if known.look is None:
        return in_doubt or (seen.tile is not None and side_codes(seen.tile) == side_codes(known.tile))
    enough = (UNTOUCHED, MUCH_THE_SAME, UNRELATED)[in_doubt + (not handled)]
    alike = likeness(known.look, look)
    return alike > enough and alike > best_turn(known.look, look)[1] - 0.05
