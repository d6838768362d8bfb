"""Random heaps in random baskets, an earlier picture of each, and what the net should say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from simulator.attackboll.heaps import Hollow, drop, settled
from simulator.attackboll.pieces import Make, Piece
from simulator.attackboll.prints import develop, grained, random_blue, random_colour, random_red
from simulator.attackboll.relief import COVERED, Relief
from training.balls.grounds import overshadow, random_ground, random_lamp, reach_over, sink_well
from vision.arrays import Array, Picture
from vision.balls.maps import BALL_PX, PEAK_SIGMA_PX, STRIDE, Plane

SIDE = 80
"""Of a scene, in the net's pixels."""
HIDDEN_BELOW = 0.2
"""A piece that shows less of itself than this is not to be found, only suspected."""
HEADROOM = 1.5
"""Scenes are kept this much darker than they are lit, so that the camera's exposure can be chosen later."""


class Scene(NamedTuple):
    picture: Picture
    earlier: Picture
    """The empty basket, or the heap before its last pieces came."""
    outline: Array
    truth: Array
    needs_earlier: bool
    """Whether it has print that nobody could tell from a piece by one picture."""


def random_scene(rng: np.random.Generator, photos: Sequence[Picture], things: Sequence[Array]) -> Scene:
    """Nearly half are of the game's kind, blue and a little red in wells; the rest are sweets, seeds and stones.

    `photos` serve as grounds and as what glass mirrors, and `things` are photographs of round things.
    """
    game, wrong_scale, dots = rng.random() < 0.45, rng.random() < 0.03, rng.random() < 0.3
    off = rng.choice([-1, 1]) * rng.uniform(0.66, 1.0) if wrong_scale else np.clip(rng.normal(0, 0.13), -0.36, 0.36)
    ball_px = BALL_PX * float(np.exp(off))
    colours = [random_blue(rng), random_red(rng)] if game else _assortment(rng)
    sunk = game or rng.random() < 0.55
    hollow = _random_hollow(rng, ball_px, sunk=sunk, bowl=rng.random() < (0.15 if game else 0.8))
    lean = np.clip(rng.normal(0, 0.27 if game else 0.15, 2), -0.6, 0.6)
    relief = Relief(random_ground(rng, SIDE, ball_px, colours[0], photos, dots=dots), lean)
    if not sunk and rng.random() < 0.5:
        relief.albedo[:] = grained(rng, (SIDE, SIDE), rng.uniform(0.15, 0.9) + 0.1 * random_colour(rng))
    if sunk:
        own_floor = rng.random() < (0.3 if hollow.taper else 0.9)
        floor = random_ground(rng, SIDE, ball_px, colours[0], photos, dots=dots) if own_floor else relief.albedo.copy()
        sink_well(rng, relief, hollow, floor, colours[0])
    lamp, before = random_lamp(rng), relief.part()
    heap, outside = _random_heap(rng, hollow, ball_px, colours, game=game)
    if rng.random() < (0.12 if game else 0.6):
        pieces = photographed_pieces(rng, heap + outside, things, photos if not game else (), own_colours=not game)
        heap, outside = pieces[: len(heap)], pieces[len(heap) :]
    old = heap[: max(len(heap) - rng.choice([0, 1, 1, 1, 2, 2, 3]), 0)] if game and rng.random() < 0.33 else []
    if rng.random() < (0.8 if game else 0.97):
        old, heap = settled(old, hollow), settled(heap, hollow)
    stir = ball_px * rng.choice([0, 0, 0.05, 0.15])
    for piece in sorted(old, key=lambda piece: piece.z):
        x, y = rng.normal((piece.x, piece.y), stir * (rng.random() < 0.6))
        before.lay(replace(piece, x=x, y=y))
    pieces = heap + outside
    areas = {index: relief.lay(pieces[index], index) for index in np.argsort([piece.z for piece in pieces]).tolist()}
    for each in (relief, before)[: rng.choice(3, p=(0.8, 0.15, 0.05))]:
        overshadow(rng, each, ball_px)
    bare, smear = relief.owners.copy(), np.zeros(2)
    for layer in range(rng.choice([0, 1, 2], p=(0.66, 0.22, 0.12)) if game else int(rng.random() < 0.05)):
        z = ball_px * (1.2 + layer + rng.random())
        spade, smear = reach_over(rng, relief, ball_px, colours[0], z), rng.normal(0, 3, 2) * (rng.random() < 0.5)
        if spade is not None and pieces and rng.random() < 0.55:
            x, y = spade - lean * (z + pieces[0].middle_z - pieces[0].z)
            pieces.append(replace(pieces[0], x=x, y=y, z=z, radius=pieces[0].radius * rng.uniform(1, 1.2)))
            areas[len(pieces) - 1] = relief.lay(pieces[-1], len(pieces) - 1)
    outline = hollow.outline(int(rng.choice([8, 8, 12, 16])))
    outline = (outline - outline.mean(axis=0)) * rng.uniform(0.95, 1.08) + outline.mean(axis=0)
    outline += rng.normal(0, ball_px * rng.uniform(0.02, 0.12), outline.shape) + rng.normal(0, ball_px * 0.05, 2)
    mask = cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [np.round(outline).astype(np.int32)], (1,))
    inside = np.arange(len(pieces)) < len(heap)
    if not sunk:
        depths = [cv2.pointPolygonTest(outline.astype(np.float32), relief.shown_at(p).tolist(), False) for p in pieces]
        inside = (np.array(depths) > 0) & (np.arange(len(pieces)) < len(heap + outside))
    truth = _truth(relief, [] if wrong_scale else pieces, areas, bare, inside, len(old))
    moving = (relief.owners == COVERED) | (relief.owners >= len(heap + outside))
    light = _smeared(relief.lit(lamp), moving, smear)
    earlier = before.lit(lamp if rng.random() < 0.93 else random_lamp(rng))
    # A lens blurs light, not grey levels, which is why a highlight blooms.
    lens = 0.1 + 0.7 * rng.random() ** 2
    picture, earlier = (develop(cv2.GaussianBlur(each, (5, 5), lens) / HEADROOM) for each in (light, earlier))
    return Scene(picture, earlier, mask, truth, dots)


