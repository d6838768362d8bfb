import threading
from contextlib import contextmanager
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from api.session.camera.recording import Recording
from referee.errors import InputError
from tests.api.server import until
from vision.sources import recording as encoder
from vision.sources.files import VideoFile
from vision.sources.frame import Frame
from vision.sources.opening import open_footage


def game(name="a"):
    return SimpleNamespace(id=name, kind="robale", started="2026-01-01")


def grey(level, t, size=(64, 48), **more):
    return Frame(np.full((size[1], size[0], 3), level, np.uint8), t, **more)


def levels(footage):
    return [round(frame.picture[24, 32, 0] / 50) * 50 for frame in footage.frames()]


def test_it_goes_on_across_a_change_of_source_and_leaves_out_most_of_a_long_gap(tmp_path):
    recording = Recording(tmp_path, on=True)
    for frame in (grey(50, 100), grey(100, 0, (128, 96)), grey(150, 3600), grey(200, 3600.07)):
        recording.write(game(), frame)
    recording.close()
    (video,) = tmp_path.iterdir()
    assert levels(VideoFile(video)) == [50, *[100] * 30, 150, 200]


def test_an_encoder_that_is_stuck_holds_up_no_frame_no_new_game_and_no_switch(tmp_path, monkeypatch):
    unstuck, fitted = threading.Event(), encoder._fitted
    monkeypatch.setattr(encoder, "_fitted", lambda *given: unstuck.wait(60) and fitted(*given))
    recording = Recording(tmp_path, tmp_path / "game.mkv", on=True)
    for name in "ab":
        for number in range(2 * encoder.MOST_WAITING):
            recording.write(game(name), grey(50, number / 15))
    recording.switch(on=False)
    assert [path.stat().st_size for path in tmp_path.iterdir()] == [0, 0]
    unstuck.set()
    recording.close()
    assert all(levels(VideoFile(tmp_path / name)) for name in ("game.mkv", "game-2.mkv"))


def test_an_encoder_that_fails_is_a_notice(tmp_path, monkeypatch):
    def broken(*_):
        raise cv2.error

    monkeypatch.setattr(encoder, "_fitted", broken)
    recording = Recording(tmp_path, on=True)
    recording.write(game(), grey(50, 0))
    recording._recorder.close()
    assert [notice.code for notice in recording.notices] == ["recording_failed"]


def test_the_photos_of_turns_are_kept_as_a_folder_that_replays(tmp_path):
    recording = Recording(tmp_path, on=True)
    for number in range(3):
        recording.write(game(), grey(50 * number, 40 * number, is_turn=True))
    recording.close()
    (folder,) = tmp_path.iterdir()
    assert levels(open_footage(folder, photo_a_turn=True)) == [0, 50, 100]


def noise(number):
    return Frame(np.random.default_rng(number).integers(0, 255, (120, 160, 3), np.uint8), number / 15)


def test_on_a_disk_that_fills_up_the_video_ends_whole_and_says_so(tmp_path, monkeypatch):
    rooms = iter([2**30] * 11)
    monkeypatch.setattr(encoder.shutil, "disk_usage", lambda _: SimpleNamespace(free=next(rooms, 2**20)))
    recording = Recording(tmp_path, tmp_path / "game.mp4", on=True)
    for number in range(20):
        recording.write(game(), noise(number))
    assert until(lambda: recording.notices)[0].code == "recording_failed"
    recording.write(game("next"), noise(0))
    recording.close()
    assert [path.name for path in tmp_path.iterdir()] == ["game.mp4"]
    assert len(list(VideoFile(tmp_path / "game.mp4").frames())) == 10


@contextmanager
def files_of_at_most(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.skipif(cv2.__version__ < "5", reason="OpenCV 4 does not say when a frame was not written")
def test_a_video_that_may_grow_no_larger_is_a_failure_too(tmp_path):
    with (
        files_of_at_most(2**20),
        pytest.raises(InputError, match="disk full"),
        encoder.Recorder(tmp_path / "game.mkv", patient=True) as recorder,
    ):
        for number in range(1000):
            recorder.write(noise(number))


def test_a_recording_of_photos_leaves_no_empty_video_and_no_part_of_a_photo(tmp_path):
    recording = Recording(tmp_path, tmp_path / "game.mkv", on=True)
    vast = Frame(np.random.default_rng(0).integers(0, 255, (1200, 1600, 3), np.uint8), 1, is_turn=True)
    with files_of_at_most(2**20):
        recording.write(game(), grey(50, 0, is_turn=True))
        recording.write(game(), vast)
        recording.close()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["game-a", "photo-001.jpg"]
    assert [notice.code for notice in recording.notices] == ["recording_failed"]
