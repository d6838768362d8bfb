"""A recording that has been refereed becomes a past game, and stays off the table until somebody opens it."""

import json
from pathlib import Path

from api.session.game import Sitting
from api.session.storage.journal import Journal
from api.session.storage.past_games import note_summary
from api.session.storage.saved_game import SavedGame

_IMPORTED_NOTE, _PATH_NOTE, _TURNS_NOTE = "imported", "footage_path", "photo_a_turn"


def keep_recording(sitting: Sitting, journal: Journal, path: Path | None = None) -> None:
    """`path` is where the footage can be found again, to draw on."""
    # Nobody will put a foul right any more.
    sitting.now += sitting.equipment.grace_s
    sitting.changed()
    sitting.announce()
    sitting.note(_IMPORTED_NOTE, "1")
    if sitting.frame and sitting.frame.is_turn:
        sitting.note(_TURNS_NOTE, "1")
    if path:
        sitting.note(_PATH_NOTE, json.dumps(str(path.resolve())))
    sitting.note_clock()
    note_summary(sitting)
    journal.keep(sitting.saved)


def is_imported(saved: SavedGame) -> bool:
    """It was not played at this table, so a restart does not resume it and no series counts it."""
    return bool(saved.notes.get(_IMPORTED_NOTE))


def note_on_the_table(saved: SavedGame) -> None:
    if is_imported(saved):
        saved.notes[_IMPORTED_NOTE] = ""


def is_photo_a_turn(saved: SavedGame) -> bool:
    return _TURNS_NOTE in saved.notes


def footage_path(saved: SavedGame) -> Path | None:
    """None for footage that was uploaded, of which no copy is kept."""
    return Path(json.loads(saved.notes[_PATH_NOTE])) if _PATH_NOTE in saved.notes else None
