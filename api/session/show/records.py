"""The table of players: games played and won, and their worms."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from api.session.exports import as_cell
from api.session.journal import Journal
from api.session.languages import Words
from api.session.saved import SavedGame
from api.session.show.caller import clock_time
from api.session.show.memory import Memory
from api.session.show.stakes import is_worm, standing_lines
from api.session.sitting import Sitting
from api.wire.show import PlayerRecordJson
from referee.refusal import Refusal

COLUMNS = ("name", "played", "won", "average_points", "worms", "average_worm", "longest_worm", "last_played")


@dataclass(frozen=True)
class _Result:
    """One player's, in one finished game."""

    name: str
    day: date
    won: bool
    points: int
    worms: list[int]


class Records:
    """Judges each game once, and again only when it has had another entry."""

    def __init__(self, journal: Journal, memory: Memory) -> None:
        self._journal, self._memory = journal, memory
        self._judged: dict[str, tuple[int, list[_Result]]] = {}

    def table(self, first: date | None, last: date | None, kind: str | None) -> list[PlayerRecordJson]:
        """Days are this computer's, and both ends count."""
        by_player: dict[str, list[_Result]] = {}
        for result in self._results(first or date.min, last or date.max, kind):
            by_player.setdefault(result.name.casefold(), []).append(result)
        records = [self._record(results) for results in by_player.values()]
        return sorted(records, key=lambda each: (-each.won, -each.average_points, each.name.casefold()))

    def _results(self, first: date, last: date, kind: str | None) -> Iterator[_Result]:
        for heading in self._journal.headings():
            if kind in (None, heading.kind) and first <= _day(heading) <= last:
                with suppress(Refusal):
                    saved = self._journal.read(heading.id)
                    if self._judged.get(saved.id, (None,))[0] != len(saved.rows):
                        self._judged[saved.id] = len(saved.rows), _results_of(saved)
                    yield from self._judged[saved.id][1]

    def _record(self, results: list[_Result]) -> PlayerRecordJson:
        newest = max(results, key=lambda each: each.day)
        worms, known = [length for each in results for length in each.worms], self._memory.known(newest.name)
        return PlayerRecordJson(
            name=newest.name,
            colour=known.colour if known else None,
            played=len(results),
            won=sum(each.won for each in results),
            average_points=round(fmean(each.points for each in results), 1),
            worms=len(worms),
            average_worm=round(fmean(worms), 1) if worms else None,
            longest_worm=max(worms, default=None),
            last_played=newest.day,
        )


def as_csv(records: list[PlayerRecordJson], words: Words) -> str:
    """Polish and Swedish spreadsheets take a comma for the decimal sign, and divide cells at semicolons."""
    is_english = words.language == "en"

    def cell(value: object) -> object:
        return str(value).replace(".", ",") if isinstance(value, float) and not is_english else as_cell(value)

    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if is_english else ";")
    writer.writerow(words.t(f"records.{column}") for column in COLUMNS)
    writer.writerows([cell(getattr(record, column)) for column in COLUMNS] for record in records)
    return "\ufeff" + text.getvalue()


def _day(saved: SavedGame) -> date:
    return date.fromtimestamp(max(clock_time(saved, 0).timestamp(), 0))


def _results_of(saved: SavedGame) -> list[_Result]:
    report = Sitting(saved).report()
    worms = list(filter(is_worm, standing_lines(report.events)))
    return [
        _Result(name, _day(saved), name in report.winners, points, [w.points for w in worms if w.player == name])
        for name, points in report.scores.items()
        if report.over
    ]
