"""The session with a camera: a short film goes through the real pipeline."""

import json
import math
import sys

import numpy as np
import pytest

from api.session.game import GameSession
from api.session.games.robale import RobaleReferee
from api.session.table_config import TableConfig
from calibration.tiles.builtin import house_set
from referee.players import Seat
from referee.robale.tiles import Cell, Tile
from simulator.art import house_art
from simulator.film.arms import Actor
from simulator.film.camera import Film
from simulator.film.script import Script
from simulator.view import View
from tests.api.server import ALA_AND_BO, running, until
from tests.films import filmed, script_of_the_game
from tests.mjpeg import MjpegServer
from vision.pictures import decode_picture
from vision.sources.files import VideoFile
from vision.sources.frame import Frame, Orientation

pytestmark = pytest.mark.slow

PLAYERS = ("--player", "Ala@bottom", "--player", "Bo@top")
RULINGS = [
    ("start", None, None, 0),
    ("place", "Ala", None, 2),
    ("place", "Bo", "dead_end", 0),
    ("remove", "Bo", None, 0),
]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return filmed(script_of_the_game()[0], tmp_path_factory.mktemp("film") / "game.mp4")


def rulings(answer):
    return [(event["type"], event["player"], event["violation"], event["points"]) for event in answer["events"]]


def at_the_end(client):
    until(lambda: client.state()["camera"]["status"] == "ended")
    return client.state()


def test_a_recording_of_a_live_game_replays_to_the_same_rulings(video, tmp_path, tableref):
    recording = tmp_path / "evening.mkv"
    with running(tmp_path, source=str(video), tile_set="printed", record=True, record_to=recording) as client:
        live = at_the_end(client)
        assert rulings(live) == RULINGS
        assert all(max(decode_picture(client.get(e["evidence"]).content, "it").shape) < 500 for e in live["events"])
    status, said, _ = tableref("replay", recording, "--set", "printed", *PLAYERS, "--json")
    replayed = json.loads(said)
    assert (status, rulings(replayed), replayed["scores"]) == (0, RULINGS, {"Ala": 2, "Bo": 0})
    assert [event["t"] for event in replayed["events"]] == pytest.approx([e["t"] for e in live["events"]], abs=1)


def test_replay_prints_the_game_and_draws_it(video, tmp_path, tableref):
    status, said, _ = tableref("replay", video, "--set", "printed", *PLAYERS, "--draw", tmp_path / "drawn.mp4")
    assert status == 0
    assert "FOUL: the blue worm runs into a blank edge" in said
    assert said.split()[-2:] == ["2", "0"]
    # The call is written on red, at the bottom, for as long as the foul lies there.
    bands = [frame.picture[365:395].astype(int) for frame in VideoFile(tmp_path / "drawn.mp4").frames()]
    called = [np.mean(band[..., 2] - band[..., 1] > 110) > 0.2 for band in bands]
    assert (any(called), called[0], called[-1]) == (True, False, False)


@pytest.mark.parametrize("tile_set", ["printed", None], ids=["taught", "untaught"])
def test_a_game_stopped_midway_goes_on_from_there_with_no_false_ruling(video, tmp_path, tile_set):
    with running(tmp_path, source=str(video), tile_set=tile_set) as client:
        before = until(lambda: (state := client.state())["scores"]["Ala"] and state)
    with running(tmp_path, source=str(video), tile_set=tile_set) as client:
        after = at_the_end(client)
        assert client.get(before["events"][0]["evidence"]).status_code == 200
    assert rulings(after) == RULINGS
    assert after["events"][1]["t"] == before["events"][1]["t"]
    assert before["robale"]["species"].keys() <= after["robale"]["species"].keys()


def test_a_video_chosen_on_the_page_starts_with_the_game_and_is_not_played_into_it_twice(video, tmp_path):
    with running(tmp_path, tile_set="printed") as client:
        client.put("/api/source", json={"source": f'"{video}"'})
        until(lambda: client.state()["tiles"])
        client.tell("games")
        assert rulings(at_the_end(client)) == RULINGS
    with running(tmp_path, None, tile_set="printed") as client:
        assert rulings(at_the_end(client)) == RULINGS


