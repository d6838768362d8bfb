"""The work of `replay --game robale`."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from api.cli.output import print_json, progress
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
from vision.sources.files import VideoFile
from vision.sources.frame import Frame, Source
from vision.sources.opening import open_footage
from vision.sources.recording import Recorder
from vision.watching.watcher import MOST_FPS

UNNAMED = ["Player 1", "Player 2"]


def replay_game(video: Path, plan: GamePlan, tile_set: Path | None, *, draw: Path | None, as_json: bool) -> None:
    """Raises `InputError` for input that cannot be used."""
    equipment = Equipment(open_set(tile_set) if tile_set else None)
    sitting = Sitting.begin(RobaleReferee.name, RobaleReferee.set_up(plan), equipment)
    with ExitStack() as held:
        footage = held.enter_context(open_footage(video))
        film = held.enter_context(Recorder(draw, fps=MOST_FPS, patient=True)) if draw else None
        reach = held.enter_context(progress("Replaying", footage.duration_s, shown=not as_json))
        for frame in refereed(sitting, footage):
            reach(frame.t)
            if film:
                film.write(Frame(draw_rulings(frame.picture, sitting.report()), frame.t))
    report = sitting.report()
    if as_json:
        answer = ReplayJson(
            events=report.events, scores=report.scores, winners=report.winners, questions=report.questions
        )
        print_json(answer)
    else:
        print(_in_words(report))


def refereed(sitting: Sitting, footage: Source) -> Iterator[Frame]:
    """Each frame once the referee has seen it. Game time is the footage's own."""
    for frame in footage.frames(most_fps=MOST_FPS) if isinstance(footage, VideoFile) else footage.frames():
        sitting.now = sitting.now or frame.t
        yield sitting.see(frame)


def _in_words(report: Report) -> str:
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
