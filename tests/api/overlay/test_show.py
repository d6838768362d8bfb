"""The series, the players' table, the viewer, chapters, and the streamer's own look."""

import csv
import io
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from PIL import Image

from api.overlay.text_files import texts_of

SAMPLES = Path(__file__).parents[2] / "samples"
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><script>alert(1)</script></svg>'


def play(evening, **worms):
    for player, lengths in worms.items():
        for length in lengths:
            evening.tell("worms", player=player, length=length)
    return evening.tell("end-game")


def series(evening):
    return evening.state()["show"]["series"]


def test_a_series_counts_the_wins_and_passes_the_start_on(evening):
    evening.tell("games", players=[{"name": "Ala", "seat": "top"}, {"name": "Bo"}, {"name": "Cy"}], deck=40)
    colours = play(evening, Bo=[4])["show"]["colours"]
    second = evening.tell("series/next")
    assert second["game"]["players"][::2] == [{"name": "Bo", "seat": None}, {"name": "Ala", "seat": "top"}]
    assert (second["robale"]["deck"], second["show"]["colours"]) == (40, colours)
    play(evening, Bo=[3], Cy=[3])
    evening.restart()
    assert series(evening) == {"number": 2, "wins": {"Bo": 2, "Cy": 1, "Ala": 0}, "next_first": "Cy"}
    evening.tell("series/new"), evening.tell("series/next")
    assert (series(evening)["number"], set(series(evening)["wins"].values())) == (1, {0})


def test_other_players_unfinished_and_deleted_games_and_yesterday_are_no_part_of_a_series(evening):
    ids = []
    for names in (["Ala", "Bo"], ["Ala", "Cy"], ["Bo", "Ala"], ["ALA", "Bo"]):
        ids.append(evening.begin("robale", *names)["game"]["id"])
        play(evening, Ala=[2])
    evening.begin("robale", "Ala", "Bo"), evening.begin("robale", "Ala", "Bo")
    assert series(evening)["wins"] == {"Ala": 3, "Bo": 0}
    evening.client.delete(f"/api/games/{ids[2]}")
    assert series(evening)["wins"]["Ala"] == 2
    yesterday = f"{date.today() - timedelta(days=2)}T19:00:00+00:00"
    with closing(sqlite3.connect(evening.folder.journal)) as database, database:
        database.execute("UPDATE games SET started = ? WHERE id = ?", (yesterday, ids[0]))
    assert evening.restart()["show"]["series"]["wins"]["Ala"] == 1
    table = evening.client.get("/api/players", params={"to": date.today() - timedelta(days=1)}).json()["players"]
    assert [(each["name"], each["played"]) for each in table] == [("Ala", 1), ("Bo", 1)]


def test_a_player_keeps_their_colour_and_no_two_at_a_table_share_one(evening):
    first = evening.begin("robale", "Ala", "Bo")["show"]["colours"]
    for names in (["C", "D", "E"], ["F", "G", "H"]):
        evening.begin("robale", *names)
    assert evening.begin("robale", "Ninth", "J")["show"]["colours"]["Ninth"] == first["Ala"]
    colours = evening.begin("robale", "bo", "Ala", "Ninth")["show"]["colours"]
    assert (colours["bo"], colours["Ala"], len(set(colours.values()))) == (first["Bo"], first["Ala"], 3)


def test_the_players_table_sums_up_finished_games_and_stays_text_in_a_spreadsheet(evening):
    evening.begin("robale", "=Ala", "Bo")
    play(evening, **{"=Ala": [4, 7], "Bo": [2]})
    evening.tell("series/next"), play(evening, **{"=Ala": [3]})
    evening.tell("series/next"), evening.tell("worms", player="Bo", length=20)
    ala, bo = evening.client.get("/api/players").json()["players"]
    assert [ala[key] for key in ("played", "won", "average_worm", "longest_worm")] == [2, 2, 4.7, 7]
    assert (bo["won"], bo["longest_worm"]) == (0, 2)
    text = evening.client.get("/api/players?format=csv&lang=pl").content.decode("utf-8-sig")
    row = next(csv.DictReader(io.StringIO(text), delimiter=";"))
    assert (row["Gracz"], row["Średni robal"]) == ("'=Ala", "4,7")
    assert evening.client.get("/api/players?game=attackboll").json()["players"] == []


@pytest.fixture
def grown(evening):
    evening.begin("robale", "Ala", "Bo")
    evening.lay(0, 0, "red:EW"), evening.lay(0, 1, "red:<W+blue:>S"), evening.lay(1, 1, "blue:NS")
    return evening


def test_the_stakes_are_the_open_worms_and_the_longest_so_far(grown):
    stakes = grown.lay(0, 2, "green:>W")["show"]["stakes"]
    assert [(each["species"], each["length"], each["needs"]) for each in stakes["open"]] == [
        ("red", 2, "head"),
        ("blue", 2, "tail"),
    ]
    grown.tell("undo")
    stakes = grown.lay(0, -1, "red:>E")["show"]["stakes"]
    assert (len(stakes["open"]), stakes["longest"]["player"], stakes["longest"]["length"]) == (1, "Bo", 3)


