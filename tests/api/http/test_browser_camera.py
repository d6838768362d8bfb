"""A browser as the camera, and the way to it over HTTPS."""

import ssl
from datetime import timedelta
from urllib.parse import urlsplit

import httpx2
import numpy as np
import pytest
from cryptography import x509

from api.http import certificate
from api.http.certificate import keep_certificate
from api.http.routes.browser_camera import LARGEST_FRAME_BYTES
from tests.api.http.test_privacy import SECOND_LOOPBACK, needs_second_loopback
from tests.api.server import Client, until
from vision.pictures import encode_jpeg

JPEG = encode_jpeg(np.full((90, 160, 3), 128, np.uint8))


def send(client, jpeg=JPEG, headers=None, **query):
    return client.post("/api/camera/frames", content=jpeg, params={"sender": "a", "t": 1} | query, headers=headers)


@pytest.fixture
def chosen(client):
    assert client.put("/api/source", json={"source": "browser"}).json()["camera"]["kind"] == "browser"
    return client


def test_frames_are_taken_only_once_the_source_is_chosen(client):
    assert send(client).json()["code"] == "not_the_camera"


def test_the_computer_itself_feeds_it_with_no_token_and_is_told_the_games_pace(chosen):
    assert (send(chosen).json()["least_fps"], send(chosen).json()["longest_px"]) == (5, None)
    assert until(lambda: chosen.state()["camera"]["size"]) == [160, 90]
    chosen.tell("games", game="attackboll")
    assert send(chosen).json()["least_fps"] == 15
    assert chosen.put("/api/source", json={"source": "browser"}).json()["camera"]["size"] == [160, 90]


def test_what_is_no_frame_or_too_large_a_one_is_refused(chosen):
    vast = encode_jpeg(np.zeros((8, 5000, 3), np.uint8))
    assert [send(chosen, each).json()["values"]["reason"] for each in (b"junk", vast)] == ["bad_frame"] * 2
    assert send(chosen, JPEG + bytes(LARGEST_FRAME_BYTES)).status_code == 413
    assert send(chosen, t="nan").status_code == 422
    assert chosen.state()["camera"]["size"] is None


@needs_second_loopback
def test_over_https_only_the_phones_token_feeds_it_and_cannot_choose_it(chosen):
    link = chosen.put("/api/phone", json={"on": True, "address": SECOND_LOOPBACK}).json()
    assert "<svg" in chosen.get(link["camera_qr"]).text
    origin = f"https://{urlsplit(link['camera_url']).netloc}"
    trusting = ssl.create_default_context(cafile=chosen.served.session.folder.path / "certificate.pem")
    assert httpx2.get(link["camera_url"], verify=trusting, trust_env=False).status_code == 200
    with Client(origin) as phone:
        refused = [send(phone, **token).status_code for token in ({}, {"token": link["watch_token"]})]
        assert refused == [401, 403]
        assert send(phone, headers={"Host": "127.0.0.1"}).status_code == 401
        assert send(phone, headers={"Origin": "https://elsewhere.example"}, token=link["token"]).status_code == 403
        assert send(phone, headers={"Origin": origin}, token=link["token"]).status_code == 200
        choice = phone.put("/api/source", json={"source": "browser"}, params={"token": link["token"]})
        assert choice.json()["code"] == "local_only"
        chosen.put("/api/phone", json={"on": False})
        with pytest.raises(httpx2.TransportError):
            send(phone, token=link["token"])


def test_the_certificate_suits_apple_and_is_kept_until_it_will_not_do(tmp_path, monkeypatch):
    path = tmp_path / "certificate.pem"

    def kept(address):
        keep_certificate(path, address)
        return x509.load_pem_x509_certificate(path.read_bytes())

    first = kept("192.168.1.7")
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=825)
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in first.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert kept("192.168.1.7") == first
    assert (moved := kept("192.168.1.8")) != first
    path.write_bytes(path.read_bytes()[100:])
    assert (mended := kept("192.168.1.8")) != moved
    monkeypatch.setattr(certificate, "MARGIN", certificate.LIFE)
    assert kept("192.168.1.8") != mended
