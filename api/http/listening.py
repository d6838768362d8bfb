"""Sockets, and the web server on them."""

import errno
import socket

import uvicorn
from starlette.types import ASGIApp

from referee.errors import InputError

LARGEST_SOCKET_MESSAGE_BYTES = 1024
"""Pages only listen."""
MOST_CONNECTIONS = 400
"""Of every kind together, under the 512 that Windows can select on."""


def listen(address: str, port: int) -> socket.socket:
    """Bind first, so that a port in use is one line and not a traceback. Port 0 takes any that is free."""
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
            raise InputError(f"port {port} is in use: stop the other program, or choose another with --port") from error
        cause = errno.errorcode.get(error.errno or 0, "unknown")
        raise InputError(f"{address} port {port} cannot be listened on ({cause}): choose another") from error
    # Connections inherit this. Without it a small message waits up to 40 ms for the last one's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def web_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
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
    return uvicorn.Server(config)
