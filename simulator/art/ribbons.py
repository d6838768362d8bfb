"""One species' body, heads and tails, each painted once, straight, on a ribbon that is then bent onto the tiles.

A ribbon's fourth channel is its transparency, so that a pen's three-channel colours make it opaque.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from simulator.art.bodies import Brush, draw_body
from simulator.art.ends import draw_head, draw_tail
from simulator.art.spines import Spine
from simulator.art.style import Build, Coat
from simulator.paint import Rng, any_colour, chance, log_uniform, noise, pick, ring, shade
from vision.arrays import Array, Points
from vision.drawing import BLACK, WHITE, Colour, Pen

PX, LENGTH = 100, 1.8
"""Pixels to a tile's side, and sides to a ribbon. It is one side high, and an end's tip is at its right."""
Borrow = Callable[[str, Colour, Rng], Array]
"""Somebody else's picture of a `head`, a `tail`, a `coat` or a `thing`, dyed this colour, with its cover."""
_ALONG, _ACROSS = np.meshgrid(np.arange(round(PX * LENGTH), dtype=np.float32), np.arange(PX, dtype=np.float32))
_CLEAR = (0, 0, 0, 255)


class End(NamedTuple):
    ribbon: Array
    length: float
    radius: float
    """Of the part that must show, in tile sides."""


def body_ribbon(coat: Coat, build: Build, rng: Rng, borrow: Borrow | None) -> Array:
    pen, radius = Pen(np.full((*_ALONG.shape, 4), _CLEAR, np.uint8), PX), build.radius
    draw_body(_brush(pen, coat, build, LENGTH + 0.1, rng))
    cover = pen.picture[..., 3].copy()
    pitch = log_uniform(rng, 0.08, 1.0)
    if borrow and chance(rng, 0.2):
        pen.picture[..., :3] = cv2.resize(borrow("coat", coat.colour, rng), _ALONG.shape[::-1])[..., :3]
    for _ in range(pick(rng, (0, 1, 1, 2, 3))):
        ink = pick(rng, (coat.accent, coat.accent, shade(coat.colour, rng.uniform(-0.5, 0.5))))
        motif = ring((0, 0), rng.uniform(0.4, 1, 8) if chance(rng, 0.4) else 1, 8, rng.uniform(0, 7))
        motif = motif[:: pick(rng, (1, 2))] * (pitch * rng.uniform(0.1, 0.5), radius * rng.uniform(0.12, 0.9))
        motif[:, 0] += motif[:, 1] * rng.normal(0, 0.6) * chance(rng, 0.4)
        aside, scatter = pick(rng, (0, rng.uniform(0.3, 1))) * radius, chance(rng, 0.3)
        thing = borrow("thing", ink, rng) if borrow and chance(rng, 0.15) else None
        for step, along in enumerate(np.arange(rng.uniform(-pitch, 0), LENGTH + pitch, pitch / (1 + bool(aside)))):
            at = np.array([along, 0.5 + aside * (-1) ** step]) + scatter * rng.normal(0, (pitch / 4, radius / 2))
            if thing is not None:
                _paste(pen.picture, thing, at, np.ptp(motif, axis=0))
            else:
                pen.fill(motif + at, ink)
    shading = 1 + rng.normal(0, 0.2) * chance(rng, 0.4) * np.clip((_ACROSS / PX - 0.5) / radius, -1, 1) ** pick(
        rng, (1, 2)
    )
    shading = shading + noise(rng, *_ALONG.shape[::-1], int(rng.integers(4, 50))) * 0.1 * chance(rng, 0.3)
    # The markings keep within the body.
    shading *= (255 - cover) / np.maximum(255.0 - pen.picture[..., 3], 1) * (cover < 128)
    pen.picture[..., :3] = np.clip(pen.picture[..., :3] * shading[..., None], 0, 255)
    pen.picture[..., 3] = np.where(cover < 128, cover, 255)
    for side in (-1, 1)[: pick(rng, (0, 0, 0, 0, 0, 0, 1, 2, 2))]:
        spike = np.array([(-0.3 * min(pitch, 0.3), -0.01), (0, 0.04 + 0.15 * radius), (0.3 * min(pitch, 0.3), -0.01)])
        for along in np.arange(0, LENGTH, min(pitch, 0.3)):
            pen.fill((spike + np.array([0, radius])) * (1, side) + (along, 0.5), coat.accent)
    return pen.picture


