"""The time and memory that a scan takes, beside the textbook baseline on the same pictures."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import psutil

from benchmarks.baseline import Baseline
from benchmarks.figure import Figure
from benchmarks.stills import taught, teaching_photo
from calibration.tiles.setfile import save_set
from simulator.art import WormArt, random_art
from simulator.deck import deck, legal_board
from simulator.marking import mark
from simulator.photos import Photo, Shot, board_photo
from simulator.room import Room
from simulator.view import View
from vision.pictures import save_picture
from vision.tiles.scanner import Scanner
from vision.tiles.tileset import TileSet

_TABLES = ("wood", "cloth", "checks", "plain")


def run(quick: bool) -> list[Figure]:
    ours: dict[int, list[float]] = {10: [], 40: [], 96: []}
    theirs, untaught, tiles, right, their_right = [], [], 0, 0, 0
    for seed in range(1 if quick else 4):
        art = random_art(seed)
        teaching = teaching_photo(art, seed)
        tile_set, baseline = taught(teaching), Baseline(teaching)
        for count, seconds in ours.items():
            photo = _photo(art, count, seed)
            right += len(mark(photo, Scanner(tile_set).scan(photo.picture)).right)
            seconds.append(statistics.median(_timed(partial(Scanner(tile_set).scan, photo.picture)) for _ in range(3)))
            untaught.append(_timed(partial(Scanner().scan, photo.picture)))
            started = time.perf_counter()
            recognised = baseline.scan(photo.picture)
            theirs.append(time.perf_counter() - started)
            tiles += len(photo.tiles)
            their_right += sum(
                any(
                    each.tile.turned(turn) == photo.tiles[cell]
                    and np.abs(np.roll(each.corners, turn, axis=0) - corners).max() < 20
                    for each in recognised
                    for turn in range(4)
                )
                for cell, corners in photo.corners.items()
            )
    median = statistics.median(each for seconds in ours.values() for each in seconds)
    growth = statistics.median(large / small for large, small in zip(ours[96], ours[10], strict=True))
    return [
        Figure("taught scan of 1920 × 1080, median", 1000 * median, "ms"),
        Figure("untaught scan, median", 1000 * statistics.median(untaught), "ms"),
        Figure("baseline, median", 1000 * statistics.median(theirs), "ms"),
        Figure("taught scan is faster than the baseline by", statistics.median(theirs) / median, "×", "at least 6"),
        Figure("96 tiles against 10", growth, "×", "at most 2"),
        Figure("tiles right, taught scan", 100 * right / tiles, "%"),
        Figure("tiles right, baseline", 100 * their_right / tiles, "%"),
        Figure("peak memory of `scan` on 12 megapixels", _peak_mb(photo, tile_set), "MB", "under 400"),
    ]


def _photo(art: WormArt, count: int, seed: int) -> Photo:
    rng = np.random.default_rng([seed, count])
    shot = Shot(View((1920, 1080), 66, 15, 10), Room.random(rng), _TABLES[seed], seed)
    return board_photo(art, legal_board(deck(art.species), count, rng, reach=(5, 7)), shot, in_play=True)


def _timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _peak_mb(photo: Photo, tile_set: TileSet) -> float:
    with tempfile.TemporaryDirectory() as folder:
        picture, taught_set = Path(folder, "large.jpg"), Path(folder, "set")
        save_picture(picture, cv2.resize(photo.picture, (4620, 2600)))
        save_set(tile_set, taught_set)
        command = [sys.executable, "-c", "from api.cli.main import main; main()", "scan", picture, "--set", taught_set]
        process, peak = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL), 0
        while process.poll() is None:
            try:
                peak = max(peak, process.memory_info().rss)
            except psutil.Error:
                break
            time.sleep(0.002)
        if process.wait():
            raise RuntimeError("the scan failed")
    return peak / 1e6
