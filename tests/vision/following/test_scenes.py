"""Each scripted scene, from its pixels to its rulings."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.tiles.builtin import house_set
from referee.robale.game import Game
from referee.robale.rulings import Happening, Verdict
from referee.robale.tiles import Cell
from referee.robale.turns import Breach
from referee.robale.violations import Foul
from simulator.art import house_art
from simulator.film import scenes
from simulator.film.refereeing import Umpire
from simulator.film.scenes import SCENES
from simulator.film.stage import VIEW, Stage
from vision.following.evidence import evidence
from vision.pictures import decode_picture
from vision.tiles.scanner import Scanner

QUICK = ("an_illegal_tile_turned_to_fit", "the_camera_is_re_aimed", "joined_midway")
UNTAUGHT = ("an_illegal_tile_taken_back", "the_lamp_is_switched_on", "the_board_is_slid", "the_camera_is_unplugged")
LATE_S = {"the_camera_is_unplugged": 5, "the_board_grows_out_of_the_picture": 4}

# What each scene is there to show. All are also held to the rulings that their true moves give.
SHOWS = {
    "one_tile_turns_and_a_pass": lambda umpire: umpire.game.judge.scores() == [2, 3, 0, 0],
    "two_on_one_side": lambda umpire: umpire.game.judge.scores() == [2, 4],
    "no_seats_given": lambda umpire: umpire.game.judge.scores() == [2, 4],
    "two_tiles_in_one_reach": lambda umpire: umpire.game.judge.scores() == [0, 4],
    "a_third_tile": lambda umpire: breaches(umpire) == [Breach.THIRD_TILE],
    "out_of_turn": lambda umpire: breaches(umpire) == [Breach.OUT_OF_TURN],
    "an_illegal_tile_taken_back": lambda umpire: fouls(umpire) == [Foul.COLOUR_MISMATCH, Foul.NOT_TOUCHING],
    "an_illegal_tile_turned_to_fit": lambda umpire: fouls(umpire) == [Foul.DEAD_END],
    "a_turns_tile_taken_back_with_its_points": lambda umpire: umpire.game.judge.rulings[-1].points == -3,
    "an_accepted_tile_removed_swapped_and_restored": lambda umpire: breaches(umpire) == ["removed", "swapped"],
    "an_accepted_tile_turned_then_moved": lambda umpire: breaches(umpire) == ["removed", "turned", "moved"],
    "a_tile_is_set_down_askew": lambda umpire: len(umpire.follower.askew) == 1,
    "the_board_grows_out_of_the_picture": lambda umpire: (
        "out_of_picture" in [each.code for each in umpire.follower.advice]
    ),
    "the_stack_runs_out": lambda umpire: umpire.game.judge.turns.in_last_round,
    "the_stack_runs_out_in_the_advanced_game": lambda umpire: umpire.game.judge.scores() == [6, 0],
}


def breaches(umpire):
    return [ruling.breach for ruling in umpire.game.judge.rulings if ruling.breach]


def fouls(umpire):
    return [ruling.violations[0].kind for ruling in umpire.game.judge.rulings if ruling.verdict is Verdict.FOUL]


def staged(scene):
    stage = Stage(house_art())
    scene(stage)
    return stage


def refereed(stage, *, taught=True, frames=None):
    umpire = Umpire(Game(stage.setup), Scanner(house_set() if taught else None))
    umpire.watch(stage.film().frames() if frames is None else frames)
    return umpire


def calls(game):
    return [
        (
            ruling.type,
            ruling.player,
            ruling.verdict,
            ruling.breach,
            [each.kind for each in ruling.violations],
            ruling.points,
        )
        for ruling in game.judge.rulings
    ]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in SCENES]
)
def test_a_scene_gets_the_rulings_of_its_true_moves_and_no_others(name):
    stage = staged(SCENES[name])
    umpire, truth = refereed(stage), stage.truth()
    assert calls(umpire.game) == calls(truth)
    assert max(
        got.t - true.t for got, true in zip(umpire.game.judge.rulings, truth.judge.rulings, strict=True)
    ) <= LATE_S.get(name, 2)
    assert name not in SHOWS or SHOWS[name](umpire)


@pytest.mark.slow
@pytest.mark.parametrize("name", UNTAUGHT)
def test_a_scene_needs_no_taught_set(name):
    stage = staged(SCENES[name])
    assert calls(refereed(stage, taught=False).game) == calls(stage.truth())


@pytest.mark.slow
def test_after_a_restart_the_board_is_found_again_from_another_side_and_caught_up_with():
    stage = Stage(house_art())
    stage.open()
    stage.script.wait(0.5)
    stopped_t = stage.script.t
    stage.script.plug(plugged_in=False)
    stage.lay(1, 0, 2, "a:<W")
    stage.script.plug(plugged_in=True, view=replace(VIEW, roll_deg=170))
    frames = list(stage.film().frames())
    game = refereed(stage, frames=[frame for frame in frames if frame.t < stopped_t]).game
    resumed = Umpire(game, Scanner(house_set()))
    resumed.watch(frame for frame in frames if frame.t > stopped_t)
    assert calls(game) == calls(stage.truth())
    start = np.mean(resumed.follower.outline(game.judge.rulings[0].cell), axis=0)
    assert np.linalg.norm(start - stage.script.setting.view.to_pixels(np.zeros(2))) < 6


@pytest.mark.slow
def test_a_camera_that_looks_away_says_so_and_lifts_nothing():
    stage = Stage(house_art())
    stage.open()
    stage.script.plug(plugged_in=True, view=replace(VIEW, size=(640, 400), centre=(30, 0)))
    umpire = refereed(stage)
    assert [each.code for each in umpire.follower.advice] == ["board_lost"]
    assert calls(umpire.game) == calls(stage.truth())


@pytest.mark.slow
def test_tiles_outside_the_play_area_do_not_count():
    stage = staged(scenes.a_third_tile)
    umpire = Umpire(Game(stage.setup), Scanner(house_set()))
    umpire.follower.play_area = VIEW.to_pixels(np.array([(-3, -3), (1.5, -3), (1.5, 3), (-3, 3)]))
    umpire.watch(stage.film().frames())
    assert [ruling.type for ruling in umpire.game.judge.rulings] == [Happening.START, Happening.PLACE, Happening.PLACE]


@pytest.mark.slow
def test_a_corrected_tile_is_remembered_for_its_copies():
    stage = Stage(house_art())
    stage.lay(0, 0, 0, "a:EW")
    corrected_t = stage.script.t
    stage.lay(0, 1, 0, "a:EW")
    frames, said = list(stage.film().frames()), stage.tile("d:EW")
    umpire = refereed(stage, frames=[frame for frame in frames if frame.t < corrected_t])
    assert umpire.follower.correct(Cell(0, 0), said)
    umpire.watch(frame for frame in frames if frame.t >= corrected_t)
    assert umpire.game.judge.rulings[-1].tile == said


def test_evidence_shows_the_tile_in_the_middle_even_at_the_pictures_edge():
    picture = cv2.rectangle(np.zeros((200, 300, 3), np.uint8), (0, 0), (50, 50), (0, 0, 255), -1)
    crop = decode_picture(evidence(picture, ((0, 0), (50, 0), (50, 50), (0, 50))), "evidence")
    assert crop[120, 120, 2] > 200 and crop[200, 200].max() < 30
