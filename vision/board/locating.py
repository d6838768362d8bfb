"""Whether a frame shows the known board, and where. One that does not is no evidence of anything."""

import math
from collections.abc import Callable, Container, Sequence
from enum import Enum, auto

import numpy as np

from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell
from vision.arrays import Array, Points
from vision.board.appearance import colourfulness, face_at
from vision.board.board_map import BoardMap
from vision.board.quality import BOARD_LOST, NO_COLOUR, fault_of
from vision.board.registration import ENOUGH_TILES, Known, Places, aligned, homography, placements, travel
from vision.board.tracks import TileTracks
from vision.sources.frame import Frame
from vision.tiles.patches import mapped
from vision.tiles.seen import Advice, Scan
from vision.watching.changes import WORKED_S
from vision.watching.watcher import Watcher

UNMOVED = 0.03
"""The `travel` of tiles that lie where they did."""


class Whereabouts(Enum):
    IN_PLACE = auto()
    MOVED = auto()
    """A little, so that its tiles were found by their faces alone."""
    FOUND = auto()
    """Somewhere else, by a scan."""
    LOST = auto()


class Locator:
    def __init__(self, board: BoardMap, tracks: TileTracks, watcher: Watcher) -> None:
        self.in_view = False
        self.shown_t = -math.inf
        """When the board last showed."""
        self.fault: Advice | None = None
        self.hand_moves = 0
        """How often the board has been set out or moved on the table, rather than the camera."""
        self._board, self._tracks, self._watcher = board, tracks, watcher
        self._is_camera_still = False
        self._size: tuple[int, int] | None = None
        """Of the picture that the map is in."""
        self._area: Points | None = None
        self._is_area_on_map = False

    def keep_to(self, play_area: Sequence[tuple[float, float]] | None) -> None:
        """An outline in shares of the picture's sides, as the picture is now. It then goes with the table."""
        self._area, self._is_area_on_map = None if play_area is None else np.array(play_area), self.in_view

    def play_area(self, frame: Frame) -> Points | None:
        return None if self._area is None else self._area * frame.size

    def lose(self) -> None:
        """The whole view is new."""
        self.in_view = self._is_camera_still = False

    def set_out(self, frame: Frame) -> None:
        """The map has been made afresh from this frame."""
        self.hand_moves += 1
        self._show(frame)

    def locate(self, frame: Frame, scan: Callable[[], Scan | None], covered: Container[Cell]) -> Whereabouts:
        """Scores the places where the board may be, and moves the map to the best, if that is good enough."""
        board, picture = self._board, frame.picture
        stretch = np.divide(frame.size, self._size or frame.size, dtype=np.float32)
        places = {cell: board.corners(cell) * stretch for cell in board.tiles}
        faces = {cell: tile.face for cell, tile in board.tiles.items() if tile.face is not None}
        if self.in_view:
            # What is known to be covered says nothing, unless that is everything.
            faces = {cell: face for cell, face in faces.items() if cell not in covered} or faces
            if self._is_in_place(
                frame, places, self._clear(dict(list(faces.items())[:: 1 + len(faces) // ENOUGH_TILES]))
            ):
                self.shown_t = frame.t
                return Whereabouts.IN_PLACE
            faces = self._clear(faces)
        count, fault = len(faces) if self.in_view else len(places), fault_of(picture)
        options = [nearby := aligned(picture, aligned(picture, places, faces).places, faces)]
        if 2 * nearby.shown <= count and not fault and (scanned := scan()):
            known = {
                cell: Known(track.sighting, [faces[cell]] if cell in faces else [])
                for cell, track in self._tracks.lying.items()
            }
            # One print in another place proves nothing: a player may hold its twin.
            found = placements(picture, scanned, places, known)
            options += [each for each in found if each.shown > 0.7 * min(count, 2)]
        best = max(options, key=lambda each: each.shown - travel(places, each.places))
        is_handled = self._is_handled()
        needed = 0.75 * count if fault else min(count / 3, ENOUGH_TILES)
        if best.shown >= needed and _is_faded(frame, best.places, faces):
            fault = fault or NO_COLOUR
        elif best.shown >= needed and self.in_view and best is nearby and best.shown <= 1 < len(places):
            # One print cannot move the others: half hidden, a straight body fits best further along itself.
            self.shown_t = frame.t
            return Whereabouts.IN_PLACE
        elif best.shown >= needed:
            self._move(frame, best.places, by_hand=is_handled and not _is_flipped(frame, places, best.places))
            return Whereabouts.MOVED if best is nearby else Whereabouts.FOUND
        if self.in_view and is_handled and count <= TILES_A_TURN and not fault:
            return Whereabouts.IN_PLACE  # the table is as it was, and one hand can take or hide so small a board
        self.in_view, self.fault = False, fault or BOARD_LOST
        return Whereabouts.LOST

    def _clear(self, faces: dict[Cell, Array]) -> dict[Cell, Array]:
        return {cell: face for cell, face in faces.items() if self._watcher.is_clear(self._board.inside(cell))}

    def _is_in_place(self, frame: Frame, places: Places, some: dict[Cell, Array]) -> bool:
        check = aligned(frame.picture, {cell: places[cell] for cell in some}, some)
        shows = not some or (2 * check.shown >= len(some) and travel(places, check.places) < UNMOVED)
        return shows and not _is_faded(frame, places, some)

    def _is_handled(self) -> bool:
        """Whether an arm has worked on the board since it last showed, while the rest of the picture stayed put."""
        reaches = (self._watcher.reach_at(self._board.box(cell), self.shown_t) for cell in self._board.tiles)
        return self._is_camera_still and any(reach and reach.worked_s > WORKED_S for reach in reaches)

    def _move(self, frame: Frame, places: Places, *, by_hand: bool) -> None:
        before = {cell: self._board.corners(cell) for cell in places}
        self.hand_moves += by_hand
        if self._area is not None and self._is_area_on_map and not by_hand:
            self._area = mapped(self._area * self._size, homography(before, places)) / frame.size
        self._board.move(places)
        self._show(frame)

    def _show(self, frame: Frame) -> None:
        self.in_view = self._is_camera_still = self._is_area_on_map = True
        self._size, self.shown_t, self.fault = frame.size, frame.t, None


def _is_flipped(frame: Frame, before: Places, now: Places) -> bool:
    """Whether the board lies just where mirroring or upending the whole picture would put it, as no hand does."""
    middle = np.divide(frame.size, 2)
    flips = ((-1, 1), (1, -1), (-1, -1))
    flipped = ({cell: middle + (corners - middle) * flip for cell, corners in before.items()} for flip in flips)
    return any(travel(each, now) < 5 * UNMOVED for each in flipped)


def _is_faded(frame: Frame, places: Places, faces: dict[Cell, Array]) -> bool:
    """A camera's night mode shows the board well enough to be found, but not to be read."""
    cells = list(faces)[:ENOUGH_TILES]
    before = sum(colourfulness(faces[cell]) for cell in cells)
    return 3 * sum(colourfulness(face_at(frame.picture, places[cell])) for cell in cells) < before
