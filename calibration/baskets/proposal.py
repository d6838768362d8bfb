"""Proposes the three baskets in a picture of the empty field: three like shapes in an even row."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from calibration.baskets.pits import pits_in
from referee.attackboll.rules import Basket
from vision.arrays import Array, Picture, Points
from vision.pictures import shrunk

WORKING_PX = 720
NARROWEST, WIDEST = 0.04, 0.36
"""A basket's width, as a share of the picture's longer side."""
LONGEST = 2.6
"""A basket's length over its width."""
CONVEX = 0.9
"""The share of its hull that a shape must fill."""
CORNERS = 24
PLAIN_EDGE = 5.0
"""The step in Lab, per pixel, of an edge that could not be plainer."""
LONGEST_ROW = 6.0
"""From the first basket to the last, in their widths."""
MOST_SHAPES = 30
ONE_MATERIAL = 7.0
"""The step in Lab's hue below which baskets are of the stuff that lies about them."""
WEAKEST_ROW = 0.2
"""Of `_merit`, which is 1 for three perfect baskets."""


@dataclass(frozen=True, eq=False)
class _Shape:
    middle: Points
    spokes: Points
    """From the middle to its outline, in the same directions for every shape."""
    edge: float
    """0 to 1: how plain its edge is, all of the way round."""

    @cached_property
    def radii(self) -> Array:
        return np.asarray(np.linalg.norm(self.spokes, axis=1))

    @cached_property
    def size(self) -> float:
        return float(self.radii.mean())


