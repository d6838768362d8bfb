import json

import pytest
from websockets.sync.client import connect

from tests.api.server import PATIENCE_S, fragments, until


def refused(client, path, **body):
    """The refusal's code, having checked that nothing changed."""
    before = client.state()
    response = client.post(f"/api/{path}", json=body or None)
    assert response.is_client_error
    assert client.state() == before
    return response.json()["code"]


def test_a_worm_is_scored_and_shown_in_the_shapes_of_scan_and_replay(client):
    client.lay(0, 0, "red:>E")
    state = client.lay(0, 1, "red:<W")
    assert (state["scores"], state["turn"]) == ({"Ala": 2, "Bo": 0}, "Ala")
    assert state["worms"] == [{"species": "red", "length": 2, "cells": [[0, 0], [0, 1]]}]
    assert state["tiles"][1]["fragments"] == [{"species": "red", "kind": "tail", "sides": ["W"]}]
    events = client.get("/api/events").json()["events"]
    told = [(event["type"], event["player"], event["violation"], event["points"]) for event in events]
    assert told == [("start", None, None, 0), ("place", "Ala", None, 2)]


def test_a_foul_is_marked_at_once_and_called_after_the_grace(client):
    client.patch("/api/settings", json={"grace_s": 60})
    client.lay(0, 0, "red:>E")
    (foul,) = client.lay(0, 1, "red:>W")["violations"]
    assert (foul["kind"], foul["edge"], foul["called"]) == ("two_heads", {"cell": [0, 1], "side": "W"}, False)
    overlay = client.state(view="overlay")
    assert (overlay["violations"], len(overlay["events"])) == ([], 1)
    client.patch("/api/settings", json={"grace_s": 0.3})
    assert until(lambda: client.state(view="overlay")["violations"])[0]["reason"] == "the red worm has two heads"
    assert client.tell("allow")["violations"] == []


def test_an_old_ruling_is_amended_undone_and_redone(client):
    client.lay(0, 0, "red:>E")
    misread = client.lay(0, 1, "blue:EW")["events"][-1]["id"]
    client.lay(0, 2, "red:<W")
    assert client.tell(f"events/{misread}/amend", fragments=fragments("red:EW"))["scores"] == {"Ala": 3, "Bo": 0}
    assert client.tell(f"events/{misread + 1}/amend", player="bo")["scores"] == {"Ala": 0, "Bo": 3}
    assert client.tell("undo")["scores"] == {"Ala": 3, "Bo": 0}
    assert client.tell("redo")["scores"] == {"Ala": 0, "Bo": 3}
    assert [event["id"] for event in client.tell(f"events/{misread}/undo")["undone"]] == [misread]
    assert client.tell(f"events/{misread}/redo")["scores"] == {"Ala": 0, "Bo": 3}
    assert client.tell(f"events/{misread + 1}/amend", allowed=False)["scores"] == {"Ala": 0, "Bo": 0}
    assert client.tell(f"events/{misread + 1}/amend", allowed=None)["scores"] == {"Ala": 0, "Bo": 3}


def test_a_tile_entered_by_hand_heals_the_one_that_was_flagged_for_lack_of_it(client):
    client.lay(0, 0, "red:>E")
    assert client.lay(0, 2, "red:<W")["violations"][0]["kind"] == "not_touching"
    state = client.lay(0, 1, "red:EW")
    assert (state["violations"], state["scores"]["Ala"]) == ([], 3)


def test_ending_a_named_turn_twice_passes_nobody(client):
    assert client.tell("end-turn", player="Ala")["turn"] == "Bo"
    assert client.tell("end-turn", player="Ala")["turn"] == "Bo"
    assert client.tell("end-turn")["turn"] == "Ala"


def test_the_end_of_a_game_and_a_question_about_playing_on(client):
    client.lay(0, 0, "red:>E")
    client.tell("adjust", player="Bo", points=1, reason="a good sport")
    assert client.tell("last-round")["robale"]["phase"] == "last_round"
    client.tell("end-turn")
    assert client.tell("end-turn")["winners"] == ["Bo"]
    (question,) = client.lay(0, 1, "red:<W")["questions"]
    assert client.state(view="overlay")["questions"] == []
    assert refused(client, "answer", choice="maybe") == "no_such_choice"
    assert client.tell("answer", question=question["id"], choice="play_on")["scores"] == {"Ala": 2, "Bo": 1}
    assert client.tell("pick", species=["blue", "green"])["scores"] == {"Ala": 0, "Bo": 3}
    assert client.tell("end-game")["winners"] == ["Bo"]


