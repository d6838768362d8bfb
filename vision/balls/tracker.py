"""Watches a field frame by frame, and says what it sees of the balls. It keeps no score and knows no clock."""

from collections import deque
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from referee.attackboll.distributions import SURE_COUNT
from referee.attackboll.facts import Sighted, Tipped
from referee.attackboll.rules import Basket
from vision.arrays import Array, Picture, Points
from vision.balls.counter import Heap, ball_width, kind_of, pieces_of
from vision.balls.field import Field
from vision.balls.finder import Ball, View, light_since, look_at
from vision.balls.maps import BALL_PX
from vision.balls.motion import MARGIN, MOTION_BALL_PX, MOTION_STRIDE, Motion, Zones, read_motion, remember_lying
from vision.balls.pose import PoseTracker
from vision.balls.rests import CLEAR, BasketWatch, Moment, has_stirred
from vision.balls.sizing import FIRM_EVIDENCE, SCALE_STEP, SizeEstimator
from vision.balls.tips import TipReader
from vision.balls.window import Window, depth_in, moved, unmoved
from vision.sources.frame import Frame

LOOKS_A_SECOND, PIXELS_A_SECOND, LONGEST_PAUSE_S = 31, 700_000, 1 / 15.5
"""The motion net sees every frame of fifteen a second, and of a faster camera as many as half a core allows."""
FIELD_MARGIN = 6.0
"""Ball widths about the baskets in which balls at rest are counted."""
SETTLED_S = 1.0


