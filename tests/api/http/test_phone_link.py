"""When the referee listens on the home network, and where."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from api.http import phone
from referee.refusal import Unusable
from tests.api.http.test_browser_camera import send
from tests.api.http.test_privacy import SECOND_LOOPBACK, needs_second_loopback
from tests.api.server import PATIENCE_S, Client, running

pytestmark = needs_second_loopback

ON = {"on": True, "address": SECOND_LOOPBACK}
FOR_CAMERA = ON | {"for_camera": True}


def listens(client):
    with socket.socket() as probe:
        return probe.connect_ex((SECOND_LOOPBACK, client.base_url.port)) == 0


def choose(client, source):
    client.put("/api/source", json={"source": source})
    assert client.get("/api/phone").json()["on"] == listens(client)
    return listens(client)


def test_a_link_that_was_opened_for_the_camera_closes_with_it(client):
    client.put("/api/phone", json=FOR_CAMERA)
    sources = ["browser", "photo-a-turn", "no such camera", None, "browser"]
    assert [choose(client, source) for source in sources] == [True, True, True, False, False]


@pytest.mark.parametrize("start_options", [(ON, FOR_CAMERA), (FOR_CAMERA, ON)], ids=["before", "after"])
def test_a_link_that_a_person_switched_on_stays_with_its_token(client, start_options):
    assert len({client.put("/api/phone", json=wish).json()["token"] for wish in start_options}) == 1
    assert [choose(client, source) for source in ("browser", None)] == [True, True]


@pytest.mark.slow
def test_after_a_restart_a_link_for_the_camera_opens_only_if_the_phone_is_the_camera(tmp_path):
    with running(tmp_path) as client:
        token = client.put("/api/phone", json=FOR_CAMERA).json()["token"]
        choose(client, "browser")
    with running(tmp_path, demo="attackboll") as client:
        assert not listens(client)
    with running(tmp_path) as client:
        assert client.get("/api/phone").json()["token"] == token
        assert not choose(client, None)


def test_an_adapter_that_is_listed_but_disconnected_is_passed_over(client, monkeypatch):
    gone, listen = "127.0.0.3", phone.listen

    def as_windows(address, port):
        if address == gone:
            raise Unusable("cannot_listen", "not this one", address=address, port=port)
        return listen(address, port)

    monkeypatch.setattr(phone, "listen", as_windows)
    monkeypatch.setattr(phone, "own_addresses", lambda: [gone, SECOND_LOOPBACK])
    assert client.put("/api/phone", json={"on": True, "address": gone}).json()["values"]["reason"] == "cannot_listen"
    assert SECOND_LOOPBACK in client.put("/api/phone", json={"on": True}).json()["url"]
    assert listens(client)


def test_a_frame_that_is_sent_while_the_referee_stops_is_not_told_that_its_token_is_bad(client):
    token = client.put("/api/phone", json=ON).json()["token"]
    client.put("/api/source", json={"source": "browser"})
    statuses, is_sending = set(), threading.Event()

    def go_on_sending():
        with (
            Client(f"http://{SECOND_LOOPBACK}:{client.base_url.port}") as mounted,
            pytest.raises(httpx2.TransportError),
        ):
            while True:
                statuses.add(send(mounted, token=token).status_code)
                is_sending.set()

    with ThreadPoolExecutor() as pool:
        sending = pool.submit(go_on_sending)
        assert is_sending.wait(PATIENCE_S)
        client.served.server.config.app.state.context.phone.close()
        sending.result()
    assert statuses == {200}
