"""What the reader net makes of a rough outline: is a tile there, exactly where, and what are its fragments?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.runtime import net
from vision.arrays import Array, Picture, Points
from vision.tiles.patches import UNIT_SQUARE, Pyramid, from_unit, mapped, net_input
from vision.tiles.shapes import CODES

PRESENT_SLOT, WORMS_SLOT = 0, 1
CORNER_SLOTS, CODE_SLOTS, MASK_SLOTS = slice(2, 10), slice(10, 10 + 4 * CODES), slice(10 + 4 * CODES, None)
CORNER_UNIT = 0.1
"""The net answers corner offsets in this many tile sides."""
MASK_PX = 14

_BATCH = 32
"""Keeps the net's working memory within the processor's cache."""
_SETTLED = 0.055
"""Tile sides. An outline that a glance moved less than this is as good as another glance would make it."""
_HOPELESS = 0.02
"""A chance of a tile below which a second glance is not worth its time."""


@dataclass(frozen=True, eq=False)
class Glance:
    quad: Points
    """The tile's outline, mended. Its north is that of the outline given."""
    moved: float
    """How far that is from the outline given, in tile sides."""
    present: float
    worms: float
    """The chance that it is a face-up tile with worms, if it is a tile."""
    codes: Array
    """4 sides × the log chance of each code in `shapes`."""
    patch: Picture
    """Cut out by the outline given."""
    masks: Array
    """4 sides × the chance that each part of the patch shows the fragment that leaves there."""

    def renorthed(self, quarters: int) -> "Glance":
        """The same glance, told so that what was side s is now side s + `quarters`."""
        if quarters % 4 == 0:
            return self
        order = (np.arange(4) - quarters) % 4
        return replace(
            self,
            quad=self.quad[order],
            codes=self.codes[order],
            patch=np.ascontiguousarray(np.rot90(self.patch, -quarters)),
            masks=np.rot90(self.masks[order], -quarters, axes=(1, 2)),
        )


def glance(pyramid: Pyramid, quads: Sequence[Points]) -> list[Glance]:
    """One look at each outline, which may be off by about a fifth of a side."""
    glances = []
    for first in range(0, len(quads), _BATCH):
        batch = quads[first : first + _BATCH]
        patches = np.stack([pyramid.cut_out(quad) for quad in batch])
        answers = net("reader")(net_input(patches))
        chances = 1 / (1 + np.exp(-answers.clip(-30, 30)))
        offsets = answers[:, CORNER_SLOTS].reshape(-1, 4, 2) * CORNER_UNIT
        moved = np.linalg.norm(offsets, axis=2).mean(axis=1)
        codes = answers[:, CODE_SLOTS].reshape(-1, 4, CODES)
        codes = codes - np.logaddexp.reduce(codes, axis=2, keepdims=True)
        for i, quad in enumerate(batch):
            mended = mapped(UNIT_SQUARE + offsets[i], from_unit(quad))
            sound = cv2.isContourConvex(mended) and cv2.contourArea(mended, True) > 0
            present, worms = float(chances[i, PRESENT_SLOT]) * sound, float(chances[i, WORMS_SLOT])
            masks = chances[i, MASK_SLOTS].reshape(4, MASK_PX, MASK_PX)
            glances.append(
                Glance(mended if sound else quad, float(moved[i]), present, worms, codes[i], patches[i], masks)
            )
    return glances


def settle(pyramid: Pyramid, quads: Sequence[Points], *, tries: int = 3) -> list[Glance]:
    """Glances at each outline until it stops moving."""
    glances = glance(pyramid, quads)
    for _ in range(tries - 1):
        restless = [i for i, each in enumerate(glances) if each.moved > _SETTLED and each.present > _HOPELESS]
        for i, again in zip(restless, glance(pyramid, [glances[i].quad for i in restless]), strict=True):
            glances[i] = again
    return glances


def exact_outline(pyramid: Pyramid, quad: Points) -> Points:
    """The mean of a good outline's mendings in four quarter turns, whose errors largely cancel."""
    turned = glance(pyramid, [np.roll(quad, turn, axis=0) for turn in range(4)])
    views = [view.renorthed(-turn) for turn, view in enumerate(turned)]
    mended = [view.quad for view in views if view.present > 0.5 and view.moved < 2 * _SETTLED]
    return np.asarray(np.mean([quad, *mended], axis=0), np.float32)


def look_harder(pyramid: Pyramid, glances: Sequence[Glance], turns: Sequence[int]) -> list[Glance]:
    """Each glance averaged with fresh ones in these quarter turns, since the net errs differently in each."""
    views = [glance(pyramid, [np.roll(each.quad, turn, axis=0) for each in glances]) for turn in turns]
    averaged = []
    for i, first in enumerate(glances):
        fresh = [view[i].renorthed(-turn) for view, turn in zip(views, turns, strict=True)]
        every = [first, *fresh]
        averaged.append(
            Glance(
                quad=first.quad,
                moved=fresh[0].moved,
                present=sum(each.present for each in every) / len(every),
                worms=sum(each.worms for each in every) / len(every),
                codes=np.mean([each.codes for each in every], axis=0),
                patch=fresh[0].patch,
                masks=np.mean([each.masks for each in fresh], axis=0),
            )
        )
    return averaged
