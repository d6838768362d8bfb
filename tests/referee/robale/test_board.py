import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.errors import InputError
from referee.robale.board import Board
from referee.robale.tiles import Cell, Side, Tile
from referee.robale.violations import Edge
from tests.referee.robale import obvious


def test_one_tile_can_complete_two_worms():
    board = Board.parse("red:>E  .  red:<W\n .  blue:>N  .")
    assert [worm.length for worm in board.place(Cell(0, 1), Tile.parse("red:EW+blue:<S")).completed] == [3, 2]


def test_a_worm_that_passes_through_a_tile_twice_scores_both_fragments():
    board = Board.parse(
        """
        .     r:ES       r:SW
        r:>E  r:EW+r:NS  r:NW
        .     r:<N       .
        """
    )
    (worm,) = board.worms()
    assert worm.cells == ((1, 0), (1, 1), (1, 2), (0, 2), (0, 1), (1, 1), (2, 1))


def test_a_ring_is_legal_and_scores_nothing():
    placement = Board.parse("r:ES r:SW\nr:NE .").place(Cell(1, 1), Tile.parse("r:NW"))
    assert placement.is_legal
    assert not placement.completed


@pytest.mark.parametrize(
    ("lying", "laid", "kind", "reason"),
    [
        ("red:>E", "blue:<W", "colour_mismatch", "the blue worm meets a red one"),
        ("orange:>E", "blue:<W", "colour_mismatch", "the blue worm meets an orange one"),
        ("red:>E", "-", "dead_end", "the red worm runs into a blank edge"),
        ("-", "red:EW", "dead_end", "the red worm runs into a blank edge"),
        ("red:>E", "red:>W", "two_heads", "the red worm has two heads"),
        ("red:<E", "red:<W", "two_tails", "the red worm has two tails"),
    ],
)
def test_a_violation_names_its_edge_and_its_reason(lying, laid, kind, reason):
    (violation,) = Board.parse(lying).check(Cell(0, 1), Tile.parse(laid)).violations
    assert (violation.kind, violation.reason, violation.edge) == (kind, reason, Edge(Cell(0, 1), Side.W))


def test_a_corner_is_not_a_touch_and_two_blank_edges_may_meet():
    board = Board.parse("-")
    assert [each.kind for each in board.check(Cell(1, 1), Tile()).violations] == ["not_touching"]
    assert board.is_legal(Cell(0, 1), Tile())


def test_a_house_rule_allows_dead_ends_and_nothing_else():
    board = Board.parse("red:>E", dead_ends_allowed=True)
    assert board.is_legal(Cell(0, 1), Tile())
    assert not board.is_legal(Cell(0, 1), Tile.parse("blue:EW"))


def test_a_cell_holds_one_tile():
    board = Board.parse("-")
    assert not board.is_legal(Cell(0, 0), Tile())
    with pytest.raises(InputError, match="already holds"):
        board.place(Cell(0, 0), Tile())


@given(obvious.any_boards())
def test_a_whole_board_is_judged_as_the_obvious_judge_does(tiles):
    board = Board(tiles)
    found = [(each.kind, sorted(each.cells)) for each in board.violations()]
    assert sorted(each for each in found if each[0] != "not_touching") == obvious.faults(tiles)
    assert sum(kind == "not_touching" for kind, _ in found) == len(obvious.merged(list(tiles), obvious.facing)) - 1
    lengths = sorted(sorted(cell for cell, _ in worm) for worm in obvious.worms(tiles))
    assert sorted(sorted(worm.cells) for worm in board.worms()) == lengths


@given(obvious.any_boards(), st.integers(1, 3))
def test_turning_the_table_changes_nothing(tiles, quarters):
    board, turned = Board(tiles), Board(tiles).turned(quarters)
    assert sorted(each.kind for each in turned.violations()) == sorted(each.kind for each in board.violations())
    expected = sorted(tuple(cell.turned(quarters) for cell in worm.cells) for worm in board.worms())
    assert sorted(worm.cells for worm in turned.worms()) == expected


@given(obvious.any_boards(), obvious.RANDOMS)
def test_every_order_of_play_completes_each_worm_once(tiles, rng):
    board = Board()
    order = rng.sample(sorted(tiles), len(tiles))
    completed = [worm.cells for cell in order for worm in board.place(cell, tiles[cell]).completed]
    assert sorted(completed) == sorted(worm.cells for worm in Board(tiles).worms())


@given(obvious.RANDOMS)
def test_a_placement_lists_every_reason_that_the_obvious_judge_finds(rng):
    tiles = {Cell(0, 0): obvious.random_tile(rng)}
    for _ in range(8):
        tiles.update([obvious.legal_move(rng, tiles)])
    board = Board(tiles)
    for cell in [*rng.sample(board.frontier(), 4), Cell(20, 20)]:
        tile = rng.choice([obvious.random_tile(rng), obvious.fitting_tile(rng, tiles, cell)])
        assert {each.kind for each in board.check(cell, tile).violations} == obvious.fouls_of(tiles, cell, tile)
    assert board == tiles


@given(obvious.any_boards())
def test_the_notation_reads_back(tiles):
    top, left = min(cell.row for cell in tiles), min(cell.column for cell in tiles)
    assert Board.parse(str(Board(tiles))) == {Cell(r - top, c - left): tile for (r, c), tile in tiles.items()}


@given(st.text() | st.text("rb:+<>NESW.- \n"))
def test_any_text_is_a_board_or_gets_a_message(text):
    try:
        board = Board.parse(text)
    except InputError as error:
        assert str(error)
    else:
        assert sorted(Board.parse(str(board)).values()) == sorted(board.values())
