"""Table tops, among them the checks and grids that look most like tiles, and the clutter on them."""

from collections.abc import Callable

import cv2
import numpy as np

from simulator.art.grounds import DECOYS
from simulator.art.other_games import scribble
from simulator.laying import Pose, cast_shadows
from simulator.paint import Rng, any_colour, bright_colour, chance, hsv, log_uniform, mottle, noise, pick, ring, shade
from simulator.view import View
from vision.arrays import Array, Picture, Points
from vision.drawing import BLACK, WHITE, Pen, flat

_SWATCH_PX = 384
_CELLS = 8
"""A swatch repeats, mirrored; a checked one is this many checks across."""
_CELL_PX = _SWATCH_PX // _CELLS


def draw_table(view: View, rng: Rng, kind: str | None = None) -> Picture:
    """An empty table of one of `TABLES`. The same seed gives the same table from any view."""
    kind = kind or pick(rng, ("wood", "wood", "wood", "plain", "plain", "cloth", "checks", "checks", "grid", "floral"))
    swatch = TABLES[kind](rng)
    across = _CELLS * log_uniform(rng, 0.3, 1.8) if kind in ("checks", "grid") else rng.uniform(6, 14)
    angle = rng.uniform(0, 360) if chance(rng, 0.6) else rng.normal(0, 3)
    to_table = np.vstack([cv2.getRotationMatrix2D((0, 0), angle, across / _SWATCH_PX), (0, 0, 1)])
    to_table[:2, 2] = rng.uniform(-across, 0, 2)
    return _spread(swatch, view, to_table)


def draw_printed_board(view: View, rng: Rng, pitch: float) -> Picture:
    """A game board whose printed squares lie under the cells of tiles laid `pitch` apart."""
    scale = pitch / _CELL_PX
    return _spread(_grid(rng, marked=True), view, np.array([[scale, 0, -pitch / 2], [0, scale, -pitch / 2], [0, 0, 1]]))


def draw_squares(view: View, rng: Rng, pitch: float) -> Picture:
    """A checked cloth or a ruled grid whose squares are `pitch` wide, one of them centred on the origin."""
    scale, checked = pitch / _CELL_PX, chance(rng, 0.7)
    shift = 0 if checked else -pitch / 2
    swatch = _checks(rng) if checked else _grid(rng, marked=chance(rng, 0.5))
    return _spread(swatch, view, np.array([[scale, 0, shift], [0, scale, shift], [0, 0, 1]]))


def _spread(swatch: Picture, view: View, to_table: Array) -> Picture:
    return cv2.warpPerspective(swatch, view.homography @ to_table, view.size, borderMode=cv2.BORDER_REFLECT)


def _wood(rng: Rng) -> Picture:
    px = _SWATCH_PX
    colour = hsv(rng.uniform(0.02, 0.12), rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.92))
    rings = np.sin(noise(rng, px, px, 3, 7) * rng.uniform(2, 9) + np.linspace(0, 60, px, dtype=np.float32)[:, None])
    field = rings * rng.uniform(0, 0.08) + noise(rng, px, px, 8, 150) * rng.uniform(0.01, 0.08)
    if chance(rng, 0.4):
        planks = rng.normal(0, 0.07, (rng.integers(4, 16), rng.integers(1, 7))).astype(np.float32)
        field += cv2.resize(planks, (px, px), interpolation=cv2.INTER_NEAREST)
    return mottle(flat(px, px, colour), field)


def _plain(rng: Rng) -> Picture:
    colour = shade(any_colour(rng), pick(rng, (0, 0, 0.85)))
    return mottle(flat(_SWATCH_PX, _SWATCH_PX, colour), noise(rng, _SWATCH_PX, _SWATCH_PX, 6) * 0.015)


def _cloth(rng: Rng) -> Picture:
    px = _SWATCH_PX
    weave = noise(rng, px, px, int(rng.integers(20, 250)), int(rng.integers(20, 250))) * rng.uniform(0.02, 0.15)
    return mottle(flat(px, px, any_colour(rng)), weave + noise(rng, px, px, 5, 9) * 0.03)


