"""Prints of square-tile games other than Robale, so that the finder learns tiles and not worms."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from simulator.art.grounds import DECOYS, UNIT_SQUARE
from simulator.art.spines import INWARD
from simulator.paint import Rng, any_colour, blend, bright_colour, chance, mottle, noise, pick, ring, shade
from vision.arrays import Picture
from vision.drawing import BLACK, WHITE, Colour, Pen, flat

Edges = Sequence[int]
"""What reaches each side: 0 nothing, 1 a path, 2 a region. Neighbours agree, so prints run across seams."""
Printer = Callable[[Edges, int], Picture]
"""Draws a new tile with these edges, so many pixels a side."""


def other_game(rng: Rng, photos: Sequence[Picture] = ()) -> Printer:
    """One invented game's tiles. `photos` are cut up for games whose tiles are pictures."""
    printer = pick(rng, (_landscape, _landscape, _landscape, _symbols, _symbols, _pictures))(rng, photos)
    margin, margin_colour = rng.uniform(0.015, 0.08) * chance(rng, 0.18), pick(rng, (WHITE, BLACK, any_colour(rng)))

    def framed(edges: Edges, px: int) -> Picture:
        picture = printer(edges, px)
        if margin:
            Pen(picture, px).line(UNIT_SQUARE, 2 * margin, margin_colour, closed=True)
        return picture

    return framed


def scribble(pen: Pen, rng: Rng, colours: Sequence[Colour], count: int, size: float) -> None:
    """Small things of no particular kind, all over the unit square."""
    for at in rng.uniform(0.05, 0.95, (count, 2)):
        colour, reach = pick(rng, colours), size * rng.uniform(0.5, 1.5)
        if chance(rng, 0.5):
            shape = ring(at, reach, int(rng.integers(3, 5)), rng.uniform(0, 6))
            pen.fill(shape, colour)
            pen.line(shape, 0.005, shade(colour, -0.5), closed=True)
        else:
            pick(rng, list(DECOYS.values()))(pen, at, reach, colour, rng)


def _landscape(rng: Rng, _photos: Sequence[Picture]) -> Printer:
    land, region, path = any_colour(rng), any_colour(rng), pick(rng, (WHITE, any_colour(rng)))
    land = shade(land, rng.uniform(0, 0.3))
    wall, wall_width = pick(rng, (BLACK, shade(region, -0.4), any_colour(rng))), rng.uniform(0.01, 0.07)
    details = [any_colour(rng), shade(region, -0.35), shade(region, 0.4), WHITE]
    path_width, rough, busy = rng.uniform(0.04, 0.16), rng.uniform(0, 0.1), int(rng.integers(0, 12))
    specks, has_paths = int(rng.integers(0, 6)), chance(rng, 0.75)

    def draw(edges: Edges, px: int) -> Picture:
        pen = Pen(mottle(flat(px, px, shade(land, rng.normal(0, 0.03))), noise(rng, px, px, 9) * rough), px)
        scribble(pen, rng, [shade(land, -0.4), shade(land, 0.4)], specks, 0.035)
        hub = rng.uniform(0.35, 0.65, 2)
        doors = [side for side in range(4) if edges[side] == 1 and has_paths]
        roads = [[0.5 - INWARD[s] * 0.52, 0.5 - INWARD[s] * 0.33 + rng.normal(0, 0.03, 2), hub] for s in doors]
        if roads:
            pen.lines(np.array(roads), path_width + 0.025, shade(land, -0.5))
            pen.lines(np.array(roads), path_width, path)
        cover = Pen(np.zeros((px, px), np.uint8), px)
        walled = [side for side in range(4) if edges[side] == 2]
        steps = np.linspace(0, 1, 9)[:, None]
        for side in walled:
            start, end = UNIT_SQUARE[side], UNIT_SQUARE[(side + 1) % 4]
            depth = np.sin(steps * np.pi) * (rng.uniform(0.15, 0.35) + rng.normal(0, 0.03, (9, 1)))
            cover.fill(start + (end - start) * steps + INWARD[side] * depth, WHITE)
            if len(walled) > 1 and chance(rng, 0.7):
                cover.fill([start, end, hub + INWARD[side] * 0.1], WHITE)
        if chance(rng, 0.15 if walled or doors else 0.6):
            cover.fill(ring(hub, rng.uniform(0.15, 0.3) * rng.uniform(0.8, 1.2, 10), 10), WHITE)
        inside = Pen(mottle(flat(px, px, region), noise(rng, px, px, 16) * rough * 1.5), px)
        scribble(inside, rng, details, busy, 0.06)
        rim = cv2.dilate(cover.picture, np.ones((1 + 2 * max(1, round(wall_width * px / 2)),) * 2, np.uint8))
        picture = blend(blend(pen.picture, flat(px, px, wall), rim / 255), inside.picture, cover.picture / 255)
        scribble(Pen(picture, px), rng, details, int(rng.integers(0, 3)), 0.08)
        return picture

    return draw


