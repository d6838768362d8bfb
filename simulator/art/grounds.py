"""The ground of a tile, with the flowers, leaves and pebbles that a reader must not take for worms."""

from collections.abc import Callable

import numpy as np

from simulator.art.style import Ground
from simulator.paint import Rng, mix, mottle, noise, pick, ring, shade
from vision.arrays import Picture, Points
from vision.drawing import BLACK, WHITE, Colour, Pen, flat

TEXTURES = ("plain", "plain", "clouds", "grain", "blades", "dots", "glow", "veins")
LITTER = ("leaf", "pebble", "stem", "grass")
"""Textures that are one decoy, strewn thickly in the ground's own colour."""
UNIT_SQUARE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])


def draw_ground(ground: Ground, px: int, rng: Rng) -> Picture:
    picture = flat(px, px, ground.colour)
    if ground.texture in ("clouds", "grain", "blades"):
        bumps = 28 if ground.texture == "grain" else 5
        picture = mottle(picture, noise(rng, px, px, bumps) * ground.contrast * 0.35)
    elif ground.texture == "glow":
        distance = np.linspace(-1, 1, px, dtype=np.float32) ** 2
        picture = mottle(picture, ground.contrast * (0.3 - 0.6 * (distance + distance[:, None])))
    pen = Pen(picture, px)
    if ground.texture in ("blades", "veins"):
        count, length = (26, 0.06) if ground.texture == "blades" else (4, 0.3)
        for tone in (ground.contrast, -ground.contrast):
            strokes = rng.random((count, 1, 2)) + rng.normal(0, length, (count, 3, 2)).cumsum(axis=1) * 0.6
            pen.lines(strokes, 0.012, shade(ground.colour, tone))
    elif ground.texture == "dots":
        for centre in rng.random((22, 2)):
            pen.disc(centre, rng.uniform(0.008, 0.03), shade(ground.colour, rng.uniform(-1.3, 1.3) * ground.contrast))
    elif ground.texture in LITTER:
        for centre in rng.random((30, 2)):
            colour = shade(ground.colour, rng.uniform(-1.2, 1.2) * ground.contrast)
            _EVERY_DECOY[ground.texture](pen, centre, rng.uniform(0.06, 0.15), colour, rng)
    for _ in range(rng.poisson(ground.decoy_count) if ground.decoys else 0):
        size, draw = ground.decoy_size * rng.uniform(0.6, 1.3), _EVERY_DECOY[pick(rng, ground.decoys)]
        draw(pen, rng.uniform(0.07, 0.93, 2), size, pick(rng, ground.decoy_colours), rng)
    if ground.frame:
        pen.line(UNIT_SQUARE, 2 * ground.frame, ground.frame_colour, closed=True)
    return picture


def _flower(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    for petal in ring(at, size * 0.62, int(rng.integers(5, 8)), rng.random()):
        pen.disc(petal, size * 0.38, colour)
    pen.disc(at, size * 0.33, mix((40, 200, 250), WHITE, float(colour[2] > 200 and colour[0] < 120)))


def _leaf(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    angle, steps = rng.uniform(0, 2 * np.pi), np.linspace(-1, 1, 9)[:, None]
    along = np.array([np.cos(angle), np.sin(angle)]) * size * 1.5
    bulge = np.array([-along[1], along[0]]) * 0.42 * (1 - steps**2)
    pen.fill(np.concatenate([at + along * steps + bulge, (at + along * steps - bulge)[::-1]]), colour)
    pen.line([at - along * 1.2, at + along * 0.8], 0.008, shade(colour, -0.35))


def _pebble(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    pen.fill(ring(at, size * rng.uniform(0.55, 0.85, 9), 9), shade(colour, -0.15))
    pen.disc(at - size * 0.15, size * 0.35, shade(colour, 0.15))


def _beetle(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    spots = ring(at, size * 0.36, 4, rng.uniform(0, 6))
    pen.disc(at + (spots[0] - at) * 1.8, size * 0.3, BLACK)
    pen.disc(at, size * 0.7, colour)
    for spot in spots:
        pen.disc(spot, size * 0.12, BLACK)


def _twig(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    pen.line(at + (rng.normal(0, size * 0.5, 2) + rng.normal(0, size * 0.4, (4, 2))).cumsum(axis=0), 0.018, colour)


def _star(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    pen.fill(ring(at, size * np.tile([1, 0.45], 5), 10, rng.random()), colour)


def _stem(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    heading = rng.uniform(0, 2 * np.pi) + rng.normal(0, 0.35, 8).cumsum()
    points = (np.column_stack([np.cos(heading), np.sin(heading)]) * size * 0.6).cumsum(axis=0)
    pen.line(at + points - points[4], size * rng.uniform(0.15, 0.4), colour)


def _grass(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    for tip in ring(at, size * rng.uniform(1, 1.8, 16), 16, rng.uniform(0, 6))[:5]:
        pen.fill([at - size * 0.12, at + size * 0.12, tip], colour)


def _mushroom(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    rim = ring(at, size, 12, rng.uniform(0, 6))
    pen.line([at, rim[9]], size * 0.5, shade(colour, 0.8))
    pen.fill(rim[:7], colour)
    for spot in rim[1:6:2]:
        pen.disc(at + (spot - at) * 0.6, size * 0.14, WHITE)


def _shell(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    pen.disc(at, size, colour)
    coil = (ring((0, 0), size, 24, rng.uniform(0, 6))[np.arange(0, 48, 2) % 24]) * np.linspace(0, 1, 24)[:, None]
    pen.line(at + coil, 0.01, shade(colour, -0.5))


def _fruit(pen: Pen, at: Points, size: float, colour: Colour, rng: Rng) -> None:
    pen.disc(at, size + 0.008, shade(colour, -0.5))
    pen.disc(at, size, colour)
    pen.disc(at + rng.normal(0, size * 0.25, 2), size * 0.22, shade(colour, 0.6))


Decoy = Callable[[Pen, Points, float, Colour, Rng], None]
DECOYS: dict[str, Decoy] = {
    "flower": _flower,
    "leaf": _leaf,
    "pebble": _pebble,
    "beetle": _beetle,
    "twig": _twig,
    "star": _star,
}
RARE_DECOYS: dict[str, Decoy] = {
    "stem": _stem,
    "grass": _grass,
    "mushroom": _mushroom,
    "shell": _shell,
    "fruit": _fruit,
}
_EVERY_DECOY = DECOYS | RARE_DECOYS
