"""A past game is corrected, and exported, while another is in play."""

import re

import pytest

from api.session.calls.unheard import Heard, unheard
from referee.robale.facts import Laid, Sighting
from referee.robale.tiles import Cell, Tile
from tests.api.server import fragments

MARKUP = '</script><img src=x onerror="a()">$&'


@pytest.fixture
def past(evening):
    game = evening.begin("robale", "Ala", MARKUP)["game"]["id"]
    for column, tile in enumerate(map(Tile.parse, ["red:>E", "red:<W"])):
        evening.camera_says(Laid(Cell(0, column), tile, sighting=Sighting(tile, ()), unsure=True), evidence=b"our room")
    evening.begin("attackboll", "Cy")
    return game


def test_every_correction_goes_to_the_game_that_it_names_and_nothing_reaches_the_one_in_play(evening, past):
    def tell(path, **body):
        return evening.tell(f"{path}?game={past}", **body)

    on_air = evening.session.snapshot
    assert tell("answer", choice="fine")["questions"] == []
    assert tell("events/2/amend", player=MARKUP)["scores"] == {"Ala": 0, MARKUP: 2}
    tell("tiles", cell=[1, 0], fragments=fragments("-")), tell("end-turn"), tell("worms", player="Ala", length=9)
    assert (tell("undo")["scores"]["Ala"], tell("redo")["scores"]["Ala"]) == (0, 9)
    tell("adjust", player="Ala", points=1, reason="tidy")
    assert tell("end-game")["winners"] == ["Ala"]
    assert evening.session.snapshot is on_air

    games = evening.client.get("/api/games").json()["games"]
    assert [(each["game"], each["winners"]) for each in games] == [("attackboll", []), ("robale", ["Ala"])]
    assert evening.restart()["game"]["game"] == "attackboll"
    heard = unheard(Heard(past, 0), evening.session.publisher.caller, evening.session.journal)
    assert [call.type for call in heard if call.game == past and not call.routine] == ["start", "worm"]
    evening.tell(f"games/{past}/reopen")
    calls = evening.session.in_play().calls
    assert (calls.made[-1].n, calls.made[-1].totals) == (calls.inherited, {"Ala": 10, MARKUP: 2})


def test_a_past_round_and_a_past_heat_are_corrected(evening):
    rounds = evening.begin("attackboll", "Ala")["game"]["id"]
    evening.tell("attackboll/round/start"), evening.wait(40)
    match = evening.begin("gladiatorerna", "Ala", "Bo", events=["attackboll"])["game"]["id"]
    evening.enter(left=1, middle=0, right=0), evening.tell("leave")
    assert evening.tell(f"attackboll/round/count?game={rounds}", basket="middle", count=2)["scores"] == {"Ala": 8}
    answers = {"answers": {"left": 3, "middle": 0, "right": 0}}
    assert evening.client.put(f"/api/match/steps/1?game={match}", json=answers).json()["scores"]["Ala"] == 6
    assert evening.client.delete(f"/api/events/1?game={match}").json()["over"] is False
    assert evening.tell(f"undo?game={match}")["scores"]["Ala"] == 6
    assert evening.state()["game"] is None


def test_a_correction_counts_once_and_never_lands_on_the_game_in_play(evening, past):
    def adjust(game, key="a"):
        body = {"player": "Ala", "points": 5, "reason": "x"}
        return evening.client.post(f"/api/adjust?game={game}", json=body, headers={"Idempotency-Key": key})

    adjust(past), evening.restart()
    assert adjust(past).json()["scores"]["Ala"] == 7
    assert adjust("current").json()["code"] == "key_reused"
    assert [adjust(game, game).status_code for game in ("0123", "current", "NO")] == [404, 409, 422]


def test_the_page_holds_the_result_as_text_and_pictures_only_when_asked(evening, past, tableref, tmp_path):
    evening.tell(f"end-game?game={past}")
    page = evening.client.get(f"/api/games/{past}/export?format=html&lang=pl&title=Finał")
    assert page.headers["content-disposition"] == f'attachment; filename="robale-{past}.html"'
    assert ("<h1>Finał</h1>" in page.text, "<tfoot><tr><td>2</td><td>0</td>" in page.text) == (True, True)
    assert ("<img" in page.text, "image/jpeg" in page.text, page.text.count("</script>")) == (False, False, 3)
    assert not re.search(r'(src=|href=|url\()"?(https?:|/|\.)|/api/', page.text)
    assert tableref("export", past, "--data", tmp_path, "--out", tmp_path / "game.html", "--pictures")[0] == 0
    assert (tmp_path / "game.html").read_text(encoding="utf-8").count("data:image/jpeg;base64,b3VyIHJvb20=") == 2
    assert "for a page" in tableref("export", past, "--data", tmp_path, "--pictures")[2]
