"""Past games: listing them, and judging them again from their facts."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress

from api.session.folder import DataFolder
from api.session.journal import Journal
from api.session.saved import SavedGame
from api.session.sitting import Sitting
from api.wire.state import ExportJson, PastGameJson, PastGamesJson
from referee.refusal import Refusal

_SUMMARY_NOTE = "summary"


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
            games.append(summary(journal.read(heading.id)))
    return PastGamesJson(games=games, total=len(headings))


def summary(saved: SavedGame) -> PastGameJson:
    """As noted when the game was put away, if no entry has come since. Otherwise it is judged again."""
    with suppress(ValueError):
        entries, _, noted = saved.notes.get(_SUMMARY_NOTE, "").partition(" ")
        if int(entries) == len(saved.rows):
            return PastGameJson.model_validate_json(noted)
    return _summed_up(Sitting(saved))


def note_summary(sitting: Sitting) -> None:
    sitting.note(_SUMMARY_NOTE, f"{len(sitting.saved.rows)} {_summed_up(sitting).model_dump_json()}")


def _summed_up(sitting: Sitting) -> PastGameJson:
    report = sitting.report()
    return PastGameJson(**dict(sitting.heading()), scores=report.scores, over=report.over, winners=report.winners)


def exported(saved: SavedGame) -> ExportJson:
    sitting = Sitting(saved)
    return ExportJson(**dict(_summed_up(sitting)), events=sitting.referee.on_record())
