"""Reads a saved report's pictures again, or referees them, with today's program."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from api.bug_reports.archive import AFTER, BASKETS, BEFORE, EMPTY, SET, BugReport
from api.bug_reports.recurrence import round_again, ruling_again
from api.session.games.attackboll.answers import StillCounter, field_of
from api.session.replays import replay_maker, replayed
from api.wire.attackboll import StillJson
from api.wire.robale import Colour, ReplayJson
from calibration.settings import GamePlan, Seating
from calibration.tiles.setfile import decode_set
from referee.errors import InputError
from vision.arrays import Picture
from vision.pictures import decode_picture
from vision.sources.files import PHOTO_PX
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Scan
from vision.tiles.tileset import TileSet


class Rescan(NamedTuple):
    picture: Picture
    scan: Scan
    species: dict[str, Colour]


def scan_of(report: BugReport, tile_set: TileSet | None = None) -> Rescan:
    """Its picture after the ruling, read as it was at that table, unless another set is given."""
    picture, index = _picture_in(report, AFTER), report.index
    scanner = Scanner(tile_set or _own_set(report), species=index.species or None)
    scan = scanner.scan(picture, np.array(index.play_area) * picture.shape[1::-1] if index.play_area else None)
    return Rescan(picture, scan, scanner.species)


def _own_set(report: BugReport) -> TileSet | None:
    return decode_set(report.files[SET], "the report's set") if SET in report.files else None


def _picture_in(report: BugReport, name: str) -> Picture:
    if name not in report.files:
        raise InputError(f"the report has no {name}: it is about a ruling that no camera saw, so read its report.json")
    return decode_picture(report.files[name], f"the report's {name}")


def replay_of(report: BugReport, tile_set: TileSet | None = None) -> ReplayJson | StillJson:
    """A ruling's two frames are refereed as a folder of photos, and a round's last frame is counted."""
    with TemporaryDirectory() as scratch:
        if report.index.kind == "round":
            count = _counted(report, Path(scratch, BASKETS))
            return count.model_copy(update={"reported": round_again(report, count)})
        scale = min(1, PHOTO_PX / max(_picture_in(report, AFTER).shape))
        for number, name in enumerate(name for name in (BEFORE, AFTER) if name in report.files):
            Path(scratch, f"{number}.jpg").write_bytes(report.files[name])
        players = [Seating(name=f"Player {number + 1}") for number in range(report.index.players)]
        plan = GamePlan(players=players, dead_ends_allowed=report.index.dead_ends_allowed)
        run = replayed(Path(scratch), replay_maker(plan, tile_set or _own_set(report)))
    assert isinstance(run, ReplayJson)
    return run.model_copy(update={"reported": ruling_again(report, run, scale)})


def _counted(report: BugReport, baskets: Path) -> StillJson:
    if BASKETS not in report.files:
        raise InputError(f"the report has no {BASKETS}: its round was counted by hand, so read its report.json")
    baskets.write_bytes(report.files[BASKETS])
    empty = _picture_in(report, EMPTY) if EMPTY in report.files else None
    return StillCounter(field_of(baskets, empty)).count(_picture_in(report, AFTER))
