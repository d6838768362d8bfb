import numpy as np
import pytest

from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from vision.following.vouching import vouched
from vision.tiles.seen import Option, Reading, SeenTile


def seen(tile, chance, *rivals):
    options = (Option(tile, None, None, chance), *(Option(Tile.parse(text), None, None, p) for text, p in rivals))
    return SeenTile(np.zeros((4, 2)), tile, chance, chance < 0.85, reading=Reading(options))


def mended(text, doubts, *, copies=None, unchecked=(), dead_ends_allowed=False):
    """`doubts` has the chance of a cell's reading, and its rivals. All others are beyond doubt."""
    tiles = {cell: seen(tile, *doubts.get(cell, (0.999,))) for cell, tile in Board.parse(text).items()}
    checked = {cell: each.tile for cell, each in tiles.items() if cell not in unchecked}
    board = Board(checked, dead_ends_allowed=dead_ends_allowed)
    return vouched(tiles, board, lambda cell: copies if cell in (copies or ()) else {cell: 0})


def test_the_doubtful_end_of_a_two_headed_worm_that_is_left_lying_is_its_tail():
    (tail,) = mended("red:>E red:EW red:>W", {(0, 2): (0.7, ("red:<W", 0.2))}).values()
    assert (str(tail.tile), tail.unsure) == ("red:<W", False)
    assert tail.confidence < 0.98


@pytest.mark.parametrize("chance", [0.985, 1.0])
def test_one_foul_does_not_explain_away_a_reading_that_is_beyond_doubt(chance):
    assert not mended("red:>E blue:<W", {(0, 1): (chance, ("red:<W", 1 - chance))})


def test_a_tile_that_was_only_just_laid_is_not_vouched_for():
    assert not mended("red:>E red:>W", {(0, 1): (0.6, ("red:<W", 0.4))}, unchecked=[(0, 1)])


def test_a_design_whose_copies_clash_alike_is_read_anew_the_newest_copy_too():
    text = """
        red:>E  blue:<W
        red:>E  blue:<W
        .       blue:<S
    """
    copies = {Cell(0, 1): 0, Cell(1, 1): 0, Cell(2, 1): 3}
    now = mended(text, dict.fromkeys(copies, (0.99,)), copies=copies, unchecked=[(2, 1)])
    assert [str(now[cell].tile) for cell in sorted(now)] == ["red:<W", "red:<W", "red:<S"]


@pytest.mark.parametrize("allowed", [False, True])
def test_a_dead_end_is_no_evidence_where_the_house_allows_them(allowed):
    now = mended("red:>E blue:NS", {(0, 1): (0.6, ("blue:NS+red:<W", 0.3))}, dead_ends_allowed=allowed)
    assert bool(now) != allowed


def test_no_copy_of_a_tile_that_a_person_has_named_is_read_anew():
    text = """
        red:>E  blue:<W
        blue:>E blue:<W
    """
    copies, doubtful = {Cell(0, 1): 0, Cell(1, 1): 0}, {(0, 1): (0.8, ("red:<W", 0.2))}
    assert mended(text, doubtful | {(1, 1): (0.99,)}, copies=copies)
    assert not mended(text, doubtful | {(1, 1): (1.0,)}, copies=copies)


def test_a_colour_that_the_nets_did_not_think_of_is_found_for_a_tile_that_could_only_be_asked_about():
    (now,) = mended("red:>E blue:<W", {(0, 1): (0.97,)}).values()
    assert str(now.tile) == "red:<W"
