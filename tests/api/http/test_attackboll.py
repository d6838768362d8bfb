import pytest

from calibration.settings import GamePlan, Seating
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Play, Throw
from tests.api.server import running, until

PLAN = GamePlan(game="attackboll", players=[Seating(name="Ala"), Seating(name="Bo")])


@pytest.fixture
def unfilmed(client):
    client.tell("games", **PLAN.model_dump())
    return client


def round_of(state):
    return state["attackboll"]["round"]


def show(client, source):
    session = client.served.session
    session.do(lambda: session.use_source(source))
    until(lambda: client.get("/api/frame.jpg").status_code == 200)


def test_with_no_camera_a_round_is_a_clock_and_is_counted_by_hand(unfilmed):
    started = round_of(unfilmed.tell("attackboll/round/start"))
    assert (started["phase"], started["player"], 0 < started["seconds_left"] <= 3) == ("countdown", "Ala", True)
    stopped = round_of(unfilmed.tell("attackboll/round/stop"))
    assert (len(stopped["unsure"]), stopped["doubts"][0]["code"]) == (3, "not_filmed")
    for basket, count in {"left": 1, "middle": 3, "right": 0}.items():
        unfilmed.tell("attackboll/round/count", basket=basket, count=count)
    state = unfilmed.tell("attackboll/round/foul", strike="middle")
    assert (state["scores"], round_of(state)["unsure"], state["turn"]) == ({"Ala": 10, "Bo": 0}, [], "Bo")
    assert unfilmed.tell("undo")["scores"]["Ala"] == 14


def test_stopping_in_the_countdown_cancels_the_round(unfilmed):
    unfilmed.tell("attackboll/round/start")
    state = unfilmed.tell("attackboll/round/stop")
    assert (round_of(state)["cancelled"], state["attackboll"]["rounds"]) == (True, [])
    assert (state["events"], state["turn"]) == ([], "Ala")


def test_what_is_impossible_is_refused_with_its_reason(unfilmed):
    def code(path, **body):
        return unfilmed.post(f"/api/attackboll/{path}", json=body or None).json()["code"]

    assert [code("round/stop"), code("round/start", player="Cy")] == ["no_round", "no_such_player"]
    assert [code("baskets/propose"), code("cushions")] == ["no_picture", "no_picture"]
    unfilmed.tell("attackboll/round/start")
    unfilmed.tell("attackboll/round/stop")
    assert code("round/count", basket="left", count=13) == "too_many_balls"


@pytest.mark.slow
def test_baskets_are_proposed_saved_and_played_on_after_a_restart(tmp_path):
    arena = Arena(2, Style(size=(480, 270), ball_px=22))
    with running(tmp_path, PLAN) as client:
        assert client.state()["attackboll"]["advice"][0]["code"] == "no_baskets"
        show(client, RoundFilm(arena, Play(length_s=0.4), fps=5))
        baskets = client.tell("attackboll/baskets/propose")["baskets"]
        crossed = client.put("/api/attackboll/baskets", json={"baskets": baskets | {"left": baskets["middle"]}})
        assert crossed.json()["code"] == "outlines_overlap"
        assert client.put("/api/attackboll/baskets", json={"baskets": baskets}).json() == {"warnings": []}
    with running(tmp_path, PLAN) as client:
        film = RoundFilm(arena, Play((Throw(0.5, Basket.MIDDLE),), length_s=600), fps=10)
        show(client, film)
        (ball,) = until(lambda: client.state()["attackboll"]["field"]["balls"])
        taught = client.put("/api/attackboll/ball", json={"at": [ball["x"], ball["y"]]}).json()["attackboll"]["field"]
        assert taught["ball"]["size_px"] == pytest.approx(22, rel=0.15)
        cushions = client.tell("attackboll/cushions", area=baskets["middle"])
        assert (cushions["blue"], cushions["red"], client.tell("attackboll/cushions")["blue"]) == (1, 0, 1)
        client.tell("attackboll/round/start")
        until(lambda: round_of(client.state())["phase"] == "running")
        client.tell("attackboll/round/stop")
        picture = until(lambda: round_of(client.state())["picture"])
        assert client.get(picture).headers["content-type"] == "image/jpeg"
        assert [doubt["code"] for doubt in round_of(client.state())["doubts"]] == ["not_empty"]


def test_an_earlier_round_is_corrected_and_the_evening_is_ended(unfilmed):
    def play(middle):
        unfilmed.tell("attackboll/round/start"), unfilmed.tell("attackboll/round/stop")
        return round_of(unfilmed.tell("attackboll/round/count", basket="middle", count=middle))["id"]

    first, second = play(1), play(2)
    assert unfilmed.tell("attackboll/round/count", basket="middle", count=3, round=first)["scores"] == {
        "Ala": 12,
        "Bo": 8,
    }
    assert unfilmed.tell("end-game")["winners"] == ["Ala"]
    assert unfilmed.post("/api/attackboll/round/start").json()["code"] == "game_over"
    state = unfilmed.tell(f"events/{second}/undo")
    assert (state["scores"], state["over"]) == ({"Ala": 12, "Bo": 0}, True)


def test_a_basket_from_which_no_ball_was_seen_taken_is_not_settled_as_empty(unfilmed):
    unfilmed.tell("attackboll/round/start"), unfilmed.tell("attackboll/round/stop")
    unfilmed.tell("attackboll/round/take-out", basket="left")
    assert unfilmed.post("/api/attackboll/round/taken-out").json()["code"] == "none_taken_out"
    assert "left" in round_of(unfilmed.tell("attackboll/round/taken-out", keep=False))["unsure"]
