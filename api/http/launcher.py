"""OBS's launcher, kept in the data folder so that the Stream page can give its `file:///` address."""

import logging
from pathlib import Path

from api.http.app import WEB
from calibration.saving import write_atomically
from referee.errors import InputError

_USUAL_REFEREE = "http://127.0.0.1:8765"

_log = logging.getLogger(__name__)


def keep_launcher(path: Path, referee_url: str) -> None:
    page = (WEB / "obs-launcher.html").read_text(encoding="utf-8").replace(_USUAL_REFEREE, referee_url)
    try:
        write_atomically(path, page.encode())
    except InputError as error:
        # A full disk is the journal's to tell of, and the page can still save a launcher elsewhere.
        _log.debug("%s", error)
