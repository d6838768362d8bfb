import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from api.session.game import GameSession
from api.session.storage.database import Database
from api.session.storage.journal import Journal
from api.session.storage.past_games import export_of, note_summary, past_games
from api.session.table_config import TableConfig
from referee.errors import InputError
from referee.players import Player
from referee.robale.facts import Adjusted
from referee.robale.setup import Setup

SAMPLES = Path(__file__).parents[3] / "samples"
POINT = Adjusted(0, 1, "a point " * 20)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.sqlite"


def played(journal, points):
    game_session = GameSession.begin("robale", Setup((Player("Ala"), Player("Bo"))), TableConfig(), journal)
    for _ in range(points):
        game_session.write(POINT, evidence=b"picture")
    return game_session


def points_in(path):
    with closing(Journal(path, read_only=True)) as journal:
        return [export_of(GameSession(journal.read(game.id))).scores["Ala"] for game in journal.headings()]


def codes(journal):
    return [notice.code for notice in journal.notices]


def test_a_fact_is_on_disk_when_writing_it_returns(path):
    with closing(Journal(path)) as journal:
        played(journal, 1)
        assert points_in(path) == [1]


def test_on_a_full_disk_the_game_goes_on_and_is_saved_when_there_is_room(path, monkeypatch):
    limits = []
    write = Database.write

    def on_a_small_disk(database, game, **what):
        database._sql.execute(f"PRAGMA max_page_count = {1 if limits else 2**20}")
        write(database, game, **what)

    monkeypatch.setattr(Database, "write", on_a_small_disk)
    with closing(Journal(path)) as journal:
        limits.append("full")
        game_session = played(journal, 60)
        assert (codes(journal), game_session.state().scores["Ala"]) == (["disk_full"], 60)
        assert points_in(path)[0] < 60
        assert journal.evidence(game_session.saved.id, 60) == b"picture"
        limits.clear()
        journal.catch_up()
        assert (codes(journal), points_in(path)) == ([], [60])
        assert journal.evidence(game_session.saved.id, 60) == b"picture"


def test_a_file_that_is_no_journal_is_kept_and_a_new_one_begun(path):
    path.write_bytes(b"not a database " * 500)
    with closing(Journal(path)) as journal:
        played(journal, 2)
        assert codes(journal) == ["journal_damaged"]
    assert [kept.read_bytes() for kept in path.parent.glob("journal-damaged-*.sqlite")] == [b"not a database " * 500]
    assert points_in(path) == [2]


@pytest.mark.parametrize(
    "damage", [lambda whole: whole[:-8192], lambda whole: whole[:-8192] + b"\xff" * 8192], ids=["cut", "overwritten"]
)
def test_what_can_be_read_of_a_damaged_journal_is_saved(path, damage):
    with closing(Journal(path)) as journal:
        played(journal, 3), played(journal, 80)
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    with pytest.raises(InputError, match="cannot be read"):
        points_in(path)
    with closing(Journal(path)) as journal:
        assert codes(journal) == ["journal_damaged"]
    newer, older = points_in(path)
    assert older == 3
    assert 0 < newer < 80
    assert next(path.parent.glob("journal-damaged-*.sqlite")).read_bytes() == damaged


def test_damage_in_mid_game_loses_none_of_the_game(path):
    with closing(Journal(path)) as journal:
        game_session = played(journal, 3)
        with closing(sqlite3.connect(path)) as other:
            other.execute("DROP TABLE entries")
        game_session.write(POINT)
        assert (codes(journal), points_in(path)) == (["journal_damaged"], [4])


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
def test_a_journal_deleted_in_mid_game_is_written_again(path):
    with closing(Journal(path)) as journal:
        game_session = played(journal, 3)
        path.unlink()
        game_session.write(POINT)
        assert points_in(path) == [4]


@pytest.mark.parametrize(
    "garbled",
    ["{", '{"Laid": {}}', '{"Undo": {"target": 99}}', '{"Adjusted": {"player": 7, "points": 1, "reason": ""}}'],
)
def test_one_garbled_entry_is_passed_over(path, garbled):
    with closing(Journal(path)) as journal:
        game = played(journal, 3).saved.id
        with closing(sqlite3.connect(path)) as other, other:
            other.execute("UPDATE entries SET fact = ? WHERE id = 2", (garbled,))
        game_session = GameSession(journal.read(game))
    assert (game_session.unreadable, game_session.state().scores["Ala"]) == (1, 2)


def test_a_journal_from_a_newer_version_is_left_alone(path):
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(InputError, match="newer table-referee"):
        Journal(path)
    assert path.read_bytes() == before


def test_a_deleted_game_leaves_no_picture_behind(path):
    with closing(Journal(path)) as journal:
        journal.delete(played(journal, 3).saved.id)
        assert not any(b"picture" in each.read_bytes() for each in path.parent.iterdir())


def games_of(sample, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / sample).read_text(encoding="utf-8"))
    with closing(Journal(path)) as journal:
        game_sessions = {game.kind: GameSession(journal.read(game.id)) for game in journal.headings()}
    return {kind: (each.unreadable, each.state().scores) for kind, each in game_sessions.items()}


def test_a_journal_of_the_third_format_gives_the_same_game(path):
    assert games_of("journal-3.sql", path) == {"robale": (0, {"Ala": 4, "Åsa": 0})}
    with closing(Journal(path)) as journal:
        state = GameSession(journal.read(journal.headings()[0].id)).state()
    # A foul that is upheld through a doubt, and holds a photo's turn open.
    assert ([foul.event for foul in state.violations], state.turn) == ([8], "Åsa")


def test_a_journal_of_the_second_format_gives_the_same_games(path):
    assert games_of("journal-2.sql", path) == {
        "robale": (0, {"Ala": 0, "Åsa": 2, "Cy": 3}),
        "gladiatorerna": (0, {"Ala": 5, "Åsa": 10}),
    }


def test_a_journal_of_the_first_format_is_marked_as_the_newest_only_when_written_to(path):
    def version():
        with closing(sqlite3.connect(path)) as database:
            return database.execute("PRAGMA user_version").fetchone()[0]

    games_of("journal-1.sql", path)
    assert version() == 1
    with closing(Journal(path)) as journal:
        played(journal, 1)
    assert version() == 3


def test_a_journal_of_the_first_format_gives_the_same_games(path):
    assert games_of("journal-1.sql", path) == {
        "robale": (0, {"Ala": 3, "Åsa": 5}),
        "attackboll": (0, {"Ala": 8, "Åsa": 0}),
        "gladiatorerna": (0, {"Ala": 6, "Åsa": 0}),
    }


def test_the_list_does_not_trust_a_summary_that_play_has_overtaken(path):
    with closing(Journal(path)) as journal:
        game_session = played(journal, 1)
        note_summary(game_session)
        game_session.write(POINT)
        assert past_games(journal).games[0].scores["Ala"] == 2
