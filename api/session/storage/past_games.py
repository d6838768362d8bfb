"""Past games: their stored results, and judging them again from their facts."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress

from api.session.game import GameSession
from api.session.storage.data_folder import DataFolder
from api.session.storage.journal import Journal
from api.session.storage.saved_game import SavedGame
from api.wire.state import ExportJson, PastGameJson, PastGamesJson
from referee.refusal import Refusal

_SUMMARY_NOTE = "summary"


class Result(PastGameJson):
    """What is noted with a game when it is put away."""

    worms: dict[str, list[int]]
    """The lengths of each player's."""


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
    games = [PastGameJson(**dict(each)) for each in results(journal, headings[offset : offset + limit])]
    return PastGamesJson(games=games, total=len(headings))


def results(journal: Journal, headings: Sequence[SavedGame]) -> list[Result]:
    """Only a game whose note is missing or out of date is read and judged, and then it gets a new one."""
    noted, found, renewed = journal.noted(_SUMMARY_NOTE), [], {}
    for heading in headings:
        with suppress(Refusal):
            result = _as_noted(*noted.get(heading.id, (0, "")))
            if result is None:
                saved = journal.read(heading.id)
                entries, result = len(saved.rows), _summed_up(GameSession(saved))
                renewed[saved.id] = f"{entries} {result.model_dump_json()}"
            found.append(result.model_copy(update={"id": heading.id}))
    journal.note(_SUMMARY_NOTE, renewed)
    return found


def summary(saved: SavedGame) -> PastGameJson:
    """As noted when the game was put away, if no entry has come since. Otherwise it is judged again."""
    return _as_noted(len(saved.rows), saved.notes.get(_SUMMARY_NOTE, "")) or _summed_up(GameSession(saved))


def note_summary(game_session: GameSession) -> None:
    game_session.note(_SUMMARY_NOTE, f"{len(game_session.saved.rows)} {_summed_up(game_session).model_dump_json()}")


def export_of(game_session: GameSession) -> ExportJson:
    return ExportJson(**dict(_summed_up(game_session)), events=game_session.referee.on_record())


def _as_noted(entries: int, note: str) -> Result | None:
    with suppress(ValueError):
        then, _, result = note.partition(" ")
        if int(then) == entries:
            return Result.model_validate_json(result)
    return None


def _summed_up(game_session: GameSession) -> Result:
    state, heading, worms = game_session.state(), dict(game_session.heading()), game_session.referee.worm_lengths()
    return Result(**heading, scores=state.scores, over=state.over, winners=state.winners, worms=worms)
