"""Follows arms from frame to frame, and remembers where their fingertips have been.

Places are in a thumbnail's dots, as complex numbers x + iy, whose arithmetic is many times quicker than arrays'.
"""

import math
from collections import defaultdict, deque
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import scipy

from referee.reach import Reach
from vision.arrays import Array

SAME_ARM_DOTS = 22.0
"""Where an arm crosses the picture's edge moves less than this between frames, even at five a second."""
GONE_S = 0.45
"""An arm unseen for this long has left; the next one is another reach."""
REST_S = 3.0
"""Something that reaches in from the edge and has not stirred for this long is at rest, and counts as table."""
LETTING_GO_S = 1.0
"""A hand that is still for longer is resting or hovering."""
HAND_DOTS = 16.0
"""About how far the thing that a hand works on lies from its fingertips."""
SHOULDER_DOTS = 55.0
"""About how far outside the picture an arm's owner sits."""
TELLING_DOTS = 36.0
"""An arm whose middle is nearer the edge than this shows less of its direction than the edge that it crosses."""
WORKING_DOTS_A_S = 40.0
"""Fingertips slower than this may be at work; faster ones are only passing."""
ALONG_EDGE_DOTS = 36
"""An arm that meets the edge for longer than it can be wide lies along it, and is rooted where it first came in."""
ALIVE_S, ALIVE_SHARE = 0.25, 0.05
"""Only an arm of which this much has moved this lately is followed."""
ROOT_DOTS, DORMANT_S = 12.0, 0.5
"""A crossing of the edge, to this depth, that has been still for so much longer than another is not what moves."""
SLIVER_SHARE = 0.4
"""Beside an arm, a crossing of the edge this much narrower is a shadow's rim or a cable, not a second arm."""
PAUSED_SHARE = 0.35
"""A hand alone is at least this much of the most that its arm has shown; a tile is less."""
ALIKE_SHARE = 0.6
MOST_TOUCHES = 3000


@dataclass(eq=False)
class _Arm:
    number: int
    t: float
    entry: complex
    """Where it first crossed the picture's edge."""
    root: complex
    """Where it does now."""
    tip: complex
    furthest: complex
    dots: int = 0
    """The most of it that has shown."""
    stirs: int = 0
    touched_t: float = 0
    """When it last moved."""
    towards_owner: complex = 0j
    """From the middle of the picture, summed over frames. The further it reaches in, the more a frame counts."""

    @property
    def is_real(self) -> bool:
        """An arm comes in over several frames. What is there all at once, as between two photos, is none."""
        return self.stirs > 1

    @property
    def bearing_deg(self) -> float:
        return math.degrees(math.atan2(-self.towards_owner.real, self.towards_owner.imag)) % 360

    def from_axis(self, point: complex) -> float:
        """From the nearest point between its root and its tip."""
        axis = self.tip - self.root
        along = ((point - self.root) / axis).real if axis else 0
        return abs(point - self.root - min(max(along, 0), 1) * axis)


class _Root(NamedTuple):
    arm: _Arm | None
    """None if it is new."""
    root: complex
    stretch: list[complex]


@dataclass(frozen=True)
class _Touch:
    t: float
    worked_s: float
    tip: complex
    arm: _Arm


