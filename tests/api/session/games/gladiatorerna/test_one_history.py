"""A match's steps and rounds are one history, and a command counts once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from api.http import idempotency
from referee.attackboll.facts import Pictured
from referee.robale.facts import Laid, Sighting
from referee.robale.tiles import Cell, Tile

EVENTS = ["vaggen", "attackboll"]


def play_round(evening, **counts):
    evening.tell("attackboll/round/start")
    evening.wait(40)
    evening.camera_says(Pictured(), evidence=b"picture")
    for basket, count in counts.items():
        evening.tell("attackboll/round/count", basket=basket, count=count)
    return evening.state()["attackboll"]["round"]


def test_undo_takes_back_a_count_and_then_its_round_before_the_last_heat(evening):
    evening.begin("gladiatorerna", "Ala", "Bo", events=EVENTS, both_climb=False)
    evening.enter(outcome="top")
    play_round(evening, middle=1)
    assert evening.state()["next_undo"]["type"] == "count_set"
    state = evening.tell("undo")
    assert (state["scores"]["Ala"], state["attackboll"]["round"]["counts"]["middle"]) == (10, 0)
    state = evening.tell("undo")
    assert (state["scores"]["Ala"], state["attackboll"]["round"]) == (10, None)
    assert (state["next_undo"]["type"], state["next_undo"]["player"]) == ("vaggen", "Ala")


def test_a_round_and_its_picture_wait_while_an_earlier_heat_is_entered_again(evening):
    evening.begin("gladiatorerna", "Ala", "Bo", events=EVENTS, both_climb=False)
    evening.enter(outcome="top")
    waiting = play_round(evening, middle=2)
    assert evening.tell("events/1/undo")["attackboll"]["round"] is None
    assert evening.enter(outcome="out")["attackboll"]["round"] == waiting
    events = evening.enter(**waiting["counts"])["events"]
    assert [(event["type"], event["evidence"]) for event in events] == [
        ("vaggen", None),
        ("attackboll", waiting["picture"]),
    ]


def test_a_round_that_is_cancelled_in_its_countdown_leaves_the_heat_as_it_was(evening):
    evening.begin("gladiatorerna", "Ala", "Bo", events=["attackboll"])
    evening.tell("attackboll/round/start")
    assert evening.tell("attackboll/round/stop")["attackboll"]["round"] is None
    good = play_round(evening, middle=3)
    evening.tell("attackboll/round/start")
    assert evening.tell("attackboll/round/stop")["attackboll"]["round"] == good


def test_with_three_players_a_reopened_heat_gets_its_own_round(evening):
    evening.begin("gladiatorerna", "Ala", "Bo", "Cy", events=["attackboll"])
    alas = play_round(evening, middle=3)
    step = evening.enter(**alas["counts"])["events"][-1]["id"]
    assert play_round(evening, left=1)["player"] == "Bo"
    assert evening.tell(f"events/{step}/undo")["attackboll"]["round"] == alas
    assert evening.restart()["attackboll"]["round"] == alas


def test_undo_names_its_entry_whatever_the_camera_enters_meanwhile(evening):
    evening.begin("robale", "Ala", "Bo")
    evening.lay(0, 0, "red:>E"), evening.lay(0, 1, "red:<W")
    seen = evening.tell("events/2/amend", player="Bo")
    assert (seen["next_undo"]["correction"], seen["corrections"]) == (True, {"2": seen["next_undo"]["id"]})
    evening.camera_says(Laid(Cell(1, 0), Tile()))
    state = evening.tell(f"events/{seen['next_undo']['id']}/undo")
    assert (state["scores"], len(state["tiles"]), state["corrections"]) == ({"Ala": 2, "Bo": 0}, 3, {})


def test_one_undo_takes_back_an_answer_that_confirmed_several_tiles(evening):
    evening.begin("robale", "Ala", "Bo")
    for column, tile in enumerate(map(Tile.parse, ["red:>E", "red:EW", "red:<W"])):
        evening.camera_says(Laid(Cell(0, column), tile, sighting=Sighting(tile, ()), unsure=True))
    before = evening.state()
    assert not any(tile["unsure"] for tile in evening.tell("answer", choice="fine")["tiles"])
    assert evening.tell("undo")["tiles"] == before["tiles"]


def test_a_reopened_game_is_played_again_with_its_own_players_and_rules(evening):
    first = evening.begin("robale", "Ala", "Bo", deck=40)["game"]
    evening.begin("gladiatorerna", "Cy", "Di")
    again = evening.tell("games", **evening.tell(f"games/{first['id']}/reopen")["plan"])
    assert (again["game"]["players"], again["robale"]["deck"]) == (first["players"], 40)


def test_a_start_sent_many_times_at_once_or_after_a_restart_saves_one_game(evening):
    def start(_=None):
        plan = {"players": [{"name": "Ala"}, {"name": "Bo"}]}
        return evening.client.post("/api/games", json=plan, headers={"Idempotency-Key": "a"})

    with ThreadPoolExecutor(4) as pool:
        assert len({answer.content for answer in pool.map(start, range(4))}) == 1
    evening.restart()
    assert start().headers["Idempotent-Replayed"] == "true"
    assert evening.client.get("/api/games").json()["total"] == 1


def test_a_key_used_for_another_request_is_refused(evening):
    evening.begin("robale", "Ala", "Bo")
    answers = [
        evening.client.post(
            "/api/adjust", json={"player": "Bo", "points": points, "reason": "x"}, headers={"Idempotency-Key": "a"}
        )
        for points in (1, 2)
    ]
    assert (answers[1].status_code, answers[1].json()["code"]) == (422, "key_reused")
    assert evening.state()["scores"]["Bo"] == 1


@pytest.mark.parametrize(
    ("query", "window_s", "turn"), [("?once=1", 1000, "Bo"), ("?once=1", 0, "Cy"), ("", 1000, "Cy")]
)
def test_a_button_may_ask_that_a_double_press_count_once(evening, monkeypatch, query, window_s, turn):
    monkeypatch.setattr(idempotency, "DOUBLE_PRESS_S", window_s)
    evening.begin("robale", "Ala", "Bo", "Cy")
    evening.tell(f"end-turn{query}"), evening.tell(f"end-turn{query}")
    assert evening.state()["turn"] == turn
