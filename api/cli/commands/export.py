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
        typer.Option("--format", metavar="FORMAT", help="json, csv, sheet or html. Without, by the name of --out."),
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Without, it is printed.")] = None,
    lang: Annotated[
        str, typer.Option("--lang", metavar="LANGUAGE", help="Of the sheet or the page: en, pl or sv.")
    ] = "en",
    separator: Annotated[
        str, typer.Option(metavar="SIGN", help="Of the CSV: comma, or semicolon for Polish and Swedish Excel.")
    ] = "comma",
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Of the page. Without, the overlay's.")] = None,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="Put each ruling's picture in the page. They show your table.")
    ] = False,
    data: options.Data = None,
) -> None:
    """Write a past game as JSON, as CSV, as the rulebook's score sheet, or as a page that needs no server."""
    from api.exports.formats import FORMATS, ExportOptions, exported
    from api.session.game import GameSession
    from api.session.storage.data_folder import DataFolder
    from api.session.storage.past_games import journal_in
    from calibration.jsonfile import as_shape
    from calibration.show import ShowSettings, load_show_settings

    by_suffix = {suffix: name for name, (suffix, _) in FORMATS.items()}
    suffix = out.suffix.lower() if out else ""
    wanted = (wanted or by_suffix.get(".html" if suffix == ".htm" else suffix or ".txt", "")).lower()
    if not wanted:
        raise InputError(
            f"a game cannot be written as {suffix}: end the name in {', '.join(by_suffix)}, or give --format"
        )
    if wanted not in FORMATS:
        raise InputError(f"there is no format {wanted!r}: choose {', '.join(FORMATS)}")
    if (title or pictures) and wanted != "html":
        raise InputError("--title and --pictures are for a page: end the name of --out in .html, or leave them out")
    given = {"format": wanted, "lang": lang.lower(), "separator": separator.lower(), "title": title}
    chosen = as_shape(given | {"pictures": pictures}, ExportOptions, "the command")
    folder = DataFolder(data)
    with journal_in(folder) as journal:
        game = game or next((heading.id for heading in journal.headings()), None)
        if game is None:
            raise InputError(f"there are no games in {folder.path}: play one first, or choose another with --data")
        show = load_show_settings(folder.path / "show.json") if wanted == "html" else ShowSettings()
        content = exported(GameSession(journal.read(game)), chosen, journal, show).encode(errors="replace")
    if out:
        out.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
