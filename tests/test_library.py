"""`import tableref`, beyond what docs/python.md shows."""

import importlib
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

import tableref
from api.session.game import GameSession
from api.session.table_config import TableConfig
from referee.attackboll.rules import Basket
from referee.players import Player
from referee.robale.facts import Laid, Lifted, TurnEnded
from referee.robale.setup import Setup
from simulator.attackboll.arena import Arena, Style
from simulator.view import View
from tests.stills import photo_of
from vision.pictures import save_picture

REPORT = Path(__file__).parent / "samples" / "report-1.zip"


def test_the_parts_that_the_manual_names_are_there_and_the_library_offers_the_same_classes():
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
    parts = {name: getattr(importlib.import_module(module), name) for module, names in shown.items() for name in names}
    for name in ("Board", "Cell", "Tile", "InputError", "TileSet"):
        assert getattr(tableref, name) is parts[name]


def test_the_library_has_every_name_in_the_manuals_table_and_no_other():
    table = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8").partition("\n## ")[0]
    named = set(re.findall(r"`(\w+)\(", table)) | set(re.findall(r"`([A-Z]\w+)`", table))
    assert named == set(tableref.__all__)
    assert all(callable(getattr(tableref, name)) for name in named)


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
    move = replay.events[-1]
    board = tableref.board_of(replay, before=move.id)
    assert board.place(tableref.Cell(*move.tile.cell), tableref.tile_of(move.tile)).completed[0].length == 2
    assert board == tableref.board_of(replay)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: tableref.scan("nowhere.jpg"), "does not exist"),
        (lambda: tableref.scan(None), "not NoneType"),
        (lambda: tableref.scan(np.zeros((9, 9))), r"float64 of shape \(9, 9\)"),
        (lambda: tableref.board_of({"tiles": []}), "wrong at events"),
        (lambda: tableref.board_of({"events": []}, before=3), "no event 3"),
        (lambda: tableref.tile_of(None), "the tile is wrong"),
        (lambda: tableref.tile_of({"corners": []}), "no worms"),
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


_CELLS = st.builds(tableref.Cell, st.integers(0, 1), st.integers(0, 2))
_TILES = st.sampled_from(["-", "-", "red:>E", "red:<W", "red:>S", "red:EW"]).map(tableref.Tile.parse)
_ALLOWED = st.sampled_from([None, None, None, True])
_FACTS = st.one_of(
    st.builds(Laid, _CELLS, _TILES, unsure=st.booleans(), allowed=_ALLOWED),
    st.builds(Lifted, _CELLS, allowed=_ALLOWED),
    st.builds(TurnEnded, st.none()),
)


@settings(max_examples=150, derandomize=True, deadline=None)
@example(
    [
        Laid(tableref.Cell(0, 2), tableref.Tile()),
        Laid(tableref.Cell(0, 0), tableref.Tile(), allowed=True),
        *[TurnEnded(None)] * 2,
        Laid(tableref.Cell(0, 1), tableref.Tile()),
        Lifted(tableref.Cell(0, 1)),
    ],
    False,
).via("a tile that was allowed to lie apart stays when its neighbour of a later turn is taken back")
@given(st.lists(_FACTS, min_size=8, max_size=40), st.booleans())
def test_the_board_of_a_state_is_the_judges_own_after_any_play(facts, dead_ends_allowed):
    setup = Setup((Player("Ala"), Player("Bo")), dead_ends_allowed=dead_ends_allowed)
    game, boards = GameSession.begin("robale", setup, TableConfig()), {}
    for fact in facts:
        board = dict(game.referee.game.judge.table.board)
        boards[game.write(fact)] = board
    state = game.view().model_dump(mode="json")
    assert tableref.board_of(state) == game.referee.game.judge.table.board
    assert tableref.board_of(state).dead_ends_allowed == dead_ends_allowed
    for event in state["events"]:
        assert dict(tableref.board_of(state, before=event["id"])) == boards[event["id"]]
