"""A game as the chapters of a video, in the form that video sites read from a description."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from api.session.calls.caller import Caller
from api.session.calls.claims import Claim
from api.session.calls.languages import Words
from api.session.camera.footage import FootageSpan, footage_span
from api.session.game import GameSession
from api.session.storage.saved_game import SavedGame
from api.wire.calls import Values
from api.wire.events import EventJson

SHORTEST_CHAPTER_S = 10
FEWEST_CHAPTERS = 3
"""YouTube ignores the whole list if it has fewer, if one chapter is shorter, or if the first is not at 0:00."""
RUN_UP_S = 6
"""A ruling comes once the hand has gone, and a viewer wants to see the move."""
LONGEST_TITLE = 100

_WORTH_A_CHAPTER = ("worm", "foul", "round", "heat", "score", "last_round", "winner")
_NAME_LENGTHS = (LONGEST_TITLE, 16, 8)


def chapters(game_session: GameSession, words: Words, *, start_s: float = 0) -> str:
    """The game as it now stands. It began `start_s` into the video."""
    events = game_session.state().events
    span = _recording(game_session.saved, events)
    seconds = seconds_in(span, events) if span else _seconds_on_air(events, game_session.calls)
    end = math.floor(start_s + span.duration_s) if span and span.duration_s < math.inf else None
    latest = math.inf if end is None else max(end - SHORTEST_CHAPTER_S, 0)
    moments = [
        (start_s + max(seconds.get(claim.event or 0, claim.t) - RUN_UP_S, 0), claim)
        for claim in game_session.claims()
        if claim.due and claim.type in _WORTH_A_CHAPTER
    ]
    is_late = start_s >= SHORTEST_CHAPTER_S
    marks = {0: [_plain("chapter.before" if is_late else "chapter.start")]}
    for at, claim in [(start_s, _plain("chapter.start"))] * is_late + sorted(moments, key=lambda moment: moment[0]):
        second, last = round(min(at, latest)), max(marks)
        if second >= 0:
            marks.setdefault(second if second >= last + SHORTEST_CHAPTER_S else last, []).append(claim)
    if end is None:
        end = round(start_s + max(seconds.values(), default=0))
    marks |= {second: [_plain("chapter.play")] for second in _fillers(list(marks), round(start_s), end)}
    return "".join(f"{_timestamp(second)} {_title(claims, words)}\n" for second, claims in sorted(marks.items()))


def seconds_in(span: FootageSpan, events: Sequence[EventJson]) -> dict[int, float]:
    """By event, the second of the footage at which it happened. What a person added afterwards lies beyond its end."""
    return _in_order_of_play(events, {event.id: event.t - span.began for event in events})


def _recording(saved: SavedGame, events: Sequence[EventJson]) -> FootageSpan | None:
    """None if a camera saw any of the game before that footage or after it."""
    span = footage_span(saved)
    seen = (event.t for event in events if event.evidence)
    return span if span and all(-1 <= t - span.began <= span.duration_s + 1 for t in seen) else None


def _seconds_on_air(events: Sequence[EventJson], calls: Caller) -> dict[int, float]:
    """By the clock at each event's first call, since game time stands still while the referee is stopped."""
    aired = [call for call in calls.made if call.n not in calls.off_air]
    called = {call.event: (call.at - aired[0].at).total_seconds() for call in reversed(aired)}
    seconds: dict[int, float] = {}
    second = t = 0.0
    for event in sorted(events, key=lambda event: event.id):
        second = seconds[event.id] = called.get(event.id, second + event.t - t)
        t = event.t
    return _in_order_of_play(events, seconds)


def _in_order_of_play(events: Sequence[EventJson], seconds: dict[int, float]) -> dict[int, float]:
    """A tile that was entered late was laid no later than the one after it."""
    ordered, latest = {}, math.inf
    for event in reversed(events):
        latest = ordered[event.id] = min(latest, seconds[event.id])
    return ordered


def _fillers(marks: list[int], start: int, end: int) -> Iterator[int]:
    """Seconds in the longest stretches of play with no chapter, until there are enough, or no room for more."""
    missing = FEWEST_CHAPTERS - len(marks)
    stretches = [(first, last) for first, last in pairwise([*marks, end]) if last > start]
    for first, last in sorted(stretches, key=lambda stretch: stretch[0] - stretch[1]):
        added = max(0, min(missing, (last - first) // SHORTEST_CHAPTER_S - 1))
        yield from (first + (last - first) * nth // (added + 1) for nth in range(1, added + 1))
        missing -= added


def _plain(phrase: str) -> Claim:
    return Claim("chapter", "", "", [phrase])


def _title(claims: list[Claim], words: Words) -> str:
    """One that is too long loses the ends of names, then the reasons of fouls, and its worms last of all."""
    title = ""
    for parts in _ever_shorter(claims, words):
        # YouTube refuses a description with angle brackets, which a name may have.
        title = " · ".join(parts).replace("<", "‹").replace(">", "›")
        if len(title) <= LONGEST_TITLE:
            break
    return _cut(title, LONGEST_TITLE)


def _ever_shorter(claims: list[Claim], words: Words) -> Iterator[list[str]]:
    for length in _NAME_LENGTHS:
        yield [_said(claim, words, length) for claim in claims]
    length = _NAME_LENGTHS[-1]
    worms: dict[str | None, list[str]] = {}
    for claim in (each for each in claims if each.worm):
        worms.setdefault(claim.player, []).append(_worm(claim, words))
    lists = (f"{_cut(name or '', length)}: {', '.join(own)}" for name, own in worms.items())
    others = sorted((claim for claim in claims if not claim.worm), key=lambda claim: not claim.points)
    yield [*lists, *(_said(claim, words, length, brief=True) for claim in others)]


def _said(claim: Claim, words: Words, name_length: int, *, brief: bool = False) -> str:
    values: Values = {"name": _cut(claim.player or "", name_length), "count": claim.points, **claim.values}
    if isinstance(names := values.get("names"), list):
        values["names"] = [_cut(name, name_length) for name in names]
    phrases = claim.phrases[:1] if brief or claim.type == "last_round" else claim.phrases
    return " ".join(words.sentences(["chapter.worm"] if claim.worm else phrases, values))


def _worm(claim: Claim, words: Words) -> str:
    species = str(claim.values["species"])
    return f"{words.translated(f'colour.{species}', species)} {claim.points}"


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def _timestamp(second: int) -> str:
    hours, minutes = divmod(second // 60, 60)
    return f"{hours}:{minutes:02}:{second % 60:02}" if hours else f"{minutes}:{second % 60:02}"
