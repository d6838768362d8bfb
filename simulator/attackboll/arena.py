"""An invented Attackboll field on a table, and still pictures of balls in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from referee.attackboll.rules import BALLS, Basket
from simulator.attackboll.heaps import Hollow, drop, settled
from simulator.attackboll.pieces import Make, Piece
from simulator.attackboll.prints import (
    GAMMA,
    clouds,
    develop,
    grained,
    random_blue,
    random_colour,
    random_print,
    random_red,
    stamp,
)
from simulator.attackboll.relief import Lamp, Relief
from vision.arrays import Array, Picture, Points

SPHERES = Make()
DISCS = Make(dome=0, thickness=0.14, gloss=0.4, bevel=0.12)
VISIBLE = 0.25
"""The share of a ball that must show for it to be called visible."""


def linear(red: int, green: int, blue: int) -> Array:
    """A screen colour as the painter takes it."""
    return np.asarray((np.array([blue, green, red]) / 255) ** GAMMA)


@dataclass(frozen=True)
class Style:
    size: tuple[int, int] = (960, 540)
    ball_px: float = 30.0
    basket_balls: float = 3.8
    """How many balls a basket is wide."""
    squareness: float = 2.0
    oblong: float = 1.0
    """A basket's depth over its width."""
    make: Make = SPHERES
    holes: bool = False
    """Shafts down which balls vanish. A tilted camera sees their walls."""
    pits: bool = False
    """Bowls hollowed out of the table's own wood, with no rim."""
    printed: bool = True
    """Without print there is no field: just three cups on a table."""
    brightness: float = 1.0
    warmth: float = 0.0
    """The logarithm of the lamp's red over its green, and of its green over its blue."""
    depth: float = 0.8
    """Of the baskets, in ball widths."""
    lean: tuple[float, float] = (0.0, 0.0)
    """The tangents of the camera's tilt."""
    ambient: float = 0.55
    """The less, the deeper the shadows."""
    noise: float = 2.0
    """The sensor's, in grey levels."""
    any_colours: bool = False
    """Any blue from navy to sky on any floor, in place of a plain blue on a light one."""
    glow: float = 0.0
    glare: float = 1.0
    """Both as in a `Lamp`."""
    settles: bool = False
    """Whether the balls push each other aside, as smooth ones do."""
    spacing: float = 1.55
    """From one basket's middle to the next one's, in basket widths."""


class Still(NamedTuple):
    picture: Picture
    visible: dict[Basket, int]


