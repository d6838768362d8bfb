import itertools
import socket
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.errors import InputError
from tests.mjpeg import MjpegServer
from vision.sources import feed as feed_module
from vision.sources import webcam
from vision.sources.feed import Feed, Status
from vision.sources.frame import Frame, Source
from vision.sources.opening import open_source
from vision.sources.stream import without_secrets

PATIENCE_S = 60


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def noisy(size):
    rng = np.random.default_rng(0)
    return (rng.integers(0, 255, (size[1], size[0], 3), np.uint8) for _ in itertools.count())


class Counting(Source):
    name = "counting"

    def frames(self):
        return (Frame(np.full((4, 4, 3), number, np.uint8), number / 1000) for number in range(50))


def test_footage_loses_no_frame_to_a_slow_reader_and_then_ends():
    feed = Feed(Counting())
    wait_until(lambda: feed.newest and feed.newest.t >= 0.007)
    assert [int(feed.read(PATIENCE_S).picture[0, 0, 0]) for _ in range(50)] == list(range(50))
    wait_until(lambda: feed.health().status is Status.ENDED)
    assert feed.read(0) is None and feed.newest.t == 0.049
    feed.close()


def test_a_stream_that_freezes_drops_and_comes_back_larger_is_followed(monkeypatch):
    monkeypatch.setattr(feed_module, "FROZEN_S", 0.5)
    monkeypatch.setattr(feed_module, "RETRY_S", 0.3)
    size = [64, 48]
    with MjpegServer((next(noisy(size)) for _ in itertools.count()), fps=50) as camera:
        feed = Feed(open_source(camera.url))
        first = feed.read(PATIENCE_S)
        assert first.size == (64, 48)
        camera.flowing.clear()
        wait_until(lambda: feed.health().status is Status.FROZEN)
        assert "frozen" in feed.health().text
        camera.drop()
        wait_until(lambda: feed.health().status is Status.LOST)
        size[:] = 128, 96
        camera.flowing.set()
        wait_until(lambda: feed.health().status is Status.OK and feed.health().size == (128, 96))
        assert feed.read(PATIENCE_S).t > first.t + 0.5
        feed.close()


def test_a_stream_that_is_off_is_refused_without_its_password(capfd):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="gives no video") as refusal:
            open_source(f"HTTP://ala:hunter2@127.0.0.1:{silent.getsockname()[1]}/cam?pwd=hunter2")
    assert "hunter2" not in str(refusal.value) + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("rtsp://ala:se@c/ret@cam.invalid:554/live", "rtsp://cam.invalid:554/live"),
        ("http://cam.invalid/video.cgi?user=ala&pwd=secret", "http://cam.invalid/video.cgi"),
        ("http://cam.invalid/video?pwd=se@cret", "http://…"),
        ("rtsp://cam.invalid/user=ala_password=secret_channel=1", "rtsp://cam.invalid/"),
        ("my@film.mp4", "my@film.mp4"),
    ],
)
def test_an_address_is_shown_without_its_secrets(address, shown):
    assert without_secrets(address) == shown


@pytest.mark.parametrize(("text", "cause"), [(" ", "no source"), ("ftp://cam.invalid/a", "must start with http")])
def test_what_is_no_source_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        open_source(text)


@pytest.fixture
def plugged(monkeypatch):
    """Cameras by number, and in `opened` what was asked of each."""
    state = SimpleNamespace(cameras={0: "FaceTime HD", 2: "Logitech C920", 4: "Logitech Brio"}, opened=[])

    class Capture:
        def __init__(self, number, _backend):
            self.number, self.asked = number, {}
            state.opened.append(self)

        def isOpened(self):
            return self.number in state.cameras

        def set(self, setting, value):
            self.asked[setting] = value

        def grab(self):
            return self.isOpened()

        def retrieve(self):
            return True, np.zeros((4, 4, 3), np.uint8)

        def release(self):
            pass

    def listed(_backend):
        return [SimpleNamespace(index=number, name=name) for number, name in state.cameras.items()]

    monkeypatch.setattr(webcam, "enumerate_cameras", listed)
    monkeypatch.setattr(webcam, "PERMISSION_WAIT_S", 0)
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    return state


@pytest.mark.parametrize("choice", ["2", "c920", "Logitech C920"])
def test_a_webcam_is_chosen_by_number_or_name_and_asked_for_1080p(plugged, choice):
    with open_source(choice) as source:
        assert source.name == "Logitech C920"
    (capture,) = plugged.opened
    assert (capture.number, capture.asked[cv2.CAP_PROP_FRAME_HEIGHT]) == (2, 1080)


@pytest.mark.parametrize(("platform", "place"), [("win32", -1), ("linux", 0)])
def test_compression_is_asked_for_when_the_platform_will_remember_it(plugged, monkeypatch, platform, place):
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform=platform))
    open_source("0").close()
    assert list(plugged.opened[0].asked)[place] == cv2.CAP_PROP_FOURCC


@pytest.mark.parametrize(("choice", "cause"), [("7", "will not open"), ("logitech", "several"), ("x.mp4", "no file")])
def test_a_webcam_that_cannot_be_had_is_refused(plugged, choice, cause):
    with pytest.raises(InputError, match=cause):
        open_source(choice)


def test_a_webcam_plugged_in_again_is_found_under_its_new_number(plugged):
    source = open_source("c920")
    del plugged.cameras[2]
    assert list(source.frames()) == []
    plugged.cameras[6] = "Logitech C920"
    next(source.frames())
    assert plugged.opened[-1].number == 6
