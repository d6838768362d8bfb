"""Reads a saved report's picture again, with today's program."""

from typing import NamedTuple

from api.bug_reports.archive import AFTER, SET, BugReport
from api.session.table_config import TableConfig
from api.wire.robale import Colour
from calibration.tiles.setfile import decode_set
from referee.errors import InputError
from vision.arrays import Picture
from vision.pictures import decode_picture
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Scan
from vision.tiles.tileset import TileSet


class Rescan(NamedTuple):
    picture: Picture
    scan: Scan
    species: dict[str, Colour]


def scan_of(report: BugReport, tile_set: TileSet | None = None) -> Rescan:
    """Its picture after the ruling, read as it was at that table, unless another set is given."""
    picture, index = picture_in(report, AFTER), report.index
    scanner = Scanner(tile_set or own_set(report), species=index.species or None)
    area = TableConfig(play_area=tuple(index.play_area) if index.play_area else None)
    scan = scanner.scan(picture, area.play_area_px((picture.shape[1], picture.shape[0])))
    return Rescan(picture, scan, scanner.species)


def own_set(report: BugReport) -> TileSet | None:
    return decode_set(report.files[SET], "the report's set") if SET in report.files else None


def picture_in(report: BugReport, name: str) -> Picture:
    if name not in report.files:
        raise InputError(f"the report has no {name}: it is about a ruling that no camera saw, so read its report.json")
    return decode_picture(report.files[name], f"the report's {name}")