class Arena:
    def __init__(self, seed: int, style: Style) -> None:
        self.style = style
        self._rng = rng = np.random.default_rng([seed, 20])
        self.blue = linear(*(int(rng.integers(*span)) for span in ((15, 60), (70, 125), (190, 240))))
        self.red = linear(*(int(rng.integers(*span)) for span in ((200, 240), (20, 50), (20, 50))))
        if style.any_colours:
            self.blue, self.red = random_blue(rng), random_red(rng)
        self.photo: Array | None = None
        """The balls' surface, as in a `Piece`."""
        direction = np.array([[*rng.uniform(-0.5, 0.5, 2), 1]])
        self.lamp = Lamp(direction / np.linalg.norm(direction), style.ambient, rng.uniform(80, 250), 0.2, 0.3)
        self.lamp = replace(self.lamp, glare=style.glare, glow=style.glow)
        self.tint = (style.brightness * np.exp(np.array([-1, 0, 1]) * style.warmth)).astype(np.float32)
        (width, height), half = style.size, style.ball_px * style.basket_balls / 2
        shape = (half, half * style.oblong, style.squareness, 0.0, style.ball_px * (5 if style.holes else style.depth))
        self.hollows = {
            basket: Hollow(
                width / 2 + place * half * 2 * style.spacing, height / 2, *shape, taper=0.35 * half * style.pits
            )
            for place, basket in enumerate(Basket, start=-1)
        }
        table = grained(rng, (height, width), linear(190, 160, 120) * rng.uniform(0.4, 1))
        if style.pits:
            table *= np.exp(0.12 * clouds(rng, table.shape, height // 4, 6) + 0.06 * clouds(rng, table.shape, 40, 40))
        elif style.printed:
            self._print_field(table, half)
        self._relief = Relief(table, np.array(style.lean))
        self._cut_baskets(half)
        about = self._about(np.concatenate(list(self.outlines.values())), half)
        table[about] = self._relief.part(about).lit(self.lamp)
        self.empty = self._developed(table)

    @property
    def outlines(self) -> dict[Basket, Points]:
        return {basket: hollow.outline() for basket, hollow in self.hollows.items()}

    def ball_at(self, at: Points, colour: Array | None = None) -> Piece:
        """A ball that lies on the field, or on a rim."""
        colour = self.blue if colour is None else colour
        return Piece(at[0], at[1], 0.0, self.style.ball_px / 2, colour, self.style.make, photo=self.photo)

    def dropped(self, basket: Basket, heap: Sequence[Piece], colour: Array | None = None) -> Piece:
        """A ball that has come to rest on this heap."""
        ball = self.ball_at(np.zeros(2), colour)
        return drop(self._rng, ball, heap, self.hollows[basket], rolls=150 if ball.make.dome else 4)

    def shown_at(self, piece: Piece) -> Points:
        return self._relief.shown_at(piece)

    def picture(self, pieces: Sequence[Piece]) -> Picture:
        return self._painted(pieces)[0]

    def noisy(self, picture: Picture) -> Picture:
        noise = self.style.noise * self._rng.standard_normal(picture.shape, np.float32)
        return cv2.add(picture, noise, dtype=cv2.CV_8U)

    def random_counts(self) -> dict[Basket, int]:
        """Up to twelve balls, as often in one heap as shared out."""
        counts = self._rng.multinomial(self._rng.integers(BALLS + 1), self._rng.dirichlet([0.7] * 3))
        return dict(zip(Basket, counts.tolist(), strict=True))

    def still(self, counts: Mapping[Basket, int], *, red: int = 0, on_rims: int = 0) -> Still:
        """So many blue balls in each basket, with red markers among them and blue balls on the rims."""
        heaps: dict[Basket, list[Piece]] = {basket: [] for basket in Basket}
        baskets = list(Basket)
        for basket in (baskets[index] for index in self._rng.integers(3, size=red)):
            heaps[basket].append(self.dropped(basket, heaps[basket], self.red))
        for basket, count in counts.items():
            for _ in range(count):
                heaps[basket].append(self.dropped(basket, heaps[basket]))
        if self.style.settles:
            heaps = {basket: settled(heap, self.hollows[basket]) for basket, heap in heaps.items()}
        pieces = [piece for heap in heaps.values() for piece in heap]
        homes = [basket for basket, heap in heaps.items() for _ in heap]
        perches = [self.beside(baskets[index % 3], self._rng.uniform(0, 6.3), 0.4) for index in range(on_rims)]
        picture, owners = self._painted(pieces + [self.ball_at(at) for at in perches])
        visible = dict.fromkeys(Basket, 0)
        for index, (piece, basket) in enumerate(zip(pieces, homes, strict=True)):
            shows = np.count_nonzero(owners == index) >= VISIBLE * np.pi * piece.radius**2
            visible[basket] += int(shows and piece.colour is self.blue)
        return Still(picture, visible)

    def beside(self, basket: Basket, turn: float, balls_away: float) -> Points:
        """The place in this direction from a basket, so many ball widths beyond its wall."""
        return self.hollows[basket].edge(np.array(turn), balls_away * self.style.ball_px)

    def _painted(self, pieces: Sequence[Piece]) -> tuple[Picture, Array]:
        picture = self.empty.copy()
        if not pieces:
            return picture, np.empty(0)
        about = self._about(np.array([self.shown_at(piece) for piece in pieces]), 2 * self.style.ball_px)
        part = self._relief.part(about)
        for index in np.argsort([piece.z for piece in pieces], kind="stable").tolist():
            part.lay(pieces[index], index)
        # The blur goes wrong along the part's own border.
        picture[about][2:-2, 2:-2] = self._developed(part.lit(self.lamp))[2:-2, 2:-2]
        return picture, part.owners

    def _about(self, places: Points, margin: float) -> tuple[slice, slice]:
        corners = np.maximum([places.min(axis=0) - margin, places.max(axis=0) + margin], 0)
        (left, top), (right, bottom) = corners.astype(int).tolist()
        return np.s_[top:bottom, left:right]

    def _developed(self, light: Array) -> Picture:
        return cv2.GaussianBlur(develop(light * self.tint), (3, 3), 0.6)

    def _print_field(self, table: Array, half: float) -> None:
        (width, height), rng = self.style.size, self._rng
        reach_x, reach_y = (
            int(min(half * (2.1 + 2 * self.style.spacing), width / 2)),
            int(min(half * (2 + self.style.oblong), height / 2)),
        )
        board = table[height // 2 - reach_y : height // 2 + reach_y, width // 2 - reach_x : width // 2 + reach_x]
        board[:] = random_colour(rng) * 0.6 + linear(120, 105, 70) * (0.1 if self.style.any_colours else 1)
        inks = [self.blue, random_colour(rng), random_colour(rng) * 0.5 + 0.4]
        for index in range(36):
            at = rng.random(2) * board.shape[1::-1]
            stamp(board, random_print(rng, board.shape, at, self.style.ball_px * 0.8), inks[index % 3])

    def _cut_baskets(self, half: float) -> None:
        rng, style = self._rng, self.style
        if style.pits:
            for hollow in self.hollows.values():
                self._relief.sink(hollow, self._relief.albedo.copy(), np.empty(0), np.zeros(3), 0)
            return
        colour = linear(40, 40, 44) if style.holes else 0.2 * random_colour(rng) + rng.uniform(0.3, 0.55)
        if style.any_colours and not style.holes:
            colour = 0.6 * random_colour(rng) + rng.uniform(0.03, 0.35)
        rim = self.blue if rng.random() < 0.3 else random_colour(rng) * 0.6 + 0.25
        floor = np.full(self._relief.albedo.shape, colour, np.float32)
        if style.any_colours and style.holes:
            colour = (0.5 * random_colour(rng) + 0.3) * rng.random()
        for hollow in self.hollows.values():
            if style.printed and not style.holes:
                stamp(floor, random_print(rng, floor.shape, np.array([hollow.x, hollow.y]), style.ball_px), self.blue)
            self._relief.sink(hollow, floor, colour, rim, half * 0.16)


def random_style(seed: int, *, holes: bool = False, size: tuple[int, int] = (960, 540)) -> Style:
    """Spheres or discs of any blue from 15 px up, in shallow or deep baskets of any shape, in any light."""
    rng = np.random.default_rng([seed, 21])
    basket_balls, brightness = rng.uniform(2.7, 4.4), float(rng.choice([1, 1, 0.6, 0.3, 0.12]))
    discs, tilt, turn = rng.random() < 0.35, np.tan(np.radians(rng.uniform(0, 30))), rng.uniform(0, 2 * np.pi)
    style = Style(
        size,
        ball_px=rng.uniform(15, min(40, size[0] / basket_balls / 4.9)),
        basket_balls=basket_balls,
        squareness=float(rng.choice([2, 2, 10])),
        oblong=float(rng.choice([1, 1, 1.4])),
        make=Make(0, rng.uniform(0.1, 0.2), 0.4, 0.12) if discs else Make(gloss=rng.uniform(0, 1.2)),
        holes=holes,
        pits=not holes and rng.random() < 0.1,
        printed=rng.random() < 0.8,
        brightness=brightness,
        warmth=rng.uniform(-0.15, 0.35),
        depth=rng.uniform(0.6, 1.8),
        lean=(tilt * np.cos(turn), tilt * np.sin(turn)),
        ambient=rng.uniform(0.25, 0.7),
        noise=rng.uniform(1, 2.5) / brightness**0.3,
        any_colours=True,
    )
    if not holes:
        return style
    steeper, narrower = rng.uniform(1, 1.45), rng.uniform(0.72, 1)
    lean = (style.lean[0] * steeper, style.lean[1] * steeper)
    return replace(style, lean=lean, basket_balls=basket_balls * narrower, spacing=rng.uniform(1.4, 1.55 / narrower))
