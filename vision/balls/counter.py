"""Counts the balls that lie within an outline, as a probability for each number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from referee.attackboll.distributions import added, how_many, likeliest, poisson, tally_of
from referee.attackboll.rules import Basket, Tally
from vision.arrays import Array, Picture, Points
from vision.balls import weights
from vision.balls.colours import Colour, Kind, TableKind, TaughtKind
from vision.balls.field import Field
from vision.balls.finder import Ball, Detections, View, look_at
from vision.balls.maps import BALL_PX
from vision.balls.pose import PoseTracker
from vision.balls.sizing import SCALE_STEP, WEAKEST_EVIDENCE, likely_widths, measure
from vision.balls.window import Window, depth_in, square

MARGIN = 0.7
"""Ball widths about an outline that the net is shown."""
NOT_AS_EMPTY, SHADOW = 0.22, 0.5
"""Differences of logarithms: one that noise does not reach over most of a ball, and a shadow's in all colours alike."""
_LOGS = np.log(np.arange(256, dtype=np.float32) + 16)


@dataclass(frozen=True)
class Heap:
    """What lies within one outline."""

    showing: Sequence[float] = (1.0,)
    """The probabilities that no ball shows, that one does, and so on."""
    hidden: float = 0.0
    """How many more there are, on average."""
    balls: tuple[Ball, ...] = ()
    """The likeliest, one for each that is counted, in reading order."""
    others: tuple[Ball, ...] = ()
    """Pieces in the basket that are not of the balls' colour."""
    unexplained: bool = False
    """Whether no ball was found, though the basket does not look as it did when empty."""

    @property
    def pieces(self) -> tuple[Ball, ...]:
        return self.balls + self.others

    @property
    def tally(self) -> Tally:
        """A still's count is of the balls that show. Those that it may hide widen the range."""
        held = tally_of(added(self.showing, poisson(self.hidden)))
        return Tally.about(len(self.balls), held.fewest, held.most)


class Counter:
    def __init__(self, field: Field, colour: Colour | None = None) -> None:
        """Counts pieces of this colour, or else of the field's sample, or else those that are not red markers."""
        self.field = field
        self._colour = colour or field.colour
        self._empty = None if field.empty is None else View.unmoved(field.empty)

    def locate(self, picture: Picture) -> View:
        """Find the field in a picture that follows no other."""
        if self.field.empty is None:
            return View.unmoved(picture)
        return View(picture, PoseTracker(self.field, self.field.empty).locate(picture))

    def count(self, view: View) -> dict[Basket, Heap]:
        outlines = self.field.outlines
        width = self.field.ball_width or ball_width(view, self._empty, list(outlines.values()), self._colour)
        width = width or self.field.guess
        looks = {basket: look_into(view, self._empty, outlines[basket], width, looks=4) for basket in outlines}
        kind = kind_of(self._colour, view.picture, [ball for seen in looks.values() for ball in seen.balls])
        return {basket: heap_in(looks[basket], outline, kind) for basket, outline in outlines.items()}


def window_about(outline: Points, width: float) -> Window:
    return Window.around(outline, margin=MARGIN * width, scale=BALL_PX / width)


def look_into(view: View, earlier: View | None, outline: Points, width: float, *, looks: int) -> Detections:
    return look_at(view, earlier, window_about(outline, width), [outline], looks=looks)


def ball_width(
    view: View,
    empty: View | None,
    outlines: Sequence[Points],
    colour: Colour | None = None,
    least: float = WEAKEST_EVIDENCE,
) -> float | None:
    """Measured on the pieces that lie within these outlines; None if there are none.

    With a `colour`, only on those of it: in a large area a bowl is round too.
    """

    def inside(width: float) -> list[Ball]:
        found = ((each, ball) for each in outlines for ball in look_into(view, empty, each, width, looks=1).balls)
        new = (ball for each, ball in found if depth_in(each, ball.shown_at) > 0 and (not empty or ball.stands_out))
        return [ball for ball in new if colour is None or colour.distance(ball.colour) < 1]

    return measure(likely_widths(outlines), inside, least)


def kind_of(colour: Colour | None, picture: Picture, pieces: Sequence[Ball]) -> Kind:
    plain = [piece.colour for piece in pieces if piece.is_plain]
    return TaughtKind.among(colour, plain) if colour else TableKind.on(picture, plain)


@lru_cache(maxsize=1)
def pieces_of(seen: Detections) -> tuple[Array, weights.Terms]:
    """For each peak, the probabilities that it is a new piece of the right size and that it is two; and why."""
    sizes, terms = np.array([ball.width for ball in seen.balls]) * seen.window.scale, weights.peak_terms(seen)
    sized = 1 / (1 + (np.log(sizes / BALL_PX) / np.log(SCALE_STEP)) ** 12)
    return weights.of_pieces(weights.fitted(), terms) * sized[:, None], terms


def showing_in(seen: Detections, outline: Points, kind: Kind) -> Heap:
    """Leaves out what may be hidden."""
    pieces, terms = pieces_of(seen)
    pieces = pieces * weights.of_lying_in(weights.fitted(), {**terms, "depth": weights.depths(seen, outline)})[:, None]
    kept = np.flatnonzero(pieces[:, 0] > 1e-3)
    found, pieces = [seen.balls[index] for index in kept], pieces[kept]
    coloured = np.array([kind.probability(ball.pixels, ball.colour) for ball in found])
    each = (pieces * coloured[:, None]).ravel()
    showing = how_many(each[each > 1e-3].tolist())
    counted = [found[index // 2] for index in np.argsort(-each)[: likeliest(showing)]]
    counted.sort(key=lambda ball: (round(ball.centre[1] * seen.window.scale / BALL_PX), ball.centre[0]))
    others = [ball for ball, p in zip(found, pieces[:, 0], strict=True) if p > 0.5 and ball not in counted]
    return Heap(showing, balls=tuple(counted), others=tuple(others))


def heap_in(seen: Detections, outline: Points, kind: Kind) -> Heap:
    heap = showing_in(seen, outline, kind)
    # Of a heap of many colours, only some of what is hidden is of the one that counts.
    share = (len(heap.balls) + 1) / (len(heap.balls) + len(heap.others) + 1)
    hidden = float(weights.hidden_balls(weights.fitted(), weights.heap_terms(seen, outline))) * share
    unexplained = not heap.balls and _looks_filled(seen, outline, heap.others)
    return replace(heap, hidden=hidden + unexplained / 2, unexplained=unexplained)


def _looks_filled(seen: Detections, outline: Points, others: Sequence[Ball]) -> bool:
    """A check on the net by plain subtraction, so that pieces which it does not know are never a sure nothing."""
    if seen.earlier is None:
        return False
    patch = square(0.7 * BALL_PX)
    blots = cv2.blur(cv2.LUT(seen.picture, _LOGS) - cv2.LUT(seen.earlier, _LOGS), patch.shape)
    blots -= np.clip(blots.mean(axis=2, keepdims=True), -SHADOW, SHADOW)
    floor = cv2.erode(seen.window.mask([outline]), patch)
    near = [ball for ball in seen.balls if ball.is_plain and (ball in others or ball.inside < 0.5)]
    for ball in near:
        cv2.circle(floor, seen.window.local(ball.centre).astype(int).tolist(), round(1.2 * BALL_PX), (0,), -1)
    return bool(np.abs(blots[floor > 0]).max(initial=0) > NOT_AS_EMPTY)
