"""Lays the tiles of a photo on the known board, from any side and distance. The tiles are the only markers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell, Tile
from vision.arrays import Array
from vision.following.appearance import ALIKE, UNRELATED, as_vectors
from vision.tiles.lattice import groups
from vision.tiles.seen import Scan, SeenTile
from vision.tiles.shapes import layout_of
from vision.turn_photos.photo import Cells, Photo

# The scores are rough logarithms of odds.
BY_PRINT, BY_READING = 2.0, 1.2
"""What a tile gains for looking like the known one, and for reading like it. It loses as much for the opposite."""
SURPRISE = 1.5
"""What is lost for each known tile that should show and does not, and for each new one beyond a turn's."""
LEAD = 1.5
"""By which the best fit must beat the next when only part of the board shows."""
TRIED = 12
"""Of the ways in which the tiles may lie on the board, so many are weighed in full."""


@dataclass(frozen=True)
class Known:
    tile: Tile
    faces: Sequence[Array]
    """None after a restart, and for a tile entered by hand."""
    may_go: bool
    """It is flagged, so its being gone or changed is no surprise."""


@dataclass(frozen=True)
class Registration:
    tiles: dict[Cell, SeenTile]
    """One group of the photo, on the board's cells and with the board's north."""
    score: float
    is_ambiguous: bool = False


def register(photo: Photo, scan: Scan, known: Mapping[Cell, Known]) -> Registration | None:
    """None if no part of the known board is in the photo."""
    fits = sorted((fit for group in groups_in(scan) for fit in _fits(photo, group, known)), key=lambda fit: -fit.score)
    weighed = sorted((_with_absences(photo, fit, known) for fit in fits[:TRIED]), key=lambda fit: -fit.score)
    if not weighed or weighed[0].score <= 0:
        return None
    best, *others = weighed
    # A board that shows whole and fits in two ways is symmetric, and either will do.
    is_partial = any(cell not in best.tiles and not each.may_go for cell, each in known.items())
    return Registration(best.tiles, best.score, is_partial and any(fit.score > best.score - LEAD for fit in others))


def groups_in(scan: Scan) -> Iterator[dict[Cell, SeenTile]]:
    """A scan takes a small board for a player's hand if it lies off the middle, so those are tried too."""
    if scan.board:
        yield scan.board
    for group in groups(np.array([seen.corners for seen in scan.loose]).reshape(-1, 4, 2)):
        yield {cell: scan.loose[place.index].renorthed(place.quarters) for cell, place in group.items()}


def _fits(photo: Photo, group: Mapping[Cell, SeenTile], known: Mapping[Cell, Known]) -> Iterator[Registration]:
    """The few best shifts in each of the four turns. Every pair of a known and a seen tile votes on one."""
    faces, homes = [photo.face(seen.corners) for seen in group.values()], list(known)
    for quarters in range(4):
        cells = [cell.turned(quarters) for cell in group]
        tiles = [seen.tile and seen.tile.turned(quarters) for seen in group.values()]
        votes = _votes(known, as_vectors([np.rot90(face, -quarters) for face in faces]), tiles)
        shifts: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
        for home, row in zip(homes, votes.tolist(), strict=True):
            for cell, vote in zip(cells, row, strict=True):
                shifts[home.row - cell.row, home.column - cell.column].append(vote)
        scores = {shift: sum(each) - _surprise_at(len(group) - len(each)) for shift, each in shifts.items()}
        likely = [
            shift for shift in sorted(scores, key=lambda shift: -scores[shift])[: TRIED // 4] if scores[shift] > 0
        ]
        turned = [seen.renorthed(quarters) for seen in group.values()] if likely else []
        for rows, columns in likely:
            shifted = (Cell(cell.row + rows, cell.column + columns) for cell in cells)
            yield Registration(dict(zip(shifted, turned, strict=True)), scores[rows, columns])


def _votes(known: Mapping[Cell, Known], faces: Array, tiles: Sequence[Tile | None]) -> Array:
    """Known × seen: how strongly each pair speaks for being one tile."""
    votes, shapes = [], [tile and layout_of(tile) for tile in tiles]
    for each in known.values():
        # The right shape in other colours counts for something, since each photo has its own light.
        shape = layout_of(each.tile)
        by_reading = [
            -1 if its != shape else 1 if tile == each.tile else 0.5 for tile, its in zip(tiles, shapes, strict=True)
        ]
        vote = BY_READING * np.array(by_reading, float)
        if each.faces:
            likeness = (as_vectors(each.faces) @ faces.T).max(axis=0)
            vote += BY_PRINT * np.maximum((2 * likeness - ALIKE - UNRELATED) / (ALIKE - UNRELATED), -1)
        else:
            vote *= 1 + BY_PRINT / BY_READING
        votes.append(np.maximum(vote, 0) if each.may_go else vote)
    return np.array(votes)


def _surprise_at(new_tiles: int) -> float:
    """A photo of no new tile is a little odd too, so that a copy in somebody's hand is not taken for the board."""
    return SURPRISE * (max(0, new_tiles - TILES_A_TURN) if new_tiles else 0.5)


def _with_absences(photo: Photo, fit: Registration, known: Mapping[Cell, Known]) -> Registration:
    """Only the fit's neighbours are asked after: beyond a hand or a gap, the rest of the board is another group."""
    cells = Cells({cell: seen.corners for cell, seen in fit.tiles.items()}, photo.size)
    beside = {near for cell in fit.tiles for near in cell.neighbours()} - fit.tiles.keys()
    absent = sum(cells.shows(cell) for cell in beside & known.keys() if not known[cell].may_go)
    return Registration(fit.tiles, fit.score - SURPRISE * absent)
