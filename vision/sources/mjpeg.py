"""Reads Motion JPEG over HTTP, as phones' camera apps send it, for builds of OpenCV that have no FFmpeg."""

import base64
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection, parse_headers
from urllib.parse import unquote, urlsplit

from referee.errors import InputError
from vision.arrays import Picture
from vision.pictures import decode_picture

LARGEST_FRAME_BYTES = 16 * 2**20
_LONGEST_LINE = 1024


class MjpegCapture:
    """Stands in for `cv2.VideoCapture`. Each part of the stream must state its length."""

    def __init__(self, address: str, timeout_s: float) -> None:
        parts = urlsplit(address)
        login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
        headers = {"Authorization": f"Basic {base64.b64encode(login.encode()).decode()}"} if parts.username else {}
        connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self._connection = connect(parts.hostname or "", parts.port, timeout=timeout_s)
        self._response: HTTPResponse | None = None
        self._jpeg = b""
        try:
            self._connection.request("GET", parts._replace(scheme="", netloc="").geturl() or "/", headers=headers)
            self._response = self._connection.getresponse()
        except (OSError, HTTPException, ValueError):
            self.release()
        if self._response and self._response.headers.get_content_maintype() != "multipart":
            self.release()

    def isOpened(self) -> bool:
        return self._response is not None

    def grab(self) -> bool:
        if (stream := self._response) is None:
            return False
        try:
            # Blank lines, and then the boundary.
            while stream.readline(_LONGEST_LINE) in (b"\r\n", b"\n"):
                pass
            length = int(parse_headers(stream).get("Content-Length", "0"))
            self._jpeg = stream.read(length) if 0 < length <= LARGEST_FRAME_BYTES else b""
        except (OSError, HTTPException, ValueError):
            return False
        return bool(self._jpeg)

    def retrieve(self) -> tuple[bool, Picture | None]:
        try:
            return True, decode_picture(self._jpeg, "a frame")
        except InputError:
            return False, None

    def release(self) -> None:
        if self._response:
            self._response.close()
        self._connection.close()
        self._response = None
