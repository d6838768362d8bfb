"""Rounds from pixels, through the referee that plays them live. Most are stopped early, to spare the twenty seconds."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from api.session.game import GameSession
from api.session.games.attackboll import AttackbollReferee
from api.session.games.attackboll.replay import RoundReplay
from api.session.table_config import TableConfig
from calibration.baskets.field import load_field, save_field
from referee.attackboll.facts import Started, Stopped, TakenOut, TakingOut
from referee.attackboll.judge import Setup
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import DISCS, Arena, Style, random_style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Guard, Lift, Nudge, Outcome, Play, Throw, random_play
from simulator.attackboll.sprites import random_hand
from vision.balls.field import Field
from vision.sources.frame import Frame

pytestmark = pytest.mark.slow

LEFT, MIDDLE, RIGHT = Basket
SMALL = Style(size=(480, 270), ball_px=22)


def rounds_seen(play, said, *, style=SMALL, fps=20, camera=lambda frame: frame, holes=None):
    """The round as reported after each frame. `said` gives what a person says, by the second."""
    film, said = RoundFilm(Arena(2, style), play, fps=fps), dict(said)
    game_session = GameSession.begin("attackboll", Setup(), TableConfig())
    game_session.referee.use(Field(film.arena.outlines, holes=holes))
    game_session.write(Started(countdown_s=play.start, holes=holes))
    reports = []
    for frame in film.frames():
        if shown := camera(frame):
            game_session.see(shown)
        else:
            game_session.wait(1 / fps, camera_works=False)
        for t in [t for t in said if t <= frame.t]:
            game_session.referee.say(said.pop(t))
        reports.append(game_session.referee.state().attackboll.round)
    return reports


def counts(round_):
    return list(round_.counts.values())


def test_the_demo_finds_its_baskets_and_scores_as_the_balls_land():
    demo = AttackbollReferee.demo()
    game_session = GameSession.begin("attackboll", demo.setup, demo.config)
    game_session.write(*demo.facts)
    points = []
    for frame in demo.source.frames():
        game_session.see(frame)
        points.append(game_session.referee.state().scores["Ala"])
    round_ = game_session.referee.state().attackboll.round
    assert (round_.phase, round_.counts, round_.unsure) == ("done", demo.source.play.counts, [])
    assert sum(later > earlier for earlier, later in pairwise(points)) >= 8
    assert game_session.saved.unsaved_evidence[game_session.referee.judge.round.pictured].startswith(b"\xff\xd8")


@pytest.mark.parametrize("holes", [False, True], ids=["baskets", "holes"])
def test_bounced_blocked_and_late_balls_do_not_count_even_after_a_nudge(holes):
    throws = (Throw(2, LEFT), Throw(3.5, RIGHT, Outcome.BOUNCES), Throw(5, MIDDLE, Outcome.BLOCKED))
    throws += (Throw(6.5, MIDDLE), Throw(8, MIDDLE, Outcome.STAYS))
    guards = (Guard(4.4, MIDDLE), Guard(5.8, LEFT), Guard(8.6, None))
    play = Play(throws, guards, nudges=(Nudge(2.6, 10, -7, 2),), length_s=9.6)
    last = rounds_seen(play, {7.2: Stopped()}, style=replace(SMALL, holes=holes))[-1]
    assert (last.phase, counts(last), last.unsure) == ("done", [1, 1, 0], [])


@pytest.fixture(scope="module")
def lost_bounce():
    """The result of two balls in the left hole, and one that is lost from sight as it bounces out of the middle."""
    arena = Arena(1010, random_style(1010, holes=True, size=(640, 360)))
    play = Play((Throw(2, LEFT), Throw(3.5, LEFT)), length_s=22)
    bouncing = RoundFilm(arena, replace(play, throws=(*play.throws, Throw(5, MIDDLE, Outcome.BOUNCES))))

    class Spliced(RoundFilm):
        def picture(self, t):
            # By then the ball has just come out over the rim.
            return bouncing.picture(t) if t < 5.22 else super().picture(t)

    replay = RoundReplay(Spliced(arena, play), Field(arena.outlines), play.start)
    for _ in replay.frames():
        pass
    return replay.result()


def test_a_ball_lost_from_sight_as_it_bounces_out_of_a_hole_is_not_counted_for_sure(lost_bounce):
    assert (lost_bounce.ranges[MIDDLE][0], lost_bounce.counts[LEFT], lost_bounce.counts[RIGHT]) == (0, 2, 0)
    assert MIDDLE in lost_bounce.unsure


@pytest.mark.xfail(strict=True, reason="the tip net finds it likelier that a ball lost on the rim has rolled back in")
def test_the_best_guess_is_that_a_ball_lost_as_it_bounces_out_did_not_stay(lost_bounce):
    assert lost_bounce.counts[MIDDLE] == 0


def test_balls_that_bounce_out_of_holes_in_a_frantic_round_do_not_count():
    arena = Arena(1010, random_style(1010, holes=True, size=(640, 360)))
    play = random_play(1010)
    replay = RoundReplay(RoundFilm(arena, play, seed=1010), Field(arena.outlines), play.start)
    for _ in replay.frames():
        pass
    assert replay.result().counts == play.counts


def test_a_stray_ball_that_the_spade_uncovers_is_not_the_one_just_tipped():
    throws = (Throw(2, LEFT, Outcome.BLOCKED), Throw(3.4, LEFT, Outcome.BLOCKED))
    throws += tuple(Throw(t, LEFT) for t in (5.3, 6.7, 8.1))
    play = Play(throws, (Guard(1.4, LEFT), Guard(4.2, None)), length_s=10)
    last = rounds_seen(play, {9: Stopped()}, style=replace(SMALL, holes=True, basket_balls=2.7), fps=12, holes=True)[-1]
    assert counts(last) == [3, 0, 0]


def test_the_result_waits_for_the_spade_and_stands_within_a_second_of_its_lifting():
    play = Play((Throw(2, MIDDLE),), (Guard(2.7, MIDDLE), Guard(4.5, None)), length_s=5.5)
    reports = rounds_seen(play, {3: Stopped()}, style=replace(SMALL, make=DISCS))
    assert (reports[4 * 20].phase, reports[5 * 20].phase, counts(reports[-1])) == ("counting", "done", [0, 1, 0])


@pytest.mark.parametrize(
    "fault", [lambda _: None, lambda frame: Frame(frame.picture * 0, frame.t)], ids=["lost", "dark"]
)
def test_a_camera_that_fails_in_mid_round_makes_the_result_unsure(fault):
    play = Play((Throw(2.5, LEFT),), length_s=5)
    style = replace(SMALL, holes=True)
    last = rounds_seen(play, {4: Stopped()}, style=style, fps=10, camera=lambda f: fault(f) if 1.5 < f.t < 3.5 else f)[
        -1
    ]
    assert ([doubt.code for doubt in last.doubts], last.ranges[LEFT][1] >= 1) == (["camera_lost"], True)


@pytest.mark.parametrize("basket_balls", [2.1, 5.5], ids=["narrow", "wide"])
def test_the_ball_in_play_gives_the_size_for_baskets_of_any_width(basket_balls):
    style = replace(SMALL, size=(640, 270), basket_balls=basket_balls)
    play = Play((Throw(2, LEFT), Throw(3.3, LEFT), Throw(4.6, RIGHT)), length_s=6.5)
    assert counts(rounds_seen(play, {5.6: Stopped()}, style=style, fps=12)[-1]) == [2, 0, 1]


def test_the_round_ends_when_all_twelve_balls_have_been_played():
    outcomes = [Outcome.STAYS] * 11 + [Outcome.BOUNCES]
    throws = tuple(Throw(2 + 1.2 * n, list(Basket)[n % 3], outcome) for n, outcome in enumerate(outcomes))
    last = rounds_seen(Play(throws, length_s=19), {}, fps=15)[-1]
    assert (last.phase, last.ending, counts(last)) == ("done", "balls", [4, 4, 3])


@pytest.mark.parametrize("holes", [False, True], ids=["baskets", "holes"])
def test_the_camera_counts_the_balls_as_they_are_taken_out(holes):
    throws = tuple(Throw(2 + 1.2 * n, LEFT) for n in range(3))
    play = Play(throws, lifts=tuple(Lift(7.5 + 2 * n, LEFT) for n in range(3)), length_s=13.5)
    said = {5.2: Stopped(), 5.8: TakingOut(LEFT), 13.2: TakenOut()}

    def blinks(frame):
        return None if 1.5 < frame.t < 3.6 else frame

    reports = rounds_seen(play, said, style=replace(SMALL, holes=holes), fps=10, camera=blinks, holes=holes)
    assert LEFT in reports[56].unsure
    assert sorted({each.taking_out.taken for each in reports if each.taking_out}) == [0, 1, 2, 3]
    assert reports[-1].ranges[LEFT] == (3, 3)


@pytest.mark.parametrize("holes", [False, True], ids=["baskets", "holes"])
def test_a_handful_that_is_taken_out_at_once_is_counted_whole(holes):
    play = Play(tuple(Throw(2 + 1.2 * n, LEFT) for n in range(5)), lifts=(Lift(9.5, LEFT, balls=5),), length_s=12)
    said = {7.4: Stopped(), 8.4: TakingOut(LEFT), 11.7: TakenOut()}
    reports = rounds_seen(play, said, style=replace(SMALL, holes=holes), fps=10, holes=holes)
    assert sorted({each.taking_out.taken for each in reports if each.taking_out}) == [0, 5]
    assert reports[-1].ranges[LEFT] == (5, 5)


def test_a_ball_whose_fall_is_hidden_went_down_the_hole_that_its_spade_was_at():
    play = Play((Throw(2, LEFT), Throw(3.6, RIGHT), Throw(5.2, LEFT)), length_s=7.5)
    style = replace(SMALL, holes=True)
    x, y = Arena(2, style).outlines[RIGHT].mean(axis=0)
    hand = random_hand(np.random.default_rng(1), 30, np.full(3, 0.2), np.ones(3), grips=True)
    pose = np.array([[x - 45, y + 75, -np.pi / 2, -1, 1]])
    assert hand.opacity(pose, np.array([[(x, y), (x, y + 30)]])).all()

    def hand_over_the_hole(frame):
        if 2.9 < frame.t < 4.4:
            hand.draw(frame.picture, pose)
        return frame

    last = rounds_seen(play, {6.4: Stopped()}, style=style, fps=15, camera=hand_over_the_hole, holes=True)[-1]
    assert counts(last) == [2, 0, 1]


def test_a_round_started_while_the_camera_is_away_is_counted_when_it_comes_back():
    film = RoundFilm(Arena(2, SMALL), Play((Throw(4.5, MIDDLE),), length_s=6.5), fps=8)
    game_session = GameSession.begin("attackboll", Setup(), TableConfig())
    game_session.referee.use(Field(film.arena.outlines, empty=film.arena.empty))
    game_session.referee.start()
    game_session.wait(2, camera_works=False)
    for frame in film.frames():
        if frame.t == 5.5:
            game_session.referee.say(Stopped())
        if frame.t >= 2:
            game_session.see(frame)
    last = game_session.referee.state().attackboll.round
    assert (last.phase, counts(last), last.unsure) == ("done", [0, 1, 0], [])


def test_a_restart_in_mid_round_does_not_take_the_full_baskets_for_the_empty_field(tmp_path):
    film = RoundFilm(Arena(2, SMALL), Play((Throw(1.8, MIDDLE), Throw(3, LEFT), Throw(5.5, MIDDLE)), length_s=7), fps=8)
    save_field(tmp_path / "baskets.json", Field(film.arena.outlines))
    config = TableConfig(baskets_file=tmp_path / "baskets.json")
    game_session = GameSession.begin("attackboll", Setup(), config)
    game_session.write(Started(countdown_s=1))
    for frame in film.frames():
        if frame.t == 4.25:
            game_session = GameSession(game_session.saved, config)
        if frame.t == 6.25:
            game_session.referee.say(Stopped())
        game_session.see(frame)
    last = game_session.referee.state().attackboll.round
    assert (last.phase, counts(last)) == ("done", [1, 2, 0])


def tried(tmp_path, arena, pieces):
    """The trial's report after these pieces have come to lie in the baskets, and the field as it is then kept."""
    game_session = GameSession.begin("attackboll", Setup(), TableConfig(baskets_file=tmp_path / "baskets.json"))
    game_session.referee.use(Field(arena.outlines, empty=arena.empty))
    game_session.referee.try_balls(on=True)
    for index, picture in enumerate([arena.empty] * 3 + [arena.picture(pieces)] * 9):
        game_session.see(Frame(picture, index / 10))
    return game_session.referee.state().attackboll.trial, load_field(tmp_path / "baskets.json")


@pytest.mark.parametrize("colour", ["blue", "red"])
def test_one_ball_in_each_basket_passes_the_trial_and_teaches_the_balls(tmp_path, colour):
    arena = Arena(2, SMALL)
    trial, field = tried(tmp_path, arena, [arena.dropped(basket, [], getattr(arena, colour)) for basket in Basket])
    assert (trial.passed, trial.advice, field.sample is not None) == (True, [], colour == "red")
    assert field.ball_width == pytest.approx(22, rel=0.15)


def test_the_trial_says_what_to_change(tmp_path):
    arena = Arena(2, replace(SMALL, brightness=0.05))
    trial, field = tried(tmp_path, arena, [arena.dropped(LEFT, []), arena.dropped(MIDDLE, [], arena.red)])
    assert list(trial.baskets.values()) == ["counted", "other_colour", "waiting"]
    assert ([each.code for each in trial.advice], field.ball_width) == (["trial_more_light", "trial_click"], None)
