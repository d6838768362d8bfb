"""Looks at single cells when they are clear, and enters in the chart what it is sure of."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell
from referee.robale.tracking.observation import Reach
from vision.arrays import Array, Picture, Points
from vision.following.chart import FURTHEST_STEPS, Chart
from vision.following.findings import MUCH_THE_SAME, UNRELATED, Finding, Outcome, finding
from vision.following.looks import LENIENT, STRICT, is_bare, is_same_pattern, likeness, look_at
from vision.following.starting import ALONE_SIDES, BELIEVED
from vision.sources.frame import Frame
from vision.tiles.lattice import covers
from vision.tiles.patches import side_px
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SeenTile
from vision.tiles.shapes import side_codes
from vision.watching.changes import Box, Change
from vision.watching.watcher import Watcher

MOST_LOOKS = 3
AGAIN_S = 0.15
"""An unsure tile is looked at so many times, this far apart, before it is reported as unsure."""
WORTH_ASKING = 0.05
"""The least confidence of a tile that was seen to be laid; below it, it is some other square thing."""
PLAUSIBLE = 0.3
"""The same where more than a tile has changed, or where another tile lay."""
ANCHORS = 3
"""Known tiles that are checked to tell a change on the board from a move of the whole board or the camera."""
TABLE_SAMPLES = 12
TILE_CHANGE_AREAS = 3.0
"""With its shadow and its neighbours' edges, one tile changes up to this many times its own area."""
TOUCHING_SIDES = 1.45
"""Between the centres of two tiles that touch, however they are turned."""
BETTER, OUTVOTED = 0.1, 0.8
"""By how much later readings of a tile must outweigh the one in the chart to replace it: if unsure, and if sure."""


@dataclass
class Errand:
    """A reason to look at a cell."""

    since: float
    """An arm that worked here after this may have made the change."""
    change: Change | None = None
    """What the watcher saw here."""
    scanned: bool = False
    """A scan of the whole picture saw a tile here."""
    looks: int = 0
    due_t: float = 0.0
    best: Finding | None = None


