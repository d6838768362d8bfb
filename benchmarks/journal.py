"""A journal of a hundred whole games, and of a thousand; and a game with many undos in it."""

import secrets
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from api.overlay.settings_store import SettingsStore
from api.overlay.standings import standings
from api.session.game import GameSession
from api.session.storage import codec
from api.session.storage.journal import Journal
from api.session.storage.past_games import note_summary, past_games
from api.session.storage.saved_game import Row, SavedGame
from benchmarks.figure import Figure
from benchmarks.records import SETUP, cpu_ms, legal_game
from referee.ledger import Redo, Undo
from referee.robale.facts import Adjusted, GameEnded

EVIDENCE = bytes(2000)
"""Smaller than a real picture, to spare the disk: none of the jobs below reads one."""


def run(quick: bool) -> list[Figure]:
    played = GameSession(_saved([*legal_game(96), GameEnded()]))
    played.announce()
    note_summary(played)
    figures, kept, rows = [_opening(undos) for undos in (0, 500, 5000)], 0, played.saved.rows
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "journal.sqlite")
        for games in (5, 50) if quick else (100, 1000):
            with closing(Journal(path)) as journal:
                for _ in range(games - kept):
                    pictures = dict.fromkeys((row.id for row in rows), EVIDENCE)
                    journal.open(replace(played.saved, id=secrets.token_hex(6), unsaved_evidence=pictures))
            kept = games
            figures += _measure(path, games, repeats=1 if quick else 3)
    return figures


def _saved(facts: list[object]) -> SavedGame:
    rows = [Row(number, number, codec.encode(fact)) for number, fact in enumerate(facts, start=1)]
    return SavedGame("robale", codec.encode(SETUP), rows=rows)


def _opening(undos: int) -> Figure:
    saved = _saved([*legal_game(90), *[Undo(90), Redo(90)] * undos])
    return Figure(
        f"opening a game of 90 tiles with {undos} undos and redos", cpu_ms(lambda: GameSession(saved).state(), 3), "ms"
    )


def _measure(path: Path, games: int, repeats: int) -> list[Figure]:
    opening = cpu_ms(lambda: Journal(path).close(), repeats)
    store = SettingsStore(path.with_name("show.json"))
    with closing(Journal(path)) as journal:

        def resume() -> GameSession:
            return GameSession(journal.read(journal.headings()[0].id), journal=journal)

        game_session = resume()
        journal.open(game_session.saved)
        times = {
            "opening and checking it": opening,
            "resuming a game": cpu_ms(resume, repeats),
            "listing 20 games": cpu_ms(lambda: past_games(journal), repeats),
            "the players' table": cpu_ms(lambda: standings(journal, store, None, None, None), repeats),
            "committing a fact": cpu_ms(lambda: game_session.write(Adjusted(0, 1, "a point")), 5 * repeats),
        }
    return [Figure(f"{games} games: {name}", ms, "ms") for name, ms in times.items()]
