import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import numpy as np

from tests.drivers import without_ffmpeg
from vision.sources.frame import Frame
from vision.sources.recording import Recorder


def findings(tableref, *arguments):
    status, said, _ = tableref("doctor", "--json", *arguments)
    return status, {each["topic"]: (each["outcome"], each["text"]) for each in json.loads(said)["findings"]}


def test_a_sound_computer_with_no_camera_gets_only_a_warning(tableref, tmp_path):
    status, found = findings(tableref, "--port", 0, "--data", tmp_path)
    assert status == 0
    assert [topic for topic, (outcome, _) in found.items() if outcome != "ok"] == ["camera"]


def test_each_problem_is_named_with_its_cure(tableref, tmp_path, monkeypatch):
    monkeypatch.setattr("api.cli.checkup.MEASURING_S", 0.6)
    monkeypatch.setattr("api.session.camera.checkup.MODELS", ("absent",))
    with Recorder(tmp_path / "slow.avi", fps=8, patient=True) as recorder:
        for number in range(16):
            recorder.write(Frame(np.zeros((48, 64, 3), np.uint8), number / 8))
    (tmp_path / "journal.sqlite").write_bytes(b"junk" * 1000)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, found = findings(tableref, "--port", port, "--data", tmp_path, "--source", tmp_path / "slow.avi")
    assert status == 1
    assert "install table-referee again" in found["models"][1]
    assert "--port" in found["port"][1]
    assert "damaged" in found["journal"][1]
    assert "64×48" in found["camera"][1]
    assert found["camera"][0] == "warning"


def test_windows_without_the_visual_cpp_runtime_is_told_to_install_it(tableref, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr("api.cli.findings.sys", SimpleNamespace(platform="win32"))
    status, found = findings(tableref, "--port", 0, "--data", tmp_path)
    assert (status, "Visual C++" in found["libraries"][1]) == (1, True)


def test_a_build_without_ffmpeg_is_told_what_it_can_do_instead(tableref, tmp_path, monkeypatch):
    without_ffmpeg(monkeypatch)
    status, found = findings(tableref, "--port", 0, "--data", tmp_path, "--source", "browser")
    assert (status, found["video"][0], found["camera"][0]) == (0, "warning", "ok")
    assert found["video"][1].endswith("record to .avi" if sys.platform == "linux" else "record to .mp4 or .avi")


def test_media_foundation_is_set_up_before_opencv_is_imported():
    spy = "import os, sys; from api.cli.main import main\ntry: main(['--version'])\nfinally: print({})"
    asked = "os.environ['OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS'], 'cv2' in sys.modules"
    said = subprocess.run([sys.executable, "-c", spy.format(asked)], capture_output=True, text=True, check=True)
    assert said.stdout.splitlines()[-1] == "0 False"
