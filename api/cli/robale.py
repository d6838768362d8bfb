"""The work of `replay --game robale`."""

from contextlib import ExitStack
from pathlib import Path

from api.cli.output import complain, print_json, progress
from api.cli.stored_games import Keep, draw_game, kept_as
from api.session.calls.languages import Words
from api.session.games.robale import RobaleReferee
from api.session.games.robale.replay import GameReplay
from api.session.score_sheet import Sheet
from api.wire.events import EventJson
from api.wire.robale import ReplayJson
from api.wire.tiles import tile_of
from calibration.settings import GamePlan
from calibration.tiles.builtin import open_set
from vision.sources.files import PHOTO_S
from vision.sources.opening import open_footage
from vision.sources.recording import Recorder
from vision.tiles.tileset import TileSet
from vision.watching.watcher import MOST_FPS

UNNAMED = ["Player 1", "Player 2"]


def replay_game(
    video: Path,
    plan: GamePlan,
    tile_set: Path | None,
    *,
    draw: Path | None,
    as_json: bool,
    photo_a_turn: bool = False,
    keep: Keep | None = None,
) -> None:
    """Raises `InputError` for input that cannot be used."""
    with ExitStack() as held:
        setup, known = RobaleReferee.set_up(plan), open_set(tile_set) if tile_set else None
        footage = held.enter_context(open_footage(video, photo_a_turn=photo_a_turn))
        replay = GameReplay(footage, setup, known)
        film = held.enter_context(Recorder(draw, fps=MOST_FPS, patient=True)) if draw else None
        with progress("Replaying", footage.duration_s, shown=not as_json) as reach:
            for frame in replay.frames():
                reach(frame.t)
                if frame.is_turn and (advice := replay.game_session.state().advice):
                    complain(f"photo {round(frame.t / PHOTO_S) + 1}: {advice[0].text}")
        answer = replay.result()
        answer.game_id = keep(replay.game_session, video) if keep else None
        if film:
            draw_game(replay.game_session, footage, film, shown=not as_json)
    if as_json:
        print_json(answer)
    else:
        print(in_words(answer) + kept_as(answer.game_id))


def replayed(video: Path, plan: GamePlan, tile_set: TileSet | None, *, photo_a_turn: bool = False) -> ReplayJson:
    """What `replay_game` prints as JSON."""
    setup = RobaleReferee.set_up(plan)
    with open_footage(video, photo_a_turn=photo_a_turn) as footage:
        replay = GameReplay(footage, setup, tile_set)
        for _ in replay.frames():
            pass
    return replay.result()


def in_words(report: ReplayJson) -> str:
    reported = report.reported.event if report.reported else None
    own = next((event for event in report.events if event.id == reported), None)
    lines = [_line(event) + "  <- reported" * (event is own) for event in report.events] or ["No tile was seen."]
    lines += [f"Open question: {question.text}" for question in report.questions]
    lines += [f"Advice: {advice.text}" for advice in report.advice]
    return "\n".join([*lines, "", Sheet.by_player(report.scores, report.robale.sheet).text(report.winners, Words())])


def _line(event: EventJson) -> str:
    words = [f"{event.t // 60:3.0f}:{event.t % 60:04.1f}", f"{event.type.replace('_', ' '):<10}", event.player or ""]
    if event.tile and event.tile.cell:
        words.append(f"{tile_of(event.tile.fragments or [])} at {event.tile.cell[0]},{event.tile.cell[1]}")
    if event.violations or event.breach:
        reason = event.violations[0].reason if event.violations else str(event.breach).replace("_", " ")
        words.append(f"{'FOUL' if event.verdict == 'foul' else event.verdict}: {reason}")
    words += [f"{line.points:+} for {line.player}" for line in event.scores]
    return "  ".join(filter(None, words)).rstrip()
