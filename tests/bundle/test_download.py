"""The Linux archive, built as for a release and tried as `bundle/smoke.py` tries it."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bundle import smoke
from tests.api.server import PATIENCE_S

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, run bundle/build.py and bundle/smoke.py"),
    pytest.mark.skipif(not importlib.util.find_spec("PyInstaller"), reason="run `uv sync --group bundle` first"),
    pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="it needs Xvfb and xdotool"),
]


@pytest.fixture
def screen():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        finally:
            server.terminate()


# One test, since each of pytest's workers would build an archive of its own.
def test_the_download_plays_the_demo_from_a_polish_folder_with_an_empty_environment(tmp_path, screen):
    build = Path(smoke.__file__).with_name("build.py")
    subprocess.run([sys.executable, build, "--out", tmp_path / "dist"], check=True)
    (archive,) = (tmp_path / "dist").iterdir()
    assert archive.name.endswith(".tar.gz") and archive.stat().st_size < 200_000_000
    download = smoke.Download(archive, tmp_path)
    assert download.environment == {}
    smoke.check_contents(download)
    smoke.check_demo(download)
    smoke.check_double_click(download, screen)

    # What goes wrong stays in a window until it is dismissed.
    (download.home / "plik").touch()
    with download.started(download.icon, "--data", "plik", **screen) as failing:
        find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Table Referee"]
        subprocess.run(find, env=os.environ | screen, check=True, timeout=PATIENCE_S)
        assert failing.poll() is None
        failing.terminate()
        assert "cannot keep its games" in failing.communicate(timeout=PATIENCE_S)[0]
        assert failing.returncode == 1
    # pytest keeps the folders of its last three runs, and this one has 500 MB.
    shutil.rmtree(download.home)
    archive.unlink()
