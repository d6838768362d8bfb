"""Referees a saved report's frames again, with today's program."""

from pathlib import Path
from tempfile import TemporaryDirectory

from api.bug_reports.archive import AFTER, BASKETS, BEFORE, EMPTY, BugReport
from api.bug_reports.recurrence import round_again, ruling_again
from api.bug_reports.rerun import own_set, picture_in
from api.cli.robale import replayed
from api.session.games.attackboll.answers import StillCounter, field_of
from api.wire.attackboll import StillJson
from api.wire.robale import ReplayJson
from calibration.settings import GamePlan, Seating
from referee.errors import InputError
from vision.sources.files import PHOTO_PX
from vision.tiles.tileset import TileSet


def replay_of(report: BugReport, tile_set: TileSet | None = None) -> ReplayJson | StillJson:
    """A ruling's two frames are refereed as a folder of photos, and a round's last frame is counted."""
    with TemporaryDirectory() as scratch:
        if report.index.kind == "round":
            count = _counted(report, Path(scratch, BASKETS))
            return count.model_copy(update={"reported": round_again(report, count)})
        scale = min(1, PHOTO_PX / max(picture_in(report, AFTER).shape))
        for number, name in enumerate(name for name in (BEFORE, AFTER) if name in report.files):
            Path(scratch, f"{number}.jpg").write_bytes(report.files[name])
        players = [Seating(name=f"Player {number + 1}") for number in range(report.index.players)]
        plan = GamePlan(players=players, dead_ends_allowed=report.index.dead_ends_allowed)
        run = replayed(Path(scratch), plan, tile_set or own_set(report))
    return run.model_copy(update={"reported": ruling_again(report, run, scale)})


def _counted(report: BugReport, baskets: Path) -> StillJson:
    if BASKETS not in report.files:
        raise InputError(f"the report has no {BASKETS}: its round was counted by hand, so read its report.json")
    baskets.write_bytes(report.files[BASKETS])
    empty = picture_in(report, EMPTY) if EMPTY in report.files else None
    return StillCounter(field_of(baskets, empty)).count(picture_in(report, AFTER))
