import json
import socket
import subprocess
import sys

import pytest

from api.cli.inputs import expand


def test_help_loads_neither_opencv_nor_a_model():
    code = "import atexit, sys; from api.cli.main import main; atexit.register(lambda: print(*sys.modules)); main()"
    said = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True, check=True).stdout
    assert "replay" in said
    assert not {"cv2", "onnxruntime", "numpy", "fastapi"} & set(said.split())


def test_version(tableref):
    status, said, _ = tableref("--version")
    assert (status, said.startswith("tableref 0.")) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--player", "Ala"], "2 to 4 players"),
        (["--player", "Ala", "--player", "ala@top"], "two players are called Ala"),
        (["--player", "Ala", "Bo", "ala"], "two players are called Ala"),
        (["--game", "chess"], "no game called 'chess'"),
        (["--game", "gladiatorerna", "--player", "A", "--player", "B", "--event", "golf"], "no event 'golf'"),
        (["--source", "missing.mp4"], "missing.mp4"),
        (["--set", "missing.tiles"], "missing.tiles"),
        (["--baskets", "missing.json"], "missing.json"),
        (["--reopen", "abc"], "no such game"),
        (["--record", "film.txt"], "not a video's name"),
        (["film.mp4"], "--source"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_serve_refuses_in_one_line(tableref, tmp_path, arguments, cause):
    status, said, complaint = tableref("serve", "--no-browser", "--port", 0, "--data", tmp_path, *arguments)
    assert (status, said, complaint.count("\n")) == (1, "", 1)
    assert cause in complaint


def test_a_misspelt_seat_is_pointed_out(tableref):
    assert "did you mean @bottom?" in tableref("replay", "none.mp4", "--player", "Ala@botom", "--player", "Bo@home")[2]


def test_a_port_in_use_is_named_also_with_no_command(tableref, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, complaint = tableref("--port", port, "--data", tmp_path)
    assert (status, f"port {port} is in use" in complaint) == (1, True)


def test_a_data_folder_that_is_a_file_is_named(tableref, tmp_path):
    (tmp_path / "file").touch()
    assert "it is a file" in tableref("serve", "--port", 0, "--data", tmp_path / "file")[2]


@pytest.mark.parametrize("game", ["robale", "attackboll"])
def test_replay_gives_an_error_line_for_each_video_that_cannot_be_read(tableref, tmp_path, game):
    (tmp_path / "empty.mp4").touch()
    status, said, _ = tableref("replay", tmp_path / "empty.mp4", tmp_path / "none.mp4", "--game", game, "--json")
    first, second = (json.loads(line)["error"] for line in said.splitlines())
    assert (status, "empty.mp4" in first, "none.mp4" in second) == (1, True, True)


def test_games_are_listed_and_exported_beside_a_running_referee(tableref, client, tmp_path):
    client.lay(0, 0, "red:>E")
    game, data = client.lay(0, 1, "red:<W")["game"]["id"], client.served.session.folder.path
    assert "Ala 2, Bo 0 (unfinished)" in tableref("games", "--data", data, "--limit", 1)[1]
    assert tableref("export", game, "--data", data, "--out", tmp_path / "game.JSON")[0] == 0
    assert json.loads((tmp_path / "game.JSON").read_bytes())["scores"] == {"Ala": 2, "Bo": 0}
    assert "cannot be written as .xlsx" in tableref("export", "--data", data, "--out", tmp_path / "game.xlsx")[2]
    assert tableref("export", "--data", data)[1].split()[-2:] == ["2", "0"]
    assert "another tableref is using" in tableref("games", "--data", data, "--delete", game)[2]


def test_a_folder_with_no_games_is_not_created_by_looking(tableref, tmp_path):
    assert json.loads(tableref("games", "--data", tmp_path / "none", "--json")[1]) == {"games": [], "total": 0}
    assert "no games" in tableref("export", "--data", tmp_path / "none")[2]
    assert not (tmp_path / "none").exists()


def test_folders_and_wildcards_are_expanded_in_natural_order(tmp_path):
    for name in ("b-10.JPG", "b-2.jpg", "._b-2.jpg", "notes.txt", "odd[1].jpg"):
        (tmp_path / name).touch()
    assert [path.name for path in expand([tmp_path])] == ["b-2.jpg", "b-10.JPG", "odd[1].jpg"]
    assert [path.name for path in expand([tmp_path / "b-*", tmp_path / "odd[1].jpg", "x*"])] == [
        *("b-2.jpg", "b-10.JPG", "odd[1].jpg", "x*")
    ]
