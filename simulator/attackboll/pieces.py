"""Paints balls, discs, sweets and seeds on a picture, with their shine and their shadows.

Colours here are linear light, blue-green-red, about 0 to 1. Lengths are pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array

NOBODY = -1
"""In a map of owners: no piece shows at this pixel."""


@dataclass(frozen=True)
class Make:
    """What the pieces of one box have in common."""

    dome: float = 1.0
    """1 for a sphere, about 0.5 for a sweet, 0 for a flat disc."""
    thickness: float = 1.0
    """Height over width."""
    gloss: float = 0.8
    bevel: float = 0.1
    """The rounded part of a disc's edge, in radii."""
    mottle: float = 0.0
    """Strength of veins, specks and wear."""
    glass: float = 0.0
    """How much of the ground shows through."""
    ring: float = 0.0
    """How much lighter (or, below 0, darker) the outer part is than the middle."""
    lumps: float = 0.0
    """How far the outline strays from an ellipse, in radii."""


@dataclass(frozen=True)
class Piece:
    x: float
    y: float
    z: float
    """Height of its underside over the floor."""
    radius: float
    colour: Array
    make: Make
    squash: float = 1.0
    """Short axis over long: an oval seed, or a disc that leans."""
    angle: float = 0.0
    sheen: float = 0.0
    """How much of the lamp its flat face mirrors."""
    sunk: bool = True
    """Whether the basket's lip can hide it."""
    seed: int = 0


@dataclass(frozen=True)
class Lamp:
    directions: Array
    """n × 3 unit vectors towards the lights. The first casts the shadows."""
    ambient: float = 0.4
    spot: float = 40.0
    """Phong's exponent: the larger, the smaller the highlights."""
    shadow: float = 0.5
    softness: float = 0.3
    """Width of a shadow's edge, in radii."""


class Painted(NamedTuple):
    light: Array
    owners: Array
    """For each pixel, the index of the piece that shows there."""


class _Patch(NamedTuple):
    """The pixels about a piece, in its own coordinates: `reach` is 1 on its outline."""

    window: tuple[slice, slice]
    along: Array
    across: Array
    reach: Array


def paint(ground: Array, pieces: Sequence[Piece], lamp: Lamp, lip: Array | None = None) -> Painted:
    """Lay the pieces on `ground`, lowest first. `lip` is 1 where the field overhangs sunk pieces."""
    light = ground.astype(np.float32)
    owners = np.full(light.shape[:2], NOBODY, np.int8)
    heights = np.zeros(light.shape[:2], np.float32)
    for index in sorted(range(len(pieces)), key=lambda i: pieces[i].z):
        piece = pieces[index]
        patch = _patch(piece, light.shape, 1.25)
        if patch is None:
            continue
        alpha = np.clip((1 - patch.reach) * piece.radius * piece.squash + 0.5, 0, 1)
        if lip is not None and piece.sunk:
            alpha *= 1 - lip[patch.window]
        under = light[patch.window]
        under += (_shade(piece, patch, lamp, under) - under) * alpha[..., None]
        solid = alpha > 0.5
        owners[patch.window][solid] = index
        bulge = np.sqrt(np.clip(1 - patch.reach[solid] ** 2, 0, 1)) if piece.make.dome else 1.0
        heights[patch.window][solid] = piece.z + piece.radius * piece.make.thickness * (1 + bulge)
    for index, piece in enumerate(pieces):
        _cast_shadow(piece, lamp, light, heights, owners != index, lip)
    return Painted(light, owners)


def _patch(piece: Piece, shape: tuple[int, ...], radii: float, dx: float = 0, dy: float = 0) -> _Patch | None:
    x, y, half = float(piece.x + dx), float(piece.y + dy), piece.radius * radii + 1
    left, right = max(int(x - half), 0), min(int(x + half) + 1, shape[1])
    top, bottom = max(int(y - half), 0), min(int(y + half) + 1, shape[0])
    if left >= right or top >= bottom:
        return None
    u = (np.arange(left, right, dtype=np.float32) - x)[None] / float(piece.radius)
    v = (np.arange(top, bottom, dtype=np.float32) - y)[:, None] / float(piece.radius)
    cos, sin = float(np.cos(piece.angle)), float(np.sin(piece.angle))
    along, across = u * cos + v * sin, (v * cos - u * sin) / float(piece.squash)
    reach = np.sqrt(along * along + across * across)
    if piece.make.lumps:
        reach *= 1 + piece.make.lumps * np.sin(np.arctan2(across, along) * (3 + piece.seed % 2) + piece.seed % 7)
    return _Patch((slice(top, bottom), slice(left, right)), along, across, reach)


