"""Other systems' drivers and other builds of OpenCV, by stand-ins."""

import base64
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from api.http.certificate import keep_certificate
from referee.errors import InputError
from tests.drivers import DirectShow, without_ffmpeg
from tests.mjpeg import MjpegServer
from vision.sources import backends, webcam
from vision.sources.files import VideoFile
from vision.sources.frame import Frame
from vision.sources.opening import open_source
from vision.sources.recording import Recorder

GREY = np.full((48, 64, 3), 120, np.uint8)


def test_a_camera_that_is_slow_to_warm_up_and_then_stalls_is_opened_once(monkeypatch):
    driver = DirectShow(monkeypatch, ["Arm"], cold_reads=3)
    with open_source("arm") as source:
        frames = source.frames()
        first = next(frames)
        driver.stalls = 2
        assert next(frames).t > first.t + 0.1
    assert (driver.openings[0], driver.handles[0]) == (1, 0)


def test_a_camera_that_never_gives_a_picture_is_given_up_and_let_go(monkeypatch):
    monkeypatch.setattr(webcam, "WARM_UP_S", 0.1)
    driver = DirectShow(monkeypatch, ["Arm"], cold_reads=10**6)
    assert list(open_source("arm").frames()) == []
    assert driver.handles[0] == 0


def test_a_camera_has_one_owner_at_a_time_and_its_twin_another(monkeypatch):
    monkeypatch.setattr(webcam, "HANDOVER_S", 0.05)
    driver = DirectShow(monkeypatch, ["C920", "C920"])
    with open_source("0"), open_source("1"), pytest.raises(InputError, match="will not open"):
        open_source("0")
    open_source("0").close()
    assert driver.crashes == 0


def test_opencv_4_12_is_silenced_too(monkeypatch):
    levels = []
    monkeypatch.setattr(backends, "cv2", SimpleNamespace(utils=SimpleNamespace(), setLogLevel=levels.append))
    backends.silence_backends()
    assert levels == [0]


def test_without_ffmpeg_a_video_is_still_recorded_and_played(monkeypatch, tmp_path):
    without_ffmpeg(monkeypatch)
    with Recorder(tmp_path / "game.avi", fps=10, patient=True) as recorder:
        for number in range(5):
            recorder.write(Frame(GREY, number / 10))
    assert [round(frame.t, 1) for frame in VideoFile(tmp_path / "game.avi").frames()] == [0, 0.1, 0.2, 0.3, 0.4]
    with pytest.raises(InputError, match=r"end it with .*\.avi"):
        Recorder(tmp_path / "game.mkv")
    (tmp_path / "game.webm").write_bytes(b"x" * 99)
    with pytest.raises(InputError, match="no FFmpeg"):
        VideoFile(tmp_path / "game.webm")


@pytest.mark.parametrize(("platform", "own"), [("darwin", cv2.CAP_AVFOUNDATION), ("win32", cv2.CAP_MSMF)])
def test_without_ffmpeg_the_system_reads_and_writes_mp4(monkeypatch, platform, own):
    without_ffmpeg(monkeypatch)
    monkeypatch.setattr(backends, "sys", SimpleNamespace(platform=platform))
    assert backends.file_readers()[0] == own
    assert next(iter(backends.file_writers().items())) == (".mp4", (own, "avc1"))


def test_without_ffmpeg_motion_jpeg_is_read_and_rtsp_is_explained(monkeypatch):
    without_ffmpeg(monkeypatch)
    with MjpegServer([GREY, GREY // 2], fps=50) as camera, open_source(camera.url) as source:
        frames = source.frames()
        assert [round(next(frames).picture.mean()) for _ in range(2)] == [120, 60]
        camera.drop()
        assert len(list(frames)) < 500
        with pytest.raises(InputError, match="no RTSP"):
            open_source(camera.url.replace("http", "rtsp"))


@pytest.fixture
def doorman():
    """A server that asks for a password, notes it in `logins`, and lets nobody in. It serves once `start`ed."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.logins.add(base64.b64decode(self.headers.get("Authorization", "Basic ")[6:]).decode())
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.logins, server.start = set(), threading.Thread(target=server.serve_forever, args=(0.02,)).start
        yield server
        server.shutdown()


@pytest.mark.parametrize("has_ffmpeg", [True, False])
def test_a_password_with_signs_of_an_address_in_it_reaches_the_camera(doorman, monkeypatch, has_ffmpeg):
    doorman.start()
    if not has_ffmpeg:
        without_ffmpeg(monkeypatch)
    for password in ("a#b/c?d", "e%23f", "g@h"):
        with pytest.raises(InputError, match="%23"):
            open_source(f"http://ala:{password}@127.0.0.1:{doorman.server_port}/cam")
    assert doorman.logins - {""} == {"ala:a#b/c?d", "ala:e#f", "ala:g@h"}


def test_a_camera_with_a_certificate_of_its_own_making_is_told_so(doorman, tmp_path):
    keep_certificate(tmp_path / "camera.pem", "127.0.0.1")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "camera.pem")
    doorman.socket = context.wrap_socket(doorman.socket, server_side=True)
    doorman.start()
    with pytest.raises(InputError, match="certificate that this computer does not trust: give its address with http"):
        open_source(f"https://127.0.0.1:{doorman.server_port}/cam")
