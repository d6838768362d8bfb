"""Hands, spades and the ball in play: each is painted once, and then moved over a film's frames."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulator.attackboll.pieces import Piece
from simulator.attackboll.prints import GAMMA, clouds, develop, random_colour, random_print, stamp
from simulator.attackboll.relief import Lamp, Relief
from vision.arrays import Array, Picture, Points

MOST_EXPOSURES = 5
"""Motion blur is the mean of up to so many sharp drawings."""


@dataclass(frozen=True, eq=False)
class Sprite:
    """A pose is x, y, the direction of the sprite's foot in radians, and its scales across and along."""

    pixels: Array
    """Blue, green and red, each multiplied by the opacity; and the opacity."""
    pivot: Points

    @classmethod
    def of(cls, light: Array, alpha: Array, pivot: Points) -> "Sprite":
        return cls(np.dstack([develop(light) * alpha[..., None], 255 * alpha]).astype(np.uint8), pivot)

    def draw(self, picture: Picture, poses: Array, *, light: float = 1.0, within: Array | None = None) -> None:
        """`poses` are those that it has while the shutter is open. `within` is a mask of where it can show."""
        blur = float(np.linalg.norm(poses[-1, :2] - poses[0, :2]))
        count = min(1 + int(blur / 2), MOST_EXPOSURES, len(poses))
        maps = [self.map(poses[int((index + 0.5) * len(poses) / count)]) for index in range(count)]
        height, width = self.pixels.shape[:2]
        box = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)]).T
        corners = np.hstack([maps[0] @ box, maps[-1] @ box])
        low, high = np.clip([corners.min(axis=1), corners.max(axis=1) + 2], 0, picture.shape[1::-1]).astype(int)
        if (high <= low).any():
            return
        layer = np.zeros((*(high - low)[::-1], 4), np.uint8)
        for index, each in enumerate(maps):
            each[:, 2] -= low
            sharp = cv2.warpAffine(self.pixels, each, (high - low).tolist())
            layer = cv2.addWeighted(layer, index / (index + 1), sharp, 1 / (index + 1), 0) if index else sharp
        about = np.s_[low[1] : high[1], low[0] : high[0]]
        if within is not None:
            layer *= within[about][..., None]
        clear = cv2.cvtColor(255 - cv2.extractChannel(layer, 3), cv2.COLOR_GRAY2BGR)
        under = cv2.multiply(picture[about], clear, scale=1 / 255)
        picture[about] = cv2.addWeighted(under, 1, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), light, 0)

    def map(self, pose: Array) -> Array:
        """From its pixels to the picture's."""
        x, y, angle, across, along = pose[:5].tolist()
        cos, sin = np.cos(angle), np.sin(angle)
        turn = np.array([[sin * across, cos * along], [-cos * across, sin * along]])
        return np.column_stack([turn, (x, y) - turn @ self.pivot])

    def opacity(self, poses: Array, points: Points) -> Array:
        """From 0 to 1, for n poses, at n × m or 1 × m places in the picture."""
        x, y, angle, across, along = poses[:, :5].T[..., None].astype(np.float32)
        right, down = points[..., 0].astype(np.float32) - x, points[..., 1].astype(np.float32) - y
        cos, sin, (pivot_x, pivot_y) = np.cos(angle), np.sin(angle), self.pivot.tolist()
        u, v = (right * sin - down * cos) / across + pivot_x, (right * cos + down * sin) / along + pivot_y
        return np.asarray(cv2.remap(self.pixels, u, v, cv2.INTER_NEAREST)[..., 3] / np.float32(255))


