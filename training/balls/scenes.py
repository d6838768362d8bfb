"""Random heaps in random baskets, with what the net should say of each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from simulator.attackboll.heaps import Hollow, drop
from simulator.attackboll.pieces import NOBODY, Lamp, Make, Piece, paint
from simulator.attackboll.prints import (
    GAMMA,
    Cup,
    clouds,
    grained,
    photograph,
    random_colour,
    random_print,
    sink,
    stamp,
)
from vision.arrays import Array, Picture
from vision.balls.maps import BALL_PX, PEAK_SIGMA_PX, STRIDE, Plane

SIDE = 80
"""Of a scene, in the net's pixels."""
HIDDEN_BELOW = 0.2
"""A piece that shows less of itself than this is not to be found, only suspected."""


class Scene(NamedTuple):
    picture: Picture
    truth: Array


def random_scene(rng: np.random.Generator, photos: Sequence[Picture]) -> Scene:
    # Drawn at the camera's scale and then resized, as the counter will do.
    ball_px = rng.uniform(13, 38)
    side = round(SIDE * ball_px / (BALL_PX * np.exp(np.clip(rng.normal(0, 0.17), -0.45, 0.45))))
    colours = [random_colour(rng) for _ in range(rng.choice([1, 2, 2, 3, 6]))]
    half = ball_px * rng.uniform(0.95, 2.2)
    middle = side / 2 + rng.normal(0, 0.25 * half, 2)
    squareness = float(rng.choice([2, 2, 2, 4, 12]))
    hollow = Hollow(middle[0], middle[1], half * rng.choice([1, 1, 1.1, 1.6]), half, squareness, rng.uniform(0, 3))
    lamp = _random_lamp(rng)
    ground, lip = _ground(rng, side, ball_px, colours[0], photos), None
    if rng.random() < 0.75:
        floor = ground.copy() if rng.random() < 0.3 else _ground(rng, side, ball_px, colours[0], photos)
        lip = sink(ground, floor, hollow, _random_cup(rng, ball_px, colours[0]))
    pieces = _random_heap(rng, hollow, ball_px, colours)
    light, owners = paint(ground, pieces, lamp, lip)
    if rng.random() < 0.25:
        across = clouds(rng, light.shape, 2, 3) * rng.uniform(2, 12)
        light *= 1 - rng.uniform(0.2, 0.7) * np.clip(across, 0, 1)
    if rng.random() < 0.15:
        _reach_over(rng, light, owners, ball_px, colours[0])
    picture = photograph(rng, light, ball_px)
    picture = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA if side > SIDE else cv2.INTER_LINEAR)
    return Scene(picture, _truth(pieces, owners))


def _random_lamp(rng: np.random.Generator) -> Lamp:
    directions = np.c_[rng.normal(0, 0.55, (3, 2)), np.ones(3)][: rng.choice([1, 1, 1, 2, 3])]
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    spot = float(np.exp(rng.uniform(2.5, 6)))
    return Lamp(directions, rng.uniform(0.2, 0.85), spot, rng.uniform(0.08, 0.7), rng.uniform(0.1, 0.6))


def _random_cup(rng: np.random.Generator, ball_px: float, ball_colour: Array) -> Cup:
    return Cup(
        rim_px=ball_px * rng.uniform(0.05, 0.6) * (rng.random() < 0.7),
        rim_colour=ball_colour * rng.uniform(0.6, 1.3) if rng.random() < 0.3 else random_colour(rng),
        wall_px=ball_px * rng.uniform(0, 0.4),
        slant=rng.normal(0, 0.2 * ball_px, 2),
        shadow=rng.uniform(0.1, 0.75),
        shadow_shift=rng.normal(0, 0.4 * ball_px, 2),
        soft_px=1 + ball_px * rng.random() ** 3,
    )


