"""A worm's body along its spine: its build, its markings, its legs and hair."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from simulator.art.spines import Spine
from simulator.art.style import Build, Coat
from simulator.paint import Colour, Pen, Rng, shade


@dataclass(frozen=True)
class Brush:
    """All that is needed to draw one fragment."""

    pen: Pen
    spine: Spine
    coat: Coat
    build: Build
    rng: Rng

    @property
    def ink(self) -> Colour:
        return self.build.ink or shade(self.coat.colour, -0.55)

    def ball(self, centre: np.ndarray, radius: float, colour: Colour) -> None:
        if self.build.outline:
            self.pen.disc(centre, radius + self.build.outline, self.ink)
        self.pen.disc(centre, radius, shade(colour, -0.5 * self.build.gloss))
        if self.build.gloss:
            self.pen.disc(centre - radius * 0.1, radius * 0.78, colour)
            self.pen.disc(centre - radius * 0.3, radius * 0.3, shade(colour, self.build.gloss))


def draw_body(brush: Brush) -> None:
    _limbs(brush)
    BODIES[brush.coat.body](brush)
    MARKINGS[brush.coat.marking](brush)


def _limbs(brush: Brush) -> None:
    build = brush.build
    for side in (-1, 1):
        if build.legs:
            hips = brush.spine.every(max(build.pitch, 0.1))
            feet = hips.edge(side) + hips.normals * side * build.legs
            brush.pen.lines(np.stack([hips.points, feet], axis=1), 0.012 + 0.25 * build.legs, brush.ink)
        if build.hair:
            roots = brush.spine.every(0.03)
            tips = roots.edge(side) + roots.normals * side * build.hair
            tips += brush.rng.normal(0, build.hair * 0.35, tips.shape)
            brush.pen.lines(np.stack([roots.points, tips], axis=1), 0.004, build.ink or brush.coat.accent)


def _smooth(brush: Brush) -> None:
    pen, spine, build, colour = brush.pen, brush.spine, brush.build, brush.coat.colour
    if build.outline:
        pen.fill(spine.outline(build.outline), brush.ink)
        pen.disc(spine.points[-1], spine.radii[-1] + build.outline, brush.ink)
    rim = shade(colour, -0.5 * build.gloss)
    pen.disc(spine.points[-1], spine.radii[-1], rim)
    pen.fill(spine.outline(), rim)
    if build.gloss:
        pen.fill(np.concatenate([spine.edge(0.68), spine.edge(-0.68)[::-1]]), colour)
        pen.fill(np.concatenate([spine.edge(0.35), spine.edge(0.05)[::-1]]), shade(colour, build.gloss * 0.7))


def _beads(brush: Brush, alternate: bool = False) -> None:
    beads = brush.spine.every(min(brush.build.pitch, brush.build.radius * 1.7))
    for i, (centre, radius) in enumerate(zip(beads.points, beads.radii, strict=True)):
        colour = brush.coat.accent if alternate and i % 2 else brush.coat.colour
        brush.ball(centre, max(radius, 0.035), colour)


def _blocks(brush: Brush) -> None:
    blocks = brush.spine.every(brush.build.pitch)
    for centre, normal, ahead, radius in zip(blocks.points, blocks.normals, blocks.ahead, blocks.radii, strict=True):
        across, along = normal * max(radius, 0.03), ahead * brush.build.pitch * 0.55
        box = [centre + across + along, centre + across - along, centre - across - along, centre - across + along]
        brush.pen.fill(box, shade(brush.coat.colour, brush.rng.uniform(-0.12, 0.12)))
        brush.pen.line(box, 0.01, brush.ink, closed=True)


def _crayon(brush: Brush) -> None:
    strokes = brush.spine.every(0.022)
    swing = np.where(np.arange(len(strokes.points)) % 2, 1.0, -1.0) * brush.rng.uniform(0.8, 1.1, len(strokes.points))
    brush.pen.line(strokes.edge(swing), 0.028, brush.coat.colour)
    for side in (-1, 1):
        brush.pen.line(brush.spine.edge(side), 0.016, shade(brush.coat.colour, -0.3))


def _rungs(brush: Brush, width: float, bow: float, colour: Colour) -> None:
    rungs = brush.spine.every(brush.build.pitch)
    middles = rungs.points + rungs.ahead * (rungs.radii * bow)[:, None]
    reach = max(0.3, 1 - 0.6 * width / brush.build.radius)
    brush.pen.lines(np.stack([rungs.edge(reach), middles, rungs.edge(-reach)], axis=1), width, colour)


def _spots(brush: Brush, scatter: float, size: float) -> None:
    spots = brush.spine.every(brush.build.pitch * (1 - 0.6 * scatter))
    centres = spots.edge(brush.rng.uniform(-scatter, scatter, len(spots.points)))
    for centre, radius in zip(centres, spots.radii, strict=True):
        brush.pen.disc(centre, radius * size, brush.coat.accent)


def _band(brush: Brush, inner: float, outer: float) -> None:
    brush.pen.fill(np.concatenate([brush.spine.edge(inner), brush.spine.edge(outer)[::-1]]), brush.coat.accent)


BODIES: dict[str, Callable[[Brush], None]] = {
    "smooth": _smooth,
    "beaded": _beads,
    "two-tone": lambda brush: _beads(brush, alternate=True),
    "blocks": _blocks,
    "crayon": _crayon,
}
MARKINGS: dict[str, Callable[[Brush], None]] = {
    "plain": lambda brush: None,
    "ringed": lambda brush: _rungs(brush, 0.01, 0.25, shade(brush.coat.colour, -0.35)),
    "striped": lambda brush: _rungs(brush, brush.build.pitch * 0.3, 0.1, brush.coat.accent),
    "spotted": lambda brush: _spots(brush, 0, 0.38),
    "freckled": lambda brush: _spots(brush, 0.65, 0.2),
    "lined": lambda brush: _band(brush, -0.16, 0.16),
    "bellied": lambda brush: _band(brush, 0.5, 0.95),
    "chevrons": lambda brush: _rungs(brush, brush.build.pitch * 0.22, 0.9, brush.coat.accent),
}
