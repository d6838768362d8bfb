"""Decks in which each species is its own creature: from a tenth of a side wide to nearly all, with its own ends."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from referee.robale.tiles import Fragment, Kind, Tile
from simulator.art.ribbons import LENGTH, PX, Borrow, End, body_ribbon, head_ribbon, outlined, tail_ribbon
from simulator.art.spines import BEZIER, INWARD, body_spine, normals_of
from simulator.art.style import Build, Coat
from simulator.art.wild_style import wild_art
from simulator.art.worms import WormArt
from simulator.paint import Rng, any_colour, bright_colour, chance, log_uniform, mix, pick, shade
from vision.arrays import Array, Points
from vision.drawing import Pen

_SHARED_RADIUS = 0.23
"""A head or a tail that shares its tile is drawn no wider."""


@dataclass(frozen=True)
class Creature:
    build: Build
    body: Array
    ends: dict[Kind, list[End]]
    first_drawing: int
    """Species that share their drawings have the same."""
    corner: str
    """`curved`, `elbow` (sharp inside and round outside) or `square`."""
    reach: dict[Kind, float]
    """How far across its tile an end that is alone there goes."""


@dataclass(frozen=True)
class RibbonArt(WormArt):
    creatures: dict[str, Creature] = field(default_factory=dict)

    def has_room(self, tile: Tile) -> bool:
        radii = sorted(self.creatures[each.species].build.radius for each in tile.fragments)
        straight = [each for each in tile.fragments if each.kind is Kind.BODY and sum(each.sides) % 2 == 0]
        if len(straight) == 2:
            return radii[-1] < 0.3
        return len(radii) < 2 or sum(radii[-2:]) < (0.33 if straight or len(radii) > 2 else 0.46)

    def drawing(self, tile: Tile, end: Fragment) -> int:
        return self.creatures[end.species].first_drawing + 2 * self._variant(tile, end) + (end.kind is Kind.TAIL)

    def _variant(self, tile: Tile, end: Fragment) -> int:
        return zlib.crc32(str(tile.upright()).encode()) % len(self.creatures[end.species].ends[end.kind])

    def paint_worms(self, pen: Pen, tile: Tile, rng: Rng) -> Iterator[tuple[Fragment, Array]]:
        lines: list[Points] = []
        shuffled = [tile.fragments[index] for index in rng.permutation(len(tile.fragments))]
        for fragment in sorted(shuffled, key=lambda each: each.kind is not Kind.BODY):
            creature = self.creatures[fragment.species]
            if fragment.kind is Kind.BODY:
                ribbon, line = creature.body, _body_line(fragment, creature, len(shuffled) > 1, rng)
                along, across = _coordinates(line, len(pen.picture), square=creature.corner == "square")
                along += 0.2
            else:
                end = creature.ends[fragment.kind][self._variant(tile, fragment)]
                doors = [0.5 - 0.3 * INWARD[list(each.sides)] for each in shuffled if each is not fragment]
                ribbon, line = end.ribbon, _end_line(fragment, creature, lines + doors, rng)
                along, across = _coordinates(line, len(pen.picture))
                length = float(np.linalg.norm(np.diff(line, axis=0), axis=1).sum())
                if doors and end.radius > _SHARED_RADIUS:
                    across *= 1 + (end.radius / _SHARED_RADIUS - 1) * np.clip(4 * along / length, 0, 1)
                along = LENGTH - (length - along) * max(1, (end.length + 0.06) / length)
            lines.append(line)
            across = (across * (pick(rng, (-1, 1)) if self.seed % 2 else 1) + 0.5) * PX
            layer = cv2.remap(ribbon, along * PX, across, cv2.INTER_LINEAR, borderValue=(0, 0, 0, 255))
            clear = layer[..., 3:] / np.float32(255)
            if self.build.shadow:
                fall = np.column_stack([np.eye(2), np.full(2, self.build.shadow * pen.scale)])
                clear = clear * (0.7 + 0.3 * cv2.warpAffine(clear, fall, clear.shape[:2], borderValue=(1,))[..., None])
            pen.picture[:] = np.minimum(layer[..., :3] + clear * pen.picture, 255)
            yield fragment, layer[..., 3] < 128


def ribbon_art(seed: int, borrow: Borrow | None = None) -> RibbonArt:
    art, rng = wild_art(seed), np.random.default_rng([seed, 3])
    one_drawing, one_width = chance(rng, 0.25), chance(rng, 0.4)
    usual = pick(rng, (rng.uniform(0.05, 0.2), rng.uniform(0.1, 0.25), rng.uniform(0.18, 0.425)))
    coats, creatures = dict(art.coats), {}
    for number, (name, coat) in enumerate(art.coats.items()):
        own = np.random.default_rng([seed, 4, 0 if one_drawing else number])
        other = wild_art(int(own.integers(2**30, 2**31)))
        radius = float(np.clip(usual * (1 if one_width else log_uniform(own, 0.45, 1.9)), 0.05, 0.425))
        build = replace(
            other.build,
            radius=radius,
            pitch=other.build.pitch * max(1, radius / 0.14),
            off_middle=art.build.off_middle,
            wiggle=min(other.build.wiggle, 0.45 - radius) * chance(own, 0.6),
            outline=other.build.outline * chance(own, 0.3),
        )
        build = replace(build, legs=0, hair=0) if chance(own, 0.6) else build
        painted = pick(own, list(other.coats.values()))
        accent = pick(rng, (shade(coat.colour, rng.uniform(0.2, 0.6) * pick(rng, (-1, 1))),) * 2 + (any_colour(rng),))
        colour = coat.colour
        if number == 3 and not one_drawing and chance(rng, 0.15):
            # It differs from the first species by its coat more than by its colour.
            colour, accent = mix(coats[art.species[0]].colour, colour, 0.15), bright_colour(rng)
        face = pick(rng, (colour, colour, colour, shade(colour, rng.uniform(-0.5, 0.5)), any_colour(rng)))
        plain = chance(own, 0.45)
        body, marking = ("smooth", "plain") if plain else (painted.body, painted.marking)
        coats[name] = Coat(colour, accent, body, marking, face)
        creatures[name] = _creature(coats[name], build, 0 if one_drawing else 6 * number, own, borrow)
    ground = replace(art.ground, decoy_count=int(rng.integers(0, 3))) if chance(rng, 0.4) else art.ground
    return RibbonArt(
        seed, "ribbons", coats, art.build, ground, art.back_colour, art.corner_radius, art.medium, creatures
    )


def _creature(coat: Coat, build: Build, first_drawing: int, rng: Rng, borrow: Borrow | None) -> Creature:
    body = body_ribbon(coat, build, rng, borrow)
    rim = rng.uniform(0.008, 0.03) * chance(rng, 0.45), build.ink or shade(coat.colour, -0.5)
    ends = {}
    for kind, paint in ((Kind.HEAD, head_ribbon), (Kind.TAIL, tail_ribbon)):
        drawn = [paint(body, coat, build, rng, borrow) for _ in range(pick(rng, (1, 1, 1, 1, 1, 2, 3)))]
        ends[kind] = [end._replace(ribbon=outlined(end.ribbon, *rim)) for end in drawn]
    reach = {kind: pick(rng, (rng.uniform(0.45, 0.8), rng.uniform(0.6, 0.9), rng.uniform(0.9, 1.02))) for kind in ends}
    corner = pick(rng, ("curved", "curved", "curved", "elbow", "square"))
    return Creature(build, outlined(body, *rim), ends, first_drawing, corner, reach)


def _body_line(body: Fragment, creature: Creature, shared: bool, rng: Rng) -> Points:
    if creature.corner == "curved" or shared:
        return body_spine(body.sides, replace(creature.build, bend=0.28) if shared else creature.build, rng).points
    start, end = 0.5 - 0.52 * INWARD[list(body.sides)]
    return np.concatenate([np.linspace(start, (0.5, 0.5), 16), np.linspace((0.5, 0.5), end, 16)[1:]])


def _end_line(end: Fragment, creature: Creature, others: list[Points], rng: Rng) -> Points:
    inward, sideways = INWARD[end.sides[0]], INWARD[end.sides[0].turned(1)]
    start = 0.5 - 0.52 * inward
    depths = rng.uniform(0.36, 0.62, 5) if others else creature.reach[end.kind] - rng.uniform(0, 0.1, 5)
    swings = rng.uniform(-1, 1, 5) * (0.2 if others else 1.5 * creature.build.wiggle)
    tips = start + depths[:, None] * inward + swings[:, None] * sideways
    gaps = np.linalg.norm(tips[:, None] - np.concatenate(others), axis=2).min(axis=1) if others else depths
    best = int(np.minimum(gaps, 0.2 + 2 * creature.build.radius).argmax())
    return np.asarray(BEZIER @ [start, *(start + np.outer((0.35, 0.65), inward * depths[best])), tips[best]])


def _coordinates(line: Points, px: int, *, square: bool = False) -> tuple[Array, Array]:
    """For each pixel of a tile, how far along this line it lies, and how far to one side."""
    steps = (np.arange(px // 2, dtype=np.float32) + 0.5) / (px // 2)
    right, down = (steps[:, None] - line[:, axis].astype(np.float32) for axis in (0, 1))
    apart = np.abs(right)[None] ** 2 + np.abs(down)[:, None] ** 2
    nearest = apart.argmin(axis=2)
    offsets = np.stack(np.meshgrid(steps, steps), axis=-1) - line[nearest]
    normals = normals_of(line)[nearest]
    ahead, across = offsets[..., 0] * normals[..., 1] - offsets[..., 1] * normals[..., 0], (offsets * normals).sum(-1)
    bent = (nearest > 0) & (nearest < len(line) - 1) & (np.abs(ahead) > 0.04)
    across = np.where(bent, np.sign(across) * np.linalg.norm(offsets, np.inf if square else 2, axis=-1), across)
    along = np.append(0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())[nearest] + ahead
    return cv2.resize(along.astype(np.float32), (px, px)), cv2.resize(across.astype(np.float32), (px, px))
