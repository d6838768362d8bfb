"""Footage that is not one steady take: a light that hunts, an intro, cuts, and a picture that changes shape."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from api.session.camera.footage import play
from api.session.game import GameSession
from api.session.table_config import TableConfig
from calibration.tiles.builtin import house_set
from referee.robale.questions import questions
from referee.robale.rulings import Happening
from referee.robale.tiles import Cell
from simulator.art import house_art, random_art
from simulator.film import troubles
from simulator.film.setting import Mug, Piece
from simulator.film.stage import VIEW, Stage
from simulator.laying import Pose
from tests.vision.board.test_scenes import calls, refereed
from vision.board.light import Light
from vision.pictures import encode_jpeg
from vision.sources.files import VideoFile
from vision.sources.frame import Frame
from vision.sources.unstretching import Unstretcher

# Two worms for each player, in turns of two tiles.
MOVES = [(0, 0, 1, "a:EW"), (0, 1, 0, "b:>E"), (1, 0, 2, "a:<W"), (1, -1, 0, "c:>E"), (0, 1, 1, "b:<W")]
MOVES += [(0, -1, 1, "c:EW"), (1, -1, 2, "c:<W"), (1, 2, 0, "b:>E"), (0, 2, 1, "b:<W")]


def played(stage):
    stage.lay(0, 0, 0, "a:>E")
    for move in MOVES:
        stage.lay(*move)
    return stage


@cache
def one_take():
    stage = played(Stage(house_art()))
    return stage, list(stage.film().frames())


def spliced(*parts):
    return [Frame(frame.picture, number / 10) for number, frame in enumerate(frame for part in parts for frame in part)]


def test_a_drift_of_exposure_and_white_balance_is_taken_out_by_the_known_tiles():
    stage = Stage(house_art())
    stage.script.set_board(
        {Cell(0, column): stage.tile("a:EW") for column in range(3)} | {Cell(1, 0): stage.tile("b:>E")}
    )
    picture, light = next(stage.film().frames()).picture * 0.8, Light()
    square = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
    known = {column: VIEW.to_pixels(square + np.array([1.03 * column, 0])) for column in range(3)}
    first, drifted = picture.astype(np.uint8), (picture * (0.7, 0.85, 1.1) + 12).astype(np.uint8)
    assert light.steadied(first, known) is first
    assert cv2.absdiff(light.steadied(drifted, known), first).mean() < cv2.absdiff(drifted, first).mean() / 3


@pytest.mark.slow
def test_a_light_that_never_settles_brings_no_colour_foul_with_no_set():
    stage = Stage(random_art(3))
    stage.script.trouble(troubles.hunting(0.25))
    assert calls(refereed(played(stage), taught=False).referee.game) == calls(stage.truth())


@pytest.mark.slow
@pytest.mark.parametrize("taught", [True, False], ids=["taught", "untaught"])
def test_an_intro_that_shows_other_tiles_leaves_no_trace(taught):
    teaser, stage = Stage(random_art(5), table="cloth"), Stage(house_art())
    teaser.script.set_board({Cell(row, column): teaser.tile("d:NS") for row in range(2) for column in range(3)})
    intro = list(teaser.film().frames())
    stage.open()
    stage.lay(1, 0, 2, "c:<W")
    game_session = refereed(stage, taught=taught, frames=spliced(intro))
    assert len(game_session.state().tiles) == 6
    play(game_session, spliced(intro, stage.film().frames())[len(intro) :])
    assert calls(game_session.referee.game) == calls(stage.truth())
    assert calls(GameSession(game_session.saved).referee.game) == calls(stage.truth())


def wrong_and_unasked(stage, game):
    """The tiles whose points went to the wrong player with no question."""
    true = {each.cell: each.player for each in stage.truth().judge.rulings}
    asked = {question.about.id for question in questions(game.judge)}
    placed = [each for each in game.judge.rulings if each.type is Happening.PLACE]
    assert len(placed) == len(MOVES)
    return [each.cell for each in placed if each.points and each.player != true[each.cell] and each.id not in asked]


@pytest.mark.slow
@pytest.mark.parametrize(("start", "end"), [(6.5, 11.6), (7.9, 13.7), (8.3, 14.2), (7.4, 15.9), (10.0, 16.4)])
def test_tiles_that_were_laid_in_a_cut_go_by_the_order_of_play_or_are_asked_about(start, end):
    stage, frames = one_take()
    game = refereed(stage, frames=spliced(frame for frame in frames if not start < frame.t < end)).referee.game
    assert wrong_and_unasked(stage, game) == []


@pytest.mark.slow
@pytest.mark.parametrize("margin_s", [0, 0.3])
def test_with_the_pauses_cut_out_each_tile_still_goes_to_its_player(margin_s):
    stage, frames = one_take()
    spans = [(each.waypoints[0].t + margin_s, each.waypoints[-1].t - margin_s) for each in stage.script.gestures]
    moving = (each for each in frames if any(start <= each.t < end for start, end in spans))
    game = refereed(stage, frames=spliced(frames[:5], moving, frames[-1:] * 40)).referee.game
    assert wrong_and_unasked(stage, game) == []


@pytest.mark.slow
@pytest.mark.parametrize("is_upright", [False, True], ids=["turned", "cropped"])
def test_a_video_that_changes_shape_is_not_stretched(tmp_path, is_upright):
    stage = Stage(house_art())
    stage.script.aim(replace(VIEW, size=(704, 704)), over_s=0)
    stage.open()
    turned_t = stage.script.t
    stage.script.wait(1.5)
    stage.lay(1, 0, 2, "a:<W")
    pictures = []
    for frame in (frame for frame in stage.film().frames() if frame.size == (704, 704)):
        wide, tall = frame.picture[154:550], frame.picture[:, 154:550]
        pictures.append(wide if frame.t < turned_t else tall if is_upright else np.rot90(wide).copy())
    # A file of bare JPEGs plays at 25 frames a second.
    (video := tmp_path / "stream.mjpeg").write_bytes(b"".join(2 * encode_jpeg(each) for each in pictures))
    frames = list(VideoFile(video).frames(most_fps=12.5))
    assert (frames[0].size, frames[-1].size) == ((704, 396), (396, 704))
    assert calls(refereed(stage, frames=frames).referee.game) == calls(stage.truth())


@pytest.mark.slow
def test_arms_and_captions_do_not_pass_for_a_change_of_shape():
    unstretcher = Unstretcher()
    for number, frame in enumerate(one_take()[1][::2]):
        picture = frame.picture.copy()
        picture[370:420, 180:520] = (40, 40, 200) if number % 10 < 5 else picture[370:420, 180:520]
        assert unstretcher.apply(picture) is picture


@pytest.mark.slow
def test_a_players_row_inside_the_play_area_is_not_the_starting_board():
    stage = Stage(house_art())
    row = stage.script.on_table(0.5, 0.8)
    stage.script.set_out({n: Piece(stage.tile("c:NS"), Pose(row.real + 1.05 * n, row.imag, 0)) for n in range(-2, 3)})
    area = ((0.12, 0.12), (0.88, 0.12), (0.88, 0.88), (0.12, 0.88))
    stage.script.wait(1)
    stage.lay(0, 0, 0, "a:>E")
    game_session, frames = (
        GameSession.begin("robale", stage.setup, TableConfig(house_set(), play_area=area)),
        stage.film().frames(),
    )
    assert play(game_session, (next(frames) for _ in range(15))).state().tiles == []
    assert calls(play(game_session, frames).referee.game) == calls(stage.truth())


@pytest.mark.slow
@pytest.mark.parametrize("answer", [None, "covered"])
def test_a_coaster_of_the_tables_colour_on_a_played_tile_is_asked_about_and_no_foul(answer):
    stage = Stage(house_art())
    stage.open()
    stage.lay(1, 0, 2, "a:<W")
    stage.script.move_mugs(
        stage.actors[0], Mug(stage.script.place_of(Cell(1, 0)) + 0.1j, 0.62, stage.table_colour(), True)
    )
    covered_t = stage.script.t + 1
    stage.script.wait(1.5)
    stage.script.move_mugs(stage.actors[0])
    frames = list(stage.film().frames())
    session = refereed(stage, frames=[frame for frame in frames if frame.t < covered_t])
    assert ([each.code for each in session.state().questions], session.state().violations) == (["is_gone"], [])
    assert not [call for call in session.calls.made if call.type == "foul"]
    if answer:
        session.referee.answer(None, answer)
    state = play(session, [frame for frame in frames if frame.t >= covered_t]).state()
    assert (state.questions, state.violations, len(state.tiles), state.scores) == ([], [], 4, {"Ala": 0, "Bo": 3})


@pytest.mark.slow
def test_in_footage_that_shows_no_arms_a_tile_needs_none_though_a_pawn_hides_much_of_it():
    stage = Stage(house_art())
    stage.script.set_board({Cell(0, 0): stage.tile("a:>E")})
    stage.script.try_out(stage.actors[0], Cell(-9, 0), None, hold_s=0)
    for column, text in enumerate(("a:EW", "a:EW", "a:<W"), start=1):
        stage.script.set_board({Cell(0, column): stage.tile(text)})
        stage.script.leave_mugs(Mug(stage.script.place_of(Cell(0, column)) + 0.15 + 0.2j, 0.27))
        stage.script.wait(2)
    stage.script.gestures.clear()
    assert sorted(refereed(stage).referee.game.judge.table.accepted) == [Cell(0, column) for column in range(4)]
