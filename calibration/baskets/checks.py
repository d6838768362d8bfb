"""What can be wrong with outlines, or with a picture that should show an empty field."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from referee.attackboll.rules import Basket
from referee.refusal import Refusal
from vision.arrays import Picture, Points
from vision.balls.counter import Counter
from vision.balls.field import Field
from vision.balls.sizing import FEWEST_ACROSS_A_BASKET, SMALLEST_BALL_PX
from vision.balls.window import Window, width_of

MOST_OVERLAP = 0.1
"""Of the smaller outline. Rough clicks about neighbouring baskets may cross by less."""
MOST_LENGTH = 20
"""Of an outline, in its own widths. A longer one is a line, and would take long to search."""
PLAINLY_NOT_EMPTY = 0.02
"""The chance of no ball. With no earlier picture to go by, print often looks a little like one."""
_OVERLAP_PX = 400
"""The longer side at which outlines are drawn to be compared."""

Clicks = Sequence[tuple[float, float]]


def checked_outline(clicks: Clicks, name: str) -> Points:
    """Clicks that cross themselves, as when given out of order, are taken for their hull."""
    outline = np.array(clicks, np.float32)
    hull = cv2.convexHull(outline).reshape(-1, 2)
    width = width_of(hull)
    if width < SMALLEST_BALL_PX * FEWEST_ACROSS_A_BASKET or np.ptp(hull, axis=0).max() > MOST_LENGTH * width:
        text = f"the outline '{name}' is only {width:.0f} px wide: click around it, in pixels of the full-size picture"
        raise Refusal("outline_too_small", text, basket=name)
    return np.asarray(hull if _crosses_itself(outline) else outline, float)


def checked_outlines(clicked: Mapping[Basket, Clicks]) -> dict[Basket, Points]:
    outlines = {basket: checked_outline(clicked[basket], basket) for basket in Basket}
    for first, second in combinations(Basket, 2):
        both = np.concatenate([outlines[first], outlines[second]])
        window = Window.around(both, margin=1, scale=_OVERLAP_PX / np.ptp(both, axis=0).max())
        one, other = window.mask([outlines[first]]), window.mask([outlines[second]])
        if (one & other).sum() > MOST_OVERLAP * min(one.sum(), other.sum()):
            text = f"the outlines of the {first} and {second} baskets overlap: draw each around its own basket"
            raise Refusal("outlines_overlap", text, first=first, second=second)
    return outlines


def with_empty(field: Field, picture: Picture) -> Field:
    """The field with this as its picture without balls."""
    return replace(field.fitted_to(picture), size=(picture.shape[1], picture.shape[0]), empty=picture)


def balls_in_empty(field: Field) -> dict[Basket, int]:
    """How many things in each basket of the field's empty picture look like balls, if any plainly does."""
    if field.empty is None:
        return dict.fromkeys(Basket, 0)
    counter = Counter(replace(field, empty=None))
    heaps = counter.count(counter.locate(field.empty))
    is_plain = any(heap.showing[0] < PLAINLY_NOT_EMPTY for heap in heaps.values())
    return {basket: heap.tally.count * is_plain for basket, heap in heaps.items()}


def _crosses_itself(outline: Points) -> bool:
    starts, ways = outline, np.roll(outline, -1, axis=0) - outline

    def sides(points: Points) -> Points:
        """For each edge, on which side of its line each point lies."""
        offsets = points[None] - starts[:, None]
        return np.asarray(np.sign(ways[:, None, 0] * offsets[..., 1] - ways[:, None, 1] * offsets[..., 0]))

    parts = sides(starts) * sides(np.roll(outline, -1, axis=0)) < 0
    return bool((parts & parts.T).any())
