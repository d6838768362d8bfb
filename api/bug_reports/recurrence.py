"""Finds the ruling that a report is about among those of running it again."""

import numpy as np
from pydantic import ValidationError

from api.bug_reports.archive import BEFORE, BugReport
from api.wire.attackboll import CountJson
from api.wire.events import EventJson, ReportedJson
from api.wire.robale import ReplayJson
from vision.tiles.patches import side_px

_UNREADABLE = ReportedJson(recurred=False, text="The report does not say which ruling it is about.")


def ruling_again(report: BugReport, run: ReplayJson, scale: float) -> ReportedJson | None:
    """`scale` is how much the pictures were shrunk for the run. None for a report on a photo."""
    if report.index.kind == "photo":
        return None
    try:
        ruling = EventJson.model_validate(report.index.ruling)
    except ValidationError:
        return _UNREADABLE
    was = f"The reported ruling ({_in_words(ruling)}{', as a person corrected it' * ruling.amended})"
    if BEFORE not in report.files:
        return ReportedJson(recurred=False, text=f"{was} did not recur: the report has no picture from before it.")
    event = next((each for each in reversed(run.events) if _is_same_move(ruling, each, scale)), None)
    if event is None:
        return ReportedJson(recurred=False, text=f"{was} did not recur: that move was not seen in the two pictures.")
    if _in_words(event) == _in_words(ruling):
        return ReportedJson(event=event.id, recurred=True, text=f"{was} recurred.")
    return ReportedJson(event=event.id, recurred=False, text=f"{was} did not recur: it is now {_in_words(event)}.")


def round_again(report: BugReport, run: CountJson) -> ReportedJson:
    try:
        counts = CountJson.model_validate(report.index.ruling).counts
    except ValidationError:
        return _UNREADABLE
    was = ", ".join(f"{basket} {count}" for basket, count in counts.items())
    recurred = counts == run.counts
    return ReportedJson(
        recurred=recurred, text=f"The reported count ({was}) {'recurred' if recurred else 'did not recur'}."
    )


def _is_same_move(ruling: EventJson, event: EventJson, scale: float) -> bool:
    """By the place in the picture, since a run numbers the cells from the first tile that it finds."""
    if not (ruling.tile and event.tile and len(ruling.tile.corners) == len(event.tile.corners) == 4):
        return False
    then, now = np.array(ruling.tile.corners) * scale, np.array(event.tile.corners)
    is_there = np.linalg.norm(then.mean(axis=0) - now.mean(axis=0)) < side_px(now) / 2
    return bool(is_there) and (ruling.type == "remove") == (event.type == "remove")


def _in_words(event: EventJson) -> str:
    """All that two pictures can show of a ruling: whose turn it was, they cannot."""
    pieces = sorted(f"{each.species} {each.kind}" for each in (event.tile and event.tile.fragments) or ())
    tile = " and ".join(pieces) or "a tile"
    if event.type == "remove":
        return f"{tile} lifted"
    faults = ", ".join(sorted({each.kind.replace("_", " ") for each in event.violations}))
    if faults:
        return f"{tile} laid, {'a question of' if event.verdict == 'questioned' else 'with the foul'} {faults}"
    return f"{tile} laid, for {event.points} points"
