"""A game as JSON, as CSV, as the rulebook's score sheet, or as a page."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from api.exports.game_page import game_page
from api.session.calls.languages import Language, Words
from api.session.game import GameSession
from api.session.storage.journal import Journal
from api.session.storage.past_games import export_of
from api.wire.base import Shape
from api.wire.events import EventJson
from api.wire.tiles import tile_of
from calibration.show import ShowSettings

_COLUMNS = ("id", "t", "type", "player", "row", "column", "tile", "verdict", "violation", "points", "details")
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


FORMATS = {
    "json": (".json", "application/json"),
    "csv": (".csv", "text/csv"),
    "sheet": (".txt", "text/plain"),
    "html": (".html", "text/html"),
}
"""The suffix and the media type of each."""


class ExportOptions(Shape, defer_build=False):
    format: Literal["json", "csv", "sheet", "html"] = "json"
    """`html` is one page that needs no server."""
    lang: Language = "en"
    """Of the sheet or the page."""
    separator: Literal["comma", "semicolon"] = "comma"
    """Of the CSV. Polish and Swedish Excel split at semicolons, and expect a decimal comma."""
    title: str | None = Field(default=None, max_length=200)
    """Of the page. Without, the overlay's."""
    pictures: bool = False
    """Whether the page holds each ruling's picture."""


def exported(game_session: GameSession, options: ExportOptions, journal: Journal, show: ShowSettings) -> str:
    words = Words(options.lang)
    match options.format:
        case "json":
            return export_of(game_session).model_dump_json(indent=2) + "\n"
        case "csv":
            lines = (line for event in game_session.referee.on_record() for line in _lines(event))
            rows = [_COLUMNS, *([line.get(column) for column in _COLUMNS] for line in lines)]
            return csv_text(rows, semicolons=options.separator == "semicolon")
        case "sheet":
            return game_session.referee.score_sheet(words).text(game_session.state().winners, words) + "\n"
        case "html":
            return game_page(game_session, show, words, options.title, journal if options.pictures else None)


def csv_text(rows: Iterable[Iterable[object]], *, semicolons: bool) -> str:
    """The byte-order mark makes Excel read it as UTF-8."""
    text = io.StringIO()
    cells = ([_cell(value, semicolons) for value in row] for row in rows)
    csv.writer(text, delimiter=";" if semicolons else ",").writerows(cells)
    return "\ufeff" + text.getvalue()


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


def _cell(value: object, semicolons: bool) -> object:
    """A spreadsheet would run text that begins like a formula, also after a sign at which it may divide cells."""
    if isinstance(value, float) and semicolons:
        return str(value).replace(".", ",")
    if not isinstance(value, str):
        return value
    parts = re.split("(?<=[;,])" if semicolons else "(?<=;)", value)
    return "".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in parts)
