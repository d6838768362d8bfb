"""What the watcher reports."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from referee.reach import Reach
from vision.arrays import Points

NOVEL, PLAINLY_NOVEL, WHOLLY_NOVEL = 0.15, 0.33, 0.55
"""A part whose pattern is less new than the first has only been lit differently. The others need less proof."""
WORKED_S = 0.15
"""Fingertips that dwelt at a place for less than this may only have been passing."""


class Box(NamedTuple):
    """In pixels of the full-size picture."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Points) -> "Box":
        return cls(*map(float, points.min(axis=0)), *map(float, points.max(axis=0)))

    @property
    def corners(self) -> Points:
        """The top left and the bottom right."""
        return np.array([[self.left, self.top], [self.right, self.bottom]])

    @property
    def middle(self) -> Points:
        return np.array([(self.left + self.right) / 2, (self.top + self.bottom) / 2])

    @property
    def side(self) -> float:
        """The shorter one."""
        return min(self.right - self.left, self.bottom - self.top)

    def widened(self, px: float) -> "Box":
        return Box(self.left - px, self.top - px, self.right + px, self.bottom + px)

    def holds(self, point: Points) -> bool:
        return bool(self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom)


@dataclass(frozen=True)
class Change:
    """A part of the table that differs from before and lies still."""

    t: float
    box: Box
    area_px: float
    since: float
    """When the place was last seen as it was before."""
    reach: Reach | None
    """None if no arm came near: then it is more likely the light than a move."""
    at_edge: bool
    """It runs out of the picture, as a resting hand does, or the place that one has left."""
    novelty: float
    """From near 0 for the same pattern in another light, to 1."""

    @property
    def is_move(self) -> bool:
        """Whether somebody put something down here, or took something away."""
        if self.reach is None or self.at_edge:
            return False
        return self.novelty >= (NOVEL if self.reach.worked_s >= WORKED_S else WHOLLY_NOVEL)


@dataclass(frozen=True, eq=False)
class Activity:
    changes: list[Change] = field(default_factory=list)
    upset: bool = False
    """The whole view is on the move, and nothing can be said of it."""
    fresh: bool = False
    """The whole view is new and has come to rest: the first frame, or one after a bump or at a new size."""
    relit: bool = False
    """The light has changed and is steady again."""
    visited: Points | None = None
    """The furthest point reached by an arm that has just left."""
