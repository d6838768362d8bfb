import threading
from types import SimpleNamespace

import cv2
import numpy as np

from api.session.recording import Recording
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
