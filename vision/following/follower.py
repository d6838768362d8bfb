"""Follows one board from its first tile, reading only where the picture changed and then held still."""

from collections.abc import Mapping

import numpy as np

from referee.robale.setup import HAND
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Observation, Observed, Outline
from vision.arrays import Points
from vision.following.chart import FURTHEST_STEPS, Chart, as_outline
from vision.following.findings import Outcome
from vision.following.inspector import Errand, Inspector
from vision.following.looks import look_at
from vision.following.patrol import Patrol
from vision.following.registering import register
from vision.following.starting import AWAY_FROM_SEATS, inwardness, opening_board
from vision.sources.frame import Frame
from vision.tiles.advice import beyond_edge
from vision.tiles.lattice import covers
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Advice, Scan
from vision.watching.changes import Box, Change, Glance
from vision.watching.watcher import MOST_FPS, Watcher

BETWEEN_SCANS_S = 0.7
"""A scan of the whole picture is dear, and gives the same answer until something has changed."""
SCAN_TRIES = 3
"""A scan that does not find the board is tried so often, in case the camera was still focusing."""
LATELY_S = 4.0
"""An arm may have laid a tile this long before a scan found it."""
REFIT_AT_TILES = (5, 20)
"""As the board grows it says more about the light and the species, so it is scanned again at these sizes."""
UNREADY = frozenset({"too_dark", "blurred"})
"""With none of this advice, a scan that shows no board at the start is believed at once."""
MORE_CENTRAL = 0.1
"""As a share of the picture."""

BOARD_LOST = Advice("board_lost", "the board is not in the picture: aim the camera at it, or uncover it")