def _ground(
    rng: np.random.Generator, side: int, ball_px: float, ball_colour: Array, photos: Sequence[Picture]
) -> Array:
    base = random_colour(rng) if rng.random() < 0.6 else 0.3 * random_colour(rng) + rng.uniform(0.1, 0.6)
    light = grained(rng, (side, side), base)
    if photos and rng.random() < 0.15:
        photo = photos[int(rng.integers(len(photos)))]
        size = int(rng.integers(50, 250))
        top, left = (rng.integers(0, length - size) for length in photo.shape[:2])
        crop = cv2.resize(photo[top : top + size, left : left + size], (side, side))
        light = (crop / np.float32(255)) ** GAMMA * (0.5 + base.astype(np.float32))
    for _ in range(rng.choice([0, 0, 1, 1, 2, 5])):
        ink = ball_colour * rng.uniform(0.6, 1.3) if rng.random() < 0.5 else random_colour(rng)
        stamp(light, random_print(rng, light.shape, rng.uniform(0.15, 0.85, 2) * side, ball_px), ink)
    return light


def _random_make(rng: np.random.Generator) -> Make:
    def sometimes(chance: float, low: float, high: float) -> float:
        return rng.uniform(low, high) if rng.random() < chance else 0.0

    gloss, kind = sometimes(0.8, 0.1, 1.5), rng.random()
    if kind < 0.42:
        ring = sometimes(0.12, -0.4, 0.3)
        return Make(
            0, rng.uniform(0.05, 0.22), gloss * 0.5, rng.uniform(0.04, 0.16), sometimes(0.2, 0, 0.12), ring=ring
        )
    if kind < 0.73:
        return Make(1, 1, gloss, mottle=sometimes(0.3, 0, 0.4), glass=sometimes(0.25, 0.4, 1))
    dome = rng.uniform(0.3, 0.9)
    mottle, glass, ring = sometimes(0.6, 0, 0.3), sometimes(0.15, 0.2, 0.8), sometimes(0.25, -0.3, 0.5)
    return Make(dome, dome * 0.5 + 0.2, gloss, mottle=mottle, glass=glass, ring=ring, lumps=sometimes(0.4, 0, 0.05))


def _random_heap(rng: np.random.Generator, hollow: Hollow, ball_px: float, colours: Sequence[Array]) -> list[Piece]:
    make, variety = _random_make(rng), rng.random() ** 2
    floor = replace(hollow, x=hollow.x + rng.normal(0, 0.2 * ball_px), y=hollow.y + rng.normal(0, 0.2 * ball_px))
    room = hollow.half_width * hollow.half_height / (ball_px / 2) ** 2
    count = 0 if rng.random() < 0.07 else min(1 + int(room * rng.uniform(0.05, 1.15)), 15)
    rolls, bowl = int(rng.choice([10, 60, 120] if make.dome else [1, 2, 6])), rng.choice([0, 0.3, 1.2]) * make.thickness
    heap: list[Piece] = []
    for _ in range(count):
        colour = colours[0 if rng.random() < 0.55 else int(rng.integers(len(colours)))]
        colour = colour * np.exp(rng.normal(0, 0.01 + 0.16 * variety) + rng.normal(0, 0.07 * variety, 3))
        leans = make.dome < 1 and rng.random() < 0.17
        oval = 1 - rng.uniform(0, 0.25 if make.lumps else 0.07)
        piece = Piece(
            *(0.0, 0.0, 0.0),
            radius=ball_px / 2 * np.exp(rng.normal(0, 0.015 + make.lumps * 1.5)),
            colour=colour * (rng.uniform(0.6, 1.1) if leans else 1),
            make=replace(make, ring=0) if make.dome and rng.random() < 0.4 else make,
            squash=rng.uniform(0.4 + 0.35 * make.dome, 0.92) if leans else oval,
            angle=rng.uniform(0, np.pi),
            sheen=rng.random() ** 3 * 0.5 if not make.dome and rng.random() < 0.15 else 0.0,
            seed=int(rng.integers(1 << 30)),
        )
        piece = drop(rng, piece, heap, floor, rolls=rolls, bowl=bowl)
        nearer = 1 + 0.05 * min(piece.z / ball_px, 2)
        heap.append(replace(piece, radius=piece.radius * nearer, sunk=piece.z < 0.6 * ball_px))
    for piece in heap[: rng.choice([0, 0, 1, 2])]:
        x, y = hollow.outline()[rng.integers(16)] + rng.normal(0, 0.3 * ball_px, 2)
        heap.append(replace(piece, x=x, y=y, z=ball_px * make.thickness * 1.5, sunk=False))
    return heap


