"""`teach`, `scan` and `deck`, as they are typed."""

import json

import pytest
from PIL import Image

from calibration.tiles.setfile import load_set
from referee.robale.board import Board
from tests.stills import photo_of
from vision.pictures import load_picture, save_picture

BOARD = Board.parse("red:>E red:EW red:<W \n blue:>E green:<W .")


@pytest.fixture
def table(tmp_path, monkeypatch):
    """A folder with a photo of `BOARD` and its labels."""
    monkeypatch.chdir(tmp_path)
    photo = photo_of(BOARD)
    save_picture(tmp_path / "board.jpg", photo.picture)
    tiles = [
        {
            "at": corners.mean(axis=0).tolist(),
            "north": corners[:2].mean(axis=0).tolist(),
            "design": f"t{number}",
            "turn": number % 4,
            "fragments": [
                {"species": each.species, "kind": each.kind, "sides": [side.name for side in each.sides]}
                for each in BOARD[cell].fragments
            ],
        }
        for number, (cell, corners) in enumerate(photo.corners.items())
    ]
    (tmp_path / "labels.json").write_text(json.dumps({"pictures": [{"tiles": tiles}]}))
    return tmp_path


def test_teach_then_scan_gives_designs_turns_worms_and_faults(table, tableref):
    assert tableref("teach", "board.jpg", "--labels", "labels.json", "--out", "box")[0] == 0
    status, out, _ = tableref("scan", "board.jpg", "--set", "box", "--json")
    answer = json.loads(out)
    assert status == 0
    assert [(tile["design"], tile["turn"]) for tile in answer["tiles"]] == [(f"t{n}", n % 4) for n in range(5)]
    assert answer["worms"] == [{"species": "red", "length": 3, "cells": [[0, 0], [0, 1], [0, 2]]}]
    assert [each["kind"] for each in answer["violations"]] == ["colour_mismatch"]


def test_teach_with_no_labels_writes_a_sheet_and_can_be_corrected(table, tableref):
    status, out, _ = tableref("teach", "board.jpg", "--out", "box")
    assert (status, "5 designs" in out) == (0, True)
    assert load_picture(table / "box.sheet.png").shape[1] > 1000
    assert tableref("teach", "--out", "box", "--rename", "green=blue")[0] == 0
    assert "2 complete worms, no faults" in tableref("scan", "board.jpg", "--set", "box")[1]
    status, _, complaint = tableref("teach", "--out", "box", "--correct", "d01=pink:NS")
    assert (status, "pink is a new species" in complaint) == (0, True)
    assert "pink:NS" in tableref("scan", "board.jpg", "--set", "box")[1]


def test_scan_tells_a_person_the_board_and_draws_it_without_overwriting_the_photo(table, tableref):
    before = (table / "board.jpg").read_bytes()
    out = tableref("scan", "board.jpg", "--draw", ".")[1]
    assert all(words in out for words in ("5 tiles", "red:EW", "Worm: red, 3 points", "Fault at row 1, column 0"))
    assert (table / "board.jpg").read_bytes() == before
    assert (load_picture(table / "board-2.jpg") != load_picture(table / "board.jpg")).any()


def test_one_bad_photo_does_not_stop_the_rest(table, tableref):
    (table / "empty.jpg").touch()
    status, out, _ = tableref("scan", "empty.jpg", "board.jpg", "gone.jpg", "--set", "printed", "--json")
    first, second, third = map(json.loads, out.splitlines())
    assert (status, len(second["tiles"])) == (1, 5)
    assert ("is empty" in first["error"], "does not exist" in third["error"]) == (True, True)


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.encode("utf-16"),
        lambda text: b"\xef\xbb\xbf" + text.replace(", ", ",\r\n").encode(),
        lambda text: text.replace('"at"', '"At"').replace("head", "HEAD").replace('"E"', '"east"').encode(),
        lambda text: text.replace('"turn": 1', '"turn": "1"').replace('["E", "W"]', '"EW"').encode(),
        lambda text: text.replace('"red", "kind": "tail"', '"Red ", "kind": "tail"').encode(),
    ],
)
def test_labels_as_people_save_them_give_the_same_set(table, tableref, respell):
    (table / "other.json").write_bytes(respell((table / "labels.json").read_text()))
    tableref("teach", "board.jpg", "--labels", "labels.json", "--out", "clean")
    tableref("teach", "board.jpg", "--labels", "other.json", "--out", "other")
    assert (table / "other").read_bytes() == (table / "clean").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("scan board.jpg --set gone", "the set gone does not exist"),
        ("scan board.jpg --set labels.json", "not a tile set"),
        ("scan board.jpg --draw labels.json", "give --draw a folder"),
        ("teach board.jpg --labels gone.json --out box", "does not exist"),
        ("teach board.jpg --labels board.jpg --out box", "not UTF-8"),
        ("teach board.jpg board.jpg --labels labels.json --out box", "describes 1 pictures, but 2 were given"),
        ("teach board.jpg --out board.jpg", "would be overwritten"),
        ("teach board.jpg --out labels.json", "would be overwritten"),
        ("deck --out deck.png", "name it deck.pdf"),
        ("teach labels.json --out box", "not a picture"),
        ("teach --out box", "nothing to teach"),
        ("deck --paper a3", "choose a4 or letter"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(table, tableref, arguments, words):
    status, _, error = tableref(*arguments.split())
    assert (status, len(error.splitlines())) == (1, 1)
    assert words in error
    assert not (table / "box").exists()


@pytest.mark.slow
def test_deck_writes_a_pdf(table, tableref):
    assert tableref("deck", "--out", "deck.pdf", "--paper", "Letter")[0] == 0
    assert (table / "deck.pdf").read_bytes().startswith(b"%PDF")


def test_a_folders_avif_photos_are_taught_from(table, tableref):
    (table / "photos").mkdir()
    Image.open("board.jpg").save("photos/board.avif", quality=95)
    assert tableref("teach", "photos", "--labels", "labels.json", "--out", "box")[0] == 0
    assert len(load_set(table / "box").designs) == len(BOARD)
