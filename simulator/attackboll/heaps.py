"""Where pieces come to rest when they are dropped into a basket one after another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from simulator.attackboll.pieces import Piece
from vision.arrays import Array, Points


@dataclass(frozen=True)
class Hollow:
    """A basket's shape: a superellipse, in pixels."""

    x: float
    y: float
    half_width: float
    half_height: float
    squareness: float = 2.0
    """2 is an ellipse; 12 is all but a rectangle."""
    angle: float = 0.0

    def reach(self, x: Array, y: Array, inset: float = 0.0) -> Array:
        """0 in the middle and 1 on the wall, or `inset` pixels short of it."""
        cos, sin = float(np.cos(self.angle)), float(np.sin(self.angle))
        u, v = x - float(self.x), y - float(self.y)
        along = np.abs(u * cos + v * sin) / float(max(self.half_width - inset, 1))
        across = np.abs(v * cos - u * sin) / float(max(self.half_height - inset, 1))
        return np.asarray(
            ((along + 1e-2) ** self.squareness + (across + 1e-2) ** self.squareness) ** (1 / self.squareness)
        )

    def outline(self, corners: int = 16) -> Points:
        turn = np.linspace(0, 2 * np.pi, corners, endpoint=False) + self.angle
        rays = np.stack([np.cos(turn), np.sin(turn)], axis=1) * self.half_width
        return np.asarray(rays / self.reach(self.x + rays[:, 0], self.y + rays[:, 1])[:, None] + (self.x, self.y))


def drop(
    rng: np.random.Generator, piece: Piece, heap: Sequence[Piece], hollow: Hollow, *, rolls: int, bowl: float = 0.0
) -> Piece:
    """The piece at rest in the lowest of `rolls` random places. `bowl` is how strongly the floor slopes inwards."""
    span = max(hollow.half_width, hollow.half_height)
    spots = rng.uniform(-span, span, (rolls * 6 + 30, 2)) + np.array([hollow.x, hollow.y])
    reach = hollow.reach(spots[:, 0], spots[:, 1], inset=piece.radius * 0.9)
    chosen = np.flatnonzero(reach <= max(1, reach.min()))[:rolls]
    spots, rest = spots[chosen], np.zeros(len(chosen))
    if heap:
        others = np.array([(other.x, other.y, other.z, other.radius) for other in heap])
        apart = np.linalg.norm(spots[:, None] - others[:, :2], axis=2) / (0.97 * (others[:, 3] + piece.radius))
        lift = np.sqrt(np.clip(1 - apart**2, 0, 1)) if piece.make.dome else 1.0
        rest = np.where(apart < 1, others[:, 2] + lift * 2 * piece.radius * piece.make.thickness, 0).max(axis=1)
    best = int(np.argmin(rest + bowl * piece.radius * reach[chosen] ** 2))
    return replace(piece, x=float(spots[best, 0]), y=float(spots[best, 1]), z=float(rest[best]))
