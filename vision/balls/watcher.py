"""Watches a field frame by frame, and says what it sees of the balls. It keeps no score and knows no clock."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from referee.attackboll.facts import LaidOut, Rested, Seen, Strayed
from referee.attackboll.rules import Basket
from vision.arrays import Points
from vision.balls.counter import Counter, Heap, View
from vision.balls.field import Field
from vision.balls.flights import Flights
from vision.balls.rests import CHANGED, RestWatcher
from vision.balls.strip import Look, Strip
from vision.balls.window import depth_in, moved
from vision.sources.frame import Frame

USUAL_BALLS_ACROSS = 3.6
"""A guess at a basket's width, until a ball has been measured."""
AGREEING_WIDTHS = 0.15
"""The balls' size is measured until two measurements differ by less than this share."""
FOLLOW_EVERY_S = 0.15
"""While the field lies still. Once it moves, it is followed on every frame."""
SEARCH_EVERY_S = 0.7
LOST_AFTER_S = 2.0
"""Hands hide the field for less."""
QUIET_S = 2.0
"""With no ball moving for this long, none is on its way."""
UNHIDDEN, BLANK = 0.12, 0.85
"""Shares of the empty field's edges that are missing."""
STILL_FIELD_S = 0.5
STILL_FIELD = 0.002
"""The share of the strip that may change while the whole field counts as still."""


class Watcher:
    def __init__(self, field: Field, first: Frame) -> None:
        """A field without a picture of itself empty takes the first frame for one."""
        field = field.fitted_to(first.picture)
        empty = first.picture if field.empty is None else field.empty
        self.field = replace(field, size=first.size, empty=empty)
        self._counter = Counter(self.field)
        self.view = self._counter.locate(first.picture)
        self._strip = Strip(self.field, empty, self._counter.colour)
        self._flights = Flights(self._strip, field.outlines)
        self._rests = {basket: RestWatcher(basket, outline, self._strip) for basket, outline in field.outlines.items()}
        self._width = field.sample.width if field.sample else field.basket_width / USUAL_BALLS_ACROSS
        self._widths: list[float] = []
        self._width_is_sure = field.sample is not None
        self._look = self._still = self._strip.look(first.t, first.picture, self.view.pose)
        self._found_at = self._searched_at = self._follow_at = first.t
        self._strays = 0
        self._laid_out_at: float | None = None
        self._lying_about: int | None = None

    @property
    def outlines(self) -> dict[Basket, Points]:
        """Where the baskets are in the newest frame."""
        return {basket: moved(self.view.pose, outline) for basket, outline in self.field.outlines.items()}

    @property
    def heaps(self) -> dict[Basket, Heap]:
        return {basket: rest.heap for basket, rest in self._rests.items()}

    @property
    def is_lost(self) -> bool:
        return self._look.t - self._found_at > LOST_AFTER_S

    @property
    def is_blank(self) -> bool:
        """Whether next to nothing of the field shows, as in the dark or with the lens covered."""
        return self._found_at < self._look.t - FOLLOW_EVERY_S and self._missing_edges() > BLANK

    def see(self, frame: Frame) -> list[Seen]:
        self._locate(frame)
        look = self._look = self._strip.look(frame.t, frame.picture, self.view.pose)
        if np.mean(np.abs(look.detail - self._still.detail) > CHANGED) > STILL_FIELD:
            self._still = look
        entries = self._flights.see(look, self._ball_px)
        self.look_again(entry.basket for entry in entries)
        facts: list[Seen] = [*entries]
        for basket, rest in self._rests.items():
            clear = rest.is_clear(look, self._ball_px, partial(self._count, basket, look))
            if clear and not self._flights.is_busy(basket, look.t) and (view := rest.report(look, self._ball_px)):
                facts += [*self._flights.settle(basket, look, self._ball_px), view]
        if look.t - self._flights.last_motion > QUIET_S and self._strays != self._tallied:
            self._strays = self._tallied
            facts.append(Strayed(self._flights.strays))
        return facts

    def look_again(self, baskets: Iterable[Basket]) -> None:
        """Have the next clear view of these baskets reported, changed or not."""
        for basket in baskets:
            self._rests[basket].wanted = True

    def begin_round(self) -> None:
        self._flights.begin(self._strip.empty)
        self._strays = 0
        self.look_again(Basket)

    def renew(self) -> None:
        """Between rounds: if the field lies still and empty, learn how it looks in the present light."""
        look = self._look
        if self._is_still and not self.is_lost and self._strip.empty.t < self._still.t:
            if self._missing_edges() < UNHIDDEN and not any(self._count(basket, look).tally.most for basket in Basket):
                self._strip.renew(look)
                self._flights.begin(look)
            else:
                self._strip.empty = replace(self._strip.empty, t=look.t)

    def best_view(self, basket: Basket) -> Rested:
        """What can be seen of a basket now, whatever is in the way."""
        return Rested(basket, self._look.t, self._look.t, self._count(basket, self._look).tally, covered=True)

    def begin_laying_out(self) -> None:
        self._laid_out_at = self._lying_about = None

    def laid_out(self) -> LaidOut | None:
        """Each time the whole field has come to rest anew: how many more balls lie about it than at first."""
        if not self._is_still or self._laid_out_at == self._still.t:
            return None
        self._laid_out_at, window = self._still.t, self._strip.window
        frame = moved(window.to_field, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (window.width, window.height))
        balls = [ball for ball in self._counter.heap(self.view, frame, self._width, looks=1).balls if ball.is_plain]
        about = sum(all(depth_in(each, ball.shown_at) < 0 for each in self.field.outlines.values()) for ball in balls)
        self._lying_about = about if self._lying_about is None else self._lying_about
        return LaidOut(max(0, about - self._lying_about))

    @property
    def _tallied(self) -> int:
        return self._flights.strays + sum(rest.heap.tally.count for rest in self._rests.values())

    @property
    def _is_still(self) -> bool:
        return self._look.t - self._still.t >= STILL_FIELD_S

    @property
    def _ball_px(self) -> float:
        return self._width * self._strip.window.scale

    def _missing_edges(self) -> float:
        return self._strip.missing_edges(self._look, np.s_[:, :], np.ones_like(self._look.foreign))

    def _locate(self, frame: Frame) -> None:
        follower = self._counter.follower
        assert follower
        if frame.t >= self._follow_at:
            found = follower.follow(frame.picture)
            if not found and frame.t - max(self._searched_at, self._found_at) >= SEARCH_EVERY_S:
                self._searched_at, found = frame.t, follower.search(frame.picture)
            self._found_at = frame.t if found else self._found_at
            self._follow_at = frame.t + FOLLOW_EVERY_S * (follower.pose is self.view.pose)
        self.view = View(frame.picture, follower.pose)

    def _count(self, basket: Basket, look: Look) -> Heap:
        outline = self.field.outlines[basket]
        if not self._width_is_sure and (look.coloured & look.foreign & self._strip.window.mask(outline)).any():
            self._take_width(self._counter.ball_width(self.view, {basket: outline}))
        return self._counter.heap(self.view, outline, self._width, looks=2)

    def _take_width(self, width: float | None) -> None:
        if width:
            agreeing = [other for other in self._widths if abs(other / width - 1) < AGREEING_WIDTHS]
            self._width, self._width_is_sure = fmean([width, *agreeing]), bool(agreeing)
            self._widths = [*self._widths[-3:], width]
