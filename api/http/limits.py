"""How much a request may bring, and how many may stay open."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY, RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.errors import refusal_response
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


class Slots:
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


class ExplainTooLarge:
    """Holds a body to the limit, or to its route's own. Starlette answers in plain text, which this makes a refusal.

    The application's `max_body_size` will not do: it is applied outside all our middleware, and has the last word.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = RequestBodyLimitMiddleware(app, LARGEST_BODY_BYTES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        replaced = False

        async def sending(message: Message) -> None:
            nonlocal replaced
            if message.get("status") == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                replaced = True
                await refusal_response(_too_large(scope[MAX_BODY_SIZE_SCOPE_KEY]))(scope, receive, send)
            elif not replaced:
                await send(message)

        await self._app(scope, receive, sending)


def _too_large(most_bytes: int) -> Refusal:
    megabytes, kilobytes = most_bytes // 2**20, most_bytes // 2**10
    sizes = {"GB": most_bytes // 2**30, "MB": megabytes, "kB": kilobytes}
    limit = next(f"{size} {unit}" for unit, size in sizes.items() if size)
    text = f"that is too large: send at most {limit} at a time"
    return Refusal("too_large", text, limit=limit, megabytes=megabytes, kilobytes=kilobytes)
