"""Follows a board through hand-held photos, each from any side and distance, and perhaps of only a part of it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell
from referee.robale.tracking.observation import Departure, Outline
from vision.arrays import Array, Picture
from vision.board.appearance import ALIKE, UNRELATED, bareness, likenesses
from vision.board.belief import Belief, Circumstances, Look, State, cues_of
from vision.board.board_map import MOST_ASKEW_DEG, MOST_OFF, as_outline, beside
from vision.board.projection import Photo, Projection
from vision.board.registration import Fit, Known, groups_in, register
from vision.board.tracks import TileTracks
from vision.tiles.patches import beyond_edge
from vision.tiles.seen import Advice, Scan, SeenTile

MOST_CUT_OFF = 0.2
"""Tile sides. With more than this out of the photo, a new tile's fragments cannot all be seen."""
MOST_BLURRED = 2
"""So many blurred photos in a row are turned down. After that it is the print or the lens that is soft, and must do."""
FACES_A_TILE = 3
"""Each is from another side, so a reflection spoils only one."""
SURPRISE = 1.5
"""The log odds that a fit loses for each known tile that should show and does not, or new one beyond a turn's."""
LEAD = 1.5
"""By which the best fit must beat the next when only part of the board shows."""
LESS_ALIKE = (-0.11, -0.05)
"""A flagged tile may be swapped for its like, whose print matches only so much worse than the others' do."""

NO_TILE = Advice("photo_no_tile", "no tile can be made out: hold the phone still above the board, and try again")
UNKNOWN = Advice("photo_unknown", "none of the game's tiles is in the photo: take in the tiles around the new ones too")
AMBIGUOUS = Advice("photo_ambiguous", "that part of the board looks like another: step back, and take in more of it")
BLURRED = Advice("photo_blurred", "the photo is blurred: hold the phone still, tap the board to focus, and try again")
CUT_OFF = Advice("photo_cut_off", "a new tile is cut off by the photo's edge: take in the whole of it")
ASKEW = Advice("photo_askew", "a tile lies askew or between two cells: straighten it, and try again")
_ABOUT_THE_SHOT = ("too_dark", "too_small", "glare", "tilted", "other_tiles")


class TurnedDown(Exception):
    def __init__(self, why: Advice, scan: Scan | None = None) -> None:
        self.advice = (why, *(each for each in (scan.advice if scan else ()) if each.code in _ABOUT_THE_SHOT))


class Changes(NamedTuple):
    """How a photo differs from the tracks. A tile that was turned or swapped is both gone and new."""

    cells: Projection
    kept: dict[Cell, SeenTile]
    gone: set[Cell]
    new: dict[Cell, SeenTile]


class PhotoFollower:
    def __init__(self, tracks: TileTracks) -> None:
        self.looks: list[Look] = []
        """At the newest photo."""
        self._tracks = tracks
        self._faces: dict[int, list[Array]] = {}
        self._last: Projection | None = None
        self._blurred = 0

    def outline(self, cell: Cell) -> Outline | None:
        """Where a cell is in the photo that was accepted last."""
        return as_outline(self._last.corners(cell) * self._last.photo.scale) if self._last else None

    def compare(self, picture: Picture, may_go: Collection[Cell]) -> Changes:
        """Raises `TurnedDown`. The tiles that `may_go` are flagged, so their being gone or changed is no surprise."""
        photo, self.looks = Photo(picture), []
        scan = self._tracks.scanner.scan(photo.picture)
        self._blurred = self._blurred + 1 if any(each.code == "blurred" for each in scan.advice) else 0
        if 0 < self._blurred <= MOST_BLURRED:
            raise TurnedDown(BLURRED, scan)
        known = {
            cell: Known(track.sighting, self._faces.get(track.number, []), cell in may_go)
            for cell, track in self._tracks.lying.items()
        }
        tiles = self._gathered(photo, scan, known) if known else _starting_tiles(photo, scan)
        cells = Projection(photo, tiles)
        states = self._states(cells, tiles, known)
        kept, new = ({cell: tiles[cell] for cell in tiles if states[cell] is it} for it in (State.KEPT, State.NEW))
        if not (known or new):
            raise TurnedDown(NO_TILE, scan)
        return Changes(cells, kept, {cell for cell in known if cell in new or states.get(cell) is State.EMPTY}, new)

    def accept(self, changes: Changes) -> None:
        tracks, lying, photo, before = self._tracks, self._tracks.lying, changes.cells.photo, self._last
        self._last = changes.cells
        for cell in sorted(changes.gone):
            tracks.depart(lying[cell].number, Departure(self.outline(cell) or ()))
        for cell, seen in sorted((changes.kept | changes.new).items()):
            face, full_size = photo.face(seen.corners), replace(seen, corners=seen.corners * photo.scale)
            if cell in changes.new:
                is_late = cell not in lying and before is not None and before.overlooked(cell, face)
                self._faces[tracks.arrive(cell, full_size, is_late=is_late)] = [face]
                continue
            # The nets are sure of a shape even under a reflection, which takes the contrast and the colours.
            faces = sorted(
                [*self._faces.get(lying[cell].number, ()), face], key=lambda each: -each.std(axis=(0, 1)).sum()
            )
            self._faces[lying[cell].number] = faces = faces[:FACES_A_TILE]
            if any(each is face for each in faces):
                tracks.add_picture(lying[cell].number, full_size)
        self._faces = {number: faces for number, faces in self._faces.items() if number in tracks.by_number}

    def _gathered(self, photo: Photo, scan: Scan, known: Mapping[Cell, Known]) -> dict[Cell, SeenTile]:
        """Every tile of the photo that lies on a cell of the board."""
        fit, is_ambiguous = _best_fit(photo, scan, known)
        tiles, astray = _with_strays(Projection(photo, fit.tiles), scan, fit.tiles, known)
        cells = Projection(photo, tiles)
        missed = [cell for cell in known if cell not in tiles and cells.shows(cell)]
        probed = self._tracks.scanner.probe(photo.picture, [cells.corners(cell) for cell in missed]) if missed else []
        tiles |= {cell: seen for cell, seen in zip(missed, probed, strict=True) if seen}
        tiles = {cell: seen for cell, seen in tiles.items() if seen.tile is not None}
        new = tiles.keys() - known.keys()
        cut_off = {cell for cell in new if beyond_edge(tiles[cell].corners, photo.size) > MOST_CUT_OFF}
        if is_ambiguous and new:
            raise TurnedDown(AMBIGUOUS, scan)
        # Once a turn's tiles are all there, whatever else lies at the board is no part of it.
        if len(new - cut_off) < TILES_A_TURN and (cut_off or astray):
            raise TurnedDown(CUT_OFF if cut_off else ASKEW, scan)
        if not tiles:
            raise TurnedDown(NO_TILE, scan)
        return {cell: seen for cell, seen in tiles.items() if cell not in cut_off}

    def _states(
        self, cells: Projection, tiles: Mapping[Cell, SeenTile], known: Mapping[Cell, Known]
    ) -> dict[Cell, State | None]:
        """One look at each cell in which a tile shows, or should."""
        faces = {cell: cells.face(cell) for cell in {*tiles, *filter(cells.shows, known)}}
        alike = {cell: likenesses(known[cell].faces, faces[cell]) for cell in faces if cell in known}
        steady = [each[0] for cell, each in alike.items() if each and each[0] > UNRELATED and not known[cell].may_go]
        free = sorted(filter(cells.shows, beside(tiles) - faces.keys() - known.keys())) if faces.keys() - tiles else []
        table, states, numbers = list(map(cells.face, free)), {}, self._tracks.lying
        for cell, face in faces.items():
            before, seen, may_go = known.get(cell), tiles.get(cell), cell in known and known[cell].may_go
            ramp = np.add(np.median(steady or [ALIKE]), LESS_ALIKE) if may_go and seen else (UNRELATED, ALIKE)
            prints = np.interp(alike.get(cell, []), ramp, (0, 1)).tolist()
            # What shows under a flagged tile that is no longer there is the table, however it is patterned or shaded.
            bare = 0.0 if seen else max(bareness(face, table, None), may_go * (1 - max(prints, default=0)))
            cues = cues_of(before.sighting if before else None, seen, prints, bare)
            given = Circumstances(1 - cues.as_before if prints or may_go or not seen or not before else 0, may_go)
            belief = Belief("photo", occupied=before is not None)
            belief.update(cues)
            states[cell] = belief.posterior(given).state
            self.looks.append(
                Look(belief.chain, cells.corners(cell), numbers[cell].number if before else None, cues, given)
            )
        return states


