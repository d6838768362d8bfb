"""Films a scripted round on an invented field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena
from simulator.attackboll.hands import Hand, draw_ball
from simulator.attackboll.heaps import settled
from simulator.attackboll.pieces import Piece
from simulator.attackboll.play import Outcome, Play, Throw
from simulator.attackboll.prints import GAMMA, random_blue
from vision.arrays import Picture, Points
from vision.sources.frame import Frame, Source

CARRY_S, HOVER_S, FALL_S, RETURN_S = 0.45, 0.15, 0.15, 0.35
"""The small spade's way with one ball."""
ROLL_S = 0.3
"""How long a ball that does not stay takes to roll to rest."""
MOVE_S = 0.25
"""For the large spade to change baskets, for a hand to reach in, and for a nudge."""


@dataclass(frozen=True)
class _Stay:
    """A ball lies still here for a time."""

    ball: Piece
    since: float
    until: float = np.inf


def _along(t: float, path: Sequence[tuple[float, Points]]) -> Points:
    times, places = [time for time, _ in path], np.array([place for _, place in path])
    return np.array([np.interp(t, times, axis) for axis in places.T])


class RoundFilm(Source):
    name = "simulated round"

    def __init__(self, arena: Arena, play: Play, *, fps: float = 30.0, seed: int = 0) -> None:
        self.arena, self.play, self.fps = arena, play, fps
        self.duration_s = play.length_s
        self._rng = rng = np.random.default_rng([seed, 23])
        style, dim = arena.style, arena.tint ** (1 / GAMMA)
        skin, sleeves = np.array([150, 178, 232]) * rng.uniform(0.45, 1) * dim, rng.uniform(20, 160, (2, 3)) * dim
        spades = rng.permutation([(40, 40, 45), (235, 238, 240), (50, 60, 215), (60, 200, 240), (90, 170, 60)]) * dim
        if style.any_colours:
            for thing in (*spades[:2], *sleeves):
                thing[:] = random_blue(rng) ** (1 / GAMMA) * 255 * dim if rng.random() < 0.3 else thing
        self._small = Hand(style.ball_px, style.ball_px * 1.9, 1, skin, sleeves[0], spades[0])
        self._large = Hand(style.ball_px, style.ball_px * style.basket_balls * 1.1, -1, skin, sleeves[1], spades[1])
        self._stays: list[_Stay] = []
        self._rests = self._settle()
        self._drawn: tuple[list[int], Picture] = ([], arena.empty)
        noise = rng.standard_normal((style.size[1] + 64, style.size[0], 3), np.float32) * style.noise
        self._noise = noise.round().astype(np.int8)

    def frames(self) -> Iterator[Frame]:
        for index in range(round(self.play.length_s * self.fps)):
            yield Frame(self.picture(index / self.fps), index / self.fps)

    def picture(self, t: float) -> Picture:
        lying = [index for index, stay in enumerate(self._stays) if stay.since <= t < stay.until]
        if lying != self._drawn[0]:
            self._drawn = (lying, self.arena.picture([self._stays[index].ball for index in lying]))
        picture = self._drawn[1].copy()
        self._draw_guard(picture, t)
        for throw, rest in zip(self.play.throws, self._rests, strict=True):
            if -FALL_S - HOVER_S - CARRY_S < t - throw.t < max(RETURN_S, ROLL_S):
                self._draw_throw(picture, t, throw, rest)
        for lift in self.play.lifts:
            if abs(t - lift.t) < 2 * MOVE_S:
                over = self._middle(lift.basket) - (0, self.arena.style.ball_px * 3)
                path = [(-2 * MOVE_S, self._away(1)), (-MOVE_S, over), (MOVE_S, over), (2 * MOVE_S, self._away(1))]
                replace(self._small, spade_px=0).draw(picture, _along(t - lift.t, path))
        offset = int(t * 997) % 64
        return cv2.add(self._nudged(picture, t), self._noise[offset : offset + len(picture)], dtype=cv2.CV_8U)

    def _settle(self) -> list[Points]:
        """Work out where every ball lies and for how long, and give the place where each throw ends."""
        heaps: dict[Basket, list[Piece]] = {basket: [] for basket in Basket}
        rests = []
        for number, throw in enumerate(self.play.throws):
            middle, down_hole = self._middle(throw.basket), self.arena.style.holes and throw.outcome is Outcome.STAYS
            if throw.outcome is Outcome.STAYS:
                ball = self.arena.dropped(throw.basket, heaps[throw.basket])
                ball = self._struck(heaps[throw.basket], throw, ball)[-1]
            else:
                if throw.outcome is Outcome.BOUNCES:
                    self._struck(heaps[throw.basket], throw)
                ball = self.arena.ball_at(
                    self.arena.beside(throw.basket, 0.9 + number * 0.53 % 1.4, 1 + number % 2 * 1.1)
                )
                self._stays.append(_Stay(ball, throw.t + ROLL_S))
            rests.append(middle if down_hole else self.arena.shown_at(ball))
        for number, lift in enumerate(self.play.lifts):
            top = heaps[lift.basket].pop()
            self._stays = [replace(stay, until=lift.t) if stay.ball is top else stay for stay in self._stays]
            row = self.arena.beside(Basket.LEFT, -np.pi / 2, 1.4)
            row[0] += number * 1.4 * self.arena.style.ball_px
            self._stays.append(_Stay(self.arena.ball_at(row), lift.t + 2 * MOVE_S))
        return rests

    def _struck(self, heap: list[Piece], throw: Throw, *staying: Piece) -> list[Piece]:
        """The heap after a ball has hit it, which may push the others aside whether it stays or not."""
        before = list(heap)
        heap += staying
        if self.arena.style.holes:
            return heap
        if self.arena.style.settles:
            pushes = self._rng.normal(0, self.arena.style.ball_px * 0.3 * self._rng.random() ** 2, (len(heap), 2))
            jostled = [replace(each, x=each.x + x, y=each.y + y) for each, (x, y) in zip(heap, pushes, strict=True)]
            heap[:] = settled(jostled, self.arena.hollows[throw.basket])
        pushed = {id(old) for old, new in zip(before, heap, strict=False) if old is not new}
        self._stays = [replace(stay, until=throw.t) if id(stay.ball) in pushed else stay for stay in self._stays]
        self._stays += [_Stay(each, throw.t) for each in heap if not any(each is old for old in before)]
        return heap

    def _draw_guard(self, picture: Picture, t: float) -> None:
        path = [(0.0, self._away(-1))]
        for guard in self.play.guards:
            place = self._middle(guard.basket) if guard.basket else self._away(-1)
            path += [(guard.t - MOVE_S, path[-1][1]), (guard.t, place)]
        at = _along(t, path)
        if at[1] > self._away(-1)[1]:
            self._large.draw(picture, at + 2 * np.sin([t * 5, t * 7]))

    def _draw_throw(self, picture: Picture, t: float, throw: Throw, rest: Points) -> None:
        ball_px, middle, since = self.arena.style.ball_px, self._middle(throw.basket), t - throw.t
        over, home = np.add(middle, (0, 1.3 * ball_px)), self._away(1)
        tipped = -FALL_S
        spade = _along(
            since, [(tipped - HOVER_S - CARRY_S, home), (tipped - HOVER_S, over), (0, over), (RETURN_S, home)]
        )
        self._small.draw(picture, spade)
        stays, down_hole = throw.outcome is Outcome.STAYS, self.arena.style.holes and throw.outcome is Outcome.STAYS
        if since < (0 if stays else ROLL_S):
            lands = rest if stays and not down_hole else middle - (0, 0.4 * ball_px)
            at = spade if since < tipped else _along(since, [(tipped, over), (0, lands), (ROLL_S, rest)])
            lit = float(np.interp(since, (-FALL_S / 2, 0), (1, 0.2))) if down_hole else 1
            ball = self.arena.ball_at(at, self.arena.blue * self.arena.tint * lit)
            make = replace(ball.make, gloss=ball.make.gloss * lit * self.arena.style.brightness)
            draw_ball(picture, replace(ball, make=make), self.arena.lamp)

    def _nudged(self, picture: Picture, t: float) -> Picture:
        moves = [
            np.clip((t - n.t) / MOVE_S, 0, 1) * np.array([n.right_px, n.down_px, n.degrees]) for n in self.play.nudges
        ]
        right, down, degrees = np.sum([np.zeros(3), *moves], axis=0)
        if not (right or down or degrees):
            return picture
        move = cv2.getRotationMatrix2D(self._middle(Basket.MIDDLE).tolist(), degrees, 1)
        move[:, 2] += right, down
        return cv2.warpAffine(picture, move, self.arena.style.size, borderMode=cv2.BORDER_REFLECT)

    def _middle(self, basket: Basket) -> Points:
        return np.array([self.arena.hollows[basket].x, self.arena.hollows[basket].y])

    def _away(self, way: int) -> Points:
        """Where a hand waits, just out of the picture."""
        width, height = self.arena.style.size
        return np.array([width / 2, height / 2 + way * (height / 2 + 3 * self.arena.style.ball_px)])
