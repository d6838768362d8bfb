"""The checks of `tableref doctor`."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path

from api.http.guard import LOOPBACK
from api.http.listening import listen
from api.session.database import Database
from api.session.folder import DataFolder
from calibration.settings import load_settings
from models.runtime import net
from referee.errors import InputError
from vision.sources.feed import Feed
from vision.sources.opening import open_source
from vision.sources.webcam import list_cameras

MODELS = ("finder", "reader", "balls")
FIRST_FRAME_S = 10.0
MEASURING_S = 2.0
ROBALE_FPS, ATTACKBOLL_FPS = 5, 20
"""Below the first, arms are missed; below the second, balls in flight."""
NARROWEST_PX = 1280
"""A whole board is some 25 tiles across with its margins, and a tile needs 40 px."""
LEAST_FREE_BYTES = 100 * 2**20


class Outcome(StrEnum):
    OK = "ok"
    WARNING = "warning"
    PROBLEM = "problem"


@dataclass(frozen=True)
class Finding:
    topic: str
    outcome: Outcome
    text: str


class _Caution(InputError):
    """The referee will run, but not at its best."""


def check_all(source: str | None, port: int, data: Path | None) -> Iterator[Finding]:
    folder = DataFolder(data)
    checks: dict[str, Callable[[], str]] = {
        "models": _models,
        "port": partial(_port, port),
        "data folder": partial(_folder, folder),
        "journal": partial(_journal, folder),
        "settings": partial(_settings, folder),
        "camera": partial(_camera, source, folder),
    }
    for topic, check in checks.items():
        try:
            yield Finding(topic, Outcome.OK, check())
        except InputError as error:
            yield Finding(topic, Outcome.WARNING if isinstance(error, _Caution) else Outcome.PROBLEM, str(error))


def _models() -> str:
    for name in MODELS:
        net(name)
    return f"{', '.join(MODELS)} all load"


def _port(port: int) -> str:
    listen(LOOPBACK, port).close()
    return f"{port} is free"


def _folder(folder: DataFolder) -> str:
    with folder.locked():
        free = shutil.disk_usage(folder.path).free
    if free < LEAST_FREE_BYTES:
        raise _Caution(f"{folder.path} has only {free // 2**20} MB free: make room, or choose another with --data")
    return f"{folder.path} can be written, with {free / 2**30:.1f} GB free"


def _journal(folder: DataFolder) -> str:
    if not folder.journal.is_file():
        return "there is none yet"
    try:
        with closing(Database(folder.journal, read_only=True)) as database:
            database.prepare()
            return f"sound, with {len(database.headings())} games"
    except sqlite3.Error as error:
        raise InputError(f"damaged ({error}): `tableref serve` keeps the file and saves what it can") from error


def _settings(folder: DataFolder) -> str:
    load_settings(folder.settings)
    return "readable" if folder.settings.exists() else "there are none yet"


def _camera(source: str | None, folder: DataFolder) -> str:
    source = source or _remembered_source(folder) or next((str(camera.number) for camera in list_cameras()), None)
    if source is None:
        raise _Caution("none was found: plug one in, or name a stream with --source. The demo needs none")
    with closing(Feed(open_source(source))) as feed:
        if feed.read(FIRST_FRAME_S) is None:
            raise InputError(
                f"{feed.source.name} gives no picture: close other programs that use it, and plug it in again"
            )
        health, until = feed.health(), time.monotonic() + MEASURING_S
        while time.monotonic() < until and feed.read(MEASURING_S):
            health = now if (now := feed.health()).fps else health
    width, height = health.size or (0, 0)
    measured = f"{health.name} gives {width}×{height} at {health.fps:.0f} frames a second"
    if round(health.fps) < ATTACKBOLL_FPS:
        game = "either game" if round(health.fps) < ROBALE_FPS else "Attackboll, though enough for Robale"
        raise _Caution(f"{measured}, too few for {game}: add light, and plug it straight into the computer")
    if max(width, height) < NARROWEST_PX:
        raise _Caution(f"{measured}, too small for a whole board: use a camera of 720p or more")
    return measured


def _remembered_source(folder: DataFolder) -> str | None:
    try:
        return load_settings(folder.settings).source
    except InputError:
        return None
