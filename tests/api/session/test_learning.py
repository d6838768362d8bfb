"""The box teaches itself: what a game has shown becomes the user's set."""

from dataclasses import replace

import numpy as np
import pytest

from api.session.folder import DataFolder
from api.session.preferences import Preferences
from api.session.sitting import Sitting
from calibration.tiles.builtin import house_set
from simulator.art import house_art
from simulator.deck import deck, legal_board
from simulator.film.stage import Stage

pytestmark = pytest.mark.slow


def played(folder, tiles):
    """Gives the upright tiles of the board."""
    stage = Stage(house_art())
    board = dict(legal_board(deck(stage.art.species), tiles, np.random.default_rng(0), reach=(2, 3)).items())
    stage.script.set_board(board)
    sitting = Sitting.begin("robale", stage.setup, Preferences(folder).equipment())
    *frames, last = stage.film().frames()
    for frame in frames:
        sitting.see(frame)
    sitting.referee.end_game()
    sitting.see(last)
    return {tile.upright() for tile in board.values()}


def designs(folder):
    tile_set = Preferences(folder).tile_set
    return tile_set and {design.tile.upright() for design in tile_set.designs}


def test_the_second_evening_is_taught_unless_the_first_was_too_short(tmp_path):
    folder = DataFolder(tmp_path)
    played(folder, 6)
    assert designs(folder) is None
    assert played(folder, 24) == designs(folder)


def test_a_taught_set_learns_the_designs_that_it_lacks_and_one_put_aside_is_left_alone(tmp_path):
    folder, whole = DataFolder(tmp_path), house_set()
    half = replace(whole, designs=whole.designs[::2])
    Preferences(folder).keep_taught(half)
    Preferences(folder).choose_set("none")
    before = folder.tile_set.read_bytes()
    played(folder, 24)
    assert folder.tile_set.read_bytes() == before
    Preferences(folder).choose_set("taught")
    known = designs(folder)
    assert played(folder, 24) | known == designs(folder) != known
