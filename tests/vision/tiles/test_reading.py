"""The posterior of a tile, and tiles that are kept and read again together."""

import numpy as np
import pytest

from calibration.tiles.builtin import house_set
from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from simulator.room import Room
from tests.stills import photo_of
from vision.tiles.read.copies import find_copies
from vision.tiles.read.reader import KeptTile
from vision.tiles.scanner import Scanner

ROW = Board.parse("red:>S blue:NS red:>W red:<S")


@pytest.fixture(scope="module")
def row():
    return photo_of(ROW)


@pytest.fixture(params=[True, False], ids=["taught", "untaught"])
def scanner(request):
    return Scanner(house_set() if request.param else None)


def read_together(scanner, tiles, said=None):
    return scanner.fit(
        [KeptTile(tile.features, earlier=tile.tile, said=(said or {}).get(index)) for index, tile in enumerate(tiles)]
    )


def words(tiles):
    return [str(tile.tile) for tile in tiles]


def test_a_reading_is_a_distribution_that_turns_with_its_tile(scanner, row):
    tile = scanner.scan(row.picture).board[Cell(0, 0)].renorthed(1)
    chances = [option.probability for option in tile.reading.options]
    assert (tile.reading.options[0].tile, chances[0]) == (Tile.parse("red:>W"), tile.confidence)
    assert chances == sorted(chances, reverse=True)
    assert 0.85 < sum(chances) <= tile.reading.tile_probability + 1e-6
    assert words(read_together(scanner, [tile])) == ["red:>W"]


def test_a_probe_tells_a_tile_from_the_table_beside_it(scanner, row):
    tile = row.corners[Cell(0, 0)]
    on, beside = scanner.probe(row.picture, [tile + 4, tile + (tile[3] - tile[0]) * 1.03], least=0.1)
    assert on.reading.tile_probability > 0.9
    assert beside is None


def test_a_correction_holds_for_every_copy_until_it_is_taken_back(scanner, row):
    tiles = list(scanner.scan(row.picture).board.values())
    corrected = read_together(scanner, tiles, {0: Tile.parse("red:<S")})
    assert words(corrected) == ["red:<S", "blue:NS", "red:<W", "red:<S"]
    assert corrected[0].confidence == pytest.approx(1)
    assert words(read_together(scanner, corrected)) == ["red:>S", "blue:NS", "red:>W", "red:<S"]


def test_the_copies_of_a_tile_are_found_with_their_turns(scanner, row):
    board = scanner.scan(row.picture).board
    assert find_copies([tile.features for tile in board.values()]) == [(0, 0), (1, 0), (0, 1), (3, 0)]


def test_naming_a_colour_renames_every_fragment_of_it_until_it_is_taken_back(row):
    scanner = Scanner()
    tiles = list(scanner.scan(row.picture).board.values())
    assert words(read_together(scanner, tiles, {0: Tile.parse("pink:>S")})) == [
        "pink:>S",
        "blue:NS",
        "pink:>W",
        "pink:<S",
    ]
    assert set(scanner.species) == {"pink", "blue"}
    assert words(read_together(scanner, tiles)) == words(tiles)
    assert set(scanner.species) == {"red", "blue"}


def test_tiles_seen_under_different_lamps_are_of_the_same_species(row):
    scanner, later = Scanner(), photo_of(ROW, room=Room(exposure=0.6, cast=(0.65, 0.95, 1.15)))
    tiles = [tile for photo in (row, later) for tile in scanner.probe(photo.picture, list(photo.corners.values()))]
    assert words(read_together(scanner, tiles)) == 2 * ["red:>S", "blue:NS", "red:>W", "red:<S"]
    assert np.all([not tile.unsure for tile in read_together(scanner, tiles)])
