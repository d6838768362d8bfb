"""An invented Attackboll field on a table, and still pictures of balls in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from referee.attackboll.rules import Basket
from simulator.attackboll.heaps import Hollow, drop
from simulator.attackboll.pieces import Lamp, Make, Piece, paint
from simulator.attackboll.prints import GAMMA, Cup, develop, grained, random_colour, random_print, sink, stamp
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
    """Dark holes down which balls vanish."""
    printed: bool = True
    """Without print there is no field: just three cups on a table."""
    brightness: float = 1.0


class Still(NamedTuple):
    picture: Picture
    visible: dict[Basket, int]


class Arena:
    def __init__(self, seed: int, style: Style) -> None:
        self.style = style
        self._rng = rng = np.random.default_rng([seed, 20])
        self.blue = linear(*(int(rng.integers(*span)) for span in ((15, 60), (70, 125), (190, 240))))
        self.red = linear(*(int(rng.integers(*span)) for span in ((200, 240), (20, 50), (20, 50))))
        direction = np.array([[*rng.uniform(-0.45, 0.45, 2), 1]])
        self.lamp = Lamp(direction / np.linalg.norm(direction), 0.45, rng.uniform(80, 250), 0.5, 0.3)
        (width, height), half = style.size, style.ball_px * style.basket_balls / 2
        self.hollows = {
            basket: Hollow(width / 2 + place * half * 3.1, height / 2, half, half * style.oblong, style.squareness)
            for place, basket in enumerate(Basket, start=-1)
        }
        self._light = grained(rng, (height, width), linear(190, 160, 120) * rng.uniform(0.4, 1))
        if style.printed:
            self._print_field(half)
        self._lip = np.ones((height, width), np.float32)
        floor = linear(22, 22, 24) if style.holes else 0.2 * random_colour(rng) + rng.uniform(0.3, 0.55)
        rim = self.blue if rng.random() < 0.3 else random_colour(rng) * 0.6 + 0.25
        cup = Cup(half * 0.16, rim, half * 0.1, rng.normal(0, 2, 2), 0.4, -direction[0, :2] * half * 0.5, 3)
        for hollow in self.hollows.values():
            self._cut_basket(hollow, floor, cup)
        self.empty = self._developed(self._light)

    @property
    def outlines(self) -> dict[Basket, Points]:
        return {basket: hollow.outline() for basket, hollow in self.hollows.items()}

    def ball_at(self, at: Points, colour: Array | None = None) -> Piece:
        """A ball that lies on the field, or on a rim."""
        colour = self.blue if colour is None else colour
        return Piece(at[0], at[1], self.style.ball_px, self.style.ball_px / 2, colour, self.style.make, sunk=False)

    def dropped(self, basket: Basket, heap: Sequence[Piece], colour: Array | None = None) -> Piece:
        """A ball that has come to rest on this heap."""
        ball = replace(self.ball_at(np.zeros(2), colour), sunk=True)
        return drop(self._rng, ball, heap, self.hollows[basket], rolls=150 if ball.make.dome else 4)

    def picture(self, pieces: Sequence[Piece]) -> Picture:
        return self._painted(pieces)[0]

    def still(self, counts: Mapping[Basket, int], *, red: int = 0, on_rims: int = 0) -> Still:
        """So many blue balls in each basket, with red markers among them and blue balls on the rims."""
        heaps: dict[Basket, list[Piece]] = {basket: [] for basket in Basket}
        baskets = list(Basket)
        for basket in (baskets[index] for index in self._rng.integers(3, size=red)):
            heaps[basket].append(self.dropped(basket, heaps[basket], self.red))
        for basket, count in counts.items():
            for _ in range(count):
                heaps[basket].append(self.dropped(basket, heaps[basket]))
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
        hollow, way = self.hollows[basket], np.array([np.cos(turn), np.sin(turn)])
        middle = np.array([hollow.x, hollow.y])
        wall = hollow.half_width / hollow.reach(*(middle + way * hollow.half_width))
        return np.asarray(middle + way * (wall + balls_away * self.style.ball_px))

    def _painted(self, pieces: Sequence[Piece]) -> tuple[Picture, Array]:
        light, owners = paint(self._light, pieces, self.lamp, self._lip)
        picture = self.empty.copy()
        for piece in pieces:
            reach = int(3 * piece.radius)
            about = np.s_[
                max(int(piece.y) - reach, 0) : int(piece.y) + reach, max(int(piece.x) - reach, 0) : int(piece.x) + reach
            ]
            picture[about] = self._developed(light[about])
        return picture, owners

    def _developed(self, light: Array) -> Picture:
        return cv2.GaussianBlur(develop(light * self.style.brightness), (3, 3), 0.6)

    def _print_field(self, half: float) -> None:
        (width, height), rng = self.style.size, self._rng
        reach_x, reach_y = int(min(half * 5.2, width / 2)), int(min(half * (2 + self.style.oblong), height / 2))
        board = self._light[height // 2 - reach_y : height // 2 + reach_y, width // 2 - reach_x : width // 2 + reach_x]
        board[:] = random_colour(rng) * 0.6 + linear(120, 105, 70)
        inks = [self.blue, random_colour(rng), random_colour(rng) * 0.5 + 0.4]
        for index in range(36):
            at = rng.random(2) * board.shape[1::-1]
            stamp(board, random_print(rng, board.shape, at, self.style.ball_px * 0.8), inks[index % 3])

    def _cut_basket(self, hollow: Hollow, floor_colour: Array, cup: Cup) -> None:
        reach = np.array([hollow.half_width, hollow.half_height]) * 1.3
        (left, top), (right, bottom) = np.add((hollow.x, hollow.y), [-reach, reach]).astype(int).tolist()
        about = np.s_[top:bottom, left:right]
        floor = np.ones_like(self._light[about]) * floor_colour.astype(np.float32)
        if self.style.printed and not self.style.holes:
            stamp(floor, random_print(self._rng, floor.shape, reach, self.style.ball_px), self.blue)
        self._lip[about] = sink(self._light[about], floor, replace(hollow, x=hollow.x - left, y=hollow.y - top), cup)


def random_style(seed: int, *, holes: bool = False, size: tuple[int, int] = (960, 540)) -> Style:
    """Spheres or discs from 14 px up, in round, square or oblong baskets, in any light."""
    rng = np.random.default_rng([seed, 21])
    return Style(
        size,
        ball_px=rng.uniform(14, size[0] / 26),
        basket_balls=rng.uniform(3.2, 4.4),
        squareness=float(rng.choice([2, 2, 10])),
        oblong=float(rng.choice([1, 1, 1.4])),
        make=DISCS if rng.random() < 0.4 else SPHERES,
        holes=holes,
        printed=rng.random() < 0.8,
        brightness=float(rng.choice([1, 1, 0.6, 0.2])),
    )