def test_undo_takes_back_a_pick_and_a_calling_off_rather_than_the_last_tile(client):
    client.lay(0, 0, "red:>E"), client.lay(0, 1, "red:<W")
    client.tell("last-round")
    assert client.tell("pick", species=["blue", "green"])["scores"] == {"Ala": 0, "Bo": 2}
    assert client.tell("last-round", on=False)["robale"]["phase"] == "playing"
    assert client.tell("undo")["robale"]["phase"] == "last_round"
    assert client.tell("undo")["scores"] == {"Ala": 2, "Bo": 0}
    assert client.tell("redo")["scores"] == {"Ala": 0, "Bo": 2}


def test_a_picked_species_that_the_set_lacks_is_pointed_out(client):
    client.patch("/api/settings", json={"tile_set": "house"})
    (advice,) = client.tell("pick", species=["Red", "gren"])["advice"]
    assert (advice["code"], advice["values"]["name"]) == ("unknown_species", "gren")


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("tiles", {"cell": [0, 0], "fragments": []}, "cell_taken"),
        ("tiles", {"cell": [0, 1], "fragments": fragments("red:EW") * 2}, "bad_input"),
        ("tiles", {"cell": [0, 1], "fragments": [], "player": "Cy"}, "no_such_player"),
        ("tiles", {"cell": [0, 1], "fragmets": []}, "bad_request"),
        ("events/9/amend", {"allowed": True}, "no_such_event"),
        ("events/2/amend", {"allowed": True}, "cannot_amend"),
        ("redo", {}, "nothing_to_redo"),
        ("allow", {}, "no_foul"),
        ("answer", {"choice": "fine"}, "no_such_question"),
        ("games", {"players": [{"name": "Ala"}, {"name": "ALA"}]}, "same_name"),
        ("games", {"game": "chess"}, "unknown_game"),
        ("match/steps", {"heat": 1, "answers": {}}, "other_game"),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(client, path, body, code):
    client.lay(0, 0, "red:>E"), client.tell("end-turn")
    assert refused(client, path, **body) == code


def test_the_socket_sends_the_state_and_then_every_change(client):
    with connect(client.live(), proxy=None) as socket:
        assert json.loads(socket.recv(PATIENCE_S))["scores"] == {"Ala": 0, "Bo": 0}
        client.lay(0, 0, "red:>E")
        assert json.loads(socket.recv(PATIENCE_S))["events"][0]["type"] == "start"


def test_text_files_for_obs_follow_the_game(client):
    folder = client.served.session.folder.texts
    assert client.patch("/api/settings", json={"text_files": True}).json()["text_folder"] == str(folder)
    client.lay(0, 0, "red:>E"), client.lay(0, 1, "red:<W")
    until(lambda: (folder / "scores.txt").exists() and (folder / "scores.txt").read_text() == "Ala 2\nBo 0")
    until(lambda: (folder / "player-4-name.txt").exists())


@pytest.mark.parametrize("key", ["tile", "fragments"])
@pytest.mark.parametrize("written", [str, fragments], ids=["notation", "list"])
def test_a_tile_is_entered_and_amended_in_the_notation_or_as_a_list(client, key, written):
    client.tell("tiles", cell=[0, 0], **{key: written("red:>E+żółty:NS")})
    assert client.tell("tiles", cell=[0, 1], **{key: written("red:<W")})["scores"]["Ala"] == 2
    state = client.tell("events/2/amend", **{key: written("-")})
    assert [tile["fragments"] for tile in state["tiles"]] == [fragments("red:>E+żółty:NS"), []]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"tile": "red head"}, "write it like red:NE"),
        ({"tile": ""}, "write it like red:NE"),
        ({"tile": "red:N"}, "a body needs two different sides"),
        ({"tile": "red:>N+blue:NE"}, "leave by the same side"),
        ({"tile": f"{'x' * 41}:NS"}, "at most 40 characters"),
        ({"tile": "red:NS", "fragments": "blue:NS"}, "fragments: Extra inputs"),
    ],
)
def test_a_tile_that_is_written_wrongly_is_refused_with_the_cause(client, given, cause):
    answer = client.post("/api/tiles", json={"cell": [0, 0], **given})
    assert (answer.status_code, client.state()["events"]) == (422, [])
    assert cause in answer.json()["text"]
