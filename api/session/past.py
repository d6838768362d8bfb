"""Past games: listing and exporting them. Their scores are judged afresh from their facts."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import zip_longest

from api.session.folder import DataFolder
from api.session.journal import Journal
from api.session.saved import SavedGame
from api.session.sitting import Sitting
from api.wire.events import EventJson
from api.wire.state import ExportJson, PastGameJson, PastGamesJson
from api.wire.tiles import tile_of
from referee.refusal import Refusal

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


@contextmanager
def journal_in(folder: DataFolder, *, to_write: bool = False) -> Iterator[Journal]:
    """For a command. Reading needs no lock, so it works while the referee runs."""
    with (
        folder.locked() if to_write else nullcontext(),
        closing(Journal(folder.journal, read_only=not to_write)) as journal,
    ):
        yield journal


def past_games(journal: Journal, *, offset: int = 0, limit: int = 20) -> PastGamesJson:
    """A page of them, the one opened last first. One too damaged to open is left out."""
    headings = journal.headings()
    games = []
    for heading in headings[offset : offset + limit]:
        with suppress(Refusal):
            games.append(PastGameJson.model_validate(dict(exported(journal.read(heading.id)))))
    return PastGamesJson(games=games, total=len(headings))


def exported(saved: SavedGame) -> ExportJson:
    sitting = Sitting(saved)
    report = sitting.report()
    return ExportJson(
        **dict(sitting.heading()), scores=report.scores, over=report.over, winners=report.winners, events=report.events
    )


def as_json(game: ExportJson) -> str:
    return game.model_dump_json(indent=2) + "\n"


def as_csv(game: ExportJson) -> str:
    """An event a line. The byte-order mark makes Excel read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "t", "type", "player", "row", "column", "tile", "verdict", "violation", "points", "details"])
    writer.writerows([_as_text(value) for value in _line(event)] for event in game.events)
    return "\ufeff" + text.getvalue()


def as_sheet(game: ExportJson) -> str:
    return score_sheet(game.scores, game.events, game.winners) + "\n"


def score_sheet(scores: dict[str, int], events: Sequence[EventJson], winners: Sequence[str] = ()) -> str:
    """As in the rulebook: a column for each player, a line for each worm, and the sum."""
    lines = [line for event in events for line in event.scores]
    taken_back = [(line.id, line.worm) for line in lines if line.worm and line.points < 0]
    standing = [line for line in lines if (line.id, line.worm) not in taken_back]
    columns = [[str(line.points) for line in standing if line.player == name] for name in scores]
    widths = [max(len(name), 4) for name in scores]
    rule = ["-" * width for width in widths]
    rows = [list(scores), rule, *zip_longest(*columns, fillvalue=""), rule, map(str, scores.values())]
    sheet = ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]
    return "\n".join([*sheet, f"Winner: {' and '.join(winners)}"] if winners else sheet)


@dataclass(frozen=True)
class ExportFormat:
    suffix: str
    media_type: str
    write: Callable[[ExportJson], str]


FORMATS = {
    "json": ExportFormat(".json", "application/json", as_json),
    "csv": ExportFormat(".csv", "text/csv", as_csv),
    "sheet": ExportFormat(".txt", "text/plain", as_sheet),
}


def _line(event: EventJson) -> list[object]:
    tile = event.tile
    row, column = tile.cell if tile and tile.cell else (None, None)
    notation = str(tile_of(tile.fragments)) if tile and tile.fragments is not None else None
    details = [f"{key}: {value}" for key, value in event.values.items()]
    details += [
        f"{line.player}: {line.points} {line.worm.species if line.worm else line.reason}".strip()
        for line in event.scores
    ]
    violation = event.violation or event.breach
    said = [event.id, event.t, event.type, event.player, row, column, notation]
    return [*said, event.verdict, violation, event.points, "; ".join(details)]


def _as_text(value: object) -> object:
    """A spreadsheet would run text that begins like a formula, also after a semicolon where that divides cells."""
    if not isinstance(value, str):
        return value
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in value.split(";"))
