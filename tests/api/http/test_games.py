import csv
import io

import pytest

from tests.api.server import ALA_AND_BO, process


def start(client, *names, **plan):
    return client.tell("games", players=[{"name": name} for name in names], **plan)


def test_a_past_game_is_listed_reopened_and_deleted(client):
    client.lay(0, 0, "red:>E")
    first = client.lay(0, 1, "red:<W")
    game = first["game"]["id"]
    assert client.tell("games")["scores"] == {"Ala": 0, "Bo": 0}
    listed = client.get("/api/games", params={"offset": 1, "limit": 1}).json()["games"]
    assert [(each["id"], each["scores"]) for each in listed] == [(game, {"Ala": 2, "Bo": 0})]
    assert client.tell(f"games/{game}/reopen")["events"] == first["events"]
    assert client.delete(f"/api/games/{game}").json()["game"] is None
    assert client.get(f"/api/games/{game}").status_code == 404
    assert client.post("/api/undo").json()["code"] == "no_game"


def test_the_last_game_is_remembered_for_one_click(client):
    assert client.get("/api/settings").json()["last_game"] == ALA_AND_BO.model_dump(mode="json")


def test_the_score_sheet_has_a_column_a_player_and_a_line_a_worm(client):
    client.lay(0, 0, "red:>E+blue:>S+green:>W")
    client.lay(0, 1, "red:<W"), client.lay(1, 0, "blue:NS"), client.lay(2, 0, "blue:<N"), client.lay(0, -1, "green:<E")
    sheet = client.get("/api/games/current/export", params={"format": "sheet"}).text
    assert [line.split() for line in sheet.splitlines() if "-" not in line] == [
        ["Ala", "Bo"],
        ["2", "3"],
        ["2"],
        ["2", "5"],
    ]


def test_names_and_reasons_stay_text_in_a_spreadsheet(client):
    start(client, '=HYPERLINK("x","Żuk")', "a;@SUM(1)")
    client.tell("end-turn"), client.tell("end-turn")
    client.tell("adjust", player='=HYPERLINK("x","Żuk")', points=-2, reason="two, too many")
    response = client.get("/api/games/current/export", params={"format": "csv"})
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert [row["player"] for row in rows[:2]] == ['\'=HYPERLINK("x","Żuk")', "a;'@SUM(1)"]
    assert (rows[2]["points"], rows[2]["details"][0]) == ("-2", "'")
    assert client.get("/api/games/current/export").json()["players"][1]["name"] == "a;@SUM(1)"


def test_a_match_is_entered_amended_undone_and_exported(client):
    start(client, "Ala", "Bo", game="gladiatorerna", events=["rekylen"])
    step = client.tell("match/steps", heat=1, answers={"red": 2, "blue": 1})["events"][0]["id"]
    assert client.post("/api/match/steps", json={"heat": 1, "answers": {"red": 0, "blue": 0}}).status_code == 409
    assert client.post("/api/match/steps", json={"heat": 2, "answers": {"red": 5, "blue": 0}}).status_code == 409
    assert client.tell("match/steps", heat=2, answers={"red": 1, "blue": 1})["winners"] == ["Ala"]
    assert client.put(f"/api/match/steps/{step}", json={"answers": {"red": 0, "blue": 1}}).json()["winners"] == ["Bo"]
    assert client.tell("undo")["scores"] == {"Ala": 10, "Bo": 6}
    sheet = client.get("/api/games/current/export", params={"format": "sheet"}).text
    lines = [line.split() for line in sheet.splitlines() if "-" not in line]
    assert lines == [["Ala", "Bo"], ["Rekylen", "10", "6"], ["Sum", "10", "6"], ["Winner:", "Ala"]]
    assert client.post("/api/end-game").json()["code"] == "ends_by_itself"


def test_a_round_in_a_match_is_the_heats_challengers_and_only_proposes(client):
    start(client, "Ala", "Bo", game="gladiatorerna", events=["attackboll"])
    client.tell("match/steps", heat=1, answers={"left": 1, "middle": 0, "right": 0})
    assert client.tell("attackboll/round/start")["attackboll"]["round"]["player"] == "Bo"
    client.tell("attackboll/round/stop")
    assert client.state()["scores"] == {"Ala": 2, "Bo": 0}
    state = client.tell("match/steps", heat=2, answers={"left": 0, "middle": 1, "right": 0})
    assert (state["attackboll"]["round"], state["winners"]) == (None, ["Bo"])
    assert client.get("/api/games/current").json()["scores"] == {"Ala": 2, "Bo": 4}


def test_stopping_the_demo_goes_back_to_the_game_that_it_interrupted(client):
    game = client.lay(0, 0, "red:>E")["game"]
    assert client.tell("demo", game="attackboll")["game"]["demo"]
    assert [client.tell("demo/stop")["game"] for _ in range(2)] == [game, game]


def test_a_tile_is_not_redone_onto_a_cell_that_another_has_taken(client):
    client.lay(0, 0, "red:>E")
    first = client.lay(0, 1, "red:<W")["events"][-1]["id"]
    client.tell("undo"), client.lay(0, 1, "red:EW")
    assert client.post(f"/api/events/{first}/redo").json()["code"] == "cell_taken"


def test_both_climb_in_vaggen_unless_a_match_says_otherwise(client):
    def climbers(**rules):
        state = client.tell("games", game="gladiatorerna", players=[{"name": "Ala"}, {"name": "Bo"}], **rules)
        heats = state["gladiatorerna"]["heats"]
        return [heat["roles"]["challengers"] for heat in heats if heat["event"]["title"] == "Väggen"]

    assert (climbers(), climbers(both_climb=False)) == ([["Bo", "Ala"]], [["Bo"]])


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "both"), [((), True), (("--one-climbs",), False)])
def test_the_command_gives_the_same_wall(tmp_path, flags, both):
    with process(tmp_path, "--game", "gladiatorerna", "--source", "browser", "--player", "Ala", "Bo", *flags) as client:
        assert client.state()["gladiatorerna"]["both_climb"] is both