def photographed_pieces(
    rng: np.random.Generator,
    pieces: Sequence[Piece],
    things: Sequence[Array],
    mirrored: Sequence[Picture] = (),
    *,
    own_colours: bool = False,
) -> list[Piece]:
    """The pieces with the surfaces of real things: all of one, or each of its own; or like glass, with a room in it."""
    alike, glass, strength = rng.random() < 0.6, mirrored and rng.random() < 0.3, rng.uniform(0.4, 1.1)
    first, hues = things[int(rng.integers(len(things)))], rng.uniform(0, 1) if own_colours else 0.0

    def dressed(piece: Piece) -> Piece:
        photo = first if alike else things[int(rng.integers(len(things)))]
        if glass:
            room, size = mirrored[int(rng.integers(len(mirrored)))], int(rng.integers(30, 200))
            top, left = (rng.integers(0, length - size) for length in room.shape[:2])
            part = cv2.resize(room[top : top + size, left : left + size], photo.shape[:2], interpolation=cv2.INTER_AREA)
            photo = (part / np.float32(255)) ** 1.5
        photo = photo + 0.01
        grey = photo.mean(axis=2, keepdims=True)
        surface = (photo / photo.mean(axis=(0, 1))) ** hues * (grey / grey.mean()) ** (1 - hues)
        return replace(piece, photo=(np.minimum(surface, 4) ** strength).astype(np.float32))

    return [dressed(piece) for piece in pieces]


def _assortment(rng: np.random.Generator) -> list[Array]:
    """Any colours, with more that are nearly black or nearly white than chance would give."""
    colours = [random_colour(rng) for _ in range(rng.choice([1, 1, 2, 3, 6]))]
    return [[each, each * 0.06 + 0.004, each * 0.2 + 0.6][rng.choice(3, p=(0.7, 0.15, 0.15))] for each in colours]


