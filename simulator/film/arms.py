"""An arm reaching over the table. Lengths are in tile sides, and places on the table are complex numbers x + iy."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from referee.robale.tiles import Tile
from simulator.laying import cast_shadows
from simulator.paint import Rng, any_colour, mix, ring, shade
from simulator.view import View
from vision.arrays import Picture, Points
from vision.drawing import Colour, Pen

_PALE, _DARK = (178, 200, 238), (42, 60, 92)
_SHOULDER = 40.0
"""From the fingertips: always out of the picture."""
# Each finger from its knuckle to its tip, as it pinches a tile and as it lets go. The hand points along -x.
_KNUCKLES = np.array([2.5 + 0.6j, 1.55 + 0.52j, 1.45 + 0.14j, 1.5 - 0.24j, 1.7 - 0.58j])
_PINCHING = np.array([0.75 + 0.78j, 0.12 + 0.2j, 0.15 - 0.14j, 0.5 - 0.42j, 0.95 - 0.72j])
_SPREAD = np.array([1.5 + 1.55j, 0.25 + 0.85j, 0.0 + 0.15j, 0.2 - 0.5j, 0.7 - 1.1j])
_PALM = np.array([1.4 + 0.66j, 1.3 + 0j, 1.6 - 0.74j, 2.6 - 0.78j, 3.4 - 0.52j, 3.4 + 0.52j, 2.6 + 0.85j])


@dataclass(frozen=True)
class Actor:
    """Somebody at the table."""

    shoulder: complex
    skin: Colour = (140, 170, 222)
    sleeve: Colour = (150, 85, 50)
    cuff: float = 4.0
    """How far from the fingertips the sleeve begins."""

    @classmethod
    def random(cls, shoulder: complex, rng: Rng) -> "Actor":
        return cls(shoulder, mix(_PALE, _DARK, rng.random()), any_colour(rng), rng.uniform(3.6, 8))


@dataclass(frozen=True)
class Waypoint:
    t: float
    tip: complex
    spread: float = 0
    """0 pinches, 1 is an open hand."""
    carrying: Tile | None = None
    """Until the next waypoint."""


@dataclass(frozen=True)
class Gesture:
    actor: Actor
    waypoints: tuple[Waypoint, ...]

    def at(self, t: float) -> Waypoint | None:
        """Eased between the waypoints; None before the first and after the last."""
        for start, end in pairwise(self.waypoints):
            if start.t <= t < end.t:
                share = (t - start.t) / (end.t - start.t)
                share *= share * (3 - 2 * share)
                spread = start.spread + (end.spread - start.spread) * share
                return Waypoint(t, start.tip + (end.tip - start.tip) * share, spread, start.carrying)
        return None


def draw_arm(picture: Picture, view: View, actor: Actor, pose: Waypoint, light: Colour) -> None:
    """With its shadow. `light` is the room's gain of blue, green and red."""
    outwards = (actor.shoulder - pose.tip) / abs(actor.shoulder - pose.tip)
    # The elbow is where the arm has left the picture; further on, perspective would fold it over.
    elbow = max(actor.cuff + 1, min(_SHOULDER, abs(actor.shoulder - pose.tip) + 2))

    def placed(shape: Points) -> Points:
        on_table = pose.tip + np.asarray(shape) * outwards
        return view.to_pixels(np.stack([on_table.real, on_table.imag], axis=-1))

    def lit(colour: Colour, amount: float = 0) -> Colour:
        blue, green, red = np.minimum(np.multiply(shade(colour, amount), light), 255).tolist()
        return blue, green, red

    def limb(start: float, end: float, near: float, far: float) -> Points:
        return placed(np.array([start + near * 1j, start - near * 1j, end - far * 1j, end + far * 1j]))

    tips = _PINCHING + (_SPREAD - _PINCHING) * pose.spread
    fingers = placed(np.stack([_KNUCKLES, (_KNUCKLES + tips) / 2 + 0.07j * np.sign(tips.imag), tips], axis=1))
    palm, sleeve = placed(_PALM), limb(actor.cuff, elbow, 0.78, 1.15)
    px = float(np.linalg.norm(np.subtract(*placed(np.array([1, 1 + 1j])))))
    forearm = limb(3.2, actor.cuff + 0.1, 0.53, 0.53 + 0.035 * (actor.cuff - 3))
    fall = np.array([0.3, 0.42]) * px
    cast_shadows(picture, [shape + fall for shape in (fingers[:, 2], palm, forearm, sleeve)], 0.3, 0.22 * px)

    pen = Pen(picture)
    pen.lines(fingers, 0.4 * px, lit(actor.skin, -0.28))
    pen.line(palm, 0.1 * px, lit(actor.skin, -0.2), closed=True)
    pen.fill(forearm, lit(actor.skin, -0.06))
    pen.fill(palm, lit(actor.skin))
    pen.lines(fingers, 0.31 * px, lit(actor.skin))
    pen.fill(placed(ring((2.2, 0), 0.45, 12) @ (1.3, 1j)), lit(actor.skin, 0.05))
    for nail in placed(tips + 0.04):
        pen.disc(nail, 0.09 * px, lit(actor.skin, 0.35))
    pen.fill(sleeve, lit(actor.sleeve, -0.18))
    pen.fill(limb(actor.cuff, elbow, 0.5, 0.8), lit(actor.sleeve))
    pen.fill(limb(actor.cuff - 0.05, actor.cuff + 0.5, 0.74, 0.8), lit(actor.sleeve, 0.2))
