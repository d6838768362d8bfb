"""Follows one board through a video from its first tile: decides for each frame what is worth looking at."""

import math
from dataclasses import replace

import numpy as np

from referee.reach import seat_at
from referee.robale.setup import HAND
from referee.robale.tiles import Cell
from referee.robale.tracking.observation import Outline
from vision.arrays import Points
from vision.board.appearance import ALIKE, face_at, match
from vision.board.belief import is_readable
from vision.board.board_map import FURTHEST_STEPS, MOST_OFF, BoardMap, as_outline, beside
from vision.board.cells import CellClassifier
from vision.board.light import Light
from vision.board.locating import Locator, Whereabouts
from vision.board.opening import Opening, best_opening, without_oversized
from vision.board.quality import BOARD_LOST
from vision.board.tracks import TileTracks
from vision.board.view import BoardView
from vision.sources.frame import Frame
from vision.tiles.lattice import covers
from vision.tiles.layout import AT_EDGE, inwardness
from vision.tiles.patches import UNIT_SQUARE, beyond_edge
from vision.tiles.seen import Advice, Scan
from vision.watching.arms import REST_S
from vision.watching.changes import Activity, Box, Change
from vision.watching.watcher import MOST_FPS, Watcher

ROUND_S = 0.7
"""So often, a few cells get a look for no reason, or a lost board is looked for."""
GROWTH = 3
"""Scans are dear. The next is made when the board has grown so many times, or the wait for a board has."""


