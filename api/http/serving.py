"""Everything that a running referee holds, from start to stop."""

import logging
import socket
from asyncio import CancelledError
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from api.http.app import build_app
from api.http.guard import LOOPBACK
from api.http.launcher import keep_launcher
from api.http.listening import listen, web_server
from api.overlay.text_files import TextFiles
from api.session.camera.recording import Recording
from api.session.keep_awake import KeepAwake
from api.session.session import Session
from api.session.startup import StartOptions, open_table
from api.session.storage.data_folder import DataFolder
from api.session.storage.preferences import Preferences
from calibration.baskets.field import load_field, save_field
from calibration.tiles.builtin import open_set


@dataclass(frozen=True)
class Options:
    port: int
    data: Path | None = None
    tile_set: Path | None = None
    baskets: Path | None = None
    record: bool = False
    record_to: Path | None = None


@dataclass(frozen=True)
class Serving:
    url: str
    news: str
    """What is being played, in a line."""
    session: Session
    server: uvicorn.Server
    listener: socket.socket

    def run(self) -> None:
        """Until Ctrl-C, or until `server.should_exit` is set."""
        self.server.run([self.listener])


@contextmanager
def serving(options: Options, start_options: StartOptions) -> Iterator[Serving]:
    """Raises `InputError` before anything is served if the port, the folder, a file or the source will not do."""
    # A stream that is cut off at Ctrl-C is no error.
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    folder = DataFolder(options.data)
    with ExitStack() as held:
        listener = held.enter_context(listen(LOOPBACK, options.port))
        held.enter_context(folder.locked())
        preferences = _preferences(folder, options)
        recording = Recording(folder.recordings, options.record_to, on=options.record or preferences.settings.record)
        session = Session(folder, preferences, recording)
        held.callback(session.close)
        port = listener.getsockname()[1]
        app, phone = build_app(session, port)
        news = open_table(session, start_options)
        session.start()
        held.callback(TextFiles(folder.texts, session.broadcast, session.preferences).close)
        held.callback(KeepAwake(session.broadcast).close)
        held.callback(phone.close)
        phone.certificate = folder.path / "certificate.pem"
        phone.resume(session.camera.own_kind)
        url = f"http://{LOOPBACK}:{port}"
        keep_launcher(folder.launcher, url)
        app.state.server = web_server(app)
        yield Serving(url, news, session, app.state.server, listener)


def _preferences(folder: DataFolder, options: Options) -> Preferences:
    if options.baskets:
        # A copy, so that changes made on the page never touch the user's own file.
        save_field(folder.baskets, load_field(options.baskets))
    return Preferences(folder, tile_set=open_set(options.tile_set) if options.tile_set else None)


def _is_news(record: logging.LogRecord) -> bool:
    cancelled = isinstance(record.exc_info, tuple) and record.exc_info[0] is CancelledError
    return not cancelled and "timeout graceful shutdown" not in str(record.msg)