def _shade(piece: Piece, patch: _Patch, lamp: Lamp, under: Array) -> Array:
    make, reach = piece.make, np.minimum(patch.reach, 1)
    slope = reach ** (1 / make.dome) if make.dome else np.clip((reach - 1) / make.bevel + 1, 0, 1)
    outward = slope / np.maximum(patch.reach, 1e-3)
    cos, sin = float(np.cos(piece.angle)), float(np.sin(piece.angle))
    normal_x = (patch.along * cos - patch.across * sin) * outward
    normal_y = (patch.along * sin + patch.across * cos) * outward
    up = np.sqrt(1 - slope * slope)
    diffuse, shine = np.zeros_like(up), np.zeros_like(up)
    for x, y, z in lamp.directions.tolist():
        diffuse += np.maximum(normal_x * x + normal_y * y + up * z, 0) / len(lamp.directions)
        mirrored = (normal_x * x + normal_y * y + up * (z + 1)) / (2 + 2 * z) ** 0.5
        shine += np.exp(np.maximum((mirrored - 1) * lamp.spot, -20))
    if not make.dome:
        shine = np.minimum(shine, 0.5) * slope
    # A broad highlight spreads the same light more thinly.
    shine *= min(1.0, lamp.spot / 120)
    lit = lamp.ambient * (0.45 + 0.55 * up) + (1 - lamp.ambient) * diffuse
    white = make.gloss * (shine + 0.03 * slope**6) + piece.sheen * up
    return np.asarray(_body(piece, patch, slope, under) * lit[..., None] + white[..., None])


def _body(piece: Piece, patch: _Patch, slope: Array, under: Array) -> Array:
    """The piece's own colour at each pixel, before it is lit."""
    make = piece.make
    body: Array = piece.colour.astype(np.float32)
    if make.ring:
        outer = np.clip((patch.reach - 0.55 - piece.seed % 5 * 0.05) * 7, 0, 1)[..., None]
        body = body + outer * make.ring * (0.5 - 0.3 * body if make.ring > 0 else body)
    if make.mottle or make.glass:
        rng = np.random.default_rng(piece.seed)
        grain = rng.standard_normal((*rng.integers(3, 11, 2), 2), np.float32)
        veins = cv2.resize(grain, patch.reach.shape[::-1], interpolation=cv2.INTER_CUBIC)
        body = body * np.exp(make.mottle * veins[..., :1]) + 0.15 * make.mottle * np.maximum(veins[..., 1:] - 1, 0)
        if make.glass:
            clear = make.glass * np.clip(patch.reach[..., None] * 1.5 - 0.2 + 0.4 * veins[..., 1:], 0, 1)
            through = under[::-1, ::-1] * (1 - 0.75 * slope[..., None] ** 5) * (0.55 + 0.45 * body)
            body = body + clear * (through - body)
    return body


def _cast_shadow(piece: Piece, lamp: Lamp, light: Array, heights: Array, others: Array, lip: Array | None) -> None:
    x, y, z = lamp.directions[0].tolist()
    rise = piece.radius * (piece.make.thickness + 0.04 + 0.5 * (1 - piece.squash))
    softness = lamp.softness * (0.25 + piece.make.thickness)
    patch = _patch(piece, light.shape, 1.1 + softness, -x / z * rise, -y / z * rise)
    if patch is None:
        return
    middle = piece.z + piece.radius * piece.make.thickness * 1.9
    below = np.clip((middle - heights[patch.window]) / (0.8 * piece.radius * piece.make.thickness), 0, 1)
    dark = np.clip((1.03 - patch.reach) / (2 * softness) + 0.5, 0, 1) * below * others[patch.window]
    if lip is not None and piece.sunk:
        dark *= 1 - lip[patch.window]
    light[patch.window] *= (1 - lamp.shadow * (1 - 0.5 * piece.make.glass) * dark)[..., None]
