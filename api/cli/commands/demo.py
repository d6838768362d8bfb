"""`tableref demo`."""

import inspect
from typing import Any

from api.cli.commands import serve


def command(**options: Any) -> None:
    """Play a simulated game through the real referee. It takes the options of `serve`, and saves no game."""
    options["source"] = "demo"
    serve.command(**options)


# Typer reads a command's options from its signature.
command.__signature__ = inspect.signature(serve.command)  # type: ignore[attr-defined]