def propose_baskets(picture: Picture) -> dict[Basket, Points] | None:
    """Their outlines from left to right, or from the top down. None if no three stand out."""
    small = shrunk(picture, WORKING_PX)
    gain = min(4, 220 / max(float(np.percentile(small, 99)), 1))
    lab = cv2.cvtColor(cv2.GaussianBlur(cv2.convertScaleAbs(small, alpha=gain), (0, 0), 0.9), cv2.COLOR_BGR2LAB)
    across, down = (cv2.Sobel(lab, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    steps = cv2.dilate(np.sqrt((across**2 + down**2).sum(axis=2)), np.ones((3, 3), np.uint8))
    row = _best_row(_shapes(lab, steps))
    outlines = row and _openings(row, steps)
    if not row or all(_colour_step(shape, lab) < ONE_MATERIAL for shape in row):
        pits = [_Shape(middle, _ways() * radius, plain) for middle, radius, plain in pits_in(small, NARROWEST, WIDEST)]
        # Square cups of the table's colour make poor circles, and keep their own outlines.
        if (row_of_pits := _best_row(pits)) and (not row or _merit(row_of_pits) > 0.7 * _merit(row)):
            outlines = [shape.middle + shape.spokes for shape in row_of_pits]
    if not outlines:
        return None
    scale = picture.shape[1] / small.shape[1]
    return {basket: (each + 0.5) * scale - 0.5 for basket, each in zip(Basket, outlines, strict=True)}


def _best_row(shapes: list[_Shape]) -> list[_Shape] | None:
    pairs = {pair for pair in combinations(shapes, 2) if _could_be_neighbours(*pair)}
    rows = [_in_order(three) for three in combinations(shapes, 3) if pairs.issuperset(combinations(three, 2))]
    # Larger rows are preferred, since lettering and dots come in rows too.
    row = max(rows, key=lambda row: _merit(row) * row[0].size ** 0.5, default=None)
    return row if row and _merit(row) >= WEAKEST_ROW else None


def _colour_step(shape: _Shape, lab: Array) -> float:
    """Between what lies just within a shape and just beyond it."""
    rings = np.round(shape.middle + shape.spokes * np.array([0.8, 1.05, 1.3])[:, None, None]).astype(int)
    x, y = np.clip(rings, 0, np.array(lab.shape[1::-1]) - 1).transpose(2, 0, 1)
    colours = (np.median(lab[y, x, 1:], axis=1) - 128) @ (1, 1j)
    # Shade makes wood stronger or weaker in colour, and leaves its hue.
    return float(np.abs(colours[:2] - np.abs(colours[:2]) * np.exp(1j * np.angle(colours[2]))).max())


def _regions(lab: Array) -> Iterator[Array]:
    """Masks in one of which each basket is likely to stand alone."""
    for channel in cv2.split(lab):
        least, most = np.percentile(channel, (0.5, 99.5))
        for level in np.unique(np.linspace(least, most, 14).round())[:-1]:
            yield (channel > level).view(np.uint8)
    for step in (14, 30, 60):
        yield cv2.dilate(cv2.Canny(lab, step, 2 * step), np.ones((2, 2), np.uint8))


def _shapes(lab: Array, steps: Array) -> list[_Shape]:
    side, found = max(lab.shape), []
    for mask in _regions(lab):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(contour) < 4 or (area := cv2.contourArea(contour)) < (NARROWEST * side) ** 2 * 0.7:
                continue
            hull = cv2.convexHull(contour)
            width, length = sorted(cv2.minAreaRect(hull)[1])
            if width < WIDEST * side and length < LONGEST * width and area > CONVEX * cv2.contourArea(hull):
                found.append(_shape(hull.reshape(-1, 2).astype(float), steps))
    # A bowl of the table's own colour has a broken outline, which no mask closes.
    radii = int(NARROWEST * side / 2), int(WIDEST * side / 2)
    circles = cv2.HoughCircles(lab[..., 0].copy(), cv2.HOUGH_GRADIENT_ALT, 1.5, 10, None, 60, 0.6, *radii)
    for x, y, radius in [] if circles is None else circles.reshape(-1, 3):
        found.append(_shape(_ways() * radius + np.array([x, y]), steps))
    kept: list[_Shape] = []
    for shape in sorted(found, key=lambda shape: -shape.edge * shape.size**0.5):
        outline = shape.middle + shape.spokes
        if len(kept) < MOST_SHAPES and all(
            np.abs(outline - other.middle - other.spokes).mean() > 0.07 * shape.size for other in kept
        ):
            kept.append(shape)
    return kept


def _ways() -> Points:
    turns = np.linspace(0, 2 * np.pi, CORNERS, endpoint=False)
    return np.stack([np.cos(turns), np.sin(turns)], axis=1)


def _shape(hull: Points, steps: Array) -> _Shape:
    middle = (hull.min(axis=0) + hull.max(axis=0)) / 2
    ways = _ways()
    normals = (np.roll(hull, -1, axis=0) - hull)[:, ::-1] * (1, -1)
    # Each spoke ends at the first of the hull's sides that it meets.
    nearness = ways @ normals.T / (((hull - middle) * normals).sum(axis=1) + 1e-9)
    spokes = ways / np.maximum(nearness.max(axis=1), 1e-3)[:, None]
    return _Shape(middle, spokes, min(1.0, _edge(middle + spokes, steps) / PLAIN_EDGE))


def _edge(outline: Points, steps: Array) -> float:
    """The strength that four fifths of an outline reach."""
    x, y = np.clip(np.round(outline).astype(int), 0, np.array(steps.shape[::-1]) - 1).T
    return float(np.sort(steps[y, x])[len(outline) // 5])


def _could_be_neighbours(one: _Shape, other: _Shape) -> bool:
    apart = float(np.linalg.norm(one.middle - other.middle))
    near = one.radii.min() + other.radii.min() < apart < LONGEST_ROW * (one.size + other.size)
    return near and 1 / 1.5 < one.size / other.size < 1.5


def _in_order(three: tuple[_Shape, ...]) -> list[_Shape]:
    axis = int(np.ptp([shape.middle for shape in three], axis=0).argmax())
    return sorted(three, key=lambda shape: shape.middle[axis])


def _merit(row: list[_Shape]) -> float:
    """The middle basket may be of another size, or stand out of line: the row need only be symmetric."""
    first, middle, last = row
    span = last.middle - first.middle
    off = (middle.middle - (first.middle + last.middle) / 2) / (span @ span)
    uneven, bent = off @ span, off @ (span[::-1] * (1, -1))
    sizes = np.log([shape.radii for shape in row])
    unlike = np.abs(sizes[0] - sizes[2]).mean() + 0.5 * np.abs(sizes[1] - sizes[[0, 2]].mean(axis=0)).mean()
    edges = np.mean([shape.edge for shape in row])
    return float(edges * np.exp(-((uneven / 0.1) ** 2) - (bent / 0.3) ** 2 - (unlike / 0.2) ** 2))


def _openings(row: list[_Shape], steps: Array) -> list[Points]:
    """A rim has two edges, and a shape may be the outer: take the inner, of much the same size in all three."""
    shares = np.linspace(0.72, 1, 15)
    rings = []
    for shape in row:
        edges = np.array([_edge(shape.middle + shape.spokes * share, steps) for share in shares])
        rings.append(shares[(edges >= 0.5 * edges.max()) & (edges >= np.append(edges[1:], 0))] * shape.size)
    usual = np.median([sizes[0] for sizes in rings])
    chosen = (sizes[np.abs(sizes - usual).argmin()] for sizes in rings)
    return [shape.middle + shape.spokes * size / shape.size for shape, size in zip(row, chosen, strict=True)]
