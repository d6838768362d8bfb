"""A phone as the camera: whole games by photos, and how soon a photo or a frame is ruled on."""

import http.client
import json
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
import numpy as np

from api.http.serving import Options, Serving, serving
from api.session.game import GameSession
from api.session.games.robale import RobaleReferee
from api.session.startup import StartOptions
from api.session.table_config import TableConfig
from benchmarks.figure import Figure
from calibration.settings import GamePlan, Seating
from referee.players import Seat
from simulator.art import house_art, wild_art
from simulator.deck import deck, legal_board
from simulator.film.arms import Actor
from simulator.film.camera import Camera, Film
from simulator.film.script import Script
from simulator.turns import photographed_game
from simulator.view import View
from vision.pictures import encode_jpeg
from vision.sources.frame import Frame

PLAN = GamePlan(players=[Seating(name="Ala", seat=Seat.BOTTOM), Seating(name="Bo", seat=Seat.TOP)])
FIRST_SEED = 7_000
"""Nothing has been mended on these."""
TWELVE_MEGAPIXELS = (4032, 3024)
FPS = 8


def run(quick: bool) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        timed = [
            *_photos(Path(folder, "photos"), 8 if quick else 30),
            *_frames(Path(folder, "frames"), 2 if quick else 4),
        ]
    return [*timed, *games(range(FIRST_SEED, FIRST_SEED + (1 if quick else 8)), 20)]


def games(seeds: range, tiles: int) -> list[Figure]:
    """With no set, each game in other art, and each photo in another light."""
    exact = right = photos = 0
    for seed in seeds:
        rng = np.random.default_rng(seed)
        game_session = GameSession.begin(RobaleReferee.name, RobaleReferee.set_up(PLAN), TableConfig())
        referee = game_session.referee
        assert isinstance(referee, RobaleReferee)
        for number, photo in enumerate(photographed_game(wild_art(seed), tiles, rng)):
            game_session.see(Frame(photo.picture, number, is_turn=True))
            answer = referee.camera.photo_answer
            assert answer is not None
            expected = "started" if photo.player is None else "foul" if photo.is_foul else "played"
            right, photos = right + ((answer.player, answer.outcome) == (photo.player, expected)), photos + 1
        exact += tuple(referee.game.judge.scores()) == photo.scores
    return [
        Figure(f"games of {tiles} tiles by photos with exact scores, of {len(seeds)}", exact),
        Figure(f"photos answered at once with the right player and outcome, of {photos}", right),
    ]


@contextmanager
def _served(data: Path, source: str) -> Iterator[tuple[Serving, http.client.HTTPConnection]]:
    with serving(Options(0, data), StartOptions(source, PLAN)) as served:
        thread = threading.Thread(target=served.run)
        thread.start()
        try:
            with closing(http.client.HTTPConnection(served.url.removeprefix("http://"))) as connection:
                yield served, connection
        finally:
            served.server.should_exit = True
            thread.join()


def _post(connection: http.client.HTTPConnection, path: str, body: bytes, media_type: str) -> dict[str, object]:
    with closing(connection):
        connection.request("POST", path, body, {"Content-Type": media_type})
        response = connection.getresponse()
        answer: dict[str, object] = json.load(response)
    assert response.status == http.client.OK, answer
    return answer


def _photos(data: Path, tiles: int) -> list[Figure]:
    """From the upload's first byte to its answer. The first photo, which loads the nets, is left out."""
    head = b'--part\r\nContent-Disposition: form-data; name="photo"; filename="turn.jpg"\r\n\r\n'
    delays_s, costs_s = [], []
    with _served(data, "photo-a-turn") as (_, connection):
        for photo in photographed_game(house_art(), tiles, np.random.default_rng(FIRST_SEED), fouls=0):
            jpeg = encode_jpeg(cv2.resize(photo.picture, TWELVE_MEGAPIXELS), quality=92)
            began, cpu_s = time.perf_counter(), time.process_time()
            told = _post(
                connection, "/api/photo", head + jpeg + b"\r\n--part--\r\n", "multipart/form-data; boundary=part"
            )
            delays_s.append(time.perf_counter() - began)
            costs_s.append(time.process_time() - cpu_s)
            assert told["outcome"] != "turned_down", "a photo that is turned down would measure too little"
    return [
        Figure(f"a photo of 12 megapixels answered, up to {tiles} tiles, median", statistics.median(delays_s[1:]), "s"),
        Figure("  the slowest", max(delays_s[1:]), "s", "at most 1"),
        Figure("  its processor time, median", statistics.median(costs_s[1:]), "s"),
        Figure("  its processor time, the most", max(costs_s[1:]), "s"),
    ]


def _frames(data: Path, tiles: int) -> list[Figure]:
    """From a 1080p frame's first byte until the referee has finished with it and announced what it showed."""
    script = Script(View((1920, 1080), 80), pause_s=0.8)
    for cell, tile in legal_board(deck(house_art().species), tiles, np.random.default_rng(FIRST_SEED)).items():
        script.lay(Actor(script.shoulder(Seat.BOTTOM)), {cell: tile})
    jpegs = [encode_jpeg(frame.picture) for frame in Film(script, house_art(), Camera(fps=FPS)).frames()]
    delays_ms, costs_ms, ruling = [], [], []
    with _served(data, "browser") as (served, connection):
        feed, rulings = served.session.camera.feed, 0
        assert feed is not None
        for number, jpeg in enumerate(jpegs):
            last, began, cpu_s = feed.newest, time.perf_counter(), time.process_time()
            _post(connection, f"/api/camera/frames?sender=a&t={number / FPS}", jpeg, "image/jpeg")
            frame = feed.newer_than(last, 60)
            assert frame and feed.is_refereed(frame, 60)
            delays_ms.append(1000 * (time.perf_counter() - began))
            costs_ms.append(1000 * (time.process_time() - cpu_s))
            # The starting tile is found by a scan of the whole picture, which also loads the nets.
            if (now := len(served.session.snapshot.state.tiles)) > rulings > 0:
                ruling.append(number)
            rulings = now
            time.sleep(max(0, began + 1 / FPS - time.perf_counter()))
    assert ruling, "no tile was seen, so this would measure nothing"
    return [
        Figure("a browser's frame of 1080p refereed, median", statistics.median(delays_ms), "ms"),
        Figure("  its processor time, median", statistics.median(costs_ms), "ms"),
        Figure("  one that shows a new tile, the slowest", max(delays_ms[n] for n in ruling), "ms", "at most 200"),
        Figure("  its processor time, the most", max(costs_ms[n] for n in ruling), "ms"),
    ]
