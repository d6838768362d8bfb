"""A game as JSON, as CSV, and as the rulebook's score sheet."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from api.wire.events import EventJson
from api.wire.state import ExportJson
from api.wire.tiles import tile_of
from referee.gladiatorerna.events import EVENTS

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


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
    write = _match_sheet if game.game == "gladiatorerna" else score_sheet
    return write(game.scores, game.events, game.winners) + "\n"


def score_sheet(scores: dict[str, int], events: Sequence[EventJson], winners: Sequence[str] = ()) -> str:
    """As in the rulebook: a column for each player, a line for each worm, and the sum."""
    lines = [line for event in events for line in event.scores]
    taken_back = [(line.id, line.worm) for line in lines if line.worm and line.points < 0]
    standing = [line for line in lines if (line.id, line.worm) not in taken_back]
    columns = [[str(line.points) for line in standing if line.player == name] for name in scores]
    return _table(list(scores), list(zip_longest(*columns, fillvalue="")), list(map(str, scores.values())), winners)


def _match_sheet(scores: dict[str, int], events: Sequence[EventJson], winners: Sequence[str]) -> str:
    """A line for each event that has been played. The final gives no points, only the winner."""
    lines = []
    for played in EVENTS:
        if steps := [event for event in events if event.type == played.name]:
            gained = [line for step in steps for line in step.scores]
            points = [sum(line.points for line in gained if line.player == name) for name in scores]
            lines.append([played.title, *map(str, points)])
    return _table(["", *scores], lines, ["Sum", *map(str, scores.values())], winners)


def _table(head: Sequence[str], lines: Sequence[Sequence[str]], sums: Sequence[str], winners: Sequence[str]) -> str:
    widths = [max(4, *map(len, column)) for column in zip(head, *lines, sums, strict=True)]
    rule = ["-" * width for width in widths]
    sheet = ["  ".join(map(str.rjust, row, widths)).rstrip() for row in (head, rule, *lines, rule, sums)]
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
