"""Every command that the manual shows is run as it is written, on files of the names that it uses."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from api.http.serving import Serving
from api.wire.attackboll import CountJson
from referee.attackboll.rules import Basket
from referee.robale.board import Board
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Play, Throw
from simulator.view import View
from tests import turn_photos
from tests.api.server import running
from tests.films import filmed, script_of_the_game
from tests.stills import photo_of
from vision.pictures import save_picture
from vision.sources.recording import Recorder

ROOT = Path(__file__).parents[3]
DOCS = ROOT / "docs"
SOME_ID = "3f9c2ab41d07"
RUN_ELSEWHERE = {
    "api.md": ("curl ",),
    "README.md": ("uv run tableref", "uv run pytest", "uv run --group bundle python bundle/build.py"),
    "commands.md": ("python -m venv ", ".venv/bin/pip install ."),
}
"""By test_api_manual.py, test_install.py and test_download.py."""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands_of(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [line for line in lines if not line.startswith(RUN_ELSEWHERE.get(page.name, ()))]


def keys_in_the_manual():
    """The tables of formats.md, as the keys in each row by its first cell."""
    rows = re.findall(r"^\| (.+?) \| (.+) \|$", (DOCS / "formats.md").read_text(encoding="utf-8"), re.MULTILINE)
    return {first: set(re.findall(r"`(\w+)`", keys)) for first, keys in rows}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    _, labels, baskets = blocks(DOCS / "formats.md", "json")
    (folder / "labels.json").write_text(labels, encoding="utf-8")
    (folder / "baskets.json").write_text(baskets, encoding="utf-8")
    shutil.copy(ROOT / "tests" / "samples" / "report-1.zip", folder / "report.zip")

    # The head is in the middle of the picture, where the label says.
    spread = Board.parse("red:>S blue:NS\nred:<N blue:<N")
    save_picture(folder / "spread.jpg", photo_of(spread, view=View((824, 600), 98)).picture)
    save_picture(folder / "board.jpg", turn_photos.photo_of("red:>E red:<W blue:EW"))
    (folder / "photos").mkdir()
    for number, board in enumerate((turn_photos.START, turn_photos.WORM)):
        save_picture(folder / "photos" / f"{number}.jpg", turn_photos.photo_of(board))
    filmed(script_of_the_game()[0], folder / "game.mp4")

    arena = Arena(2, Style(size=(480, 270), ball_px=22, printed=False))
    save_picture(folder / "empty.jpg", arena.empty)
    save_picture(folder / "photo.jpg", arena.picture([arena.ball_at(np.array([240, 140]))]))
    with Recorder(folder / "round.mp4", fps=10, patient=True) as recorder:
        for frame in RoundFilm(arena, Play((Throw(4, Basket.MIDDLE),), start=2, length_s=24), fps=10).frames():
            recorder.write(frame)
    return folder


@pytest.fixture
def shell(files, tmp_path, tableref, monkeypatch):
    """Runs a line that must succeed, and gives what it printed. A server is set up in full, and stopped at once."""
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "files"))
    monkeypatch.setattr("api.session.storage.data_folder.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr(Serving, "run", lambda _served: None)

    def run(line):
        program, *arguments = shlex.split(line, comments=True)
        quietly = ["--port", "0", "--no-browser"] if arguments[0] in ("serve", "demo") else []
        status, said, complaint = tableref(*arguments, *quietly)
        assert (program, status) == ("tableref", 0), f"{line}: {complaint}"
        return said

    return run


def test_the_commands_of_no_page_are_left_unrun():
    pages = [ROOT / "README.md", *DOCS.glob("*.md")]
    assert {page.name for page in pages if commands_of(page)} == {"commands.md", "recordings.md"}


def test_the_count_that_the_manual_shows_is_one():
    shown = json.loads(blocks(DOCS / "formats.md", "json")[0])
    assert CountJson.model_validate(shown).model_dump(mode="json") == shown


@pytest.mark.slow
def test_the_commands_run_as_they_are_written(shell):
    keep, *drawing = commands_of(DOCS / "recordings.md")
    game_id = re.search(r"\b[0-9a-f]{12}\b", shell(keep))[0]
    for line in [*drawing, *commands_of(DOCS / "commands.md")]:
        shell(line.replace(SOME_ID, game_id))
    written = ["out.webm", "checked/board.jpg", "box.tiles.sheet.png", "deck.pdf", "counted/photo.jpg", "game.csv"]
    assert [name for name in written if not Path(name).stat().st_size] == []
    assert "The final" in Path("game.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_answers_have_the_keys_that_the_manual_lists(shell):
    def answer(line):
        return json.loads(shell(f"tableref {line} --json"))

    scan, game = answer("scan board.jpg --set printed"), answer("replay game.mp4")
    count, watch = answer("count photo.jpg --empty empty.jpg"), answer("watch game.mp4")
    given = {
        "`scan`": scan,
        "`replay` of Robale": game,
        "`count`": count,
        "`replay` of Attackboll": answer("replay round.mp4 --game attackboll --start 2"),
        "`watch`": watch,
        "A tile": scan["tiles"][0],
        "A fragment": scan["tiles"][0]["fragments"][0],
        "A worm": scan["worms"][0],
        "A violation": [*scan["violations"], *scan["questions"]][0],
        "An event": game["events"][0],
        "A piece of advice, or a doubt": answer("scan empty.jpg")["advice"][0],
        "A ball": count["balls"][0],
        "A change": watch["changes"][0],
    }
    listed = keys_in_the_manual()
    assert {row: listed[row] - keys.keys() for row, keys in given.items()} == {row: set() for row in given}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("curl"), reason="the example uses curl")
def test_a_turns_photo_is_sent_as_the_developers_page_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    save_picture(tmp_path / "turn.jpg", turn_photos.photo_of(turn_photos.START))
    (line,) = commands_of(DOCS / "development" / "photo-a-turn.md")
    with running(tmp_path / "data", source="photo-a-turn") as server:
        command = shlex.split(line.replace(":8765", f":{server.base_url.port}"))
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
        assert len(server.state()["tiles"]) == 1
