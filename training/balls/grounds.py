"""Random fields, wells, lamps and hands for the training scenes."""

from collections.abc import Sequence

import cv2
import numpy as np

from simulator.attackboll.heaps import Hollow
from simulator.attackboll.prints import GAMMA, grained, random_colour, random_print, stamp
from simulator.attackboll.relief import Lamp, Relief
from vision.arrays import Array, Picture, Points


def random_lamp(rng: np.random.Generator) -> Lamp:
    """One in five is as low as a window, and throws long shadows."""
    directions = np.c_[rng.normal(0, 1.2 if rng.random() < 0.2 else 0.5, (3, 2)), np.ones(3)][
        : rng.choice([1, 1, 1, 1, 2, 2, 3])
    ]
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return Lamp(
        directions,
        ambient=0.05 + 0.8 * rng.random() ** 1.4,
        spot=float(np.exp(rng.uniform(2.5, 5.6))),
        softness=float(np.exp(rng.uniform(-3, 0))),
        bounce=rng.uniform(0.08, 0.5),
        glare=float(np.exp(2 * rng.random() ** 2)),
        glow=rng.uniform(0, 1.6),
        polish=rng.uniform(0.05, 0.5) * (rng.random() < 0.15),
    )


def random_ground(
    rng: np.random.Generator, side: int, ball_px: float, ball_colour: Array, photos: Sequence[Picture], *, dots: bool
) -> Array:
    """With `dots`, some print is as round and as large as a ball, and only the empty field can tell them apart."""
    base = random_colour(rng) if rng.random() < 0.55 else 0.3 * random_colour(rng) + rng.uniform(0.05, 0.6)
    light = grained(rng, (side, side), ball_colour * rng.uniform(0.5, 2) if rng.random() < 0.1 else base)
    if photos and rng.random() < 0.15:
        photo = photos[int(rng.integers(len(photos)))]
        size = int(rng.integers(50, 250))
        top, left = (rng.integers(0, length - size) for length in photo.shape[:2])
        crop = cv2.resize(photo[top : top + size, left : left + size], (side, side), interpolation=cv2.INTER_AREA)
        light = (crop / np.float32(255)) ** GAMMA * (0.5 + base.astype(np.float32))
    for _ in range(rng.choice([0, 0, 1, 1, 2, 5])):
        ink = ball_colour * rng.uniform(0.6, 1.3) if rng.random() < 0.5 else random_colour(rng)
        at = rng.uniform(0.15, 0.85, 2) * side
        if dots and rng.random() < 0.4:
            radius = round(ball_px * rng.uniform(0.3, 0.7))
            mask = cv2.circle(
                np.zeros((side, side), np.uint8), at.astype(int).tolist(), radius, (255,), -1, cv2.LINE_AA
            )
            stamp(light, mask, ink)
        else:
            stamp(light, random_print(rng, light.shape, at, ball_px), ink)
    return light


def sink_well(rng: np.random.Generator, relief: Relief, hollow: Hollow, floor: Array, ball_colour: Array) -> None:
    rim = ball_colour * rng.uniform(0.6, 1.3) if rng.random() < 0.25 else random_colour(rng)
    rim_px = hollow.half_height * rng.uniform(0.05, 0.35) * (rng.random() < (0.2 if hollow.taper else 0.8))
    walls = [np.empty(0), floor[0, 0], floor[0, 0], rim, random_colour(rng)]
    relief.sink(hollow, floor, walls[0 if hollow.taper else rng.integers(1, 5)], rim, rim_px)


def overshadow(rng: np.random.Generator, relief: Relief, ball_px: float) -> None:
    """The shadow of fingers, a spade or an arm that are out of sight."""
    side, way = len(relief.owners), rng.normal(0, 1, 2)
    mask, width = np.zeros((side, side), np.uint8), int(ball_px * np.exp(rng.uniform(-0.3, 1.4)))
    for tip in rng.uniform(0, side, (rng.integers(1, 4), 2)):
        cv2.line(mask, tip.astype(int).tolist(), (tip + 2 * side * way).astype(int).tolist(), (255,), width)
    relief.overshadow(mask, ball_px * rng.uniform(1, 3))


def reach_over(rng: np.random.Generator, relief: Relief, ball_px: float, ball_colour: Array, z: float) -> Points | None:
    """Cover part of the scene with a spade, a hand or a sleeve. Gives a place on the spade, if it is one."""
    side, turn, kind = len(relief.owners), rng.uniform(0, 2 * np.pi), rng.random()
    out = np.array([np.cos(turn), np.sin(turn)])
    tip = side * (0.5 + out * rng.uniform(-0.35, 0.35) + rng.normal(0, 0.1, 2))

    def stroke(start: Points, end: Points, width: float) -> Array:
        ends = np.array([start, end]).astype(int).tolist()
        return cv2.line(np.zeros((side, side), np.uint8), ends[0], ends[1], (255,), int(width), cv2.LINE_AA)

    if kind < 0.45:
        width, tone = ball_px * rng.uniform(0.7, 1.6), np.exp(rng.uniform(-2.3, 0.15))
        skin = np.array([0.33, 0.45, 0.75]) ** (1 - 0.25 * np.log(tone)) * tone * np.exp(rng.normal(0, 0.08, 3))
        albedo = grained(rng, (side, side), skin)
        for finger in range(rng.integers(1, 6)):
            start = tip + out[::-1] * (1, -1) * width * 0.95 * (finger - 1.5) + out * rng.uniform(0, width)
            if rng.random() < 0.3:
                stamp(albedo, stroke(start, start + out * width / 5, width / 2), skin * 0.8 + 0.12)
            relief.hold(stroke(start, start + (out + rng.normal(0, 0.12, 2)) * side, width), albedo, z, width / 2)
        if rng.random() < 0.6:
            palm = tip + out * width * rng.uniform(2, 4.5)
            relief.hold(stroke(palm, palm + out * side, 4 * width), grained(rng, (side, side), skin), z, 1.5 * width)
        return None
    colour = ball_colour * rng.uniform(0.4, 2) if rng.random() < 0.3 else random_colour(rng)
    if kind < 0.53:
        sleeve = stroke(tip + out * side / 2, tip + out * side * 2, ball_px * rng.uniform(3, 6))
        relief.hold(sleeve, grained(rng, (side, side), colour), z, ball_px * 1.5)
        return None
    size = ball_px * (rng.uniform(1.3, 2.2) if rng.random() < 0.45 else rng.uniform(2.5, 5))
    middle = tip + out * size / 4
    blade = stroke(middle, middle + out * side, ball_px * rng.uniform(0.25, 0.6))
    if size > 2.5 * ball_px and rng.random() < 0.25:
        blade |= stroke(middle, middle + out * size / 4, size)
    else:
        corners = cv2.boxPoints((middle.tolist(), (size, size * rng.uniform(1, 1.3)), np.degrees(turn)))
        cv2.fillPoly(blade, [corners.astype(np.int32)], (255,), cv2.LINE_AA)
    albedo = np.full((side, side, 3), colour, np.float32)
    for _ in range(rng.integers(4) * (size > 2.5 * ball_px)):
        stamp(albedo, random_print(rng, albedo.shape, middle + rng.normal(0, size / 6, 2), ball_px), random_colour(rng))
    relief.hold(blade, albedo * rng.uniform(0.6, 1.1), z, rng.uniform(1, 3))
    return np.asarray(middle + rng.normal(0, size / 9, 2))
