"""The product as users get it: built, and installed in an empty environment away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import httpx2
import pytest

from referee.robale.board import Board
from tests.stills import photo_of
from vision.pictures import save_picture

ROOT = Path(__file__).parents[1]
PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
PLAIN = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("uv"), reason="uv is not installed")]


def run(*command, folder=ROOT, **environment):
    done = subprocess.run(
        list(map(str, command)), cwd=folder, env=PLAIN | environment, capture_output=True, encoding="utf-8", timeout=900
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run("uv", "build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "Zażółć gęślą"
    folder.mkdir()
    save_picture(folder / "stół.jpg", photo_of(Board.parse("red:>E red:EW red:<W")).picture)
    return folder


def assert_scans_and_plays_the_demo(tableref, home):
    answer = json.loads(run(tableref, "scan", "stół.jpg", "--json", folder=home))
    assert [worm["length"] for worm in answer["worms"]] == [3]
    command = [tableref, "demo", "--no-browser", "--port", "0", "--data", "dane"]
    with subprocess.Popen(command, cwd=home, env=PLAIN, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.]+:\d+", line)))
            with httpx2.Client(base_url=address, timeout=60, trust_env=False) as client:
                deadline = time.monotonic() + 120
                while not client.get("/api/state").json()["tiles"]:
                    assert time.monotonic() < deadline, "the demo laid no tile"
                    time.sleep(0.3)
                assert "<h1" in client.get("/manual/docs/api.md").text
                for page in ("/", "/overlay", "/manual/README.md"):
                    needed = re.findall(r'(?:src|href)="(/static/[^"]+)"', client.get(page).text)
                    assert {client.get(each).status_code for each in needed} == {200}
        finally:
            server.terminate()


def test_the_wheel_holds_its_models_and_pages_and_nothing_for_training(wheel):
    with zipfile.ZipFile(wheel) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
    models = {name: size for name, size in sizes.items() if name.endswith(".onnx")}
    names = ("ball-motion", "ball-tips", "balls", "finder", "pieces", "reader")
    assert sorted(models) == [f"models/{name}.onnx" for name in names]
    assert sum(models.values()) <= 40_000_000
    assert {"api/web/index.html", "api/manual/docs/api.md", "tableref/py.typed"} <= sizes.keys()
    assert not [name for name in sizes if name.startswith(("training/", "benchmarks/", "tests/"))]


PROGRAM = """
{imports}
import sys
from referee.errors import InputError
from referee.robale.board import Board

scan = tableref.scan("stół.jpg")
board = tableref.Board({{cell: seen.tile for cell, seen in scan.board.items()}})
assert tableref.__file__.startswith(sys.argv[1]) and isinstance(board, Board) and tableref.InputError is InputError
assert (models.OWNER, api.OWNER) == ("mine", "mine") and (sys.modules["models"], sys.modules["api"]) == (models, api)
assert not [name for name in sys.modules if name.startswith(("models.", "api."))]
{more}
print([worm.length for worm in board.worms()], tableref.replay(".").scores)
"""
OLD_IMPORTS = "from vision.tiles.scanner import Scanner; from vision.tiles.seen import Scan; assert type(scan) is Scan"


@pytest.mark.parametrize(
    ("own", "imports", "more"),
    [
        (["models", "api"], "import models, api, tableref", OLD_IMPORTS),
        (["models", "api", "vision"], "import tableref, api, models, vision", "assert vision.OWNER == 'mine'"),
    ],
    ids=["theirs first", "ours first"],
)
def test_the_library_works_beside_a_programs_own_modules_and_leaves_them_alone(wheel, home, own, imports, more):
    installed = home.parent / "installed"
    run("uv", "pip", "install", "--no-deps", "--python", sys.executable, "--target", installed, wheel, folder=home)
    for name in own:
        (home / f"{name}.py").write_text('OWNER = "mine"')
    (home / "program.py").write_text(PROGRAM.format(imports=imports, more=more), encoding="utf-8")
    printed = run(sys.executable, "program.py", installed, folder=home, PYTHONPATH=str(installed))
    assert printed.strip() == "[3] {'Player 1': 0, 'Player 2': 0}"


def test_the_wheel_works_as_a_tool_with_the_lowest_versions_that_we_declare(wheel, home):
    with zipfile.ZipFile(wheel) as archive:
        metadata = archive.read(next(name for name in archive.namelist() if name.endswith("METADATA"))).decode()
    lowest = [line.replace(">=", "==") for line in re.findall(r"^Requires-Dist: (.+)$", metadata, re.MULTILINE)]
    (home / "lowest.txt").write_text("\n".join(re.sub(r"==([\d.]+)", r"==\1.*", line, count=1) for line in lowest))
    where = {"UV_TOOL_DIR": str(home / "tools"), "UV_TOOL_BIN_DIR": str(home / "programs")}
    run("uv", "tool", "install", wheel, "--python", sys.executable, "--constraints", "lowest.txt", folder=home, **where)
    assert_scans_and_plays_the_demo(home / "programs" / "tableref", home)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_pip_installs_it_from_a_git_url_without_torch_or_libgl(home):
    # TABLEREF_TEST_PYTHON names another Python to try, such as the newest release.
    run(os.environ.get("TABLEREF_TEST_PYTHON", sys.executable), "-m", "venv", home / "env")
    python = home / "env" / PROGRAMS / "python"
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}", folder=home)
    installed = {each["name"] for each in json.loads(run(python, "-m", "pip", "list", "--format", "json"))}
    assert "torch" not in installed
    assert ("opencv-python-headless" in installed) == ("opencv-python" not in installed) == (sys.platform == "linux")
    assert_scans_and_plays_the_demo(python.with_name("tableref"), home)
