import io
import json
import re
import socket
import struct
import sys
import zipfile
import zlib
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from api.http.limits import LARGEST_BODY_BYTES, LARGEST_UPLOAD_BYTES, MOST_SOCKETS
from calibration.tiles.setfile import LARGEST_SET_BYTES
from tests.api.server import PATIENCE_S, process, until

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


def png_of(width, height):
    """A few kilobytes that unpack to a white picture of any size."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    rows = zlib.compress((b"\0" + b"\xff" * (width // 8)) * height, 1)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's caps on a process")
def test_what_would_exhaust_the_computer_is_refused_under_a_cap_on_memory_and_time(tmp_path):
    import resource

    swollen = io.BytesIO()
    with zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("set.json", bytes(2 * LARGEST_SET_BYTES))
    with process(tmp_path, "--player", "Ala", "Bo") as client:
        client.state()
        child = psutil.Process(client.process.pid)
        child.rlimit(resource.RLIMIT_DATA, (child.memory_info().data + 100 * 2**20,) * 2)
        child.rlimit(resource.RLIMIT_CPU, (round(sum(child.cpu_times()[:2])) + 20,) * 2)
        refusals = {
            "megapixels": client.post("/api/scan", files={"photo": ("vast.png", png_of(24_000, 24_000))}),
            "MB": client.put("/api/set/file", files={"file": ("swollen.tiles", swollen.getvalue())}),
            "at most 30": client.post("/api/set/photos", files=[("photos", ("a.png", b"a"))] * 31),
            "2000": client.post("/api/games", json={"deck": 10**12}),
        }
        assert [cause for cause, answer in refusals.items() if cause not in answer.json()["text"]] == []
        assert client.tell("end-turn")["turn"] == "Bo"


@pytest.mark.parametrize(
    ("route", "limit"),
    [
        ("PUT look/logo", "5 MB"),
        ("POST camera/frames", "4 MB"),
        ("POST scan", "200 MB"),
        ("POST games", "64 kB"),
        ("POST imports", "20 GB"),
    ],
)
def test_what_is_too_large_is_told_the_limit_of_its_own_route(client, route, limit):
    method, path = route.split()
    with closing(HTTPConnection("127.0.0.1", client.base_url.port, timeout=PATIENCE_S)) as connection:
        headers = {"Content-Length": 2**40, "Content-Type": "multipart/form-data; boundary=b"}
        connection.request(method, f"/api/{path}", headers=headers)
        refusal = json.load(connection.getresponse())
    assert (refusal["values"]["limit"], re.findall(r"\d+ \wB", refusal["text"])) == (limit, [limit])
