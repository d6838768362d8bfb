"""Keeps games on disk, and keeps them going in memory when the disk will not."""

import logging
import secrets
import shutil
import sqlite3
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from api.session.calls.languages import message
from api.session.storage.database import Database
from api.session.storage.saved_game import SavedGame
from api.wire.base import Message
from referee.errors import InputError
from referee.refusal import Refusal

T = TypeVar("T")

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
"""SQLite's names for a file that is wrong, as against a disk that is full, busy or failing."""

_log = logging.getLogger(__name__)


class Journal:
    """No failure of the disk is raised. What could not be saved is tried again, and `notices` says so meanwhile."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        """Read only, it may be opened beside a running referee, and a file that cannot be read raises `InputError`."""
        self._path = path
        self._read_only = read_only
        self._lock = threading.RLock()
        self._database: Database | None = None
        self._saved: dict[str, tuple[int, dict[str, str]]] = {}
        """For each game, how many of its entries and which of its notes are on the disk."""
        self._unsaved: dict[str, SavedGame] = {}
        self._in_place: set[str] = set()
        self._newest: SavedGame | None = None
        self.disk_trouble: Message | None = None
        self._damage: Message | None = None
        self._unread: Message | None = None
        if not self._attempt(lambda _database: True, False) and not read_only and _holds_something(path):
            self._unread = message("journal_unread")
            _log.warning("%s", self._unread.text)

    @property
    def notices(self) -> list[Message]:
        return [notice for notice in (self._unread, self.disk_trouble, self._damage) if notice]

    def open(self, game: SavedGame) -> None:
        """Save a new game, or make an old one the last opened."""
        with self._lock:
            self._saved.pop(game.id, None)
            self._in_place.discard(game.id)
            self.save(game)

    def save(self, game: SavedGame) -> None:
        """Commit whatever is new in the game."""
        with self._lock:
            self._newest = self._unsaved[game.id] = game
            self.catch_up()

    def keep(self, game: SavedGame) -> None:
        """Commit a game that is not on the table. One that was there already keeps its place in the list."""
        with self._lock:
            self._in_place.add(game.id)
            self._unsaved[game.id] = game
            if self._newest and self._newest.id == game.id:
                self._newest = game
            self.catch_up()

    def noted(self, key: str) -> dict[str, tuple[int, str]]:
        """For each game that has this note, how many entries it has, and the note."""
        with self._lock:
            saved: dict[str, tuple[int, str]] = self._attempt(lambda database: database.noted(key), {})
            return saved | {id_: (len(game.rows), game.notes.get(key, "")) for id_, game in self._unsaved.items()}

    def note(self, key: str, texts: Mapping[str, str]) -> None:
        """A note for each of these games, of something that can be worked out again if it cannot be saved."""
        with self._lock, suppress(sqlite3.Error):
            if texts and self._database and not self._read_only:
                self._database.note(key, texts)

    def catch_up(self) -> None:
        with self._lock:
            if self._unsaved:
                self._attempt(self._write_unsaved, None)

    def headings(self) -> list[SavedGame]:
        """Every game, the one opened last first. Their entries may be left out."""
        with self._lock:
            saved: list[SavedGame] = self._attempt(Database.headings, [])
            return [*reversed(self._unsaved.values()), *(game for game in saved if game.id not in self._unsaved)]

    def as_begun(self) -> list[SavedGame]:
        """The headings in the order in which the games were begun, whatever the clock said."""
        with self._lock:
            headings = {game.id: game for game in self.headings()}
            saved: list[str] = self._attempt(Database.ids_as_begun, [])
            ids = dict.fromkeys([*saved, *self._unsaved])
            return [headings[game_id] for game_id in ids if game_id in headings]

    def read(self, game_id: str) -> SavedGame:
        with self._lock:
            game = self._unsaved.get(game_id)
            if game is None and game_id.isascii():
                game = self._attempt(lambda database: database.read(game_id), None)
        if game is None:
            raise Refusal("no_such_game", "there is no such game: `tableref games` lists them")
        return game

    def evidence(self, game_id: str, entry_id: int) -> bytes | None:
        with self._lock:
            waiting = self._unsaved[game_id].unsaved_evidence.get(entry_id) if game_id in self._unsaved else None
            return waiting or self._attempt(lambda database: database.evidence(game_id, entry_id), None)

    def picture_at(self, game: SavedGame, address: str | None) -> bytes | None:
        """The evidence at an address of the API, also for a demo, which is not in the journal."""
        entry_id = int(Path(address).stem) if address else 0
        return game.unsaved_evidence.get(entry_id) or self.evidence(game.id, entry_id)

    def delete(self, game_id: str) -> None:
        with self._lock:
            self.read(game_id)
            self._unsaved.pop(game_id, None)
            if self._newest and self._newest.id == game_id:
                self._newest = None
            self._attempt(lambda database: database.delete(game_id), None)
            if self._attempt(lambda database: database.read(game_id), None):
                raise Refusal(
                    "disk_full", "the game cannot be deleted while the disk is full or failing: free some room"
                )

    def close(self) -> None:
        with self._lock:
            self.catch_up()
            self._disconnect()

    def _write_unsaved(self, database: Database) -> None:
        for game in list(self._unsaved.values()):
            rows, notes = self._saved.get(game.id, (0, {}))
            new_notes = {key: text for key, text in game.notes.items() if notes.get(key) != text}
            database.write(game, from_row=rows, notes=new_notes, in_place=game.id in self._in_place)
            self._saved[game.id] = len(game.rows), notes | new_notes
            game.unsaved_evidence.clear()
            del self._unsaved[game.id]
        self.disk_trouble = None

    def _attempt(self, work: Callable[[Database], T], otherwise: T) -> T:
        """Work on the file, once more on a new one if it proves damaged."""
        if self._read_only and not self._path.exists():
            return otherwise
        for last_try in (False, True):
            try:
                return work(self._connected())
            except sqlite3.Error as error:
                if self._read_only:
                    damaged = "`tableref serve` keeps a damaged journal and saves what it can"
                    cure = damaged if _is_damage(error) else "check that its disk is connected, and has room"
                    raise InputError(f"{self._path} cannot be read ({error}): {cure}") from error
                if last_try or not _is_damage(error):
                    self._report_disk(error)
                    break
            try:
                self._set_aside()
            except (OSError, sqlite3.Error) as error:
                self._report_disk(error)
                break
        return otherwise

    def _connected(self) -> Database:
        if self._database and not self._path.exists():
            self._start_afresh()
        if self._database is None:
            try:
                self._database = self._prepared(alone=False)
            except sqlite3.Error as error:
                if _is_damage(error):
                    raise
                self._database = self._prepared(alone=True)
        return self._database

    def _prepared(self, *, alone: bool) -> Database:
        database = Database(self._path, read_only=self._read_only, alone=alone)
        try:
            database.prepare()
        except BaseException:
            database.close()
            raise
        return database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _start_afresh(self) -> None:
        """The file is gone or going, so the game in play must be written again from its start."""
        self._disconnect()
        self._saved.clear()
        if self._newest:
            self._unsaved[self._newest.id] = self._newest

    def _set_aside(self) -> None:
        """Keep the damaged file as it is under another name, and start a new one with what can be read of it."""
        self._start_afresh()
        kept = self._path.with_stem(f"{self._path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}")
        for part in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                shutil.move(f"{self._path}{part}", f"{kept}{part}")
        text = f"The journal was damaged. It is kept as {kept.name}, and what could be read of it is in a new one."
        self._damage = Message(code="journal_damaged", text=text, values={"file": kept.name})
        _log.warning("%s", text)
        damaged = Database(kept, read_only=True)
        try:
            self._connected().salvage(damaged)
        finally:
            damaged.close()

    def _report_disk(self, error: Exception) -> None:
        if not self.disk_trouble:
            text = f"The game cannot be saved ({error}). It goes on in memory, and is saved once the disk has room."
            self.disk_trouble = Message(code="disk_full", text=text, values={"cause": str(error)})
            _log.warning("%s", text)


def _is_damage(error: sqlite3.Error) -> bool:
    return str(getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")).startswith(_DAMAGE)


def _holds_something(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
