"""Lays a picture on the known board, from any side and distance, also mirrored. The tiles are the only markers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from referee.robale.sightings import Sighting
from referee.robale.tiles import Cell, Tile
from vision.arrays import Array, Picture, Points
from vision.board.appearance import ALIKE, FACE_PX, UNRELATED, as_vectors, face_at, match
from vision.tiles.lattice import axes, groups
from vision.tiles.patches import mapped, side_px
from vision.tiles.seen import Scan, SeenTile
from vision.tiles.shapes import layout_of

ENOUGH_TILES = 8
"""So many do not agree by chance, however much of the board is hidden."""
BY_PRINT, BY_READING = 2.0, 1.2
"""The log odds that a tile gains for looking like the known one, and for reading like it, or loses for the opposite."""
SHIFTS_TRIED = 3
"""For each group of the scan in each turn."""

Places = dict[Cell, Points]


class Known(NamedTuple):
    sighting: Sighting
    faces: Sequence[Array]
    """Empty after a restart, and for a tile entered by hand."""
    may_go: bool = False
    """It is flagged, so its being gone or changed is no surprise."""


class Fit(NamedTuple):
    """One way in which a group of the scan may lie on the board."""

    tiles: dict[Cell, SeenTile]
    """On the board's cells, and with the board's north."""
    votes: dict[Cell, float]
    """For each that falls on a known tile, from -1 to about 1: how strongly they speak for being one."""

    @property
    def log_odds(self) -> float:
        return (BY_PRINT + BY_READING) * sum(self.votes.values())


class Placement(NamedTuple):
    """Where the known tiles may be."""

    places: Places
    shown: float
    """How many of them are to be seen there."""


def register(
    scan: Scan, known: Mapping[Cell, Known], face_of: Callable[[Points], Array], *, may_be_mirrored: bool = False
) -> Iterator[Fit]:
    """The likeliest fits, by a Hough transform: every pair of a known and a seen tile votes on one shift."""
    homes = list(known)
    for group, mirror in product(groups_in(scan), (False, True)[: 1 + may_be_mirrored]):
        faces = [face_of(seen.corners)[:, :: -1 if mirror else 1] for seen in group.values()]
        for quarters in range(4):
            turned = [_turned(cell, seen, mirror, quarters) for cell, seen in group.items()]
            votes = _votes(known, [seen for _, seen in turned], [np.rot90(face, -quarters) for face in faces])
            steps = (np.array(homes)[:, None] - [cell for cell, _ in turned]) @ (1, 1j)
            shifts, of_pair = np.unique(steps, return_inverse=True)
            totals = np.bincount(of_pair.ravel(), votes.ravel())
            for shift in shifts[np.argsort(-totals)[: min(SHIFTS_TRIED, np.count_nonzero(totals > 0))]].tolist():
                tiles = {Cell(cell.row + int(shift.real), cell.column + int(shift.imag)): seen for cell, seen in turned}
                yield Fit(tiles, {homes[i]: float(votes[i, j]) for i, j in np.argwhere(steps == shift)})


def aligned(picture: Picture, places: Mapping[Cell, Points], faces: Mapping[Cell, Array]) -> Placement:
    """Looks for each face within a third of a side of its place. Tiles that do not show move with those that do."""
    found, shown = {}, 0.0
    for cell, face in faces.items():
        best = match(face, face_at(picture, places[cell], FACE_PX // 3))
        if best.chance > 0.5:
            found[cell], shown = places[cell] + axes(places[cell]) @ best.offset, shown + best.chance
    if not found:
        return Placement(dict(places), 0)
    before, now = (np.array([each[cell].mean(axis=0) for cell in found], np.float32) for each in (places, found))
    slack = float(side_px(places[next(iter(found))])) / ENOUGH_TILES
    move, agree = cv2.estimateAffinePartial2D(before, now, None, cv2.RANSAC, slack) if len(found) > 2 else (None, None)
    if move is None or agree is None:
        move, agree = np.column_stack([np.eye(2), (now - before).mean(axis=0)]), np.ones(len(found))
    moved = {cell: cv2.transform(corners[None], move)[0] for cell, corners in places.items()}
    for cell, centre, agrees in zip(found, now, agree.ravel(), strict=True):
        moved[cell] += agrees * (centre - moved[cell].mean(axis=0))
    return Placement(moved, shown * float(agree.mean()))


def placements(picture: Picture, scan: Scan, places: Places, known: Mapping[Cell, Known]) -> Iterator[Placement]:
    """Where a video's whole board is by each of the best fits, and how much of it shows there."""

    def matched(fit: Fit) -> Places:
        return {cell: fit.tiles[cell].corners for cell, vote in fit.votes.items() if vote > 0}

    fits = register(scan, known, lambda corners: face_at(picture, corners), may_be_mirrored=True)
    faces = {cell: each.faces[0] for cell, each in known.items() if each.faces}
    for fit in sorted(fits, key=lambda fit: travel(places, matched(fit)) - sum(fit.votes.values()))[:ENOUGH_TILES]:
        move = homography(places, corners := matched(fit))
        checked = aligned(picture, {cell: mapped(each, move) for cell, each in places.items()} | corners, faces)
        shown = checked.shown + sum(fit.votes[cell] for cell in corners.keys() - faces.keys())
        # At a face's size a head may pass for a tail, so the scan must bear out at least half of what seems to show.
        yield checked._replace(shown=min(shown, 2 * sum(fit.votes.values())))


