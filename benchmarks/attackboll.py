"""Counting balls on invented fields: stills beside the textbook method, whole rounds, and the speed of watching."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from api.session.games.attackboll.referee import AttackbollReferee
from api.session.games.attackboll.replay import RoundReplay
from benchmarks.figure import Figure
from calibration.baskets.proposal import propose_baskets
from referee.attackboll.facts import TakenOut, TakingOut
from referee.attackboll.rules import ROUND_S, Basket, Tally
from simulator.attackboll.arena import Arena, Style, random_style
from simulator.attackboll.choreography import MOVE_S
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Guard, random_play, with_taking_out
from vision.arrays import Picture, Points
from vision.balls.counter import Counter
from vision.balls.field import Field
from vision.sources.frame import Frame

FIRST_SEED, FIRST_ROUND_SEED = 20_000, 30_000
"""Far from the seeds of the tests and of the calibration."""
STILLS_A_FIELD = 2
SAME_OUTLINE = 0.7
"""The overlap, over the union, of a proposed basket that needs no correction."""


@dataclass
class _Score:
    baskets: int = 0
    right: int = 0
    silent: int = 0
    unsure: int = 0

    def add(self, said: Tally, truth: int) -> None:
        self.baskets += 1
        self.right += said.count == truth
        self.silent += said.count != truth and not said.unsure
        self.unsure += said.unsure


def run(quick: bool) -> list[Figure]:
    return [
        *_stills(4 if quick else 100),
        *_rounds("rounds", 1 if quick else 40, holes=False),
        *_rounds("rounds down holes", 1 if quick else 100, holes=True),
        *_speed(),
    ]


def textbook_count(picture: Picture, outline: Points, ball_px: float) -> int:
    """A blue threshold, split by a watershed from the peaks of its distance transform. It is told the balls' size."""
    x, y, width, height = cv2.boundingRect(outline.astype(np.int32))
    part = picture[y : y + height, x : x + width]
    inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [(outline - (x, y)).astype(np.int32)], (255,))
    blue = cv2.inRange(cv2.cvtColor(part, cv2.COLOR_BGR2HSV), np.array([95, 80, 25]), np.array([130, 255, 255]))
    blue = cv2.morphologyEx(cv2.bitwise_and(blue, inside), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    depth = cv2.distanceTransform(blue, cv2.DIST_L2, 5)
    reach = np.ones((int(ball_px * 0.6) | 1,) * 2, np.uint8)
    peaks = ((depth >= cv2.dilate(depth, reach)) & (depth > ball_px / 4)).astype(np.uint8)
    seeds, markers = cv2.connectedComponents(cv2.dilate(peaks, np.ones((3, 3), np.uint8)))
    markers[blue == 0] = seeds
    areas = np.bincount(np.maximum(cv2.watershed(part, markers), 0).ravel(), minlength=seeds)[1:seeds]
    return int((areas > 0.25 * np.pi * ball_px**2 / 4).sum())


def _stills(fields: int) -> Iterator[Figure]:
    every: dict[str, _Score] = defaultdict(_Score)
    in_sight: dict[str, _Score] = defaultdict(_Score)
    seconds: dict[str, float] = defaultdict(float)
    proposed = 0
    for seed in range(FIRST_SEED, FIRST_SEED + fields):
        rng, arena = np.random.default_rng(seed), Arena(seed, random_style(seed, size=(640, 360)))
        proposed += _same_baskets(propose_baskets(arena.noisy(arena.empty)), arena.outlines)
        counter = Counter(Field(arena.outlines, empty=arena.noisy(arena.empty)))
        for _ in range(STILLS_A_FIELD):
            counts = arena.random_counts()
            still = arena.still(counts, red=int(rng.integers(3)), on_rims=int(rng.integers(3)))
            picture, began = arena.noisy(still.picture), time.process_time()
            ours = {basket: heap.tally for basket, heap in counter.count(counter.locate(picture)).items()}
            between = time.process_time()
            plain = {b: Tally.exactly(textbook_count(picture, arena.outlines[b], arena.style.ball_px)) for b in Basket}
            seconds["stills"] += between - began
            seconds["textbook"] += time.process_time() - between
            for method, said in (("stills", ours), ("textbook", plain)):
                for basket in Basket:
                    every[method].add(said[basket], counts[basket])
                    if still.visible[basket] == counts[basket]:
                        in_sight[method].add(said[basket], counts[basket])
    yield Figure("baskets proposed rightly", proposed / fields, f"of {fields} fields")
    for method, score in every.items():
        open_, ours_ = in_sight[method], method == "stills"
        of_open = f"of {open_.baskets} baskets"
        yield Figure(f"{method}: exact, no ball hidden", open_.right / open_.baskets, of_open, "at least 0.96" * ours_)
        yield Figure(f"{method}: silently wrong", score.silent / score.baskets, "", "at most 0.01" * ours_)
        yield Figure(f"{method}: needlessly unsure", open_.unsure / open_.baskets, "", "at most 0.15" * ours_)
        yield Figure(f"{method}: time a picture", 1000 * seconds[method] / fields / STILLS_A_FIELD, "ms of CPU")


def _rounds(name: str, rounds: int, *, holes: bool) -> Iterator[Figure]:
    score, taken_out = _Score(), _Score()
    for seed in range(FIRST_ROUND_SEED, FIRST_ROUND_SEED + rounds):
        arena = Arena(seed, random_style(seed, holes=holes, size=(400, 260)))
        film = RoundFilm(arena, with_taking_out(random_play(seed), seed), fps=15, seed=seed)
        replay = RoundReplay(film, Field(arena.outlines), film.play.start)
        for _ in replay.frames():
            pass
        result = replay.result()
        for basket, truth in film.play.counts.items():
            score.add(Tally(result.counts[basket], *result.ranges[basket]), truth)
        for basket, tally in _taken_out(replay, film).items():
            taken_out.add(tally, film.play.counts[basket])
    of_all = f"of {score.baskets} baskets"
    yield Figure(f"{name}: exact", score.right / score.baskets, of_all, f"at least {0.75 if holes else 0.92}")
    yield Figure(f"{name}: silently wrong", score.silent / score.baskets, "", "under 0.01")
    yield Figure(f"{name}: unsure", score.unsure / score.baskets, "", f"at most {0.6 if holes else 0.25}")
    of_filled = f"of {taken_out.baskets} baskets with balls"
    yield Figure(f"{name}: exact when taken out", taken_out.right / taken_out.baskets, of_filled, "at least 0.99")


def _taken_out(replay: RoundReplay, film: RoundFilm) -> dict[Basket, Tally]:
    """The counts of the baskets that hold balls, by the rulebook's way. Hands at rest need few frames."""
    game, round_, tallies = replay.game_session, replay.round, {}
    referee = game.referee.part(AttackbollReferee)
    assert round_ and referee

    def watch(until: float) -> None:
        for t in np.arange(game.now + 0.25, until, 0.25).tolist():
            game.see(Frame(film.picture(t), t))

    for basket in Basket:
        if lifts := [lift.t for lift in film.play.lifts if lift.basket is basket]:
            watch(lifts[0] - 0.6)
            referee.say(TakingOut(basket))
            watch(lifts[-1] + 2)
            referee.say(TakenOut(keep=bool(round_.emptying and round_.emptying.taken)))
            tallies[basket] = round_.result().tallies[basket]
    return tallies


class _TimedFilm(RoundFilm):
    """Keeps the time spent on drawing, which stands in for decoding, apart from the referee's."""

    drawing_s = 0.0

    def picture(self, t: float) -> Picture:
        began = time.process_time()
        picture = super().picture(t)
        self.drawing_s += time.process_time() - began
        return picture


def _speed() -> Iterator[Figure]:
    play = random_play(FIRST_SEED)
    buzzer = play.start + ROUND_S
    # The spade lies on the middle basket at the buzzer, and begins to lift a second later.
    guards = (*(each for each in play.guards if each.t < buzzer - 1), Guard(buzzer - 0.5, Basket.MIDDLE))
    throws = tuple(each for each in play.throws if each.t < buzzer - 1)
    play = replace(play, throws=throws, guards=(*guards, Guard(buzzer + 1 + MOVE_S, None)))
    film = _TimedFilm(Arena(FIRST_SEED, Style((1280, 720), ball_px=36)), play)
    frames: Iterator[Frame] = RoundReplay(film, Field(film.arena.outlines), play.start).frames()
    began = time.process_time()
    spent = [(frame.t, time.process_time() - began - film.drawing_s) for frame in frames]
    (last_t, total_s), lifted_s = spent[-1], next(cpu for t, cpu in spent if t >= buzzer + 1)
    yield Figure("watching 720p at 30 frames a second", total_s / last_t, "of one core", "under 0.5")
    yield Figure(
        "result after the spade lifts, with its CPU time", last_t - buzzer - 1 + total_s - lifted_s, "s", "at most 0.5"
    )


def _same_baskets(proposed: Mapping[Basket, Points] | None, true: Mapping[Basket, Points]) -> bool:
    def overlap(one: Points, other: Points) -> float:
        one, other = (cv2.convexHull(each.astype(np.float32)) for each in (one, other))
        shared = cv2.intersectConvexConvex(one, other)[0]
        return shared / (cv2.contourArea(one) + cv2.contourArea(other) - shared)

    return proposed is not None and all(overlap(proposed[basket], true[basket]) > SAME_OUTLINE for basket in Basket)
