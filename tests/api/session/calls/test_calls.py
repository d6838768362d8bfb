"""What the referee announces, and how it takes things back."""

import sqlite3
from contextlib import closing

import pytest

from referee.attackboll.facts import Started
from referee.robale.facts import Laid, Lifted, Recredited, Reread, Sighting
from referee.robale.tiles import Cell, Tile

SQUARE = ((0, 0), (9, 0), (9, 9), (0, 9))


@pytest.fixture
def game(evening):
    evening.begin("robale", "Ala", "Bo")
    evening.lay(0, 0, "red:>E")
    return evening


def calls(evening, **params):
    return evening.client.get("/api/calls", params=params).json()["calls"]


def told(evening, since=0):
    return [
        (each["type"], each["player"], each["points"]) for each in calls(evening, since=since) if not each["routine"]
    ]


def last_n(evening):
    return calls(evening)[-1]["n"]


def test_a_game_is_called_from_its_start_to_its_winner(game):
    game.lay(0, 1, "red:<W")
    game.tell("end-turn"), game.tell("last-round"), game.tell("end-game")
    made = calls(game)
    assert [each["n"] for each in made] == list(range(1, len(made) + 1))
    assert " ".join(each["type"] for each in made) == "start turn tile tile worm end_turn turn last_round winner"
    assert {key: made[4][key] for key in ("event", "player", "points", "totals", "text")} == {
        "event": 2,
        "player": "Ala",
        "points": 2,
        "totals": {"Ala": 2, "Bo": 0},
        "text": "Ala scores 2! The red worm is whole.",
    }
    assert [calls(game, since=4, lang=lang)[0]["text"] for lang in ("pl", "sv")] == [
        "Ala: 2 punkty! Robal gotowy! Kolor: czerwony.",
        "Ala får 2 poäng! En hel röd larv.",
    ]


def test_undo_is_one_correction_and_rewrites_nothing(game):
    game.lay(0, 1, "red:<W")
    before = calls(game)
    game.tell("undo")
    *old, correction = calls(game)
    assert old == before
    assert (correction["type"], correction["points"], correction["corrects"]) == ("correction", -2, [4, 5])
    assert (correction["totals"], correction["event"]) == ({"Ala": 0, "Bo": 0}, 2)
    game.tell("redo")
    assert told(game, correction["n"]) == [("worm", "Ala", 2)]


def test_a_worm_given_to_another_player_is_taken_from_the_first(game):
    game.lay(0, 1, "red:<W")
    since = last_n(game)
    game.tell("events/2/amend", player="Bo")
    assert told(game, since) == [("correction", "Ala", -2), ("worm", "Bo", 2)]


def test_the_referees_own_second_look_is_a_correction(game):
    game.camera_says(Laid(Cell(0, 1), Tile.parse("red:<W"), 0, Sighting(Tile.parse("red:<W"), SQUARE)))
    since = last_n(game)
    game.camera_says(Reread(2, Sighting(Tile.parse("red:EW"), SQUARE)))
    assert told(game, since) == [("correction", "Ala", -2)]


def test_a_scoring_tile_that_is_lifted_again_takes_its_points_with_it(game):
    game.lay(0, 1, "red:<W")
    game.camera_says(Lifted(Cell(0, 1)))
    assert told(game)[1:] == [("worm", "Ala", 2), ("correction", "Ala", -2)]


def test_two_worms_alike_are_both_called(game):
    game.lay(1, 0, "blue:>S"), game.lay(-1, 0, "blue:>N"), game.lay(1, 1, "red:>N")
    game.lay(0, 1, "red:<W+red:<S")
    assert [each[::2] for each in told(game)[1:]] == [("worm", 2), ("worm", 2)]


def test_a_foul_is_called_after_its_grace_with_the_way_to_mend_it_and_outlasts_a_restart(game):
    game.lay(0, 1, "red:<N")
    assert (told(game)[1:], game.state()["show"]["mends"]) == ([], [])
    assert game.wait(4)["show"]["mends"] == [{"event": 2, "way": "left"}]
    made = calls(game)
    assert made[-1]["text"].endswith("bumps into an empty edge. Turn it once to the left and it fits.")
    game.restart(), game.wait(4)
    assert calls(game) == made
    game.tell("allow")
    assert calls(game, since=made[-1]["n"])[0]["text"] == "Correction! The foul is withdrawn."


