import cv2
import numpy as np
import pytest

from referee.refusal import Refusal
from vision.sources import browser
from vision.sources.browser import BrowserCamera


def view(seed):
    return cv2.resize(np.random.default_rng(seed).integers(0, 255, (9, 16, 3), np.uint8), (320, 180))


@pytest.fixture
def camera(monkeypatch):
    """Its clock stands at `arrival`."""
    camera = BrowserCamera()
    camera.arrival = 0.0
    monkeypatch.setattr(camera, "now", lambda: camera.arrival)
    return camera


def test_frames_keep_their_own_spacing_whatever_the_wifi_does_and_time_goes_on_after_a_sleep(camera):
    times = []
    for taken, camera.arrival in [(50, 1), (50.1, 1.5), (50.2, 1.55), (50.3, 61), (50.4, 61.2), (0, 62)]:
        times.append(camera.send(view(0), "phone", taken).t)
    assert times == pytest.approx([1, 1.1, 1.2, 61, 61.1, 62])


def test_a_second_sender_takes_over_and_the_first_gets_back_in_only_when_that_one_is_gone(camera, monkeypatch):
    camera.send(view(0), "first", 0, take=True)
    camera.send(view(0), "second", 0, take=True)
    with pytest.raises(Refusal, match="taken over"):
        camera.send(view(0), "first", 1)
    monkeypatch.setattr(browser, "SILENT_S", 0)
    camera.send(view(1), "first", 2)
    assert np.array_equal(next(camera.frames()).picture, view(1))


def test_a_picture_that_turns_by_itself_is_turned_back_even_after_a_black_one(camera):
    for number, quarters in enumerate([0, 1, 1, 3, 2, 0, 2, 3]):
        picture = np.ascontiguousarray(np.rot90(view(0), quarters))
        camera.send(np.zeros_like(picture), "phone", number)
        assert np.array_equal(camera.send(picture, "phone", number + 0.5).picture, view(0))


def test_a_phone_that_is_picked_up_and_turned_shows_its_new_view_as_it_comes(camera):
    camera.send(view(0), "phone", 0)
    upright = np.ascontiguousarray(np.rot90(view(1)))
    assert np.array_equal(camera.send(upright, "phone", 1).picture, upright)


def test_a_frame_that_was_shrunk_for_the_way_gets_its_size_back(camera):
    assert camera.send(view(0), "phone", 0, full_px=640).size == (640, 360)


def test_a_page_that_is_reloaded_keeps_its_picture_the_same_way_up_and_another_camera_does_not_inherit_it(camera):
    camera.send(view(0), "phone", 0)
    with_an_arm = view(0)
    with_an_arm[:, :70] = view(5)[:, :70]
    for reload, (picture, quarters) in enumerate([(view(0), 1), (view(0), 1), (with_an_arm, 2), (view(0), 3)]):
        turned = np.ascontiguousarray(np.rot90(picture, quarters))
        assert np.array_equal(camera.send(turned, f"reload {reload}", 0, take=True).picture, picture)
    upright = np.ascontiguousarray(np.rot90(view(1)))
    assert np.array_equal(camera.send(upright, "tablet", 0, take=True).picture, upright)
