import json

import cv2
import pytest
from PIL import Image

from calibration.baskets.field import save_field
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Play, Throw
from vision.balls.field import Field
from vision.pictures import load_picture, save_picture
from vision.sources.recording import Recorder

STYLE = Style(size=(480, 270), ball_px=22)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder, arena = tmp_path_factory.mktemp("Zażółć"), Arena(2, STYLE)
    save_field(folder / "baskets.json", Field(arena.outlines))
    save_picture(folder / "empty.png", arena.empty)
    save_picture(folder / "five.png", arena.still({Basket.LEFT: 3, Basket.MIDDLE: 2}, red=1).picture)
    save_picture(folder / "many.png", arena.still(dict.fromkeys(Basket, 5)).picture)
    return folder


def count(tableref, table, *arguments, empty="empty.png"):
    return tableref("count", *arguments, "--baskets", table / "baskets.json", "--empty", table / empty)


def test_each_picture_gets_a_line_and_a_bad_one_does_not_stop_the_rest(tableref, table):
    status, out, _ = count(tableref, table, table / "missing.png", table / "five.png", "--json")
    bad, good = map(json.loads, out.splitlines())
    assert (status, list(bad)) == (1, ["error"])
    assert (good["counts"], good["points"], len(good["balls"])) == ({"left": 3, "middle": 2, "right": 0}, 14, 5)


def test_the_baskets_are_found_in_the_empty_picture_and_the_count_is_drawn(tableref, table, tmp_path):
    status, out, _ = tableref("count", table / "five.png", "--empty", table / "empty.png", "--draw", tmp_path / "new")
    assert (status, "14 points" in out) == (0, True)
    assert (cv2.absdiff(load_picture(tmp_path / "new" / "five.jpg"), load_picture(table / "five.png")) > 80).sum() > 500


def test_a_drawing_overwrites_neither_its_photo_nor_another_drawing(tableref, table, tmp_path):
    photo = tmp_path / "five.jpg"
    save_picture(photo, load_picture(table / "five.png"))
    before = photo.read_bytes()
    assert count(tableref, table, photo, table / "five.png", "--draw", tmp_path)[0] == 0
    assert {path.name for path in tmp_path.iterdir()} == {"five.jpg", "five-2.jpg", "five-3.jpg"}
    assert photo.read_bytes() == before


def test_more_than_twelve_balls_are_counted_and_remarked_on(tableref, table):
    answer = json.loads(count(tableref, table, table / "many.png", "--json")[1])
    assert (answer["points"], [doubt["code"] for doubt in answer["doubts"]]) == (40, ["too_many_balls"])


def test_an_empty_picture_with_balls_in_it_is_named_and_makes_their_baskets_unsure(tableref, table):
    answer = json.loads(count(tableref, table, table / "five.png", "--json", empty="five.png")[1])
    assert [doubt["code"] for doubt in answer["doubts"]] == ["balls_in_empty_picture"]
    assert answer["ranges"] == {"left": [0, 3], "middle": [0, 2], "right": [0, 0]}


@pytest.mark.parametrize(("ball", "cause"), [("left", "such as 320,240"), ("nan,1", "such as"), ("9000,1", "no pixel")])
def test_a_bad_click_is_named(tableref, table, ball, cause):
    status, _, err = count(tableref, table, table / "five.png", "--ball", ball)
    assert (status, cause in err) == (1, True)


@pytest.mark.slow
def test_a_filmed_round_is_replayed_and_a_late_start_is_refused(tableref, table, tmp_path):
    throws = (Throw(3, Basket.MIDDLE), Throw(12, Basket.LEFT), Throw(22, Basket.RIGHT))
    with Recorder(tmp_path / "round.mkv", fps=10, patient=True) as recorder:
        for frame in RoundFilm(Arena(2, STYLE), Play(throws, length_s=23), fps=10).frames():
            recorder.write(frame)
    replay = ("replay", tmp_path / "round.mkv", "--game", "attackboll", "--baskets", table / "baskets.json")
    status, out, _ = tableref(*replay, "--start", 1, "--json", "--draw", tmp_path / "drawn.mp4")
    answer = json.loads(out)
    assert (status, answer["counts"], answer["unsure"]) == (0, {"left": 1, "middle": 1, "right": 0}, [])
    assert cv2.VideoCapture(str(tmp_path / "drawn.mp4")).get(cv2.CAP_PROP_FRAME_COUNT) > 100
    status, _, err = tableref(*replay, "--start", 8)
    assert (status, "leaves only 15.0 s" in err) == (1, True)


def test_a_folders_avif_photos_are_counted(tableref, table, tmp_path):
    Image.open(table / "five.png").save(tmp_path / "five.avif", quality=95)
    status, out, _ = count(tableref, table, tmp_path, "--json")
    assert (status, json.loads(out)["counts"]) == (0, {"left": 3, "middle": 2, "right": 0})