def _reach_over(rng: np.random.Generator, light: Array, owners: Array, ball_px: float, ball_colour: Array) -> None:
    """Cover part of the scene with fingers or the corner of a spade."""
    mask = np.zeros(owners.shape, np.uint8)
    turn = rng.uniform(0, 2 * np.pi)
    out = np.array([np.cos(turn), np.sin(turn)])
    tip = len(mask) * (0.5 + out * rng.uniform(-0.1, 0.3))
    if rng.random() < 0.5:
        width = ball_px * rng.uniform(0.8, 1.8)
        for finger in range(rng.integers(1, 4)):
            start = tip + out[::-1] * (1, -1) * width * 1.1 * finger + out * rng.uniform(0, width)
            ends = np.array([start, start + out * len(mask)]).astype(int).tolist()
            cv2.line(mask, ends[0], ends[1], (255,), int(width), cv2.LINE_AA)
        colour = np.array([0.3, 0.42, 0.7]) * rng.uniform(0.15, 1.2)
    else:
        size = ball_px * rng.uniform(1.4, 3.5)
        corners = cv2.boxPoints(((tip + out * size / 3).tolist(), (size, size * 1.2), rng.uniform(0, 90)))
        cv2.fillPoly(mask, [corners.astype(np.int32)], (255,), cv2.LINE_AA)
        colour = ball_colour if rng.random() < 0.3 else random_colour(rng)
    stamp(light, mask, colour)
    rounded = cv2.GaussianBlur(mask / np.float32(255), (0, 0), ball_px * rng.uniform(0.03, 0.25))
    light *= (1 - rng.uniform(0.4, 2.4) * rounded * (1 - rounded))[..., None]
    owners[mask > 127] = NOBODY


def _truth(pieces: Sequence[Piece], owners: Array) -> Array:
    cells, scale = SIDE // STRIDE, SIDE / len(owners)
    truth = np.zeros((len(Plane), cells, cells), np.float32)
    if not pieces:
        return truth.astype(np.float16)
    x, y, z, radius, squash = np.array([(p.x, p.y, p.z, p.radius, p.squash) for p in pieces], np.float32).T
    showing = np.bincount(owners.ravel() + 1, minlength=len(pieces) + 1)[1:] / (np.pi * radius**2 * squash)
    framed = (np.minimum(x, y) > 0) & (np.maximum(x, y) < len(owners))
    found = showing >= HIDDEN_BELOW
    over = (np.hypot(x[:, None] - x, y[:, None] - y) < 1.5 * radius) & (z[:, None] > z)
    hides = (over & ~found & framed).any(axis=1)
    grid = (np.arange(cells, dtype=np.float32) + 0.5) * STRIDE
    to_x = np.broadcast_to(((x + 0.5) * scale)[:, None, None] - grid, (len(pieces), cells, cells))
    to_y = np.broadcast_to(((y + 0.5) * scale)[:, None, None] - grid[:, None], to_x.shape)
    peaks = np.exp(np.maximum(-(to_x**2 + to_y**2) / (2 * PEAK_SIGMA_PX**2), -12)) * found[:, None, None]
    nearest = peaks.argmax(axis=0)
    owner = cv2.resize(owners.view(np.uint8), (cells, cells), interpolation=cv2.INTER_NEAREST_EXACT).view(np.int8)
    rows, columns = np.indices(owner.shape)
    truth[Plane.CENTRE] = np.minimum(peaks.sum(axis=0), 1)
    truth[Plane.SIZE] = np.log(2 * radius * scale / BALL_PX)[nearest]
    truth[Plane.BODY] = owner != NOBODY
    truth[Plane.TO_X] = to_x[owner, rows, columns] / (BALL_PX / 2)
    truth[Plane.TO_Y] = to_y[owner, rows, columns] / (BALL_PX / 2)
    truth[Plane.HIDES] = hides[nearest]
    return truth.astype(np.float16)
