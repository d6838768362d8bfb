"""Each token on every route that the app has, through the real server."""

import re
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from api.http.guard import ONE_CALL
from tests.api.http.test_privacy import SECOND_LOOPBACK, needs_second_loopback, operations
from tests.api.server import PATIENCE_S, Client, running

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text(encoding="utf-8")
PLUG_IN = {"Origin": "null", "Sec-Fetch-Site": "cross-site"}
PRESSES = {("POST", path) for path in ONE_CALL}
WATCHING = {("GET", f"/api/{path}") for path in ("about", "state", "calls", "calls/stream", "look/logo")}

LOCAL_ONLY = {
    *(
        ("GET", f"/api/{path}")
        for path in ("camera/qr.svg", "cameras", "cameras/{number}/preview.jpg", "checkup", "phone", "phone/qr.svg")
    ),
    *(("POST", f"/api/{path}") for path in ("phone/button-token", "quit")),
    *(("PUT", f"/api/{path}") for path in ("look/logo", "phone", "set/file", "source")),
    *(("PATCH", f"/api/{path}") for path in ("look", "settings")),
    *(("DELETE", f"/api/{path}") for path in ("games/{game}", "look/logo", "set")),
}


def admitted(client, routes, token, headers=None):
    """Only the head of each answer is waited for, since a stream has no end."""
    found = set()
    for method, path in routes:
        with client.stream(method, path, params={"token": token}, headers=headers) as answer:
            assert answer.status_code < 500, (method, path)
            if answer.status_code not in (401, 403):
                found.add((method, path))
            else:
                assert "access-control-allow-origin" not in answer.headers, (method, path)
    return found


def opens_the_socket(client, token, origin=None):
    try:
        with connect(client.live(f"?token={token}"), origin=origin, proxy=None) as socket:
            return bool(socket.recv(PATIENCE_S))
    except InvalidStatus:
        return False


@pytest.mark.slow
@needs_second_loopback
def test_each_token_opens_its_own_routes_and_no_other(tmp_path):
    with running(tmp_path) as local, Client(f"http://{SECOND_LOOPBACK}:{local.base_url.port}") as remote:
        link = local.put("/api/phone", json={"on": True, "address": SECOND_LOOPBACK}).json()
        phone, watch, button = (link[name] for name in ("token", "watch_token", "button_token"))
        routes = [*operations(local), ("GET", "/openapi.json")]
        own = [(method, re.sub(r"\\{\w+\\}", "[^/]+", re.escape(path))) for method, path in LOCAL_ONLY]
        playing = {
            (method, path) for method, path in routes if not any(m == method and re.fullmatch(p, path) for m, p in own)
        }
        assert PRESSES | WATCHING < playing < set(routes)

        for client in (local, remote):
            assert admitted(client, routes, "guess") == set()
            assert admitted(client, routes, watch) == WATCHING
            assert admitted(client, routes, phone) == playing
            for token in ("", "guess", watch, phone):
                assert admitted(client, routes, token, PLUG_IN) == set()
            assert [opens_the_socket(client, token) for token in (phone, watch, button)] == [True, True, False]
        for headers in ({}, PLUG_IN, {"Origin": "https://elsewhere.example"}):
            assert admitted(local, routes, button, headers) == PRESSES
            assert admitted(remote, routes, button, headers) == set()
        assert admitted(local, routes, button, {"Host": "rebound.example"}) == set()
        assert not opens_the_socket(local, button, "null")


def test_the_one_call_routes_are_those_of_the_manual():
    section = MANUAL.partition("## One call")[2].partition("\n## ")[0]
    assert set(re.findall(r"`POST (/api/[^`?]+)`", section)) == ONE_CALL


def test_the_reference_marks_the_routes_that_are_for_the_computer_alone(client):
    page = client.get("/manual/docs/reference.md").text
    assert set(re.findall(r"<code>(\w+) (\S+)</code> ⌂</h3>", page)) == LOCAL_ONLY


def test_a_plug_in_may_ask_first_and_read_the_answer_or_the_refusal(client):
    key = {"token": client.get("/api/phone").json()["button_token"], "once": 1}
    asking = PLUG_IN | {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    answers = [
        client.options("/api/end-turn", params=key, headers=asking),
        *(client.post(f"/api/{path}", params=key, headers=PLUG_IN) for path in ("end-turn", "end-turn", "redo")),
    ]
    assert [each.status_code for each in answers] == [200, 200, 200, 409]
    assert {each.headers["access-control-allow-origin"] for each in answers} == {"*"}
    assert client.state()["turn"] == "Bo"
    assert client.options("/api/state", params=key, headers=asking).status_code == 403
    assert client.post("/api/undo", params=key | {"game": "abc"}).json()["code"] == "buttons_only"


def test_no_single_press_replaces_an_unfinished_game(client):
    key = {"token": client.get("/api/phone").json()["button_token"]}
    game = client.tell("worms", player="Bo", length=3)["game"]["id"]
    answers = [
        client.post("/api/series/next"),
        *(client.post(f"/api/{p}", params=key) for p in ("series/next", "games")),
    ]
    assert {(each.status_code, each.json()["code"]) for each in answers} == {(409, "game_unfinished")}
    assert client.tell("end-game")["game"]["id"] == game
    assert client.post("/api/series/next", params=key).json()["turn"] == "Bo"
    assert client.post("/api/series/next", params=key).status_code == 409


@pytest.mark.slow
def test_the_buttons_token_outlasts_the_phone_and_a_restart_until_it_is_renewed(tmp_path):
    with running(tmp_path) as client:
        token = client.get("/api/phone").json()["button_token"]
        assert client.put("/api/phone", json={"on": False}).json()["button_token"] == token
    with running(tmp_path) as client:
        assert token not in client.get("/api/settings").text + client.get("/api/state").text
        assert admitted(client, [("POST", "/api/undo")], token, PLUG_IN)
        renewed = client.tell("phone/button-token")["button_token"]
        assert [bool(admitted(client, [("POST", "/api/undo")], each, PLUG_IN)) for each in (token, renewed)] == [
            False,
            True,
        ]
