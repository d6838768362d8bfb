"""Where pieces come to rest when they are dropped into a basket one after another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from simulator.attackboll.pieces import Piece
from vision.arrays import Array, Points


@dataclass(frozen=True)
class Hollow:
    """A basket's shape, in pixels: a box with rounded corners, sunk into the field."""

    x: float
    y: float
    half_width: float
    half_height: float
    squareness: float = 2.0
    """2 is a circle or a slot with round ends; 12 is all but a rectangle."""
    angle: float = 0.0
    depth: float = 0.0
    taper: float = 0.0
    """How far the floor's edge lies inside the opening."""

    def beyond(self, x: Array, y: Array) -> Array:
        """How far outside the opening these places lie; within it, below zero."""
        cos, sin = float(np.cos(self.angle)), float(np.sin(self.angle))
        u, v = x - float(self.x), y - float(self.y)
        corner = float(2 * min(self.half_width, self.half_height) / self.squareness)
        along = np.abs(u * cos + v * sin) - float(self.half_width - corner)
        across = np.abs(v * cos - u * sin) - float(self.half_height - corner)
        outside = np.sqrt(np.maximum(along, 0) ** 2 + np.maximum(across, 0) ** 2)
        return np.asarray(outside + np.minimum(np.maximum(along, across), 0) - corner)

    def edge(self, turns: Array, beyond: float = 0.0) -> Points:
        """The places in these directions from the middle that lie so far outside the opening."""
        rays = np.stack([np.cos(turns), np.sin(turns)], axis=-1)
        places = np.full_like(rays, (self.x, self.y))
        for _ in range(6):
            places += rays * (beyond - self.beyond(places[..., 0], places[..., 1]))[..., None]
        return np.asarray(places)

    def outline(self, corners: int = 16) -> Points:
        even = np.linspace(0, 2 * np.pi, corners, endpoint=False) + np.pi / 4
        return self.edge(np.arctan2(np.sin(even) * self.half_height, np.cos(even) * self.half_width) + self.angle)


def drop(
    rng: np.random.Generator, piece: Piece, heap: Sequence[Piece], hollow: Hollow, *, rolls: int, bowl: float = 0.0
) -> Piece:
    """The piece at rest in the lowest of `rolls` random places. `bowl` is how strongly the floor slopes inwards."""
    span = max(hollow.half_width, hollow.half_height)
    spots = rng.uniform(-span, span, (rolls * 6 + 30, 2)) + np.array([hollow.x, hollow.y])
    beyond = hollow.beyond(spots[:, 0], spots[:, 1]) + 0.95 * piece.radius + 0.6 * hollow.taper
    chosen = np.flatnonzero(beyond <= max(0, beyond.min()))[:rolls]
    spots, rest = spots[chosen], np.full(len(chosen), -hollow.depth)
    if heap:
        others = np.array([(other.x, other.y, other.z, other.radius) for other in heap])
        apart = np.linalg.norm(spots[:, None] - others[:, :2], axis=2) / (0.97 * (others[:, 3] + piece.radius))
        lift = np.sqrt(np.clip(1 - apart**2, 0, 1)) if piece.make.dome else 1.0
        on_top = others[:, 2] + lift * 2 * piece.radius * piece.make.thickness
        rest = np.where(apart < 1, on_top, -hollow.depth).max(axis=1)
    best = int(np.argmin(rest + bowl * beyond[chosen]))
    tilt = np.zeros(2)
    if not piece.make.dome:
        # A disc slopes where it lies on others, and now and then it stands against the wall.
        slope = 0.55 if rng.random() < 0.13 else 0.17 * (rest[best] > -hollow.depth)
        tilt = np.clip(rng.normal(0, 1, 2) * slope, -0.66, 0.66)
    x, y = spots[best].tolist()
    return replace(piece, x=x, y=y, z=float(rest[best]), tilt=(float(tilt[0]), float(tilt[1])))


def settled(heap: Sequence[Piece], hollow: Hollow) -> list[Piece]:
    """The heap after its round pieces have pushed each other aside: none stays on top while the floor has room."""
    if all(piece.z <= -hollow.depth for piece in heap) or not heap[0].make.dome:
        return list(heap)
    radii, flat = np.array([piece.radius for piece in heap]), heap[0].make.thickness
    # Stretched upwards, flat sweets are spheres.
    places = np.array([(piece.x, piece.y, (piece.z + hollow.depth) / flat) for piece in heap])
    touching, probes = 0.97 * (radii + radii[:, None]) * (1 - np.eye(len(heap))), np.array([[0, 1, 0], [0, 0, 1]])
    for fall in np.linspace(0.2, 0, 36) ** 1.3:
        places[:, 2] -= fall * radii
        ways = places[:, None] - places
        apart = np.sqrt((ways * ways).sum(axis=2)) + 1e-6
        places += 0.6 * (ways * (np.maximum(touching - apart, 0) / apart)[..., None]).sum(axis=1)
        beyond = hollow.beyond(places[:, :1] + probes[0], places[:, 1:2] + probes[1])
        through = np.maximum(beyond[:, 0] + 0.95 * radii + 0.6 * hollow.taper, 0)
        places[:, :2] -= (beyond[:, 1:] - beyond[:, :1]) * through[:, None]
        places[:, 2] = np.maximum(places[:, 2], 0)
    rested = zip(heap, places.tolist(), strict=True)
    return [replace(piece, x=x, y=y, z=z * flat - hollow.depth) for piece, (x, y, z) in rested]
