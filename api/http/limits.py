"""How much a request may bring, and how many may stay open."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.errors import refusal_response
from calibration.jsonfile import DEEPEST_JSON, depth_of
from referee.refusal import Refusal

LARGEST_UPLOAD_BYTES = 200 * 2**20
"""A dozen photos from a 50-megapixel phone."""
LARGEST_BODY_BYTES = 64 * 2**10
"""For anything but an upload. The longest, three outlines, takes a few kilobytes."""
MOST_SOCKETS = 100
"""A broadcast has a dozen overlay parts and a few consoles."""
MOST_STREAMS = 8
MOST_PHOTO_JOBS = 8
"""Scans and teachings that may wait for their turn. One runs at a time, since each can take hundreds of megabytes."""


class Places:
    """Lets so many in at once, and refuses the next at once."""

    def __init__(self, most: int, what: str) -> None:
        self._free = threading.Semaphore(most)
        self._refusal = f"there are already {most} {what}: try again when one has ended"

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise Refusal("busy", self._refusal)
        try:
            yield
        finally:
            self._free.release()


class SmallBodies:
    """Refuses a body that is too large or too deep before any parser has seen it. Uploads have their own limit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or Headers(scope=scope).get("content-type", "").startswith("multipart/form-data"):
            await self._app(scope, receive, send)
            return
        body, more = b"", True
        while more and len(body) <= LARGEST_BODY_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, more = body + message.get("body", b""), message.get("more_body", False)
        if len(body) > LARGEST_BODY_BYTES or depth_of(body.decode(errors="replace")) > DEEPEST_JSON:
            text = f"a request may have {LARGEST_BODY_BYTES // 2**10} kB of JSON, nested {DEEPEST_JSON} deep"
            await refusal_response(Refusal("too_large", text))(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, again, send)
