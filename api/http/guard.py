"""Who may ask. A camera in a home is private, so every request and WebSocket passes here first."""

import secrets
from collections.abc import Callable
from enum import StrEnum

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.errors import refusal_response
from referee.refusal import Refusal

LOOPBACK = "127.0.0.1"
_LOCAL_NAMES = (LOOPBACK, "localhost")
PAGES = {"/": "index.html", "/phone": "index.html", "/overlay": "overlay.html"}

_POLICY = "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' ws://{host}; frame-ancestors 'self'"
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


class Role(StrEnum):
    LOCAL = "local"
    PHONE = "phone"
    STRANGER = "stranger"
    """On the network without the token: may have the pages' own files, and nothing else."""


def role_of(connection: HTTPConnection, token: str | None) -> Role:
    """Local is what came in by the loopback listener and claims to be nothing else."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    given = connection.query_params.get("token") or (bearer if scheme.lower() == "bearer" else None)
    if given:
        return Role.PHONE if token and secrets.compare_digest(given.encode(), token.encode()) else Role.STRANGER
    return Role.LOCAL if _listener(connection) == LOOPBACK else Role.STRANGER


class Guard:
    def __init__(self, app: ASGIApp, token: Callable[[], str | None]) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        connection.state.role = role_of(connection, self._token())
        refusal = _refusal(connection)
        if refusal is None:
            await self._app(scope, receive, _with_headers(connection, send))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refusal_response(refusal)(scope, receive, send)


def _refusal(connection: HTTPConnection) -> Refusal | None:
    host = connection.headers.get("host", "").lower()
    listener = _listener(connection)
    name, _, port = host.partition(":")
    # Any other name is a stranger's that has been pointed at this computer.
    if name not in (_LOCAL_NAMES if listener == LOOPBACK else (listener,)) or (port and not port.isdecimal()):
        return Refusal("foreign_host", f"this referee answers only as {listener}")
    if _is_a_page(connection):
        return None
    origin = connection.headers.get("origin")
    # Pictures and scripts are fetched with no Origin, but browsers still say where the request comes from.
    site = connection.headers.get("sec-fetch-site", "none")
    if origin not in (None, f"http://{host}") or site not in ("same-origin", "none"):
        return Refusal("foreign_origin", "a page from elsewhere may not use this referee")
    if connection.state.role is Role.STRANGER:
        return Refusal("bad_token", "the phone's token is missing or out of date: scan the QR code again")
    return None


def _is_a_page(connection: HTTPConnection) -> bool:
    """The pages hold nothing private, and OBS's launcher, a local file, must be able to reach them."""
    path = connection.scope["path"]
    return connection.scope.get("method") in ("GET", "HEAD") and (path in PAGES or path.startswith("/static/"))


def _listener(connection: HTTPConnection) -> str:
    return str((connection.scope.get("server") or ("",))[0])


def _with_headers(connection: HTTPConnection, send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(_HEADERS | {"Content-Security-Policy": _POLICY.format(host=connection.headers["host"])})
            if _is_a_page(connection):
                headers["Cache-Control"] = "no-cache"
            else:
                headers.setdefault("Cache-Control", "no-store")
                headers["Cross-Origin-Resource-Policy"] = "same-origin"
        await send(message)

    return sending
