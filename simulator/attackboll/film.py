"""Films a scripted round on an invented field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena
from simulator.attackboll.choreography import MOVE_S, SETTLE_S, TICKS_A_SECOND, Choreography, Doing, Way
from simulator.attackboll.heaps import settled
from simulator.attackboll.pieces import Piece
from simulator.attackboll.play import Outcome, Play, Throw
from simulator.attackboll.prints import GAMMA, random_blue, random_colour
from simulator.attackboll.sprites import Sprite, ball_sprite, random_hand, random_spade
from vision.arrays import Array, Picture, Points
from vision.sources.frame import Frame, Source

SHADOW_GRAIN = 4
"""Shadows are soft, so they are drawn this much smaller."""
Actor = tuple[Sprite, Array]
"""With its pose at each tick."""


@dataclass(frozen=True)
class LyingBall:
    """A ball lies still here for a time."""

    ball: Piece
    since: float
    until: float = np.inf
    astray: bool = False


class RoundFilm(Source):
    name = "simulated round"

    def __init__(self, arena: Arena, play: Play, *, fps: float = 30.0, seed: int = 0) -> None:
        self.arena, self.play, self.fps = arena, play, fps
        self.duration_s = play.length_s
        self._rng = rng = np.random.default_rng([seed, 23])
        self.moves = moves = Choreography(rng, arena, play)
        colours = [np.array(each) for each in ((0.05, 0.55, 0.85), (0.03, 0.03, 0.7), *rng.uniform(0, 0.35, (2, 3)))]
        if arena.style.any_colours:
            colours = [random_blue(rng) if rng.random() < 0.25 else random_colour(rng) for _ in colours]
            # A spade may be cut from the same card as the field.
            card = (np.median(arena.empty[::8, ::8], axis=(0, 1)) / 255) ** GAMMA / arena.tint
            colours[:2] = [card * np.exp(rng.normal(0, 0.3, 3)) if rng.random() < 0.15 else c for c in colours[:2]]
        self.small: Actor = (random_spade(rng, moves.small_px, moves.handle_px, colours[0], arena.tint), moves.small)
        self.large: Actor = (random_spade(rng, moves.large_px, moves.handle_px, colours[1], arena.tint), moves.large)
        self.spades = [self.large] if play.by_hand else [self.large, self.small]
        self.hands: list[Actor] = [
            (random_hand(rng, moves.finger_px, colours[2 + index % 2], arena.tint, grips=index < 2), poses)
            for index, poses in enumerate(moves.hands)
        ]
        self._exposure = round(TICKS_A_SECOND * (rng.uniform(0.1, 0.7) / max(fps, 15) if play.rough else 0.008))
        self._gloom, self._softness = rng.uniform(0.15, 0.7), rng.uniform(0.1, 0.8)
        self.lying: list[LyingBall] = []
        self.ways: list[Way] = []
        self._settle()
        self._drawn: tuple[list[int], Picture] = ([], arena.empty)

    def frames(self) -> Iterator[Frame]:
        for index in range(round(self.play.length_s * self.fps)):
            yield Frame(self.picture(index / self.fps), index / self.fps)

    def picture(self, t: float) -> Picture:
        picture, offset = self._nudged(self.scene(t), t), int(t * 997) % 64
        return cv2.add(picture, self._noise[offset : offset + len(picture)], dtype=cv2.CV_8U)

    def scene(self, t: float) -> Picture:
        """With no nudge and no noise."""
        lying = [index for index, each in enumerate(self.lying) if each.since <= t < each.until]
        if lying != self._drawn[0]:
            self._drawn = (lying, self.arena.picture([self.lying[index].ball for index in lying]))
        picture, tick = self._drawn[1].copy(), round(t * TICKS_A_SECOND)
        in_play = [way for way in self.ways if way.first <= tick < way.end]
        low = [way for way in in_play if way.doing[tick - way.first] == Doing.SINKING or t > way.tipped + 0.3]
        self._draw_balls(picture, tick, low)
        self._draw(picture, tick, self.spades, 1.2)
        self._draw_balls(picture, tick, [way for way in in_play if not any(way is each for each in low)])
        self._draw(picture, tick, self.hands, 3)
        return picture

    @cached_property
    def _noise(self) -> Array:
        width, height = self.arena.style.size
        noise = self._rng.standard_normal((height + 64, width, 3), np.float32) * self.arena.style.noise
        return noise.round().astype(np.int8)

    @cached_property
    def _ball(self) -> Sprite:
        return ball_sprite(self.arena.ball_at(np.zeros(2)), self.arena.lamp, self.arena.tint)

    @cached_property
    def _mouths(self) -> Array:
        outlines = [hollow.outline(32).round().astype(np.int32) for hollow in self.arena.hollows.values()]
        return cv2.fillPoly(np.zeros(self.arena.empty.shape[:2], np.uint8), outlines, (1,))

    def _exposed(self, poses: Array, tick: int) -> Array:
        return poses[max(tick - self._exposure // 2, 0) : tick + (self._exposure + 1) // 2 + 1]

    def _draw(self, picture: Picture, tick: int, actors: Sequence[Actor], height: float) -> None:
        """With their shadows, for which they are `height` ball widths over the field."""
        style, towards = self.arena.style, self.arena.lamp.directions[0]
        fall = -(towards[:2] / towards[2] + np.array(style.lean) / 2) * height * style.ball_px
        shade: Array = np.zeros([side // SHADOW_GRAIN for side in picture.shape[:2]], np.uint8)
        for sprite, poses in actors:
            to_shade = (sprite.map(poses[tick]) + np.c_[np.zeros((2, 2)), fall]) / SHADOW_GRAIN
            np.maximum(shade, cv2.warpAffine(sprite.pixels, to_shade, shade.shape[::-1])[..., 3], out=shade)
        if shade.any():
            shade = cv2.GaussianBlur(shade, (0, 0), self._softness * height * style.ball_px / 3 / SHADOW_GRAIN)
            left = cv2.convertScaleAbs(shade, alpha=style.ambient ** (1 / GAMMA) - 1, beta=255)
            left = cv2.resize(cv2.cvtColor(left, cv2.COLOR_GRAY2BGR), style.size)
            cv2.multiply(picture, left, picture, scale=1 / 255)
        for sprite, poses in actors:
            sprite.draw(picture, self._exposed(poses, tick))

    def _draw_balls(self, picture: Picture, tick: int, ways: Sequence[Way]) -> None:
        for way in ways:
            depth = way.depths[tick - way.first]
            light, within = float(np.exp(-self._gloom * depth)), self._mouths if depth > 0.3 else None
            self._ball.draw(picture, self._exposed(way.poses, tick - way.first), light=light, within=within)

    def _settle(self) -> None:
        """Work out every ball's way, and where it then lies and for how long."""
        arena = self.arena
        heaps: dict[Basket, list[Piece]] = {basket: [] for basket in Basket}
        for number, throw in enumerate(self.play.throws):
            heap, rest = heaps[throw.basket], None
            if throw.outcome is Outcome.STAYS and not arena.style.holes:
                rest = arena.shown_at(self._struck(heap, throw, arena.dropped(throw.basket, heap))[-1])
            elif throw.outcome is Outcome.BOUNCES:
                self._struck(heap, throw)
            self.ways.append(way := self.moves.way_of(number, rest))
            # A ball that has rolled out of the picture is forgotten.
            in_sight = (way.poses[-1, :2] > 0).all() and (way.poses[-1, :2] < arena.style.size).all()
            if throw.outcome is not Outcome.STAYS and in_sight:
                self._lay(self._free_place(way.poses[-1, :2]), (way.end - 0.5) / TICKS_A_SECOND)
        self._knock_strays()
        for lift in self.play.lifts:
            turn = self._rng.choice([-1, 1]) * np.pi / 2 + self._rng.uniform(-0.3, 0.3)
            place = arena.beside(lift.basket, turn, self._rng.uniform(1.5, 3))
            self.moves.reach(lift.t, lift.basket, place)
            for _ in range(lift.balls):
                top = None if arena.style.holes else heaps[lift.basket].pop()
                self.lying = [replace(each, until=lift.t) if each.ball is top else each for each in self.lying]
                self._lay(self._free_place(place), lift.t + 2 * MOVE_S)

    def _knock_strays(self) -> None:
        """In a rough round, hands now and then push a ball that lies on the field a little way."""
        last = self.play.throws[-1].t if self.play.rough and self.play.throws else 0
        for index, each in enumerate(list(self.lying)):
            if each.astray and each.since < (t := each.since + self._rng.exponential(25)) < last:
                self.lying[index] = replace(each, until=t)
                pushed = self.arena.shown_at(each.ball) + self._rng.normal(0, self.arena.style.ball_px, 2)
                self._lay(self._free_place(pushed), t)

    def _lay(self, at: Points, since: float) -> None:
        ball = self.arena.ball_at(2 * at - self.arena.shown_at(self.arena.ball_at(at)))
        self.lying.append(LyingBall(ball, since, astray=True))

    def _free_place(self, near: Points) -> Points:
        """The nearest on the field where a ball has room. It may touch others."""
        unit, taken = self.arena.style.ball_px, [self.arena.shown_at(each.ball) for each in self.lying if each.astray]
        spiral = np.arange(400)
        places = near + (0.25 * unit * spiral**0.5 * np.array([np.cos(2.4 * spiral), np.sin(2.4 * spiral)])).T
        free = np.all([hollow.beyond(*places.T) > 0.55 * unit for hollow in self.arena.hollows.values()], axis=0)
        free &= ((places > unit) & (places < np.subtract(self.arena.style.size, unit))).all(axis=1)
        for other in taken:
            free &= np.linalg.norm(places - other, axis=1) >= unit
        return np.asarray(places[np.argmax(free)])

    def _struck(self, heap: list[Piece], throw: Throw, *staying: Piece) -> list[Piece]:
        """The heap after a ball has hit it, which may push the others aside whether it stays or not."""
        before, t = list(heap), throw.t + SETTLE_S - 0.5 / TICKS_A_SECOND
        heap += staying
        if self.arena.style.settles and heap:
            pushes = self._rng.normal(0, self.arena.style.ball_px * 0.3 * self._rng.random() ** 2, (len(heap), 2))
            jostled = [replace(each, x=each.x + x, y=each.y + y) for each, (x, y) in zip(heap, pushes, strict=True)]
            heap[:] = settled(jostled, self.arena.hollows[throw.basket])
        pushed = {id(old) for old, new in zip(before, heap, strict=False) if old is not new}
        self.lying = [replace(each, until=t) if id(each.ball) in pushed else each for each in self.lying]
        self.lying += [LyingBall(each, t) for each in heap if not any(each is old for old in before)]
        return heap

    def _nudged(self, picture: Picture, t: float) -> Picture:
        moves = [
            np.clip((t - n.t) / MOVE_S, 0, 1) * np.array([n.right_px, n.down_px, n.degrees]) for n in self.play.nudges
        ]
        right, down, degrees = np.sum([np.zeros(3), *moves], axis=0)
        if not (right or down or degrees):
            return picture
        move = cv2.getRotationMatrix2D(np.divide(self.arena.style.size, 2).tolist(), degrees, 1)
        move[:, 2] += right, down
        return cv2.warpAffine(picture, move, self.arena.style.size, borderMode=cv2.BORDER_REFLECT)
