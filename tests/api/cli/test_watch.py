import json
import subprocess
import sys

import pytest

from simulator.art import house_art
from simulator.film.stage import Stage
from vision.sources.recording import Recorder

pytestmark = pytest.mark.slow


def tableref(*words):
    command = [sys.executable, "-c", "from api.cli.main import main; main()", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8", timeout=300)


def test_watch_lists_the_changes_of_each_video_and_goes_on_past_a_bad_one(tmp_path):
    stage = Stage(house_art())
    stage.lay(1, 0, 0, "a:>E")
    with Recorder(tmp_path / "move.mkv", fps=10, patient=True) as recorder:
        for frame in stage.film().frames():
            recorder.write(frame)
    done = tableref("watch", tmp_path / "missing.mp4", tmp_path / "move.mkv", "--json")
    refusal, answer = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1 and "does not exist" in refusal["error"]
    (change,) = answer["changes"]
    assert change["seat"] == "top" and change["box"][0] < 305 < change["box"][2]
    assert "from the top" in tableref("watch", tmp_path / "move.mkv").stdout


def test_cameras_lists_what_is_plugged_in_even_if_nothing_is():
    done = tableref("cameras", "--json")
    assert done.returncode == 0 and isinstance(json.loads(done.stdout)["cameras"], list)