def _random_hollow(rng: np.random.Generator, ball_px: float, *, sunk: bool, bowl: bool) -> Hollow:
    half = ball_px * rng.uniform(1.05, 2.2)
    x, y = SIDE / 2 + rng.normal(0, 0.22 * half, 2)
    hollow = Hollow(
        x, y, half * rng.choice([1, 1.05, 1.15, 1.7]), half, rng.choice([2, 2, 2, 5, 20]), rng.uniform(0, 3)
    )
    if not sunk:
        return hollow
    if bowl:
        return replace(hollow, depth=ball_px * rng.uniform(0.4, 1.2), taper=half * rng.uniform(0.15, 0.5))
    return replace(hollow, depth=ball_px * rng.uniform(0.5, 2.3))


def _random_make(rng: np.random.Generator, *, game: bool) -> Make:
    def sometimes(chance: float, low: float, high: float) -> float:
        return rng.uniform(low, high) if rng.random() < chance else 0.0

    gloss, kind = sometimes(0.85, 0.1, 1.6), rng.random()
    if kind < (0.45 if game else 0.2):
        mottle, ring = sometimes(0.1, 0, 0.12), sometimes(0.12, -0.4, 0.3)
        return Make(
            0, rng.uniform(0.06 if game else 0.02, 0.24), gloss * 0.4, rng.uniform(0.06, 0.2), mottle, ring=ring
        )
    if game:
        return Make(1, 1, gloss, mottle=sometimes(0.1, 0, 0.2))
    if kind < 0.42:
        return Make(1, 1, gloss, mottle=sometimes(0.4, 0, 0.4), glass=sometimes(0.7, 0.4, 1))
    dome = rng.uniform(0.3, 0.95)
    mottle, glass, ring = sometimes(0.6, 0, 0.3), sometimes(0.15, 0.2, 0.8), sometimes(0.35, -0.3, 0.9)
    return Make(dome, dome * 0.5 + 0.2, gloss, mottle=mottle, glass=glass, ring=ring, lumps=sometimes(0.45, 0, 0.05))


def _random_heap(
    rng: np.random.Generator, hollow: Hollow, ball_px: float, colours: Sequence[Array], *, game: bool
) -> tuple[list[Piece], list[Piece]]:
    """The pieces in the basket in the order in which they came, and those on its rim or beside it."""
    make, variety = _random_make(rng, game=game), 0 if game else rng.random() ** 2
    room = hollow.half_width * hollow.half_height / (ball_px / 2) ** 2
    most = min(room * (1.7 if game else 0.75), 13)
    most *= 0.45 if not hollow.depth and rng.random() < 0.4 else 1
    count = 0 if rng.random() < 0.08 else 1 + int(most * rng.random() ** 1.25)
    rolls = int(rng.choice([25, 60, 120] if make.dome else [1, 2, 5, 12] if game else [3, 8, 20]))
    bowl = rng.choice([0.1, 0.3, 1.0] if hollow.taper or not hollow.depth else [0, 0, -0.1, 0.2]) * make.thickness
    bowl *= bool(hollow.depth or rng.random() < 0.5)
    oval = 0 if game or make.dome in (0, 1) else rng.choice([0.1, 0.3, 0.42])
    sizes = 0.015 + make.lumps * 2 + oval * rng.uniform(0, 0.2)

    def fresh() -> Piece:
        colour = colours[0 if rng.random() < (0.88 if game else 0.4) else int(rng.integers(game, len(colours)))]
        squash = 1 - rng.uniform(0, oval)
        return Piece(
            *(0.0, 0.0, 0.0),
            radius=ball_px / 2 * np.exp(rng.normal(0, sizes)) / squash**0.5,
            colour=colour * np.exp(rng.normal(0, 0.01 + 0.16 * variety) + rng.normal(0, 0.07 * variety, 3)),
            make=replace(make, ring=0) if make.dome and rng.random() < 0.4 else make,
            squash=squash,
            angle=rng.uniform(0, np.pi),
            sheen=rng.random() ** 3 * 0.5 if not make.dome and rng.random() < 0.15 else 0.0,
            seed=int(rng.integers(1 << 30)),
        )

    heap: list[Piece] = []
    for _ in range(count):
        heap.append(drop(rng, fresh(), heap, hollow, rolls=rolls, bowl=bowl))
    outside: list[Piece] = []
    for _ in range(rng.choice([0, 0, 1, 1, 2] if hollow.depth else [0, 2, 6])):
        x, y = hollow.edge(np.array(rng.uniform(0, 7)), ball_px * rng.uniform(0.03, 0.9) ** 1.5)
        near = outside if hollow.depth else heap + outside
        if all(np.hypot(x - other.x, y - other.y) > 0.9 * ball_px for other in near):
            piece = fresh()
            outside.append(replace(piece, x=x, y=y, z=rng.uniform(0, 3), radius=piece.radius * rng.uniform(1, 1.06)))
    return heap, outside


