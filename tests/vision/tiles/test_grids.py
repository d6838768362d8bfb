"""Choosing the grid, on prints and tables that suggest another."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from api.wire.scan import ScanJson
from calibration.tiles.builtin import house_set
from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from simulator.art.grounds import UNIT_SQUARE
from simulator.art.other_worms import branching_face, hexagon_centre, hexagon_face, lay_hexagon, two_lane_face
from simulator.deck import deck, legal_board
from simulator.laying import Pose
from simulator.marking import mark
from simulator.paint import blend
from simulator.room import Room
from simulator.tables import draw_table
from simulator.view import View
from tests.stills import HOUSE, VIEW, codes, photo_of
from vision.drawing import Pen, flat
from vision.tiles.scanner import Scanner
from vision.tiles.tileset import Design, TileSet

BLOCK = [Cell(row - 1, column - 1) for row, column in np.ndindex(3, 3)]


def block_of(faces, view=VIEW, pitch=1.0, **shot):
    poses = [Pose(cell.column * pitch, cell.row * pitch) for cell in BLOCK]
    return photo_of({}, view=view, extras=list(zip(faces, poses, strict=True)), **shot).picture


def assert_on_grid(photo, scan):
    marks = mark(photo, scan)
    assert (marks.found.keys(), marks.invented) == (photo.tiles.keys(), 0)


def test_one_tile_alone_beside_a_fence():
    photo = photo_of({Cell(0, 0): Tile.parse("green:ES")}, table="plain", seed=3)
    bars = np.array(
        [[(x, 0), (x + 20, 600)] for x in range(0, 340, 58)] + [[(0, y), (330, y - 12)] for y in range(20, 600, 58)]
    )
    Pen(photo.picture).lines(bars, 6, (30, 30, 30))
    assert_on_grid(photo, Scanner().scan(photo.picture))


def test_a_board_that_overruns_the_picture():
    tiles = deck(HOUSE.species)
    board = {Cell(row - 3, column - 4): tiles[(row * 9 + column) * 7 % 96] for row, column in np.ndindex(7, 9)}
    photo = photo_of(board, view=View((560, 400), 76, 8, 3), slop=0, gap=0)
    inside = {cell for cell, quad in photo.corners.items() if (quad > 0).all() and (quad < (560, 400)).all()}
    scan = Scanner().scan(photo.picture)
    marks = mark(photo, scan)
    assert len(inside) >= 20
    assert (inside - marks.right, marks.invented) == (set(), 0)
    assert "out_of_picture" in codes(scan)


def test_loose_cards_a_quarter_of_a_side_apart_are_one_board():
    photo = photo_of(gap=0.25, slop=0.02)
    assert_on_grid(photo, Scanner().scan(photo.picture))


@pytest.mark.slow
def test_seventy_tiles_seen_low_across_the_table():
    board = legal_board(deck(HOUSE.species), 70, np.random.default_rng(5), reach=(4, 5))
    photo = photo_of(board, view=View((1280, 720), 72, 58, 4, focal=0.8))
    assert_on_grid(photo, Scanner().scan(photo.picture))


def test_a_print_that_makes_a_stronger_grid_at_45_degrees():
    rng, colours, faces = np.random.default_rng(2), [(150, 60, 130), (70, 170, 90), (50, 150, 240), (220, 220, 220)], []
    seams = {}
    for cell in BLOCK:
        pen = Pen(flat(160, 160, colours[0]), 160)
        for side, near in enumerate(cell.neighbours()):
            colour = seams.setdefault(frozenset((cell, near)), colours[rng.integers(4)])
            pen.fill([UNIT_SQUARE[side], UNIT_SQUARE[(side + 1) % 4], (0.5, 0.5)], colour)
        pen.lines(UNIT_SQUARE[[[0, 2], [1, 3]]], 0.02, (20, 20, 20))
        faces.append(pen.picture)
    scan = Scanner().scan(block_of(faces, View((640, 600), 140, 10, 5)))
    assert (len(scan.board), scan.tile_px) == (9, pytest.approx(140, rel=0.06))


@pytest.mark.parametrize("tile_set", [house_set(), None], ids=["taught", "untaught"])
def test_a_tile_lost_in_glare_is_unsure_and_no_hole(tile_set):
    photo = photo_of(Board.parse("red:ES red:EW red:SW \n red:NS blue:>N red:NS \n red:NE red:EW red:NW"))
    x, y = photo.corners[Cell(1, 1)].mean(axis=0)
    shine = np.exp(-((np.hypot(np.arange(960) - x, np.arange(600)[:, None] - y) / 40) ** 4))
    scan = Scanner(tile_set).scan(blend(photo.picture, np.full_like(photo.picture, 255), shine))
    assert len(scan.board) == 9
    assert scan.board[Cell(1, 1)].unsure
    assert ScanJson.of(scan).violations == []


def test_a_taught_print_is_proof_of_a_tile_whatever_the_worm_net_thinks():
    rng = np.random.default_rng(4)
    faces = [
        cv2.resize(rng.integers(30, 230, (3, 3, 3), np.uint8), (80, 80), interpolation=cv2.INTER_CUBIC) for _ in BLOCK
    ]
    tiles = list(dict.fromkeys(deck(HOUSE.species)))[:9]
    samples = [np.pad(face, [(16, 16), (16, 16), (0, 0)], mode="edge") for face in faces]
    designs = tuple(Design(f"d{n}", *each) for n, each in enumerate(zip(tiles, zip(samples), strict=True)))
    scan = Scanner(TileSet(designs, house_set().species)).scan(block_of(faces))
    assert [tile.tile for tile in scan.board.values()] == tiles


def hexagons():
    rng = np.random.default_rng(0)
    picture = draw_table(VIEW, rng, "wood")
    for row, column in np.ndindex(3, 4):
        lay_hexagon(picture, VIEW, hexagon_face(HOUSE, 110, rng), hexagon_centre(row - 1, column - 2))
    return Room().photograph(picture, rng)


def forks():
    rng = np.random.default_rng(0)
    return block_of(
        [branching_face(HOUSE, 90, rng) if n % 2 else HOUSE.face(Tile.parse("red:NS"), 90) for n in range(9)]
    )


OTHER_KINDS = {
    "hexagons": hexagons,
    "oblongs": lambda: photo_of(view=replace(VIEW, oblong=1.6)).picture,
    "two_lanes": lambda: block_of([two_lane_face(HOUSE, 90, np.random.default_rng(n)) for n in range(9)]),
    "branching": forks,
}


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_tiles_that_are_not_our_kind_are_named_and_nobody_is_accused(kind):
    answer = ScanJson.of(Scanner().scan(OTHER_KINDS[kind]()))
    assert [(advice.code, advice.values) for advice in answer.advice] == [("other_tiles", {"kind": kind})]
    assert (answer.violations, answer.questions, answer.worms) == ([], [], [])
