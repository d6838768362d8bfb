"""Open worms, and where a tile fits."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.robale.board import Board
from referee.robale.hints import legal_places, turn_to_fit
from referee.robale.open_worms import open_worms
from referee.robale.tiles import Cell, Kind, Tile
from simulator.deck import deck, legal_board


def described(text):
    return [(worm.species, worm.length, worm.needs) for worm in open_worms(Board.parse(text))]


@pytest.mark.parametrize(
    ("board", "worms"),
    [
        ("red:>E red:EW+blue:NS red:WS", [("red", 3, Kind.TAIL), ("blue", 1, None)]),
        ("red:EW red:<W", [("red", 2, Kind.HEAD)]),
        ("red:>E red:<W", []),
        ("red:>E red:>W", []),
        ("red:ES red:WS\nred:NE red:NW", []),
        ("red:>E red:EW blue:>S", [("blue", 1, Kind.TAIL)]),
        ("red:>S .\nred:NE red:WE+red:NS\n. red:NE", [("red", 3, Kind.TAIL), ("red", 2, None)]),
    ],
    ids=["longest first", "a tail", "complete", "two heads", "a ring", "run into a blank edge", "crossing itself"],
)
def test_open_worms_are_those_that_can_still_be_finished(board, worms):
    assert described(board) == worms


@settings(max_examples=15)
@given(st.integers(0, 10_000))
def test_every_fragment_of_a_legal_board_is_in_one_worm_or_in_a_ring(seed):
    board = legal_board(deck(["red", "blue"]), 14, np.random.default_rng(seed))
    worms = [*open_worms(board), *board.worms()]
    fragments = [fragment for tile in board.values() for fragment in tile.fragments]
    in_rings = len(fragments) - sum(worm.length for worm in worms)
    assert in_rings == 0 or (in_rings >= 4 and in_rings % 2 == 0)
    ends = 2 * len(board.worms()) + sum(worm.needs is not None for worm in open_worms(board))
    assert ends == sum(fragment.kind is not Kind.BODY for fragment in fragments)


@pytest.mark.parametrize(
    ("tile", "quarters"), [("red:<W", 0), ("red:<S", 1), ("red:<E", 2), ("red:<N", 3), ("red:>N", None)]
)
def test_a_tile_is_turned_to_fit(tile, quarters):
    assert turn_to_fit(Board.parse("red:>E"), Cell(0, 1), Tile.parse(tile)) == quarters


def test_legal_places_count_every_turn_of_the_tile():
    board = Board.parse("red:>E")
    assert legal_places(board, Tile.parse("blue:<N")) == [(-1, 0), (0, -1), (1, 0)]
    assert legal_places(board, Tile.parse("red:NS+blue:EW")) == [(0, 1)]
