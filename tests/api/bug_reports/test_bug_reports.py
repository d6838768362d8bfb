"""A report is saved through the routes, and run again by the commands."""

import io
import json
import logging
import zipfile
from pathlib import Path

import numpy as np
import pytest

from api.bug_reports.log import LARGEST_BYTES, Log, file_log
from calibration.baskets.checks import with_empty
from calibration.baskets.field import save_field
from referee.attackboll.rules import Basket
from referee.players import Seat
from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from simulator.art import house_art
from simulator.attackboll.arena import Arena, Style
from simulator.film.arms import Actor
from simulator.film.camera import Film
from simulator.film.script import Script
from simulator.view import View
from tests.api.server import fragments
from tests.stills import photo_of
from vision.balls.field import Field
from vision.pictures import decode_picture, encode_jpeg
from vision.sources.frame import Frame

SAMPLE = Path(__file__).parents[2] / "samples" / "report-1.zip"


def saved(client, draft, path, **note):
    path.write_bytes(client.post(f"/api/reports/{draft['id']}/zip", json=note).content)
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert list(files) == draft["files"]
    assert {name: client.get(at).content for name, at in draft["pictures"].items()} == {
        name: content for name, content in files.items() if name.endswith(".jpg")
    }, "every picture in it has been shown"
    return files, json.loads(files["report.json"])


def answer(tableref, *arguments):
    status, out, err = tableref(*arguments, "--json")
    assert status == 0, err
    return json.loads(out)


def watch(evening, frames):
    for frame in frames:
        evening.session.do(lambda frame=frame: evening.session.in_play().see(frame))


@pytest.mark.slow
def test_a_report_on_a_ruling_holds_all_that_is_needed_to_run_it_again(evening, tmp_path, tableref):
    area = [[0.1, 0], [1, 0], [1, 1], [0.1, 1]]
    evening.client.patch("/api/settings", json={"tile_set": "house", "play_area": area})
    evening.begin("robale", "Zdzisława", "Bo")
    script = Script(View((640, 400), 64))
    player = Actor(script.shoulder(Seat.BOTTOM))
    script.lay(player, {Cell(0, 0): Tile.parse("red:>E")})
    script.lay(player, {Cell(0, 1): Tile.parse("red:<W")})
    watch(evening, Film(script, house_art()).frames())
    event = evening.state()["events"][1]["id"]
    evening.tell(f"events/{event}/amend", fragments=fragments("red:EW"))
    logging.getLogger("api").warning("Zdzisława's rtsp://me:hunter2@cam/live?pw=hunter2 is lost")

    draft = evening.tell("reports", event=event)
    files, index = saved(evening.client, draft, tmp_path / "report.zip", note="It is a body")
    assert set(files) == {"report.json", "before.jpg", "after.jpg", "set.tiles", "log.txt"}
    assert decode_picture(files["after.jpg"], "it")[:, :56].max() < 8
    assert (index["note"], index["version"], index["ruling"]["player"]) == ("It is a body", "0.1.0", "Player 1")
    assert index["seen"]["Laid"]["tile"] != index["corrections"][-1]["Amend"]["fact"]["Laid"]["tile"]
    assert [tile["options"][0]["chance"] > 0.5 for tile in index["reading"]] == [True, True]
    words = (files["log.txt"] + files["report.json"]).decode()
    assert ("rtsp://cam/live is lost" in words, "hunter2" in words, "Zdzis" in words) == (True, False, False)

    assert [worm["length"] for worm in answer(tableref, "scan", tmp_path / "report.zip")["worms"]] == [2]
    events = answer(tableref, "replay", tmp_path / "report.zip")["events"]
    assert [(each["type"], each["points"]) for each in events] == [("start", 0), ("place", 2)]
    said = tableref("replay", tmp_path / "report.zip")[1].splitlines()
    assert [line.endswith("<- reported") for line in said[:2]] == [False, True]
    assert said[-1].endswith("as a person corrected it) did not recur: it is now red tail laid, for 2 points.")
    evening.tell("undo")
    files, _ = saved(evening.client, evening.tell("reports", event=event), tmp_path / "report.zip")
    assert answer(tableref, "replay", tmp_path / "report.zip")["reported"]["recurred"] is True
    unchanged = {name.replace(".", "_"): content for name, content in files.items()} | {
        "after_jpg": files["before.jpg"]
    }
    (tmp_path / "report.zip").write_bytes(zipped(**unchanged))
    assert "did not recur: that move was not seen" in tableref("replay", tmp_path / "report.zip")[1]

    evening.restart()
    later = evening.tell("reports", event=event)
    assert (later["close_up"], list(later["pictures"])) == (True, ["after.jpg"])


