"""Putting tiles, and the things that lie among them, on a picture of the table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from referee.robale.tiles import Cell
from simulator.paint import Rng, blend, shade
from simulator.view import View
from vision.arrays import Array, Picture, Points
from vision.drawing import Colour, Pen

_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


@dataclass(frozen=True)
class Pose:
    """Where a tile lies on the table, in tile sides, and how far it is turned clockwise."""

    x: float
    y: float
    angle_deg: float = 0

    @classmethod
    def by_hand(cls, cell: Cell, rng: Rng, *, slop: float = 0.015, gap: float = 0.025) -> "Pose":
        """On its cell, as exactly as a person lays it."""
        x, y = np.array([cell.column, cell.row]) * (1 + gap) + rng.normal(0, slop, 2)
        return cls(float(x), float(y), float(rng.normal(0, slop * 70)))

    def corners(self) -> Points:
        cos, sin = math.cos(math.radians(self.angle_deg)), math.sin(math.radians(self.angle_deg))
        return np.asarray(_SQUARE @ np.array([[cos, sin], [-sin, cos]]) + (self.x, self.y))


@dataclass(frozen=True)
class Card:
    """What the tiles are cut from, and how the light falls on them. Lengths are in tile sides."""

    corner_radius: float = 0
    thickness: float = 0.04
    edge_colour: Colour = (105, 120, 130)
    shadow: tuple[float, float] = (0.02, 0.03)
    shadow_depth: float = 0.4
    bevel: float = -0.12
    """How much lighter (or, below 0, darker) the cut has left the print's rim."""


def lay(picture: Picture, view: View, tiles: Sequence[tuple[Picture, Pose]], card: Card | None = None) -> list[Points]:
    """Draws faces on the picture with their shadows and edges. Returns each face's corners in pixels."""
    card = card or Card()
    quads = [view.to_pixels(pose.corners()) for _, pose in tiles]
    if not quads:
        return []
    drop = np.array([0, card.thickness * view.tile_px * math.sin(math.radians(view.tilt_deg))])
    outlines = [_rounded(quad, card.corner_radius) for quad in quads]
    fall = drop + np.array(card.shadow) * view.tile_px
    cast_shadows(picture, [outline + fall for outline in outlines], card.shadow_depth, view.tile_px * 0.035)
    pen = Pen(picture)
    if drop[1] > 0.3:
        for outline in outlines:
            hull = cv2.convexHull(np.concatenate([outline, outline + drop]).astype(np.float32))
            pen.fill(hull.reshape(-1, 2), card.edge_colour)
    for (face, _), quad in zip(tiles, quads, strict=True):
        paste(picture, face, quad, corner_radius=card.corner_radius, bevel=card.bevel)
    return quads


def cast_shadows(picture: Picture, shapes: Sequence[Points], depth: float, softness_px: float) -> None:
    """Darkens the picture under these outlines."""
    box = _box(picture, np.concatenate(shapes), 3 * softness_px + 2)
    if box is None:
        return
    left, top, region = box
    cover = Pen(np.zeros(region.shape[:2], np.uint8))
    for shape in shapes:
        cover.fill(shape - (left, top), (255 * depth,) * 3)
    light = 255 - cv2.blur(cover.picture, (1 + 2 * round(softness_px),) * 2)
    region[:] = cv2.multiply(region, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)


def paste(picture: Picture, face: Picture, quad: Points, *, corner_radius: float = 0, bevel: float = 0) -> None:
    """Draws a square print so that its corners fall on `quad`."""
    box = _box(picture, quad, 2)
    if box is None:
        return
    left, top, region = box
    wanted = round(1.4 * float(np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1).max())) + 1
    if face.shape[0] > 1.3 * wanted:
        face = cv2.resize(face, (wanted, wanted), interpolation=cv2.INTER_AREA)
    px = face.shape[0]
    cover, rim = _cut(px, corner_radius)
    if bevel:
        face = blend(face, np.full_like(face, 255 * (bevel > 0)), rim * abs(bevel))
    warp, size = print_to_picture(px, quad - (left, top)), (region.shape[1], region.shape[0])
    print_ = cv2.warpPerspective(face, warp, size, borderMode=cv2.BORDER_REPLICATE)
    region[:] = blend(region, print_, cv2.warpPerspective(cover, warp, size))


def print_to_picture(px: int, quad: Points) -> Array:
    """The warp from a square print's pixels to a quad."""
    source = ((_SQUARE + 0.5) * px - 0.5).astype(np.float32)
    return cv2.getPerspectiveTransform(source, (quad - 0.5).astype(np.float32))


def stand_pawn(picture: Picture, at: Points, size_px: float, colour: Colour) -> None:
    pen = Pen(picture)
    cast_shadows(picture, [at + size_px * np.array([(-0.6, 0), (0.6, -0.3), (1.3, 0.5), (0, 0.8)])], 0.4, size_px / 6)
    pen.disc(at, size_px * 0.75, shade(colour, -0.3))
    pen.fill(at + size_px * np.array([(-0.7, 0), (0.7, 0), (0.2, -0.9), (-0.2, -0.9)]), colour)
    pen.disc(at - (0, size_px * 0.8), size_px * 0.42, shade(colour, 0.15))


def _box(picture: Picture, points: Points, margin: float) -> tuple[int, int, Picture] | None:
    left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.maximum(points.max(axis=0) + margin + 1, 0).astype(int)
    region = picture[top:bottom, left:right]
    return (int(left), int(top), region) if region.size else None


def _rounded(quad: Points, radius: float) -> Points:
    before, after = np.roll(quad, 1, axis=0), np.roll(quad, -1, axis=0)
    cut = 0.65 * radius
    return np.stack([quad + (before - quad) * cut, quad + (after - quad) * cut], axis=1).reshape(-1, 2)


@lru_cache(maxsize=64)
def _cut(px: int, corner_radius: float) -> tuple[Array, Array]:
    """How much of each pixel the tile covers, and how much of it is the rim."""
    radius = corner_radius * px + 0.01
    beyond = np.abs(np.arange(px, dtype=np.float32) + 0.5 - px / 2) - (px / 2 - radius)
    x, y = np.meshgrid(beyond, beyond)
    depth = radius - np.hypot(np.maximum(x, 0), np.maximum(y, 0)) - np.minimum(np.maximum(x, y), 0)
    return np.clip(depth + 0.5, 0, 1).astype(np.float32), np.clip(1.4 - depth / (0.016 * px), 0, 1).astype(np.float32)
