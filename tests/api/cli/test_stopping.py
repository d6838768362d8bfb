"""What a referee leaves behind when it is not stopped with Ctrl-C."""

import os
import signal
import sys
import time

import numpy as np
import pytest

from api.cli.stopping import stopping_cleanly
from api.session.storage.data_folder import DataFolder
from calibration.saving import ABANDONED_S, write_atomically
from tests.api.server import PATIENCE_S, process, until
from tests.mjpeg import MjpegServer
from vision.sources.files import VideoFile

with_hang_ups = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")


@pytest.mark.slow
@with_hang_ups
def test_a_closed_terminal_leaves_an_mp4_that_plays(tmp_path):
    video = tmp_path / "game.mp4"
    with (
        MjpegServer([np.full((90, 160, 3), 128, np.uint8)]) as camera,
        process(
            tmp_path / "data",
            "--game",
            "attackboll",
            "--source",
            camera.url,
            "--record",
            video,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        ) as client,
    ):
        until(lambda: video.stat().st_size)
        deadline = time.monotonic() + PATIENCE_S
        # The shell hangs up too, at a moment of its own.
        while client.process.poll() is None and time.monotonic() < deadline:
            client.process.send_signal(signal.SIGHUP)
            time.sleep(0.05)
        assert client.process.poll() is not None
    assert next(VideoFile(video).frames()).size == (160, 90)


@with_hang_ups
def test_under_nohup_a_hang_up_stays_ignored():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with stopping_cleanly():
            assert signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    finally:
        signal.signal(signal.SIGHUP, before)


def test_what_a_killed_saving_left_in_the_data_folder_goes_at_the_next_start(tmp_path):
    for folder in ("", "obs", "sets", "recordings/a-game"):
        write_atomically(tmp_path / folder / "kept", b"whole")
        (tmp_path / folder / ".saving-abc").write_bytes(b"half")
    with DataFolder(tmp_path).locked():
        assert sorted(path.name for path in tmp_path.rglob("*") if path.is_file()) == [*["kept"] * 4, "lock"]


def test_elsewhere_it_goes_at_a_later_saving_unless_it_may_be_another_programs(tmp_path):
    for name, age_s in {".saving-old": 2 * ABANDONED_S, ".saving-new": 0}.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - age_s,) * 2)
    write_atomically(tmp_path / "box.tiles", b"whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".saving-new", "box.tiles"]
