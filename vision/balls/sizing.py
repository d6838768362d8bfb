"""How wide the balls are: from a click on one, or from those that lie in the baskets."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from statistics import median

import numpy as np
from scipy.special import expit

from referee.refusal import Refusal
from vision.arrays import Array, Picture, Points
from vision.balls.field import Field, Sample
from vision.balls.finder import PLAIN, Ball, View, look_at
from vision.balls.maps import BALL_PX
from vision.balls.window import Window, moved, width_of

SMALLEST_BALL_PX = 12.0
MOST_ACROSS_A_BASKET, FEWEST_ACROSS_A_BASKET = 11.0, 1.35
"""How many balls could lie side by side in a basket. With fewer, an empty basket would pass for a ball."""
SCALE_STEP = 1.45
"""The net copes with balls about a fifth larger or smaller than it expects."""
ON_A_PERSONS_WORD, WEAKEST_EVIDENCE, FIRM_EVIDENCE = 0.005, 0.6, 0.9
"""Plain balls, to measure by: under a click; in a still; and in a round, where noise must not be taken."""
MEASUREMENTS, GLANCES = 3, 25
"""Of the balls' width in a round: each on a basket that has changed, and the last of the ball in play."""


class SizeEstimator:
    """What a round has shown so far of the balls' width."""

    def __init__(self, field: Field) -> None:
        self._known = field.ball_width
        self._measured: list[float] = []
        self._glanced = deque([field.guess] * MEASUREMENTS, maxlen=GLANCES)
        self._tries = 3 * MEASUREMENTS

    @property
    def measured(self) -> float | None:
        return self._known or (median(self._measured) if self._measured else None)

    @property
    def width(self) -> float:
        return self.measured or median(self._glanced)

    def glance(self, width: float) -> None:
        """At a wrong size a heap passes for a hand and is never measured, so the ball in play gives a first idea."""
        self._glanced.append(width)

    def allow(self, tries: int = 3 * MEASUREMENTS) -> None:
        """Measuring is dear, so a basket in which it keeps failing is given up until there is a new reason."""
        self._tries = max(self._tries, tries)

    def measure(self, by: Callable[[], float | None]) -> bool:
        """Says whether a measurement was wanted, and came out."""
        if self._known or len(self._measured) >= MEASUREMENTS or not self._tries:
            return False
        self._tries -= 1
        if width := by():
            self._measured.append(width)
        return bool(width)


def likely_widths(outlines: Iterable[Points]) -> Array:
    """The widths worth trying, widest first."""
    basket_width = float(np.median([width_of(outline) for outline in outlines]))
    widest = max(basket_width / FEWEST_ACROSS_A_BASKET / SCALE_STEP**0.5, SMALLEST_BALL_PX)
    narrowest = max(basket_width / MOST_ACROSS_A_BASKET, SMALLEST_BALL_PX)
    return widest / SCALE_STEP ** np.arange(1 + round(np.log(widest / narrowest) / np.log(SCALE_STEP)))


def measure(
    widths: Iterable[float], find: Callable[[float], list[Ball]], least: float = WEAKEST_EVIDENCE
) -> float | None:
    """The width at which `find` sees balls most plainly, or None if it sees none."""
    # By size too, or the highlights on a heap would outvote its balls.
    evidence, width = max((_seen_at(each, find(float(each))) for each in widths), key=math.prod)
    if evidence < least:
        return None
    # The net leans towards the width that it expects, so it is asked again until it agrees with itself.
    for _ in range(4):
        asked, width = width, _seen_at(width, find(width))[1]
        if abs(np.log(width / asked)) < np.log(SCALE_STEP) / 20:
            break
    return width if width > SMALLEST_BALL_PX / SCALE_STEP ** (1 / 3) else None


def sample_at(picture: Picture, click: Points, field: Field, pose: Array) -> Sample:
    """The colour and size of the ball under a click."""
    height, width = picture.shape[:2]
    at = moved(np.linalg.inv(pose), click)

    def under_click(ball_width: float) -> list[Ball]:
        window = Window.around(at[None], margin=2 * ball_width, scale=BALL_PX / ball_width)
        balls = look_at(View(picture, pose), None, window, field.outlines.values(), looks=4).balls
        near = [ball for ball in balls if np.linalg.norm(ball.centre - at) < ball.width / 2]
        return sorted(near, key=lambda ball: np.linalg.norm(ball.shown_at - at) / ball.width - ball.is_plain)[:1]

    inside = 0 <= click[0] < width and 0 <= click[1] < height
    size = measure(likely_widths(field.outlines.values()), under_click, ON_A_PERSONS_WORD) if inside else None
    if not (found := size and under_click(size)):
        where = "there is no ball" if inside else f"the {width}×{height} picture has no pixel"
        raise Refusal("no_ball_there", f"{where} at {click[0]:.0f},{click[1]:.0f}: point at the middle of a ball")
    return Sample(found[0].colour, found[0].width)


def _seen_at(width: float, balls: Sequence[Ball]) -> tuple[float, float]:
    """How many plain balls of about this width there are, and how wide they seem."""
    misfits = np.log(np.array([ball.width for ball in balls]) / width)
    weights = expit([ball.real - PLAIN for ball in balls]) * np.exp(-((misfits / np.log(SCALE_STEP)) ** 4))
    return float(weights.sum()), float(width * np.exp(weights @ misfits / (weights.sum() + 1e-9)))
