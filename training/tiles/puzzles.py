"""Decks whose print runs across the seams: creatures cut in two, ropes, and coloured triangles."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

import cv2
import numpy as np

from simulator.art.grounds import UNIT_SQUARE
from simulator.paint import Rng, any_colour, bright_colour, chance, pick, ring, shade
from training.tiles.illustrated import backdrop
from training.tiles.library import Library, dyed, recoloured, sized, stamp
from vision.arrays import Array, Picture
from vision.drawing import BLACK, Pen
from vision.tiles.shapes import BLANK, HEAD, TAIL

NOTHING = -1
"""On a side. Anything else is twice a species' number, plus one for its rear half."""


class Face(IntEnum):
    WORMS = 0
    OTHER = 1
    """Another game's tile, or the back of one."""
    UNTOLD = 2
    """Ropes or roads, which may pass for worms or not."""
    TWO_LANES = 3
    BRANCHING = 4
    HEXAGON = 5
    HALVES = 6
    """Things cut in two, of which nobody has said which half is the head."""


class Print(NamedTuple):
    picture: Picture
    face: Face
    codes: Sequence[int] = (BLANK,) * 4
    sides: Array | None = None
    """For each pixel, a bit for each side that the fragment there leaves by."""
    species: Sequence[int] = (NOTHING,) * 4
    drawings: Sequence[int] = (NOTHING,) * 4
    """For each side, which of its deck's species leaves there, and which of its heads and tails."""

    def labels(self) -> list[int]:
        return [self.face, *self.codes, *self.species, *self.drawings]


Puzzle = Callable[[Sequence[int]], Print]
"""Draws the tile that has these things on its sides."""


