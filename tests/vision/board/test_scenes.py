"""Each scripted scene, from its pixels to its rulings."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

import cv2
import numpy as np
import pytest

from api.session.camera.footage import play
from api.session.game import GameSession
from api.session.table_config import TableConfig
from calibration.tiles.builtin import house_set, set_from_art
from referee.robale.rulings import Verdict
from referee.robale.tiles import Cell
from referee.robale.turns import Breach
from referee.robale.violations import Foul
from simulator.art import house_art
from simulator.film import scenes, troubles
from simulator.film.mishaps import whole_game
from simulator.film.scenes import SCENES
from simulator.film.setting import Piece
from simulator.film.stage import VIEW, Stage
from simulator.laying import Pose
from vision.board.evidence import evidence
from vision.pictures import decode_picture
from vision.tiles.tileset import TileSet

QUICK = ("an_illegal_tile_turned_to_fit", "the_camera_is_re_aimed", "joined_midway")
UNTAUGHT = ("an_illegal_tile_taken_back", "the_lamp_is_switched_on", "the_board_is_slid", "the_camera_is_unplugged")
UNTAUGHT += ("a_mug_hides_one_of_a_tiles_two_fragments",)
LATE_S = {"the_camera_is_unplugged": 5, "a_tile_is_laid_in_night_mode": 4, "the_board_grows_out_of_the_picture": 4}

# What each scene is there to show. All are also held to the rulings that their true moves give.
SHOWS = {
    "one_tile_turns_and_a_pass": lambda game_session: game_session.referee.game.judge.scores() == [2, 3, 0, 0],
    "two_on_one_side": lambda game_session: game_session.referee.game.judge.scores() == [2, 4],
    "no_seats_given": lambda game_session: game_session.referee.game.judge.scores() == [2, 4],
    "two_tiles_in_one_reach": lambda game_session: game_session.referee.game.judge.scores() == [0, 4],
    "a_third_tile": lambda game_session: breaches(game_session) == [Breach.THIRD_TILE],
    "out_of_turn": lambda game_session: breaches(game_session) == [Breach.OUT_OF_TURN],
    "an_illegal_tile_taken_back": lambda game_session: fouls(game_session) == [Foul.COLOUR_MISMATCH, Foul.NOT_TOUCHING],
    "a_tile_is_laid_apart_near_a_players_row": lambda game_session: fouls(game_session) == [Foul.NOT_TOUCHING],
    "an_illegal_tile_turned_to_fit": lambda game_session: fouls(game_session) == [Foul.DEAD_END],
    "a_turns_tile_taken_back_with_its_points": lambda game_session: (
        game_session.referee.game.judge.rulings[-1].points == -3
    ),
    "an_accepted_tile_removed_swapped_and_restored": lambda game_session: (
        breaches(game_session) == ["removed", "swapped"]
    ),
    "an_accepted_tile_turned_then_moved": lambda game_session: breaches(game_session) == ["removed", "turned", "moved"],
    "a_tile_is_set_down_askew": lambda game_session: len(game_session.state().robale.askew) == 1,
    "the_board_grows_out_of_the_picture": lambda game_session: "out_of_picture" in advice(game_session),
    "the_stack_runs_out": lambda game_session: game_session.referee.game.judge.turns.in_last_round,
    "the_stack_runs_out_in_the_advanced_game": lambda game_session: game_session.referee.game.judge.scores() == [6, 0],
}


def breaches(game_session):
    return [ruling.breach for ruling in game_session.referee.game.judge.rulings if ruling.breach]


def fouls(game_session):
    return [
        ruling.violations[0].kind
        for ruling in game_session.referee.game.judge.rulings
        if ruling.verdict is Verdict.FOUL
    ]


def staged(scene):
    stage = Stage(house_art())
    scene(stage)
    return stage


def advice(game_session):
    return [each.code for each in game_session.state().advice]


def refereed(stage, *, taught=True, frames=None, **config):
    game_session = GameSession.begin("robale", stage.setup, TableConfig(house_set() if taught else None, **config))
    return play(game_session, stage.film().frames() if frames is None else frames)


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
    game_session, truth = refereed(stage), stage.truth()
    assert calls(game_session.referee.game) == calls(truth)
    assert max(
        got.t - true.t for got, true in zip(game_session.referee.game.judge.rulings, truth.judge.rulings, strict=True)
    ) <= LATE_S.get(name, 2)
    assert name not in SHOWS or SHOWS[name](game_session)


@pytest.mark.slow
@pytest.mark.parametrize("name", UNTAUGHT)
def test_a_scene_needs_no_taught_set(name):
    stage = staged(SCENES[name])
    assert calls(refereed(stage, taught=False).referee.game) == calls(stage.truth())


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
    stopped = refereed(stage, frames=[frame for frame in frames if frame.t < stopped_t])
    resumed = play(GameSession(stopped.saved, stopped.config), (frame for frame in frames if frame.t > stopped_t))
    game = resumed.referee.game
    assert calls(game) == calls(stage.truth())
    start = np.mean(resumed.referee.camera.outline(game.judge.rulings[0].cell), axis=0)
    assert np.linalg.norm(start - stage.script.setting.view.to_pixels(np.zeros(2))) < 6


@pytest.mark.slow
def test_the_seats_follow_a_picture_that_is_upended_while_an_arm_works_on_the_board():
    stage = Stage(house_art())
    stage.open()
    began = stage.script.t
    stage.lay(1, 0, 2, "a:<W")
    upended_t = (began + stage.script.t) / 2
    stage.lay(1, 1, 1, "b:<W")
    stage.lay(0, -1, 0, "c:EW")
    stage.lay(0, -1, 1, "c:<W")
    film = stage.film().frames()
    frames = (replace(each, picture=cv2.flip(each.picture, -1)) if each.t > upended_t else each for each in film)
    assert calls(refereed(stage, frames=frames).referee.game) == calls(stage.truth())


@pytest.mark.slow
def test_a_foul_that_is_taken_back_while_the_camera_is_out_is_put_right():
    stage = Stage(house_art())
    stage.open()
    stage.lay(1, 0, 2, "c:<W")
    stage.script.plug(plugged_in=False)
    stage.lay(1, 0, 2, None)
    stage.script.plug(plugged_in=True)
    stage.script.wait(1.5)
    assert calls(refereed(stage).referee.game) == calls(stage.truth())


@pytest.mark.slow
def test_a_camera_that_looks_away_says_so_and_lifts_nothing():
    stage = Stage(house_art())
    stage.open()
    stage.script.plug(plugged_in=True, view=replace(VIEW, size=(640, 400), centre=(30, 0)))
    game_session = refereed(stage)
    assert advice(game_session) == ["board_lost"]
    assert calls(game_session.referee.game) == calls(stage.truth())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trouble", "code"),
    [(troubles.lights_out, "too_dark"), (troubles.card, "lens_covered"), (troubles.night_mode, "no_colour")],
)
def test_a_useless_picture_is_named_within_two_seconds(trouble, code):
    stage = Stage(house_art())
    stage.script.set_board({Cell(0, column): stage.tile("a:EW") for column in range(4)})
    stage.script.pause_s = 1
    stage.script.trouble(trouble)
    game_session = refereed(stage)
    assert (advice(game_session), len(game_session.state().tiles), game_session.state().violations) == ([code], 4, [])


@pytest.mark.slow
def test_a_night_mode_with_a_tint_is_no_evidence_either():
    stage = Stage(house_art())
    stage.script.set_board({Cell(0, column): stage.tile("a:EW") for column in range(4)})
    stage.script.pause_s = 2
    stage.script.trouble(lambda picture, t: cv2.multiply(troubles.night_mode(picture, t), (1, 0.85, 1, 0)))
    game_session = refereed(stage)
    assert (advice(game_session), len(game_session.state().tiles), game_session.state().violations) == (
        ["no_colour"],
        4,
        [],
    )


@pytest.mark.slow
def test_a_starting_tile_on_a_cloth_of_small_squares_keeps_its_own_size():
    game = whole_game(126)
    game_session = GameSession.begin("robale", game.truth.setup, TableConfig(set_from_art(game.art)))
    play(game_session, takewhile(lambda frame: frame.t < 11, game.film.frames()))
    assert calls(game_session.referee.game) == calls(game.truth)[:5]


@pytest.mark.slow
@pytest.mark.parametrize("turned", [False, True], ids=["still", "turned"])
def test_tiles_outside_the_play_area_do_not_count(turned):
    stage = Stage(house_art())
    stage.open()
    if turned:
        stage.script.trouble(troubles.turned(2))
        stage.script.wait(1)
    stage.lay(1, 0, 2, "a:<W")
    stage.lay(1, -1, 0, "c:>N")
    area = VIEW.to_pixels(np.array([(-3, -3), (1.5, -3), (1.5, 3), (-3, 3)])) / VIEW.size
    saved = [area]
    game_session = refereed(stage, play_area=tuple(map(tuple, area)), keep_play_area=saved.append)
    assert [ruling.cell for ruling in game_session.referee.game.judge.rulings] == [(0, 0), (0, 1), (1, 0), (-1, 0)]
    for kept in (game_session.config.play_area, saved[-1]):
        assert np.array(kept) == pytest.approx(np.clip(1 - area, 0, 1) if turned else area, abs=0.03)


@pytest.mark.slow
def test_a_correction_mends_every_copy_and_undoing_it_forgets_it():
    stage = Stage(house_art())
    stage.lay(0, 0, 0, "a:EW")
    stage.lay(0, 1, 0, "a:EW")
    corrected_t = stage.script.t
    stage.lay(1, 2, 0, "a:EW")
    *frames, last = stage.film().frames()
    game_session, said = (
        refereed(stage, frames=[frame for frame in frames if frame.t < corrected_t]),
        stage.tile("d:EW"),
    )
    game_session.referee.amend(1, tile=said)
    correction = game_session.saved.rows[-1].id
    play(game_session, (frame for frame in frames if frame.t >= corrected_t))
    assert [ruling.tile for ruling in game_session.referee.game.judge.rulings] == [said] * 3
    game_session.undo(correction)
    game_session.see(last)
    assert [ruling.tile for ruling in game_session.referee.game.judge.rulings] == [stage.tile("a:EW")] * 3


@pytest.mark.slow
def test_tiles_that_the_record_lacks_are_offered_and_taken_in():
    stage = Stage(house_art())
    stage.script.set_out({"own": Piece(stage.tile("c:NS"), Pose(-3.09, 0, 0))})
    for column, text in enumerate(["a:>E", "b:NS", "d:NS"]):
        stage.lay(0, 0, -column, text)
    stage.script.wait(1)
    game_session = refereed(stage)
    assert [each.values for each in game_session.state().advice if each.code == "unrecorded"] == [{"count": 1}]
    game_session.undo()
    assert [each.values for each in game_session.state().advice if each.code == "unrecorded"] == [{"count": 2}]
    game_session.referee.take_in()
    assert ([tile.cell[1] for tile in game_session.state().tiles], advice(game_session)) == ([-3, -2, -1, 0], [])
    assert game_session.state().violations == []


@pytest.mark.slow
def test_a_tile_is_not_lost_when_writing_it_fails_once(monkeypatch):
    stage = staged(scenes.a_third_tile)
    game_session, failures = refereed(stage, frames=[]), [OSError("disk full")]
    write = game_session.write

    def faulty(fact, **evidence):
        if len(game_session.saved.rows) == 2 and failures:
            raise failures.pop()
        return write(fact, **evidence)

    monkeypatch.setattr(game_session, "write", faulty)
    for frame in stage.film().frames():
        with suppress(OSError):
            game_session.see(frame)
    assert (calls(game_session.referee.game), failures) == (calls(stage.truth()), [])


@pytest.mark.slow
def test_taught_tiles_with_no_fragments_are_followed_as_blank_ones():
    stage = staged(scenes.a_third_tile)
    plain = TileSet(tuple(replace(design, tile=None) for design in house_set().designs))
    events = play(GameSession.begin("robale", stage.setup, TableConfig(plain)), stage.film().frames()).state().events
    designs = {design.name: design.tile for design in house_set().designs}
    assert [designs[each.tile.design].turned(each.tile.turn) for each in events] == [
        move.tile for move in stage.script.moves
    ]
    assert not any(each.tile.fragments or each.violations for each in events)


def test_evidence_shows_the_tile_in_the_middle_even_at_the_pictures_edge():
    picture = cv2.rectangle(np.zeros((200, 300, 3), np.uint8), (0, 0), (50, 50), (0, 0, 255), -1)
    crop = decode_picture(evidence(picture, ((0, 0), (50, 0), (50, 50), (0, 50))), "evidence")
    assert crop[120, 120, 2] > 200 and crop[200, 200].max() < 30
