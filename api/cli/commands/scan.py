"""`tableref scan`."""

from pathlib import Path
from typing import Annotated

import typer

from api.bug_reports import is_report
from api.cli.inputs import expand
from api.cli.output import JsonFlag, answer_each
from referee.errors import InputError


def command(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Photos, folders, or saved reports.")],
    set_name: Annotated[
        str | None, typer.Option("--set", metavar="SET", help="A taught set's file, or `printed` for our own deck.")
    ] = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each picture here with the result drawn on it.")
    ] = None,
    allow_dead_ends: Annotated[
        bool, typer.Option("--allow-dead-ends", help="The house rule: a worm may meet a blank edge.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Read the board in each photo: its tiles, complete worms and faults."""
    from api.cli.board_text import describe_scan
    from api.pictures.scan import draw_scan
    from api.wire.scan import ScanJson
    from calibration.tiles.builtin import open_set
    from vision.pictures import load_picture, save_picture
    from vision.tiles.scanner import Scanner

    tile_set = None if set_name is None else open_set(set_name)
    paths = expand(images)
    if draw:
        if draw.exists() and not draw.is_dir():
            raise InputError(f"{draw} is a file: give --draw a folder")
        draw.mkdir(parents=True, exist_ok=True)
    taken = {path.resolve() for path in paths}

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
        if draw:
            save_picture(_unused(draw, path.stem, taken), draw_scan(picture, answer, species))
        return answer

    answer_each(
        paths,
        scan,
        as_json=as_json,
        to_json=lambda answer: answer,
        to_text=lambda path, answer: f"{path}: {describe_scan(answer)}\n",
    )


def _unused(folder: Path, stem: str, taken: set[Path]) -> Path:
    """A name that overwrites neither one of the photos nor another drawing of this run."""
    path, number = (folder / f"{stem}.jpg").resolve(), 1
    while path in taken or (path.exists() and any(each.exists() and path.samefile(each) for each in taken)):
        number += 1
        path = (folder / f"{stem}-{number}.jpg").resolve()
    taken.add(path)
    return path
