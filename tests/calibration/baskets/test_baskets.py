import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.baskets.checks import balls_in_empty, checked_outline, with_empty
from calibration.baskets.cushions import load_area
from calibration.baskets.field import load_field, save_field
from calibration.baskets.proposal import propose_baskets
from referee.attackboll.rules import Basket
from referee.errors import InputError
from simulator.attackboll.arena import Arena, Style
from vision.balls.colours import RED
from vision.balls.field import Field, Sample

SAMPLES = Path(__file__).parents[2] / "samples"
SMALL = Style(size=(480, 270), ball_px=22)


def square(left, side=60):
    return [[left, 50], [left + side, 50], [left + side, 50 + side], [left, 50 + side]]


def written(tmp_path, encoding="utf-8", **changes):
    path = tmp_path / "baskets.json"
    baskets = {"left": square(20), "middle": square(120), "right": square(220)} | changes.pop("baskets", {})
    path.write_text(json.dumps({"baskets": baskets, **changes}), encoding=encoding)
    return path


@pytest.mark.parametrize(
    "changes", [{}, {"squareness": 10, "oblong": 1.4}, {"holes": True}, {"printed": False}, {"pits": True}]
)
def test_the_three_baskets_are_proposed(changes):
    arena = Arena(1, replace(SMALL, **changes))
    for basket, outline in propose_baskets(arena.empty).items():
        assert (
            np.abs(
                np.subtract(*(cv2.boundingRect(each.astype(np.int32)) for each in (outline, arena.outlines[basket])))
            ).max()
            < 16
        )


def test_a_bare_table_has_no_baskets():
    assert propose_baskets(Arena(1, replace(SMALL, printed=False)).empty[:80]) is None


def test_a_saved_field_comes_back(tmp_path):
    arena = Arena(1, SMALL)
    save_field(
        tmp_path / "f.json", with_empty(Field(arena.outlines, sample=Sample(RED, 21.5), holes=True), arena.empty)
    )
    field = load_field(tmp_path / "f.json")
    assert (field.size, field.sample, field.holes) == ((480, 270), Sample(RED, 21.5), True)
    assert np.allclose(field.outlines[Basket.RIGHT], arena.outlines[Basket.RIGHT], atol=0.1)
    assert cv2.absdiff(field.empty, arena.empty).mean() < 4


def test_files_of_the_first_format_still_load():
    field = load_field(SAMPLES / "baskets-1.json")
    assert (field.empty.shape, field.sample.width, field.holes) == ((90, 200, 3), 14, False)
    assert load_area(SAMPLES / "cushions-1.json").shape == (4, 2)


def test_a_file_as_a_person_writes_it(tmp_path):
    as_text = [[str(x), str(y)] for x, y in square(20)]
    path = tmp_path / "b.json"
    path.write_text(json.dumps({"Baskets": {"LEFT": as_text, "Middle": square(120), "right": square(220)}}), "utf-16")
    assert load_field(path).outlines[Basket.LEFT].tolist() == square(20)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"baskets": {"middle": square(50)}}, "left and middle baskets overlap"),
        ({"baskets": {"left": [[0.1, 0.1], [0.3, 0.1], [0.2, 0.4]]}}, "only 0 px wide"),
        ({"baskets": {"left": [[1, 1], [9, 9]]}}, "baskets.left"),
        ({"baskets": {"right": None}}, "baskets.right"),
        ({"format": 2}, "newer"),
        ({"empty": "not a picture"}, "damaged picture"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, changes, cause):
    with pytest.raises(InputError, match=cause):
        load_field(written(tmp_path, **changes))


def test_outlines_from_another_picture_size(tmp_path):
    def fitted(width, height, **changes):
        return load_field(written(tmp_path, **changes)).fitted_to(np.zeros((height, width, 3), np.uint8))

    assert fitted(640, 360, size=[320, 180]).outlines[Basket.LEFT].tolist() == (2 * np.array(square(20))).tolist()
    with pytest.raises(InputError, match="another shape"):
        fitted(640, 480, size=[320, 180])
    with pytest.raises(InputError, match="right basket lies outside the 200×120 picture"):
        fitted(200, 120)


def test_corners_clicked_out_of_order_still_enclose_the_basket():
    outline = checked_outline([(0, 0), (60, 60), (60, 0), (0, 60)], "left")
    assert cv2.contourArea(outline.astype(np.float32)) == 3600


def test_balls_in_the_empty_picture_are_noticed():
    arena = Arena(2, replace(SMALL, printed=False))
    pictures = (arena.empty, arena.still({Basket.LEFT: 3}).picture)
    assert [balls_in_empty(Field(arena.outlines, empty=each))[Basket.LEFT] for each in pictures] == [0, 3]
