"""A journal of a hundred whole games, and of a thousand."""

import secrets
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from api.session import codec
from api.session.journal import Journal
from api.session.past import note_summary, past_games
from api.session.saved import Row, SavedGame
from api.session.sitting import Sitting
from benchmarks.figure import Figure
from benchmarks.records import SETUP, cpu_ms, legal_game
from referee.robale.facts import Adjusted

EVIDENCE = bytes(2000)
"""Smaller than a real picture, to spare the disk: none of the jobs below reads one."""


def run(quick: bool) -> list[Figure]:
    rows = [Row(number, number, codec.encode(fact)) for number, fact in enumerate(legal_game(96), start=1)]
    played = Sitting(SavedGame("robale", codec.encode(SETUP), rows=rows))
    note_summary(played)
    figures, kept = [], 0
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


def _measure(path: Path, games: int, repeats: int) -> list[Figure]:
    opening = cpu_ms(lambda: Journal(path).close(), repeats)
    with closing(Journal(path)) as journal:

        def resume() -> Sitting:
            return Sitting(journal.read(journal.headings()[0].id), journal=journal)

        sitting = resume()
        journal.open(sitting.saved)
        times = {
            "opening and checking it": opening,
            "resuming a game": cpu_ms(resume, repeats),
            "listing 20 games": cpu_ms(lambda: past_games(journal), repeats),
            "committing a fact": cpu_ms(lambda: sitting.write(Adjusted(0, 1, "a point")), 5 * repeats),
        }
    return [Figure(f"{games} games: {name}", ms, "ms") for name, ms in times.items()]
