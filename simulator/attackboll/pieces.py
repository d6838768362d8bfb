"""The shapes and colours of balls, discs, sweets and seeds.

Colours here are linear light, blue-green-red, about 0 to 1. Lengths are pixels.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array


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


@dataclass(frozen=True, eq=False)
class Piece:
    x: float
    y: float
    z: float
    """Height of its underside over the field: below zero in a basket."""
    radius: float
    colour: Array
    make: Make
    squash: float = 1.0
    """Short axis over long, of an oval seed."""
    angle: float = 0.0
    tilt: tuple[float, float] = (0.0, 0.0)
    """The way that a disc's face points."""
    sheen: float = 0.0
    """How much of the lamp its flat face mirrors."""
    seed: int = 0
    photo: Array | None = None
    """A photograph of a round thing, which multiplies its colour. It brings most of its own shading."""

    @property
    def middle_z(self) -> float:
        return self.z + self.radius * (self.make.thickness + 0.6 * float(np.hypot(*self.tilt)))


class Skin(NamedTuple):
    """What shows of a piece at each pixel about it."""

    alpha: Array
    height: Array
    normal_x: Array
    normal_y: Array
    albedo: Array


def skin(piece: Piece, u: Array, v: Array, lean: Array, under: Array) -> Skin:
    """`u` and `v` are radii right of and below its middle, and `under` is the ground's colour there."""
    make, squash, angle, side = piece.make, float(piece.squash), float(piece.angle), 0.0
    if not make.dome:
        facing = np.add(piece.tilt, lean / np.sqrt(1 + lean @ lean))
        sine = min(float(np.hypot(*facing)), 0.95)
        squash, angle = (1 - sine**2) ** 0.5, float(np.arctan2(-facing[0], facing[1]))
        side = float(make.thickness) * sine
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    along, upright = u * cos + v * sin, v * cos - u * sin
    across = (upright - side) / squash
    face = np.sqrt(along * along + across * across)
    # A leaning disc shows its edge too: its outline is its face's, swept along its thickness.
    reach = np.sqrt(along * along + (np.maximum(np.abs(upright) - side, 0) / squash) ** 2) if side else face
    if make.lumps:
        reach *= 1 + float(make.lumps) * np.sin(np.arctan2(across, along) * (3 + piece.seed % 2) + piece.seed % 7)
    if make.dome:
        slope = np.minimum(reach, 1) ** float(1 / make.dome)
        bulge = np.sqrt(np.maximum(1 - reach * reach, 0))
    else:
        slope = np.clip((face - 1) / float(make.bevel) + 1, 0, 1) * 0.9
        bulge = 1 - np.clip((face - 1) * 8, 0, 1)
    outward, albedo = slope / np.maximum(face, 1e-3), _albedo(piece, face, slope, under)
    if piece.photo is not None:
        half = (len(piece.photo) - 1) / 2
        at = ((half + half * axis).astype(np.float32) for axis in (along, across))
        albedo = albedo * cv2.remap(piece.photo, next(at), next(at), cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        outward = outward * (piece.seed % 3 / 2)
    return Skin(
        alpha=np.clip((1 - reach) * float(piece.radius * squash) + 0.5, 0, 1),
        height=float(piece.middle_z) + float(piece.radius * make.thickness) * bulge,
        normal_x=(along * cos - across * sin) * outward + piece.tilt[0] * (1 - slope),
        normal_y=(along * sin + across * cos) * outward + piece.tilt[1] * (1 - slope),
        albedo=albedo,
    )


def _albedo(piece: Piece, reach: Array, slope: Array, under: Array) -> Array:
    make = piece.make
    body: Array = piece.colour.astype(np.float32)
    if make.ring:
        outer = np.clip((reach - 0.55 - piece.seed % 5 * 0.05) * 7, 0, 1)[..., None]
        body = body + outer * float(make.ring) * (0.5 - 0.3 * body if make.ring > 0 else body)
    if make.mottle or make.glass:
        rng, mottle = np.random.default_rng(piece.seed), float(make.mottle)
        grain = rng.standard_normal((*rng.integers(3, 11, 2), 2), np.float32)
        veins = cv2.resize(grain, reach.shape[::-1], interpolation=cv2.INTER_CUBIC)
        body = body * np.exp(mottle * veins[..., :1]) + 0.15 * mottle * np.maximum(veins[..., 1:] - 1, 0)
        if make.glass:
            clear = float(make.glass) * np.clip(reach[..., None] * 1.5 - 0.2 + 0.4 * veins[..., 1:], 0, 1)
            through = under[::-1, ::-1] * (1 - 0.75 * slope[..., None] ** 5) * (0.55 + 0.45 * body)
            body = body + clear * (through - body)
    return np.asarray(body + float(piece.sheen) * (1 - slope[..., None]) if piece.sheen else body)
