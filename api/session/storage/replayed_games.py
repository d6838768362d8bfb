"""A recording that has been refereed becomes a past game, and stays off the table until somebody opens it."""

import json
from pathlib import Path

from api.session.game import GameSession
from api.session.storage.journal import Journal
from api.session.storage.past_games import note_summary
from api.session.storage.saved_game import SavedGame

_IMPORTED_NOTE, _PATH_NOTE, _TURNS_NOTE = "imported", "footage_path", "photo_a_turn"


def keep_recording(game_session: GameSession, journal: Journal, path: Path | None = None) -> None:
    """`path` is where the footage can be found again, to draw on."""
    # Nobody will put a foul right any more.
    game_session.now += game_session.config.grace_s
    game_session.changed()
    game_session.announce()
    game_session.note(_IMPORTED_NOTE, "1")
    if game_session.frame and game_session.frame.is_turn:
        game_session.note(_TURNS_NOTE, "1")
    if path:
        game_session.note(_PATH_NOTE, json.dumps(str(path.resolve())))
    game_session.note_clock()
    note_summary(game_session)
    journal.keep(game_session.saved)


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
