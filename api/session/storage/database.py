"""The journal's SQLite file: its tables, and reading and writing games in them."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePath

from api.session.storage.saved_game import Row, SavedGame
from referee.errors import InputError

FORMAT = 3
"""Each has the tables of 1, and more kinds of fact or more fields in them. A file is marked with it when it is first
written to, so that an older referee refuses it and does not pass those over."""

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (id TEXT PRIMARY KEY, kind TEXT NOT NULL, setup TEXT NOT NULL, started TEXT NOT NULL,
                    opened INTEGER NOT NULL);
CREATE INDEX games_by_opening ON games (opened);
CREATE TABLE entries (game TEXT NOT NULL, id INTEGER NOT NULL, t REAL NOT NULL, fact TEXT NOT NULL,
                      PRIMARY KEY (game, id));
CREATE TABLE evidence (game TEXT NOT NULL, id INTEGER NOT NULL, jpeg BLOB NOT NULL, PRIMARY KEY (game, id));
CREATE TABLE notes (game TEXT NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (game, key));
PRAGMA user_version = {FORMAT};
COMMIT;
"""

# Anything less can lose a commit in a power cut. A deleted game's pictures are overwritten, not merely unlinked.
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "secure_delete = ON")

_ENTRIES = "SELECT CAST(id AS INTEGER), t, coalesce(CAST(fact AS TEXT), '') FROM entries WHERE game = ?"
_LONGEST_GAP = 500
"""Entries in a row that may be unreadable before the rest of a game is given up. A page holds some forty."""


