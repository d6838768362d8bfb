"""Judges each part of the table when it is still and clear, without waiting for an empty picture."""

import cv2
import numpy as np

from referee.reach import Reach
from vision.arrays import Array, Picture, Points
from vision.sources.frame import Frame
from vision.watching.arms import REST_S, Arms
from vision.watching.backdrop import Backdrop, Comparison
from vision.watching.bands import unbanded
from vision.watching.changes import NOVEL, PLAINLY_NOVEL, Activity, Box, Change
from vision.watching.parts import FEWEST_DOTS, JOIN_DOTS, parts_of, pieces_of
from vision.watching.shapes import bulk, is_boxy, is_fringe, reaches_in, threads, touches_edge
from vision.watching.steadying import Steadier
from vision.watching.thumbnail import grown, planes_of, shrink
from vision.weights import Terms, weighed

MOST_FPS = 15
"""Looking more often than this costs more and sees no more."""
STILL_S = 0.29
"""A tile that has lain this long with no hand near it has been let go."""
DOUBTFUL_S = 1.2
"""The same with a hand close by, in a passing shadow, or when it looks much as before."""
NEAR_DOTS = 3
STIRRING_SHARE = 0.05
"""A part is still while less of it than this moves, which forgives a glint."""
ARM_DOTS = 50
HAND_DOTS = 220
"""A part this large, unless it is a neat rectangle, may be a hand whose sleeve has the table's colour."""
SHADED_STEPS = 7
"""Surroundings this much darker or brighter than before are in a shadow, or have come out of one."""
RELIT = np.array([25, 4, 4])
"""A lasting gain this large in any plane of the thumbnail is another light."""
NOISE_LEVELS = 9
"""Of 255: what a sensor's noise and the codec do to a dot."""
LONGEST_FRAME_S = 0.3
"""A longer gap between frames is a hold-up, not time spent watching."""


