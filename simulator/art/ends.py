"""Heads and tails, drawn at the end of a spine."""

import numpy as np

from simulator.art.bodies import Brush
from simulator.paint import BLACK, WHITE, bright_colour, ring, shade
from vision.arrays import Points

EYES = ("round", "round", "round", "dots", "stalks", "profile", "shut")
MOUTHS = ("smile", "smile", "open", "none")
TAILS = ("plain", "plain", "plain", "plain", "spike", "fork", "tuft", "tip", "curl")


def draw_head(brush: Brush) -> None:
    pen, build = brush.pen, brush.build
    centre, ahead = brush.spine.points[-1], brush.spine.ahead[-1]
    size = max(0.085, build.radius * build.head_size)
    # Artists draw a face looking on, looking back along its body, or upright on the page.
    angle = np.arctan2(ahead[1], ahead[0]) + brush.rng.choice([0, 0, np.pi, brush.rng.uniform(0, 2 * np.pi)])
    up = ahead if build.tidy else np.array([np.cos(angle), np.sin(angle)])
    right = np.array([-up[1], up[0]])

    def at(across: float, above: float) -> Points:
        return np.asarray(centre + (right * across + up * above) * size)

    if build.antennae:
        for side in (-1, 1):
            tip = at(side * (0.55 + 0.3 * build.antennae), 0.9 + build.antennae)
            pen.line([at(side * 0.3, 0.6), at(side * 0.4, 0.9 + build.antennae * 0.6), tip], 0.014, brush.ink)
            pen.disc(tip, size * 0.16, brush.coat.accent if build.gloss and not build.tidy else brush.ink)
    if build.head_length > 1:
        circle = ring((0, 0), size, 20)
        oval = centre + circle[:, :1] * ahead * build.head_length + circle[:, 1:] * brush.spine.normals[-1]
        pen.fill(oval, brush.coat.face)
        if build.outline:
            pen.line(oval, build.outline, brush.ink, closed=True)
    else:
        brush.ball(centre, size, brush.coat.face)
    if build.hat:
        pen.fill([at(-0.7, 0.7), at(0.7, 0.7), at(0.35, 1.5), at(-0.25, 1.5)], bright_colour(brush.rng))

    line = BLACK if sum(brush.coat.face) > 170 else WHITE
    eye = size * build.eye_size
    height = 0.95 if build.eyes == "stalks" else 0.25
    for socket in [at(0.25, 0.25)] if build.eyes == "profile" else [at(-0.4, height), at(0.4, height)]:
        if build.eyes == "dots":
            pen.disc(socket, max(0.017, eye * 0.5), line)
        elif build.eyes == "shut":
            pen.line([socket - right * eye * 0.8, socket + up * eye * 0.5, socket + right * eye * 0.8], 0.022, line)
        else:
            pen.disc(socket, eye + build.outline * 0.5, brush.ink)
            pen.disc(socket, eye, WHITE)
            pen.disc(socket + ahead * eye * 0.2, eye * 0.52, BLACK)
    smile = [at(-0.45, -0.3), at(-0.25, -0.53), at(0, -0.6), at(0.25, -0.53), at(0.45, -0.3)]
    if build.mouth == "smile":
        pen.line(smile, 0.014, line)
    elif build.mouth == "open":
        pen.fill(smile, (30, 25, 110))


def draw_tail(brush: Brush) -> None:
    pen, kind = brush.pen, brush.build.tail
    tip, ahead, across = brush.spine.points[-1], brush.spine.ahead[-1], brush.spine.normals[-1]
    radius = float(brush.spine.radii[-1])
    if kind == "spike":
        pen.fill([tip + across * 0.035, tip - across * 0.035, tip + ahead * (radius + 0.11)], brush.coat.accent)
    elif kind in ("fork", "tuft"):
        spreads = (-0.5, 0.5) if kind == "fork" else np.linspace(-0.9, 0.9, 6)
        prongs = [[tip, tip + (ahead + across * spread) * (radius + 0.06)] for spread in spreads]
        pen.lines(np.array(prongs), 0.03 if kind == "fork" else 0.01, shade(brush.coat.colour, -0.25))
    elif kind == "tip":
        pen.disc(tip, max(0.03, radius), brush.coat.accent)
    elif kind == "curl":
        turn = np.linspace(0, 4.2, 10)[:, None]
        pen.line(tip + 0.055 * (ahead * np.sin(turn) + across * (1 - np.cos(turn))), 0.035, brush.coat.colour)