class Inspector:
    def __init__(self, scanner: Scanner, watcher: Watcher, chart: Chart) -> None:
        self.errands: dict[Cell, Errand] = {}
        self.askew: list[SeenTile] = []
        self.strays: list[SeenTile] = []
        """Players' own tiles, which do not join the board just because it has grown up to them."""
        self.play_area: Points | None = None
        self._beneath: dict[Cell, Array] = {}
        """How cells beside the board looked while they were empty."""
        self._unseen: set[Cell] = set()
        self._scanner, self._watcher, self._chart = scanner, watcher, chart

    def attend(self, change: Change) -> None:
        """Look at the cells where the watcher has just seen this."""
        for cell in self._chart.cells_in(change.box):
            self.errands[cell] = Errand(self._watcher.bare_t(self._inside(cell)), change)

    def look(self, frame: Frame) -> list[Finding]:
        """At each cell that is due and clear."""
        self.errands = {cell: errand for cell, errand in self.errands.items() if self._is_in_view(cell, frame)}
        for cell in [cell for cell in self._unseen - self._chart.tiles.keys() if self._is_clear(cell)]:
            self._unseen.remove(cell)
            self._beneath[cell] = look_at(frame.picture, self._chart.corners(cell))
        due = [cell for cell, errand in self.errands.items() if errand.due_t <= frame.t and self._is_clear(cell)]
        return self._probe(frame.picture, due)

    def shows(self, frame: Frame, cell: Cell) -> bool:
        """Whether the known tile of this cell is to be seen there now."""
        return self._is_clear(cell) and self._probe(frame.picture, [cell])[0].outcome is Outcome.SAME

    def is_adrift(self, frame: Frame, findings: list[Finding]) -> bool:
        """Whether the findings say that the chart as a whole no longer fits the picture."""
        odd = [each for each in findings if each.outcome not in (Outcome.SAME, Outcome.NOTHING)]
        were_moves = all(self._is_one_move(self.errands[each.cell].change, each.cell) for each in odd)
        # The only tile of a board may have been slid, and so may two; one of several has been taken or turned.
        if were_moves and sum(each.contradicts for each in odd) < min(2, len(self._chart.tiles)):
            return False
        others = self._chart.tiles.keys() - {each.cell for each in findings}
        checked = findings + self._probe(frame.picture, self._nearest_clear(others, odd[0].cell, ANCHORS, frame))
        # A tile that is read the same may be its twin on the next cell, so it must also look the same.
        holding = sum(each.outcome is Outcome.SAME and self._looks_as_before(each) for each in checked)
        against = sum(each.contradicts for each in checked)
        return against > 0 and (against >= holding or against > ANCHORS)

    def enter(self, frame: Frame, findings: list[Finding]) -> None:
        enter = {
            Outcome.SAME: self._confirm,
            Outcome.NEW: self._arrive,
            Outcome.OTHER: self._arrive,
            Outcome.MISSING: self._miss,
            Outcome.ASKEW: self._set_aside,
        }
        # From the board outwards, so that the second of two tiles in a row is known to touch the first.
        for each in sorted(findings, key=lambda each: self._chart.steps_to(each.cell)):
            errand = self.errands[each.cell]
            errand.looks, errand.due_t = errand.looks + 1, frame.t + AGAIN_S
            again = self._chart.is_placed and each.outcome in enter and enter[each.outcome](frame, each)
            if not again:
                del self.errands[each.cell]

    def search(self, frame: Frame, change: Change) -> None:
        """For a change that no cell explains: is it a tile between two cells, or at an angle?"""
        chart = self._chart
        cell = chart.cell_at(change.box.middle)
        px = float(side_px(chart.corners(cell)))
        if chart.steps_to(cell) > FURTHEST_STEPS or not 0.2 < change.area_px / px**2 < 2 * TILE_CHANGE_AREAS:
            return
        for seen in self._tiles_in(frame, change.box.widened(0.6 * px), px):
            fit = chart.lattice.fit(seen.corners - chart.sway)
            if not change.box.holds(seen.centre) or not fit.is_tile_sized or seen.tile is None or not chart.tiles:
                continue
            known = chart.tiles.get(fit.cell)
            if not fit.is_square_on:
                self._note_askew(seen)
                if not known and not seen.unsure:
                    self.errands.pop(fit.cell, None)
                if known and not seen.unsure and known.tile.upright() == seen.tile.upright() and len(chart.tiles) > 1:
                    chart.drop(fit.cell, change.reach)
            elif not known:
                self.errands.setdefault(fit.cell, Errand(change.since, change, looks=MOST_LOOKS))
                upright = seen.renorthed(fit.quarters)
                self.enter(frame, [Finding(fit.cell, Outcome.NEW, upright, look_at(frame.picture, upright.corners))])

    def _confirm(self, _frame: Frame, found: Finding) -> bool:
        """Like the other ways to enter a finding, it says whether to look again."""
        assert found.seen
        known, seen = self._chart.tiles[found.cell], found.seen
        known.hidden = False
        if not seen.unsure:
            self._chart.move(found.cell, seen.corners)
        if seen.tile == known.tile and (known.look is None or not seen.unsure):
            known.look = found.look
        assert seen.tile is not None
        known.votes[seen.tile] += seen.confidence**2
        if seen.tile == known.tile:
            is_better = known.observed.unsure and not seen.unsure
        else:
            lead = known.votes[seen.tile] - known.votes[known.tile]
            # Another lamp can make one species pass for another, so a sure tile keeps its colours.
            reshaped = side_codes(seen.tile) != side_codes(known.tile) and not seen.unsure
            is_better = lead > BETTER if known.observed.unsure else reshaped and lead > OUTVOTED
        if is_better or not known.observed.sighting.corners:
            self._chart.reread(found.cell, seen)
        return False

    def _arrive(self, frame: Frame, found: Finding) -> bool:
        cell, chart, errand = found.cell, self._chart, self.errands[found.cell]
        errand.best = found = max((each for each in (found, errand.best) if each), key=_confidence)
        assert found.seen
        # What the watcher did not see happen must be seen twice.
        if errand.looks < (MOST_LOOKS if found.seen.unsure else 1 if errand.change or errand.scanned else 2):
            return True
        if not self._is_credible(found, errand):
            return False
        if chart.steps_to(cell) > 1:
            links = [near for near in cell.neighbours() if chart.steps_to(near) == 1]
            if any(near in self.errands or not self._is_clear(near) for near in links):
                return True  # the tile that joins it to the board may be there, out of sight
            if not (errand.change or errand.scanned) or self._has_company(frame, found.seen):
                return False
        reach = self._reach(cell)
        if cell in chart.tiles:
            chart.drop(cell, reach)
        chart.put(cell, found.seen, found.look, reach)
        self._unseen = (self._unseen | chart.frontier()) - self._beneath.keys() - self.errands.keys()
        for near in cell.neighbours():
            inside = errand.change is None or errand.change.box.holds(chart.corners(near).mean(axis=0))
            if inside and near not in chart.tiles:
                self.errands.setdefault(near, Errand(errand.since, errand.change))
        return False

    def _miss(self, frame: Frame, found: Finding) -> bool:
        cell, chart, errand = found.cell, self._chart, self.errands[found.cell]
        known, change = chart.tiles[cell], errand.change
        if (known.hidden and not change) or (known.look is not None and self._looks_as_before(found)):
            return False
        # Not the very next cells, over which a mug would reach too.
        around = {far for near in chart.frontier() for far in near.neighbours() if math.dist(far, cell) > 1.5}
        empty = self._nearest_clear(around - chart.tiles.keys(), cell, TABLE_SAMPLES, frame)
        table = [look_at(frame.picture, chart.corners(each)) for each in empty]
        was_taken = change is not None and change.reach is not None and self._is_tile_sized(change, cell, tiles=1)
        gone = is_bare(found.look, table, LENIENT if was_taken else STRICT)
        gone = gone or (cell in self._beneath and is_same_pattern(self._beneath[cell], found.look))
        known.hidden = not gone and change is not None and not change.at_edge
        if gone and not change and errand.looks < 2:
            return True
        if gone:
            chart.drop(cell, self._reach(cell))
        return False

    def _is_credible(self, found: Finding, errand: Errand) -> bool:
        assert found.seen
        seen, change, known = found.seen, errand.change, self._chart.tiles.get(found.cell)
        was_laid = self._is_one_move(change, found.cell)
        if known:
            # A pawn or a finger on a tile also gives an unsure reading, but leaves some of its look.
            unrelated = known.look is not None and likeness(known.look, found.look) < UNRELATED
            return not seen.unsure or (was_laid and unrelated and seen.confidence > PLAUSIBLE)
        if seen.unsure and change is not None and not self._is_all_that_changed(seen, change):
            return False
        if was_laid:
            return seen.confidence >= WORTH_ASKING
        if any(np.linalg.norm(stray.centre - seen.centre) < 0.5 * seen.side_px for stray in self.strays):
            return False
        is_cut_off = change is not None and change.at_edge and self._is_tile_sized(change, found.cell, tiles=1)
        if change is not None and change.reach is not None and (change.is_move or is_cut_off):
            return seen.confidence > PLAUSIBLE
        return not seen.unsure or (errand.scanned and seen.confidence > BELIEVED)

    def _is_all_that_changed(self, seen: SeenTile, change: Change) -> bool:
        """The rim of a mug can pass for a worm, but it lies at the change's margin, and the mug hides other tiles."""
        hidden = (cell for cell, known in self._chart.tiles.items() if known.hidden)
        hides = any(change.box.holds(self._chart.corners(cell).mean(axis=0)) for cell in hidden)
        return change.box.holds(seen.centre) and not hides

    def _set_aside(self, _frame: Frame, found: Finding) -> bool:
        assert found.seen
        self._note_askew(found.seen)
        return False

    def _note_askew(self, seen: SeenTile) -> None:
        touches = self._chart.lattice.sides_from_nearest(seen.corners - self._chart.sway) < TOUCHING_SIDES
        if touches and not any(np.linalg.norm(each.centre - seen.centre) < 0.5 * seen.side_px for each in self.askew):
            self.askew.append(seen)

    def _has_company(self, frame: Frame, seen: SeenTile) -> bool:
        """Whether a tile apart from the board lies beside others that are, as in a player's hand."""
        chart, px = self._chart, seen.side_px
        for other in self._tiles_in(frame, Box.around(seen.corners).widened(1.6 * px), px):
            beside = 0.5 < np.linalg.norm(other.centre - seen.centre) / px < ALONE_SIDES
            if beside and chart.cell_at(other.centre) not in chart.tiles:
                return True
        return False

    def _tiles_in(self, frame: Frame, box: Box, px: float) -> list[SeenTile]:
        left, top, right, bottom = np.clip(box, 0, frame.size * 2).astype(int).tolist()
        return (
            self._scanner.look(frame.picture, (left, top, right, bottom), px) if left < right and top < bottom else []
        )

    def _probe(self, picture: Picture, cells: list[Cell]) -> list[Finding]:
        outlines, findings = [self._chart.corners(cell) for cell in cells], []
        for cell, outline, seen in zip(
            cells, outlines, self._scanner.probe(picture, outlines) if cells else (), strict=True
        ):
            change = self.errands[cell].change if cell in self.errands else None
            handled = change is not None and change.is_move and change.box.holds(outline.mean(axis=0))
            look = look_at(picture, seen.corners if seen else outline)
            findings.append(finding(self._chart, cell, seen, look, handled=handled))
        return findings

    def _nearest_clear(self, cells: Iterable[Cell], to: Cell, count: int, frame: Frame) -> list[Cell]:
        nearest: list[Cell] = []
        for cell in sorted(cells, key=lambda cell: (math.dist(cell, to), cell)):
            if len(nearest) < count and self._is_in_view(cell, frame) and self._is_clear(cell):
                nearest.append(cell)
        return nearest

    def _reach(self, cell: Cell) -> Reach | None:
        errand = self.errands[cell]
        # The arm that first hid an empty cell filled it; any later one only passed or laid a neighbour.
        first = errand.change is not None and cell not in self._chart.tiles
        return self._watcher.reach_at(Box.around(self._chart.corners(cell)), errand.since, first=first)

    def _is_one_move(self, change: Change | None, cell: Cell) -> bool:
        return change is not None and change.is_move and self._is_tile_sized(change, cell, tiles=TILES_A_TURN)

    def _is_tile_sized(self, change: Change, cell: Cell, *, tiles: int) -> bool:
        """Whether the change is no larger than so many tiles would make it."""
        px = float(side_px(self._chart.corners(cell)))
        width = np.ptp(change.box.corners, axis=0).min()
        return bool(change.area_px < tiles * TILE_CHANGE_AREAS * px**2 and width < (tiles + 1) * px)

    def _looks_as_before(self, found: Finding) -> bool:
        earlier = self._chart.tiles[found.cell].look
        return earlier is None or likeness(earlier, found.look) > MUCH_THE_SAME

    def _inside(self, cell: Cell) -> Box:
        corners = self._chart.corners(cell)
        return Box.around((corners + corners.mean(axis=0)) / 2)

    def _is_clear(self, cell: Cell) -> bool:
        corners = self._chart.corners(cell)
        return self._watcher.is_clear(Box.around(corners).widened(-0.1 * float(side_px(corners))))

    def _is_in_view(self, cell: Cell, frame: Frame) -> bool:
        corners = self._chart.corners(cell)
        inside = Box(0, 0, *frame.size).widened(-0.35 * float(side_px(corners))).holds(corners.mean(axis=0))
        return inside and (self.play_area is None or covers(self.play_area, corners))


def _confidence(found: Finding) -> float:
    return found.seen.confidence if found.seen else 0.0
