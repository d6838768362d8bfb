"""A change counts once, however often it is sent: the `Idempotency-Key` header, and `?once` for simple buttons."""

import asyncio
import hashlib
import math
from http import HTTPStatus

from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.errors import refusal_response
from api.http.limits import LARGEST_BODY_BYTES
from api.session.session import Session
from api.session.storage.idempotency import Answer, command_key, was_carried_out
from referee.refusal import Refusal

DOUBLE_PRESS_S = 1.0
"""With `?once`, the same request within this time of the first is a repeat."""

_CHANGES = ("POST", "PUT", "PATCH", "DELETE")
_REPLAYED = (b"idempotent-replayed", b"true")


class Idempotency:
    """Goes inside the guard, so that only those who may make a change are given its answer."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope) if scope["type"] == "http" and scope["method"] in _CHANGES else None
        given = request.headers.get("idempotency-key", "").strip() if request else ""
        once = request and request.query_params.get("once", "0").lower() not in ("0", "false", "no")
        if request is None or not (given or once):
            await self._app(scope, receive, send)
            return
        session: Session = request.app.state.context.session
        # An upload is not compared: it is large, and its boundary differs each time that it is sent.
        is_upload = request.headers.get("content-type", "").startswith("multipart/")
        body, receive = (b"", receive) if is_upload else await _peeked(receive)
        fingerprint = _digest(request.method, scope["path"], request.query_params.get("game"), body)
        key = _digest(request.state.role, given, "" if given else fingerprint)
        while True:
            command, is_new = session.answer_cache.claim(key, fingerprint, math.inf if given else DOUBLE_PRESS_S)
            if is_new:
                break
            if command.fingerprint != fingerprint:
                refusal = Refusal("key_reused", "that Idempotency-Key was used for another request: make a new one")
                await refusal_response(refusal)(scope, receive, send)
                return
            if first := await asyncio.shield(asyncio.wrap_future(command.answer)):
                await _repeat(first, send)
                return
        answer = None
        try:
            if (game_session := session.game_session) and was_carried_out(game_session.saved, key):
                # The first answer went with a restart, so the state as it now stands must do.
                answer = Answer(HTTPStatus.OK, [(b"content-type", b"application/json")], session.snapshot.text.encode())
                await _repeat(answer, send)
            else:
                answer = await self._carried_out(key if given else None, scope, receive, send)
        finally:
            session.answer_cache.settle(key, command, answer)

    async def _carried_out(self, key: str | None, scope: Scope, receive: Receive, send: Send) -> Answer | None:
        """The answer, unless it was only that the referee is busy or at fault."""
        start: Message = {}
        parts: list[bytes] = []

        async def keeping(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(status=message["status"], headers=list(message.get("headers", [])))
            parts.append(message.get("body", b""))
            await send(message)

        token = command_key.set(key)
        try:
            await self._app(scope, receive, keeping)
        finally:
            command_key.reset(token)
        passing = not start or start["status"] == HTTPStatus.TOO_MANY_REQUESTS or start["status"] >= 500
        return None if passing else Answer(start["status"], start["headers"], b"".join(parts))


async def _peeked(receive: Receive) -> tuple[bytes, Receive]:
    """The body as far as its limit, and a `receive` that gives it again."""
    heard = [await receive()]
    size = len(heard[0].get("body", b""))
    while heard[-1].get("more_body") and size <= LARGEST_BODY_BYTES:
        heard.append(await receive())
        size += len(heard[-1].get("body", b""))

    async def again() -> Message:
        return heard.pop(0) if heard else await receive()

    return b"".join(message.get("body", b"") for message in heard), again


async def _repeat(answer: Answer, send: Send) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": [*answer.headers, _REPLAYED]})
    await send({"type": "http.response.body", "body": answer.body})


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]
