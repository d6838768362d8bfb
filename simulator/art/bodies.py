"""A worm's body along its spine: its build, its markings, its legs and hair."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from simulator.art.spines import Spine
from simulator.art.style import Build, Coat
from simulator.paint import Rng, mix, ring, shade
from vision.drawing import Colour, Pen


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


def _tube(brush: Brush) -> None:
    """Airbrushed: dark at the rim and lighter towards a line along the back."""
    _smooth(brush)
    for depth in np.linspace(0, 1, 6):
        half, colour = 1 - 0.85 * depth, shade(brush.coat.colour, (depth - 0.55) * (0.4 + brush.build.gloss))
        brush.pen.fill(np.concatenate([brush.spine.edge(half), brush.spine.edge(-half)[::-1]]), colour)


def _ovals(brush: Brush) -> None:
    """Overlapping segments, wider than they are long."""
    pitch = brush.build.pitch * 0.7
    ovals, circle = brush.spine.every(pitch), ring((0, 0), 1, 14)
    for centre, normal, ahead, radius in zip(ovals.points, ovals.normals, ovals.ahead, ovals.radii, strict=True):
        oval = centre + circle[:, :1] * normal * max(radius, 0.02) + circle[:, 1:] * ahead * pitch * 0.85
        brush.pen.fill(oval, shade(brush.coat.colour, brush.rng.uniform(-0.08, 0.08)))
        brush.pen.line(oval, max(0.006, brush.build.outline * 0.7), brush.ink, closed=True)


def _fuzzy(brush: Brush) -> None:
    _smooth(brush)
    roots = brush.spine.every(0.012)
    for tone in (-0.35, 0, 0.3):
        starts = roots.edge(brush.rng.uniform(-1, 1, len(roots.radii)))
        tips = starts + (starts - roots.points) * 0.45 + brush.rng.normal(0, 0.022, starts.shape)
        brush.pen.lines(np.stack([starts, tips], axis=1), 0.008, shade(brush.coat.colour, tone))


def _dabbed(brush: Brush) -> None:
    """Painted in dabs of the coat's colours."""
    _smooth(brush)
    dabs = brush.spine.every(0.025)
    for centre, radius in zip(dabs.edge(brush.rng.uniform(-0.7, 0.7, len(dabs.radii))), dabs.radii, strict=True):
        colour = mix(brush.coat.colour, brush.coat.accent, brush.rng.random() ** 2 * 0.7)
        brush.pen.disc(centre, radius * brush.rng.uniform(0.25, 0.55), shade(colour, brush.rng.uniform(-0.2, 0.25)))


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


def _side_dots(brush: Brush) -> None:
    dots = brush.spine.every(brush.build.pitch)
    for side in (-0.55, 0.55):
        for centre, radius in zip(dots.edge(side), dots.radii, strict=True):
            brush.pen.disc(centre, radius * 0.22, brush.coat.accent)


def _eye_spots(brush: Brush) -> None:
    spots = brush.spine.every(brush.build.pitch * 1.3)
    for centre, radius in zip(spots.points, spots.radii, strict=True):
        brush.pen.disc(centre, radius * 0.5, brush.coat.accent)
        brush.pen.disc(centre, radius * 0.22, brush.ink)


def _belts(brush: Brush, share: float) -> None:
    """Every other segment in the accent, with the chance `share`."""
    cuts = brush.spine.every(brush.build.pitch * 0.8)
    left, right = cuts.edge(1), cuts.edge(-1)
    for i in range(1, len(left) - 1, 2):
        if brush.rng.random() < share:
            brush.pen.fill([left[i], left[i + 1], right[i + 1], right[i]], brush.coat.accent)


def _band(brush: Brush, inner: float, outer: float) -> None:
    brush.pen.fill(np.concatenate([brush.spine.edge(inner), brush.spine.edge(outer)[::-1]]), brush.coat.accent)


BODIES: dict[str, Callable[[Brush], None]] = {
    "smooth": _smooth,
    "beaded": _beads,
    "two-tone": lambda brush: _beads(brush, alternate=True),
    "tube": _tube,
    "ovals": _ovals,
    "fuzzy": _fuzzy,
    "dabbed": _dabbed,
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
    "side dots": _side_dots,
    "eye spots": _eye_spots,
    "belted": lambda brush: _belts(brush, 1),
    "saddled": lambda brush: _belts(brush, 0.25),
    "inked": lambda brush: _rungs(brush, max(0.012, brush.build.outline), 0.15, brush.ink),
    "chevrons": lambda brush: _rungs(brush, brush.build.pitch * 0.22, 0.9, brush.coat.accent),
}
