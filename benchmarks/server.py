"""The running referee: a ruling's way to many pages, and a table on which nothing happens."""

import json
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from websockets.sync.client import connect

from api.http.serving import Options, Serving, serving
from api.session.startup import StartOptions
from benchmarks.figure import Figure
from benchmarks.records import SETUP, legal_game
from calibration.settings import GamePlan, Seating
from calibration.tiles.builtin import BUILT_IN
from simulator.art import house_art
from simulator.film.camera import Camera, Film
from simulator.film.script import Script
from simulator.view import View
from vision.sources.feed import Feed
from vision.sources.files import VideoFile
from vision.sources.frame import Frame
from vision.sources.recording import Recorder

PAGES = 20
FPS = 30
PLAN = GamePlan(players=[Seating(name=player.name) for player in SETUP.players], deck=SETUP.deck)


def run(quick: bool) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return [*_rulings(Path(folder, "rulings"), 12 if quick else 96), *_idling(Path(folder), 2 if quick else 10)]


@contextmanager
def _served(options: Options, source: Path) -> Iterator[Serving]:
    with serving(options, StartOptions(str(source), PLAN)) as served:
        thread = threading.Thread(target=served.run)
        thread.start()
        try:
            yield served
        finally:
            served.server.should_exit = True
            thread.join()


def _rulings(data: Path, tiles: int) -> list[Figure]:
    """From the fact to the last page's socket: journal, judge, state and sending. One more page never reads."""
    delays_ms, all_cpu_ms, costs_ms = [], [], []
    data.mkdir()
    with _served(Options(0, data), _film(data / "empty.mp4", 0, 1)) as served, ExitStack() as pages:
        session, address = served.session, f"{served.url.replace('http', 'ws')}/api/live?view=overlay"
        session.do(partial(session.use_source, None))
        pages.enter_context(connect(address, proxy=None, max_queue=1, close_timeout=0))
        sockets = [pages.enter_context(connect(address, proxy=None)) for _ in range(PAGES)]
        for socket in sockets:
            socket.recv()
        for laid, fact in enumerate(legal_game(96)[:tiles], start=1):
            cpu_s, began, all_cpu_s = session.do(time.thread_time), time.perf_counter(), time.process_time()
            session.do(partial(session.in_play().write, fact))
            states = [socket.recv() for socket in sockets]
            delays_ms.append(1000 * (time.perf_counter() - began))
            all_cpu_ms.append(1000 * (time.process_time() - all_cpu_s))
            costs_ms.append(1000 * (session.do(time.thread_time) - cpu_s))
            assert {len(json.loads(state)["tiles"]) for state in set(states)} == {laid}
    slow_ms, slow_cpu_ms = (statistics.quantiles(each, n=20)[-1] for each in (delays_ms, all_cpu_ms))
    return [
        Figure(f"a ruling to the sockets of {PAGES} pages, median", statistics.median(delays_ms), "ms"),
        Figure(f"a ruling to the sockets of {PAGES} pages, 95th percentile", slow_ms, "ms", "at most 100"),
        Figure("  its processor time, the readers' included, 95th percentile", slow_cpu_ms, "ms"),
        Figure("journal, judge and state for the 5th tile", statistics.median(costs_ms[2:7]), "ms"),
        Figure(f"journal, judge and state for the {tiles}th tile", statistics.median(costs_ms[-5:]), "ms"),
    ]


def _idling(folder: Path, seconds: int) -> list[Figure]:
    """Processor time for each second of footage, so that a slow machine that plays it late is measured fairly."""
    video = _film(folder / "still.mp4", 60, seconds + 8)
    with _served(Options(0, folder / "idle", tile_set=Path(BUILT_IN)), video) as served:
        game_session = served.session.in_play()
        while game_session.now < 6:
            time.sleep(0.2)
        assert served.session.snapshot.state.tiles, "the board was not found, so this would measure nothing"
        began_s, began_t = time.process_time(), game_session.now
        while game_session.now < min(began_t, 7) + seconds:
            time.sleep(0.2)
        serving_share = (time.process_time() - began_s) / (game_session.now - began_t)
    with closing(Feed(VideoFile(video))) as feed:
        began_s = time.process_time()
        while (frame := feed.read(60)) and frame.t < seconds:
            pass
        decoding_share = (time.process_time() - began_s) / seconds
    return [
        Figure(f"decoding 1080p at {FPS} frames a second", 100 * decoding_share, "% of a core"),
        Figure("serving a still table, beyond that", 100 * (serving_share - decoding_share), "% of a core", "under 15"),
    ]


def _film(path: Path, tiles: int, seconds: int) -> Path:
    """A board that lies still under a noisy camera. A few frames are drawn, and repeated."""
    script = Script(View((1920, 1080), 70))
    script.set_board({fact.cell: fact.tile for fact in legal_game(96)[:tiles]})
    pictures = [frame.picture for frame in Film(script, house_art(), Camera(fps=3)).frames()]
    with Recorder(path, fps=FPS, patient=True) as recorder:
        for number in range(seconds * FPS):
            recorder.write(Frame(pictures[number % len(pictures)], number / FPS))
    return path
