"""From two rough clicks on a tile to its exact outline."""

from collections.abc import Sequence

import numpy as np

from calibration.tiles.labels import Label
from vision.arrays import Points
from vision.tiles.detect.finder import Peaks, find_at_any_scale, find_at_scale
from vision.tiles.detect.grids import proposed
from vision.tiles.detect.growing import SMALLEST_TILE_PX, looked_for
from vision.tiles.detect.squaring import squared
from vision.tiles.lattice import axes
from vision.tiles.patches import UNIT_SQUARE, Pyramid, side_px
from vision.tiles.tile_net import settle

_ON_TILE = 0.33
"""Tile sides from a click to the centre of the tile that it means."""
_PULLED = 0.08
"""Tile sides by which a grid may rightly differ from what the reader sees of one tile."""
_SIZE_RATIO = 1.5
"""The clicks give the tiles' size only roughly, and perspective changes it across a photo."""
_LIKELY, _LEAST_MERIT = 0.3, -2.0
"""A person has said that a tile is there, so less evidence will do."""


def outlines(pyramid: Pyramid, labels: Sequence[Label]) -> list[Points | None]:
    """For each label the corners of its tile, with the clicked side as north; None where there is no tile."""
    ats, norths = (np.array([getattr(label, click) for label in labels]) for click in ("at", "north"))
    tile_px = max(2 * float(np.median(np.linalg.norm(norths - ats, axis=1))), SMALLEST_TILE_PX)
    found = _clicked_tiles(pyramid, ats, tile_px)
    quads = [_outline(pyramid, at, north, found, tile_px) for at, north in zip(ats, norths, strict=True)]
    return [None if quad is None else _facing(quad, north) for quad, north in zip(quads, norths, strict=True)]


def _clicked_tiles(pyramid: Pyramid, ats: Points, tile_px: float) -> Points:
    """The clicks say which grids are true, better than the picture alone can: each goes to the one that most are on."""
    peaks = Peaks.joined([find_at_any_scale(pyramid), find_at_scale(pyramid.level(0), tile_px)])
    sized = np.abs(np.log(side_px(peaks.quads) / tile_px)) < np.log(_SIZE_RATIO)
    rivals = []
    for grid in proposed(pyramid, Peaks(peaks.quads[sized], peaks.heat[sized]), None):
        if grid.tiles and abs(np.log(np.median(side_px(grid.quads)) / tile_px)) < np.log(_SIZE_RATIO):
            near = np.linalg.norm(grid.quads.mean(axis=1) - ats[:, None], axis=2) < _ON_TILE * side_px(grid.quads)
            rivals.append((near.any(axis=1).sum() + grid.log_odds, near, grid))
    found, free = [np.empty((0, 4, 2), np.float32)], np.ones(len(ats), bool)
    for merit, near, grid in sorted(rivals, key=lambda rival: -rival[0]):
        if merit > _LEAST_MERIT and near[free].any():
            found.append(squared(grid.quads)[near[free].any(axis=0)])
            free &= ~near.any(axis=1)
    quads = np.concatenate(found)
    # Tiles spread for teaching lie on no true grid, so one may have been pulled into line with its neighbours.
    own = np.array([view.quad for view in looked_for(pyramid, list(quads))], np.float32).reshape(quads.shape)
    pulled = np.linalg.norm(own - quads, axis=2).mean(axis=1) > _PULLED * side_px(quads)
    return np.where(pulled[:, None, None], own, quads)


def _outline(pyramid: Pyramid, at: Points, north: Points, found: Points, tile_px: float) -> Points | None:
    up = (north - at) / np.linalg.norm(north - at) * tile_px
    frames = [np.array([[-up[1], -up[0]], [up[0], -up[1]]])]
    if len(found):
        away = np.linalg.norm(found.mean(axis=1) - at, axis=1) / side_px(found)
        if away.min() < _ON_TILE:
            return np.asarray(found[away.argmin()])
        frames.append(axes(found[away.argmin()]))
    # The finder missed it: start the reader from the clicks, and from how the nearest tile lies.
    nudges = 0.1 * tile_px * np.array([(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])
    starts = [at + nudge + (UNIT_SQUARE - 0.5) @ frame.T for frame in frames for nudge in nudges]
    near = [
        each for each in settle(pyramid, starts) if np.linalg.norm(each.quad.mean(axis=0) - at) < _ON_TILE * tile_px
    ]
    best = max(near, key=lambda each: each.present, default=None)
    return best.quad if best and best.present > _LIKELY else None


def _facing(quad: Points, north: Points) -> Points:
    middles = (quad + np.roll(quad, -1, axis=0)) / 2
    return np.roll(quad, -int(np.linalg.norm(middles - north, axis=1).argmin()), axis=0)