def head_ribbon(body: Array, coat: Coat, build: Build, rng: Rng, borrow: Borrow | None) -> End:
    radius = float(np.clip(build.radius * pick(rng, (1, rng.uniform(1, 1.4), rng.uniform(1.2, 2.8))), 0.08, 0.46))
    radius = min(radius, max(0.3, 1.3 * build.radius))
    length = min(radius * rng.uniform(1.7, 3.6), 0.85)
    neck = build.radius * pick(rng, (1, 1, 1, rng.uniform(0.4, 0.9)))
    snout = pick(rng, (0, rng.uniform(0.03, 0.15)))
    tip = LENGTH - 0.02 - snout
    middle = np.array([tip - length / 2, 0.5])
    style = pick(rng, ("grown",) * 5 + ("ball", "ball") + ("borrowed",) * (2 * bool(borrow)))
    if style != "grown":
        pen = Pen(_narrowed(body, build.radius, middle[0], length, [build.radius, neck, neck, neck / 2]), PX)
        if borrow and style == "borrowed":
            _paste(pen.picture, borrow("head", coat.colour, rng), middle, (min(length, 2.6 * radius), 2 * radius))
        else:
            facing = replace(build, head_size=radius / build.radius, tidy=chance(rng, 0.6))
            draw_head(_brush(pen, coat, facing, min(middle[0], LENGTH - 1.5 * radius), rng))
        return End(pen.picture, length + snout, radius)
    widest, bluntness = rng.uniform(0.25, 0.65), log_uniform(rng, 1.2, 5)
    steps = np.linspace(0, 1, 24)
    front = radius * (1 - np.clip((steps - widest) / (1 - widest), 0, 1) ** bluntness) ** (1 / max(bluntness, 1.6))
    radii = np.where(steps < widest, neck + (radius - neck) * np.sin(steps / widest * np.pi / 2), front)
    pen = Pen(
        _narrowed(body, build.radius, tip, length * 1.15, [build.radius, (build.radius + neck) / 2, neck, *radii]), PX
    )
    rim = np.column_stack([tip - length * (1 - steps), radii])
    if chance(rng, 0.6):
        pen.fill(np.concatenate([rim * (1, -1), rim[::-1]]) + np.array([0, 0.5]), coat.face)
    _face(pen, coat, middle, np.array([length / 2, radius]), snout, rng)
    return End(pen.picture, length + snout, radius)


def _face(pen: Pen, coat: Coat, middle: Points, size: Points, snout: float, rng: Rng) -> None:
    """From above or in profile. `size` is half the head's length and width."""
    sides = (-1,) if chance(rng, 0.2) else (-1, 1)
    for _ in range(pick(rng, (0, 0, 1, 2))):
        # Ears, horns, cheeks or a crest.
        at, ink = rng.uniform((-0.9, 0), (0.5, 1.1)), pick(rng, (coat.accent, shade(coat.face, -0.3), any_colour(rng)))
        shape = ring(at, rng.uniform(0.12, 0.5, 6), 6, rng.uniform(0, 7))[:: pick(rng, (1, 2))]
        for side in sides:
            pen.fill(middle + shape * size * (1, side), ink)
    if snout:
        ink, end = pick(rng, ((50, 40, 210), (150, 120, 240), BLACK, coat.accent)), middle + np.array([size[0], 0])
        spread, width = rng.uniform(0, 0.6) * snout, rng.uniform(0.012, 0.02 + 0.08 * size[1])
        pen.lines(end + np.array([[(0, 0), (0.6 * snout, 0), (snout, way * spread)] for way in (-1, 1)]), width, ink)
    if chance(rng, 0.3):
        gape = np.array([(1.05, -0.35), (rng.uniform(-0.1, 0.6), 0.1), (1.05, 0.5)])
        pen.fill(middle + gape * size * (1, rng.uniform(0.2, 1)), pick(rng, (BLACK, (40, 30, 130), WHITE)))
    at, eye = rng.uniform((-0.5, 0.3), (0.5, 0.85)), max(0.018, size[1] * log_uniform(rng, 0.12, 0.48))
    white = pick(rng, (WHITE, WHITE, WHITE, (60, 220, 240), BLACK, any_colour(rng)))
    ball, pupil = ring((0, 0), eye, 12) * (rng.uniform(0.7, 1.4), 1), rng.uniform(0.2, 0.75, 2)
    glance, lidded, nostrils = rng.uniform(-0.3, 0.3, 2) * eye, chance(rng, 0.5), chance(rng, 0.4)
    for side in sides:
        socket = middle + at * size * (1, side)
        pen.fill(socket + ball * 1.25, shade(coat.face, -0.6 * lidded))
        pen.fill(socket + ball, white)
        pen.fill(socket + glance + ball * pupil, BLACK)
        if nostrils:
            pen.disc(middle + size * (0.75, 0.18 * side), 0.07 * size[1], shade(coat.face, -0.6))


