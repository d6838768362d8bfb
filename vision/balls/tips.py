"""Reads from some seconds of the motion net's planes when each ball was tipped, and where it went."""

import numpy as np
from scipy.ndimage import convolve1d, maximum_filter1d

from models.runtime import net
from referee.attackboll.facts import Tipped
from vision.arrays import Array
from vision.balls.motion import RINGS, Motion

STEPS_A_SECOND = 15
HISTORY, LOOKAHEAD = 32, 14
"""The steps before a tip that the tip net sees, and those that are waited for: the spade comes out, a ball bounces."""
APART = 5
"""Two balls are not tipped within so many steps."""
LONGEST_GAP = 4
"""A frame stands for up to so many steps. After that the field counts as covered."""
FAINTEST_TIP = 0.01


class TipReader:
    def __init__(self) -> None:
        self.steps: list[Array] = []
        """Baskets × planes × zones, for each step up to the newest."""
        self._newest = self._frames = self._unread = 0

    def add(self, t: float, zones: Array) -> None:
        """Take in a frame. Those of one step are averaged."""
        step = round(t * STEPS_A_SECOND)
        if self.steps and step <= self._newest:
            self._frames += 1
            self.steps[-1] = self.steps[-1] + (zones - self.steps[-1]) / self._frames
            return
        gap, unseen = min(step - self._newest - 1, HISTORY) if self.steps else 0, np.zeros_like(zones)
        unseen[:, Motion.COVER, [*range(len(RINGS)), -1]] = 1
        self.steps += [*(self.steps[-1:] if gap < LONGEST_GAP else [unseen]) * gap, zones]
        self._newest, self._frames, self._unread = step, 1, self._unread + gap + 1

    def read(self, *, waiting: bool = True) -> list[Tipped]:
        """The tips that are new. Without `waiting`, also those whose ends have not been seen yet."""
        ripe = self._unread - LOOKAHEAD * waiting
        if ripe <= 0:
            return []
        del self.steps[: -self._unread - HISTORY]
        rates = net("ball-tips")(np.array(self.steps).reshape(1, len(self.steps), 3, -1))[0, -self._unread :, :4]
        times = (self._newest - np.arange(self._unread)[::-1]) / STEPS_A_SECOND
        # Non-maximum suppression: each peak is one ball, and reaches to the lowest point soon after it.
        smooth = convolve1d(rates.sum(axis=1), [0.25, 0.5, 0.25], mode="constant")
        tips: list[Tipped] = []
        start = 0
        for peak in np.flatnonzero(smooth >= maximum_filter1d(smooth, 2 * APART + 1)).tolist():
            if start <= peak < ripe:
                end = peak + int(np.argmin(smooth[peak : peak + 2 * APART])) + 1
                tips, start = tips + _tips(times[start:end], rates[start:end]), end
        self._unread -= start
        return tips


def _tips(times: Array, rates: Array) -> list[Tipped]:
    """A long time out of sight may hold several balls."""
    total = float(rates.sum())
    if total < FAINTEST_TIP:
        return []
    balls, shares = max(1, round(total + 0.2)), rates.sum(axis=1) / total
    at = float(shares @ times)
    left, middle, right, missed = (round(each, 4) for each in (rates.sum(axis=0) / max(total, balls)).tolist())
    return [Tipped(round(at, 3), round(float(shares @ np.abs(times - at)), 3), (left, middle, right), missed)] * balls