def creatures(library: Library, px: int, rng: Rng, *, told: bool) -> Puzzle:
    """Four things, each stamped across the middle of a side. With `told` they are animals whose heads are known."""
    ground, pool = backdrop(library, rng), library.creatures if told else library.things
    sprites = [recoloured(pick(rng, pool), rng) for _ in range(4)]
    one_drawing = chance(rng, 0.45 if told else 0.15)
    if one_drawing:
        sprites = [dyed(sprites[0], bright_colour(rng), rng.uniform(0.6, 0.9)) for _ in range(4)]
    elif not told and chance(rng, 0.08):
        sprites = [_inked(each) for each in sprites]
    elif chance(rng, 0.25):
        dye = bright_colour(rng)
        sprites = [dyed(each, dye, rng.uniform(0.3, 0.8)) for each in sprites]
    length = rng.uniform(0.55, 1.15) * px
    sizes = [sized(each, length * rng.uniform(0.85, 1.1)) for each in sprites]
    sizes = [(min(width, rng.uniform(0.3, 0.65) * px), length) for width, _ in sizes] if told else sizes
    angles = rng.normal(0, 6, 4) if told else rng.uniform(0, 360, 4) * chance(rng, 0.6)
    shifts = rng.normal(0, 0.02 if told else 0.07, 4) * px

    def draw(edges: Sequence[int]) -> Print:
        picture, sides = ground(px, rng), np.zeros((px, px), np.uint8)
        for side in rng.permutation(4):
            if edges[side] != NOTHING:
                species, rear = divmod(edges[side], 2)
                middle = (UNIT_SQUARE[side] + UNIT_SQUARE[(side + 1) % 4]) / 2 * px
                along = (UNIT_SQUARE[(side + 1) % 4] - UNIT_SQUARE[side]) * shifts[species] * (1 - 2 * rear)
                angle = angles[species] + 90 * side + 180 * (not rear)
                sides[stamp(picture, sprites[species], middle + along, sizes[species], angle) > 0.6] = 1 << side
        codes = [BLANK if edge == NOTHING else TAIL if edge % 2 else HEAD for edge in edges]
        drawings = [edge % 2 if one_drawing and edge != NOTHING else edge for edge in edges]
        face = Face.WORMS if told else Face.HALVES
        return Print(picture, face, codes, sides, [edge // 2 for edge in edges], drawings)

    return draw


def _inked(sprite: Array) -> Array:
    """Its outlines alone, as a marker would draw it."""
    lines = cv2.dilate(cv2.Canny(cv2.GaussianBlur(sprite[..., 3], (0, 0), 2), 30, 90), np.ones((5, 5), np.uint8))
    return np.dstack([np.full((*lines.shape, 3), 30, np.uint8), lines])


def ropes(library: Library, px: int, rng: Rng) -> Puzzle:
    """Ropes, roads or rivers in one or two lanes, with sleepers, dashes or a twist, among small pictures."""
    ground, lanes = backdrop(library, rng), pick(rng, ((0,), (-1, 1), (-1, 1)))
    lane, colours = rng.uniform(0.12, 0.27), [any_colour(rng) for _ in range(4)]
    widths = rng.uniform(0.04, 0.17, 4) if chance(rng, 0.5) else np.full(4, rng.uniform(0.04, 0.15))
    marks = [pick(rng, ("none", "twist", "dashes", "sleepers")) for _ in range(4)]
    extras, reach = int(rng.integers(0, 3)), rng.uniform(0.25, 0.6)
    steps = np.linspace(0, 1, 22)[:, None]
    curve = np.hstack([(1 - steps) ** 3, 3 * steps * (1 - steps) ** 2, 3 * steps**2 * (1 - steps), steps**3])

    def draw(edges: Sequence[int]) -> Print:
        pen, doors = Pen(ground(px, rng), px), []
        for side in (side for side in range(4) if edges[side] != NOTHING):
            start, along = UNIT_SQUARE[side], UNIT_SQUARE[(side + 1) % 4] - UNIT_SQUARE[side]
            for way in lanes:
                at = start + along * (0.5 + way * lane)
                doors.append((at, at + along[::-1] * (-reach, reach), (edges[side] // 2 + (way > 0)) % 4))
        for first, second in rng.permutation(len(doors))[: len(doors) // 2 * 2].reshape(-1, 2):
            (start, after, kind), (end, before, _) = doors[first], doors[second]
            points = curve @ np.array([start, after, before, end])
            pen.line(points, widths[kind] + 0.02, shade(colours[kind], -0.6))
            pen.line(points, widths[kind], colours[kind])
            ahead = np.gradient(points, axis=0)
            ahead *= widths[kind] / 2 / (np.linalg.norm(ahead, axis=1, keepdims=True) + 1e-6)
            aside = ahead[:, ::-1] * (-1, 1)
            stroke = {"none": 0 * ahead, "twist": aside + ahead, "dashes": 0.4 * ahead, "sleepers": 1.5 * aside}
            strokes = np.stack([points - stroke[marks[kind]], points + stroke[marks[kind]]], axis=1)[::2]
            pen.lines(strokes, 0.018, shade(colours[kind], 0.6 if marks[kind] == "dashes" else -0.4))
        for at in rng.uniform(0.2, 0.8, (extras, 2)):
            thing = pick(rng, library.things)
            stamp(pen.picture, thing, at * px, sized(thing, rng.uniform(0.15, 0.4) * px), rng.uniform(0, 360))
        return Print(pen.picture, Face.TWO_LANES if len(lanes) == 2 and doors else Face.UNTOLD)

    return draw


def wedges(library: Library, px: int, rng: Rng) -> Puzzle:
    """A triangle or a half disc on each side: neighbours make a grid at 45° that is stronger than the seams."""
    colours = [pick(rng, (bright_colour, any_colour))(rng) for _ in range(rng.integers(3, 5))]
    line, ground = rng.uniform(0.005, 0.03) * chance(rng, 0.6), backdrop(library, rng)
    disc = rng.uniform(0.2, 0.36) * chance(rng, 0.25)
    emblems = [recoloured(pick(rng, library.things), rng) for _ in colours] if chance(rng, 0.3) else []

    def draw(edges: Sequence[int]) -> Print:
        pen = Pen(ground(px, rng), px)
        for side, edge in enumerate(edges):
            ends, kind = UNIT_SQUARE[[side, (side + 1) % 4]], edge // 2 % len(colours)
            pen.fill(ring(ends.mean(axis=0), disc, 20) if disc else [*ends, (0.5, 0.5)], colours[kind])
            if emblems:
                stamp(pen.picture, emblems[kind], ends.mean(axis=0) * px, (0.4 * px,) * 2, 90 * side + 180 * edge)
        if line and not disc:
            pen.lines(UNIT_SQUARE[[[0, 2], [1, 3]]], line, BLACK)
        return Print(pen.picture, Face.OTHER)

    return draw
