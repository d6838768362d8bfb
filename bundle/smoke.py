"""Tries a download as a family would get it, with no Python on its path: `uv run python bundle/smoke.py ARCHIVE`."""

import json
import os
import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
from websockets.sync.client import connect

PATIENCE_S = 300


class Download:
    """The archive, unpacked into a folder with a Polish name."""

    def __init__(self, archive: Path, scratch: Path) -> None:
        self.home = scratch / "Zażółć gęślą jaźń"
        shutil.unpack_archive(archive, self.home)
        (self.folder,) = self.home.iterdir()
        in_app = "Table Referee.app/Contents/MacOS/tableref"
        programs = {"win32": ("tableref.exe", "Table Referee.exe"), "darwin": (in_app, in_app)}
        self.command, self.icon = (self.folder / name for name in programs.get(sys.platform, ("tableref", "tableref")))
        self.environment: dict[str, str] = {}
        if sys.platform == "win32":
            # Windows gives these to every program, and Python can neither open a socket nor find a home without them.
            self.environment = {name: os.environ[name] for name in ("SYSTEMROOT", "USERPROFILE")}

    @contextmanager
    def started(self, program: Path, /, *arguments: str, **environment: str) -> Iterator[subprocess.Popen[str]]:
        with subprocess.Popen(
            [program, *arguments],
            cwd=self.home,
            env=self.environment | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()


def check_contents(download: Download) -> None:
    names = {path.name.lower() for path in download.folder.rglob("*")}
    assert not [name for name in names if re.search("heif|libreadline|pytest|hypothesis|torch", name)]
    licensed = [path.name.lower() for path in (download.folder / "Licences").iterdir() if any(path.glob("*"))]
    for library in ("table referee", "python 3", "opencv", "onnxruntime", "numpy", "scipy", "pillow", "fastapi"):
        assert any(name.startswith(library) for name in licensed), f"{library} has no licence"
    if sys.platform == "win32":
        assert {"msvcp140.dll", "msvcp140_1.dll", "vcruntime140.dll", "vcruntime140_1.dll"} <= names
    if sys.platform == "darwin":
        assert plistlib.loads((download.command.parents[1] / "Info.plist").read_bytes())["NSCameraUsageDescription"]


def check_demo(download: Download) -> None:
    """The command line plays the demo as far as its first worm, and serves the pages and the manual."""
    with download.started(download.command, "demo", "--no-browser", "--port", "0", "--data", "próba") as referee:
        assert referee.stdout
        address, said = None, ""
        while not (address := re.search(r"http://([\d.]+:\d+)", said)):
            line = referee.stdout.readline()
            assert line, f"the demo did not start: {said}"
            said += line
        with _client(address[0]) as client, connect(f"ws://{address[1]}/api/live", proxy=None, max_size=None) as live:
            _until(lambda: any(json.loads(live.recv(PATIENCE_S))["scores"].values()), "the demo scored no worm")
            assert "models_load" in [each["code"] for each in client.get("/api/checkup").json()["fine"]]
            for page in ("/", "/overlay", "/manual/README.md", "/manual/docs/api.md"):
                needed = re.findall(r'(?:src|href)="(/static/[^"]+)"', client.get(page).text)
                assert {client.get(each).status_code for each in needed} == {200}, page
            _stop(client, referee)


def check_double_click(download: Download, screen: dict[str, str]) -> None:
    """Two starts at once open one referee's page twice. On Linux, `screen` has the variables that name a display."""
    opened = download.home.parent / "opened.txt"
    browser = opened.with_name("browser.bat" if sys.platform == "win32" else "browser")
    script = "@echo %1 >>{}\n" if sys.platform == "win32" else '#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" >>{}\n'
    browser.write_text(script.format(f'"{opened}"'))
    browser.chmod(0o755)
    opened.touch()
    clicked = (download.icon, "--port", "0", "--data", "gry")
    desktop = {"BROWSER": str(browser), **screen}
    if sys.platform == "win32":
        # It names the program that runs a batch file, which our stand-in for a browser is.
        desktop["COMSPEC"] = os.environ["COMSPEC"]
    with download.started(*clicked, **desktop) as one, download.started(*clicked, **desktop) as other:
        _until(lambda: one.poll() is not None or other.poll() is not None, "both copies went on running")
        second, first = (one, other) if one.poll() is not None else (other, one)
        said = second.communicate()[0]
        assert second.returncode == 0 and "already running" in said, said
        assert ("no window" not in said) == (sys.platform != "linux" or "DISPLAY" in screen), said
        _until(lambda: len(opened.read_text().splitlines()) == 2, "the page was not opened twice")
        heard = [line.partition(" ") for line in opened.read_text(encoding="utf-8").splitlines()]
        (address,) = {address for address, _, _ in heard}
        libraries = [
            file for *_, path in heard for each in path.split(":") if each for file in Path(each).glob("*.so*")
        ]
        assert not libraries, "the browser was given our libraries, which can crash it"
        with _client(address) as client:
            _stop(client, first)


def _client(address: str) -> httpx2.Client:
    return httpx2.Client(base_url=address, timeout=PATIENCE_S, trust_env=False)


def _stop(client: httpx2.Client, referee: subprocess.Popen[str]) -> None:
    client.post("/api/quit").raise_for_status()
    said = referee.communicate(timeout=PATIENCE_S)[0]
    assert referee.returncode == 0 and "Traceback" not in said, said


def _until(condition: Callable[[], bool], failure: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, failure
        time.sleep(0.05)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        unpacked = Download(Path(sys.argv[1]), Path(temporary))
        check_contents(unpacked)
        check_demo(unpacked)
        check_double_click(
            unpacked, {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}
        )
    print("The download works.")
