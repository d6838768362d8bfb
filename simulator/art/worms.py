"""A deck's art: draws any tile in one style."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from referee.robale.tiles import Fragment, Kind, Tile
from simulator.art.bodies import Brush, draw_body
from simulator.art.ends import draw_head, draw_tail
from simulator.art.grounds import UNIT_SQUARE, draw_ground
from simulator.art.spines import spines
from simulator.art.style import Build, Coat, Ground, Medium
from simulator.paint import Rng, blend, mottle, noise, ring, shade
from vision.arrays import Array, Picture
from vision.drawing import Colour, Pen, flat


@dataclass(frozen=True)
class WormArt:
    seed: int
    family: str
    coats: dict[str, Coat]
    build: Build
    ground: Ground
    back_colour: Colour
    corner_radius: float
    """In tile sides."""
    medium: Medium = field(default_factory=Medium)

    @property
    def species(self) -> list[str]:
        return list(self.coats)

    def face(self, tile: Tile, px: int) -> Picture:
        """The tile as it lies, `px` a side. A design has one print, so its turns are that print turned."""
        return self.face_and_sides(tile, px)[0]

    def face_and_sides(self, tile: Tile, px: int) -> tuple[Picture, Array]:
        """The face, and for each pixel a bit for each side that the fragment showing there leaves by."""
        upright = tile.upright()
        turns = next(quarters for quarters in range(4) if upright.turned(quarters) == tile)
        rng = np.random.default_rng([self.seed, zlib.crc32(str(upright).encode())])
        picture = self.paint_ground(px, rng)
        ground, sides = picture.copy(), np.zeros((px, px), np.uint8)
        for fragment, covered in self.paint_worms(Pen(picture, px), upright, rng):
            sides[covered] = sum(1 << side.turned(turns) for side in fragment.sides)
        if self.build.brushwork:
            picture = mottle(picture, noise(rng, px, px, 14) * self.build.brushwork * (sides > 0))
        picture, sides = _in_medium(self.medium, picture, ground, sides, rng)
        return np.ascontiguousarray(np.rot90(picture, -turns)), np.ascontiguousarray(np.rot90(sides, -turns))

    def has_room(self, tile: Tile) -> bool:
        """Whether an artist could fit all these fragments on one tile."""
        return True

    def drawing(self, tile: Tile, end: Fragment) -> int:
        """Which of the box's drawings this head or tail is."""
        return int(end.kind is Kind.TAIL)

    def paint_worms(self, pen: Pen, tile: Tile, rng: Rng) -> Iterator[tuple[Fragment, Array]]:
        """Paints each fragment in turn, and gives the pixels that it covers."""
        laid = spines(tile, self.build, rng)
        for _, spine in laid if self.build.tunnel else ():
            burrow = shade(self.ground.colour, 0.4 if self.seed % 3 == 0 else -0.4)
            pen.fill(spine.outline(self.build.tunnel), burrow)
            pen.disc(spine.points[-1], spine.radii[-1] + self.build.tunnel, burrow)
        for fragment, spine in laid:
            if self.build.shadow:
                pen.fill(spine.outline() + self.build.shadow, shade(self.ground.colour, -0.35))
            brush = Brush(pen, spine, self.coats[fragment.species], self.build, rng)
            self.paint_body(brush)
            covered, bare = np.zeros(pen.picture.shape[:2], np.uint8), pen.picture.copy()
            cv2.fillPoly(covered, [np.round(spine.outline() * pen.scale - 0.5).astype(np.int32)], (1,))
            if fragment.kind is Kind.TAIL:
                draw_tail(brush)
            elif fragment.kind is Kind.HEAD:
                self.paint_head(brush)
            yield fragment, (covered > 0) | (pen.picture != bare).any(axis=2)

    def paint_ground(self, px: int, rng: Rng) -> Picture:
        return draw_ground(self.ground, px, rng)

    def paint_body(self, brush: Brush) -> None:
        draw_body(brush)

    def paint_head(self, brush: Brush) -> None:
        draw_head(brush)

    def back(self, px: int) -> Picture:
        pen = Pen(flat(px, px, self.back_colour), px)
        pale = shade(self.back_colour, 0.55)
        pen.line(0.1 + UNIT_SQUARE * 0.8, 0.02, pale, closed=True)
        points = 3 + self.seed % 6
        pen.fill(ring((0.5, 0.5), np.tile([0.27, 0.12 + 0.05 * (self.seed % 4)], points), 2 * points), pale)
        pen.disc((0.5, 0.5), 0.07, self.back_colour)
        return pen.picture


def _in_medium(medium: Medium, picture: Picture, ground: Picture, sides: Array, rng: Rng) -> tuple[Picture, Array]:
    px = len(picture)
    if medium.wash:
        picture = blend(picture, ground, np.clip(medium.wash * (1 + 0.5 * noise(rng, px, px, 9)), 0, 1))
    if medium.wobble:
        steps = np.arange(px, dtype=np.float32)
        # Less at the edges, where worms must still meet.
        reach = medium.wobble * px * np.sin(np.pi * (steps + 0.5) / px) ** 0.5
        across = steps + noise(rng, px, px, 7) * reach * reach[:, None] / reach.max()
        down = steps[:, None] + noise(rng, px, px, 7) * reach * reach[:, None] / reach.max()
        picture = cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        sides = cv2.remap(sides, across, down, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    if medium.tooth:
        picture = mottle(picture, noise(rng, px, px, 36) * medium.tooth)
    return picture, sides
