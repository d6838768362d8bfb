"""Sockets, and the web server on them."""

import asyncio
import errno
import socket
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from referee.refusal import Unusable
from vision.sources.webcam import notice_replugging

LARGEST_SOCKET_MESSAGE_BYTES = 1024
"""Pages only listen."""
MOST_CONNECTIONS = 400
"""Of every kind together, under the 512 that Windows can select on."""
IDLE_S, STALLED_UPLOAD_S = 5.0, 30.0
"""How long a connection may be silent before its request, and in the middle of its body."""


def listen(address: str, port: int) -> socket.socket:
    """Bind first, so that a port in use is one line and not a traceback. Port 0 takes any that is free."""
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
            text = f"port {port} is in use: stop the other program, or choose another with --port"
            raise Unusable("port_in_use", text, port=port) from error
        cause = errno.errorcode.get(error.errno or 0, "unknown")
        text = f"{address} port {port} cannot be listened on ({cause}): choose another"
        raise Unusable("cannot_listen", text, address=address, port=port) from error
    # Connections inherit this. Without it a small message waits up to 40 ms for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Connection(H11Protocol):
    """uvicorn times a connection out only between two requests, so ones that never ask would use up every place."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._close_after(IDLE_S)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.transport.get_protocol() is not self:  # it has become a WebSocket
            return
        if self.cycle is None or self.cycle.response_complete:
            self._close_after(IDLE_S)
        elif self.cycle.more_body:
            self._close_after(STALLED_UPLOAD_S)

    def _close_after(self, seconds: float) -> None:
        # uvicorn cancels this timer when data comes, and when the connection ends.
        self.timeout_keep_alive_task = self.loop.call_later(seconds, self.transport.close)


class _Server(uvicorn.Server):
    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # On Windows uvicorn would choose the proactor loop, which stops listening after one aborted connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def on_tick(self, counter: int) -> bool:
        notice_replugging()
        return await super().on_tick(counter)


def web_server(app: ASGIApp, *, certificate: Path | None = None) -> uvicorn.Server:
    """With a file that holds a key and its `certificate`, it speaks HTTPS."""
    config = uvicorn.Config(
        app,
        http=_Connection,
        ssl_certfile=certificate,
        lifespan="off",
        # An access log would hold the phone's token.
        access_log=False,
        log_config=None,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        ws_max_size=LARGEST_SOCKET_MESSAGE_BYTES,
        # Compressing each state anew for each page costs more than sending it over loopback.
        ws_per_message_deflate=False,
        limit_concurrency=MOST_CONNECTIONS,
        # An open camera stream would otherwise hold Ctrl-C up for ever.
        timeout_graceful_shutdown=1,
    )
    return _Server(config)
