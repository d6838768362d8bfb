"""Who may ask. A camera in a home is private, so every request and WebSocket passes here first."""

import hmac
import re
import secrets
from collections.abc import Callable
from enum import StrEnum

from starlette.datastructures import MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.errors import refusal_response
from referee.refusal import Refusal

LOOPBACK = "127.0.0.1"
_LOCAL_NAMES = (LOOPBACK, "localhost")
PAGES = {"/": "index.html", "/phone": "index.html", "/overlay": "overlay.html", "/camera": "camera.html"}
_WATCHED = {"/api/about", "/api/state", "/api/live", "/api/calls", "/api/calls/stream", "/api/look/logo"}
"""All that a spectator may read. The camera's picture is not among it."""
ONE_CALL = frozenset(
    f"/api/{path}"
    for path in (
        *("end-turn", "allow", "undo", "redo", "last-round", "end-game", "games", "series/next", "replay-worm"),
        *("attackboll/round/start", "attackboll/round/stop", "attackboll/round/foul"),
    )
)
"""All that a button may post to."""

_POLICY = "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' {ws}://{host}; frame-ancestors 'self'"
_FOR_CUSTOM_CSS = "; style-src 'self' 'unsafe-inline'; font-src 'self' data:"
"""OBS puts what is typed in its Custom CSS box into the overlay as a style element."""
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


class Role(StrEnum):
    LOCAL = "local"
    PHONE = "phone"
    SPECTATOR = "spectator"
    BUTTON = "button"
    """A Stream Deck's plug-in. Its origin is `null`, as any site's sandboxed frame has, so only a secret tells it."""
    STRANGER = "stranger"
    """On the network without the token: may have the pages' own files, and nothing else."""


def watch_token_of(token: str) -> str:
    """Derived, so that it ends with the phone's token, which cannot be worked out from it."""
    return hmac.new(token.encode(), b"watch", "sha256").hexdigest()[:32]


def role_of(connection: HTTPConnection, token: str | None, button_token: str | None = None) -> Role:
    """Local is what came in by the loopback listener and claims to be nothing else."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    given = connection.query_params.get("token") or (bearer if scheme.lower() == "bearer" else None)
    if given:
        known = {token: Role.PHONE, watch_token_of(token): Role.SPECTATOR} if token else {}
        if button_token and _listener(connection) == LOOPBACK:
            known[button_token] = Role.BUTTON
        matches = (role for each, role in known.items() if secrets.compare_digest(given.encode(), each.encode()))
        return next(matches, Role.STRANGER)
    return Role.LOCAL if _listener(connection) == LOOPBACK else Role.STRANGER


class Guard:
    def __init__(self, app: ASGIApp, tokens: Callable[[], tuple[str | None, str | None]]) -> None:
        """`tokens` gives the phone's and the buttons'."""
        self._app = app
        self._for_any_origin = CORSMiddleware(app, ["*"], ["POST"], ["*"], allow_private_network=True)
        self._tokens = tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        connection.state.role = role_of(connection, *self._tokens())
        refusal = _refusal(connection)
        if refusal is None:
            app = self._for_any_origin if _is_a_press(connection) else self._app
            await app(scope, receive, _with_headers(connection, send))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refusal_response(refusal)(scope, receive, send)


def _refusal(connection: HTTPConnection) -> Refusal | None:
    host = connection.headers.get("host", "").lower()
    listener = _listener(connection)
    name, _, port = host.partition(":")
    # Any other name is a stranger's that has been pointed at this computer. Over HTTPS that gains nothing, since
    # only the token is trusted there, so a name such as `laptop.local` will do.
    is_ours = name in (_LOCAL_NAMES if listener == LOOPBACK else (listener,))
    is_harmless = _is_secure(connection) and listener != LOOPBACK and re.fullmatch(r"[a-z0-9.-]+", name)
    if not (is_ours or is_harmless) or (port and not port.isdecimal()):
        return Refusal("foreign_host", f"this referee answers only as {listener}")
    if _is_a_page(connection) or _is_a_press(connection):
        return None
    if connection.state.role is Role.BUTTON:
        return Refusal("buttons_only", "this token may only POST to the one-call routes, for the game in play")
    origin = connection.headers.get("origin")
    # Pictures and scripts are fetched with no Origin, but browsers still say where the request comes from.
    site = connection.headers.get("sec-fetch-site", "none")
    own_origin = f"{'https' if _is_secure(connection) else 'http'}://{host}"
    if origin not in (None, own_origin) or site not in ("same-origin", "none"):
        return Refusal("foreign_origin", "a page from elsewhere may not use this referee")
    if connection.state.role is Role.STRANGER:
        return Refusal("bad_token", "the phone's token is missing or out of date: scan the QR code again")
    is_watching = connection.scope.get("method", "GET") in ("GET", "HEAD") and connection.scope["path"] in _WATCHED
    if connection.state.role is Role.SPECTATOR and not is_watching:
        return Refusal("read_only", "this token may only watch the game")
    return None


def _is_a_page(connection: HTTPConnection) -> bool:
    """The pages hold nothing private, and OBS's launcher, a local file, must be able to reach them."""
    path = connection.scope["path"]
    is_a_file = path == "/manual" or path.startswith(("/static/", "/manual/"))
    return connection.scope.get("method") in ("GET", "HEAD") and (path in PAGES or is_a_file)


def _is_a_press(connection: HTTPConnection) -> bool:
    """A browser asks with OPTIONS first if the plug-in adds a header."""
    is_one_call = connection.scope.get("method") in ("POST", "OPTIONS") and connection.scope["path"] in ONE_CALL
    return connection.state.role is Role.BUTTON and is_one_call and "game" not in connection.query_params


def _is_secure(connection: HTTPConnection) -> bool:
    return connection.scope["scheme"] in ("https", "wss")


def _listener(connection: HTTPConnection) -> str:
    return str((connection.scope.get("server") or ("",))[0])


def _with_headers(connection: HTTPConnection, send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(_HEADERS)
            policy = _POLICY.format(ws="wss" if _is_secure(connection) else "ws", host=connection.headers["host"])
            policy += _FOR_CUSTOM_CSS if connection.scope["path"] == "/overlay" else ""
            headers.setdefault("Content-Security-Policy", policy)
            if _is_a_page(connection):
                headers["Cache-Control"] = "no-cache"
            else:
                headers.setdefault("Cache-Control", "no-store")
                headers["Cross-Origin-Resource-Policy"] = "cross-origin" if _is_a_press(connection) else "same-origin"
        await send(message)

    return sending