class Arms:
    def __init__(self) -> None:
        self._present: list[_Arm] = []
        self._touches: deque[_Touch] = deque(maxlen=MOST_TOUCHES)
        self._count = 0

    def follow(self, part: Array, body: Array, moved_t: Array, t: float, lasted_s: float, *, stirs: bool) -> None:
        """Take note of a moving part, which may be several arms that touch, or none.

        `body` adds its faint trail. `stirs` says that it differs from the very last frame.
        """
        height, width = part.shape
        rows, columns = part[::2, ::2].nonzero()
        dots = 2 * (columns + 1j * rows)
        ages = t - moved_t[::2, ::2][rows, columns]
        roots = self._roots(_crossings(part) or _crossings(body))
        if not roots:
            if np.count_nonzero(ages == 0) > ALIVE_SHARE * len(dots):
                self._follow_hand(dots, t, lasted_s)
            return
        nearest = _owners(dots, ages, [each.root for each in roots])
        for number, (arm, root, stretch) in enumerate(roots):
            own, alive = dots[nearest == number], dots[(nearest == number) & (ages < ALIVE_S)]
            if len(alive) <= ALIVE_SHARE * len(own):
                continue
            if arm is None:
                self._count += 1
                self._present.append(arm := _Arm(self._count, t, root, root, root, root))
            arm.root, arm.stirs = root, arm.stirs + (stirs and (arm.t < t or not arm.stirs))
            self._touch(arm, own, t, lasted_s)
            # Only what moves tells the direction: the rest may be a card that the arm is passing.
            outwards = root - complex(alive.sum()) / len(alive)
            told = min(abs(outwards) / TELLING_DOTS, 1.0) ** 2 if len(stretch) < ALONG_EDGE_DOTS else 1.0
            direction = told * outwards / max(abs(outwards), 1.0) + (1 - told) * _square_on(stretch, width, height)
            owner = root + SHOULDER_DOTS * direction - complex(width, height) / 2
            arm.towards_owner += owner * abs(outwards) * len(alive) * lasted_s

    def forget_work(self) -> None:
        self._touches.clear()

    def dismiss(self, t: float) -> complex | None:
        """Forgets the arms that have left, and gives the furthest point that one of them reached."""
        gone = [arm for arm in self._present if t - arm.t > GONE_S]
        self._present = [arm for arm in self._present if arm not in gone]
        deepest = max(gone, key=lambda arm: abs(arm.furthest - arm.root), default=None)
        return deepest.furthest if deepest and abs(deepest.furthest - deepest.root) > HAND_DOTS else None

    def came_in(self, part: Array, since: float) -> bool:
        """Whether an arm has lately crossed the edge beside this part."""
        arms = {touch.arm for touch in takewhile(lambda touch: touch.t >= since, reversed(self._touches))}
        return any(arm.is_real and _holds(part, arm.root, HAND_DOTS) for arm in arms)

    def is_paused(self, part: Array, t: float, lasted_s: float) -> bool:
        """Whether this still part is an arm that stopped in mid-air: it holds the fingertips, and has not shrunk."""
        for arm in self._present:
            holds_tip = _holds(part, arm.tip, HAND_DOTS / 2)
            if (
                arm.is_real
                and t - arm.touched_t < REST_S
                and holds_tip
                and abs(arm.tip - arm.root) > HAND_DOTS
                and np.count_nonzero(part) > PAUSED_SHARE * arm.dots
            ):
                # Letting go of a tile is such a pause, and in few frames it may be all that shows of the work.
                if t - arm.touched_t < LETTING_GO_S:
                    self._touches.append(_Touch(t, lasted_s, arm.tip, arm))
                arm.t = t
                return True
        return False

    def reach_at(self, point: complex, radius: float, since: float, *, first: bool) -> Reach | None:
        """The arm whose fingertips worked within `radius` dots of this point after `since`; None if none came near.

        Of several that worked there alike, the last, or with `first` the first.
        """
        worked: defaultdict[_Arm, float] = defaultdict(float)
        closely: defaultdict[_Arm, float] = defaultdict(float)
        for touch in takewhile(lambda touch: touch.t >= since, reversed(self._touches)):
            away = max(0.0, abs(touch.tip - point) - radius)
            if away < 2.5 * HAND_DOTS and touch.arm.is_real:
                near_s = touch.worked_s * math.exp(-((away / HAND_DOTS) ** 2))
                worked[touch.arm] += near_s
                closely[touch.arm] += near_s * (0.4 + math.exp(-((away / max(radius, 3)) ** 2)))
        alike = [arm for arm in worked if closely[arm] >= ALIKE_SHARE * max(closely.values())]
        if not alike:
            return None
        arm = alike[-1 if first else 0]
        rivals = (each for each in worked if each is not arm and closely[each] >= ALIKE_SHARE / 2 * closely[arm])
        rival = max(rivals, key=closely.__getitem__, default=None)
        return Reach(arm.number, arm.bearing_deg, worked[arm], rival.bearing_deg if rival else None)

    def _touch(self, arm: _Arm, dots: Array, t: float, lasted_s: float) -> None:
        tip = complex(dots[np.abs(dots - arm.root).argmax()])
        haste = abs(tip - arm.tip) / max(lasted_s, 0.05) / WORKING_DOTS_A_S
        arm.t, arm.tip, arm.dots = t, tip, max(arm.dots, 4 * len(dots))
        arm.furthest, arm.touched_t = max(arm.furthest, tip, key=lambda dot: abs(dot - arm.root)), t
        self._touches.append(_Touch(t, lasted_s / (1 + haste**2), tip, arm))

    def _roots(self, stretches: list[list[complex]]) -> list[_Root]:
        """Which arm each of one part's crossings of the edge belongs to. Those along an arm's flank are no arms."""
        away = np.array([[min(abs(dot - arm.root) for dot in each) for arm in self._present] for each in stretches])
        pairs = np.transpose(scipy.optimize.linear_sum_assignment(away.clip(max=SAME_ARM_DOTS))) if away.size else ()
        arms = {int(row): self._present[column] for row, column in pairs if away[row, column] < SAME_ARM_DOTS}
        roots = []
        for index, stretch in enumerate(stretches):
            arm, root = arms.get(index), sum(stretch) / len(stretch)
            if arm and len(stretch) >= ALONG_EDGE_DOTS:
                root = stretch[int(np.abs(np.array(stretch) - arm.entry).argmin())]
            if arm or all(other.from_axis(root) > SAME_ARM_DOTS for other in arms.values()):
                roots.append(_Root(arm, root, stretch))
        return roots

    def _follow_hand(self, dots: Array, t: float, lasted_s: float) -> None:
        """A sleeve of the table's colour leaves a hand that seems to float: it belongs to the arm last seen there."""
        middle = complex(dots.mean())
        arm = min(self._present, key=lambda arm: abs(arm.tip - middle), default=None)
        if arm is None or arm.t == t or abs(arm.tip - middle) >= 3 * HAND_DOTS:
            return
        # Behind an arm that is on its way out, it is what the arm has put down or uncovered.
        depth = abs(arm.tip - arm.root)
        if depth > abs(arm.furthest - arm.root) - HAND_DOTS / 2 or abs(middle - arm.root) < depth:
            self._touch(arm, dots, t, lasted_s)