def random_hand(rng: np.random.Generator, finger_px: float, sleeve: Array, tint: Array, *, grips: bool) -> Sprite:
    """A hand of any skin, with its arm. The pivot is between the tips of the thumb and the first finger."""
    bend, spread = rng.uniform(0.45, 1), rng.uniform(0, 0.18 if grips else 0.3)
    knuckle, wrist, cuff = 3.8 * bend + 0.6, 3.8 * bend + 5.2, rng.choice([0.5, 2, 4, 6])
    # Each is a limb's two ends, its radius and its height, in finger widths.
    limbs = [((-0.5, 0.3), (-1.7, knuckle * 0.7), 0.55, 0.2), ((-1.7, knuckle * 0.7), (0, wrist - 1.2), 0.75, 0.2)]
    for finger in range(4):
        base = np.array([finger * 1.02 + 0.1, knuckle + abs(finger - 1) * 0.25])
        length = knuckle * (1 - 0.1 * abs(finger - 1)) * rng.uniform(0.6 if grips and finger else 0.9, 1.05)
        tip = base + length * np.array([spread * (finger - 1) - 0.25 * grips * (finger - 0.5) / 2, -1])
        joint = (base + tip) / 2 + (rng.uniform(0, 0.35), 0)
        limbs += [(tuple(tip), tuple(joint), 0.45, 0.3), (tuple(joint), tuple(base), 0.52, 0.45)]
    limbs += [((x, knuckle + 1), (1 + x / 3, wrist - 1), 1.35, 0) for x in (0.7, 2.4)]
    limbs += [((1.5, wrist - 1), (1.5, 34), 1.75, -0.2), ((1.5, wrist + cuff + 2), (1.5, 34), rng.uniform(2, 2.8), 0)]
    pivot, shape = np.array([3, 1.2]) * finger_px, (int((wrist + cuff + 4) * finger_px), int(9 * finger_px))
    height, owner = np.zeros(shape, np.float32), np.full(shape, -1, np.int8)
    for index, (start, end, radius, z) in enumerate(limbs):
        ends, reach = np.array([start, end]) * finger_px + pivot, float(radius * finger_px)
        low = np.maximum(ends.min(axis=0) - reach, 0).astype(int)
        about = np.s_[low[1] : int(ends[:, 1].max() + reach) + 1, low[0] : int(ends[:, 0].max() + reach) + 1]
        first, last = (ends - low).astype(int).tolist()
        axis = cv2.line(np.ones(height[about].shape, np.uint8), first, last, (0,))
        bulge = reach**2 - cv2.distanceTransform(axis, cv2.DIST_L2, 3) ** 2
        own = np.where(bulge > 0, np.sqrt(np.abs(bulge)) + (z + 0.3) * finger_px, 0)
        owner[about][own > height[about]] = index
        np.maximum(height[about], own, out=height[about])
    tone = np.exp(rng.uniform(-2.3, 0.15))
    skin = np.array([0.33, 0.45, 0.75]) ** (1 - 0.25 * np.log(tone)) * tone * np.exp(rng.normal(0, 0.08, 3))
    albedo = np.array([skin * tint, sleeve * tint], np.float32)[(owner == len(limbs) - 1).astype(int)]
    for tip, *_ in limbs[0:10:2]:
        nail = (np.array(tip) * finger_px + pivot).astype(int).tolist()
        cv2.circle(albedo, nail, int(0.27 * finger_px), ((skin * 0.9 + 0.08 * tone**0.3) * tint).tolist(), -1)
    smooth = cv2.GaussianBlur(height, (0, 0), 0.08 * finger_px)
    across, down = (cv2.Sobel(smooth, -1, *order) / 8 for order in ((1, 0), (0, 1)))
    to_x, to_y = rng.normal(0, 0.5, 2).tolist()
    facing = np.maximum(1 + across * to_x + down * to_y, 0) / np.sqrt(1 + across * across + down * down)
    ambient = float(rng.uniform(0.1, 0.6))
    shade = (ambient + (1 - ambient) * facing) * np.exp(0.08 * clouds(rng, shape, 30, 9)[..., 0])
    # Little light gets between the fingers, and the dark specks that this leaves are no balls.
    sunken = np.maximum(cv2.GaussianBlur(height, (0, 0), 0.3 * finger_px) - height, 0) / finger_px
    shade *= np.exp(-rng.uniform(0, 7) * sunken)
    hand = Sprite.of(albedo * shade[..., None], cv2.blur((owner >= 0).astype(np.float32), (2, 2)), pivot)
    return Sprite(cv2.copyMakeBorder(hand.pixels, 0, int(20 * finger_px), 0, 0, cv2.BORDER_REPLICATE), pivot)


