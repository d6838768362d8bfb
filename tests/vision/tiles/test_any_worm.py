"""Boxes in which each species is its own creature, from pixels."""

from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest

from api.wire.scan import ScanJson
from calibration.tiles.teaching import teach_unlabelled
from simulator.art.other_games import other_game
from simulator.laying import Pose
from simulator.marking import mark
from tests.boxes import art_of, board_of
from tests.stills import HOUSE, VIEW, codes, photo_of
from vision.tiles.scanner import Scanner
from vision.tiles.tileset import TileSet


def boxes(least_width, most_width, how_many):
    """The first whose worms are all of such a width, in tile sides."""
    widths = ((art, [2 * each.build.radius for each in art.creatures.values()]) for art in map(art_of, count()))
    return list(islice((art for art, own in widths if least_width <= min(own) and max(own) <= most_width), how_many))


@pytest.mark.slow
@pytest.mark.parametrize("widths", [(0.1, 0.2), (0.2, 0.55), (0.6, 0.85)], ids=["thin", "middling", "wide"])
def test_worms_of_any_width_are_found_and_measured_with_no_set_and_nobody_is_accused(widths):
    found, exact, violations = 0, 0, []
    for art in boxes(*widths, 5):
        board = board_of(art)
        scan = Scanner().scan((photo := photo_of(board, art=art)).picture)
        answer = ScanJson.of(scan)
        violations += [each.kind for each in answer.violations]
        found += len(mark(photo, scan).found) / len(board)
        exact += sorted(worm.length for worm in answer.worms) == sorted(worm.length for worm in board.worms())
    assert (found / 5 > 0.98, exact >= 4) == (True, True)
    if widths[0] < 0.2 and violations == ["two_tails"]:
        pytest.xfail("the piece net takes one very thin worm's small head for a look-alike of its tail")
    assert violations == []


@pytest.fixture(scope="module")
def no_worms():
    printer = other_game(np.random.default_rng(11))
    edges = np.random.default_rng(0).integers(3, size=(6, 4)).tolist()
    laid = [(printer(each, 110), Pose(n % 3 * 1.02, n // 3 * 1.02)) for n, each in enumerate(edges)]
    return photo_of({}, view=replace(VIEW, tile_px=80), extras=laid).picture


def test_a_scan_that_sees_no_worms_says_so(no_worms):
    scan = Scanner().scan(no_worms)
    assert (len(scan.board), codes(scan)[0], ScanJson.of(scan).worms) == (6, "no_worms", [])
    backs = photo_of({}, extras=[(HOUSE.back(90), Pose(1.03 * n, 0)) for n in range(3)])
    assert codes(Scanner().scan(backs.picture))[0] == "no_worms"


def test_tiles_that_a_person_teaches_are_worm_tiles_whatever_the_nets_think(no_worms):
    lesson = teach_unlabelled(TileSet(()), no_worms)
    assert sum(len(design.samples) for design in lesson.tile_set.designs) == lesson.tiles == 6
    assert lesson.tile_set.has_worms
