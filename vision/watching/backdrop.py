"""The table as it last lay, and how a new thumbnail differs from it. Thresholds are in a thumbnail's steps."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.watching.thumbnail import GREY, contrast, grown, sheet

SHARP = (6, 3, 3)
"""In each plane, a difference this unlike its surroundings' is the edge of a thing. A shadow's edge is soft."""
OTHER = (70, 10, 10)
"""In each plane, a difference that no shadow and no second lamp makes, however soft its edge."""
VIVID_SLACK = 0.2
"""Shade and exposure also drain or deepen a vivid colour, by up to this share of it."""
EDGE_SLACK = 0.16
"""Share of the local contrast that is forgiven, for the trembling and loss of focus that steadying leaves."""
UNSTEADY_SLACK = 0.5
"""The same when the trembling could not be measured."""
FAINT = 5
"""A difference of brightness that an arm makes whatever its colour, by its own shading and its shadow."""
MOVED = (11, 5, 5)
"""In each plane, a dot that strays this far from where it last came to rest is moving."""
PLAIN_SLOPE = 2.5
"""Steps from one dot to the next that count as no pattern at all."""
PLAINER = 0.12
"""An arm that was in the picture when the backdrop was taken leaves less than this share of its pattern behind."""
UNCHANGED, FORGOTTEN_S = 0.1, 4.0
"""How unlike two sights of one still thing may be, and how far apart."""
DRIFT_S = 2.0
"""How often the backdrop takes on a part of the daylight's change, and of lasting shadows."""


@dataclass(frozen=True, eq=False)
class Comparison:
    planes: Array
    """The thumbnail, brought to the backdrop's light."""
    solid: Array
    """Dots where something else lies than before. Shadows are not solid."""
    faint: Array
    """Dots that differ at all."""
    light: Array
    """How much the whole picture has gained in each plane."""


