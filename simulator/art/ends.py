"""Heads and tails, drawn at the end of a spine."""

from collections.abc import Callable

import numpy as np

from simulator.art.bodies import Brush
from simulator.paint import bright_colour, ring, shade
from vision.arrays import Points
from vision.drawing import BLACK, WHITE

EYES = ("round", "round", "round", "dots", "stalks", "profile", "shut")
MOUTHS = ("smile", "smile", "open", "none")
TAILS = ("plain", "plain", "plain", "plain", "spike", "fork", "tuft", "tip", "curl")
_ROSY = (130, 120, 245)

OnFace = Callable[[float, float], Points]
"""From across and above the middle of a face, in its radii, to the tile."""


def _cheeks(brush: Brush, at: OnFace, size: float) -> None:
    for side in (-1, 1):
        brush.pen.disc(at(side * 0.62, -0.2), size * 0.2, _ROSY)


def _glasses(brush: Brush, at: OnFace, size: float) -> None:
    for side in (-1, 1):
        brush.pen.disc(at(side * 0.45, 0.25), size * 0.45, brush.ink, outline=0.016)


def _jaws(brush: Brush, at: OnFace, size: float) -> None:
    for side in (-1, 1):
        brush.pen.line([at(side * 0.5, 0.85), at(side * 0.6, 1.3), at(side * 0.2, 1.5)], size * 0.18, brush.ink)


def _quiff(brush: Brush, at: OnFace, size: float) -> None:
    strands = [[at(spread * 0.5, 0.8), at(spread, 1.45)] for spread in np.linspace(-0.6, 0.6, 5)]
    brush.pen.lines(np.array(strands), size * 0.14, brush.coat.accent)


TRIMMINGS: dict[str, Callable[[Brush, OnFace, float], None]] = {
    "cheeks": _cheeks,
    "glasses": _glasses,
    "jaws": _jaws,
    "quiff": _quiff,
    "nose": lambda brush, at, size: brush.pen.disc(at(0, -0.1), size * 0.24, shade(_ROSY, -0.3)),
    "tongue": lambda brush, at, size: brush.pen.line([at(0, -0.55), at(0.2, -1.1)], size * 0.28, _ROSY),
    "teeth": lambda brush, at, size: brush.pen.line([at(-0.3, -0.5), at(0.3, -0.5)], size * 0.22, WHITE),
}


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
    for trimming in build.trimmings:
        TRIMMINGS[trimming](brush, at, size)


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
    elif kind == "rattle":
        for step, size in ((0, 0.05), (0.07, 0.038), (0.12, 0.026)):
            brush.ball(tip + ahead * step, size, brush.coat.accent)
    elif kind == "bow":
        for side in (-1, 1):
            wing = tip + across * side * (radius + 0.06)
            pen.fill([tip, wing + ahead * 0.05, wing - ahead * 0.05], brush.coat.accent)
    elif kind == "feelers":
        prongs = [[tip, tip + (ahead + across * side * 0.5) * (radius + 0.08)] for side in (-1, 1)]
        pen.lines(np.array(prongs), 0.012, brush.ink)
    elif kind == "curl":
        turn = np.linspace(0, 4.2, 10)[:, None]
        pen.line(tip + 0.055 * (ahead * np.sin(turn) + across * (1 - np.cos(turn))), 0.035, brush.coat.colour)
