"""Cameras on the network, by HTTP or RTSP."""

import re
import socket
import ssl
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote, urlsplit

import cv2

from referee.refusal import Unusable
from vision.sources.backends import has_ffmpeg
from vision.sources.capture import Capture, LiveSource
from vision.sources.frame import Frame
from vision.sources.mjpeg import MjpegCapture
from vision.sources.unstretching import Unstretcher

SCHEMES = ("http", "https", "rtsp", "rtsps")
OPEN_TIMEOUT_MS = 8000
"""FFmpeg's own 30 s would block every other open in the process, files included."""
READ_TIMEOUT_MS = 4000
"""A stream that is silent for this long is dropped and opened again."""
_SECURE_PORTS = {"https": 443, "rtsps": 322}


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
        name = without_secrets(address)
        scheme, rest = address.strip().split("://", 1)
        if scheme.lower() not in SCHEMES:
            raise Unusable("not_a_stream", f"{name} is not a camera's address: it must start with http or rtsp")
        self._address = f"{scheme.lower()}://{_with_password_escaped(rest)}"
        try:
            self._parts = urlsplit(self._address)
            self._port = self._parts.port
        except ValueError:
            # Not chained: the error repeats what it took for the port, which may be the password.
            raise _no_video(name) from None
        super().__init__(name)

    def frames(self) -> Iterator[Frame]:
        unstretcher = Unstretcher()
        for frame in super().frames():
            yield replace(frame, picture=unstretcher.apply(frame.picture))

    def _connect(self) -> Capture:
        capture: Capture
        if has_ffmpeg():
            limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPEN_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, READ_TIMEOUT_MS]
            capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, limits)
        elif self._parts.scheme.startswith("http"):
            capture = MjpegCapture(self._address, READ_TIMEOUT_MS / 1000)
        else:
            cure = "give the camera's Motion JPEG address, which starts with http, or use --source browser"
            raise Unusable("stream_needs_ffmpeg", f"OpenCV has no FFmpeg on this system, and so no RTSP: {cure}")
        if capture.isOpened():
            return capture
        if self._has_untrusted_certificate():
            cure = "give its address with http or rtsp instead, or use --source browser"
            text = f"the stream {self.name} has a certificate that this computer does not trust: {cure}"
            raise Unusable("stream_certificate", text, name=self.name)
        raise _no_video(self.name)

    def _has_untrusted_certificate(self) -> bool:
        """FFmpeg checks certificates, but OpenCV does not pass on why a stream failed."""
        if self._parts.scheme not in _SECURE_PORTS:
            return False
        host, port = self._parts.hostname or "", self._port or _SECURE_PORTS[self._parts.scheme]
        try:
            with socket.create_connection((host, port), READ_TIMEOUT_MS / 1000) as connection:
                ssl.create_default_context().wrap_socket(connection, server_hostname=host).close()
        except (OSError, ValueError) as error:
            return isinstance(error, ssl.SSLCertVerificationError)
        return False


def _no_video(name: str) -> Unusable:
    cure = "check its address and password (in which # is written %23, / %2F and ? %3F), and that it is on"
    return Unusable("stream_silent", f"the stream {name} gives no video: {cure}", name=name)


def _with_password_escaped(rest: str) -> str:
    """People paste passwords with a bare #, / or ?. `host:8080/a@b` is left alone: its colon begins a port."""
    login, at, place = rest.rpartition("@")
    if not re.match(r"[^:/?#@\[]*:(?!\d+[/?])", login) or re.match(r"[^/?#]*@[\w.-]+(:\d+)?/", login):
        return rest
    return quote(login, safe=":%!$&'()*+,;=") + at + place
