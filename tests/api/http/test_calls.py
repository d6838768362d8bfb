"""The calls through the real server: as a stream, and for whoever has only the read-only token."""

import json
from contextlib import closing, contextmanager

import pytest
from websockets.sync.client import connect

from tests.api.http.test_privacy import SECOND_LOOPBACK, needs_second_loopback, operations
from tests.api.server import PATIENCE_S, Client, running, until


def events_in(response):
    fields = {}
    for line in response.iter_lines():
        name, _, value = line.partition(": ")
        fields[name] = value
        if not line:
            if "data" in fields:
                yield fields["id"], json.loads(fields["data"])
            fields = {}


class Bot:
    """Keeps only what a browser's EventSource keeps."""

    def __init__(self):
        self.heard, self.last_id = [], ""

    @contextmanager
    def listening(self, server, **params):
        headers = {"Last-Event-ID": self.last_id}
        stream = server.stream("GET", "/api/calls/stream", headers=headers, params=params)
        with stream as response, closing(events_in(response)) as self._events:
            yield

    def hear_until(self, type_):
        for id_, call in self._events:
            self.last_id = id_
            self.heard.append(call)
            if call["type"] == type_:
                return call
        raise AssertionError("the stream ended")


def test_a_bot_hears_every_call_once_across_an_undo_a_dropped_connection_and_a_restart(tmp_path):
    bot = Bot()
    with running(tmp_path) as server:
        with bot.listening(server):
            server.lay(0, 0, "red:>E"), server.lay(0, 1, "red:<W")
            assert bot.hear_until("worm")["totals"] == {"Ala": 2, "Bo": 0}
            server.tell("undo")
            assert bot.hear_until("correction")["totals"] == {"Ala": 0, "Bo": 0}
        server.lay(0, 1, "red:EW"), server.lay(0, 2, "red:<W")
        with bot.listening(server):
            assert bot.hear_until("worm")["points"] == 3
        server.tell("worms", player="Bo", length=5)
    with running(tmp_path) as server, bot.listening(server):
        server.tell("end-game")
        assert bot.hear_until("winner")["player"] == "Bo"
        assert bot.heard == server.get("/api/calls").json()["calls"]
        assert [call["n"] for call in bot.heard] == list(range(1, len(bot.heard) + 1))
        server.tell("series/next")
        assert bot.hear_until("start")["text"] == "A new game for Bo and Ala."


def test_a_stream_can_begin_now_and_in_another_language(client):
    bot = Bot()
    with bot.listening(client, since="now", lang="sv"):
        client.tell("worms", player="Bo", length=5)
        bot.hear_until("worm")
    assert [call["text"] for call in bot.heard] == ["Bo får 5 poäng! En hel larv."]


def test_the_newest_call_is_in_a_text_file(client):
    client.patch("/api/settings", json={"text_files": True})
    file = client.served.session.folder.texts / "call.txt"
    client.tell("worms", player="Bo", length=2)
    until(lambda: file.exists() and file.read_text() == "Bo scores 2! A worm is whole.")


@pytest.fixture
def spectator(client):
    token = client.put("/api/phone", json={"on": True, "address": SECOND_LOOPBACK}).json()["watch_token"]
    with Client(f"http://{SECOND_LOOPBACK}:{client.base_url.port}", params={"token": token}) as spectator:
        spectator.token = token
        yield spectator


@needs_second_loopback
def test_the_read_only_token_is_refused_on_every_route_but_those_for_watching(client, spectator):
    watching = {("GET", f"/api/{path}") for path in ("about", "state", "calls", "calls/stream", "look/logo")}
    before, others = client.state(), set(operations(client)) - watching
    assert sum(method != "GET" for method, _ in others) > 40
    answers = {operation: spectator.request(*operation) for operation in others}
    assert {(each.status_code, each.json()["code"]) for each in answers.values()} == {(403, "read_only")}
    assert client.state() == before
    assert spectator.get("/api/calls").json() == client.get("/api/calls").json()


@needs_second_loopback
def test_a_spectator_sees_only_what_an_audience_may_and_is_cut_off_with_the_phone(client, spectator):
    client.patch("/api/settings", json={"grace_s": 60})
    client.lay(0, 0, "red:>E")
    assert client.lay(0, 1, "blue:<W")["violations"]
    assert spectator.state(token=spectator.token, view="console")["violations"] == []
    with connect(spectator.live(f"?token={spectator.token}"), proxy=None) as socket:
        assert json.loads(socket.recv(PATIENCE_S))["violations"] == []
    bot = Bot()
    with bot.listening(spectator, token=spectator.token):
        bot.hear_until("start")
    client.put("/api/phone", json={"on": False})
    client.put("/api/phone", json={"on": True, "address": SECOND_LOOPBACK})
    with Client(spectator.address) as again:
        assert again.get("/api/calls", params={"token": spectator.token}).status_code == 401
