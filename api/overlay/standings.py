"""The table of players: games played and won, and their worms."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from api.exports.formats import csv_text
from api.overlay.settings_store import SettingsStore
from api.session.calls.caller import clock_time
from api.session.calls.languages import Words
from api.session.storage.journal import Journal
from api.session.storage.past_games import results
from api.session.storage.saved_game import SavedGame
from api.wire.show import PlayerRecordJson

COLUMNS = ("name", "played", "won", "average_points", "worms", "average_worm", "longest_worm", "last_played")


@dataclass(frozen=True)
class _Result:
    """One player's, in one finished game."""

    name: str
    day: date
    won: bool
    points: int
    worms: list[int]


class Standings:
    def __init__(self, journal: Journal, store: SettingsStore) -> None:
        self._journal, self._store = journal, store

    def table(self, first: date | None, last: date | None, kind: str | None) -> list[PlayerRecordJson]:
        """Days are this computer's, and both ends count."""
        by_player: dict[str, list[_Result]] = {}
        for result in self._results(first or date.min, last or date.max, kind):
            by_player.setdefault(result.name.casefold(), []).append(result)
        records = [self._record(own) for own in by_player.values()]
        return sorted(records, key=lambda each: (-each.won, -each.average_points, each.name.casefold()))

    def _results(self, first: date, last: date, kind: str | None) -> Iterator[_Result]:
        headings = [each for each in self._journal.headings() if kind in (None, each.kind)]
        days = {each.id: _day(each) for each in headings}
        for game in results(self._journal, [each for each in headings if first <= days[each.id] <= last]):
            for name, points in game.scores.items() if game.over else ():
                yield _Result(name, days[game.id], name in game.winners, points, game.worms.get(name, []))

    def _record(self, own: list[_Result]) -> PlayerRecordJson:
        newest = max(own, key=lambda each: each.day)
        worms, known = [length for each in own for length in each.worms], self._store.known(newest.name)
        return PlayerRecordJson(
            name=newest.name,
            colour=known.colour if known else None,
            played=len(own),
            won=sum(each.won for each in own),
            average_points=round(fmean(each.points for each in own), 1),
            worms=len(worms),
            average_worm=round(fmean(worms), 1) if worms else None,
            longest_worm=max(worms, default=None),
            last_played=newest.day,
        )


def as_csv(records: list[PlayerRecordJson], words: Words) -> str:
    head = [words.t(f"records.{column}") for column in COLUMNS]
    rows = ([getattr(record, column) for column in COLUMNS] for record in records)
    return csv_text([head, *rows], semicolons=words.language != "en")


def _day(saved: SavedGame) -> date:
    return date.fromtimestamp(max(clock_time(saved, 0).timestamp(), 0))
