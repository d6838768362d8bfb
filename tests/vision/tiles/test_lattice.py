"""The grid from outlines alone: a known layout is put through a camera and must come back."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.robale.tiles import Cell
from simulator.laying import Pose
from simulator.view import View
from vision.tiles.lattice import Lattice
from vision.tiles.layout import lay_out

SIZE = (1920, 1080)
STRAIGHT = View(SIZE, 60)
BLOCK = [Pose(x, y) for x in range(-1, 2) for y in range(-1, 2)]


def layout_of(poses, view=STRAIGHT, turns=None):
    turns = turns or [0] * len(poses)
    quads = np.array([np.roll(view.to_pixels(pose.corners()), k, 0) for pose, k in zip(poses, turns, strict=True)])
    return lay_out(quads.astype(np.float32), [1] * len(poses), view.size)


def indexes(layout):
    return sorted(place.index for place in layout.board.values())


@given(seed=st.integers(0, 10**6), count=st.integers(1, 60), tilt=st.floats(0, 55), roll=st.floats(0, 360))
def test_a_hand_laid_board_comes_back_from_any_angle(seed, count, tilt, roll):
    rng = np.random.default_rng(seed)
    cells = [Cell(0, 0)]
    while len(cells) < count:
        cell = cells[rng.integers(len(cells))].neighbours()[rng.integers(4)]
        cells += [cell] * (cell not in cells)
    poses = [Pose.by_hand(cell, rng, slop=0.025, gap=0.05) for cell in cells]
    layout = layout_of(poses, View(SIZE, 60, tilt, roll), list(rng.integers(4, size=count)))
    got = [cell for cell, _ in sorted(layout.board.items(), key=lambda item: item[1].index)]
    steps = [Cell(cell.row - got[0].row, cell.column - got[0].column) for cell in got]
    assert any([step.turned(quarters) for step in steps] == cells for quarters in range(4))


def test_a_row_a_fifth_of_a_side_out_of_line_is_still_on_the_grid():
    layout = layout_of([*BLOCK, Pose(-0.8, 2), Pose(0.2, 2), Pose(1.2, 2)])
    assert (len(layout.board), layout.askew) == (12, [])


@pytest.mark.parametrize("pose", [Pose(2, 0.5), Pose(2.2, 0, 35)], ids=["between two cells", "turned"])
def test_a_tile_set_down_badly_is_askew_and_not_forced_onto_a_cell(pose):
    layout = layout_of([*BLOCK, pose])
    assert (indexes(layout), layout.askew) == (list(range(9)), [9])


@pytest.mark.parametrize(("pose", "belongs"), [(Pose(2, 2), True), (Pose(3, 0), True), (Pose(4, 0), False)])
def test_a_lone_tile_belongs_to_the_board_up_to_one_empty_cell_away(pose, belongs):
    assert (9 in indexes(layout_of([*BLOCK, pose]))) is belongs


def test_the_starting_tile_is_the_board_beside_a_longer_hand():
    layout = layout_of([Pose(0, 0), *(Pose(x, 7.5) for x in range(5))])
    assert (indexes(layout), sorted(layout.loose)) == ([0], [1, 2, 3, 4, 5])


def test_hands_alone_are_no_board():
    assert layout_of([Pose(x, 7.5) for x in range(5)]).board == {}


def test_an_empty_cell_is_placed_by_its_neighbours_under_perspective():
    view = View(SIZE, 70, 45, 20)
    lattice = Lattice({Cell(int(pose.y), int(pose.x)): view.to_pixels(pose.corners()) for pose in BLOCK})
    wanted = view.to_pixels(Pose(2, 1).corners())
    assert np.abs(lattice.corners(Cell(1, 2)) - wanted).max() < 5
    fit = lattice.fit(np.roll(wanted, -1, axis=0))
    assert (fit.cell, fit.quarters, fit.is_square_on) == (Cell(1, 2), 1, True)
