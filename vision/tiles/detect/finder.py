"""Rough outlines of square tiles of any print, from the finder net."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.runtime import net
from vision.arrays import Array, Picture, Points
from vision.tiles.lattice import SIZE_RATIO
from vision.tiles.patches import Pyramid, as_logs, side_px
from vision.weights import probability_of

STRIDE_PX = 8
CORNER_UNIT_PX = 16
HEAT_PLANE, CORNER_PLANES, HEXAGON_PLANE = 0, slice(1, 9), 9
BEST_TILE_PX = 30
"""The net finds tiles of about 15 to 50 px, and these best."""
MOST_TILES = 400
"""In one picture: four decks. It bounds the time that a mosaic can take."""
_LEAST_HEAT = 0.15
"""Low, since a faint peak still counts for the grid that it lies on."""
_SMALL_PX, _FRAME_PX = 200, 16
_MOST_PIXELS = 1_300_000
"""The largest picture given to the net, which bounds time and memory. A photo with smaller tiles holds no game."""


@dataclass(frozen=True)
class Peaks:
    """Of every size, so that they may overlap: which size is the tiles' is for the grid to say."""

    quads: Points
    """n × 4 × 2, clockwise from any corner."""
    heat: Array
    hexagons: int = 0

    @classmethod
    def joined(cls, parts: "list[Peaks]") -> "Peaks":
        quads = np.concatenate([np.empty((0, 4, 2), np.float32), *(part.quads for part in parts)])
        heat = np.concatenate([np.empty(0, np.float32), *(part.heat for part in parts)])
        kept = apart(quads, heat, size_ratio=SIZE_RATIO)[:MOST_TILES]
        return cls(quads[kept], heat[kept], max((part.hexagons for part in parts), default=0))

    def scaled(self, factor: float) -> "Peaks":
        return Peaks(self.quads * np.float32(factor), self.heat, self.hexagons)

    def heat_at(self, quads: Points) -> Array:
        """For each outline, the heat of a peak of its place and size; 0 if there is none."""
        sides = side_px(quads)[:, None]
        away = np.linalg.norm(quads.mean(axis=1)[:, None] - self.quads.mean(axis=1), axis=2) / sides
        alike = (away < 0.25) & (np.abs(np.log(side_px(self.quads) / sides)) < np.log(SIZE_RATIO))
        return np.asarray((alike * self.heat).max(axis=1, initial=0))


def find_at_any_scale(pyramid: Pyramid) -> Peaks:
    """Tiles from about 30 px a side up to most of the picture."""
    width, height = pyramid.size
    parts = []
    coarsest = max(1, int(np.log2(max(1, min(width, height) / 40))))
    for halvings in range(coarsest, 0, -1):
        if width * height / 4**halvings > _MOST_PIXELS:
            break
        level = pyramid.level(halvings)
        parts.append(_find(level).scaled(2**halvings))
        if max(level.shape) < _SMALL_PX:
            # These cost next to nothing, and a second opinion is worth most where a few large tiles are all there is.
            parts.append(_find(level, framed=True).scaled(2**halvings))
            between = cv2.resize(pyramid.level(halvings - 1), None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
            parts.append(_find(between, framed=True).scaled(2 ** (halvings - 1) / 0.7))
    return Peaks.joined(parts)


def find_at_scale(picture: Picture, tile_px: float, box: tuple[int, int, int, int] | None = None) -> Peaks:
    """Tiles of about this size, in the whole picture or in a box of left, top, right and bottom."""
    left, top, right, bottom = (max(0, edge) for edge in box or (0, 0, picture.shape[1], picture.shape[0]))
    region = picture[top:bottom, left:right]
    if not region.size:
        return Peaks.joined([])
    scale = min(BEST_TILE_PX / tile_px, (_MOST_PIXELS / (region.shape[0] * region.shape[1])) ** 0.5)
    size = max(1, round(region.shape[1] * scale)), max(1, round(region.shape[0] * scale))
    found = _find(cv2.resize(region, size, interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR))
    stretch = np.array([region.shape[1] / size[0], region.shape[0] / size[1]], np.float32)
    return Peaks.joined([Peaks(found.quads * stretch + np.array([left, top], np.float32), found.heat, found.hexagons)])


def apart(quads: Points, merit: Array, least: float = 0.55, *, size_ratio: float = np.inf) -> list[int]:
    """The best of the quads whose centres lie `least` of a side apart, or whose sizes differ so much; best first."""
    centres, sizes = quads.mean(axis=1), np.log(side_px(quads))
    # The shorter way across counts, since a tilted camera squeezes rows together.
    across = np.linalg.norm(quads - quads[:, [1, 2, 3, 0]], axis=2).min(axis=1)
    clash = np.linalg.norm(centres[:, None] - centres, axis=2) <= least * np.minimum(across[:, None], across)
    clash &= np.abs(sizes[:, None] - sizes) < np.log(size_ratio)
    free, kept = np.ones(len(quads), bool), []
    for index in np.argsort(-merit, kind="stable").tolist():
        if free[index]:
            kept.append(index)
            free &= ~clash[index]
    return kept


def _find(picture: Picture, *, framed: bool = False) -> Peaks:
    """`framed` lays the picture on a plain table, which gives an outline to a board that it was cropped to."""
    if framed:
        table = 210 if np.mean(picture) < 110 else 30
        found = _find(np.pad(picture, [(_FRAME_PX, _FRAME_PX)] * 2 + [(0, 0)], constant_values=table))
        return Peaks(found.quads - _FRAME_PX, found.heat)
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(
        picture, 0, -height % (2 * STRIDE_PX), 0, -width % (2 * STRIDE_PX), cv2.BORDER_REPLICATE
    )
    (answer,) = net("finder")(as_logs(padded).transpose(2, 0, 1)[None])
    heat = probability_of(answer[HEAT_PLANE])
    rows, columns = _peaks(heat, _LEAST_HEAT)
    places = (np.column_stack([columns, rows]) + 0.5) * STRIDE_PX
    offsets = answer[CORNER_PLANES, rows, columns].T.reshape(-1, 4, 2) * CORNER_UNIT_PX
    quads = (offsets + places[:, None]).astype(np.float32)
    whole = np.array([cv2.isContourConvex(quad) and cv2.contourArea(quad, True) > 60 for quad in quads], bool)
    hottest = np.argsort(-heat[rows, columns] * whole)[: min(whole.sum(), MOST_TILES)]
    hexagons = len(_peaks(probability_of(answer[HEXAGON_PLANE]), 0.5)[0])
    return Peaks(quads[hottest], heat[rows, columns][hottest], hexagons)


def _peaks(heat: Array, least: float) -> tuple[Array, ...]:
    # Side neighbours only: small tiles lie little more than two places apart.
    around = cv2.dilate(heat, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    return np.nonzero(heat >= np.maximum(around, least))