class Watcher:
    """Give it every frame, in order. It never looks ahead."""

    def __init__(self) -> None:
        self._arms = Arms()
        self._size = (0, 0)
        self._t = 0.0

    def see(self, frame: Frame) -> Activity:
        small = shrink(frame.picture)
        lasted_s, self._t = frame.t - self._t, frame.t
        if frame.size != self._size or lasted_s < 0:
            self._size = frame.size
            return self._start_afresh(planes_of(small))
        if self._is_idle(small, lasted_s):
            self._backdrop.bare_t.fill(frame.t)
            self._calm_t = frame.t
            return Activity(visited=self._visited())
        planes = planes_of(unbanded(small, self._backdrop.planes[0], self._covered))
        steadied = self._steadier.steadied(planes, self._covered)
        now = self._backdrop.compare(steadied, self._covered, frame.t, steady=self._steadier.is_sure)
        settled = self._sort_parts(now, min(lasted_s, LONGEST_FRAME_S))
        if self._is_upset(self._upset_terms(now)):
            return self._start_afresh(planes_of(small)) if self._has_calmed() else Activity(upset=True)
        self._calm_t = frame.t
        changes = [self._accept(now, part) for part in settled]
        if changes:
            self._steadier.learn(self._backdrop.planes)
        self._backdrop.drift(now, self._covered, frame.t)
        return Activity(changes, relit=self._is_relit(now.light), visited=self._visited())

    @property
    def sway_px(self) -> Points:
        """How far a trembling camera has moved the picture since the view was fresh."""
        return np.asarray(self._steadier.sway * self._px_a_dot)

    def is_clear(self, box: Box) -> bool:
        """Whether nothing hovers or moves over this part of the newest frame."""
        window = self._window(box)
        if not self._covered[window].size or self._covered[window].any():
            return False
        moving = self._backdrop.moved_t[window] > self._t - STILL_S
        return bool(np.count_nonzero(moving) < STIRRING_SHARE * moving.size)

    def may_be_veiled(self, box: Box) -> bool:
        """Whether a sleeve of the table's colour may lie here: it would leave a hand nearby that seems to float."""
        return bool(self._floating[self._window(box)].any())

    def reach_at(self, box: Box, since: float, *, first: bool = False) -> Reach | None:
        """The arm that worked at this place after `since`: the last of several, or with `first` the first."""
        corners = (box.corners - self.sway_px) / self._px_a_dot
        radius = float(np.ptp(corners, axis=0).min()) / 2
        return self._arms.reach_at(complex(*corners.mean(axis=0)), radius, since, first=first)

    def cut_t(self, box: Box) -> float:
        """When the footage jumped, if what lies here came with such a jump. Minus infinity if not."""
        return self._backdrop.cut_t(self._window(box))

    def forget_work(self) -> None:
        """The picture has turned, so the places and the sides of earlier reaches mean nothing in it."""
        self._arms.forget_work()

    def bare_t(self, box: Box) -> float:
        """Asked about a change just reported: until when this place still looked as before."""
        times = np.sort(self._backdrop.bare_t[self._window(box)], axis=None)
        # Most of a tile may have the table's colour, and look as before even now.
        times = times[times < self._t - STILL_S]
        return float(times[len(times) // 4]) - STILL_S if len(times) else self._t - DOUBTFUL_S

    def _start_afresh(self, planes: Array) -> Activity:
        self._backdrop = Backdrop(planes, self._t)
        self._steadier = Steadier(planes)
        self._covered: Array = np.zeros(planes.shape[1:], bool)
        self._floating = self._covered
        self._px_a_dot = np.array(self._size) / planes.shape[:0:-1]
        self._light = self._told_light = np.zeros(3)
        self._light_t = self._calm_t = self._t
        self._last: Picture | None = None
        return Activity(fresh=True)

    def _visited(self) -> Points | None:
        dot = self._arms.dismiss(self._t)
        return None if dot is None else np.array([dot.real, dot.imag]) * self._px_a_dot + self.sway_px

    def _is_idle(self, small: Picture, lasted_s: float) -> bool:
        """Most frames show a bare table just as the last one did, and need no more thought."""
        waiting = self._covered.any() or self._t - self._calm_t > lasted_s or self._t - self._light_t < 2 * STILL_S
        differences = cv2.absdiff(small, small if self._last is None else self._last)
        if self._last is not None and not waiting and differences.max() <= NOISE_LEVELS:
            return True
        self._last, self._stirs = small, cv2.cvtColor(differences, cv2.COLOR_BGR2GRAY)
        return False

    def _sort_parts(self, now: Comparison, lasted_s: float) -> list[Array]:
        """Follows the parts that are arms, marks all as covered, and gives those that have come to rest."""
        self._covered, self._floating = np.zeros_like(now.solid), np.zeros_like(now.solid)
        if np.count_nonzero(now.solid) < FEWEST_DOTS:
            return []
        moving = self._backdrop.moved_t > self._t - STILL_S
        arms, still = np.zeros_like(moving), []
        for part, body in parts_of(now):
            solid = part & now.solid
            size = np.count_nonzero(solid)
            self._covered |= part
            self._floating |= part & (not touches_edge(part))
            if np.count_nonzero(solid & moving) >= STIRRING_SHARE * size:
                if size >= ARM_DOTS:
                    stirs = bool(np.mean(self._stirs[solid] > NOISE_LEVELS) > STIRRING_SHARE)
                    self._arms.follow(part, body, self._backdrop.moved_t, self._t, lasted_s, stirs=stirs)
                    arms |= part
            elif self._is_arm(solid, part, body, lasted_s) and not self._has_rested(now, part):
                arms |= part
            else:
                still += pieces_of(part, now.solid)
        return [part for part in still if self._is_let_go(now, part, arms, moving)]

    def _is_arm(self, solid: Array, part: Array, body: Array, lasted_s: float) -> bool:
        is_hand = np.count_nonzero(part) >= HAND_DOTS and not is_boxy(solid)
        if is_hand and self._arms.is_paused(part, self._t, lasted_s):
            return True
        return ((is_hand and touches_edge(body)) or reaches_in(solid)) and self._arms.came_in(body, self._t - REST_S)

    def _has_rested(self, now: Comparison, part: Array) -> bool:
        """Whether a still part that reaches in from the edge is at rest, or was never an arm."""
        solid = part & now.solid
        if self._stirred(solid, REST_S) < STIRRING_SHARE / 2:
            return True
        return self._backdrop.novelty(now, part) < NOVEL or self._backdrop.is_uncovered(now, part)

    def _is_let_go(self, now: Comparison, part: Array, arms: Array, moving: Array) -> bool:
        solid, near = part & now.solid, grown(part, NEAR_DOTS)
        if self._stirred(solid, DOUBTFUL_S) < STIRRING_SHARE:
            return True
        if arms[near].any() or moving[near].mean() > 2 * STIRRING_SHARE:
            return False
        if self._backdrop.lain_s(now, part, self._t) >= DOUBTFUL_S:
            return True
        if touches_edge(solid) and self._stirred(solid, DOUBTFUL_S / 2) >= STIRRING_SHARE:
            return False
        return (
            abs(self._backdrop.shade(now, part)) <= SHADED_STEPS and self._backdrop.novelty(now, part) > PLAINLY_NOVEL
        )

    def _stirred(self, part: Array, within_s: float) -> float:
        """The share of the part that moved lately."""
        return float(np.mean(self._backdrop.moved_t[part] > self._t - within_s))

    def _is_upset(self, terms: Terms) -> bool:
        """Whether the whole view is new, by the weights that `python -m training.upsets` fits."""
        return bool(weighed("upset", terms) > 0)

    def _upset_terms(self, now: Comparison) -> Terms:
        backdrop, covered = self._backdrop, float(self._covered.mean())
        came_t, pattern = backdrop.bare_t[self._covered & now.solid], backdrop.pattern_under(self._covered)
        # An arm mostly comes in over several frames, and a new view all in one.
        sudden = np.unique_counts(came_t).counts.max(initial=0) / max(len(came_t), 1)
        return {
            "always": 1,
            "covered": covered**2,
            "gain": abs(float(now.light[0])) / 100,
            "sudden": sudden * min(10 * covered, 1),
            # On a plain table little differs when the picture flips or blurs, but that little is all there was to see.
            "pattern": pattern**4,
            "sudden_pattern": sudden * pattern,
            "floating": float(self._floating.mean()) / (covered + 0.05),
            # Thin lines are patterns that have shifted, not things that have come.
            "frayed": float(grown(threads(now.solid), JOIN_DOTS).mean()),
        }

    def _has_calmed(self) -> bool:
        """An arm in the picture would be taken for table, so at first nothing at all may move."""
        moving = np.mean(self._backdrop.moved_t > self._t - STILL_S)
        return bool(moving < (2 if self._t - self._calm_t > DOUBTFUL_S else 0.1) * STIRRING_SHARE)

    def _is_relit(self, light: Array) -> bool:
        if (abs(light - self._light) > RELIT / 2).any():
            self._light, self._light_t = light, self._t
        relit = self._t - self._light_t > STILL_S and bool((abs(light - self._told_light) > RELIT).any())
        self._told_light = light if relit else self._told_light
        return relit

    def _accept(self, now: Comparison, part: Array) -> Change:
        solid = part & now.solid
        left, top, width, height = cv2.boundingRect(bulk(solid).view(np.uint8))
        corners = np.array([[left, top], [left + width, top + height]]) * self._px_a_dot + self.sway_px
        box = Box.around(np.clip(corners, 0, self._size))
        # The hand's own tip was there a moment before the place was hidden.
        since = float(np.sort(self._backdrop.bare_t[solid])[np.count_nonzero(solid) // 2]) - STILL_S
        at_edge, novelty = reaches_in(solid) or is_fringe(solid), self._backdrop.novelty(now, part)
        self._backdrop.accept(now, part, for_good=not at_edge and (int(part.sum()) < HAND_DOTS or is_boxy(solid)))
        self._covered &= ~part
        self._floating &= ~part
        area_px = float(np.count_nonzero(solid) * self._px_a_dot.prod())
        return Change(self._t, box, area_px, since, self.reach_at(box, since), at_edge, novelty)

    def _window(self, box: Box) -> tuple[slice, slice]:
        sway, px = 2 * self._steadier.sway.tolist(), 2 * self._px_a_dot.tolist()
        left, top, right, bottom = (max(round(edge / px[n] - sway[n]), 0) for n, edge in enumerate(box))
        return slice(top, bottom), slice(left, right)
