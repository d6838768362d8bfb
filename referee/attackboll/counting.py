"""One basket's count at the buzzer, from the balls seen entering and the views of it at rest.

A clear view outranks everything before it, so a missed moment heals itself. Entries matter where a view cannot tell:
in a heap, down a hole, and for which side of the buzzer a ball landed on.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.attackboll.facts import Arrival, BallEntered, Rested
from referee.attackboll.rules import Tally

TIMING_S = 0.1
"""How far off the time of a landing may be: a few frames."""
FALL_S = 0.25
"""From the last sight of a ball on its spade to its landing, as a rule."""
QUICKEST_BALL_S = 0.7
"""Nobody loads the spade and tips it in less."""
PLAIN_ARRIVALS = (Arrival.LANDED, Arrival.VANISHED)
HIDDEN_ARRIVALS = (Arrival.SLIPPED, Arrival.COVERED)


@dataclass(frozen=True)
class _Window:
    """When one ball landed."""

    after: float
    by: float
    likeliest: float

    def before(self, buzzer: float) -> Tally:
        surely, maybe = self.by + TIMING_S <= buzzer, self.after - TIMING_S <= buzzer
        return Tally.about(int(self.likeliest <= buzzer), int(surely), int(maybe))


def count_in_sight(seen: Sequence[BallEntered | Rested], buzzer: float, *, waiting: bool) -> Tally:
    """For a basket whose balls stay in view. `waiting` says that a view after the buzzer may still come."""
    tally, visible, last_view = Tally.exactly(0), 0, -math.inf
    entries: list[BallEntered] = []
    for fact in seen:
        if isinstance(fact, BallEntered):
            entries += [fact] if fact.by > last_view else []
            continue
        now = _after_view(tally, visible, entries, fact)
        if fact.at >= buzzer:
            return _at_buzzer(tally, now, entries, fact, buzzer)
        tally, visible, last_view, entries = now, fact.seen.count, fact.at, []
    landed = sum(entry.arrival is Arrival.LANDED and entry.by <= buzzer for entry in entries)
    if waiting:
        return tally + Tally.exactly(landed)
    return tally + Tally.about(landed, 0, max(len(entries), 1))


def count_down_hole(seen: Sequence[BallEntered | Rested], buzzer: float) -> Tally:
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


def _after_view(before: Tally, visible: int, entries: Sequence[BallEntered], view: Rested) -> Tally:
    seen = view.seen
    if view.covered:
        return Tally.about(max(before.count, seen.count), before.fewest, max(before.most, seen.most) + 1)
    if not view.can_hide:
        return seen
    # A ball that came and left the heap as it was did not stay.
    came = min(_distinct(entries), view.fresh)
    count = max(seen.count, before.count + came)
    if count == seen.count and not before.unsure and view.fresh <= seen.count - visible:
        # Each new ball was seen to add one, so none can have slipped out of sight.
        return Tally.about(count, seen.fewest, count)
    return Tally.about(count, seen.fewest, max(seen.most, before.most + max(came, min(view.fresh, 1))))


def _distinct(entries: Sequence[BallEntered]) -> int:
    """How many balls these entries are of: one ball may be lost under a hand and then glimpsed."""
    brought, last = 0, -math.inf
    for entry in entries:
        if entry.arrival is not Arrival.GLIMPSED and entry.after - last >= QUICKEST_BALL_S:
            brought, last = brought + 1, entry.after
    return brought


def _at_buzzer(before: Tally, now: Tally, entries: Sequence[BallEntered], view: Rested, buzzer: float) -> Tally:
    """Take from the first view after the buzzer the balls that landed too late."""
    gained = now.count - before.count
    if view.since >= buzzer:
        return before
    if gained <= 0:
        # A ball that is gone may have been taken out after the buzzer, rather than have bounced out before it.
        return Tally.about(now.count, now.fewest, max(now.most, before.count))
    in_time = sum((window.before(buzzer) for window in _windows(entries, view, gained)), Tally.exactly(0))
    return now + Tally(in_time.count - gained, in_time.fewest - gained, in_time.most - gained)


def _windows(entries: Sequence[BallEntered], view: Rested, gained: int) -> list[_Window]:
    """When each of the balls gained since the last view landed, the best attested first."""
    plain = [_Window(e.after, e.by, min(e.by, e.after + FALL_S)) for e in entries if e.arrival in PLAIN_ARRIVALS]
    glimpses = [entry.by for entry in entries if entry.arrival is Arrival.GLIMPSED]
    hidden = [entry.after for entry in entries if entry.arrival in HIDDEN_ARRIVALS]
    windows = plain[:gained]
    while len(windows) < gained:
        by = glimpses.pop(0) if glimpses else view.at
        lost = [t for t in hidden if t <= by]
        likeliest = min(by, lost[-1] + FALL_S) if lost else (view.since + by) / 2
        windows.append(_Window(lost[0] if lost else view.since, by, likeliest))
        hidden = hidden[len(lost) :]
    return windows
