"""`import tableref`, beyond what docs/python.md shows."""

import importlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tableref
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, Style
from simulator.view import View
from tests.stills import photo_of
from vision.pictures import save_picture

REPORT = Path(__file__).parent / "samples" / "report-1.zip"


def test_what_the_first_release_showed_is_still_there():
    shown = {
        "referee.robale.board": ["Board"],
        "referee.robale.tiles": ["Cell", "Tile"],
        "referee.errors": ["InputError"],
        "vision.pictures": ["load_picture"],
        "vision.tiles.scanner": ["Scanner"],
        "vision.tiles.tileset": ["TileSet"],
        "calibration.tiles.teaching": ["teach_unlabelled"],
        "calibration.tiles.setfile": ["save_set", "load_set"],
    }
    for module, names in shown.items():
        for name in names:
            old = getattr(importlib.import_module(module), name)
            assert getattr(tableref, name, old) is old


def test_a_set_is_taught_from_a_file_saved_and_used_on_a_pillow_image(tmp_path):
    board = tableref.Board.parse("red:>E red:<W")
    save_picture(tmp_path / "żuk.png", photo_of(board, view=View((320, 200), 60)).picture)
    tableref.teach([str(tmp_path / "żuk.png")], out=tmp_path / "box.tiles")
    with Image.open(tmp_path / "żuk.png") as image:
        scan = tableref.scan(image, tmp_path / "box.tiles")
    assert {cell: seen.tile for cell, seen in scan.board.items() if seen.design} == dict(board)


def test_balls_are_counted():
    arena = Arena(2, Style(size=(480, 270), ball_px=22))
    counted = tableref.count(arena.still({Basket.LEFT: 3, Basket.MIDDLE: 2}).picture, empty=arena.empty)
    assert (counted.counts["left"], counted.points) == (3, 14)


@pytest.mark.slow
def test_a_report_is_scanned_and_replayed_with_its_calls():
    assert len(tableref.scan(REPORT).board) == 2
    replay = tableref.replay(REPORT)
    assert [call.text for call in replay.calls if call.type == "worm"] == ["Player 1 scores 2! The red worm is whole."]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: tableref.scan("nowhere.jpg"), "does not exist"),
        (lambda: tableref.scan(None), "not NoneType"),
        (lambda: tableref.scan(np.zeros((9, 9))), r"float64 of shape \(9, 9\)"),
        (lambda: tableref.teach([]), "no tiles"),
        (lambda: tableref.count("a.jpg"), "as `baskets`"),
        (lambda: tableref.replay("a.mp4", "chess"), "cannot be replayed"),
        (lambda: tableref.replay("a.mp4", players="Ala"), "list of names"),
        (lambda: tableref.replay("a.mp4", players=["Ala"]), "2 to 4 players"),
    ],
)
def test_a_mistake_is_an_input_error_that_names_it(mistake, cause):
    with pytest.raises(tableref.InputError, match=cause):
        mistake()
