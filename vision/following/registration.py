"""Finds the known tiles again after a bump, a turned or mirrored picture or a restart. They are the only markers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from referee.robale.facts import Sighting
from referee.robale.tiles import Cell
from vision.arrays import Array, Picture, Points
from vision.following.appearance import FACE_PX, as_vectors, face_at, match, same_print
from vision.tiles.lattice import axes, groups
from vision.tiles.patches import mapped, side_px
from vision.tiles.seen import Scan, SeenTile
from vision.tiles.shapes import layout_of

ENOUGH_TILES = 8
"""So many do not agree by chance, however much of the board is hidden."""
TRIED = 4
"""Of the ways in which a scanned group may lie on the board, so many are checked against the picture."""

Places = dict[Cell, Points]


class Placement(NamedTuple):
    """Where the known tiles may be."""

    places: Places
    shown: float
    """How many of them are to be seen there."""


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


def placements(
    picture: Picture, scan: Scan, places: Places, faces: Mapping[Cell, Array], readings: Mapping[Cell, Sighting]
) -> Iterator[Placement]:
    """The likeliest ways in which the board lies among the scanned tiles, in all eight turns and mirrorings.

    A tile is known by its face, or if it has none yet, by its reading.
    """
    votes: defaultdict[tuple[object, ...], dict[Cell, tuple[float, Points]]] = defaultdict(dict)
    known = as_vectors(list(faces.values())) if faces else np.empty(0)
    for (number, group), mirror, quarters in product(enumerate(groups_in(scan)), (False, True), range(4)):
        turned = dict(_turned(cell, seen, mirror, quarters) for cell, seen in group.items())
        pairs = [
            (home, cell, _agreement(readings[home], seen))
            for home in readings.keys() - faces.keys()
            for cell, seen in turned.items()
        ]
        if faces:
            chances = same_print(known @ as_vectors([face_at(picture, seen.corners) for seen in turned.values()]).T)
            homes, cells = list(faces), list(turned)
            pairs += [(homes[i], cells[j], chances[i, j]) for i, j in np.argwhere(chances)]
        for home, cell, chance in pairs:
            if chance:
                shift = home.row - cell.row, home.column - cell.column
                votes[number, mirror, quarters, shift][home] = chance, turned[cell].corners

    def merit(found: dict[Cell, tuple[float, Points]]) -> float:
        moved = travel(places, {cell: corners for cell, (_, corners) in found.items()})
        return sum(chance for chance, _ in found.values()) - moved

    most = sorted(votes.values(), key=lambda found: -sum(chance for chance, _ in found.values()))
    for found in sorted(most[: ENOUGH_TILES * TRIED], key=merit, reverse=True)[:TRIED]:
        corners = {cell: each for cell, (_, each) in found.items()}
        move = homography(places, corners)
        checked = aligned(picture, {cell: mapped(each, move) for cell, each in places.items()} | corners, faces)
        yield checked._replace(shown=checked.shown + sum(found[cell][0] for cell in found.keys() - faces.keys()))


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


def _agreement(known: Sighting, seen: SeenTile) -> float:
    """Half for the right shape in other colours, as under a new lamp, or the right design turned otherwise."""
    if seen.tile is None:
        return (known.design == seen.design) * (1 + (known.turn == seen.turn)) / 2 if seen.design else 0
    return 1 if seen.tile == known.tile else (layout_of(seen.tile) == layout_of(known.tile)) / 2
