"""A scene with depth: each pixel's colour, height and slope, lit afterwards so that everything shades everything."""

from copy import copy
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from simulator.attackboll.heaps import Hollow
from simulator.attackboll.pieces import Piece, skin
from vision.arrays import Array, Points

NOBODY, COVERED = -1, -2
"""In a map of owners: no piece shows at this pixel, or a hand or a spade does."""
Part = tuple[slice, slice]


@dataclass(frozen=True)
class Lamp:
    directions: Array
    """n × 3 unit vectors towards the lights. The first is the strongest, and pieces cast shadows in it."""
    ambient: float = 0.4
    """The share of the light that comes from all around."""
    spot: float = 40.0
    """Phong's exponent: the larger, the smaller the highlights."""
    softness: float = 0.15
    """Width of a shadow's edge, over its distance from what casts it."""
    bounce: float = 0.2
    """The share of the light from all around that reaches the bottom of any well."""
    glare: float = 1.0
    """How much brighter than usual its highlights are, as of a bare bulb in a dim room."""
    glow: float = 0.0
    """How much of their own colour walls and pieces throw into the shadows beside them."""
    polish: float = 0.0
    """How much of a piece the floor mirrors."""


class Relief:
    """`lean` is how far a thing moves in the picture for each pixel that it rises: the camera's tilt."""

    def __init__(self, albedo: Array, lean: Points | None = None) -> None:
        self.lean = np.zeros(2) if lean is None else lean
        self.albedo = albedo.astype(np.float32)
        shape = albedo.shape[:2]
        self.owners = np.full(shape, NOBODY, np.int8)
        self._height, self._normal_x, self._normal_y, self._gloss = np.zeros((4, *shape), np.float32)
        self._x, self._y = np.arange(shape[1], dtype=np.float32)[None], np.arange(shape[0], dtype=np.float32)[:, None]
        self._hollows: tuple[Hollow, ...] = ()
        self._pieces: tuple[Piece, ...] = ()
        self._covers: tuple[tuple[Array, float], ...] = ()

    def part(self, about: Part = np.s_[:, :]) -> Self:
        """A copy of a part, in which places keep their coordinates."""
        part = copy(self)
        for name in ("albedo", "owners", "_height", "_normal_x", "_normal_y", "_gloss"):
            setattr(part, name, getattr(self, name)[about].copy())
        part._x, part._y = self._x[:, about[1]], self._y[about[0]]
        return part

    def shown_at(self, piece: Piece) -> Points:
        return np.asarray(np.array([piece.x, piece.y]) + self.lean * piece.middle_z)

    def about(self, middle: Points, reach: float) -> Part:
        left, top = (middle - reach - (self._x[0, 0], self._y[0, 0])).tolist()
        return np.s_[
            max(int(top), 0) : max(int(top + 2 * reach) + 2, 0), max(int(left), 0) : max(int(left + 2 * reach) + 2, 0)
        ]

    def sink(self, hollow: Hollow, floor: Array, wall: Array, rim: Array, rim_px: float) -> None:
        """Cut a well. `floor` is a colour, or a picture of the scene's size; `wall` and `rim` are colours.

        With an empty `wall`, the floor runs up the sides.
        """
        about = self.about(np.array([hollow.x, hollow.y]), np.hypot(hollow.half_width, hollow.half_height) + rim_px)
        x, y, (sink_x, sink_y) = self._x[:, about[1]], self._y[about[0]], (self.lean * hollow.depth).tolist()
        top, bottom = hollow.beyond(x, y), hollow.beyond(x + sink_x, y + sink_y) + float(hollow.taper)
        down = np.clip(-top / np.maximum(bottom - top, 1e-3), 0, 1)
        down[bottom < 0] = 1
        inside, walled = np.clip(0.5 - top, 0, 1), np.clip(bottom / (1 + 0.3 * float(hollow.taper)) + 0.5, 0, 1)
        albedo = self.albedo[about]
        _mix(albedo, rim.astype(np.float32), np.clip(float(rim_px) - top, 0, 1)[..., None] * (rim_px > 0))
        _mix(albedo, (floor[about] if floor.ndim > 1 else floor).astype(np.float32), inside[..., None])
        if wall.size:
            _mix(albedo, wall.astype(np.float32), (inside * walled)[..., None])
        self._height[about] -= float(hollow.depth) * down * inside
        steep = float(hollow.depth / np.hypot(hollow.depth, hollow.taper + 1e-3))
        rounded = 0.6 * np.clip(1 - np.abs(top) / (1 + 0.2 * float(rim_px)), 0, 1)
        slope = np.maximum(inside * walled * steep, rounded) / -8
        self._normal_x[about] += slope * cv2.Sobel(top, -1, 1, 0)
        self._normal_y[about] += slope * cv2.Sobel(top, -1, 0, 1)
        self._hollows += (hollow,)

    def lay(self, piece: Piece, owner: int = 0) -> int:
        """Paint a piece over those laid before, and give the pixels that it would take if nothing hid it."""
        middle, radius = self.shown_at(piece), float(piece.radius)
        about = self.about(middle, 1.15 * radius)
        self._pieces += (piece,)
        if not self.owners[about].size:
            return 0
        u, v = (self._x[:, about[1]] - float(middle[0])) / radius, (self._y[about[0]] - float(middle[1])) / radius
        seen = skin(piece, u, v, self.lean, self.albedo[about])
        # Only the field and the walls can stand before it.
        hidden = np.clip((self._height[about] - seen.height) / 2, 0, 1) * (self.owners[about] == NOBODY)
        alpha = seen.alpha * (1 - hidden)
        self._cover(about, alpha, seen.albedo, seen.normal_x, seen.normal_y, float(piece.make.gloss))
        self._height[about][alpha > 0.5], self.owners[about][alpha > 0.5] = seen.height[alpha > 0.5], owner
        return int(np.count_nonzero(seen.alpha > 0.5))

    def hold(self, mask: Array, albedo: Array, height: float, round_px: float, gloss: float = 0.05) -> None:
        """Paint a finger or a spade, given as an 8-bit mask, whose edge is rounded over this many pixels."""
        inward = cv2.GaussianBlur(cv2.distanceTransform(mask // 128, cv2.DIST_L2, 3).clip(0, 99), (3, 3), 0)
        slope = np.clip(1 - inward / float(round_px), 0, 1) / -8
        normal_x, normal_y = slope * cv2.Sobel(inward, -1, 1, 0), slope * cv2.Sobel(inward, -1, 0, 1)
        alpha = mask / np.float32(255)
        self._cover(np.s_[:, :], alpha, albedo.astype(np.float32), normal_x, normal_y, gloss)
        self._height[mask > 127], self.owners[mask > 127] = height, COVERED
        self._covers += ((alpha, height),)

    def overshadow(self, mask: Array, height: float) -> None:
        """Hold a thing, given as an 8-bit mask, out of the camera's sight: only its shadow shows."""
        self._covers += ((mask / np.float32(255), height),)

    def lit(self, lamp: Lamp) -> Array:
        """Linear light. The open field comes out in its own colour."""
        height, normal_x, normal_y = self._height, self._normal_x, self._normal_y
        up = np.sqrt(np.maximum(1 - normal_x * normal_x - normal_y * normal_y, 0))
        x, y, depth = self._x - float(self.lean[0]) * height, self._y - float(self.lean[1]) * height, -height
        shares = 0.45 ** np.arange(len(lamp.directions))
        direct, shine = np.zeros_like(up), np.zeros_like(up)
        for index, (to_x, to_y, to_z) in enumerate(lamp.directions.tolist()):
            # Where each pixel's way to the lamp crosses the field's plane.
            cross_x, cross_y = x + to_x / to_z * depth, y + to_y / to_z * depth
            seen = np.full_like(up, shares[index] / shares.sum())
            if self._hollows:
                beyond = np.minimum.reduce([hollow.beyond(cross_x, cross_y) for hollow in self._hollows])
                seen *= np.where(depth > 1, np.clip(0.5 - beyond / (1 + float(lamp.softness) * np.abs(depth)), 0, 1), 1)
            if not index:
                seen *= self._unshaded(cross_x, cross_y, to_x / to_z, to_y / to_z, float(lamp.softness))
            direct += seen * np.maximum(normal_x * to_x + normal_y * to_y + up * to_z, 0) / to_z
            mirrored = (normal_x * to_x + normal_y * to_y + up * (to_z + 1)) / (2 + 2 * to_z) ** 0.5
            shine += (0.05 + seen) * np.exp(np.clip((mirrored - 1) * float(lamp.spot), -20, 0))
        sky = self._open_sky(x, y, float(lamp.bounce))
        around = sky * (0.55 + 0.45 * up)
        shine *= float(lamp.glare)
        # A broad highlight spreads the same light more thinly.
        white = self._gloss * (shine * float(min(1.5, lamp.spot / 100)) + around * (0.012 + 0.06 * (1 - up) ** 3))
        light = float(lamp.ambient) * around + float(1 - lamp.ambient) * direct
        return np.asarray(self._bounced(self.albedo * light[..., None], sky, lamp) + white[..., None])

    def _bounced(self, light: Array, sky: Array, lamp: Lamp) -> Array:
        radius, pieces = float(self._pieces[0].radius) if self._pieces else 10.0, (self.owners >= 0)[..., None]
        if lamp.glow:
            near = cv2.GaussianBlur(light * (pieces + np.float32(0.3) * (1 - sky[..., None])), (0, 0), 0.5 * radius)
            light = light + float(lamp.glow) * self.albedo * near
        if lamp.polish and self._pieces:
            below = np.c_[np.eye(2), -2 * radius * self._pieces[0].make.thickness * self.lean]
            mirrored = cv2.blur(cv2.warpAffine(light * pieces, below, sky.shape[::-1]), (3, 3))
            light = light + float(lamp.polish) * mirrored * (self.owners == NOBODY)[..., None]
        return light

    def _cover(self, about: Part, alpha: Array, albedo: Array, normal_x: Array, normal_y: Array, gloss: float) -> None:
        _mix(self.albedo[about], albedo, alpha[..., None])
        # A slope half way between two things would catch the light as a bright fringe.
        solid = alpha > 0.5
        np.copyto(self._normal_x[about], normal_x, where=solid)
        np.copyto(self._normal_y[about], normal_y, where=solid)
        self._gloss[about][solid] = gloss

    def _unshaded(self, cross_x: Array, cross_y: Array, run_x: float, run_y: float, softness: float) -> Array:
        seen = np.ones_like(cross_x)
        for piece in self._pieces:
            z, radius = float(piece.middle_z), float(piece.radius)
            about = self.about(self.shown_at(piece), 3.5 * radius)
            drop = z - self._height[about]
            away = np.hypot(cross_x[about] - float(piece.x - run_x * z), cross_y[about] - float(piece.y - run_y * z))
            edge = np.clip(0.5 + (radius * float(piece.squash) ** 0.5 - away) / (1 + softness * np.abs(drop)), 0, 1)
            seen[about] *= 1 - edge * np.clip(drop, 0, 1) * float(1 - 0.5 * piece.make.glass)
        for alpha, z in self._covers:
            soft = cv2.blur(alpha, (int(1 + softness * z) | 1,) * 2)
            at_x, at_y = cross_x + float(run_x * z - self._x[0, 0]), cross_y + float(run_y * z - self._y[0, 0])
            seen *= 1 - cv2.remap(soft, at_x, at_y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) * (self._height < z)
        return seen

    def _open_sky(self, x: Array, y: Array, bounce: float) -> Array:
        """The share of the light from all around that gets past the walls and the neighbouring pieces."""
        sky, depth = np.ones_like(x), np.maximum(-self._height, 0)
        if self._hollows:
            half = float(min(self._hollows[0].half_width, self._hollows[0].half_height))
            beyond = np.minimum.reduce([hollow.beyond(x, y) for hollow in self._hollows])
            by_wall = np.clip(1 + beyond / (1 + 0.6 * depth), 0, 1) * np.minimum(depth / 4, 1)
            sky = bounce + (1 - bounce) * (1 - 0.45 * by_wall) / (1 + (depth / half) ** 2)
        if self._pieces:
            radius = float(self._pieces[0].radius)
            near = np.minimum(self._height, 3 * radius)
            for reach in (0.15 * radius, 0.5 * radius):
                sky *= 1 - 0.45 * np.clip((cv2.GaussianBlur(near, (0, 0), reach) - near) / reach, 0, 1)
        return sky


def _mix(under: Array, over: Array, alpha: Array) -> None:
    under += (over - under) * alpha