class BallTracker:
    def __init__(self, field: Field, first: Frame, *, in_play: bool = False) -> None:
        """A field with no picture of itself empty takes the first frame for one, unless balls are `in_play`."""
        field = field.fitted_to(first.picture)
        known = first.picture if field.empty is None else field.empty
        self.field = replace(field, size=first.size)
        self._empty = None if in_play and field.empty is None else View.unmoved(known)
        self.pose_tracker = PoseTracker(field, known)
        self.view = View(first.picture, self.pose_tracker.locate(first.picture))
        self.tips = TipReader()
        self._watches = {basket: BasketWatch(basket, outline) for basket, outline in field.outlines.items()}
        self._size, self._kind = SizeEstimator(field), kind_of(field.colour, known, [])
        self._t = self._look_at = self.still_since = self.last_motion = first.t
        """When last anything moved about the baskets, and when a ball did."""
        self._lying: list[Points] = []
        self._surveyed: Picture | None = None
        self._lights: deque[Array] = deque(maxlen=LOOKS_A_SECOND)
        """One frame may be mostly hand, so the light is taken from many."""
        self._frame_row()
        self._contrast = _contrast(self._row.cut(known, unmoved()))
        self.is_blank = False
        """Whether next to nothing shows, as in the dark or with the lens covered."""

    @property
    def outlines(self) -> dict[Basket, Points]:
        """Where the baskets are in the newest frame."""
        return {basket: moved(self.view.pose, outline) for basket, outline in self.field.outlines.items()}

    @property
    def heaps(self) -> dict[Basket, Heap]:
        return {basket: watch.heap for basket, watch in self._watches.items()}

    @property
    def measured_width(self) -> float | None:
        return self._size.measured

    def see(self, frame: Frame) -> list[Tipped | Sighted]:
        """A tip is reported about a second after it happened, when its ball's fate has been seen."""
        if frame.t < self._look_at:
            return []
        pause = min(max(1 / LOOKS_A_SECOND, self._row.width * self._row.height / PIXELS_A_SECOND), LONGEST_PAUSE_S)
        self._t, self._look_at = frame.t, max(self._look_at + pause, frame.t + pause / 2)
        self.view = View(frame.picture, self.pose_tracker.follow(frame))
        if _is_another_size(self._size.width, MOTION_BALL_PX / self._row.scale):
            self._frame_row()
        picture = self._row.cut(self.view.picture, self.view.pose)
        self.is_blank = _contrast(picture) < self._contrast / 5
        if self.is_blank:
            return []
        self._follow(picture)
        self.tips.add(frame.t, self._pooled)
        facts: list[Tipped | Sighted] = [*self.tips.read()]
        self._size.allow(len(facts))
        for watch, zones in zip(self._watches.values(), self._pooled, strict=True):
            if zones[Motion.SINKING, :2].sum() > 0.5:
                watch.look_again()
            due = watch.is_due(self._moment, zones[Motion.COVER, 0], settled=frame.t - self.still_since > SETTLED_S / 3)
            if view := self._viewed(watch) if due else watch.glimpse(frame.t):
                facts.append(view)
        return facts

    def look_again(self) -> None:
        """Have the next clear view of each basket reported, changed or not."""
        self._size.allow()
        for watch in self._watches.values():
            watch.look_again()

    def best_view(self, basket: Basket) -> Sighted:
        """What can be seen of a basket now, whatever is in the way."""
        return self._watches[basket].view(self._moment, covered=True)

    def renew(self) -> None:
        """If the baskets lie clear and empty, take the newest frame for the empty field."""
        if not (self.is_blank or self.pose_tracker.is_lost or any(heap.balls for heap in self.heaps.values())):
            # What passes for a hand and never moves is a change of the table.
            hands = self._pooled[0, Motion.COVER, -1] > CLEAR / 2
            if self._t - self.still_since > SETTLED_S * (1 + 4 * hands):
                self._empty, self._lying, self._lights = self.view, [], deque(maxlen=LOOKS_A_SECOND)

    def lying_about(self) -> int:
        """The balls on the field beside the baskets. One that is under a hand is taken to lie where it was seen."""
        width, outlines = self._size.width, self.field.outlines.values()
        window = self._window(FIELD_MARGIN, BALL_PX)
        if not has_stirred(window.cut(self.view.picture, self.view.pose), self._surveyed, BALL_PX):
            return len(self._lying)
        seen = look_at(self.view, self._empty, window, outlines, looks=2)
        self._surveyed = seen.picture
        likely = (ball for ball, p in zip(seen.balls, pieces_of(seen)[0][:, 0], strict=True) if p > 0.5)
        beside = [ball for ball in likely if all(depth_in(outline, ball.shown_at) < 0 for outline in outlines)]
        kind = kind_of(self.field.colour, self.view.picture, [*beside, *self._pieces])
        ours = [ball.centre for ball in beside if kind.probability(ball.pixels, ball.colour) > 0.25]
        hidden = (at for at in self._lying if seen.cover_about(at, width / 3) > 0.5)
        self._lying = ours + [at for at in hidden if all(np.linalg.norm(at - other) > width / 2 for other in ours)]
        return len(self._lying)

    @property
    def _pieces(self) -> list[Ball]:
        return [ball for heap in self.heaps.values() for ball in heap.pieces]

    @property
    def _moment(self) -> Moment:
        return Moment(self._t, self.view, self._empty, self._size.width, self._kind)

    def _window(self, margin: float, ball_px: float) -> Window:
        first, *_, last = (outline.mean(axis=0) for outline in self.field.outlines.values())
        angle, width = float(np.arctan2(*(last - first)[::-1])), self._size.width
        return Window.around(self.field.corners, margin=margin * width, scale=ball_px / width, angle=angle)

    def _frame_row(self) -> None:
        """Choose what the motion net is shown, for balls of the size that they now seem."""
        row = self._row = self._window(MARGIN, MOTION_BALL_PX)
        cells = np.mgrid[: row.height : MOTION_STRIDE, : row.width : MOTION_STRIDE][::-1].reshape(2, -1).T
        outlines = [row.local(outline) for outline in self.field.outlines.values()]
        self._zones = Zones(cells + (MOTION_STRIDE - 1) / 2, MOTION_STRIDE, outlines, MOTION_BALL_PX)
        self._mask = row.mask(self.field.outlines.values())
        self._stirred: Picture | None = None
        self._planes: Array = np.zeros((len(Motion), len(cells)), np.float32)
        self._pooled = self._zones.pool(self._planes)
        self._frames = deque([row.cut(self.view.picture, self.view.pose)] * 3, maxlen=3)

    def _follow(self, picture: Picture) -> None:
        """Run the motion net, unless all three of its frames are as they were."""
        was_moving = any(each is self._stirred for each in list(self._frames)[:2])
        self._frames.appendleft(picture)
        if has_stirred(picture, self._stirred, MOTION_BALL_PX):
            self._stirred, self.still_since = picture, self._t
        elif not was_moving:
            return
        empty = self._row.cut(self._empty.picture, self._empty.pose) if self._empty else None
        if empty is not None:
            self._lights.append(light_since(empty, picture, self._mask))
            empty = cv2.transform(empty, np.diag(np.median(self._lights, axis=0)))
        planes = read_motion(list(self._frames), empty, self._mask).reshape(len(Motion), -1)
        remember_lying(planes, self._planes)
        self._planes, self._pooled, in_play = planes, self._zones.pool(planes), planes[: Motion.LYING].sum(axis=0)
        if in_play.max() > 0.5:
            self.last_motion = self._t
            self._size.glance(MOTION_BALL_PX * float(np.exp(planes[Motion.SIZE, in_play.argmax()])) / self._row.scale)

    def _viewed(self, watch: BasketWatch) -> Sighted:
        """A view that teaches the balls' size or colour is taken again with what it taught."""
        seen, width, outline = watch.view(self._moment), self._size.width, self.field.outlines[watch.basket]
        if not seen.changed and not watch.heap.unexplained:
            return seen
        if watch.heap.pieces or watch.heap.unexplained:
            self._size.measure(partial(ball_width, self.view, self._empty, [outline], least=FIRM_EVIDENCE))
        self._kind = kind_of(self.field.colour, self.view.picture, self._pieces)
        recoloured = any(self._kind.probability(ball.pixels, ball.colour) > SURE_COUNT for ball in watch.heap.others)
        if recoloured or _is_another_size(self._size.width, width):
            return replace(watch.view(self._moment), since=seen.since, fresh=None, changed=True)
        return seen


def _is_another_size(width: float, other: float) -> bool:
    return bool(abs(np.log(width / other)) > np.log(SCALE_STEP) / 3)


def _contrast(picture: Picture) -> float:
    return float(cv2.meanStdDev(cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA))[1].max())