class VideoFollower:
    """Give it every frame in order, from one thread. It never looks ahead."""

    _frame: Frame
    _scanned: Scan | None
    """Of that frame."""

    def __init__(self, tracks: TileTracks) -> None:
        """Any `tracks` are the tiles of a game to carry on with. They are found again wherever they now lie."""
        self._scanner, self._watcher, self._light = tracks.scanner, Watcher(), Light()
        self.board, self.tracks = BoardMap(), tracks
        self.locator = Locator(self.board, self.tracks, self._watcher)
        self.cells = CellClassifier(self.board, self.tracks, self._watcher, self._counts)
        for track in self.tracks.by_number.values():
            corners = np.array(track.sighting.corners or UNIT_SQUARE + track.cell[::-1], np.float32)
            self.board.put(track.cell, track.number, corners, None)
        self._advice: list[Advice] = []
        self._opening: Opening | None = None
        self._first_move: Change | None = None
        """The newest change that may be a starting tile."""
        self._t = self._round_t = self._stirred_t = self._scan_t = -math.inf
        self._survey_t, self._surveyed_tiles = math.inf, 1

    def see(self, frame: Frame, *, may_begin_anew: bool) -> None:
        """With `may_begin_anew`, the board may be none of the game's, and a new starting tile replaces it."""
        if 0 <= frame.t - self._t < 0.8 / MOST_FPS:
            return
        self._frame, self._t, self._scanned = frame, frame.t, None
        activity = self._watcher.see(frame)
        self.board.sway(self._watcher.sway_px)
        self._heed(activity, may_begin_anew=may_begin_anew)
        if activity.upset:
            return
        is_round = frame.t >= self._round_t + ROUND_S
        self._round_t = frame.t if is_round else self._round_t
        if self.board.tiles and not self.locator.in_view and (is_round or frame.t == self._stirred_t):
            self._locate()
        is_open = not self.board.tiles or (may_begin_anew and not self.locator.in_view)
        if (self._first_move or is_open) and (scan := self._scan()):
            self._open(scan)
        if self.locator.in_view:
            self._follow(is_round=is_round)

    def outline(self, cell: Cell) -> Outline | None:
        """Where any cell, full or empty, is in the picture now. None while the board is not in it."""
        return as_outline(self.board.corners(cell)) if self.locator.in_view else None

    @property
    def askew(self) -> tuple[Outline, ...]:
        return tuple(as_outline(seen.corners) for seen in self.cells.askew if self.locator.in_view)

    @property
    def advice(self) -> list[Advice]:
        return [self.locator.fault] if self.locator.fault and self.board.tiles else self._advice

    @property
    def loose_tiles(self) -> int:
        """How many lie as if they were played, though nothing showed that they were."""
        if self.locator.in_view:
            return len(self.cells.loose)
        return int(self._opening is not None and len(self._opening.tiles) == 1)

    def take_in(self) -> None:
        """A person says that the loose tiles belong to the board."""
        if self.locator.in_view:
            self.cells.take_in(self._view())
        elif self._opening and self.loose_tiles:
            self._begin(self._opening)

    def _heed(self, activity: Activity, *, may_begin_anew: bool) -> None:
        """Turns what the watcher saw into cells to look at and scans to make."""
        board, t, area = self.board, self._t, self.locator.play_area(self._frame)
        if activity.fresh:
            self.locator.lose()
        if activity.relit:
            self._survey_t = t
        if activity.fresh or (activity.changes and board.tiles):
            self._scan_t = self._stirred_t = t
        for change in (each for each in activity.changes if area is None or covers(area, each.box.corners)):
            cells = board.cells_in(change.box) if self.locator.in_view else []
            for cell in cells:
                self.cells.attend([cell], self._watcher.bare_t(board.box(cell, -0.25)), change.box)
            is_central = inwardness(change.box.middle, self._frame.size, area) > AT_EDGE
            if is_central and (not board.tiles or (may_begin_anew and change.is_move and not cells)):
                self._first_move, self._scan_t, self._stirred_t = change, t, t
        if self.locator.in_view and activity.visited is not None:
            reached = board.cells_in(Box.around(activity.visited[None]).widened(board.box(min(board.tiles)).side))
            self.cells.attend((cell for cell in reached if board.steps_to(cell) < FURTHEST_STEPS), t)

    def _follow(self, *, is_round: bool) -> None:
        board, frame = self.board, self._frame
        if is_round:
            self.cells.sweep(frame.t)
        due, before = self.cells.due(frame), set(board.tiles)
        is_calm = self._watcher.is_clear(Box(0, 0, *frame.size)) if frame.t >= self._survey_t else False
        if not (due or is_calm or frame.t >= self._survey_t + REST_S) or (where := self._locate()) is Whereabouts.LOST:
            return
        if not due:
            self._survey()
            return
        self.cells.weigh(self._view(), due if where is Whereabouts.IN_PLACE else self.cells.due(frame))
        # The survey's advice then says that the board runs out of the picture.
        is_cut_off = any(beyond_edge(board.corners(cell), frame.size) > 0 for cell in board.tiles.keys() - before)
        if is_cut_off or len(board.tiles) >= GROWTH * self._surveyed_tiles:
            self._survey_t = min(self._survey_t, frame.t)
        if not board.tiles:
            self.locator.lose()

    def _locate(self) -> Whereabouts:
        shown_t, heading, hand_moves = self.locator.shown_t, self.board.heading, self.locator.hand_moves
        where = self.locator.locate(self._frame, self._scan, self.cells.covered)
        turn = self.board.heading.after(heading.undone)
        if hand_moves == self.locator.hand_moves and (turn.mirrored or seat_at(turn.deg) is not seat_at(0)):
            self._watcher.forget_work()
        if where in (Whereabouts.MOVED, Whereabouts.FOUND):
            everywhere = Box(0, 0, *self._frame.size)
            self.cells.attend(beside(self.board.tiles) | self.board.tiles.keys(), shown_t, everywhere)
        if where is Whereabouts.FOUND:
            self._survey_t = self._t
            self._light.forget()
        return where

    def _scan(self) -> Scan | None:
        """None if it is too soon after the last. The play area is only known to hold while there is no board."""
        if self._scanned or self._t < self._scan_t:
            return self._scanned
        self._scan_t = self._t + max(ROUND_S, GROWTH * (self._t - self._stirred_t))
        area = None if self.board.tiles and not self._first_move else self.locator.play_area(self._frame)
        self._scanned = self._scanner.scan(self._frame.picture, area)
        return self._scanned

    def _open(self, scan: Scan) -> None:
        board, move, area = self.board, self._first_move, self.locator.play_area(self._frame)
        if move:
            scan = without_oversized(scan, move.box)
        if move and not any(move.box.holds(seen.centre) for seen in (*scan.board.values(), *scan.loose, *scan.askew)):
            # One tile alone makes no grid, but the change says where it is and how large.
            view = BoardView(self._frame, self._scanner, mirrored=False)
            found = view.tiles_in(move.box.widened(move.box.side), move.box.side)
            scan = replace(scan, loose=[*scan.loose, *(seen for seen in found if move.box.holds(seen.centre))])
        opening = best_opening(scan, move.box if move else None, area)
        if not board.tiles:
            self._opening, self._advice = opening, scan.advice
        elif not (opening and opening.is_board and self._replaces_board(opening, move, area)):
            self._first_move = None
            return
        if opening and opening.is_board:
            is_let_go = move is not None and move.t == self._t
            if is_let_go or any(self._watcher.is_clear(Box.around(seen.corners)) for seen in opening.tiles.values()):
                self._begin(opening)
                self._advise(scan.advice)

    def _replaces_board(self, opening: Opening, move: Change | None, area: Points | None) -> bool:
        """The old one is out of the picture, or was a few tiles nearer an edge, and so only somebody's own."""
        board, size = self.board, self._frame.size
        if not self.locator.in_view or move is None:
            return self.locator.fault is BOARD_LOST
        centre = np.mean([board.corners(cell) for cell in board.tiles], axis=(0, 1))
        is_further_in = inwardness(move.box.middle, size, area) > inwardness(centre, size, area)
        is_new = all(move.box.holds(seen.centre) for seen in opening.tiles.values())
        return is_new and is_further_in and len(board.tiles) <= HAND

    def _begin(self, opening: Opening) -> None:
        board, frame, move = self.board, self._frame, self._first_move
        if board.tiles:
            self.tracks.clear()
        for cell in list(board.tiles):
            board.drop(cell)
        for cell, seen in opening.tiles.items():
            track = self.tracks.arrive(cell, seen, move.reach if move and move.box.holds(seen.centre) else None)
            board.put(cell, track, seen.corners, face_at(frame.picture, seen.corners))
        self.cells = CellClassifier(board, self.tracks, self._watcher, self._counts)
        self.cells.attend(beside(board.tiles) - board.tiles.keys(), frame.t, Box(0, 0, *frame.size))
        self.locator.set_out(frame)
        self._opening = self._first_move = None
        self._survey_t, self._surveyed_tiles, self._advice = math.inf, len(board.tiles), []

    def _survey(self) -> None:
        """Takes a new picture of every tile that shows, all under one light."""
        tiles, advice = self._view().survey(self.locator.play_area(self._frame))
        self._survey_t, self._surveyed_tiles = math.inf, len(self.board.tiles)
        self._advise(advice)
        for seen in filter(is_readable, tiles):
            cell, quarters, off, _ = self.board.fit(seen.corners)
            known, upright = self.board.tiles.get(cell), seen.renorthed(quarters)
            face = face_at(self._frame.picture, upright.corners)
            if known and known.face is not None and off < MOST_OFF and match(known.face, face).likeness > ALIKE:
                self.tracks.add_picture(known.track, upright)

    def _advise(self, advice: list[Advice]) -> None:
        """A scan's advice on where the board is, or on single tiles, would be out of date by the next move."""
        self._advice = [each for each in advice if each.code not in ("no_board", "askew", "hidden_tile")]

    def _view(self) -> BoardView:
        board = self.board
        clear = (cell for cell in board.tiles if self._watcher.is_clear(board.inside(cell)))
        steadied = self._light.steadied(
            self._frame.picture, {board.tiles[cell].track: board.corners(cell) for cell in clear}
        )
        return BoardView(self._frame, self._scanner, mirrored=board.heading.mirrored, steadied=steadied)

    def _counts(self, cell: Cell) -> bool:
        (left, top, right, bottom), (width, height) = self.board.box(cell, -MOST_OFF), self._frame.size
        area = self.locator.play_area(self._frame)
        is_in_picture = min(left, top) > 0 and right < width and bottom < height
        return is_in_picture and (area is None or covers(area, self.board.corners(cell)))
