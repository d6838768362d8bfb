"""The referee's log in the data folder, whose end goes into a report. It is written without secrets."""

import logging
import platform
import re
from contextlib import suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path

from vision.sources.stream import without_secrets

LARGEST_BYTES = 256 * 2**10
"""Of the log, and of the one older log that is kept beside it. An evening writes some 30 kB."""
LINES_IN_A_REPORT = 200

_ADDRESS = re.compile(r"\b[a-z][a-z0-9+]*://\S+", re.IGNORECASE)
_SECRET = re.compile(r"\b(token=|password=|pwd=|Bearer )\S+", re.IGNORECASE)

file_log = logging.getLogger(f"{__name__}.trail")
"""For what belongs in the log but not on the terminal."""
file_log.setLevel(logging.INFO)
file_log.propagate = False


class _WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _ADDRESS.sub(lambda found: without_secrets(found[0]), super().format(record))
        # A home folder is named after its owner.
        return _SECRET.sub(r"\1…", text).replace(str(Path.home()), "~")


class _File(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is the journal's to tell of."""


class Log:
    """Takes in every warning of the program, and the `file_log`, until it is closed."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "referee.log"
        self._file = _File(self._path, "a", LARGEST_BYTES, 1, "utf-8", delay=True, errors="backslashreplace")
        self._file.setFormatter(_WithoutSecrets("%(asctime)s %(levelname)s %(message)s"))
        self._file.setLevel(logging.INFO)
        for logger in (logging.getLogger(), file_log):
            logger.addHandler(self._file)
        file_log.info("started: %s", about_this_program())

    def end(self) -> str:
        lines: list[str] = []
        for path in (self._path.with_name(f"{self._path.name}.1"), self._path):
            with suppress(OSError):
                lines += path.read_text("utf-8", "replace").splitlines(keepends=True)
        return "".join(lines[-LINES_IN_A_REPORT:])

    def close(self) -> None:
        for logger in (logging.getLogger(), file_log):
            logger.removeHandler(self._file)
        with suppress(OSError):
            self._file.close()


def about_this_program() -> str:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    return f"table-referee {version('table-referee')}, Python {platform.python_version()}, {system}"
