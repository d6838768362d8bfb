"""A game as the chapters of a video, in the form that video sites read from a description."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from api.session.languages import Words
from api.session.saved import SavedGame
from api.session.show.caller import clock_time
from api.session.show.claims import Claim, claims_of
from api.session.show.wording import sentences
from api.wire.calls import CallJson, Values
from api.wire.state import Report

SHORTEST_CHAPTER_S = 10
"""YouTube ignores the whole list if one chapter is shorter, or if the first is not at 0:00."""
RUN_UP_S = 6
"""A ruling comes once the hand has gone, and a viewer wants to see the move."""
LONGEST_TITLE = 100

_WORTH_A_CHAPTER = ("worm", "foul", "round", "heat", "score", "last_round", "winner")


def chapters(saved: SavedGame, report: Report, calls: Sequence[CallJson], words: Words, *, start_s: float = 0) -> str:
    """The game as it now stands, at the times that things were first called. It began `start_s` into the video."""
    began = calls[0].at if calls else clock_time(saved, 0)
    marks = [(0, [words.t("chapter.before" if start_s >= SHORTEST_CHAPTER_S else "chapter.start")])]
    moments = [((at - began).total_seconds() - RUN_UP_S, title) for at, title in _moments(saved, report, calls, words)]
    if start_s >= SHORTEST_CHAPTER_S:
        moments.insert(0, (0, words.t("chapter.start")))
    for game_s, title in sorted(moments, key=lambda moment: max(moment[0], 0)):
        second = round(start_s + max(game_s, 0))
        if second >= marks[-1][0] + SHORTEST_CHAPTER_S:
            marks.append((second, [title]))
        elif second >= 0:
            marks[-1][1].append(title)
    return "".join(f"{_timestamp(second)} {_title(titles)}\n" for second, titles in marks)


def _moments(
    saved: SavedGame, report: Report, calls: Sequence[CallJson], words: Words
) -> Iterator[tuple[datetime, str]]:
    first_called = {call.event: call.at for call in reversed(calls) if call.event}
    for claim in claims_of(report):
        if claim.due and claim.type in _WORTH_A_CHAPTER:
            yield first_called.get(claim.event or 0) or clock_time(saved, claim.t), _said(claim, words)


def _said(claim: Claim, words: Words) -> str:
    values: Values = {"name": claim.player or "", "count": claim.points, **claim.values}
    phrases = ["chapter.worm"] if claim.worm else claim.phrases[:1] if claim.type == "last_round" else claim.phrases
    return " ".join(sentences(phrases, values, words))


def _title(titles: list[str]) -> str:
    # YouTube refuses a description with angle brackets, which a name may have.
    title = " · ".join(titles).replace("<", "‹").replace(">", "›")
    return title if len(title) <= LONGEST_TITLE else f"{title[: LONGEST_TITLE - 1]}…"


def _timestamp(second: int) -> str:
    hours, minutes = divmod(second // 60, 60)
    return f"{hours}:{minutes:02}:{second % 60:02}" if hours else f"{minutes}:{second % 60:02}"
