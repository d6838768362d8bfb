"""How the first release counted the baskets. Nothing here may change what it gives."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from referee.attackboll.facts import Arrival, BallEntered, Rested
from referee.attackboll.rules import Basket, Tally

TIMING_S = 0.1
"""How far off the time of a landing may be: a few frames."""
FALL_S = 0.25
"""From the last sight of a ball on its spade to its landing, as a rule."""
LINGER_S = 1.0
"""A ball that is lost from sight at a basket lands within this time, if it lands at all."""
QUICKEST_BALL_S = 0.7
"""Nobody loads the spade and tips it in less."""
FEWEST_TO_PROVE_HOLES = 2
PLAIN_ARRIVALS = (Arrival.LANDED, Arrival.VANISHED)
HIDDEN_ARRIVALS = (Arrival.SLIPPED, Arrival.COVERED)


@dataclass(frozen=True)
class _Window:
    """When one ball landed."""

    after: float
    by: float
    likeliest: float

    def before(self, buzzer: float) -> Tally:
        # A ball that seemed to have landed may still have been on a spade that matches the floor.
        surely, maybe = self.by + FALL_S <= buzzer, self.after - TIMING_S <= buzzer
        return Tally.about(int(self.likeliest <= buzzer), int(surely), int(maybe))


@dataclass(frozen=True)
class _Heap:
    """A basket as of its last view."""

    tally: Tally
    visible: int
    attested: int
    """Balls that were surely seen, at rest or entering. A doubtful one is not carried on to later views."""


def first_tallies(
    seen: Mapping[Basket, Sequence[BallEntered | Rested]],
    buzzer: float,
    *,
    holes: bool | None,
    blind_s: float,
    waiting: bool,
) -> dict[Basket, Tally]:
    """With the balls left from before the round still in them."""
    facts = [fact for each in seen.values() for fact in each]
    vanished = sum(isinstance(fact, BallEntered) and fact.arrival is Arrival.VANISHED for fact in facts)
    at_rest = any(isinstance(fact, Rested) and fact.seen.count for fact in facts)
    tallies = {}
    for basket in Basket:
        if holes or (holes is None and vanished and not at_rest):
            tally = _count_down_hole(seen[basket], buzzer)
            if holes is None and vanished < FEWEST_TO_PROVE_HOLES:
                tally = Tally.about(tally.count, 0, tally.most)
        else:
            tally = _count_in_sight(seen[basket], buzzer, waiting=waiting)
        tallies[basket] = tally + Tally(0, 0, 1 + int(blind_s / QUICKEST_BALL_S) if blind_s else 0)
    return tallies


def _count_in_sight(seen: Sequence[BallEntered | Rested], buzzer: float, *, waiting: bool) -> Tally:
    """For a basket whose balls stay in view. `waiting` says that a view after the buzzer may still come."""
    heap, last_view = _Heap(Tally.exactly(0), 0, 0), -math.inf
    entries: list[BallEntered] = []
    for fact in seen:
        if isinstance(fact, BallEntered):
            entries += [fact] if fact.by > last_view else []
            continue
        now = _after_view(heap, entries, fact)
        if fact.at >= buzzer:
            return _at_buzzer(heap.tally, now.tally, entries, fact, buzzer)
        heap, last_view, entries = now, fact.at, []
    landed = len(_by_ball([each for each in entries if each.arrival not in HIDDEN_ARRIVALS and each.by <= buzzer]))
    return heap.tally + (Tally.exactly(landed) if waiting else Tally.about(landed, 0, len(_by_ball(entries)) + 1))


def _count_down_hole(seen: Sequence[BallEntered | Rested], buzzer: float) -> Tally:
    """For a basket that swallows its balls: from the entries alone."""
    tally, last_plain = Tally.exactly(0), -math.inf
    for entry in (fact for fact in seen if isinstance(fact, BallEntered)):
        in_time = _Window(entry.after, entry.by, entry.by).before(buzzer)
        if entry.arrival in HIDDEN_ARRIVALS:
            tally += Tally.about(in_time.count * (entry.arrival is Arrival.SLIPPED), 0, in_time.most)
        elif entry.by - last_plain >= QUICKEST_BALL_S:
            tally += in_time
            last_plain = entry.by
    return tally


def _after_view(before: _Heap, entries: Sequence[BallEntered], view: Rested) -> _Heap:
    seen, balls = view.seen, len(_by_ball(entries))
    if view.covered:
        count = max(before.tally.count, seen.count)
        return replace(before, tally=Tally.about(count, before.tally.fewest, max(before.tally.most + balls, count) + 1))
    # A ball that came and left the basket as it was did not stay.
    came = min(balls, view.fresh)
    # Beyond those that show, only balls seen all the way in are believed: a glimpse may be of one that was pushed.
    plain = len(_by_ball([entry for entry in entries if entry.arrival in PLAIN_ARRIVALS]))
    came = min(came, max(plain, seen.count - before.visible))
    expected = before.attested + came
    agreed = expected == seen.count and not before.tally.unsure
    if not view.can_hide:
        tally = Tally.exactly(expected) if agreed else seen
        return _Heap(tally, seen.count, max(seen.fewest, min(expected, seen.count)))
    # But a disc can land exactly on another.
    slipped = not view.fresh and any(entry.arrival is Arrival.VANISHED for entry in entries)
    # If each new ball was seen to add one, none can have gone out of sight.
    accounted = view.fresh <= seen.count - before.visible and not slipped and not before.tally.unsure
    if accounted and (agreed or seen.fewest == seen.count > expected):
        return _Heap(Tally.exactly(seen.count), seen.count, seen.count)
    most = max(seen.most, before.tally.most + max(came, min(view.fresh, 1), slipped))
    return _Heap(Tally.about(max(seen.count, expected), seen.fewest, most), seen.count, max(seen.fewest, expected))


def _by_ball(entries: Sequence[BallEntered]) -> list[list[BallEntered]]:
    """Entries in quick succession are of one ball: it may be lost under a hand and then glimpsed."""
    balls: list[list[BallEntered]] = []
    for entry in sorted(entries, key=lambda entry: entry.by):
        if balls and entry.by - balls[-1][0].by < QUICKEST_BALL_S:
            balls[-1].append(entry)
        else:
            balls.append([entry])
    return balls


def _at_buzzer(before: Tally, now: Tally, entries: Sequence[BallEntered], view: Rested, buzzer: float) -> Tally:
    """Take from the first view after the buzzer the balls that landed too late."""
    gained = now.count - before.count
    if view.since >= buzzer:
        return before
    if gained <= 0:
        # A ball that is gone may have been taken out after the buzzer, rather than have bounced out before it.
        return Tally.about(now.count, now.fewest, max(now.most, before.count))
    windows = _windows(entries, view)
    windows += [_Window(view.since, view.at, (view.since + view.at) / 2)] * (gained - len(windows))
    in_time = [window.before(buzzer) for window in windows]
    # With more entries than balls, any of them may be the one that did not stay.
    late = sum(1 - each.count for each in in_time[:gained])
    most_late = min(gained, sum(1 - each.fewest for each in in_time))
    fewest_late = max(0, gained - sum(each.most for each in in_time))
    return now + Tally(-late, -most_late, -fewest_late)


def _windows(entries: Sequence[BallEntered], view: Rested) -> list[_Window]:
    """When each ball that seemed to go in would have landed: the best attested first, and of those the latest."""
    plain, glimpsed = [], []
    lost: list[float] = []
    for ball in _by_ball(entries):
        if seen := [entry for entry in ball if entry.arrival in PLAIN_ARRIVALS]:
            plain.append(_Window(seen[-1].after, seen[-1].by, min(seen[-1].by, seen[-1].after + FALL_S)))
        elif ball[-1].arrival is Arrival.GLIMPSED:
            by = ball[-1].by
            # A ball lost from sight before that place was last seen bare was another one.
            lost = [t for t in lost if t + QUICKEST_BALL_S > ball[-1].after]
            after = ball[0].after if ball[0].arrival in HIDDEN_ARRIVALS else lost.pop() if lost else None
            unseen = _Window(view.since, by, by - FALL_S)
            if after is not None and abs(after - ball[-1].after) < QUICKEST_BALL_S:
                # The place was bare until just when that ball was lost over it.
                by = min(by, after + LINGER_S)
            glimpsed.append(unseen if after is None else _Window(after, by, min(by, after + FALL_S)))
        else:
            lost.append(ball[-1].after)
    return [
        *plain[::-1],
        *glimpsed,
        *(_Window(after, min(view.at, after + LINGER_S), after + FALL_S) for after in reversed(lost)),
    ]