@pytest.mark.parametrize(
    ("tile", "way"), [("red:<S", "right"), ("blue:<W", "elsewhere"), ("blue:NS+green:EW", "nowhere")]
)
def test_a_foul_says_how_it_can_be_mended(game, tile, way):
    game.lay(0, 1, tile)
    assert game.wait(4)["show"]["mends"][0]["way"] == way


def test_a_foul_put_right_within_its_grace_is_never_called(game):
    since = last_n(game)
    game.lay(0, 1, "red:<N")
    game.camera_says(Lifted(Cell(0, 1)))
    game.wait(10)
    assert calls(game, since=since) == []


def seen(notation, confidence=1.0):
    return Sighting(Tile.parse(notation), SQUARE, confidence)


@pytest.fixture
def called(game):
    """Ala's second tile has been called a foul."""
    game.camera_says(Laid(Cell(0, 1), Tile.parse("blue:<W"), 0, seen("blue:<W")))
    game.wait(4)
    assert told(game)[1:] == [("foul", "Ala", 0)]
    return game


def test_a_foul_that_turns_out_to_be_of_another_kind_is_not_called_again(called):
    since = last_n(called)
    called.camera_says(Reread(2, seen("red:>W")))
    assert ([each["kind"] for each in called.state()["violations"]], told(called, since)) == (["two_heads"], [])


def test_a_foul_that_has_been_put_right_is_withdrawn_at_most_once_and_never_called_anew(called):
    called.camera_says(Lifted(Cell(0, 1)))
    since = last_n(called)
    called.camera_says(Recredited(2, 1))
    assert told(called, since) == []
    for notation in ("red:EW", "blue:<W", "red:EW", "blue:<W"):
        called.camera_says(Reread(2, seen(notation)))
        called.restart()
    assert told(called, since) == [("correction", "Ala", 0)]


def test_a_doubt_that_hardens_after_its_tile_was_taken_back_goes_on_the_record_only(game):
    game.camera_says(Laid(Cell(0, 1), Tile.parse("blue:EW"), 0, seen("blue:EW", 0.9)))
    game.wait(4), game.camera_says(Lifted(Cell(0, 1))), game.wait(30)
    game.camera_says(Reread(2, seen("blue:EW")))
    assert [each["routine"] for each in calls(game) if each["type"] == "foul"] == [True]


def test_a_round_is_called_once_it_is_counted_and_a_new_count_corrects_it(evening):
    evening.begin("attackboll", "Ala", "Bo")
    evening.camera_says(Started(0, filmed=False))
    evening.wait(5), evening.wait(30)
    evening.tell("attackboll/round/count", basket="middle", count=2)
    assert [each["type"] for each in calls(evening)][2:5] == ["go", "buzzer", "round"]
    assert told(evening)[1:] == [("round", "Ala", 0), ("correction", "Ala", 8)]


def test_heats_are_called_and_so_is_another_winner(evening):
    evening.begin("gladiatorerna", "Ala", "Bo", events=["rekylen"])
    step = evening.enter(red=2, blue=1)["events"][0]["id"]
    evening.enter(red=1, blue=0)
    evening.client.put(f"/api/match/steps/{step}", json={"answers": {"red": 0, "blue": 1}})
    assert told(evening)[1:] == [
        ("heat", "Ala", 10),
        ("heat", "Bo", 4),
        ("winner", "Ala", 0),
        ("correction", "Ala", 0),
        ("correction", "Ala", -8),
        ("winner", "Bo", 0),
    ]


@pytest.mark.parametrize(
    "loss",
    ["DELETE FROM notes WHERE key >= 'call 000004' AND key < 'cam'", "DELETE FROM notes WHERE key LIKE 'call %'"],
    ids=["a crash before the calls were saved", "a game from before there were calls"],
)
def test_what_was_never_called_is_called_at_the_next_start(game, loss):
    game.lay(0, 1, "red:<W")
    game.close()
    with closing(sqlite3.connect(game.folder.journal)) as database, database:
        assert database.execute(loss).rowcount
    game.restart()
    assert told(game) == [("start", None, 0), ("worm", "Ala", 2)]


def test_a_listener_that_names_its_game_misses_nothing_when_another_begins(game):
    old, since = game.state()["game"]["id"], last_n(game)
    game.tell("end-game")
    new = game.begin("robale", "Cy", "Di")["game"]["id"]
    heard = calls(game, since=since, game=old)
    assert [(each["game"], each["type"]) for each in heard] == [(old, "winner"), (new, "start"), (new, "turn")]
    game.tell(f"games/{old}/reopen")
    assert calls(game, since=2, game=new) == []