def random_spade(rng: np.random.Generator, width: float, handle: float, colour: Array, tint: Array) -> Sprite:
    """A square, round or pointed blade, plain or printed, whose middle is the pivot."""
    half, kind = width / 2, rng.random()
    pivot = np.full(2, 1.5 * half + 2)
    shape = (int(pivot[1] + half + handle + 2), int(2 * pivot[0]))
    if kind < 0.55:
        corners = np.array([(-rng.uniform(0.7, 1), -1), (rng.uniform(0.7, 1), -1), (1, 1), (-1, 1)])
    else:
        turns = np.linspace(0, 2 * np.pi, rng.choice([4, 5, 6, 24, 24]), endpoint=False)
        corners = np.c_[np.sin(turns), -np.cos(turns)] / np.cos(np.pi / len(turns)) ** 0.8
    blade = (pivot + corners * half * (1, rng.uniform(0.95, 1.15))).astype(np.int32)
    mask = cv2.fillPoly(np.zeros(shape, np.uint8), [blade], (255,), cv2.LINE_AA)
    foot, grip = pivot.astype(int).tolist(), max(int(min(width, 2 * handle) * rng.uniform(0.12, 0.35)), 1)
    cv2.line(mask, foot, (foot[0], shape[0] - 2), (255,), grip, cv2.LINE_AA)
    albedo = np.full((*shape, 3), colour, np.float32) * np.exp(rng.uniform(0, 0.15) * clouds(rng, shape, 3, 3))
    if rng.random() < 0.5:
        edge = (colour * np.exp(rng.normal(0, 0.5))).tolist()
        cv2.polylines(albedo, [np.roll(blade, -1, axis=0)], False, edge, max(int(width / 7), 1))
    if width > 1.6 * handle and rng.random() < 0.7:
        if rng.random() < 0.4:
            cv2.circle(albedo, foot, int(half * rng.uniform(0.45, 0.8)), random_colour(rng).tolist(), -1)
        for _ in range(rng.integers(1, 3)):
            stamp(albedo, random_print(rng, shape, pivot + rng.normal(0, half / 4, 2), half / 2), random_colour(rng))
    return Sprite.of(albedo * tint, mask / np.float32(255), pivot)


def ball_sprite(ball: Piece, lamp: Lamp, tint: Array) -> Sprite:
    """With the small shadow that it throws on whatever it lies on. It is upright when its foot points down."""
    side = 2 * int(1.6 * ball.radius) + 1
    pivot = np.full(2, side // 2, float)
    relief = Relief(np.full((side, side, 3), ball.colour * 0.5))
    relief.lay(replace(ball, x=pivot[0], y=pivot[1]))

    def disc(middle: Points, softness: float) -> Array:
        away = np.hypot(*(np.indices((side, side))[::-1] - middle[:, None, None]))
        return np.asarray(np.clip((ball.radius - away) / softness + 0.5, 0, 1), np.float32)

    sprite = Sprite.of(relief.lit(lamp) * tint, disc(pivot, 1), pivot)
    shadow = disc(pivot - lamp.directions[0, :2] * ball.radius * ball.make.thickness, ball.radius / 3)
    darkening = 1 - lamp.ambient ** (1 / GAMMA)
    sprite.pixels[..., 3] += (darkening * shadow * (255 - sprite.pixels[..., 3])).astype(np.uint8)
    return sprite