def uri_of(path: PurePath) -> str:
    """SQLite refuses a server's name where a URI has it, and takes it as the start of the path instead."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


class Database:
    """Raises `sqlite3.Error` when the disk or the file fails. The caller keeps to one thread at a time."""

    def __init__(self, path: Path, *, read_only: bool = False, alone: bool = False) -> None:
        """`alone` does without the file through which programs share a journal. A full disk has no room for that
        one, and some network shares cannot map it."""
        log = Path(f"{path}-wal")
        is_all_there = alone and not (log.exists() and log.stat().st_size)
        query = "?mode=ro&immutable=1" if is_all_there else "?mode=ro"
        target = uri_of(path.resolve()) + query if read_only else path
        self._sql = sqlite3.connect(target, uri=read_only, check_same_thread=False)
        # A byte that is no UTF-8 then spoils its own entry, and not the reading of all that follow.
        self._sql.text_factory = lambda data: data.decode(errors="replace")
        self._path = path
        self._read_only = read_only
        if alone:
            self._sql.execute("PRAGMA locking_mode = EXCLUSIVE")

    def prepare(self) -> None:
        """Make the tables in a new file, and check an old one. The pictures are too many to check at every start."""
        (found,) = self._sql.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise InputError(f"{self._path} is from a newer table-referee: upgrade this one, or choose another --data")
        is_new = not found and not self._sql.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not is_new:
            self._check()
        if not self._read_only:
            for pragma in _PRAGMAS:
                self._sql.execute(f"PRAGMA {pragma}")
            if is_new:
                self._sql.executescript(_SCHEMA)

    def _check(self) -> None:
        for table in ("games", "entries", "notes"):
            if self._sql.execute(f"PRAGMA quick_check({table})").fetchone() != ("ok",):
                raise sqlite3.DatabaseError(f"the table of {table} is malformed")

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._sql.close()

    def write(self, game: SavedGame, *, from_row: int, notes: Mapping[str, str], in_place: bool = False) -> None:
        """Commit a game from this row on, all or nothing.

        Written from the start, it becomes the last one opened, unless it is there already and stays `in_place`.
        """
        with self._sql as sql:
            if not from_row:
                sql.execute(
                    "INSERT INTO games VALUES (?, ?, ?, ?, (SELECT coalesce(max(opened), 0) + 1 FROM games))"
                    " ON CONFLICT (id) DO UPDATE SET opened = excluded.opened WHERE NOT ?",
                    (game.id, game.kind, game.setup, game.started, in_place),
                )
                sql.execute(f"PRAGMA user_version = {FORMAT}")
            rows = [(game.id, *row) for row in game.rows[from_row:]]
            sql.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", rows)
            pictures = [(game.id, *picture) for picture in game.unsaved_evidence.items()]
            sql.executemany("INSERT OR REPLACE INTO evidence VALUES (?, ?, ?)", pictures)
            sql.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", [(game.id, *n) for n in notes.items()])

    def headings(self) -> list[SavedGame]:
        """The games without their entries, the one opened last first."""
        return [
            SavedGame(*row)
            for row in self._sql.execute("SELECT kind, setup, id, started FROM games ORDER BY opened DESC")
        ]

    def noted(self, key: str) -> dict[str, tuple[int, str]]:
        """For each game that has this note, how many entries it has, and the note. No entry is read."""
        query = (
            "SELECT id, (SELECT count(*) FROM entries WHERE game = games.id), CAST(text AS TEXT)"
            " FROM games CROSS JOIN notes ON game = id AND key = ?"
        )
        return {game_id: (entries, text or "") for game_id, entries, text in self._sql.execute(query, (key,))}

    def note(self, key: str, texts: Mapping[str, str]) -> None:
        """Commit one note for each of these games, unless it has been deleted."""
        with self._sql as sql:
            query = "INSERT OR REPLACE INTO notes SELECT id, ?, ? FROM games WHERE id = ?"
            sql.executemany(query, [(key, text, game_id) for game_id, text in texts.items()])

    def ids_as_begun(self) -> list[str]:
        return [game_id for (game_id,) in self._sql.execute("SELECT id FROM games ORDER BY rowid")]

    def read(self, game_id: str) -> SavedGame | None:
        heading = self._sql.execute("SELECT kind, setup, id, started FROM games WHERE id = ?", (game_id,)).fetchone()
        if heading is None:
            return None
        game = SavedGame(*heading)
        game.rows.extend(map(Row._make, self._sql.execute(f"{_ENTRIES} ORDER BY 1", (game_id,))))
        self._fill_in_extras(game)
        return game

    def evidence(self, game_id: str, entry_id: int) -> bytes | None:
        found = self._sql.execute("SELECT jpeg FROM evidence WHERE game = ? AND id = ?", (game_id, entry_id)).fetchone()
        return bytes(found[0]) if found else None

    def delete(self, game_id: str) -> None:
        with self._sql as sql:
            for table in ("entries", "evidence", "notes"):
                sql.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
            sql.execute("DELETE FROM games WHERE id = ?", (game_id,))
        self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def salvage(self, damaged: "Database") -> None:
        """Copy whatever can still be read of a damaged file."""
        games: list[SavedGame] = []
        with suppress(sqlite3.Error):
            # Lets SQLite read a file that is shorter than its header says.
            damaged._sql.execute("PRAGMA writable_schema = ON")
            games.extend(SavedGame(*row) for row in damaged._sql.execute("SELECT kind, setup, id, started FROM games"))
        for game in games:
            rows: dict[int, Row] = {}
            # The table can be read through even where its index cannot.
            with suppress(sqlite3.Error):
                through = damaged._sql.execute(_ENTRIES.replace("WHERE", "NOT INDEXED WHERE"), (game.id,))
                rows.update((row.id, row) for row in map(Row._make, through))
            rows.update((row.id, row) for row in damaged._readable_entries(game.id))
            game.rows.extend(rows[entry_id] for entry_id in sorted(rows))
            with suppress(sqlite3.Error):
                damaged._fill_in_extras(game)
                pictures = damaged._sql.execute("SELECT id, jpeg FROM evidence WHERE game = ?", (game.id,))
                game.unsaved_evidence.update(pictures)
            with suppress(sqlite3.IntegrityError):
                self.write(game, from_row=0, notes=game.notes)
            game.rows, game.unsaved_evidence = [], {}

    def _readable_entries(self, game_id: str) -> Iterator[Row]:
        """Each is asked for by itself, since a query over them all would stop at the first that is damaged."""
        entry_id = last_found = 0
        while (entry_id := entry_id + 1) <= last_found + _LONGEST_GAP:
            with suppress(sqlite3.Error):
                if found := self._sql.execute(f"{_ENTRIES} AND id = ?", (game_id, entry_id)).fetchone():
                    last_found = entry_id
                    yield Row._make(found)

    def _fill_in_extras(self, game: SavedGame) -> None:
        key = (game.id,)
        notes = "SELECT CAST(key AS TEXT), CAST(text AS TEXT) FROM notes WHERE game = ? AND key || text IS NOT NULL"
        game.notes.update(self._sql.execute(notes, key))
        game.pictured.update(id_ for (id_,) in self._sql.execute("SELECT id FROM evidence WHERE game = ?", key))
