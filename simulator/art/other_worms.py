"""Worm tiles that break our rulings: two worms to a side, worms that branch, and hexagons."""

from dataclasses import replace

import numpy as np

from referee.robale.tiles import Side
from simulator.art.bodies import Brush
from simulator.art.spines import Spine, body_spine
from simulator.art.worms import WormArt
from simulator.laying import cast_shadows, paste
from simulator.paint import Rng, blend, chance, pick, ring, shade
from simulator.view import View
from vision.arrays import Picture, Points
from vision.drawing import Pen


def two_lane_face(art: WormArt, px: int, rng: Rng, *, lane: float = 0.2) -> Picture:
    """Two worms leave by at least one side, `lane` of a side from its middle."""
    pen = Pen(art.paint_ground(px, rng), px)
    build = replace(art.build, radius=min(art.build.radius, 0.55 * lane), off_middle=0)
    doors = [(Side(side), way * lane) for side in rng.permutation(4)[: pick(rng, (2, 3, 4, 4))] for way in (-1, 1)]
    for pair in rng.permutation(len(doors)).reshape(-1, 2):
        sides, lanes = zip(*(doors[index] for index in pair), strict=True)
        coat = art.coats[pick(rng, art.species)]
        art.paint_body(Brush(pen, body_spine(sides, build, rng, lanes), coat, build, rng))
    return pen.picture


def branching_face(art: WormArt, px: int, rng: Rng) -> Picture:
    """One worm leaves by three sides."""
    pen, coat = Pen(art.paint_ground(px, rng), px), art.coats[pick(rng, art.species)]
    stem = pick(rng, list(Side))
    left, right = stem.turned(1), stem.turned(3)
    arms = [(stem, left), pick(rng, ((stem, right), (left, right)))]
    lines = [body_spine(sides, art.build, rng) for sides in arms]
    if chance(rng, 0.5):
        through = body_spine((stem, stem.turned(2)), art.build, rng)
        half = len(through.points) // 2 + 1
        spur = Spine(through.points[:half], through.normals[:half], through.radii[:half])
        lines = [spur, body_spine((left, right), art.build, rng)]
    for index in rng.permutation(2):
        art.paint_body(Brush(pen, lines[index], coat, art.build, rng))
    return pen.picture


def hexagon_face(art: WormArt, px: int, rng: Rng) -> Picture:
    """A square print, of which a hexagon with corners to its left and right is to be cut."""
    pen = Pen(art.paint_ground(px, rng), px)
    build = replace(art.build, radius=0.8 * art.build.radius)
    doors, steps = ring((0.5, 0.5), 0.45, 6, np.pi / 6), np.linspace(0, 1, 25)[:, None]
    for first, second in rng.permutation(6).reshape(-1, 2)[: rng.integers(1, 4)]:
        points = 0.5 + (doors[first] - 0.5) * (1 - steps) ** 2 + (doors[second] - 0.5) * steps**2
        ahead = np.gradient(points, axis=0)
        normals = ahead[:, ::-1] * (-1, 1) / np.linalg.norm(ahead, axis=1, keepdims=True)
        spine = Spine(points, normals, np.full(len(points), build.radius))
        art.paint_body(Brush(pen, spine, art.coats[pick(rng, art.species)], build, rng))
    return pen.picture


def hexagon_centre(row: int, column: int) -> Points:
    """On the table, for hexagons one side of a square tile across their flats."""
    return np.array([column * 0.75**0.5, row + column % 2 / 2])


def lay_hexagon(picture: Picture, view: View, face: Picture, centre: Points, *, gap: float = 0.02) -> None:
    reach = 1 / 3**0.5
    outline = view.to_pixels(ring(centre, reach * (1 - gap), 6))
    cast_shadows(picture, [outline + 0.02 * view.tile_px], 0.3, 0.03 * view.tile_px)
    printed, cover = picture.copy(), Pen(np.zeros(picture.shape[:2], np.uint8))
    paste(printed, face, view.to_pixels(ring(centre, reach * 2**0.5, 4, -0.75 * np.pi)))
    blue, green, red = face[0, 0].tolist()
    Pen(printed).line(outline, 1, shade((blue, green, red), -0.3), closed=True)
    cover.fill(outline, (255, 255, 255))
    picture[:] = blend(picture, printed, cover.picture / np.float32(255))
