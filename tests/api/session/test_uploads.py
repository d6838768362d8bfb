"""A recording becomes a game: by the command, and by uploading it."""

import io
import json
import threading
from contextlib import closing

import numpy as np
import pytest

from api.pictures.game_film import GameFilm
from api.session.calls.languages import Words
from api.session.game import GameSession
from api.session.games.robale.replay import GameReplay
from referee.attackboll.rules import Basket
from referee.robale.setup import Setup
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Play, Throw
from tests.api.in_process import Evening
from tests.api.server import ALA_AND_BO, until
from tests.films import filmed, script_of_the_game
from tests.turn_photos import START, WORM, photo_of
from vision.pictures import encode_jpeg
from vision.sources.files import VideoFile
from vision.sources.recording import Recorder

BARE = encode_jpeg(np.full((60, 80, 3), 128, np.uint8))


def upload(evening, files, plan=None, **fields):
    data = {"plan": json.dumps(plan) if plan else ALA_AND_BO.model_dump_json(), **fields}
    return evening.client.post("/api/imports", data=data, files=[("footage", each) for each in files])


def finished(evening):
    def last():
        job = evening.client.get("/api/imports").json()["imports"][-1]
        return job["status"] in ("done", "failed") and job

    return until(last)


def sunny(picture):
    """The share of the picture's bottom that has the colour of a score's banner."""
    return np.mean(np.abs(picture[-60:].astype(int) - (61, 200, 255)).max(axis=2) < 25)


@pytest.mark.slow
def test_a_kept_game_is_corrected_and_then_drawn_as_corrected(tmp_path, tableref):
    video, data, drawn = (
        filmed(script_of_the_game()[0], tmp_path / "gra ż.mp4"),
        tmp_path / "data",
        tmp_path / "drawn.mp4",
    )
    with closing(Evening(data)) as evening:
        live = evening.begin("robale", "Ala", "Bo")["game"]["id"]
        seats = ("--player", "Ala@bottom", "--player", "Bo@top")
        with evening.folder.locked():
            status, out, _ = tableref("replay", video, "--set", "printed", *seats, "--keep", "--data", data, "--json")
        game = json.loads(out)["game_id"]
        assert (status, evening.client.get(f"/api/games/{game}").json()["scores"]) == (0, {"Ala": 2, "Bo": 0})
        assert evening.client.get(f"/api/games/{game}/evidence/2.jpg").content.startswith(b"\xff\xd8")

        evening.tell(f"events/2/amend?game={game}", player="Bo")
        (
            evening.tell(f"adjust?game={game}", player="Ala", points=1, reason="tidy"),
            evening.tell(f"end-game?game={game}"),
        )
        assert evening.restart()["game"]["id"] == live
        assert evening.tell("games")["show"]["series"]["wins"] == {"Ala": 0, "Bo": 0}
        game_session = GameSession(evening.session.journal.read(game))
    film, worm_t = GameFilm(game_session, Words()), game_session.state().events[1].t
    assert [list(film.scores_at(t).values()) for t in (worm_t - 0.1, worm_t, VideoFile(video).duration_s - 0.2)] == [
        [0, 0],
        [0, 2],
        [1, 2],
    ]
    status, out, _ = tableref("replay", game, "--data", data, "--draw", drawn)
    assert (status, out.splitlines()[-1]) == (0, "Winner: Bo")
    banners = {round(frame.t, 1): sunny(frame.picture) > 0.03 for frame in VideoFile(drawn).frames()}
    assert [banners[round(t, 1)] for t in (worm_t - 0.5, worm_t + 0.5, max(banners))] == [False, True, True]
    assert json.loads(tableref("replay", video, "--data", data, "--json")[1])["scores"] == {"Ala": 1, "Bo": 2}

    moved = video.rename(tmp_path / "moved.mp4")
    assert f"replay VIDEO --game {game}" in tableref("replay", game, "--data", data, "--draw", drawn)[2]
    assert "a new name" in tableref("replay", moved, "--game", game, "--data", data, "--draw", moved)[2]
    (tmp_path / "other.jpg").write_bytes(BARE)
    assert (
        "the game was made of"
        in tableref("replay", tmp_path / "other.jpg", "--game", game, "--data", data, "--draw", drawn)[2]
    )
    assert "played live" in tableref("replay", moved, "--game", live, "--data", data, "--draw", drawn)[2]


