"""The work of `replay --game robale`."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from api.cli.output import complain, print_json, progress
from api.pictures.rulings import draw_rulings
from api.session.equipment import Equipment
from api.session.exports import score_sheet
from api.session.games.robale import RobaleReferee
from api.session.sitting import Sitting
from api.wire.events import EventJson
from api.wire.robale import ReplayJson
from api.wire.state import Report
from api.wire.tiles import tile_of
from calibration.settings import GamePlan
from calibration.tiles.builtin import open_set
from vision.pictures import shrunk
from vision.sources.files import PHOTO_S, VideoFile, read_ahead
from vision.sources.frame import Frame, Source
from vision.sources.opening import open_footage
from vision.sources.recording import Recorder
from vision.tiles.tileset import TileSet
from vision.watching.watcher import MOST_FPS

UNNAMED = ["Player 1", "Player 2"]
DRAWN_PHOTO_PX = 1920


def replay_game(
    video: Path, plan: GamePlan, tile_set: Path | None, *, draw: Path | None, as_json: bool, photo_a_turn: bool = False
) -> None:
    """Raises `InputError` for input that cannot be used."""
    sitting = _sitting(plan, open_set(tile_set) if tile_set else None)
    with ExitStack() as held:
        footage = held.enter_context(open_footage(video, photo_a_turn=photo_a_turn))
        film = held.enter_context(Recorder(draw, fps=MOST_FPS, patient=True)) if draw else None
        reach = held.enter_context(progress("Replaying", footage.duration_s, shown=not as_json))
        for frame in refereed(sitting, footage):
            reach(frame.t)
            if frame.is_turn and (advice := sitting.report().advice):
                complain(f"photo {round(frame.t / PHOTO_S) + 1}: {advice[0].text}")
            if film:
                _draw(film, frame, sitting.report())
    if as_json:
        print_json(_answer(sitting))
    else:
        print(in_words(sitting.report()))


def replayed(video: Path, plan: GamePlan, tile_set: TileSet | None, *, photo_a_turn: bool = False) -> ReplayJson:
    """What `replay_game` prints as JSON."""
    sitting = _sitting(plan, tile_set)
    with open_footage(video, photo_a_turn=photo_a_turn) as footage:
        for _ in refereed(sitting, footage):
            pass
    return _answer(sitting)


def refereed(sitting: Sitting, footage: Source) -> Iterator[Frame]:
    """Each frame once the referee has seen it. Game time is the footage's own."""
    for frame in read_ahead(footage.frames(most_fps=MOST_FPS)) if isinstance(footage, VideoFile) else footage.frames():
        sitting.now = sitting.now or frame.t
        yield sitting.see(frame)


def _sitting(plan: GamePlan, tile_set: TileSet | None) -> Sitting:
    return Sitting.begin(RobaleReferee.name, RobaleReferee.set_up(plan), Equipment(tile_set))


def _answer(sitting: Sitting) -> ReplayJson:
    return ReplayJson.model_validate(dict(sitting.report()) | {"calls": sitting.calls.made})


def _draw(film: Recorder, frame: Frame, report: Report) -> None:
    drawn = draw_rulings(frame.picture, report)
    if frame.is_turn:
        drawn = shrunk(drawn, DRAWN_PHOTO_PX)
    film.write(Frame(drawn, frame.t))
    if frame.is_turn:
        # Or the last photo would show for a single frame.
        film.write(Frame(drawn, frame.t + PHOTO_S - 1 / MOST_FPS))


def in_words(report: Report | ReplayJson) -> str:
    lines = [_line(event) for event in report.events] or ["No tile was seen."]
    lines += [f"Open question: {question.text}" for question in report.questions]
    lines += [f"Advice: {advice.text}" for advice in report.advice]
    return "\n".join([*lines, "", score_sheet(report.scores, report.events, report.winners)])


def _line(event: EventJson) -> str:
    words = [f"{event.t // 60:3.0f}:{event.t % 60:04.1f}", f"{event.type.replace('_', ' '):<10}", event.player or ""]
    if event.tile and event.tile.cell:
        words.append(f"{tile_of(event.tile.fragments or [])} at {event.tile.cell[0]},{event.tile.cell[1]}")
    if event.violations or event.breach:
        reason = event.violations[0].reason if event.violations else str(event.breach).replace("_", " ")
        words.append(f"{'FOUL' if event.verdict == 'foul' else event.verdict}: {reason}")
    words += [f"{line.points:+} for {line.player}" for line in event.scores]
    return "  ".join(filter(None, words)).rstrip()
