import json
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from api.http.limits import LARGEST_BODY_BYTES, LARGEST_UPLOAD_BYTES, MOST_SOCKETS
from tests.api.server import PATIENCE_S, until

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    "body",
    [b" " * (LARGEST_BODY_BYTES + 1), b"[" * 30_000, b"[" * 500 + b"]" * 500],
    ids=["long", "bottomless", "deep"],
)
def test_a_body_past_a_limit_is_refused(client, body):
    assert client.post("/api/games", content=body, headers=JSON).is_client_error


def test_a_body_in_chunks_is_held_to_the_same_limit(client):
    chunks = iter([b" " * LARGEST_BODY_BYTES, b"{}"])
    assert client.post("/api/games", content=chunks, headers=JSON).json()["code"] == "too_large"


@pytest.mark.parametrize(
    ("path", "length"), [("scan", LARGEST_UPLOAD_BYTES + 1), ("games", LARGEST_BODY_BYTES + 1)], ids=["photo", "json"]
)
def test_an_upload_too_large_for_its_route_is_refused_before_it_is_sent(client, path, length):
    head = f"POST /api/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n"
    with socket.create_connection(("127.0.0.1", client.base_url.port), PATIENCE_S) as raw:
        raw.sendall(f"{head}Content-Type: multipart/form-data; boundary=b\r\n\r\n".encode())
        assert raw.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    "name", ['"\\ud800"', json.dumps("x" * 41), '"a\\u0000"', "NaN", "1" * 5000], ids=lambda n: n[:9]
)
def test_a_name_past_a_limit_gets_a_clear_refusal(client, name):
    response = client.post("/api/games", content=f'{{"players": [{{"name": {name}}}, {{"name": "Bo"}}]}}', headers=JSON)
    assert response.is_client_error
    assert response.json()["text"]


@pytest.mark.slow
def test_one_socket_too_many_is_refused_and_the_rest_go_on(client):
    def opens():
        try:
            with connect(client.live(), proxy=None) as extra:
                return extra.recv(PATIENCE_S)
        except InvalidStatus:
            return None

    with ExitStack() as sockets:
        for _ in range(MOST_SOCKETS):
            sockets.enter_context(connect(client.live(), proxy=None))
        assert not opens()
        assert client.tell("end-turn")["turn"] == "Bo"
    until(opens)


@pytest.mark.slow
def test_a_page_that_never_reads_holds_up_no_ruling(client):
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        raw.connect(("127.0.0.1", client.base_url.port))
        # With a queue of one, the client stops reading from its socket after the first state.
        with (
            connect(client.live(), sock=raw, max_queue=1, close_timeout=0),
            connect(client.live(), proxy=None, max_queue=None) as awake,
        ):
            for column in range(200):
                client.lay(0, column, "-")
            until(lambda: len(json.loads(awake.recv(PATIENCE_S))["tiles"]) == 200)
