"""What the reader net makes of a rough outline: is a tile there, exactly where, and what are its fragments?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.runtime import net
from vision.arrays import Array, Points
from vision.tiles.patches import UNIT_SQUARE, Pyramid, from_unit, mapped, net_input
from vision.tiles.shapes import CODES
from vision.weights import probability_of

PRESENT_SLOT, WORMS_SLOT = 0, 1
CORNER_SLOTS, CODE_SLOTS = slice(2, 10), slice(10, 10 + 4 * CODES)
TWO_LANES_SLOT, BRANCHING_SLOT = CODE_SLOTS.stop, CODE_SLOTS.stop + 1
CORNER_UNIT = 0.1
"""The net answers corner offsets in this many tile sides."""

_BATCH = 32
"""Keeps the net's working memory within the processor's cache."""
_SETTLED = 0.055
"""Tile sides. An outline that a look moved less than this is as good as another look would make it."""
_HOPELESS = 0.02
"""A probability of a tile below which a second look is not worth its time."""


@dataclass(frozen=True, eq=False)
class NetView:
    quad: Points
    """The tile's outline, mended. Its north is that of the outline given."""
    moved: float
    """How far that is from the outline given, in tile sides."""
    present: float
    worms: float
    """If it is a tile: that it lies face up with worms, that two leave by one side, and that one forks."""
    two_lanes: float
    branching: float
    codes: Array
    """4 sides × the log probability of each code in `shapes`."""

    def renorthed(self, quarters: int) -> "NetView":
        """The same view, told so that what was side s is now side s + `quarters`."""
        if quarters % 4 == 0:
            return self
        order = (np.arange(4) - quarters) % 4
        return replace(self, quad=self.quad[order], codes=self.codes[order])


def look_at(pyramid: Pyramid, quads: Sequence[Points]) -> list[NetView]:
    """One look at each outline, which may be off by about a fifth of a side."""
    views = []
    for first in range(0, len(quads), _BATCH):
        batch = quads[first : first + _BATCH]
        patches = np.stack([pyramid.cut_out(quad) for quad in batch])
        answers = net("reader")(net_input(patches))
        probabilities = probability_of(answers)
        offsets = answers[:, CORNER_SLOTS].reshape(-1, 4, 2) * CORNER_UNIT
        moved = np.linalg.norm(offsets, axis=2).mean(axis=1).tolist()
        codes = answers[:, CODE_SLOTS].reshape(-1, 4, CODES)
        codes = codes - np.logaddexp.reduce(codes, axis=2, keepdims=True)
        for i, quad in enumerate(batch):
            mended = mapped(UNIT_SQUARE + offsets[i], from_unit(quad))
            sound = cv2.isContourConvex(mended) and cv2.contourArea(mended, True) > 0
            present, worms, lanes, forks = probabilities[
                i, [PRESENT_SLOT, WORMS_SLOT, TWO_LANES_SLOT, BRANCHING_SLOT]
            ].tolist()
            outline = mended if sound else quad
            views.append(NetView(outline, moved[i], present * sound, worms, lanes, forks, codes[i].copy()))
    return views


def settle(pyramid: Pyramid, quads: Sequence[Points], *, tries: int = 3) -> list[NetView]:
    """Looks at each outline until it stops moving."""
    views = look_at(pyramid, quads)
    for _ in range(tries - 1):
        restless = [i for i, each in enumerate(views) if each.moved > _SETTLED and each.present > _HOPELESS]
        for i, again in zip(restless, look_at(pyramid, [views[i].quad for i in restless]), strict=True):
            views[i] = again
    return views


def exact_outline(pyramid: Pyramid, quad: Points) -> Points:
    """The mean of a good outline's mendings in four quarter turns, whose errors largely cancel."""
    turned = look_at(pyramid, [np.roll(quad, turn, axis=0) for turn in range(4)])
    views = [view.renorthed(-turn) for turn, view in enumerate(turned)]
    mended = [view.quad for view in views if view.present > 0.5 and view.moved < 2 * _SETTLED]
    return np.asarray(np.mean([quad, *mended], axis=0), np.float32)


def look_harder(pyramid: Pyramid, views: Sequence[NetView], turns: Sequence[int]) -> list[NetView]:
    """Each view averaged with fresh ones in these quarter turns, since the net errs differently in each."""
    turned = [look_at(pyramid, [np.roll(each.quad, turn, axis=0) for each in views]) for turn in turns]
    averaged = []
    for i, first in enumerate(views):
        fresh = [looks[i].renorthed(-turn) for looks, turn in zip(turned, turns, strict=True)]
        every = [first, *fresh]
        probabilities = np.mean([(each.present, each.worms, each.two_lanes, each.branching) for each in every], axis=0)
        present, worms, lanes, forks = probabilities.tolist()
        codes = np.mean([each.codes for each in every], axis=0)
        averaged.append(NetView(first.quad, fresh[0].moved, present, worms, lanes, forks, codes))
    return averaged
