"""Restarts, damaged journals, changed sets, and a data folder that the first release wrote."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from api.session.storage.database import Database, uri_of
from api.session.storage.journal import Journal
from api.session.storage.set_history import MOST_KEPT
from referee.errors import InputError
from tests.api.in_process import Evening

SAMPLES = Path(__file__).parents[3] / "samples"
SET = (SAMPLES / "tile-set-1.tiles").read_bytes()


def with_points(evening, points):
    evening.begin("robale", "Ala", "Bo")
    for _ in range(points):
        evening.tell("adjust", player="Ala", points=1, reason="a point")


def codes(state):
    return [notice["code"] for notice in state["notices"]]


def test_a_data_folder_of_the_first_release_opens_whole(tmp_path):
    shutil.copytree(SAMPLES / "data-folder-1", tmp_path / "data")
    as_released = json.loads((SAMPLES / "data-folder-1.json").read_text(encoding="utf-8"))
    with closing(Evening(tmp_path / "data")) as evening:
        state = evening.restart()
        assert (codes(state), state["attackboll"]["round"]["counts"]["middle"]) == (["resumed"], 1)
        assert evening.client.get(state["attackboll"]["round"]["picture"]).is_success
        assert state["attackboll"]["field"]
        assert evening.client.get("/api/set").json()["kind"] == "taught"
        assert {game["game"] for game in as_released.values()} == {"robale", "attackboll", "gladiatorerna"}
        for game_id, game in as_released.items():
            state = evening.tell(f"games/{game_id}/reopen")
            events = [[each[key] for key in ("id", "type", "player", "verdict", "points")] for each in state["events"]]
            now = {key: state[key] for key in ("scores", "over", "winners")} | {"game": state["game"]["game"]}
            assert now | {"events": events} == game
            assert "entries_damaged" not in codes(state)


def test_a_finished_game_stays_on_show_after_a_restart(evening):
    with_points(evening, 1)
    before = evening.tell("end-game")
    after = evening.restart()
    assert (after["game"], after["winners"], codes(after)) == (before["game"], ["Ala"], [])


def test_the_demo_plays_unasked_only_before_the_first_game(evening, monkeypatch):
    demos = []
    monkeypatch.setattr("api.session.lifecycle.Lifecycle.begin_demo", lambda _table, game: demos.append(game))
    evening.restart()
    with_points(evening, 0)
    evening.restart(afresh=True)
    assert demos == ["robale"]


@pytest.mark.parametrize(
    ("change", "points", "notices"),
    [
        ("t = 'noon'", 5, ["resumed"]),
        ("t = x'ff'", 5, ["resumed"]),
        ("t = 9e999", 5, ["resumed"]),
        ("fact = CAST(x'ff' AS TEXT) || substr(fact, 2)", 4, ["entries_damaged", "resumed"]),
        ("fact = replace(fact, 'a point', 'a p' || CAST(x'ff' AS TEXT) || 'int')", 5, ["entries_damaged", "resumed"]),
        ("fact = 7", 4, ["entries_damaged", "resumed"]),
        ("game = 'another'", 4, ["entries_damaged", "resumed"]),
    ],
)
def test_a_damaged_entry_costs_at_most_itself(evening, change, points, notices):
    with_points(evening, 5)
    with closing(sqlite3.connect(evening.folder.journal)) as other, other:
        other.execute(f"UPDATE entries SET {change} WHERE id = 2")
    state = evening.restart()
    assert (state["scores"]["Ala"], codes(state)) == (points, notices)
    assert evening.tell("adjust", player="Ala", points=1, reason="on")["scores"]["Ala"] == points + 1


def test_a_damaged_page_in_mid_game_costs_only_its_own_entries(evening):
    evening.begin("robale", "Ala", "Bo")
    for number in range(60):
        evening.tell("adjust", player="Ala", points=1, reason=f"point {number:03} " + "." * 180)
    evening.close()
    whole = bytearray(evening.folder.journal.read_bytes())
    page = whole.index(b'"reason":"point 020') // 4096 * 4096
    lost = whole[page : page + 4096].count(b"Adjusted")
    whole[page] = 0xFF
    evening.folder.journal.write_bytes(whole)
    evening.open()
    state = evening.restart()
    assert (state["scores"]["Ala"], codes(state)) == (60 - lost, ["entries_damaged", "resumed"])


@pytest.mark.skipif(os.name == "nt", reason="needs a symbolic link")
def test_a_game_is_resumed_where_the_journals_shared_memory_cannot_be_made(evening):
    """As on a full disk, or a network share."""
    with_points(evening, 2)
    evening.close()
    Path(f"{evening.folder.journal}-shm").symlink_to(evening.folder.path / "no" / "such" / "place")
    with closing(Journal(evening.folder.journal, read_only=True)) as journal:
        assert len(journal.headings()) == 1
    evening.open()
    assert evening.restart()["scores"]["Ala"] == 2


def test_a_journal_that_cannot_be_read_is_said_to_be_so_and_not_called_damaged(evening, monkeypatch):
    with_points(evening, 2)
    plan = evening.session.preferences.settings.last_game

    def failing(_database):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorname = "SQLITE_IOERR"
        raise error

    with monkeypatch.context() as disk:
        disk.setattr(Database, "prepare", failing)
        assert codes(evening.restart(plan=plan)) == ["journal_unread", "disk_full"]
        with pytest.raises(InputError, match="disk is connected"):
            Journal(evening.folder.journal, read_only=True)
    assert [game["scores"]["Ala"] for game in evening.client.get("/api/games").json()["games"]] == [0, 2]


def test_a_journal_on_a_windows_share_has_an_address_that_sqlite_takes():
    uri = uri_of(PureWindowsPath(r"\\nas\home\Żuk #1\journal.sqlite"))
    assert uri == "file:////nas/home/%C5%BBuk%20%231/journal.sqlite"
    # In memory, SQLite parses the address and goes nowhere.
    sqlite3.connect(f"{uri}?mode=memory", uri=True).close()


def test_changes_of_the_taught_set_are_undone_one_by_one_even_after_a_restart(evening):
    def designs():
        return [design["name"] for design in evening.client.get("/api/set").json()["designs"]]

    evening.client.put("/api/set/file", files={"file": SET})
    whole = designs()
    evening.client.delete(f"/api/set/designs/{whole[0]}")
    assert evening.client.put("/api/set/file", files={"file": SET}).json()["next_undo"] == "opened"
    assert evening.client.put("/api/set/file", files={"file": b"words"}).status_code == 422
    with_points(evening, 0), evening.restart()
    assert (evening.tell("set/undo")["next_undo"], designs()) == ("dropped", whole[1:])
    assert (evening.tell("set/undo")["next_undo"], designs()) == ("opened", whole)
    assert evening.tell("set/undo")["kind"] == "none"
    assert evening.client.post("/api/set/undo").json()["code"] == "nothing_to_undo"


def test_few_earlier_sets_are_kept_and_forgetting_the_set_deletes_them(evening):
    for _ in range(MOST_KEPT + 2):
        evening.client.put("/api/set/file", files={"file": SET})
    assert len(list(evening.folder.path.rglob("*.tiles"))) == MOST_KEPT + 1
    evening.client.delete("/api/set")
    assert list(evening.folder.path.rglob("*.tiles")) == []