@pytest.mark.slow
def test_a_folder_of_photos_is_taken_in_the_order_of_their_names(evening):
    evening.client.patch("/api/settings", json={"tile_set": "house"})
    start, worm = encode_jpeg(photo_of(START)), encode_jpeg(photo_of(WORM, 30))
    files = [
        ("gra/turn 10.JPG", worm),
        ("gra/Thumbs.db", b"x"),
        ("../../turn 9.jpg", start),
        ("gra/._turn 1.jpg", b"x"),
    ]
    assert upload(evening, files, photo_a_turn="true").status_code == 200
    game = evening.client.get(f"/api/games/{finished(evening)['game_id']}").json()
    assert (game["scores"], list(evening.folder.imports.iterdir())) == ({"Ala": 3, "Bo": 0}, [])


@pytest.mark.slow
def test_a_filmed_round_becomes_a_game_of_attackboll_and_is_drawn_from_its_buzzer(evening, tmp_path):
    play = Play((Throw(3, Basket.MIDDLE), Throw(12, Basket.LEFT)), length_s=23)
    with Recorder(tmp_path / "round.mkv", fps=10, patient=True) as recorder:
        for frame in RoundFilm(Arena(2, Style(size=(480, 270), ball_px=22)), play, fps=10).frames():
            recorder.write(frame)
    files, plan = (
        [("round.mkv", (tmp_path / "round.mkv").read_bytes())],
        {"game": "attackboll", "players": [{"name": "Ala"}]},
    )
    assert upload(evening, files, plan, start="8").json()["values"]["reason"] == "video_too_short"
    upload(evening, files, plan, start="1")
    game = finished(evening)["game_id"]
    assert evening.tell(f"attackboll/round/count?game={game}", basket="right", count=1)["scores"] == {"Ala": 8}
    film = GameFilm(GameSession(evening.session.journal.read(game)), Words())
    assert [film.scores_at(t) for t in (20.5, 21.5)] == [{"Ala": 0}, {"Ala": 8}]


@pytest.mark.parametrize(
    ("files", "plan", "fields", "reason"),
    [
        ([("a.mp4", b"words")], None, {}, "not_a_video"),
        ([("a.mp4", b"")], None, {}, "not_a_video"),
        ([("a.mp4", b"x"), ("b.mp4", b"x")], None, {}, "one_recording"),
        ([("..", b"x")], None, {}, "one_recording"),
        ([("ż" * 300 + ".jpg", b"words")], None, {}, "not_a_photo"),
        ([("a.mp4", b"x")], None, {"photo_a_turn": "true"}, "photos_wanted"),
        ([("a.jpg", BARE)], {"game": "gladiatorerna"}, {}, "not_for_recordings"),
    ],
)
def test_what_will_not_do_is_refused_at_once_and_leaves_nothing(evening, files, plan, fields, reason):
    assert upload(evening, files, plan, **fields).json()["values"]["reason"] == reason
    assert (evening.client.get("/api/imports").json(), list(evening.folder.imports.glob("*"))) == ({"imports": []}, [])


def test_a_recording_with_no_tiles_leaves_no_game(evening):
    upload(evening, [("bare.jpg", BARE)])
    assert (finished(evening)["error"]["code"], evening.client.get("/api/games").json()["total"]) == ("nothing_seen", 0)


def test_the_table_goes_on_during_an_import_and_one_that_is_given_up_leaves_nothing(evening):
    reached, go_on = threading.Event(), threading.Event()

    class Held(GameReplay):
        def frames(self):
            for frame in super().frames():
                yield frame
                if frame.t >= 1:
                    reached.set(), go_on.wait()

    files = [("bare.jpg", io.BytesIO(BARE))]
    job = evening.session.imports.begin(
        files, lambda footage: Held(footage, Setup(ALA_AND_BO.seated()), None), photo_a_turn=False
    )
    try:
        until(reached.is_set)
        assert evening.begin("attackboll", "Cy")["turn"] == "Cy"
        assert [each["progress"] for each in evening.client.get("/api/imports").json()["imports"]] == [0.5]
        assert evening.client.delete(f"/api/imports/{job.id}").json() == {"imports": []}
    finally:
        go_on.set()
    until(lambda: not list(evening.folder.imports.iterdir()))
    assert evening.client.get("/api/games").json()["total"] == 1
