"""The `tableref` command. Each module of `commands` is one subcommand, imported without its heavy libraries."""

import importlib
import io
import os
import pkgutil
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from api.cli import commands
from api.cli.output import complain
from api.cli.stopping import stopping_cleanly
from referee.errors import InputError

DEFAULT_COMMAND = "serve"
_OWN_OPTIONS = ("--help", "-h", "--version")


def build() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_root)
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name)(importlib.import_module(f"{commands.__name__}.{module.name}").command)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_OPTIONS):
        arguments = [DEFAULT_COMMAND, *arguments]
    prepare_process()
    try:
        with stopping_cleanly():
            # Wildcards are expanded by `inputs.expand`, which leaves a player called `A*` alone.
            build()(arguments, prog_name="tableref", windows_expand_args=False)
    except InputError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(1)


def prepare_process() -> None:
    # A Windows pipe may be in a code page that lacks a letter of a player's name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    # Otherwise Windows' Media Foundation can take ten seconds to open a camera. It counts only before cv2 is imported.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"tableref {version('table-referee')}")
        raise typer.Exit


def _root(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and stop.")
    ] = False,
) -> None:
    """A camera referee for Zakręcone robale and Gladiatorerna. With no command it serves, and opens its page."""
