"""`tableref games`."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli import options
from api.cli.output import JsonFlag, print_json

if TYPE_CHECKING:
    from api.wire.state import PastGameJson


def command(
    *,
    data: options.Data = None,
    limit: Annotated[int, typer.Option("--limit", min=1, help="List at most so many.")] = 20,
    delete: Annotated[str | None, typer.Option("--delete", metavar="ID", help="Delete this game for good.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List past games, the latest first. `serve --reopen ID` takes one up again."""
    from api.session.storage.data_folder import DataFolder
    from api.session.storage.past_games import journal_in, past_games

    folder = DataFolder(data)
    if delete:
        with journal_in(folder, to_write=True) as journal:
            journal.delete(delete)
    with journal_in(folder) as journal:
        page = past_games(journal, limit=limit)
    if as_json:
        print_json(page)
        return
    print("\n".join(map(_line, page.games)) or f"There are no games in {folder.path}.")
    if page.total > limit:
        print(f"{page.total - limit} more: raise --limit to see them.")


def _line(game: "PastGameJson") -> str:
    when = datetime.fromisoformat(game.started).astimezone()
    scores = ", ".join(f"{name} {points}" for name, points in game.scores.items())
    ending = f"won by {' and '.join(game.winners)}" if game.winners else "unfinished"
    return f"{game.id}  {when:%Y-%m-%d %H:%M}  {game.game}  {scores} ({ending})"
