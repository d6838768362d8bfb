"""Rough outlines of square tiles of any print, from the finder net."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.runtime import net
from vision.arrays import Array, Picture, Points
from vision.tiles.patches import Pyramid, as_logs, side_px

STRIDE_PX = 8
CORNER_UNIT_PX = 16
BEST_TILE_PX = 30
"""The net finds tiles of about 18 to 48 px, and these best."""
MOST_TILES = 400
"""In one picture: four decks. It bounds the time that a mosaic can take."""
LEAST_HEAT = 0.25
"""Low, since the reader has the last word on every outline."""
_MOST_PIXELS = 1_300_000
"""The largest picture given to the net, which bounds time and memory. A photo with smaller tiles holds no game."""
_SIZE_RANGE = 2.0
"""Between a table's typical tile and its nearest or furthest, under the steepest tilt."""


@dataclass(frozen=True)
class Found:
    quads: Points
    """n × 4 × 2, clockwise from any corner."""
    heat: Array

    @classmethod
    def joined(cls, parts: "list[Found]") -> "Found":
        quads = np.concatenate([np.empty((0, 4, 2), np.float32), *(part.quads for part in parts)])
        heat = np.concatenate([np.empty(0, np.float32), *(part.heat for part in parts)])
        if len(heat):
            # All tiles are one size. What is far smaller is a detail of their print; far larger, a mat or a box.
            sides = side_px(quads)
            ratios = np.abs(np.log(sides[:, None] / sides))
            support = (ratios < np.log(_SIZE_RANGE) / 2) @ (heat**4 * sides)
            alike = ratios[np.argmax(support * (0.9 + 0.1 * heat))] < np.log(_SIZE_RANGE)
            quads, heat = quads[alike], heat[alike]
        kept = apart(quads, heat)
        return cls(quads[kept], heat[kept])


def find_at_any_scale(pyramid: Pyramid) -> Found:
    """Tiles from about 36 px a side up to most of the picture."""
    width, height = pyramid.size
    parts = []
    coarsest = max(1, int(np.log2(max(1, min(width, height) / 40))))
    for halvings in range(coarsest, 0, -1):
        if width * height / 4**halvings > _MOST_PIXELS:
            break
        found = _find(pyramid.level(halvings))
        parts.append(Found(found.quads * 2**halvings, found.heat))
    return Found.joined(parts)


def find_at_scale(picture: Picture, tile_px: float, box: tuple[int, int, int, int] | None = None) -> Found:
    """Tiles of about this size, in the whole picture or in a box of left, top, right and bottom."""
    left, top, right, bottom = (max(0, edge) for edge in box or (0, 0, picture.shape[1], picture.shape[0]))
    region = picture[top:bottom, left:right]
    if not region.size:
        return Found.joined([])
    scale = min(BEST_TILE_PX / tile_px, (_MOST_PIXELS / (region.shape[0] * region.shape[1])) ** 0.5)
    size = max(1, round(region.shape[1] * scale)), max(1, round(region.shape[0] * scale))
    found = _find(cv2.resize(region, size, interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR))
    stretch = np.array([region.shape[1] / size[0], region.shape[0] / size[1]], np.float32)
    return Found.joined([Found(found.quads * stretch + np.array([left, top], np.float32), found.heat)])


def apart(quads: Points, merit: Array, least: float = 0.55) -> list[int]:
    """The best of the quads whose centres lie at least `least` of a side from each other, best first."""
    centres = quads.mean(axis=1)
    # The shorter way across counts, since a tilted camera squeezes rows together.
    across = np.linalg.norm(quads - quads[:, [1, 2, 3, 0]], axis=2).min(axis=1)
    free, kept = np.ones(len(quads), bool), []
    for index in np.argsort(-merit, kind="stable").tolist():
        if free[index]:
            kept.append(index)
            free &= np.linalg.norm(centres - centres[index], axis=1) > least * np.minimum(across, across[index])
    return kept


def _find(picture: Picture) -> Found:
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(picture, 0, -height % STRIDE_PX, 0, -width % STRIDE_PX, cv2.BORDER_REPLICATE)
    (answer,) = net("finder")(as_logs(padded).transpose(2, 0, 1)[None])
    heat = 1 / (1 + np.exp(-np.clip(answer[0], -30, 30)))
    # Side neighbours only: small tiles lie little more than two places apart.
    peaks = heat >= np.maximum(cv2.dilate(heat, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))), LEAST_HEAT)
    rows, columns = np.nonzero(peaks)
    places = (np.column_stack([columns, rows]) + 0.5) * STRIDE_PX
    quads = (answer[1:, rows, columns].T.reshape(-1, 4, 2) * CORNER_UNIT_PX + places[:, None]).astype(np.float32)
    whole = np.array([cv2.isContourConvex(quad) and cv2.contourArea(quad, True) > 60 for quad in quads], bool)
    hottest = np.argsort(-heat[rows, columns] * whole)[: min(whole.sum(), MOST_TILES)]
    return Found(quads[hottest], heat[rows, columns][hottest])