def _smeared(light: Array, moving: Array, way: Array) -> Array:
    """With the blur of a quick hand."""
    if not way.any():
        return light
    ends = np.clip(np.round([7 - way, 7 + way]), 0, 14).astype(int).tolist()
    streak = cv2.line(np.zeros((15, 15), np.float32), ends[0], ends[1], (1,))
    streak = streak / streak.sum()
    share = np.minimum(3 * cv2.filter2D(moving.astype(np.float32), -1, streak), 1)[..., None]
    return np.asarray(light + (cv2.filter2D(light, -1, streak) - light) * share)


def _truth(
    relief: Relief, pieces: Sequence[Piece], areas: dict[int, int], bare: Array, inside: Array, old: int
) -> Array:
    """`bare` has the owners before any hand came, and the first `old` pieces are in the earlier picture.

    The `REAL` plane holds the number of centres in each cell: which peaks are real depends on the net's own peaks.
    """
    cells = SIDE // STRIDE
    truth = np.zeros((len(Plane), cells, cells), np.float32)
    owner = relief.owners[::STRIDE, ::STRIDE]
    truth[Plane.COVER] = owner == COVERED
    if not pieces:
        return truth.astype(np.float16)
    x, y = np.array([relief.shown_at(piece) for piece in pieces], np.float32).T
    whole = np.array([areas[index] for index in range(len(pieces))]) + 1
    showing, uncovered = (
        np.bincount(each.ravel() + 2, minlength=len(x) + 2)[2:] / whole for each in (relief.owners, bare)
    )
    grid = (np.arange(cells, dtype=np.float32) + 0.5) * STRIDE - 0.5
    to_x = np.broadcast_to(x[:, None, None] - grid, (len(pieces), cells, cells))
    to_y = np.broadcast_to(y[:, None, None] - grid[:, None], to_x.shape)
    peaks = np.exp(np.maximum(-(to_x**2 + to_y**2) / (2 * PEAK_SIGMA_PX**2), -12))
    found = showing >= HIDDEN_BELOW
    nearest = (peaks * found[:, None, None]).argmax(axis=0)
    rows, columns = np.indices(owner.shape)
    truth[Plane.CENTRE] = np.minimum(peaks[found].sum(axis=0), 1)
    truth[Plane.HIDDEN] = np.minimum(peaks[inside & (uncovered < HIDDEN_BELOW)].sum(axis=0), 1)
    column, row = np.round((np.array([x, y]) + 0.5) / STRIDE - 0.5).astype(int)
    marked = found & (np.minimum(row, column) >= 0) & (np.maximum(row, column) < cells)
    np.add.at(truth[Plane.REAL], (row[marked], column[marked]), 1)
    truth[Plane.INSIDE] = inside[nearest]
    truth[Plane.NEW] = nearest >= old
    truth[Plane.BODY] = owner >= 0
    truth[Plane.SIZE] = np.log([2 * piece.radius * piece.squash**0.5 / BALL_PX for piece in pieces])[nearest]
    truth[Plane.TO_X] = to_x[np.maximum(owner, 0), rows, columns] / (BALL_PX / 2)
    truth[Plane.TO_Y] = to_y[np.maximum(owner, 0), rows, columns] / (BALL_PX / 2)
    return truth.astype(np.float16)
