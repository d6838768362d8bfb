"""`tableref scan`."""

from pathlib import Path
from typing import Annotated

import typer

from api.bug_reports import is_report
from api.cli import options
from api.cli.inputs import expand
from api.cli.output import Drawings, JsonFlag, answer_each


def command(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Photos, folders, or saved reports.")],
    set_name: options.TileSet = None,
    draw: options.DrawFolder = None,
    allow_dead_ends: options.DeadEnds = False,
    as_json: JsonFlag = False,
) -> None:
    """Read the board in each photo: its tiles, complete worms and faults."""
    from api.cli.in_words import describe_scan
    from api.pictures.scan import draw_scan
    from api.wire.scan import ScanJson
    from calibration.tiles.builtin import open_set
    from vision.pictures import load_picture
    from vision.tiles.scanner import Scanner

    tile_set = None if set_name is None else open_set(set_name)
    paths = expand(images)
    drawings = Drawings(draw, paths) if draw else None

    def scan(path: Path) -> ScanJson:
        if is_report(path):
            from api.bug_reports.archive import load_report
            from api.bug_reports.rerun import scan_of

            report = load_report(path)
            (picture, seen, species), dead_ends = scan_of(report, tile_set), report.index.dead_ends_allowed
        else:
            # A scanner of its own, so that no photo's answer depends on those before it.
            picture, scanner = load_picture(path), Scanner(tile_set)
            seen, species, dead_ends = scanner.scan(picture), scanner.species, False
        answer = ScanJson.of(seen, dead_ends_allowed=allow_dead_ends or dead_ends)
        if drawings:
            drawings.save(path, draw_scan(picture, answer, species))
        return answer

    answer_each(paths, scan, lambda path, answer: f"{path}: {describe_scan(answer)}\n", as_json=as_json)