def _starting_tiles(photo: Photo, scan: Scan) -> dict[Cell, SeenTile]:
    def off_centre(group: Mapping[Cell, SeenTile]) -> float:
        return float(np.linalg.norm(np.mean([seen.centre for seen in group.values()], axis=0) / photo.size - 0.5))

    group = scan.board or min(groups_in(scan), key=off_centre, default={})
    return {cell: seen for cell, seen in group.items() if seen.tile is not None}


def _best_fit(photo: Photo, scan: Scan, known: Mapping[Cell, Known]) -> tuple[Fit, bool]:
    """And whether another is nearly as good. A whole board that fits in two ways is symmetric, so either will do."""

    def log_odds(fit: Fit) -> float:
        # Only the fit's neighbours are asked after: beyond a hand or a gap, the rest of the board is another group.
        missed = (cell for cell in (beside(fit.tiles) - fit.tiles.keys()) & known.keys() if not known[cell].may_go)
        new = len(fit.tiles) - len(fit.votes)
        # A photo of no new tile is a little odd too, so that a copy in somebody's hand is not taken for the board.
        odd = sum(map(Projection(photo, fit.tiles).shows, missed)) + (max(0, new - TILES_A_TURN) if new else 0.5)
        return fit.log_odds - SURPRISE * odd

    fits = sorted(((log_odds(fit), fit) for fit in register(scan, known, photo.face)), key=lambda each: -each[0])
    if not fits or fits[0][0] <= 0:
        raise TurnedDown(UNKNOWN if scan.board or scan.loose else NO_TILE, scan)
    (most, best), *others = fits
    is_partial = any(cell not in best.tiles and not each.may_go for cell, each in known.items())
    return best, is_partial and any(each > most - LEAD for each, _ in others)


def _with_strays(
    cells: Projection, scan: Scan, group: Mapping[Cell, SeenTile], known: Collection[Cell]
) -> tuple[dict[Cell, SeenTile], bool]:
    """The group with the scan's other tiles that lie at the board, and whether one of those lies on no cell."""
    tiles, free, astray = dict(group), beside([*known, *group]), False
    for seen in (*scan.board.values(), *scan.loose, *scan.askew):
        fit = cells.lattice.fit(seen.corners)
        is_another = cells.lattice.sides_from_nearest(seen.corners) >= MOST_OFF
        if is_another and fit.is_tile_sized and fit.cell in free and fit.cell not in tiles:
            if fit.off < MOST_OFF and fit.askew_deg < MOST_ASKEW_DEG:
                tiles[fit.cell] = seen.renorthed(fit.quarters)
            else:
                astray |= seen in scan.askew and not seen.unsure
    return tiles, astray
