"""The checks of `tableref doctor`."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from api.cli.findings import Finding, Outcome
from api.http.addresses import own_addresses
from api.http.guard import LOOPBACK
from api.http.listening import listen
from api.session.camera.checkup import check_models, check_picture, check_room, is_fine
from api.session.storage.data_folder import DataFolder
from api.session.storage.database import Database
from api.wire.base import Message
from calibration.settings import load_settings
from referee.errors import InputError
from vision.sources.backends import file_writers, has_ffmpeg
from vision.sources.feed import Feed
from vision.sources.opening import PUSHED, open_source
from vision.sources.webcam import WARM_UP_S, list_cameras

SLOW_START_S = 3.0
MEASURING_S = 2.0


class _Caution(InputError):
    """The referee will run, but not at its best."""


def check_all(source: str | None, port: int, data: Path | None) -> Iterator[Finding]:
    folder = DataFolder(data)
    checks: dict[str, Callable[[], str]] = {
        "models": lambda: check_models().text,
        "video": _video,
        "network": _network,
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


def _heeded(found: Message) -> str:
    if not is_fine(found):
        raise _Caution(found.text)
    return found.text


def _video() -> str:
    if has_ffmpeg():
        return "files, streams and recording all work"
    raise _Caution(
        "OpenCV has no FFmpeg on this system. Cameras and Motion JPEG streams work, but RTSP, MKV and WebM do not: "
        f"give videos as MP4 with H.264, and record to {' or '.join(file_writers())}"
    )


def _network() -> str:
    if not (addresses := own_addresses()):
        return "there is none, which matters only to a phone: for that, connect to its Wi-Fi"
    others = f". If it cannot, choose {' or '.join(addresses[1:])} beside the QR code" if addresses[1:] else ""
    return f"a phone will look for this computer at {addresses[0]}{others}"


def _port(port: int) -> str:
    listen(LOOPBACK, port).close()
    return f"{port} is free"


def _folder(folder: DataFolder) -> str:
    with folder.locked():
        return _heeded(check_room(folder))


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
        raise _Caution("none was found: plug one in, or use a phone with --source browser. The demo needs none")
    if source in PUSHED:
        return f"the source is {source}, which can be checked only while the referee runs"
    with closing(Feed(open_source(source))) as feed:
        began = time.monotonic()
        if feed.read(WARM_UP_S) is None:
            raise InputError(
                f"{feed.source.name} gives no picture in {WARM_UP_S:.0f} s: close other programs that use it, "
                "and plug it in again. Or try it through the browser, with --source browser"
            )
        warm_up_s = time.monotonic() - began
        health, until = feed.health(), time.monotonic() + MEASURING_S
        while time.monotonic() < until and feed.read(MEASURING_S):
            health = now if (now := feed.health()).fps else health
    slow = f". It takes {warm_up_s:.0f} s to warm up, which is waited for" if warm_up_s > SLOW_START_S else ""
    return _heeded(check_picture(health)) + slow


def _remembered_source(folder: DataFolder) -> str | None:
    try:
        return load_settings(folder.settings).source
    except InputError:
        return None