def tail_ribbon(body: Array, coat: Coat, build: Build, rng: Rng, borrow: Borrow | None) -> End:
    radius, trimmed = build.radius, chance(rng, 0.35)
    length = pick(rng, (min(radius * rng.uniform(0.6, 1.5), 0.5), rng.uniform(0.25, 0.9), rng.uniform(0.25, 0.9)))
    tip, steps, bluntness = LENGTH - 0.02 - 0.12 * trimmed, np.linspace(0, 1, 24), log_uniform(rng, 0.9, 3.5)
    radii = radius * (1 - steps**bluntness) ** (1 / bluntness if chance(rng, 0.6) else 1)
    radii = radii * (1 + rng.uniform(0, 0.5) * chance(rng, 0.2) * np.sin(steps * np.pi * rng.integers(1, 6)))
    curl = rng.normal(0, 0.3) * length * chance(rng, 0.25) * (not trimmed)
    pen = Pen(_narrowed(body, radius, tip, length, np.maximum(radii, 0.02 * trimmed), np.clip(curl, -0.2, 0.2)), PX)
    if chance(rng, 0.15):
        dipped = (tip - rng.uniform(0.3, 0.8) * length < _ALONG / PX) & (pen.picture[..., 3] < 128)
        pen.picture[dipped, :3] = pick(rng, (coat.accent, any_colour(rng)))
    size = rng.uniform(0.14, 0.26 + radius)
    at = np.array([LENGTH - 0.02 - size / 2, 0.5])
    if trimmed and borrow and chance(rng, 0.3):
        _paste(pen.picture, borrow("tail", coat.colour, rng), at, (size, size))
    elif trimmed and chance(rng, 0.5):
        fin = ring((0, 0), rng.uniform(0.3, 1, 10) * size / 2, 10)[:6]
        pen.fill(at + np.concatenate([fin, fin[::-1] * (1, -1)]), pick(rng, (coat.colour, coat.accent)))
    elif trimmed:
        draw_tail(_brush(pen, coat, replace(build, radius=0.03), tip, rng))
    return End(pen.picture, min(length + 0.12 * trimmed, 0.9), radius)


def outlined(ribbon: Array, width: float, ink: Colour) -> Array:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(width * PX) + 1,) * 2)
    wider = cv2.erode(ribbon[..., 3], disc)
    rim = (ribbon[..., 3] - wider)[..., None] / np.float32(255) * np.array(ink, np.float32)
    return np.dstack([np.clip(ribbon[..., :3] + rim, 0, 255).astype(np.uint8), wider])


def _brush(pen: Pen, coat: Coat, build: Build, until: float, rng: Rng) -> Brush:
    points = np.column_stack([np.linspace(-0.1, until, 25), np.full(25, 0.5)])
    return Brush(pen, Spine(points, np.tile([0.0, 1.0], (25, 1)), np.full(25, build.radius)), coat, build, rng)


def _narrowed(
    body: Array, radius: float, tip: float, length: float, radii: Array | list[float], curl: float = 0
) -> Array:
    """The body with these radii over its last `length`, and nothing past the tip."""
    along = _ALONG[0] / PX
    scale = np.interp(along, np.linspace(tip - length, tip, len(radii)), radii, left=radius, right=0) / radius
    aside = curl * PX * np.clip(1 - (tip - along) / length, 0, 1) ** 2
    across = ((_ACROSS - PX / 2 + 0.25 - aside) / np.maximum(scale, 1e-4) + PX / 2).clip(-9, PX + 9)
    return cv2.remap(body, _ALONG, across.astype(np.float32), cv2.INTER_LINEAR, borderValue=_CLEAR)


def _paste(ribbon: Array, sprite: Array, at: Points, size: Points | tuple[float, float]) -> None:
    wide, high = np.maximum(np.multiply(size, PX), 3).astype(int).tolist()
    shift = np.column_stack([np.eye(2), at * PX - (wide / 2, high / 2)])
    layer = cv2.warpAffine(cv2.resize(sprite, (wide, high), interpolation=cv2.INTER_AREA), shift, _ALONG.shape[::-1])
    cover = layer[..., 3] / np.float32(255)
    layer[..., 3] = 0
    ribbon[:] = cv2.blendLinear(layer, ribbon, cover, 1 - cover)
