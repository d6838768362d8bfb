"""`tableref export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from api.cli import options
from referee.errors import InputError


def command(
    game: Annotated[str | None, typer.Argument(metavar="ID", help="From `games`. Without, the latest.")] = None,
    *,
    wanted: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="json, csv or sheet. Without, by the name of --out."),
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Without, it is printed.")] = None,
    lang: Annotated[str, typer.Option("--lang", metavar="LANGUAGE", help="Of the sheet: en, pl or sv.")] = "en",
    separator: Annotated[
        str, typer.Option(metavar="SIGN", help="Of the CSV: comma, or semicolon for Polish and Swedish Excel.")
    ] = "comma",
    data: options.Data = None,
) -> None:
    """Write a past game as JSON, as CSV, or as the rulebook's score sheet."""
    from api.session.exports import FORMATS, Style
    from api.session.folder import DataFolder
    from api.session.past import exported, journal_in
    from calibration.jsonfile import as_shape

    style = as_shape({"language": lang.lower(), "separator": separator.lower()}, Style, "the command")
    by_suffix = (name for name, each in FORMATS.items() if out and out.suffix.lower() == each.suffix)
    wanted = wanted or next(by_suffix, None)
    if wanted is None and out and out.suffix:
        suffixes = ", ".join(each.suffix for each in FORMATS.values())
        raise InputError(f"a game cannot be written as {out.suffix}: end the name in {suffixes}, or give --format")
    chosen = FORMATS.get((wanted or "sheet").lower())
    if chosen is None:
        raise InputError(f"there is no format {wanted!r}: choose {', '.join(FORMATS)}")
    folder = DataFolder(data)
    with journal_in(folder) as journal:
        game = game or next((heading.id for heading in journal.headings()), None)
        if game is None:
            raise InputError(f"there are no games in {folder.path}: play one first, or choose another with --data")
        content = chosen.write(exported(journal.read(game)), style).encode()
    if out:
        out.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