def travel(before: Places, now: Places) -> float:
    """From 0 for tiles that have not moved to a half. A small board can fit in several ways: the nearest is taken."""
    sides = np.mean([np.linalg.norm(at - before[cell], axis=1).mean() / side_px(at) for cell, at in now.items()])
    return float(sides / (1 + sides) / 2)


def homography(before: Places, now: Places) -> Array:
    """From the one picture to the other, by the cells of `now`. A few tiles say nothing of perspective."""
    old, new = (np.concatenate([each[cell] for cell in now]).astype(np.float32) for each in (before, now))
    move = cv2.findHomography(old, new)[0] if len(now) >= ENOUGH_TILES else None
    affine = np.linalg.lstsq(np.column_stack([old, np.ones(len(old))]), new, rcond=None)[0].T
    return np.asarray(np.vstack([affine, (0, 0, 1)]) if move is None else move)


def groups_in(scan: Scan) -> Iterator[dict[Cell, SeenTile]]:
    """A scan takes a small board for a player's hand if it lies off the middle, so those are tried too."""
    others: Sequence[SeenTile] = [*scan.loose, *scan.askew]
    yield from [scan.board] if scan.board else []
    for group in groups(np.array([seen.corners for seen in others]).reshape(-1, 4, 2)):
        yield {cell: others[place.index].renorthed(place.quarters) for cell, place in group.items()}


def _turned(cell: Cell, seen: SeenTile, mirror: bool, quarters: int) -> tuple[Cell, SeenTile]:
    if mirror:
        cell, tile = Cell(cell.row, -cell.column), seen.tile and seen.tile.mirrored()
        seen = replace(seen, corners=seen.corners[[1, 0, 3, 2]], tile=tile, turn=None)
    return cell.turned(quarters), seen.renorthed(quarters)


def _votes(known: Mapping[Cell, Known], tiles: Sequence[SeenTile], faces: Sequence[Array]) -> Array:
    """Known × seen. The right shape in other colours, as under a new lamp, counts half."""
    votes, vectors, readings = [], as_vectors(faces), list(map(_shape_and_reading, tiles))
    for each in known.values():
        shape, reading = _shape_and_reading(each.sighting)
        vote = np.array([-1 if its != shape else 1 if read == reading else 0.5 for its, read in readings])
        if each.faces:
            likeness = (as_vectors(each.faces) @ vectors.T).max(axis=0)
            by_print = np.maximum((2 * likeness - ALIKE - UNRELATED) / (ALIKE - UNRELATED), -1)
            vote = (BY_READING * vote + BY_PRINT * by_print) / (BY_READING + BY_PRINT)
        votes.append(np.maximum(vote, 0) if each.may_go else vote)
    return np.array(votes)


def _shape_and_reading(seen: Sighting | SeenTile) -> tuple[object, object]:
    """Another game's tile has only its design and its turn."""
    tile = seen.tile or Tile()
    return (layout_of(tile), tile) if tile.fragments else (seen.design, seen.turn)
