"""Gathers what goes into a report. The players' names stay out of it."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from api.bug_reports.archive import AFTER, BASKETS, BEFORE, EMPTY, LOG, SET, BugReport, Index
from api.bug_reports.log import about_this_program
from api.bug_reports.recorder import cut_jpeg
from api.bug_reports.rerun import scan_of
from api.session.game import GameSession
from api.session.session import Session
from api.session.storage.saved_game import SavedGame
from api.wire.scan import seen_json
from calibration.baskets.field import load_field, save_field
from calibration.tiles.setfile import encode_set
from referee.errors import InputError
from referee.players import FEWEST_PLAYERS
from referee.refusal import Refusal
from vision.arrays import Picture
from vision.tiles.seen import Scan, SeenTile

_new_index = partial(Index, version=version("table-referee"), system=about_this_program())


def report_on_event(session: Session, saved: SavedGame, event_id: int) -> BugReport:
    """Heavy work on pictures, for beside the referee's thread."""
    state = GameSession(saved).view()
    rounds = state.attackboll.rounds if state.attackboll else []
    event = next((each for each in (*state.events, *state.undone) if each.id == event_id), None)
    # A match's heat has the picture of the round that counted it.
    picture = event.evidence if event else None
    round_ = next((each for each in rounds if each.id == event_id or (picture and each.picture == picture)), None)
    about = round_ or event
    if about is None:
        raise Refusal("no_such_event", f"there is no event {event_id}", id=event_id)
    if kept := session.reports.frames.get((saved.id, about.id)):
        files, config = {BEFORE: kept.before.result(), AFTER: kept.after.result()}, kept.config
    else:
        close_up = session.journal.picture_at(saved, round_.picture if round_ else picture)
        files, config = {AFTER: close_up} if close_up else {}, session.preferences.config()
    names = list(state.scores)
    seen, corrections = _entries(saved, about.id, is_round=round_ is not None)
    index = _new_index(
        kind="round" if round_ else "ruling",
        close_up=kept is None,
        play_area=list(config.play_area) if kept and config.play_area else None,
        players=max(len(names), FEWEST_PLAYERS),
        dead_ends_allowed=bool(state.robale and state.robale.dead_ends_allowed),
        species=state.robale.species if state.robale else {},
        ruling=_nameless(about.model_dump(mode="json"), names),
        seen=seen,
        corrections=corrections,
    )
    files[LOG] = _without_names(session.reports.log.end(), names).encode()
    if round_:
        return BugReport(index, files | _field_files(session))
    if config.tile_set:
        files[SET] = encode_set(config.tile_set)
    return _with_reading(BugReport(index, files))


def report_on_photo(session: Session, picture: Picture, *, dead_ends_allowed: bool) -> BugReport:
    """The photo is encoded anew, which leaves out where and with what it was taken."""
    files = {AFTER: cut_jpeg(picture), LOG: session.reports.log.end().encode()}
    if tile_set := session.preferences.tile_set:
        files[SET] = encode_set(tile_set)
    return _with_reading(BugReport(_new_index(kind="photo", dead_ends_allowed=dead_ends_allowed), files))


def _entries(saved: SavedGame, event_id: int, *, is_round: bool) -> tuple[dict[str, Any] | None, list[dict[str, Any]]]:
    """The entry itself, and those that are about it: by name, or for a round by coming before the next one."""
    seen, later, about = None, [], {event_id}
    in_round = is_round
    for row in (row for row in list(saved.rows) if row.id >= event_id):
        with suppress(ValueError, AttributeError):
            ((kind, fields),) = json.loads(row.fact).items()
            entry = {"id": row.id, "t": row.t, kind: fields}
            in_round &= row.id == event_id or kind != "Started"
            if row.id == event_id:
                seen = entry
            elif in_round or fields.get("target") in about or fields.get("round") == event_id:
                later.append(entry)
                about.add(row.id)
    return seen, later


def _field_files(session: Session) -> dict[str, bytes]:
    """The picture of the empty field goes apart, so that it is shown and cut like any other."""
    try:
        field = load_field(session.folder.baskets)
    except InputError:
        return {}
    with TemporaryDirectory() as folder:
        save_field(Path(folder, BASKETS), replace(field, empty=None))
        files = {BASKETS: Path(folder, BASKETS).read_bytes()}
    if field.empty is not None:
        files[EMPTY] = cut_jpeg(field.empty, session.preferences.config().play_area)
    return files


def _with_reading(report: BugReport) -> BugReport:
    if AFTER not in report.files:
        return report
    return replace(report, index=report.index.model_copy(update={"reading": _reading(scan_of(report).scan)}))


def _reading(scan: Scan) -> list[dict[str, Any]]:
    placed = [*scan.board.items(), *((None, seen) for seen in (*scan.askew, *scan.loose))]
    return [seen_json(seen, cell).model_dump(mode="json") | _probabilities(seen) for cell, seen in placed]


def _probabilities(seen: SeenTile) -> dict[str, Any]:
    reading = seen.reading
    options = [
        {"tile": None if tile is None else str(tile), "design": design, "turn": turn, "chance": round(float(chance), 5)}
        for tile, design, turn, chance in reading.options
    ]
    return {"tile_chance": round(float(reading.tile_probability), 5), "options": options}


def _nameless(value: Any, names: Sequence[str]) -> Any:
    if isinstance(value, list):
        return [_nameless(each, names) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: f"Player {names.index(each) + 1}" if key == "player" and each in names else _nameless(each, names)
        for key, each in value.items()
    }


def _without_names(text: str, names: Sequence[str]) -> str:
    for number, name in enumerate(names, start=1):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", f"Player {number}", text)
    return text
