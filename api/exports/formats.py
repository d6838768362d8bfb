"""A game as JSON, as CSV, and as the rulebook's score sheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from api.exports.score_sheet import columns
from api.session.calls.languages import Language, Words
from api.session.catalogue import plugin_of
from api.wire.events import EventJson
from api.wire.state import ExportJson
from api.wire.tiles import tile_of

Separator = Literal["comma", "semicolon"]

_COLUMNS = ("id", "t", "type", "player", "row", "column", "tile", "verdict", "violation", "points", "details")
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


@dataclass(frozen=True)
class Style:
    language: Language = "en"
    """Of the score sheet."""
    separator: Separator = "comma"
    """Of the CSV. Polish and Swedish Excel split at semicolons, and expect a decimal comma."""


_USUAL = Style()


def as_json(game: ExportJson, style: Style = _USUAL) -> str:
    return game.model_dump_json(indent=2) + "\n"


def as_csv(game: ExportJson, style: Style = _USUAL) -> str:
    """An event a line. The byte-order mark makes Excel read it as UTF-8."""
    text, semicolons = io.StringIO(), style.separator == "semicolon"
    writer = csv.DictWriter(text, _COLUMNS, delimiter=";" if semicolons else ",")
    writer.writeheader()
    for line in (line for event in game.events for line in _lines(event)):
        writer.writerow({column: as_cell(value, semicolons=semicolons) for column, value in line.items()})
    return "\ufeff" + text.getvalue()


def as_sheet(game: ExportJson, style: Style = _USUAL) -> str:
    words = Words(style.language)
    return plugin_of(game.game).sheet(game, words).text(game.winners, words) + "\n"


def score_sheet(scores: dict[str, int], events: Sequence[EventJson], winners: Sequence[str] = ()) -> str:
    """As in the rulebook: a column for each player, a line for each worm, and the sum."""
    return columns(scores, events).text(winners, Words("en"))


@dataclass(frozen=True)
class ExportFormat:
    suffix: str
    media_type: str
    write: Callable[[ExportJson, Style], str]


FORMATS = {
    "json": ExportFormat(".json", "application/json", as_json),
    "csv": ExportFormat(".csv", "text/csv", as_csv),
    "sheet": ExportFormat(".txt", "text/plain", as_sheet),
}


def _lines(event: EventJson) -> Iterator[dict[str, object]]:
    """Points that went to anyone but the event's player get a line of their own, so that the columns add up."""
    tile = event.tile
    row, column = tile.cell if tile and tile.cell else (None, None)
    details = [f"{key}: {value}" for key, value in event.values.items()]
    others: Counter[str] = Counter()
    for line in event.scores:
        details.append(f"{line.player}: {line.points} {line.worm.species if line.worm else line.reason}".strip())
        if line.player != event.player:
            others[line.player] += line.points
    yield {
        "id": event.id,
        "t": event.t,
        "type": event.type,
        "player": event.player,
        "row": row,
        "column": column,
        "tile": str(tile_of(tile.fragments)) if tile and tile.fragments is not None else None,
        "verdict": event.verdict,
        "violation": event.violation or event.breach,
        "points": event.points - others.total(),
        "details": "; ".join(details),
    }
    for player, points in others.items():
        yield {"id": event.id, "t": event.t, "type": "score", "player": player, "points": points}


def as_cell(value: object, *, semicolons: bool = False) -> object:
    """A spreadsheet would run text that begins like a formula, also after a sign at which it may divide cells."""
    if isinstance(value, float) and semicolons:
        return str(value).replace(".", ",")
    if not isinstance(value, str):
        return value
    parts = re.split("(?<=[;,])" if semicolons else "(?<=;)", value)
    return "".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in parts)
