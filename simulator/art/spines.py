"""The line that each fragment follows across its tile, which is the unit square."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.robale.tiles import Fragment, Kind, Side, Tile
from simulator.art.style import Build
from simulator.paint import Rng
from vision.arrays import Array, Points

INWARD = np.array([(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)])
"""By side."""
_STEPS = np.linspace(0, 1, 25)
BEZIER = np.column_stack([(1 - _STEPS) ** 3, 3 * _STEPS * (1 - _STEPS) ** 2, 3 * _STEPS**2 * (1 - _STEPS), _STEPS**3])
_OVERHANG = 0.02
"""Worms are printed past the cut, so that they meet across a seam."""


@dataclass(frozen=True)
class Spine:
    points: Points
    normals: Points
    radii: Array

    @property
    def length(self) -> float:
        return float(np.linalg.norm(np.diff(self.points, axis=0), axis=1).sum())

    def edge(self, share: float | Array) -> Points:
        """The line `share` of a radius to one side."""
        return np.asarray(self.points + self.normals * (self.radii * share)[:, None])

    def outline(self, grown: float = 0) -> Points:
        reach = self.normals * (self.radii + grown)[:, None]
        return np.concatenate([self.points + reach, (self.points - reach)[::-1]])

    def every(self, pitch: float) -> "Spine":
        """The same line with its points about `pitch` apart."""
        along = np.concatenate([[0], np.linalg.norm(np.diff(self.points, axis=0), axis=1).cumsum()])
        stops = np.linspace(0, along[-1], max(3, round(along[-1] / pitch) + 1))
        columns = np.column_stack([self.points, self.normals, self.radii]).T
        spaced = np.column_stack([np.interp(stops, along, column) for column in columns])
        return Spine(spaced[:, :2], spaced[:, 2:4], spaced[:, 4])

    @property
    def ahead(self) -> Points:
        return np.column_stack([self.normals[:, 1], -self.normals[:, 0]])


def spines(tile: Tile, build: Build, rng: Rng) -> list[tuple[Fragment, Spine]]:
    """Each fragment with its line, in the order to draw them."""
    bodies = [fragment for fragment in tile.fragments if fragment.kind is Kind.BODY]
    laid = [(bodies[i], body_spine(bodies[i].sides, build, rng)) for i in rng.permutation(len(bodies))]
    ends = [fragment for fragment in tile.fragments if fragment.kind is not Kind.BODY]
    for fragment in sorted(ends, key=lambda end: end.kind is Kind.HEAD):
        others = [spine.points for _, spine in laid]
        others += [(0.5 - INWARD[end.sides[0]] * 0.25)[None] for end in ends if end is not fragment]
        spine = _end(fragment, build, others, rng)
        laid.insert(0 if build.ends_cross and rng.random() < 0.4 else len(laid), (fragment, spine))
    return [(fragment, _bulged(spine, build)) for fragment, spine in laid] if build.bulge else laid


def _bulged(spine: Spine, build: Build) -> Spine:
    fine = spine.every(0.015)
    swell = np.abs(np.cos(np.linspace(0, np.pi * max(1, round(spine.length / build.pitch)), len(fine.radii))))
    return Spine(fine.points, fine.normals, fine.radii * (1 - build.bulge * (1 - swell)))


def _door(side: Side, build: Build, rng: Rng) -> Points:
    sideways = INWARD[side.turned(1)] * rng.uniform(-build.off_middle, build.off_middle)
    return np.asarray(0.5 - INWARD[side] * (0.5 + _OVERHANG) + sideways)


def body_spine(sides: Sequence[Side], build: Build, rng: Rng, lanes: Sequence[float] = (0, 0)) -> Spine:
    """`lanes` moves each end along its side, for games whose worms do not keep to the middle."""
    first, second = sides
    start = _door(first, build, rng) + INWARD[first.turned(1)] * lanes[0]
    end = _door(second, build, rng) + INWARD[second.turned(1)] * lanes[1]
    controls = np.array([start, start + INWARD[first] * build.bend, end + INWARD[second] * build.bend, end])
    wave = np.sin(_STEPS * np.pi * rng.integers(1, 4)) * np.sin(_STEPS * np.pi) * rng.uniform(-1, 1) * build.wiggle
    points = BEZIER @ controls
    points = points + normals_of(points) * wave[:, None]
    return Spine(points, normals_of(points), np.full(len(points), build.radius))


def _end(fragment: Fragment, build: Build, others: list[Points], rng: Rng) -> Spine:
    (side,) = fragment.sides
    inward, sideways = INWARD[side], INWARD[side.turned(1)]
    start = _door(side, build, rng)
    is_head = fragment.kind is Kind.HEAD
    room = build.radius * (build.head_size if is_head else 0.6)
    depths = rng.uniform(0.34 if is_head else 0.42, 0.74 if is_head else 0.85, 8)
    if others:
        # The first try is long enough to cross whatever is in the way, and clear it.
        depths[0] = rng.uniform(0.75, 0.9) if build.ends_cross else depths[0]
        depths[3:] = rng.uniform(0.22 if is_head else 0.3, 0.45, 5)
        depths = np.minimum(depths, 0.32 if is_head else 0.4) if build.tidy else depths
    swings = rng.uniform(-1, 1, 8) * (0.04 + 1.6 * build.wiggle + 0.08 * bool(others))
    tips = np.clip(start + depths[:, None] * inward + swings[:, None] * sideways, room + 0.02, 0.98 - room)
    tip = tips[0]
    if others:
        gaps = np.linalg.norm(tips[:, None] - np.concatenate(others), axis=2).min(axis=1)
        gaps[0] += 0.08 * build.ends_cross
        tip = tips[int(np.argmax(np.minimum(gaps, room + build.radius)))]
    reach = float((tip - start) @ inward)
    elbow = start + inward * reach * 0.7 + sideways * rng.uniform(-1, 1) * build.wiggle * reach * 2
    if build.hook:
        elbow = elbow + (inward * rng.uniform(0, 1.2) + sideways * rng.uniform(-1.5, 1.5)) * build.hook * reach
        elbow = np.clip(elbow, 0.1, 0.9)
    points = BEZIER @ np.array([start, start + inward * reach * 0.4, elbow, tip])
    radii = np.full(len(points), build.radius)
    if not is_head:
        radii *= 1 - build.taper * _STEPS ** rng.uniform(1.3, 3.5)
    return Spine(points, normals_of(points), radii)


def normals_of(points: Points) -> Points:
    ahead = np.gradient(points, axis=0)
    ahead /= np.linalg.norm(ahead, axis=1, keepdims=True) + 1e-9
    return np.column_stack([-ahead[:, 1], ahead[:, 0]])
