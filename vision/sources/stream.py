"""Cameras on the network, by HTTP or RTSP."""

import re

import cv2

from referee.errors import InputError
from vision.sources.capture import LiveSource

SCHEMES = ("http", "https", "rtsp", "rtsps")
OPEN_TIMEOUT_MS = 8000
"""FFmpeg's own 30 s would block every other open in the process, files included."""
READ_TIMEOUT_MS = 4000
"""A stream that is silent for this long is dropped and opened again."""


def is_address(text: str) -> bool:
    return re.match(r"\s*[A-Za-z][A-Za-z0-9+.-]+://", text) is not None


def without_secrets(source: str) -> str:
    """A source as it may be shown: an address loses its user, password and query, where cameras take passwords too."""
    if not is_address(source):
        return source
    scheme, rest = source.strip().split("://", 1)
    # People paste passwords with a bare @, / or ?, so everything up to the last @ goes.
    before, _, place = rest.rpartition("@")
    if re.search(r"/.*[?&;=]", before):  # that @ may be inside a password in the query
        return f"{scheme}://…"
    return f"{scheme}://" + re.split(r"[?#&;]|[^/?]*=", place, maxsplit=1)[0]


class Stream(LiveSource):
    def __init__(self, address: str) -> None:
        scheme, rest = address.strip().split("://", 1)
        if scheme.lower() not in SCHEMES:
            raise InputError(f"{without_secrets(address)} is not a camera's address: it must start with http or rtsp")
        self._address = f"{scheme.lower()}://{rest}"
        super().__init__(without_secrets(address))

    def _connect(self) -> cv2.VideoCapture:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPEN_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, READ_TIMEOUT_MS]
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, limits)
        if not capture.isOpened():
            raise InputError(
                f"the stream {self.name} gives no video: check its address and password, and that it is on"
            )
        return capture
