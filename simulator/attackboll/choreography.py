"""Where the spades, the hands and each ball are at every moment of a scripted round."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from scipy.ndimage import gaussian_filter1d

from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena
from simulator.attackboll.play import Outcome, Play, Throw
from vision.arrays import Array, Points

TICKS_A_SECOND = 240
MOVE_S = 0.25
"""For the large spade to change baskets, for a hand to reach in, and for a nudge."""
SETTLE_S = 0.12
"""From a ball's passing the rim of a shallow basket to its lying there."""
Keys = Sequence[tuple[float, Points]]


class Doing(IntEnum):
    CARRIED = 0
    LOOSE = 1
    SINKING = 2
    """Within a basket's mouth."""
    LYING = 3


@dataclass(frozen=True)
class Way:
    """One ball's, from its loading to its rest. Each array has a row for each tick from the `first`."""

    first: int
    poses: Array
    depths: Array
    """Below the rim, in ball widths."""
    doing: Array
    tipped: float
    """When it passed the rim, or failed to."""

    @property
    def end(self) -> int:
        return self.first + len(self.poses)


class Choreography:
    """Its arrays hold a sprite's pose for each tick. Lengths that are drawn at random are in ball widths."""

    def __init__(self, rng: np.random.Generator, arena: Arena, play: Play) -> None:
        self._rng, self._arena, self._play = rng, arena, play
        self._unit = unit = arena.style.ball_px
        self._clock = np.arange(round((play.length_s + 3) * TICKS_A_SECOND)) / TICKS_A_SECOND
        self._lean, self._centre = np.array(arena.style.lean) * unit, self._middle(Basket.MIDDLE)
        self._side = rng.choice([-1, 1]) if play.rough else 1
        self._outside = arena.style.size[1] / 2 + 5 * unit
        self.finger_px = unit * self._habit(1, 0.85, 1.9)
        self.small_px = unit * self._habit(1.9, 1.35, 2.3)
        self.large_px = unit * arena.style.basket_balls * self._habit(1.1, 0.95, 1.45)
        self.handle_px = unit * self._habit(1.3, 0.3, 2.2)
        self._shoulder = self._centre + unit * np.array([self._habit(4, -14, 14), self._side * self._habit(25, 12, 30)])
        self._height = self._habit(1.2, 0.8, 2.4)
        self._toss = self._habit(0, -0.2, 0.7)
        """How much further from the rim this challenger lets go, to throw the ball rather than drop it."""
        self._tips = [self._tip_of(throw) for throw in play.throws]
        self._home = self._at(self._habit(0, -5, 5), self._side * (self._habit(9, 2.2, 7) + self._half_depth))
        self._loads: list[float] = []
        self.small = self._small_spade()
        self.large = self._large_spade()
        self.hands = [self._holding(self.small, 0 if play.by_hand else self.small_px)]
        self.hands.append(self._holding(self.large, self.large_px))
        self.hands += [self._free_hand(side) for side in (self._side, -self._side)] if play.rough else []

    def way_of(self, number: int, rest: Points | None) -> Way:
        """Of that throw's ball. `rest` is where it will lie in a shallow basket."""
        rng, unit, throw = self._rng, self._unit, self._play.throws[number]
        leaves, roll_s = self._tips[number][0], self._habit(0.12, 0.07, 0.2)
        spade = self.small[_tick(leaves)]
        edge = spade[:2] - _heading(spade[2]) * self.small_px * (0.1 if self._play.by_hand else 0.55)
        mouth = self._in_mouth(throw.basket, edge)
        keys, sunk = [(leaves, edge)], (np.inf, np.inf)
        if throw.outcome is Outcome.STAYS:
            if throw.rolls_from or (self._play.rough and rng.random() < 0.15):
                keys.append((leaves + 0.4 * (throw.t - leaves), self._on_rim(throw.rolls_from or throw.basket, edge)))
            sunk = (throw.t, throw.t + (SETTLE_S if rest is not None else self._habit(0.35, 0.14, 0.55) ** 2))
            below = self._in_mouth(throw.basket, 2 * mouth - edge) - self._lean * 3
            keys += [(throw.t, mouth), (sunk[1], below if rest is None else rest)]
        else:
            t, hit = throw.t, self._on_rim(throw.basket, edge) if throw.outcome is Outcome.MISSES else mouth
            keys.append((t, hit))
            if throw.outcome is Outcome.BOUNCES:
                sunk = (t, t := t + self._habit(0.08, 0.04, 0.2))
                keys.append((t, hit := self._in_mouth(throw.basket, 2 * mouth - edge)))
            stop, roll_away_s = self._stray_from(hit, throw), self._habit(0.3, 0.3, 1.1)
            keys += [(t + share * roll_away_s, stop + (hit - stop) * (1 - share) ** 2) for share in (0.2, 0.4, 0.7, 1)]
        first = _tick(self._loads[number])
        clock = self._clock[first : _tick(keys[-1][0])]
        carried, poses = clock < leaves, np.tile([0, 0, np.pi / 2, 1, 1], (len(clock), 1))
        poses[:, :2] = _along(clock, keys)
        rolled = np.clip(1 - (leaves - clock) / roll_s, 0, 1)[:, None] ** 2
        on_spade = self.small[first : first + len(clock), :2] + rng.normal(0, 0.08 * unit, 2)
        poses[carried, :2] = (on_spade + rolled * (edge - spade[:2]))[carried]
        sinking = (clock >= sunk[0]) & (clock < sunk[1])
        deepest = 4.0 if rest is None and throw.outcome is Outcome.STAYS else 0.7
        depths = np.interp(clock, np.minimum(sunk, 1e6), (0, deepest)) * sinking
        heights = np.interp(clock, (leaves, throw.t), (self._height, 0)) - depths
        poses[:, 3:] *= 1 + heights[:, None] * self._habit(0.03, 0.01, 0.07)
        if not self._arena.style.make.dome:
            # A disc tumbles as it falls.
            poses[~carried, 2] = rng.uniform(0, np.pi)
            turned = np.clip(clock - leaves, 0, throw.t + 0.2 - leaves) * rng.uniform(0, 14)
            poses[:, 4] *= np.where(clock < throw.t + 0.2, np.maximum(np.abs(np.cos(turned)), 0.3), 1)
        doing = np.select([carried, sinking], [Doing.CARRIED, Doing.SINKING], Doing.LOOSE)
        return Way(first, poses, depths, doing, throw.t)

    def reach(self, t: float, basket: Basket, to: Points) -> None:
        """Have the challenger's hand go into a basket at this time, and then to a place."""
        away, over = self._at(0, self._side * self._outside / self._unit), self._middle(basket)
        keys = [(-2, away), (-1, over), (0.3, over), (1.5, to), (2.2, to), (3.2, away)]
        ticks = np.s_[_tick(t - 2 * MOVE_S) : _tick(t + 3.2 * MOVE_S)]
        self.hands[0][ticks, :2] = _along((self._clock[ticks] - t) / MOVE_S, keys)

    @property
    def _half_depth(self) -> float:
        return self._arena.hollows[Basket.MIDDLE].half_height / self._unit

    def _habit(self, tidy: float, low: float, high: float) -> float:
        return float(self._rng.uniform(low, high)) if self._play.rough else tidy

    def _at(self, right: float, down: float) -> Points:
        return np.asarray(self._centre + self._unit * np.array([right, down]))

    def _middle(self, basket: Basket) -> Points:
        return np.array([self._arena.hollows[basket].x, self._arena.hollows[basket].y])

    def _beside(self, basket: Basket) -> Points:
        """Where the small spade's middle shows when it is about to tip a ball into this basket."""
        right, down = self._shoulder - self._middle(basket)
        turn = np.arctan2(down, right) + self._habit(0, -0.7, 0.7)
        front = self._habit(-0.8, -1.2, 0) + self._toss
        front += -0.3 if self._play.by_hand else self.small_px / self._unit / 2
        return np.asarray(self._arena.beside(basket, turn, front) + self._lean * self._height)

    def _tip_of(self, throw: Throw) -> tuple[float, Points]:
        """When the ball leaves the spade, and where the spade then is."""
        fall_s = self._habit(0.12, 0.03, 0.18) + 0.3 * bool(throw.rolls_from)
        return throw.t - fall_s, self._beside(throw.rolls_from or throw.basket)

    def _in_mouth(self, basket: Basket, near: Points) -> Points:
        middle, hollow = self._middle(basket), self._arena.hollows[basket]
        right, down = near - middle + self._rng.normal(0, self._unit / 2, 2)
        edge = hollow.edge(np.array(np.arctan2(down, right)), -self._unit / 2)
        return np.asarray(middle + (edge - middle) * self._habit(0.3, 0, 1) ** 0.5)

    def _on_rim(self, basket: Basket, near: Points) -> Points:
        right, down = near - self._middle(basket)
        return self._arena.beside(basket, np.arctan2(down, right) + self._rng.normal(0, 1), self._rng.uniform(0, 0.5))

    def _stray_from(self, hit: Points, throw: Throw) -> Points:
        """Where a ball that does not stay comes to rest, by a way that crosses no other basket."""
        hollows = self._arena.hollows
        while True:
            stop = hit + _heading(self._rng.uniform(0, 7)) * self._unit * self._habit(3.6, 1, 3.1) ** self._habit(
                1, 1, 2
            )
            x, y = np.linspace(hit, stop, 12).T
            crossed = (each for b, each in hollows.items() if b is not throw.basket or throw.outcome is Outcome.MISSES)
            clear = all(each.beyond(x, y)[2:].min() > 0 for each in crossed)
            if clear and all(each.beyond(x, y)[-1] > 0.6 * self._unit for each in hollows.values()):
                return np.asarray(stop)
            hit = hit + self._rng.normal(0, 0.15 * self._unit, 2)

    def _small_spade(self) -> Array:
        rng, unit, play = self._rng, self._unit, self._play
        away = self._at(0, self._side * self._outside / unit)
        home, free, tilts = self._home if play.rough else away, 0.0, np.zeros_like(self._clock)
        keys = [(0.0, away)]
        for throw, (leaves, over) in zip(play.throws, self._tips, strict=True):
            usual = self._habit(0.65, 0.55, 1) + (self._habit(0.4, 0.3, 0.7) if throw.feint else 0)
            sets_off = max(leaves - usual, free + 0.45 * (leaves - free) * (not throw.feint), free + 0.25)
            spell, loads_at = leaves - sets_off, home + rng.normal(0, 0.4 * unit, 2)
            keys += [(min(free + self._habit(0.35, 0.25, 0.5), sets_off - 0.05), loads_at), (sets_off, loads_at)]
            self._loads.append(max(keys[-2][0], sets_off - rng.uniform(0.03, 0.3)))
            if throw.feint:
                feint = self._beside(throw.feint)
                keys += [(sets_off + spell * share, feint) for share in (0.3, self._habit(0.45, 0.3, 0.55))]
            free = leaves + self._habit(0.12, 0.03, 0.25)
            creeps = rng.normal(0, self._habit(0, 0, 0.5) * unit, 2)
            keys += [(leaves - spell * self._habit(0.25, 0.08, 0.3), over + creeps), (free, over)]
            tilts += np.interp(self._clock, (leaves - 0.2, leaves, free, free + 0.15), (0, 1, 1, 0))
        keys += [(free + 0.4, home if play.throws else away)]
        if play.rough and play.throws and rng.random() < 0.3:
            # The spade goes to a basket once more, with no ball.
            keys += [(free + after, self._beside(list(Basket)[rng.integers(3)])) for after in (0.9, 1.3)]
        poses = self._posed([*keys, (keys[-1][0] + 0.5, away)], self._shoulder)
        poses[:, 4] -= np.minimum(tilts, 1) * self._habit(0.1, 0, 0.35)
        return poses

    def _large_spade(self) -> Array:
        rng, unit = self._rng, self._unit
        shoulder = self._at(self._habit(-4, -22, 22), -self._side * self._habit(25, 2, 20))
        if self._play.rough and rng.random() < 0.8:
            # An arm that lies along the row hides the baskets that it does not guard.
            shoulder = self._at(rng.choice([-20, 20]), -self._side * rng.uniform(-1, 6))
        away, height = self._at(0, -self._side * self._outside / unit) - (0, self._side * self.large_px), rng.random()
        keys, astray = [(0.0, away)], self._habit(0, 0.02, 0.14) * self.large_px
        for guard in sorted(self._play.guards, key=lambda guard: guard.t):
            over = self._middle(guard.basket or Basket.MIDDLE) + self._lean * (0.3 + height) * self._play.rough
            place = over + rng.normal(0, astray, 2) if guard.basket else away
            keys += [(max(guard.t - MOVE_S, keys[-1][0]), keys[-1][1]), (guard.t, place)]
        return self._posed(keys, shoulder)

    def _free_hand(self, side: int) -> Array:
        """The challenger's loads the spade, and the gladiator's holds the field or hovers."""
        rng, unit = self._rng, self._unit
        right = rng.choice([-1, 1]) * rng.uniform(3, 11)
        rest = self._at(right, side * (self._half_depth + rng.uniform(-1.5, 7)))
        keys = [(t, rest + rng.normal(0, unit * rng.choice([0.3, 2]), 2)) for t in np.arange(0, self._clock[-1], 1.5)]
        if side == self._side and rng.random() < 0.6:
            keys = [(t + after, at) for t in self._loads for after, at in ((-0.4, rest), (0, self._home), (0.3, rest))]
        done = max([self._play.start + 1, *(e.t for e in self._play.throws), *(e.t for e in self._play.guards)])
        away = self._at(right, side * self._outside / unit)
        during = sorted((key for key in keys if self._play.start < key[0] < done), key=lambda key: key[0])
        arrival = [(self._play.start - 0.5, away), (self._play.start, rest)]
        return self._posed([*arrival, *during, (done, rest), (done + 0.5, away)], self._at(2.5 * right, side * 22))

    def _holding(self, spade: Array, width: float) -> Array:
        hand = spade.copy()
        hand[:, :2] += _heading(spade[:, 2]).T * (width / 2 + 0.8 * self.handle_px if width else 0.3 * self.finger_px)
        hand[:, 2] += self._habit(0, -0.5, 0.5)
        # A hand is higher than its spade, so a tilted camera sees it further over.
        hand[:, :2] += self._lean * self._habit(0, 0, 3)
        hand[:, 3:] = self._rng.choice([-1, 1]), 1
        return hand

    def _posed(self, keys: Keys, shoulder: Points) -> Array:
        """Eased, with a tremble, and turned towards the shoulder."""
        places = gaussian_filter1d(_along(self._clock, keys), 0.025 * TICKS_A_SECOND, axis=0)
        places += self._habit(0.05, 0.02, 0.15) * self._unit * np.sin(self._clock[:, None] * self._rng.uniform(3, 9, 2))
        # Far out, an arm points away from the field wherever its shoulder is.
        right, down = (shoulder - self._centre + (self._centre - places) * (0.8, 0)).T
        turns = np.arctan2(down, right)
        return np.column_stack([places, turns, np.ones((len(places), 2))])


def _tick(t: float) -> int:
    return max(round(t * TICKS_A_SECOND), 0)


def _heading(angle: float | Array) -> Points:
    return np.array([np.cos(angle), np.sin(angle)])


def _along(clock: Array, keys: Keys) -> Points:
    times = np.maximum.accumulate([t for t, _ in keys])
    return np.column_stack([np.interp(clock, times, axis) for axis in np.array([place for _, place in keys]).T])
