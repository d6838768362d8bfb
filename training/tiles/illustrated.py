"""Decks made of illustrators' art: painted and photographic grounds, and worms with drawn faces and coats."""

from collections.abc import Callable
from dataclasses import dataclass, fields

import cv2
import numpy as np

from simulator.art import WormArt, ribbon_art
from simulator.art.bodies import Brush
from simulator.art.grounds import UNIT_SQUARE
from simulator.art.other_games import photo_crop
from simulator.art.ribbon_style import RibbonArt
from simulator.paint import Rng, any_colour, chance, mottle, noise, pick, ring, shade
from training.tiles.library import Library, Sprite, dyed, recoloured, sized, stamp
from vision.arrays import Picture
from vision.drawing import WHITE, Colour, Pen, flat

Backdrop = Callable[[int, Rng], Picture]
"""Draws one tile's ground, so many pixels a side."""


def backdrop(library: Library, rng: Rng, colour: Colour | None = None) -> Backdrop:
    """One deck's ground. Some are alike on every tile, and some hold a grid finer than the tiles' or at 45°."""
    base = colour or pick(rng, (shade(any_colour(rng), 0.88), any_colour(rng), any_colour(rng)))
    kind = pick(rng, ("flat", "flat", "flat", "painted", "photo", "photo", "strewn", "strewn", "ruled", "glow"))
    photo, share, other = pick(rng, library.photos), rng.uniform(0.25, 0.9 - 0.25 * bool(colour)), any_colour(rng)
    things = [recoloured(pick(rng, library.things), rng) for _ in range(3)]
    things = [dyed(each, shade(base, rng.uniform(-0.4, 0.4))) for each in things] if chance(rng, 0.6) else things
    size, count, across = rng.uniform(0.1, 0.3), int(rng.integers(3, 11)), int(rng.integers(2, 6))
    diagonal, rule = chance(rng, 0.5), rng.uniform(0.005, 0.03)
    frame = rng.uniform(0.01, 0.09) * chance(rng, 0.14)
    inset = rng.uniform(0, 0.07) * chance(rng, 0.5)
    emblem = rng.uniform(0.15, 0.45) * (colour is None and chance(rng, 0.25))
    seed = int(rng.integers(2**31)) if chance(rng, 0.4) else None

    def draw(px: int, rng: Rng) -> Picture:
        rng = rng if seed is None else np.random.default_rng(seed)
        pen = Pen(flat(px, px, base), px)
        if kind == "painted":
            pen.picture = mottle(pen.picture, noise(rng, px, px, 3 * across, 25) * 0.1 + noise(rng, px, px, 4) * 0.08)
        elif kind == "photo":
            detail = np.ascontiguousarray(photo[rng.integers(60) :, rng.integers(60) :][::2, ::2])
            crop = photo_crop(rng, detail, px, px, recolour=False)
            pen.picture = cv2.addWeighted(crop, share, pen.picture, 1 - share, 0)
        elif kind == "strewn":
            for at in rng.uniform(0, px, (count, 2)):
                thing = pick(rng, things)
                stamp(pen.picture, thing, at, sized(thing, size * px), rng.uniform(0, 360))
        elif kind == "ruled":
            steps = np.arange(-across, across + 1) / across
            lines = np.array([[(step, 0), (step + diagonal, 1)] for step in steps])
            crossing = np.array([1, 0]) + lines * (-1, 1) if diagonal else lines[..., ::-1]
            pen.lines(np.concatenate([lines, crossing]), rule, other if share > 0.7 else shade(base, -0.25))
        elif kind == "glow":
            pen.fill(ring((0.5, 0.5), 0.45, 12), shade(base, share - 0.4))
            pen.picture = cv2.blur(pen.picture, (px // 3, px // 3))
        if frame:
            pen.line(inset + UNIT_SQUARE * (1 - 2 * inset), 2 * frame, WHITE if share < 0.4 else other, closed=True)
        if emblem:
            stamp(pen.picture, things[0], np.full(2, px / 2), sized(things[0], emblem * px))
        return pen.picture

    return draw


@dataclass(frozen=True)
class IllustratedArt(WormArt):
    """A drawn deck, some of whose parts an illustrator has replaced."""

    scenery: Backdrop | None = None
    faces: dict[Colour, Sprite] | None = None
    beads: dict[Colour, Sprite] | None = None
    """By the colour of the coat."""

    @classmethod
    def of(cls, art: WormArt, library: Library, rng: Rng) -> "IllustratedArt":
        colours, bead = [coat.colour for coat in art.coats.values()], pick(rng, library.things)
        faces = {colour: dyed(pick(rng, library.faces), colour, pick(rng, (0, 0.5, 0.85))) for colour in colours}
        varied = chance(rng, 0.5)
        beads = {colour: dyed(pick(rng, library.things) if varied else bead, colour, 0.9) for colour in colours}
        return cls(
            **{each.name: getattr(art, each.name) for each in fields(WormArt)},
            scenery=backdrop(library, rng, art.ground.colour) if chance(rng, 0.6) else None,
            faces=faces if chance(rng, 0.6) else None,
            beads=beads if chance(rng, 0.35) else None,
        )

    def paint_ground(self, px: int, rng: Rng) -> Picture:
        return self.scenery(px, rng) if self.scenery else super().paint_ground(px, rng)

    def paint_body(self, brush: Brush) -> None:
        super().paint_body(brush)
        if self.beads:
            px, spine = brush.pen.scale, brush.spine.every(max(brush.build.pitch, 0.16))
            for point, ahead, radius in zip(spine.points, spine.ahead, spine.radii, strict=True):
                angle = np.degrees(np.arctan2(ahead[1], ahead[0]))
                stamp(brush.pen.picture, self.beads[brush.coat.colour], point * px, (2.5 * radius * px,) * 2, angle)

    def paint_head(self, brush: Brush) -> None:
        if not self.faces:
            return super().paint_head(brush)
        px, ahead = brush.pen.scale, brush.spine.ahead[-1]
        angle = np.degrees(np.arctan2(ahead[1], ahead[0])) + pick(brush.rng, (90, 90, -90, brush.rng.uniform(0, 360)))
        size = 2.3 * max(0.09, brush.build.radius * brush.build.head_size) * px
        stamp(brush.pen.picture, self.faces[brush.coat.colour], brush.spine.points[-1] * px, (size, size), angle)
        return None


@dataclass(frozen=True)
class _RibbonsOnScenery(RibbonArt):
    scenery: Backdrop | None = None

    def paint_ground(self, px: int, rng: Rng) -> Picture:
        return self.scenery(px, rng) if self.scenery else super().paint_ground(px, rng)


def illustrated_ribbons(seed: int, library: Library, rng: Rng) -> WormArt:
    """A deck of ribbons, some of whose heads, tails and coats are cut from other people's pictures."""

    def borrow(part: str, colour: Colour, rng: Rng) -> Sprite:
        if part == "coat":
            crop = photo_crop(rng, pick(rng, library.photos), 128, 64, recolour=False)
            return dyed(cv2.cvtColor(crop, cv2.COLOR_BGR2BGRA), colour, 0.92)
        if part != "thing" and chance(rng, 0.4):
            halves = np.array_split(np.rot90(pick(rng, library.creatures), -1), 2, axis=1)
            sprite = halves[1] if part == "head" else halves[0][:, ::-1]
        else:
            sprite = np.rot90(pick(rng, library.faces if part == "head" else library.things), int(rng.integers(4)))
        return dyed(np.ascontiguousarray(sprite), colour, pick(rng, (0, 0.6, 0.9, 0.9)))

    art = ribbon_art(seed, borrow)
    scenery = backdrop(library, rng, art.ground.colour) if chance(rng, 0.4) else None
    return _RibbonsOnScenery(**{each.name: getattr(art, each.name) for each in fields(art)}, scenery=scenery)
