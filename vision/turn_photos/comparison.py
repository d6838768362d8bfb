"""What a registered photo shows of each cell: the known tile, another, none, or nothing to go by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from referee.robale.tiles import Cell
from vision.arrays import Array
from vision.following.appearance import ALIKE, UNRELATED, as_vectors, bareness
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Scan, SeenTile
from vision.turn_photos.album import TilePicture
from vision.turn_photos.photo import Cells, Photo
from vision.turn_photos.registration import Known

MOST_OFF, MOST_ASKEW_DEG = 0.4, 30
"""Tile sides and degrees within which a carelessly laid tile's cell is plain."""
LESS_ALIKE = 0.08
"""By how much a print must be less like its earlier picture than the photo's other tiles are, to be another."""


@dataclass(frozen=True)
class Differences:
    same: set[Cell]
    gone: set[Cell]
    new: set[Cell]
    """A tile that was turned or swapped is both gone and new."""


def gathered(
    photo: Photo, scan: Scan, registered: Mapping[Cell, SeenTile], known: Mapping[Cell, Known], scanner: Scanner
) -> tuple[dict[Cell, SeenTile], list[SeenTile]]:
    """The registered tiles with all others that lie on the board's cells, and those at the board that lie on none."""
    tiles = dict(registered)
    lattice = Cells({cell: seen.corners for cell, seen in tiles.items()}, photo.size).lattice
    astray = []
    for seen in (*scan.board.values(), *scan.loose, *scan.askew):
        if lattice.sides_from_nearest(seen.corners) < MOST_OFF:
            continue
        fit = lattice.fit(seen.corners)
        is_at_board = any(cell in known or cell in registered for cell in fit.cell.neighbours())
        if fit.is_tile_sized and is_at_board and fit.cell not in tiles:
            if fit.off < MOST_OFF and fit.askew_deg < MOST_ASKEW_DEG:
                tiles[fit.cell] = seen.renorthed(fit.quarters)
            elif seen in scan.askew:
                astray.append(seen)
    cells = Cells({cell: seen.corners for cell, seen in tiles.items()}, photo.size)
    missed = [cell for cell in known if cell not in tiles and cells.shows(cell)]
    probed = scanner.probe(photo.picture, [cells.corners(cell) for cell in missed]) if missed else []
    tiles |= {cell: seen for cell, seen in zip(missed, probed, strict=True) if seen}
    return {cell: seen for cell, seen in tiles.items() if seen.tile is not None}, astray


def likenesses_of(pictures: Mapping[Cell, TilePicture], known: Mapping[Cell, Known]) -> dict[Cell, float]:
    """How like its earlier pictures each tile is, if it has any."""
    pictured = (cell for cell in sorted(pictures.keys() & known.keys()) if known[cell].faces)
    return {cell: likeness(known[cell].faces, pictures[cell].face) for cell in pictured}


def recognised(likenesses: Mapping[Cell, float], known: Mapping[Cell, Known]) -> set[Cell]:
    """The tiles whose print alone says that they are still the same. A flagged one may be swapped for its like."""
    return {cell for cell, alike in likenesses.items() if alike > UNRELATED and not known[cell].may_go}


def compared(
    photo: Photo,
    cells: Cells,
    readings: Mapping[Cell, SeenTile],
    likenesses: Mapping[Cell, float],
    known: Mapping[Cell, Known],
) -> Differences:
    """`readings` are of the tiles that were not `recognised`.

    A tile that does not show is not thereby gone: a finger or a reflection may hide it.
    """
    usual = float(np.median([likenesses[cell] for cell in recognised(likenesses, known)] or [ALIKE]))
    same, changed = set(), set()
    for cell in readings.keys() & known.keys():
        seen, alike = readings[cell], likenesses.get(cell)
        reads_otherwise = seen.tile != known[cell].tile
        if known[cell].may_go:
            is_changed = reads_otherwise and (alike is None or alike < usual - LESS_ALIKE)
        else:
            is_changed = reads_otherwise and not seen.unsure and alike is not None
        if is_changed:
            changed.add(cell)
        elif not reads_otherwise or (alike is not None and alike > UNRELATED):
            same.add(cell)
    unseen = [cell for cell in known if cell not in cells.found and cells.shows(cell)]
    table = _table(photo, cells, known) if unseen else []
    faces = {cell: photo.face(cells.corners(cell)) for cell in unseen}
    gone = {cell for cell, face in faces.items() if _is_gone(known[cell], face, table)}
    return Differences(same, gone | changed, (readings.keys() - known.keys()) | changed)


def likeness(faces: Sequence[Array], face: Array) -> float:
    return float((as_vectors(faces) @ as_vectors([face]).T).max())


def _is_gone(known: Known, face: Array, table: Sequence[Array]) -> bool:
    if known.faces and likeness(known.faces, face) > UNRELATED:
        return False
    return known.may_go or bareness(face, table, None) > 0.5


def _table(photo: Photo, cells: Cells, known: Mapping[Cell, Known]) -> list[Array]:
    """Faces of the free cells around the board."""
    around = {near for cell in cells.found for near in cell.neighbours()} - cells.found.keys() - known.keys()
    return [photo.face(cells.corners(cell)) for cell in sorted(around) if cells.shows(cell)]