def test_players_keep_their_seats_when_the_picture_is_turned_in_mid_game():
    script = Script(View((640, 400), 64))
    ala, bo = Actor(script.shoulder(Seat.BOTTOM)), Actor(script.shoulder(Seat.TOP))
    # The first is of a design that the set lacks, and must begin the game all the same.
    for column, word in enumerate(["red:>E+blue:>S", "red:EW", "red:<W"]):
        script.lay(ala, {Cell(0, column): Tile.parse(word)})
    turned_t = script.t + 1
    script.wait(3), script.lay(bo, {Cell(1, 0): Tile.parse("blue:<N")})
    game_session, turned = (
        GameSession.begin("robale", RobaleReferee.set_up(ALA_AND_BO), TableConfig(house_set())),
        False,
    )
    for frame in Film(script, house_art()).frames():
        if frame.t > turned_t and not turned:
            turned = True
            game_session.refit(game_session.config, new_camera=True)
        game_session.see(Frame(Orientation(rotate=180 * turned).apply(frame.picture), frame.t))
    assert game_session.state().scores == {"Ala": 3, "Bo": 2}


@pytest.mark.parametrize("before", [house_set, lambda: None], ids=["renamed", "first taught"])
def test_a_set_with_other_names_that_comes_in_mid_game_calls_no_false_foul(before):
    names = {"red": "blue", "blue": "Olle", "green": "zielony"}
    game_session = GameSession.begin("robale", RobaleReferee.set_up(ALA_AND_BO), TableConfig(before()))
    renamed = TableConfig(house_set().renamed(names))
    for frame in Film(script_of_the_game()[0], house_art()).frames():
        game_session.see(frame)
        if game_session.state().tiles and game_session.config is not renamed:
            game_session.refit(renamed)
    assert rulings(game_session.state().model_dump()) == RULINGS
    assert len(game_session.state().robale.species) == len(house_set().species)


def test_clearing_the_table_after_the_end_leaves_the_result_standing():
    script, ala, _ = script_of_the_game()
    ended_t = script.t + 0.5
    script.wait(1), script.lay(ala, {Cell(0, 1): None})
    game_session = GameSession.begin("robale", RobaleReferee.set_up(ALA_AND_BO), TableConfig(house_set()))
    for frame in Film(script, house_art()).frames():
        game_session.see(frame)
        if frame.t >= ended_t and not game_session.state().over:
            game_session.referee.end_game()
    state = game_session.state()
    assert (state.winners, state.violations, len(state.worms)) == (["Ala"], [], 1)


def test_marks_follow_the_board_when_a_stream_comes_back_at_another_size(video, tmp_path):
    last = list(VideoFile(video).frames())[-1].picture
    pictures = [last]

    def forever():
        while True:
            yield pictures[-1]

    with MjpegServer(forever()) as camera, running(tmp_path, source=camera.url, tile_set="printed") as client:
        before = until(lambda: len(tiles := client.state()["tiles"]) == 2 and tiles)
        pictures.append(np.ascontiguousarray(last[40:, 80:]))
        camera.drop()
        x, y = before[0]["corners"][0]
        until(lambda: math.dist(client.state()["tiles"][0]["corners"][0], (x - 80, y - 40)) < 8)
        assert [event["type"] for event in client.state()["events"]] == ["start", "found"]


@pytest.fixture
def hosts_asked():
    """Every host that Python code in this process looks up or sends to."""
    hosts, listening = set(), [True]

    def hear(event, arguments):
        if listening and event in ("socket.connect", "socket.sendto"):
            hosts.add(arguments[1][0])
        elif listening and event in ("socket.getaddrinfo", "socket.gethostbyname"):
            hosts.add(arguments[0])

    sys.addaudithook(hear)
    yield hosts
    listening.clear()


def test_with_no_camera_the_demo_plays_from_pixels_is_not_saved_and_asks_no_other_host(tmp_path, hosts_asked):
    with running(tmp_path, None) as client:
        state = until(lambda: (state := client.state())["worms"] and state)
        assert state["game"]["demo"]
        assert client.get(state["events"][-1]["evidence"]).status_code == 200
        assert client.get("/api/games").json()["total"] == 0
        assert client.tell("leave")["camera"]["status"] == "none"
    assert hosts_asked == {"127.0.0.1"}