def _holds(part: Array, point: complex, within_dots: float) -> bool:
    x, y, near = int(point.real), int(point.imag), int(within_dots)
    return bool(part[max(y - near, 0) : y + near, max(x - near, 0) : x + near].any())


def _owners(dots: Array, ages: Array, entries: list[complex]) -> Array:
    """For each dot, which of these crossings of the edge it hangs from: the nearest that can have moved it."""
    away = np.abs(dots[:, None] - entries)
    if len(entries) > 1:
        roots = (np.sort(ages[column <= max(ROOT_DOTS, column.min())]) for column in away.T)
        still_s = np.array([min(root[len(root) // 8], 60) for root in roots])
        is_dormant = still_s > still_s.min() + DORMANT_S
        away[is_dormant & (ages[:, None] < still_s)] = np.inf
    return np.asarray(away.argmin(axis=1))


def _square_on(stretch: list[complex], width: int, height: int) -> complex:
    """Straight out of the picture from this stretch of its edge."""
    across = sum((dot.real == width - 1) - (dot.real == 0) for dot in stretch)
    down = sum((dot.imag == height - 1) - (dot.imag == 0) for dot in stretch)
    return complex(across, down) / len(stretch)


def _crossings(part: Array) -> list[list[complex]]:
    """The dots of each stretch of the picture's edge that the part crosses."""
    edge = _edge(*part.shape)
    stretches: list[list[complex]] = []
    for dot in edge[np.concatenate([part[0], part[:, -1], part[-1, ::-1], part[::-1, 0]])].tolist():
        if not stretches or abs(dot - stretches[-1][-1]) > SAME_ARM_DOTS:
            stretches.append([])
        stretches[-1].append(dot)
    if len(stretches) > 1 and abs(stretches[0][0] - stretches[-1][-1]) <= SAME_ARM_DOTS:
        stretches[0] += stretches.pop()
    widest = min(max(map(len, stretches), default=0), ALONG_EDGE_DOTS)
    return [stretch for stretch in stretches if len(stretch) >= SLIVER_SHARE * widest]


@cache
def _edge(height: int, width: int) -> Array:
    """The dots of the picture's edge, clockwise from the top left."""
    across, down = np.arange(width) + 0j, np.arange(height) * 1j
    return np.concatenate([across, width - 1 + down, across[::-1] + (height - 1) * 1j, down[::-1]])
