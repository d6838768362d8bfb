import logging
import socket
import time

import cv2
import numpy as np
import pytest

from api.http.limits import MOST_STREAMS
from calibration.settings import Settings, save_settings
from tests.api.server import running, until
from vision.pictures import decode_picture, save_picture
from vision.sources.webcam import Camera

LEFT_HALF = [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]


@pytest.fixture
def watching(client, tmp_path):
    """With no game, a source that is white on its left and grey on its right."""
    picture = np.full((120, 160, 3), 128, np.uint8)
    picture[:, :80] = 255
    for number in range(30):
        save_picture(tmp_path / f"{number}.png", picture)
    client.tell("leave")
    assert client.put("/api/source", json={"source": str(tmp_path)}).status_code == 200
    until(lambda: client.state()["camera"]["size"])
    return client


def halves(jpeg):
    picture = decode_picture(jpeg, "frame")
    middle, width = picture[picture.shape[0] // 2], picture.shape[1]
    return [round(int(middle[x].mean()) / 128) for x in (width // 4, 3 * width // 4)]


def test_with_no_camera_the_state_and_the_frame_say_so(client):
    assert client.state()["camera"]["status"] == "none"
    assert client.get("/api/frame.jpg").json()["code"] == "no_picture"
    assert client.get("/api/frame.jpg?if_any=true").status_code == 204


def test_the_newest_frame_is_shrunk_masked_and_mirrored_as_asked(watching):
    assert decode_picture(watching.get("/api/frame.jpg?width=80").content, "frame").shape == (60, 80, 3)
    watching.patch("/api/settings", json={"play_area": LEFT_HALF})
    assert halves(watching.get("/api/frame.jpg").content) == [2, 1]
    assert halves(watching.get("/api/frame.jpg?masked=true").content) == [2, 0]
    watching.patch("/api/settings", json={"mirror": True})
    until(lambda: halves(watching.get("/api/frame.jpg").content) == [1, 2])


def test_the_stream_for_obs_is_masked_and_frees_its_place(watching):
    watching.patch("/api/settings", json={"play_area": LEFT_HALF})

    def first_picture():
        with watching.stream("GET", "/api/camera.mjpeg") as stream:
            return stream.is_success and next(stream.iter_raw()).split(b"\r\n\r\n", 1)[1]

    for _ in range(MOST_STREAMS + 1):
        assert halves(until(first_picture)) == [2, 0]


def test_a_source_that_will_not_open_leaves_the_old_one(watching):
    response = watching.put("/api/source", json={"source": "no such camera"})
    assert (response.status_code, response.json()["code"]) == (422, "bad_input")
    assert watching.get("/api/frame.jpg").status_code == 200


def test_a_play_area_must_enclose_something(client):
    assert "encloses nothing" in client.patch("/api/settings", json={"play_area": [[0, 0], [1, 1], [0.5, 0.5]]}).text


def test_a_streams_password_is_in_no_answer_and_no_log(client, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Bound but not listening, so it refuses at once.
        address = f"http://cam:hunter2@127.0.0.1:{ours.getsockname()[1]}/video?password=hunter2"
        client.served.session.preferences.change(source=address)
        answers = [client.put("/api/source", json={"source": each}).text for each in (address, address * 100)]
    answers += [client.get(f"/api/{path}").text for path in ("settings", "state", "games/current/export")]
    assert "127.0.0.1" in answers[0]
    assert "hunter2" not in "".join([*answers, caplog.text, *capfd.readouterr()])


class FakeCapture:
    def __init__(self, number, _backend):
        self._picture = np.full((90, 160, 3), 128 * number, np.uint8)

    def grab(self):
        time.sleep(0.05)
        return True

    def retrieve(self):
        return True, self._picture

    def isOpened(self):
        return True

    def set(self, *_):
        return True

    def release(self):
        pass


def test_cameras_are_previewed_chosen_and_remembered_by_name(client, monkeypatch):
    monkeypatch.setattr("vision.sources.webcam._cameras_of", lambda b: [Camera(0, "Lid", b), Camera(1, "Arm", b)])
    monkeypatch.setattr(cv2, "VideoCapture", FakeCapture)
    client.tell("leave")
    previews = [each["preview"] for each in client.get("/api/cameras").json()["cameras"]]
    assert [halves(client.get(preview).content) for preview in previews] == [[0, 0], [1, 1]]
    assert client.get("/api/cameras/2/preview.jpg").status_code == 404
    for _ in range(2):
        assert client.put("/api/source", json={"source": "1"}).json()["camera"]["name"] == "Arm"
    assert [each["in_use"] for each in client.get("/api/cameras").json()["cameras"]] == [False, True]
    assert client.get("/api/settings").json()["source"] == "Arm"
    client.put("/api/source", json={"source": None})


@pytest.mark.slow
def test_a_remembered_camera_that_is_plugged_in_late_is_taken_up(tmp_path, monkeypatch):
    save_settings(tmp_path / "settings.json", Settings(source="Arm"))
    with running(tmp_path, None) as client:
        until(lambda: client.state()["camera"]["status"] == "lost")
        monkeypatch.setattr(cv2, "VideoCapture", FakeCapture)
        monkeypatch.setattr("vision.sources.webcam._cameras_of", lambda backend: [Camera(1, "Arm", backend)])
        until(lambda: client.state()["camera"]["status"] == "ok")
