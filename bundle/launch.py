"""What a double click does: run the referee and open its page, or open the page of the one that is running."""

import json
import logging
import re
import threading
import time
import webbrowser
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import TYPE_CHECKING

from api.cli.findings import Outcome, check_libraries
from api.cli.options import PORT
from api.session.storage.data_folder import DataFolder, FolderInUse
from referee.errors import InputError
from referee.refusal import Unusable

if TYPE_CHECKING:
    from api.http.serving import Serving

TEXTS: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("texts.json").read_bytes())
PORTS = (PORT, PORT + 1, PORT + 2, 0)
"""Fixed ones come first, because a browser keeps the page's preferences, and OBS its sources, by address."""
OTHER_COPY_S = 120.0
"""How long a copy that holds the data folder may take to answer, or to let go. It may be starting or stopping."""
BROWSER_S = 10.0

_log = logging.getLogger(__name__)


class Launch(threading.Thread):
    """It has a thread of its own because a window must have the main one. The window reads its attributes."""

    def __init__(self, folder: DataFolder, port: int | None = None, *, browser: bool = True) -> None:
        super().__init__(name="launch")
        self.status = "starting"
        """A key of `TEXTS`."""
        self.url: str | None = None
        self.cause: str | None = None
        """Set when it has failed: the error's own words, in English."""
        self.stopping = False
        self.served: Serving | None = None
        self._folder = folder
        self._ports = PORTS if port is None else (port,)
        self._browser = browser

    def text(self, language: str = "en") -> str:
        return TEXTS[language][self.status].format(url=self.url, folder=self._folder.path)

    @property
    def is_over(self) -> bool:
        """It has ended, and has nothing to say that must still be read."""
        return not self.is_alive() and (self.stopping or not (self.cause or self.status == "no_browser"))

    def stop(self) -> None:
        self.stopping = True
        if self.served:
            self.served.server.should_exit = True

    def run(self) -> None:
        try:
            self._serve_or_bring_up()
        except Exception as error:  # with no terminal, what the window does not say is never seen
            if not isinstance(error, InputError):
                _log.exception("the referee could not run")
            self._fail("failed", error)

    def open_page(self) -> threading.Thread:
        """On another thread, since some browsers do not return until they are closed."""

        def opened_or_said() -> None:
            if self.url and not webbrowser.open(self.url):
                self._say("no_browser")

        opening = threading.Thread(target=opened_or_said, name="browser", daemon=True)
        opening.start()
        return opening

    def _serve_or_bring_up(self) -> None:
        deadline = time.monotonic() + OTHER_COPY_S
        while not self.stopping:
            try:
                if self._has_folder():
                    self._serve()
                return
            except FolderInUse as error:
                if self._bring_up():
                    return
                if time.monotonic() > deadline:
                    self._fail("no_answer", error)
                    return
                time.sleep(0.3)

    def _has_folder(self) -> bool:
        """Raises `FolderInUse`. It is asked before the libraries load, so that a second start is quick."""
        try:
            with self._folder.locked():
                return True
        except FolderInUse:
            raise
        except InputError as error:
            self._fail("no_folder", error)
            return False

    def _serve(self) -> None:
        if (libraries := check_libraries()).outcome is not Outcome.OK:
            raise InputError(libraries.text)
        with ExitStack() as held:
            served = self._start_serving(held)
            self.served, self.url = served, served.url
            if self.stopping:
                return
            self._say("running")
            if self._browser:
                self.open_page()
            served.run()
            self.status, self.url = "stopping", None

    def _start_serving(self, held: ExitStack) -> "Serving":
        from api.http.serving import Options, serving
        from api.session.startup import StartOptions

        ports = list(self._ports)
        while True:
            try:
                return held.enter_context(serving(Options(ports.pop(0), self._folder.path), StartOptions()))
            except Unusable as error:
                # A copy that was started at the same moment may have taken the port.
                if error.code not in ("port_in_use", "cannot_listen") or not (self._has_folder() and ports):
                    raise

    def _bring_up(self) -> bool:
        self.url = _address_of_running_copy(self._folder)
        if self.url:
            self._say("already_running")
            if self._browser:
                self.open_page().join(BROWSER_S)
        return self.url is not None

    def _say(self, status: str) -> None:
        self.status = status
        print(self.text(), flush=True)

    def _fail(self, status: str, error: Exception) -> None:
        self.url = None
        self.cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        self.status = status


def _address_of_running_copy(folder: DataFolder) -> str | None:
    """Every referee writes its address into OBS's launcher. One that is still starting may not have done so yet."""
    with suppress(OSError, HTTPException, ValueError):
        if found := re.search(r"http://(127\.0\.0\.1:\d+)", folder.launcher.read_text(encoding="utf-8")):
            with closing(HTTPConnection(found[1], timeout=2)) as connection:
                connection.request("GET", "/api/about")
                if b'"games"' in connection.getresponse().read(4096):
                    return found[0]
    return None
