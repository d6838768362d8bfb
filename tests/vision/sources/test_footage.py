import shutil
import subprocess
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.errors import InputError
from vision.pictures import save_picture
from vision.sources.files import VideoFile
from vision.sources.frame import Frame, Orientation
from vision.sources.opening import open_source
from vision.sources.recording import Recorder


def shade(level, size=(96, 64)):
    """Grey, with a white corner at the top left."""
    picture = np.full((size[1], size[0], 3), level, np.uint8)
    picture[:16, :16] = 255
    return picture


def level_of(frame):
    return round(float(frame.picture[24:40, 24:40].mean()) / 10) * 10


@pytest.fixture
def clip(tmp_path):
    """Two seconds at ten frames a second, each brighter by ten."""
    path = tmp_path / "Zażółć gęślą.mkv"
    with Recorder(path, fps=10, patient=True) as recorder:
        for number in range(20):
            recorder.write(Frame(shade(10 * number + 20), 5 + number / 10))
    return path


def converted(clip, name, *options):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")
    subprocess.run(["ffmpeg", "-v", "error", "-i", clip, *options, clip.with_name(name)], check=True)
    return VideoFile(clip.with_name(name))


def test_a_recording_plays_back_with_its_times(clip):
    frames = list(open_source(str(clip)).frames())
    assert [(round(frame.t, 2), level_of(frame)) for frame in frames] == [(n / 10, 10 * n + 20) for n in range(20)]


def test_a_recording_fills_a_gap_and_takes_another_resolution(tmp_path):
    with Recorder(tmp_path / "game.mp4", fps=10, patient=True) as recorder:
        recorder.write(Frame(shade(50, (97, 65)), 0))
        recorder.write(Frame(shade(90), 0.02))
        recorder.write(Frame(shade(150, (200, 200)), 0.4))
    frames = list(VideoFile(tmp_path / "game.mp4").frames())
    assert [level_of(frame) for frame in frames] == [50, 50, 50, 50, 150]
    assert {frame.size for frame in frames} == {(96, 64)}


def test_a_recording_needs_a_videos_name_and_a_folder_it_may_write_to(clip):
    with pytest.raises(InputError, match=r"end it with \.mkv"):
        Recorder(clip.with_name("game.txt"))
    with pytest.raises(InputError, match="cannot be written"):
        Recorder(clip / "game.mkv")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["clip.MOV", "clip.webm", "clip.avi"])
def test_other_containers_give_the_same_frames(clip, name):
    frames = list(converted(clip, name).frames())
    assert [(round(frame.t, 1), level_of(frame)) for frame in frames] == [(n / 10, 10 * n + 20) for n in range(20)]


@pytest.mark.slow
def test_a_variable_rate_keeps_each_frames_own_time(clip):
    video = converted(clip, "uneven.mkv", "-vf", "select='lt(n,3)+gt(n,17)'", "-vsync", "vfr")
    assert [round(frame.t, 1) for frame in video.frames()] == [0, 0.1, 0.2, 1.8, 1.9]


@pytest.mark.slow
def test_an_upright_phone_clip_is_turned(clip):
    path = clip.with_name("phone.mp4")
    converted(clip, path.name)
    # The display matrix of the track, set as a phone sets it: a quarter turn clockwise.
    content, unit = path.read_bytes(), (0x10000).to_bytes(4)
    plain = unit + bytes(12) + unit
    at = content.index(plain, content.index(b"tkhd"))
    turned = bytes(4) + unit + bytes(4) + (-0x10000).to_bytes(4, signed=True) + bytes(4)
    path.write_bytes(content[:at] + turned + content[at + len(plain) :])
    frame = next(VideoFile(path).frames())
    assert frame.size == (64, 96) and frame.picture[4, -4].min() > 200


@pytest.mark.slow
def test_4k_at_sixty_frames_a_second_is_thinned(clip):
    video = converted(clip, "4k.mkv", "-vf", "fps=60", "-frames:v", "10", "-s", "3840x2160", "-c:v", "mpeg4")
    frames = [(round(frame.t * 15), frame.size) for frame in video.frames(most_fps=15)]
    assert frames == [(number, (3840, 2160)) for number in range(3)]


def test_a_recording_cut_off_midway_plays_as_far_as_it_goes(clip):
    clip.write_bytes(clip.read_bytes()[:-400])
    levels = [level_of(frame) for frame in VideoFile(clip).frames()]
    assert 3 < len(levels) < 20 and levels[:3] == [20, 30, 40]


@pytest.mark.parametrize(("content", "cause"), [(None, "does not exist"), (b"", "empty"), (b"x" * 99, "not a video")])
def test_a_bad_video_is_refused_with_the_cause_and_nothing_else(content, cause, tmp_path, capfd):
    if content is not None:
        (tmp_path / "game.mp4").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        VideoFile(tmp_path / "game.mp4")
    assert capfd.readouterr().err == ""


def test_a_folder_plays_its_photos_in_order_and_passes_over_a_bad_one(tmp_path):
    for name, level in {"move 10.PNG": 150, "move 9.jpg": 90, "._move 9.png": 10}.items():
        save_picture(tmp_path / name, shade(level))
    (tmp_path / "move 1.jpg").write_text("not a photo")
    assert list(dict.fromkeys(map(level_of, open_source(str(tmp_path)).frames()))) == [90, 150]


def test_a_folder_without_photos_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no photos"):
        open_source(str(tmp_path))


def test_a_picture_is_mirrored_and_then_turned():
    picture = Orientation(mirror=True, rotate=90).apply(shade(0))
    assert picture.shape[:2] == (96, 64) and picture[-1, -1, 0] == 255
    with pytest.raises(InputError, match="45 degrees"):
        Orientation(rotate=45)


def test_a_webm_is_written_in_the_codec_that_browsers_play(tmp_path):
    with Recorder(tmp_path / "game.webm", fps=10, patient=True) as recorder:
        for number in range(3):
            recorder.write(Frame(shade(50), number / 10))
    assert b"V_VP9" in (tmp_path / "game.webm").read_bytes()
    assert [level_of(frame) for frame in VideoFile(tmp_path / "game.webm").frames()] == [50] * 3


def test_a_video_in_av1_plays_or_else_the_decoder_is_blamed_and_not_the_file(tmp_path, monkeypatch):
    path = tmp_path / "phone.mp4"
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=size=64x64:duration=0.1", "-c:v", "av1", path]
    if not shutil.which("ffmpeg") or subprocess.run(command, check=False).returncode:
        pytest.skip("there is no ffmpeg that writes AV1")
    if cv2.__version__ >= "5":
        assert next(VideoFile(path).frames()).size == (64, 64)
        opened = VideoFile(path)._open()
        as_4_12 = SimpleNamespace(get=opened.get, release=opened.release, grab=lambda: False)
        monkeypatch.setattr(VideoFile, "_open", lambda _self: as_4_12)
    with pytest.raises(InputError, match=r"in AV1.*H\.264"):
        VideoFile(path)