def _symbols(rng: Rng, _photos: Sequence[Picture]) -> Printer:
    ground = pick(rng, (BLACK, shade(any_colour(rng), -0.75), shade(any_colour(rng), 0.8), any_colour(rng), None))
    colours = [bright_colour(rng) for _ in range(5)] + [WHITE if ground and sum(ground) < 400 else BLACK]
    size, kind = rng.uniform(0.24, 0.46), pick(rng, ("shapes", "shapes", "shapes", "letters", "pips"))

    def draw(_edges: Edges, px: int) -> Picture:
        pen = Pen(flat(px, px, ground or any_colour(rng)), px)
        colour, middle = pick(rng, colours), rng.normal(0.5, 0.01, 2)
        if kind == "letters":
            pen.text(pick(rng, "ABEGHKMORSTW2345789"), middle, size * 1.4, colour)
        elif kind == "pips":
            for pip in ring(middle, size * 0.7, int(rng.integers(2, 7)), np.pi / 4):
                pen.disc(pip, size * 0.26, colour)
        else:
            lobes = pick(rng, (3, 4, 4, 4, 5, 6, 8))
            phase = pick(rng, (0, np.pi / 4))
            outline = pick(rng, (
                ring(middle, size, 24),
                ring(middle, size * 1.05, lobes, phase),
                ring(middle, size * np.tile([1.1, rng.uniform(0.3, 0.6)], lobes), 2 * lobes, phase),
                ring(middle, size * (0.75 + 0.28 * np.cos(np.arange(48) * np.pi * lobes / 24)), 48, phase),
            ))  # fmt: skip
            pen.fill(outline, colour)
        return pen.picture

    return draw


def _pictures(rng: Rng, photos: Sequence[Picture]) -> Printer:
    colours = [any_colour(rng) for _ in range(5)]
    cut_from_photos = bool(photos) and chance(rng, 0.6)

    def draw(_edges: Edges, px: int) -> Picture:
        if cut_from_photos:
            return photo_crop(rng, pick(rng, photos), px, px)
        pen = Pen(flat(px, px, pick(rng, colours[:2])), px)
        for side in range(4):
            if chance(rng, 0.4):
                pen.fill([UNIT_SQUARE[side], UNIT_SQUARE[(side + 1) % 4], (0.5, 0.5)], pick(rng, colours))
        scribble(pen, rng, colours, int(rng.integers(2, 8)), 0.17)
        return pen.picture

    return draw


def photo_crop(rng: Rng, photo: Picture, width: int, height: int, *, recolour: bool = True) -> Picture:
    side = int(min(photo.shape[:2]) * rng.uniform(0.25, 1))
    top, left = rng.integers(photo.shape[0] - side + 1), rng.integers(photo.shape[1] - side + 1)
    crop = cv2.resize(photo[top : top + side, left : left + side], (width, height), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(
        np.rot90(crop, 2 * int(rng.integers(2)))[..., rng.permutation(3) if recolour else slice(None)]
    )
