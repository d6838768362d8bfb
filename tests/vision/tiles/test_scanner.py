"""From pixels to a board, on simulated photos."""

import re
from dataclasses import replace

import cv2
import numpy as np
import pytest

from api.wire.scan import ScanJson
from calibration.tiles.builtin import house_set, set_from_art
from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from simulator.art import random_art
from simulator.deck import deck, legal_board
from simulator.laying import Pose, stand_pawn
from simulator.marking import mark
from simulator.room import Room
from simulator.tables import TABLES
from simulator.view import View
from tests.stills import HOUSE, VIEW, codes, photo_of, some_board
from vision.tiles.scanner import Scanner

BOTH_WAYS = pytest.mark.parametrize("taught", [True, False], ids=["taught", "untaught"])
HARD = {
    "steep": {"view": replace(VIEW, tilt_deg=55, tile_px=74)},
    "small tiles": {"view": replace(VIEW, tile_px=41)},
    "large tiles": {"view": View((1600, 1300), 190, 10, 3)},
    "diagonal": {"view": replace(VIEW, roll_deg=45)},
    "wide lens": {"barrel": 0.2, "view": replace(VIEW, tile_px=85)},
    "dim lamp": {"room": Room(exposure=0.35, cast=(0.6, 0.95, 1.15), grain=6, jpeg=65)},
    "shadow and mixed light": {"room": Room(seed=3, shadow=0.45, mixed=0.12, uneven=0.15)},
    "sheen": {"room": Room(exposure=0.8, glare=0.5, glare_at=(0.45, 0.45))},
    "checked cloth": {"table": "checks"},
    "no gaps": {"slop": 0, "gap": 0},
    "careless": {"slop": 0.045, "gap": 0.13},
}


def scanner(taught=True):
    return Scanner(house_set() if taught else None)


def assert_all_right(photo, scan):
    marks = mark(photo, scan)
    assert (marks.right, marks.invented) == (photo.tiles.keys(), 0)


@BOTH_WAYS
def test_a_board_is_read_apart_from_hands_stack_and_clutter(taught):
    photo = photo_of(in_play=True)
    scan = scanner(taught).scan(photo.picture)
    assert_all_right(photo, scan)
    assert len(scan.loose) >= 5
    assert scan.advice == []
    assert not any(tile.unsure for tile in scan.board.values())


@pytest.mark.parametrize("trouble", HARD)
def test_hard_pictures_are_read_with_a_set(trouble):
    photo = photo_of(**HARD[trouble])
    assert_all_right(photo, scanner().scan(photo.picture))


@pytest.mark.slow
@pytest.mark.parametrize("trouble", HARD)
def test_hard_pictures_are_read_or_doubted_with_no_set(trouble):
    photo = photo_of(**HARD[trouble])
    marks = mark(photo, Scanner().scan(photo.picture), any_names=True)
    assert len(marks.right) >= len(photo.tiles) - 1
    assert all(marks.found[cell].unsure for cell in marks.wrong)


@pytest.mark.slow
def test_art_of_families_that_no_net_has_seen_is_read_with_no_set():
    photos = [photo_of(art=random_art(seed, held_out=True), seed=seed) for seed in range(9)]
    right = sum(len(mark(photo, Scanner().scan(photo.picture), any_names=True).right) for photo in photos)
    assert right >= 0.85 * sum(len(photo.tiles) for photo in photos)


@pytest.mark.parametrize("count", [1, 2, pytest.param(96, marks=pytest.mark.slow)])
def test_boards_of_any_size(count):
    board = legal_board(deck(HOUSE.species), count, np.random.default_rng(count))
    photo = photo_of(board, view=View((1280, 720), 60, 10, 4) if count > 2 else VIEW, in_play=True)
    assert_all_right(photo, scanner().scan(photo.picture))


def test_worms_and_faults_are_found_from_pixels():
    board = Board.parse("red:>E red:EW red:<W \n blue:>E green:<W .")
    answer = ScanJson.of(scanner().scan(photo_of(board).picture))
    assert [(worm.species, worm.length) for worm in answer.worms] == [("red", 3)]
    assert [(each.kind, sorted(each.cells)) for each in answer.violations] == [("colour_mismatch", [(1, 0), (1, 1)])]


@pytest.mark.parametrize("table", TABLES)
def test_a_bare_table_is_an_empty_board(table):
    scan = Scanner().scan(photo_of({}, view=View((640, 400), 60, 20), table=table, seed=4, in_play=False).picture)
    assert (scan.board, codes(scan)[0]) == ({}, "no_board")


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (40, 40)])
def test_a_picture_too_small_for_a_tile_is_an_empty_board(shape):
    assert scanner().scan(np.zeros((*shape, 3), np.uint8)).board == {}


@BOTH_WAYS
def test_a_face_down_tile_is_not_on_the_board(taught):
    photo = photo_of(Board.parse("red:>E red:EW red:<W"), extras=[(HOUSE.back(90), Pose(1.03, 1.03))])
    assert_all_right(photo, scanner(taught).scan(photo.picture))


def test_a_tile_between_two_cells_is_reported_as_askew():
    extra = HOUSE.face(Tile.parse("blue:>S"), 90), Pose(0.52, 1.05)
    photo = photo_of(Board.parse("red:>E red:EW red:<W"), extras=[extra])
    scan = scanner().scan(photo.picture)
    assert_all_right(photo, scan)
    assert ([tile.tile for tile in scan.askew], codes(scan)) == ([Tile.parse("blue:>S")], ["askew"])