def _checks(rng: Rng) -> Picture:
    light, dark = np.array(pick(rng, (WHITE, shade(any_colour(rng), 0.5)))), np.array(any_colour(rng))
    odd = (np.arange(_SWATCH_PX) + _CELL_PX // 2) // _CELL_PX % 2
    weave = pick(rng, ("gingham", "gingham", "chess", "plaid", "patches"))
    if weave == "patches":
        tones = dark + (light - dark) * rng.random((_CELLS, _CELLS, 1)) + rng.normal(0, 14, (_CELLS, _CELLS, 3))
        cloth = cv2.resize(tones.clip(0, 255).astype(np.uint8), (_SWATCH_PX,) * 2, interpolation=cv2.INTER_NEAREST)
        cloth = np.roll(cloth, _CELL_PX // 2, axis=(0, 1))
    elif weave == "chess":
        cloth = np.array([light, dark], np.uint8)[odd ^ odd[:, None]]
    else:
        threads = np.array([light, dark])[odd]
        if weave == "plaid":
            for start in rng.integers(0, _SWATCH_PX, 14):
                threads[start : start + int(log_uniform(rng, 2, 50))] = any_colour(rng)
        half = (threads / 2).astype(np.uint8)
        cloth = half[None] + half[:, None]
    return mottle(cloth, noise(rng, _SWATCH_PX, _SWATCH_PX, int(rng.integers(10, 160))) * rng.uniform(0.01, 0.09))


def _grid(rng: Rng, marked: bool = False) -> Picture:
    ground = shade(any_colour(rng), pick(rng, (0, 0.5, 0.9)))
    pen = Pen(flat(_SWATCH_PX, _SWATCH_PX, ground), _CELL_PX)
    if marked:
        colour, hollow = bright_colour(rng), chance(rng, 0.5)
        for column, row in rng.integers(0, _CELLS, (int(rng.integers(0, 14)), 2)):
            square = Pose(column + 0.5, row + 0.5).corners()
            pen.fill(square, colour)
            if hollow:
                pen.fill(square.mean(axis=0) + (square - square.mean(axis=0)) * 0.8, ground)
            pen.text(pick(rng, ("2", "3", "x2", "+", "W", "")), square.mean(axis=0), 0.4, shade(colour, -0.4))
    rules = np.array([[(i, 0), (i, _CELLS)] for i in range(_CELLS + 1)], float)
    colour = pick(rng, (WHITE, BLACK, any_colour(rng), shade(ground, -0.3)))
    pen.lines(np.concatenate([rules, rules[..., ::-1]]), log_uniform(rng, 0.015, 0.12), colour)
    return mottle(pen.picture, noise(rng, _SWATCH_PX, _SWATCH_PX, 60) * rng.uniform(0, 0.05))


def _floral(rng: Rng) -> Picture:
    pen = Pen(_plain(rng), _SWATCH_PX)
    colours = [any_colour(rng) for _ in range(3)]
    if chance(rng, 0.35):
        across, motif = int(rng.integers(4, 11)), pick(rng, list(DECOYS.values()))
        for spot in np.ndindex(across, across):
            motif(pen, (np.array(spot) + 0.5) / across, 0.25 / across, colours[0], rng)
    else:
        scribble(pen, rng, colours, int(rng.integers(15, 70)), rng.uniform(0.012, 0.05))
    return pen.picture


TABLES: dict[str, Callable[[Rng], Picture]] = {
    "wood": _wood,
    "plain": _plain,
    "cloth": _cloth,
    "checks": _checks,
    "grid": _grid,
    "floral": _floral,
}


def drop_clutter(picture: Picture, view: View, at: Points, rng: Rng) -> None:
    """A mug, a pencil, a sheet of paper or a plate of sweets at this point of the table. It reaches 2 sides at most."""
    pen, colour = Pen(picture), pick(rng, (WHITE, any_colour(rng), bright_colour(rng)))
    axes = Pose(0, 0, rng.uniform(0, 360)).corners()
    along, across = axes[1] - axes[0], axes[3] - axes[0]

    def shape(outline: Points, fill: tuple[float, float, float], shadow: bool = False) -> None:
        pixels = view.to_pixels(at + outline[:, :1] * along + outline[:, 1:] * across)
        if shadow:
            cast_shadows(picture, [pixels + view.tile_px * 0.07], 0.35, view.tile_px * 0.06)
        pen.fill(pixels, fill)

    square, thing = Pose(0, 0).corners(), pick(rng, ("mug", "pencil", "paper", "paper", "plate"))
    if thing == "pencil":
        shape(square * (3.4, rng.uniform(0.12, 0.3)), colour, shadow=True)
    elif thing == "paper":
        size = np.array([rng.uniform(0.6, 2), 1]) * (1, rng.uniform(1.4, 1.8))
        size[1] *= size[0]
        shape(square * size, colour, shadow=True)
        ink = any_colour(rng)
        for y in np.linspace(-0.35, 0.35, int(rng.integers(0, 8))):
            mark = ring((rng.uniform(-0.3, 0.3), y), 0.08, 5) if size[0] < 1.2 else square * (0.8, 0.015) + (0, y)
            shape(mark * size, ink)
    else:
        radius = rng.uniform(0.4, 1.0 if thing == "mug" else 1.9)
        if thing == "mug":
            shape(square * (radius, 0.25) + (radius, 0), colour, shadow=True)
        shape(ring((0, 0), radius, 32), colour, shadow=True)
        shape(ring((0, 0), radius * 0.82, 32), shade(colour, -0.75 if thing == "mug" else -0.1))
        food = any_colour(rng)
        for bite in rng.normal(0, radius * 0.3, (30 * (thing == "plate"), 2)):
            shape(ring(bite, radius * rng.uniform(0.05, 0.2, 5), 5), shade(food, rng.uniform(-0.5, 0.5)))