class Follower:
    """Give it every frame in order, from one thread. It never looks ahead."""

    def __init__(self, scanner: Scanner, play_area: Points | None = None) -> None:
        self.play_area = play_area
        """An outline in pixels, outside which nothing counts."""
        self._scanner = scanner
        self._watcher = Watcher()
        self._frame: Frame | None = None
        self.resume({})

    def resume(self, tiles: Mapping[Cell, Observed]) -> None:
        """Carry on a game with these tiles. They are found again by their prints, wherever they now lie."""
        self._chart = Chart(tiles)
        self._inspector = Inspector(self._scanner, self._watcher, self._chart)
        self._patrol = Patrol()
        self._advice: list[Advice] = []
        self._lost = bool(tiles)
        self._scans_owed, self._scanned_t, self._scanned_tiles = SCAN_TRIES, -np.inf, 0
        self._changed_t = self._found_t = -np.inf
        self._latest: Change | None = None
        """While there is no board, the change that may be its first tile."""

    def see(self, frame: Frame) -> Observation | None:
        """What the camera now knows of the board; None if that is as it was."""
        if self._frame and 0 <= frame.t - self._frame.t < 0.8 / MOST_FPS:
            return None
        self._frame, self._inspector.play_area = frame, self.play_area
        glance = self._watcher.see(frame)
        self._chart.sway = self._watcher.sway_px
        changes = self._heed(glance, frame)
        if self._scans_owed and not 0 <= frame.t - self._scanned_t < BETWEEN_SCANS_S:
            self._survey(frame)
        if self._chart.tiles and not self._lost:
            self._inspect(frame, changes)
        if not self._chart.changed:
            return None
        self._found_t = frame.t
        return self._chart.observation(frame.t)

    def outline(self, cell: Cell) -> Outline | None:
        """Where any cell, full or empty, is in the picture now. None while the board is not in it."""
        return as_outline(self._chart.corners(cell)) if self._chart.is_placed and not self._lost else None

    @property
    def outlines(self) -> dict[Cell, Outline]:
        return {cell: outline for cell in self._chart.tiles if (outline := self.outline(cell))}

    @property
    def askew(self) -> tuple[Outline, ...]:
        """Tiles at the board that lie between two cells or at an angle."""
        return tuple(as_outline(seen.corners) for seen in self._inspector.askew)

    @property
    def advice(self) -> list[Advice]:
        return [BOARD_LOST] if self._lost and self._scans_owed < SCAN_TRIES else self._advice

    def correct(self, cell: Cell, tile: Tile) -> bool:
        """A person says what the tile on this cell is, so read its copies that way. False if it is out of sight."""
        if (
            self._lost
            or not self._frame
            or cell not in self._chart.tiles
            or not self._inspector.shows(self._frame, cell)
        ):
            return False
        self._scanner.remember(self._frame.picture, self._chart.corners(cell), tile)
        return True

    def _heed(self, glance: Glance, frame: Frame) -> list[Change]:
        """Turns what the watcher saw into scans and errands. Gives the changes that concern the board."""
        chart, inspector = self._chart, self._inspector
        if glance.fresh:
            self._lost, self._scans_owed, inspector.strays = bool(chart.tiles), SCAN_TRIES, []
        if glance.relit:
            self._scans_owed = max(self._scans_owed, 1)
        changes = [
            each for each in glance.changes if self.play_area is None or covers(self.play_area, each.box.corners)
        ]
        for change in changes:
            self._changed_t = frame.t
            inspector.askew = [seen for seen in inspector.askew if not change.box.holds(seen.centre)]
            if self._lost:
                self._scans_owed = max(self._scans_owed, 1)
            elif self._may_open(change, frame):
                self._scans_owed, self._latest = SCAN_TRIES - 1, change
            elif chart.tiles:
                inspector.attend(change)
        if chart.tiles and not self._lost and glance.visited is not None:
            self._patrol.begin(chart, chart.cell_at(glance.visited), frame.t)
        return changes

    def _may_open(self, change: Change, frame: Frame) -> bool:
        """Whether this may be the starting tile. A few tiles nearer an edge were then only somebody's own."""
        chart, inward = self._chart, inwardness(change.box.middle, frame.size)
        if not chart.tiles:
            return self.play_area is not None or inward > AWAY_FROM_SEATS
        is_played = len(chart.tiles) > HAND or (
            len(chart.tiles) > 1 and any(known.observed.reach for known in chart.tiles.values())
        )
        if is_played or not change.is_move or chart.steps_to(chart.cell_at(change.box.middle)) <= FURTHEST_STEPS:
            return False
        middle = np.mean([chart.corners(cell) for cell in chart.tiles], axis=(0, 1))
        return inward > inwardness(middle, frame.size) + MORE_CENTRAL

    def _inspect(self, frame: Frame, changes: list[Change]) -> None:
        chart, inspector = self._chart, self._inspector
        if (cell := self._patrol.next_cell(frame.t, self._found_t)) is not None:
            inspector.errands.setdefault(cell, Errand(self._patrol.began_t - LATELY_S))
        findings = inspector.look(frame)
        # With nothing changed since the last scan, another would say the same.
        if self._scanned_t < self._changed_t and inspector.is_adrift(frame, findings):
            self._survey(frame)
            findings = inspector.look(frame)
        inspector.enter(frame, findings)
        explained = [each.cell for each in findings if each.explains(chart)]
        for change in changes:
            if (
                chart.tiles
                and change.is_move
                and not any(change.box.holds(chart.corners(cell).mean(axis=0)) for cell in explained)
            ):
                inspector.search(frame, change)
        # The scan's advice then says that the board runs out of the picture.
        arrivals = (each.seen for each in findings if each.seen and each.outcome is Outcome.NEW)
        at_edge = bool(changes) and any(beyond_edge(seen.corners, frame.size) > 0 for seen in arrivals)
        if at_edge or any(self._scanned_tiles < count <= len(chart.tiles) for count in REFIT_AT_TILES):
            self._scans_owed = max(self._scans_owed, 1)

    def _survey(self, frame: Frame) -> None:
        """Scans the whole picture, to find a board or to find it again."""
        scan = self._scanner.scan(frame.picture, self.play_area)
        self._advice, self._scanned_t, self._scanned_tiles = scan.advice, frame.t, len(self._chart.tiles)
        self._scans_owed = max(self._scans_owed - 1, 0)
        found = False if self._latest else self._find_again(frame, scan)
        if not found and (self._latest or len(self._chart.tiles) <= int(self._lost)):
            found = self._open(frame, scan)
        if found:
            self._lost, self._scans_owed = False, 0
            self._inspector.strays = scan.loose
            self._inspector.askew = list(scan.askew)
        elif not self._chart.tiles and not self._latest and not {each.code for each in scan.advice} & UNREADY:
            self._scans_owed = 0
        if not self._scans_owed:
            self._latest = None

    def _find_again(self, frame: Frame, scan: Scan) -> bool:
        chart, errands = self._chart, self._inspector.errands
        board = register(chart, scan) if chart.tiles else {}
        if not board:
            return False
        same = {
            cell: seen for cell, seen in board.items() if cell in chart.tiles and seen.tile == chart.tiles[cell].tile
        }
        chart.move_all({cell: seen.corners for cell, seen in (same or board).items()})
        for cell in chart.tiles.keys() | board.keys():
            known, seen = chart.tiles.get(cell), board.get(cell)
            if known and cell in same and not known.observed.unsure and known.look is not None:
                errands.pop(cell, None)
            else:
                errands.setdefault(cell, Errand(frame.t - LATELY_S)).scanned = seen is not None
        return True

    def _open(self, frame: Frame, scan: Scan) -> bool:
        chart, change = self._chart, self._latest
        board = opening_board(scan, change.box if change else None, anywhere=self.play_area is not None)
        if chart.tiles and change and not any(change.box.holds(seen.centre) for seen in board.values()):
            return False
        is_let_go = change is not None and change.t == frame.t
        if not any(is_let_go or self._watcher.is_clear(Box.around(seen.corners)) for seen in board.values()):
            return False
        for cell in list(chart.tiles):
            chart.drop(cell, None)
        self._inspector.errands.clear()
        for cell, seen in board.items():
            reach = change.reach if change and change.box.holds(seen.centre) else None
            chart.put(cell, seen, look_at(frame.picture, seen.corners), reach)
        return True