def test_a_pawn_on_a_tile_does_not_change_its_reading():
    photo = photo_of()
    stand_pawn(photo.picture, photo.corners[Cell(0, 0)].mean(axis=0) + 14, 10, (160, 40, 150))
    assert_all_right(photo, scanner().scan(photo.picture))


def test_a_tile_of_no_taught_design_is_unsure_and_its_fault_only_a_question():
    board = Board.parse("red:>E red:EW red:<W \n . blue:>N+green:<E+yellow:SW .")
    scan = scanner().scan(photo_of(board).picture)
    answer = ScanJson.of(scan)
    assert [cell for cell, tile in scan.board.items() if tile.unsure] == [(1, 1)]
    assert (answer.violations, [each.kind for each in answer.questions]) == ([], ["dead_end"])
    assert "unknown_tiles" in codes(scan)


@pytest.mark.parametrize("seed", [0, 4, 5, 6])
def test_the_wrong_set_accuses_nobody(seed):
    photo = photo_of()
    scan = Scanner(set_from_art(random_art(seed))).scan(photo.picture)
    marks = mark(photo, scan, any_names=True)
    assert len(marks.found) == 16
    assert all(marks.found[cell].unsure for cell in marks.wrong)
    assert ScanJson.of(scan).violations == []
    assert "unknown_tiles" in codes(scan)


@pytest.mark.parametrize(
    ("shot", "words"),
    [
        ({"view": replace(VIEW, tile_px=31, tilt_deg=0)}, "move the camera closer: tiles are 3[012] px"),
        ({"view": replace(VIEW, centre=(0, 3.6))}, "the board runs out of the picture"),
        ({"view": replace(VIEW, tilt_deg=54, tile_px=70)}, "raise the camera"),
        ({"room": Room(exposure=0.18)}, "the picture is dark"),
        ({"room": Room(blur_px=3, grain=0.5)}, "the picture is blurred"),
        (
            {"view": replace(VIEW, centre=(3, 1.5)), "room": Room(exposure=0.8, glare=0.75, glare_at=(0.26, 0.22))},
            "glare at the top left",
        ),
    ],
)
def test_a_scan_says_what_would_help(shot, words):
    assert any(re.search(words, advice.text) for advice in scanner().scan(photo_of(**shot).picture).advice)


def test_a_mirrored_picture_is_noticed_and_still_refereed():
    scan = scanner().scan(cv2.flip(photo_of().picture, 1))
    answer = ScanJson.of(scan)
    assert codes(scan) == ["mirrored"]
    assert (answer.violations, answer.questions) == ([], [])
    assert sorted(worm.length for worm in answer.worms) == sorted(worm.length for worm in some_board().worms())


def test_only_the_play_area_is_read():
    photo = photo_of(in_play=True)
    scan = scanner().scan(photo.picture, np.array([(170, 20), (800, 20), (800, 580), (170, 580)]))
    assert_all_right(photo, scan)
    assert scan.loose == []


@BOTH_WAYS
def test_a_probe_mends_a_rough_outline_and_keeps_its_north(taught):
    photo, eyes = photo_of(), scanner(taught)
    eyes.scan(photo.picture)
    corners = np.roll(photo.corners[Cell(0, 0)], 1, axis=0)
    tile, nothing = eyes.probe(photo.picture, [np.add(corners, (7, -6)), np.add(corners, (380, 0))])
    assert (tile.tile, nothing) == (photo.tiles[Cell(0, 0)].turned(1), None)
    assert np.abs(tile.corners - corners).max() < 4


def test_a_look_finds_the_tile_in_a_box():
    photo = photo_of({Cell(0, 0): Tile.parse("green:ES")})
    assert [tile.tile for tile in scanner().look(photo.picture, (380, 200, 580, 400), 62)] == [Tile.parse("green:ES")]
    assert scanner().look(photo.picture, (0, 0, 200, 200), 62) == []


@BOTH_WAYS
def test_a_hole_in_the_board_is_no_tile(taught):
    ring = Board.parse("red:ES red:EW red:SW \n red:NS . red:NS \n red:NE red:EW red:NW")
    photo = photo_of(ring, table="cloth", room=Room(exposure=0.5, grain=7, jpeg=70))
    assert_all_right(photo, scanner(taught).scan(photo.picture))


@pytest.mark.slow
def test_a_lone_tile_is_found_at_every_angle():
    for roll_deg in range(0, 90, 6):
        photo = photo_of(Board.parse("green:NE+yellow:SW"), view=View((400, 300), 58, 25, roll_deg), seed=roll_deg)
        assert_all_right(photo, scanner().scan(photo.picture))


@pytest.mark.slow
def test_bare_tables_of_many_kinds_hold_no_board():
    rooms = (Room.random(np.random.default_rng(seed), hard=True) for seed in range(30))
    photos = (photo_of({}, table=None, seed=seed, room=room) for seed, room in enumerate(rooms))
    assert [len(Scanner().scan(photo.picture).board) for photo in photos] == [0] * 30


def test_a_board_of_one_species_is_not_put_down_to_a_coloured_light():
    photo = photo_of(Board.parse("yellow:>E yellow:EW yellow:EW yellow:<W"), room=Room(cast=(0.85, 1, 1.1)))
    assert_all_right(photo, scanner().scan(photo.picture))