def test_a_past_game_is_viewed_and_its_worm_replayed_without_touching_the_one_in_play(grown):
    assert grown.client.post("/api/replay-worm").json()["code"] == "no_such_worm"
    past = grown.lay(0, -1, "red:>E")["game"]["id"]
    live = grown.begin("robale", "Cy", "Di")
    assert grown.client.get(f"/api/games/{past}/view").json()["scores"] == {"Ala": 0, "Bo": 3}
    assert grown.state() == live
    state = grown.tell("replay-worm", game=past)
    steps = state["show"]["growth"]["steps"]
    assert [(step["tile"]["cell"], step["player"]) for step in steps] == [
        ([0, 0], None),
        ([0, 1], "Ala"),
        ([0, -1], "Bo"),
    ]
    assert state["game"] == live["game"]


def test_chapters_are_what_stands_at_the_time_it_was_called_and_never_too_short(evening, monkeypatch):
    class Clock(datetime):
        @classmethod
        def now(cls, tz):
            return datetime(2030, 1, 1, tzinfo=tz) + cls.passed

    def at(second):
        Clock.passed = timedelta(seconds=second)

    monkeypatch.setattr("api.session.calls.caller.datetime", Clock)
    at(0), evening.begin("robale", "Ala", "<Bo>"), evening.lay(0, 0, "red:>E+blue:>W")
    at(66), evening.lay(0, 1, "red:<W")
    at(70), evening.lay(0, -1, "blue:<E")
    at(200), evening.tell("worms", player="Ala", length=9), evening.tell("undo")
    at(3606), evening.lay(1, 0, "red:NS"), evening.wait(5)
    at(4000), evening.tell("events/3/amend", player="<Bo>")
    assert evening.client.get("/api/games/current/chapters?start=30").text.splitlines() == [
        "0:00 Before the game",
        "0:30 The game begins",
        "1:30 Ala: red worm of 2 · ‹Bo›: blue worm of 2",
        "1:00:30 Oops, ‹Bo›! The red worm bumps into an empty edge.",
    ]


def upload(evening, content):
    return evening.client.put("/api/look/logo", files={"logo": ("logo.png", content)})


def test_the_look_is_remembered_and_a_logo_is_only_ever_a_picture(evening):
    evening.client.patch("/api/look", json={"title": " <b>Żuki</b> ", "accent": "#FF4F8B"})
    upload(evening, SVG)
    look = evening.restart()["show"]["look"]
    assert (look["title"], look["accent"]) == ("<b>Żuki</b>", "#ff4f8b")
    logo = evening.client.get(look["logo"])
    assert (logo.headers["content-type"], logo.content) == ("image/svg+xml", SVG)
    assert {"sandbox", "default-src 'none'"} <= set(logo.headers["content-security-policy"].split("; "))

    jpeg = io.BytesIO()
    Image.new("RGB", (2000, 1000), "red").save(jpeg, "JPEG")
    address = upload(evening, jpeg.getvalue()).json()["show"]["look"]["logo"]
    assert Image.open(io.BytesIO(evening.client.get(address).content)).size == (640, 320)
    assert evening.restart()["show"]["look"]["logo"] == address
    assert evening.client.delete("/api/look/logo").json()["show"]["look"]["logo"] is None


@pytest.mark.parametrize("content", [b"", b"<html><script>alert(1)</script></html>", b"\x89PNG\r\n\x1a\n"])
def test_what_is_no_logo_is_refused_and_the_old_one_kept(evening, content):
    address = upload(evening, SVG).json()["show"]["look"]["logo"]
    assert upload(evening, content).json()["code"] == "bad_logo"
    assert evening.client.get(address).content == SVG


def test_an_accent_that_is_no_colour_is_refused(evening):
    assert evening.client.patch("/api/look", json={"accent": "red; background: url(x)"}).status_code == 422


def test_the_first_format_of_the_shows_file_opens_and_a_damaged_one_is_kept(evening):
    file = shutil.copy(SAMPLES / "show-1.json", evening.folder.path / "show.json")
    evening.restart()
    show = evening.begin("robale", "Ala", "Łucja")["show"]
    assert (show["look"]["title"], show["colours"], show["hints"]) == ("Worm Night", {"Ala": 5, "Łucja": 2}, ["Łucja"])
    Path(file).write_text('{"title": ')
    assert evening.restart()["show"]["look"]["title"] == ""
    assert (evening.folder.path / "show-unreadable.json").read_text() == '{"title": '


@pytest.mark.parametrize("set_back", [timedelta(minutes=5), timedelta(hours=1), timedelta(days=1)])
def test_a_series_goes_on_when_the_clock_is_set_back(evening, set_back):
    first = evening.begin("robale", "Ala", "Bo")["game"]
    play(evening, Ala=[2])
    with closing(sqlite3.connect(evening.folder.journal)) as database, database:
        database.execute("UPDATE games SET started = ?", [str(datetime.fromisoformat(first["started"]) + set_back)])
    evening.restart()
    evening.tell("series/next")
    assert (series(evening)["number"], series(evening)["wins"]) == (2, {"Bo": 0, "Ala": 1})
    play(evening, Bo=[2])
    assert evening.tell(f"games/{first['id']}/reopen")["show"]["series"]["number"] == 1


def test_a_call_from_before_the_clock_was_set_back_does_not_stay_in_its_text_file(evening):
    evening.begin("robale", "Ala", "Bo"), evening.tell("worms", player="Bo", length=2)
    state = evening.session.snapshot.state.model_copy(deep=True)
    assert texts_of(state)["call.txt"].startswith("Bo scores")
    for call in state.show.calls:
        call.at += timedelta(hours=1)
    assert texts_of(state)["call.txt"] == ""