@pytest.mark.slow
def test_a_report_on_a_round_is_counted_again(evening, tmp_path, tableref):
    arena = Arena(2, Style(size=(480, 270), ball_px=22))
    save_field(evening.folder.baskets, with_empty(Field(arena.outlines), arena.empty))
    evening.begin("attackboll", "Ala")
    watch(evening, [Frame(arena.empty, 0)])
    round_ = evening.tell("attackboll/round/start")["attackboll"]["round"]["id"]
    full = arena.still({Basket.MIDDLE: 2}).picture
    watch(evening, (Frame(arena.empty if t < 8 else full, t) for t in range(1, 35)))
    evening.tell("attackboll/round/count", basket="left", count=1)
    files, index = saved(evening.client, evening.tell("reports", event=round_), tmp_path / "round.zip")
    assert set(files) == {"report.json", "before.jpg", "after.jpg", "empty.jpg", "baskets.json", "log.txt"}
    assert (index["ruling"]["counts"]["left"], index["corrections"][-1]["CountSet"]["count"]) == (1, 1)
    assert answer(tableref, "replay", tmp_path / "round.zip")["counts"] == {"left": 0, "middle": 2, "right": 0}
    assert "(left 1, middle 2, right 0) did not recur" in tableref("replay", tmp_path / "round.zip")[1]


def test_a_report_on_a_photo_leaves_out_what_the_camera_wrote_in_it(client, tmp_path, tableref):
    jpeg = encode_jpeg(photo_of(Board.parse("red:>E red:<W"), view=View((320, 200), 60)).picture)
    with_comment = jpeg[:2] + b"\xff\xfe\x00\x0a52N 21E." + jpeg[2:]
    draft = client.post("/api/reports/photo", files={"photo": ("home.jpg", with_comment)}).json()
    files, index = saved(client, draft, tmp_path / "photo.ZIP")
    assert (index["kind"], len(index["reading"]), b"52N" in files["after.jpg"]) == ("photo", 2, False)
    assert len(answer(tableref, "scan", tmp_path / "photo.ZIP")["tiles"]) == 2


def test_a_report_with_no_camera_says_that_there_is_nothing_to_run(client, tmp_path, tableref):
    client.lay(0, 0, "red:>E")
    saved(client, client.tell("reports", event=1), tmp_path / "report.zip")
    for command in ("scan", "replay"):
        status, _, complaint = tableref(command, tmp_path / "report.zip")
        assert (status, "no camera saw" in complaint) == (1, True)
    assert client.post("/api/reports", json={"event": 9}).json()["code"] == "no_such_event"
    assert client.post("/api/reports/0/zip").json()["code"] == "no_such_report"


def test_the_first_format_of_a_report_still_runs(tableref):
    assert [worm["length"] for worm in answer(tableref, "scan", SAMPLE)["worms"]] == [2]


def zipped(method=zipfile.ZIP_DEFLATED, **files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(f"../../{name.replace('_', '.')}", content)
    return packed.getvalue()


INDEX = '{"format": 1, "kind": "photo"}'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"PK, but no more", "no ZIP file"),
        (lambda: zipped(holiday_jpg=b""), "unpack them first"),
        (lambda: zipped(report_json='{"format": 2}'), "newer table-referee"),
        (lambda: zipped(report_json='{"format": 1, "kind": "poem"}'), "wrong at kind"),
        (lambda: zipped(zipfile.ZIP_BZIP2, report_json=INDEX), "unusual way"),
        (lambda: zipped(report_json=b" " * (9 * 2**20)), "larger than 8 MB"),
        (lambda: zipped(report_json=INDEX, after_jpg=b"text"), "not a picture"),
        (
            lambda: zipped(report_json=INDEX, after_jpg=encode_jpeg(np.zeros((9, 9, 3), np.uint8)), set_tiles=b"x"),
            "set",
        ),
    ],
)
def test_a_file_that_is_no_report_is_refused_with_its_cause(tmp_path, tableref, content, cause):
    (tmp_path / "odd.zip").write_bytes(content())
    status, out, _ = tableref("scan", tmp_path / "odd.zip", "--json")
    assert (status, cause in json.loads(out)["error"]) == (1, True)


def test_the_log_rotates_and_keeps_no_secret(tmp_path):
    log = Log(tmp_path)
    for number in range(700):
        file_log.info("%s /phone?token=s3cret in %s %s", number, Path.home() / "games", "x" * 1000)
    log.close()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["referee.log", "referee.log.1"]
    assert max(file.stat().st_size for file in tmp_path.iterdir()) < 1.01 * LARGEST_BYTES
    lines = log.end().splitlines()
    assert (len(lines), f"699 /phone?token=… in {Path('~', 'games')} " in lines[-1]) == (200, True)
