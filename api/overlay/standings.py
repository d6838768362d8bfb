"""The table of players: games played and won, and their worms."""

from datetime import date
from statistics import fmean

from api.exports.formats import csv_text
from api.overlay.settings_store import SettingsStore
from api.session.calls.caller import clock_time
from api.session.calls.languages import Words
from api.session.storage.journal import Journal
from api.session.storage.past_games import Result, results
from api.session.storage.saved_game import SavedGame
from api.wire.show import PlayerRecordJson

COLUMNS = ("name", "played", "won", "average_points", "worms", "average_worm", "longest_worm", "last_played")


def standings(
    journal: Journal, store: SettingsStore, first: date | None, last: date | None, kind: str | None
) -> list[PlayerRecordJson]:
    """Days are this computer's, and both ends count."""
    headings = [each for each in journal.headings() if kind in (None, each.kind)]
    days = {each.id: _day(each) for each in headings}
    wanted = [each for each in headings if (first or date.min) <= days[each.id] <= (last or date.max)]
    by_player: dict[str, list[tuple[str, Result]]] = {}
    for game in results(journal, wanted):
        for name in game.scores if game.over else ():
            by_player.setdefault(name.casefold(), []).append((name, game))
    records = [_record(own, days, store) for own in by_player.values()]
    return sorted(records, key=lambda each: (-each.won, -each.average_points, each.name.casefold()))


def _record(own: list[tuple[str, Result]], days: dict[str, date], store: SettingsStore) -> PlayerRecordJson:
    """Of one player's finished games, each with the name as it was spelt there."""
    spelt, newest = max(own, key=lambda each: days[each[1].id])
    worms, known = [length for name, game in own for length in game.worms.get(name, [])], store.known(spelt)
    return PlayerRecordJson(
        name=spelt,
        colour=known.colour if known else None,
        played=len(own),
        won=sum(name in game.winners for name, game in own),
        average_points=round(fmean(game.scores[name] for name, game in own), 1),
        worms=len(worms),
        average_worm=round(fmean(worms), 1) if worms else None,
        longest_worm=max(worms, default=None),
        last_played=days[newest.id],
    )


def as_csv(records: list[PlayerRecordJson], words: Words) -> str:
    head = [words.t(f"records.{column}") for column in COLUMNS]
    rows = ([getattr(record, column) for column in COLUMNS] for record in records)
    return csv_text([head, *rows], semicolons=words.language != "en")


def _day(saved: SavedGame) -> date:
    return date.fromtimestamp(max(clock_time(saved, 0).timestamp(), 0))
