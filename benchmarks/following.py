"""What following a game costs: the watcher, a ruling and a replay. All in processor time."""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from api.session.game import GameSession
from api.session.games.robale import RobaleReferee
from api.session.table_config import TableConfig
from benchmarks.baseline import Baseline
from benchmarks.figure import Figure
from benchmarks.stills import teaching_photo
from calibration.tiles.builtin import BUILT_IN, house_set
from referee.robale.rulings import Happening
from simulator.art import house_art
from simulator.deck import deck, legal_board
from simulator.film.camera import Camera
from simulator.film.demo import DEMO_PLAYERS, demo_source
from simulator.film.script import Script
from simulator.film.stage import Stage
from simulator.view import View
from vision.sources.frame import Frame
from vision.sources.recording import Recorder
from vision.watching.watcher import MOST_FPS, Watcher

_FULL_HD = View((1920, 1080), 80, tilt_deg=15, roll_deg=5)
_TIMED_TILES = 3
_TABLEREF = [sys.executable, "-c", "from api.cli.main import main; main()"]
_PLAYING = ["--set", BUILT_IN, *(f"--player={player.name}@{player.seat}" for player in DEMO_PLAYERS)]


def run(quick: bool) -> list[Figure]:
    watching = _watcher_ms(_stage(40))
    early, _ = _ruling_ms(_stage(8))
    late, frame = _ruling_ms(_stage(96))
    baseline = Baseline(teaching_photo(house_art(), 0))
    started = time.process_time()
    baseline.scan(frame.picture)
    baseline_ms = 1000 * (time.process_time() - started)
    with tempfile.TemporaryDirectory() as folder:
        replay = _replay_over_decoding(Path(folder), seconds=10 if quick else 120)
    return [
        Figure("watcher on a 1080p frame, mean over play", statistics.mean(watching), "ms", "at most 2"),
        Figure("watcher on a 1080p frame, 95th percentile", float(np.percentile(watching, 95)), "ms"),
        Figure("ruling on the 6th to 8th tile", early, "ms"),
        Figure("ruling on the 94th to 96th tile", late, "ms", "about the same"),
        Figure("that ruling against a scan by the baseline", late / baseline_ms, "×", "under 0.1"),
        Figure("`replay` of the demo against only decoding it", replay, "×", "at most 2"),
    ]


def _stage(tiles: int) -> Stage:
    """A board of which the last few tiles are laid on film, one every three seconds."""
    stage = Stage(house_art())
    stage.script, stage.camera = Script(_FULL_HD, pause_s=1.5), Camera(fps=MOST_FPS)
    stage.seat([player.seat for player in DEMO_PLAYERS if player.seat])
    board = list(legal_board(deck(stage.art.species), tiles, np.random.default_rng(0), reach=(5, 7)).items())
    stage.script.set_board(dict(board[:-_TIMED_TILES]))
    for number, (cell, tile) in enumerate(board[-_TIMED_TILES:]):
        stage.script.lay(stage.actors[number % 2], {cell: tile})
    return stage


def _watcher_ms(stage: Stage) -> list[float]:
    watcher, spent = Watcher(), []
    for frame in stage.film().frames():
        started = time.thread_time()
        watcher.see(frame)
        spent.append(1000 * (time.thread_time() - started))
    return spent[1:]


def _ruling_ms(stage: Stage) -> tuple[float, Frame]:
    """All the work on a frame that gives a ruling, and the last frame."""
    game_session, spent = GameSession.begin("robale", stage.setup, TableConfig(house_set())), {}
    for frame in stage.film().frames():
        started = time.process_time()
        game_session.see(frame)
        spent[game_session.now] = 1000 * (time.process_time() - started)
    rulings = game_session.referee_of_kind(RobaleReferee).game.judge.rulings
    placed = [ruling for ruling in rulings if ruling.type is Happening.PLACE]
    return statistics.median(spent[ruling.t] for ruling in placed), frame


def _replay_over_decoding(folder: Path, seconds: float) -> float:
    video = folder / "demo.mp4"
    with Recorder(video, fps=MOST_FPS, patient=True) as recorder:
        for frame in itertools.takewhile(lambda frame: frame.t < seconds, demo_source().frames()):
            recorder.write(frame)
    decoding = "import sys, cv2\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"
    replay = [*_TABLEREF, "replay", str(video), "--game", "robale", *_PLAYING, "--json"]
    return _processor_s(replay) / _processor_s([sys.executable, "-c", decoding, str(video)])


def _processor_s(command: list[str]) -> float:
    process, spent = psutil.Popen(command, stdout=subprocess.DEVNULL), 0.0
    while process.poll() is None:
        spent = sum(process.cpu_times()[:2])
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"{command[3]} failed")
    return spent
