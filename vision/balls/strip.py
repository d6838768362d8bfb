"""The baskets and their surroundings, small enough to be compared with the empty field on every frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.balls.colours import Colour
from vision.balls.field import Field
from vision.balls.window import Window, unmoved

BASKET_PX = 48
MOST_PIXELS = 120_000
"""Baskets that stand far apart are watched at a smaller scale rather than more slowly."""
SURROUND = 0.8
"""Basket widths about the baskets in which balls are followed."""

# Differences of brightness below are differences of logarithms, so they are the same in any light.
BLACK = 14
"""Grey levels added before the logarithm, so that noise in the dark is no difference."""
BRIGHTER, DARKER = 0.14, -0.9
"""Beyond these a place is covered; between them it may only be shaded."""
TINTED, TINTED_IN_SHADE = 0.15, 0.35
"""How far the channels may part, and how much further for each unit of darkening."""
PLAIN_EDGE = 0.05
"""An edge of the empty field that is at least this strong can be missed."""
FADED = 0.35
"""An edge is missing when less than this share of it is left."""

_CROSS = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], np.uint8)


@dataclass(frozen=True, eq=False)
class Look:
    """One frame's strip. The masks are 0 or 1."""

    t: float
    levels: Array
    """The logarithm of each channel."""
    detail: Array
    """Brightness less its local mean: what soft shadows leave alone."""
    coloured: Array
    """Of the balls' colour."""
    foreign: Array
    """Neither the empty field nor its shadow: balls, spades and hands."""


class Strip:
    def __init__(self, field: Field, empty: Picture, colour: Colour) -> None:
        margin = SURROUND * field.basket_width
        area = float(np.prod(np.ptp(field.corners, axis=0) + 2 * margin))
        scale = min(BASKET_PX / field.basket_width, (MOST_PIXELS / area) ** 0.5)
        self.window = Window.around(field.corners, margin=margin, scale=scale)
        self._table = colour.table()
        self._logarithm = np.log(np.arange(256, dtype=np.float32) + BLACK)
        self._gain = np.zeros(3, np.float32)
        self._empty_levels = cv2.LUT(self._cut(empty, unmoved()), self._logarithm)
        self.empty = self.look(0.0, empty, unmoved())

    def look(self, t: float, picture: Picture, pose: Array) -> Look:
        cut = self._cut(picture, pose)
        levels = cv2.LUT(cut, self._logarithm)
        grey = cv2.transform(levels, np.full((1, 3), 1 / 3))
        steps = (cut >> 3).astype(np.uint16)
        coloured = self._table.take(steps[..., 0] << 10 | steps[..., 1] << 5 | steps[..., 2])
        return Look(t, levels, grey - cv2.blur(grey, (7, 7)), coloured, self._foreign(levels))

    def renew(self, look: Look) -> None:
        """Take this for the empty field from now on, as the light is now."""
        self.empty, self._empty_levels, self._gain = look, look.levels, np.zeros(3, np.float32)

    def missing_edges(self, look: Look, about: tuple[slice, slice], mask: Array) -> float:
        """The share of the empty field's edges under `mask` that are gone. A shadow keeps them; a spade does not."""
        then, now = self.empty.detail[about], look.detail[about]
        edges = (np.abs(then) > PLAIN_EDGE) & (mask > 0)
        return float(np.count_nonzero(now[edges] / then[edges] < FADED) / (np.count_nonzero(edges) + 10))

    def bare(self, look: Look, ball_px: float) -> Array:
        """Where the empty field shows for a ball's width around, in its colours and in its edges."""
        unlike = cv2.max(cv2.absdiff(look.detail, self.empty.detail), look.foreign * np.float32(PLAIN_EDGE))
        return np.asarray(cv2.blur(unlike, (int(ball_px) | 1,) * 2) < PLAIN_EDGE / 2)

    def _cut(self, picture: Picture, pose: Array) -> Picture:
        return cv2.GaussianBlur(self.window.cut(picture, pose), (3, 3), 0.7)

    def _foreign(self, levels: Array) -> Array:
        change = cv2.subtract(levels, self._empty_levels)
        self._follow_the_light(change[::10, ::10].reshape(-1, 3))
        blue, green, red = (channel - gain for channel, gain in zip(cv2.split(change), self._gain, strict=True))
        most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
        tinted = most - least > TINTED - TINTED_IN_SHADE * np.minimum(least, 0)
        foreign = tinted | (least > BRIGHTER) | (most < DARKER)
        return cv2.morphologyEx(foreign.view(np.uint8), cv2.MORPH_OPEN, _CROSS)

    def _follow_the_light(self, changes: Array) -> None:
        """The change that most places share is the light's, or the camera's exposure."""
        guesses = np.array([self._gain, np.sort(changes, axis=0)[len(changes) // 2]])
        agreeing = np.abs(changes[None] - guesses[:, None]).max(axis=2) < BRIGHTER / 2
        # The old gain is kept unless it has clearly lost, or a large shadow would pass for the light.
        best = changes[agreeing[int(agreeing[1].sum() > 3 * agreeing[0].sum())]]
        if len(best) > len(changes) / 10:
            self._gain = best.mean(axis=0)


def share_about(mask: Array, at: Points, radius: float, hollow: float = 0.0) -> float:
    """The share of a disc, or of a ring with this inner radius, that the mask covers."""
    left, top = max(int(at[0] - radius), 0), max(int(at[1] - radius), 0)
    part = mask[top : int(at[1] + radius) + 2, left : int(at[0] + radius) + 2]
    rows, columns = np.ogrid[: part.shape[0], : part.shape[1]]
    away = np.hypot(columns + left - at[0], rows + top - at[1])
    chosen = part[(away >= hollow) & (away <= radius)]
    return float(chosen.mean()) if chosen.size else 0.0
