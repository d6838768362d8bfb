import socket as sockets
import sys
from collections import defaultdict

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.api.server import PATIENCE_S, Client, running

SECOND_LOOPBACK = "127.0.0.2"
needs_second_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")


def operations(client):
    """Every route, with something in each of its gaps."""
    gaps = defaultdict(lambda: 1, game="current", number=0, name="d01", picture="after")
    paths = client.get("/openapi.json").json()["paths"]
    return [(method.upper(), path.format_map(gaps)) for path, methods in paths.items() for method in methods]


@pytest.fixture
def phone(client):
    """A client on the phone's listener, without the token, which is in its `token`."""
    link = client.put("/api/phone", json={"on": True, "address": SECOND_LOOPBACK}).json()
    with Client(link["url"].split("/phone")[0]) as remote:
        remote.token = link["token"]
        yield remote


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_a_page_from_elsewhere_reaches_no_route(client, headers):
    assert {client.request(*operation, headers=headers).status_code for operation in operations(client)} == {403}


def test_sockets_check_origin_and_host_too(client):
    with pytest.raises(InvalidStatus):
        connect(client.live(), origin="http://elsewhere.example", proxy=None).close()
    with sockets.create_connection(("127.0.0.1", client.base_url.port)) as raw, pytest.raises(InvalidStatus):
        connect(f"ws://rebound.example:{client.base_url.port}/api/live", sock=raw).close()
    with connect(client.live(), origin=client.address, proxy=None) as own:
        assert own.recv(PATIENCE_S)


def test_pages_load_nothing_from_elsewhere_and_cannot_be_framed_there(client):
    page = client.get("/overlay", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status_code == 200
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "frame-ancestors 'self'" in page.headers["content-security-policy"]
    assert client.get("/api/state").headers["cross-origin-resource-policy"] == "same-origin"
    assert client.get("/static/%2e%2e/http/app.py").status_code == 404


@needs_second_loopback
def test_nothing_listens_for_a_phone_until_it_is_switched_on(client):
    assert client.get("/api/phone").json()["on"] is False
    with pytest.raises(ConnectionRefusedError):
        sockets.create_connection((SECOND_LOOPBACK, client.base_url.port))


@needs_second_loopback
def test_without_the_token_nothing_can_be_read_or_changed(client, phone):
    for token in ({}, {"token": "guess"}, {"token": "żuk"}):
        routes = [*operations(client), ("GET", "/openapi.json"), ("GET", "/phone")]
        assert {phone.request(*operation, params=token).status_code for operation in routes} == {401}
    assert phone.get("/api/state", headers={"Host": "127.0.0.1", "X-Forwarded-For": "127.0.0.1"}).status_code == 403
    with pytest.raises(InvalidStatus):
        connect(phone.live(), proxy=None).close()


@needs_second_loopback
def test_a_phone_plays_but_cannot_set_the_table_up(client, phone):
    assert "<svg" in client.get("/api/phone/qr.svg").text
    phone.headers["Authorization"] = f"Bearer {phone.token}"
    assert phone.tell("end-turn")["turn"] == "Bo"
    assert phone.get("/api/about").json()["role"] == "phone"
    assert phone.get("/api/settings").json()["text_folder"] is None
    local_only = ("PUT source", "PATCH settings", "GET phone", "DELETE games/current", "POST quit")
    for method, path in map(str.split, local_only):
        assert phone.request(method, f"/api/{path}", json={"source": None}).json()["code"] == "local_only"


@needs_second_loopback
def test_switching_off_cuts_the_phone_off_and_ends_its_token(client, phone):
    with connect(phone.live(f"?token={phone.token}"), proxy=None) as socket:
        socket.recv(PATIENCE_S)
        client.put("/api/phone", json={"on": False})
        with pytest.raises(ConnectionClosed):
            socket.recv(PATIENCE_S)
    with pytest.raises(httpx2.ConnectError):
        phone.get("/api/state")
    client.put("/api/phone", json={"on": True, "address": SECOND_LOOPBACK})
    assert phone.get("/api/state", params={"token": phone.token}).status_code == 401


@pytest.mark.slow
@needs_second_loopback
def test_the_phone_works_again_after_a_restart(tmp_path):
    with running(tmp_path) as client:
        token = client.put("/api/phone", json={"on": True, "address": SECOND_LOOPBACK}).json()["token"]
    with running(tmp_path) as client, Client(f"http://{SECOND_LOOPBACK}:{client.base_url.port}") as phone:
        assert phone.state(token=token)["turn"] == "Ala"


@pytest.mark.parametrize("address", ["0.0.0.0", "127.0.0.1", "nonsense"])
def test_the_phone_listens_only_on_a_home_address(client, address):
    assert client.put("/api/phone", json={"on": True, "address": address}).json()["code"] == "bad_address"