class Backdrop:
    def __init__(self, planes: Array, t: float) -> None:
        self.planes = planes.copy()
        self.moved_t: Array = np.full(planes.shape[1:], -np.inf)
        """When each dot last moved."""
        self.bare_t: Array = np.full(planes.shape[1:], t)
        """When each dot last showed the backdrop."""
        self._beneath = planes.copy()
        self._resting = planes.copy()
        self._offered, self._offered_t = planes.copy(), np.full(planes.shape[1:], -np.inf)
        """Parts that lay still and were not yet accepted, and when each dot of them first did."""
        self._onset, self._onset_t = planes.copy(), np.full(planes.shape[1:], -np.inf)
        """How each dot looked when it last began to differ, and when that was."""
        self._came_t = self._onset_t.copy()
        """That time, for what was then accepted as it first looked. What a hand lays is first hidden by the hand."""
        self._drifted_t = self._compared_t = t
        self._measure()

    def compare(self, planes: Array, covered: Array, t: float, *, steady: bool) -> Comparison:
        """Also notes what moved. `covered` is left out when the light is measured."""
        light = self._light(planes, covered)
        # A vivid table's change of colour says little about what the light did to everything else.
        excused = (0, self._vividness // 2, self._vividness // 2)
        planes = planes.copy()
        for plane, gain, excuse in zip(planes, light.tolist(), excused, strict=True):
            if abs(gain) > excuse:
                cv2.addWeighted(plane, 1, plane, 0, math.copysign(abs(gain) - excuse, -gain), dst=plane)
        share = EDGE_SLACK if steady else UNSTEADY_SLACK
        now, slack = sheet(planes), cv2.convertScaleAbs(sheet(contrast(planes)), alpha=share)

        strayed = cv2.subtract(cv2.absdiff(now, sheet(self._resting)), slack) > self._moved
        moving = np.asarray(strayed.reshape(planes.shape).any(axis=0))
        for plane, resting in zip(planes, self._resting, strict=True):
            cv2.copyTo(plane, moving.view(np.uint8), resting)
        np.putmask(self.moved_t, moving, t)

        gained = cv2.addWeighted(now, 1, sheet(self.planes), -1, GREY)
        soft = np.vstack([cv2.blur(plane, (7, 7)) for plane in gained.reshape(planes.shape)])
        slack = cv2.min(slack, cv2.convertScaleAbs(self._contrast, alpha=share))
        outright = cv2.subtract(cv2.absdiff(now, sheet(self.planes)), slack)
        sharply = cv2.min(cv2.subtract(cv2.absdiff(gained, soft), slack), outright)
        differs = (sharply > self._sharp) | (outright > self._other)
        solid = np.asarray(differs.reshape(planes.shape).any(axis=0))
        begun = solid & (self.bare_t >= self._compared_t)
        for plane, onset in zip(planes, self._onset, strict=True):
            cv2.copyTo(plane, begun.view(np.uint8), onset)
        np.putmask(self._onset_t, begun, t)
        np.putmask(self.bare_t, ~solid, t)
        self._compared_t = t
        return Comparison(planes, solid, outright[: len(solid)] > FAINT, light)

    def accept(self, now: Comparison, part: Array, *, for_good: bool) -> None:
        """Take what lies in this part for the table. Unless `for_good`, remember what lies beneath it."""
        shade = self.shade(now, part)
        self.planes[:, part] = now.planes[:, part]
        self.planes[0][part] = np.clip(now.planes[0][part].astype(np.int16) - shade, 0, 255)
        self._offered_t[part] = -np.inf
        came = part & now.solid & (np.abs(self._onset.astype(np.int16) - now.planes).T <= MOVED).all(axis=2).T
        self._came_t[came] = self._onset_t[came]
        if for_good:
            self._beneath[:, part] = self.planes[:, part]
        self._measure()

    def cut_t(self, window: tuple[slice, slice]) -> float:
        """When this place began to differ, if more than one thing of its size came to stay in that very frame."""
        times = np.sort(self._onset_t[window], axis=None)
        t = float(times[len(times) // 2]) if times.size else -math.inf
        return t if np.count_nonzero(self._came_t == t) > 2 * times.size else -math.inf

    def lain_s(self, now: Comparison, part: Array, t: float) -> float:
        """How long this still part has looked as it does. In quick play, arms pass over it all the time."""
        lain_s = t - float(np.median(self._offered_t[part]))
        if lain_s < FORGOTTEN_S and _unlikeness(_slopes(now.planes, part), _slopes(self._offered, part)) < UNCHANGED:
            return lain_s
        self._offered[:, part], self._offered_t[part] = now.planes[:, part], t
        return 0

    def drift(self, now: Comparison, covered: Array, t: float) -> None:
        """Follow slow changes of light, away from anything that is `covered`."""
        if t - self._drifted_t < DRIFT_S:
            return
        self._drifted_t = t
        quiet = ~grown(covered, 8) & (self.moved_t < t - DRIFT_S)
        # Feathered, or the backdrop itself would get an edge there.
        share = cv2.blur(quiet.astype(np.float32), (9, 9)) / 2
        self.planes = np.rint(self.planes + (now.planes - self.planes.astype(np.float32)) * share).astype(np.uint8)
        self._measure()

    def shade(self, now: Comparison, part: Array) -> int:
        """How much brighter than before the table is around this part."""
        rim = grown(part, 1) & ~part & ~now.solid
        return _median(now.planes[0][rim] - self.planes[0][rim].astype(np.int16)) if rim.any() else 0

    def novelty(self, now: Comparison, part: Array) -> float:
        """From near 0 for the same pattern in another light, to 1 for a pattern that has nothing of the old."""
        return _unlikeness(_slopes(now.planes, part), _slopes(self.planes, part))

    def is_uncovered(self, now: Comparison, part: Array) -> bool:
        """Whether something has left this part: it is as before that came to rest, or has lost all its pattern."""
        slopes, before, beneath = (_slopes(planes, part) for planes in (now.planes, self.planes, self._beneath))
        is_plain = np.square(slopes).sum() < PLAINER * np.square(before).sum()
        return bool(is_plain or _unlikeness(slopes, beneath) < 0.4 * _unlikeness(slopes, before))

    def pattern_under(self, mask: Array) -> float:
        """The share of the table's pattern that lies there. Strong edges count, and grain hardly."""
        return float(self._pattern[mask[::2, ::2]].sum())

    def _light(self, planes: Array, covered: Array) -> Array:
        """The median gain in each plane."""
        gains = (planes[:, 2::6, 2::6] - self._samples).reshape(3, -1)
        free = ~covered[2::6, 2::6].reshape(-1)
        gains = np.sort(gains[:, free] if np.count_nonzero(free) > 0.3 * len(free) else gains, axis=1)
        return gains[:, gains.shape[1] // 2]

    def _measure(self) -> None:
        """What depends on the backdrop alone is worked out when it changes, not for every frame."""
        self._samples = self.planes[:, 2::6, 2::6].astype(np.int16)
        self._contrast = sheet(contrast(self.planes))
        pattern = np.square(self._contrast.reshape(self.planes.shape)[:, ::2, ::2], dtype=np.float32).sum(axis=0)
        self._pattern = pattern / (pattern.sum() + 1)
        colour = cv2.max(*(cv2.absdiff(plane, np.full_like(plane, GREY)) for plane in self.planes[1:]))
        vivid = cv2.convertScaleAbs(colour, alpha=VIVID_SLACK)
        self._vividness = _median(vivid[2::6, 2::6])
        self._other, self._sharp, self._moved = (
            _limits(OTHER, vivid),
            _limits(SHARP, vivid // 3),
            _limits(MOVED, vivid // 2),
        )


def _limits(steps: tuple[int, int, int], colour_slack: Array) -> Array:
    return np.vstack([np.full_like(colour_slack, steps[0]), colour_slack + steps[1], colour_slack + steps[2]])


def _median(steps: Array) -> int:
    return int(np.sort(steps, axis=None)[steps.size // 2])


def _unlikeness(one: Array, other: Array) -> float:
    plain = one.shape[-1] * PLAIN_SLOPE**2 + 1
    return float(np.square(one - other).sum() / (np.square(one).sum() + np.square(other).sum() + plain))


def _slopes(planes: Array, part: Array) -> Array:
    """At each dot of the part. A change of light leaves slopes much as they were."""
    left, top, width, height = cv2.boundingRect(part.view(np.uint8))
    values = planes[:, top : top + height, left : left + width].astype(np.float32)
    values[1:] *= 2  # a step of colour is worth two of brightness
    slopes = np.stack([values[:, 1:, 1:] - values[:, :-1, 1:], values[:, 1:, 1:] - values[:, 1:, :-1]])
    return slopes.reshape(6, -1).compress(part[top + 1 : top + height, left + 1 : left + width].reshape(-1), axis=1)
