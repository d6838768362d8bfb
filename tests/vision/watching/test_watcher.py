from dataclasses import replace

import numpy as np
import pytest

from referee.players import Seat
from referee.robale.tiles import Cell
from simulator.art import house_art
from simulator.deck import deck, legal_board
from simulator.film import troubles
from simulator.film.arms import Actor
from simulator.film.camera import Camera
from simulator.film.stage import VIEW, Stage
from simulator.room import Room
from vision.watching.changes import Box
from vision.watching.watcher import Watcher


@pytest.fixture
def stage():
    stage = Stage(house_art())
    stage.script.set_board({Cell(0, column): stage.tile("a:EW") for column in (0, 1)})
    return stage


def activities(stage):
    watcher = Watcher()
    return [watcher.see(frame) for frame in stage.film().frames()]


def moves(stage):
    return [change for activity in activities(stage) for change in activity.changes if change.is_move]


def assert_saw(stage, *seats):
    """Each move of the script once, soon, in a small box, and from these seats."""
    found, made = moves(stage), [move for move in stage.script.moves if move.actor]
    assert [change.reach.seat for change in found] == list(seats)
    for change, move in zip(found, made, strict=True):
        place = stage.script.place_of(move.cell)
        assert change.box.holds(VIEW.to_pixels(np.array([place.real, place.imag])))
        assert np.ptp(change.box.corners, axis=0).max() < 2 * VIEW.tile_px
        assert -0.5 < change.t - move.t < 1.3


def test_a_change_is_credited_to_the_side_that_the_arm_came_from(stage):
    stage.seat(list(Seat))
    for player, (row, column) in enumerate([(-1, 0), (0, 2), (1, 1), (0, -1)]):
        stage.lay(player, row, column, "b:NS")
    assert_saw(stage, *Seat)


def test_an_arm_that_crosses_a_corner_belongs_to_the_side_it_points_from(stage):
    stage.actors[0] = Actor(stage.script.on_table(1.3, -0.12))
    stage.lay(0, -2, 0, "b:NS")
    assert_saw(stage, Seat.RIGHT)


@pytest.mark.parametrize("camera", [Camera(fps=5), Camera(tremble_px=4), Camera(flicker=0.12)], ids=str)
def test_a_poor_camera_changes_nothing(stage, camera):
    stage.camera = camera
    stage.lay(1, 0, 2, "a:<W")
    assert_saw(stage, Seat.TOP)


def test_the_table_is_judged_while_other_hands_are_in_the_picture(stage):
    stage.script.rest_hand(stage.actors[0], stage.script.on_table(0.85, 0.7), 30, fidget=0.1)
    stage.script.pause_s = -0.3
    stage.lay(1, 0, 3, "a:<W")
    stage.lay(0, 1, -1, "b:NS")
    stage.script.wait(0.5)
    assert_saw(stage, Seat.TOP, Seat.BOTTOM)


def test_a_hand_that_rests_and_leaves_is_no_move(stage):
    stage.script.rest_hand(stage.actors[0], stage.script.on_table(0.7, 0.6), 5)
    stage.script.wait(6)
    assert moves(stage) == []


def test_a_tile_held_still_by_a_hand_in_a_sleeve_of_the_tables_colour_is_no_move():
    stage = Stage(house_art(), table="plain")
    sleeve = next(stage.film().frames()).picture[300:, 300:400].mean(axis=(0, 1))
    actor = replace(stage.actors[0], sleeve=tuple(sleeve), cuff=3.4)
    stage.script.try_out(actor, Cell(-2, 1), stage.tile("a:<W"), hold_s=2)
    assert moves(stage) == []


def test_shadows_and_a_new_lamp_are_no_moves(stage):
    stage.script.relight(Room(seed=1, shadow=0.4), Room(seed=2, shadow=0.4), Room(exposure=0.6), each_s=0.6)
    seen = activities(stage)
    assert not any(change.is_move for activity in seen for change in activity.changes)
    assert any(activity.relit for activity in seen)


def test_a_re_aimed_camera_is_a_fresh_view_not_a_move():
    stage = Stage(house_art(), table="floral")
    stage.script.aim(replace(VIEW, centre=(2, 1), roll_deg=20))
    seen = activities(stage)
    assert not any(change.is_move for activity in seen for change in activity.changes)
    assert sum(activity.fresh for activity in seen) == 2


@pytest.mark.parametrize(("trouble", "for_s", "views"), [(troubles.mirrored, None, 2), (troubles.defocus, 1.5, 3)])
def test_a_board_on_a_plain_table_that_flips_or_blurs_is_a_fresh_view(trouble, for_s, views):
    stage = Stage(house_art(), table="plain")
    stage.script.set_board(legal_board(deck(stage.art.species), 20, np.random.default_rng(1), reach=(2, 3)))
    stage.script.wait(1)
    stage.script.trouble(trouble, for_s=for_s)
    stage.script.wait(2)
    seen = activities(stage)
    assert (sum(activity.fresh for activity in seen), [each.changes for each in seen if each.changes]) == (views, [])


def test_a_hand_that_pauses_between_few_frames_has_worked_there(stage):
    stage.script.try_out(stage.actors[0], Cell(-1, 1), stage.tile("a:<W"), hold_s=0.9)
    stage.camera, watcher = Camera(fps=3), Watcher()
    for frame in stage.film().frames():
        watcher.see(frame)
    place = stage.script.place_of(Cell(-1, 1))
    box = Box.around(VIEW.to_pixels(np.array([place.real, place.imag]))[None]).widened(VIEW.tile_px / 2)
    assert watcher.reach_at(box, 0).worked_s > 0.5
