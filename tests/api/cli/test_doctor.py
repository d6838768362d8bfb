import json
import socket

import numpy as np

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
    monkeypatch.setattr("api.session.checkup.MODELS", ("absent",))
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
