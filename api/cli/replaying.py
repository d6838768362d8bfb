"""The work of `replay`: refereeing footage, keeping the game, and drawing it on its footage."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from pydantic import Field

from api.cli.in_words import describe_count, describe_game
from api.cli.output import complain, progress
from api.pictures.game_film import GameFilm
from api.session.calls.languages import Words
from api.session.camera.footage import footage_span, is_footage_of
from api.session.game import GameSession
from api.session.games.attackboll.replay import RoundReplay
from api.session.games.robale.replay import frames_of
from api.session.replays import Replay, Result
from api.session.storage.data_folder import DataFolder
from api.session.storage.journal import Journal
from api.session.storage.past_games import export_of, journal_in
from api.session.storage.replayed_games import footage_path, is_photo_a_turn, keep_recording
from api.session.storage.saved_game import SavedGame
from api.wire.attackboll import CountJson, StillJson
from api.wire.state import ExportJson
from referee.errors import InputError
from referee.refusal import Refusal
from vision.sources.files import PHOTO_S
from vision.sources.frame import Frame, Source
from vision.sources.opening import open_footage
from vision.sources.recording import Recorder
from vision.watching.watcher import MOST_FPS

ROUND_FPS = 30


def is_game_id(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{12}", text) is not None


class KeptGameJson(ExportJson):
    game_id: str
    sheet: str = Field(exclude=True)


Answer = Result | StillJson | KeptGameJson


def in_words(answer: Answer) -> str:
    if isinstance(answer, KeptGameJson):
        return answer.sheet
    parts = [describe_count(answer) if isinstance(answer, CountJson) else describe_game(answer)]
    if reported := getattr(answer, "reported", None):
        parts.append(reported.text)
    if game_id := getattr(answer, "game_id", None):
        parts.append(f"Kept as game {game_id}. Correct it on the Games page.")
    return "\n\n".join(parts)


def referee(
    video: Path,
    make: Callable[[Source], Replay],
    *,
    keep_in: DataFolder | None,
    draw: Path | None,
    photo_a_turn: bool,
    shown: bool,
) -> Result:
    """A round is drawn as it is played. A game of Robale is drawn afterwards, as it stands at its end."""
    with ExitStack() as held:
        journal = held.enter_context(_journal_to_add_to(keep_in)) if keep_in else None
        footage = held.enter_context(open_footage(video, photo_a_turn=photo_a_turn))
        replay = make(footage)
        fps = ROUND_FPS if isinstance(replay, RoundReplay) else MOST_FPS
        film = held.enter_context(Recorder(draw, fps=fps, patient=True)) if draw else None
        with progress("Replaying", footage.duration_s, shown=shown) as reach:
            for frame in replay.frames():
                reach(frame.t)
                if film and isinstance(replay, RoundReplay):
                    film.write(replay.drawn(frame))
                if frame.is_turn and (advice := replay.game_session.state().advice):
                    complain(f"photo {round(frame.t / PHOTO_S) + 1}: {advice[0].text}")
        answer = replay.result()
        if journal:
            keep_recording(replay.game_session, journal, video)
            answer.game_id = replay.game_session.saved.id
        if film and not isinstance(replay, RoundReplay):
            _draw_game(replay.game_session, footage, film, shown=shown)
    return answer


@contextmanager
def _journal_to_add_to(folder: DataFolder) -> Iterator[Journal]:
    """A new game is only added to the journal, so this needs no lock and works while the referee runs."""
    folder.make()
    with closing(Journal(folder.journal)) as journal:
        if not (trouble := journal.disk_trouble):
            yield journal
        if trouble := trouble or journal.disk_trouble:
            cure = "free some room, or choose another folder with --data"
            raise InputError(f"the game cannot be kept in {folder.path} ({trouble.values['cause']}): {cure}")


def kept_game_of(video: Path, folder: DataFolder) -> str:
    """The id of the latest game that was refereed from this footage."""
    with journal_in(folder) as journal, open_footage(video) as footage:
        for heading in journal.headings():
            with suppress(Refusal):
                if is_footage_of(journal.read(heading.id), footage):
                    return heading.id
    raise InputError(f"no game in {folder.path} was made of {video}: add --keep to make one, or leave --data out")


def replay_kept(game_id: str, video: Path | None, folder: DataFolder, *, draw: Path | None, shown: bool) -> Answer:
    """It is not refereed again, so every correction stands."""
    with journal_in(folder) as journal:
        game_session = GameSession(journal.read(game_id))
    if draw:
        video = video or _footage_of(game_session.saved)
        check_drawing(draw, video)
        with open_footage(video, photo_a_turn=is_photo_a_turn(game_session.saved)) as footage:
            _check_fit(game_session.saved, footage)
            with Recorder(draw, fps=MOST_FPS, patient=True) as film:
                _draw_game(game_session, footage, film, shown=shown)
    game, sheet = export_of(game_session), game_session.referee.score_sheet(Words())
    return KeptGameJson(**dict(game), game_id=game.id, sheet=sheet.text(game.winners, Words()))


def check_drawing(draw: Path, video: Path) -> None:
    if draw.exists() and video.exists() and draw.samefile(video):
        raise InputError("--draw takes one video, and a new name for the one that it writes")


def _draw_game(game_session: GameSession, footage: Source, film: Recorder, *, shown: bool) -> None:
    game = GameFilm(game_session, Words())
    with progress("Drawing", footage.duration_s, shown=shown) as reach:
        for frame in frames_of(footage):
            reach(frame.t)
            film.write(drawn := game.drawn(frame))
            if frame.is_turn:
                # Or the last photo would show for a single frame.
                film.write(Frame(drawn.picture, frame.t + PHOTO_S - 1 / MOST_FPS))


def _footage_of(saved: SavedGame) -> Path:
    path = footage_path(saved)
    if path is None or not path.exists():
        where = f"is no longer at {path}" if path else "was not kept with it"
        raise InputError(f"the game's footage {where}: name it, as in `replay VIDEO --game {saved.id} --draw OUT.webm`")
    return path


def _check_fit(saved: SavedGame, footage: Source) -> None:
    """By its length, since the file may have been renamed or converted."""
    span = footage_span(saved)
    if span is None:
        raise InputError(f"the game {saved.id} was played live: make a game of its recording with `replay --keep`")
    if footage.duration_s and 1 < abs(span.duration_s - footage.duration_s) < float("inf"):
        lengths = f"{footage.duration_s:.0f} s long, and the game's footage {span.duration_s:.0f} s"
        raise InputError(f"{footage.name} is {lengths}: give the one that the game was made of")
