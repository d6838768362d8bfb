"""`tableref teach`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.inputs import expand
from api.cli.output import JsonFlag, complain, print_error, print_json, progress
from referee.errors import InputError

if TYPE_CHECKING:
    from vision.tiles.tileset import TileSet


def command(
    out: Annotated[Path, typer.Option(metavar="SET", help="The set's file.")],
    photos: Annotated[list[str] | None, typer.Argument(metavar="PHOTO...", help="Photos of tiles, face up.")] = None,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Clicks that say what each tile is. Without, they are read.")
    ] = None,
    add: Annotated[
        bool, typer.Option("--add/--afresh", help="Add the photos to what SET holds, or throw that away.")
    ] = True,
    corrections: Annotated[
        list[str] | None,
        typer.Option("--correct", metavar="DESIGN=TILE", help='Say what a design is: "d07=red:NE+blue:>S".'),
    ] = None,
    renames: Annotated[
        list[str] | None, typer.Option("--rename", metavar="OLD=NEW", help="Rename a species, or join it to another.")
    ] = None,
    unwanted: Annotated[list[str] | None, typer.Option("--forget", metavar="DESIGN", help="Drop a design.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Learn your tiles from photos, or correct a set. Also writes a contact sheet of what was understood."""
    from api.pictures.contact_sheet import contact_sheet
    from calibration.tiles import editing
    from calibration.tiles.asking import open_questions
    from calibration.tiles.setfile import load_set, save_set
    from referee.robale.tiles import Tile
    from vision.pictures import save_picture
    from vision.tiles.tileset import TileSet

    paths = expand(photos or [])
    if not (paths or corrections or renames or unwanted):
        raise InputError("there is nothing to teach: give a photo of the tiles, or --correct a design")
    if any(out.resolve() == each.resolve() for each in [*paths, *filter(None, [labels])]):
        raise InputError(f"{out} is one of the inputs, and would be overwritten: give --out another name")
    try:
        held = TileSet(()) if paths and not (out.is_file() and out.stat().st_size) else load_set(out)
    except InputError as error:
        if not paths:
            raise
        raise InputError(f"{out} is no set that can be read, and would be overwritten: give another --out") from error
    tile_set, failed = _teach(TileSet(()) if paths and not add else held, paths, labels, as_json)
    for old, new in (_pair(each, "--rename") for each in renames or ()):
        tile_set = editing.rename_species(tile_set, old, new)
    for name, notation in (_pair(each, "--correct") for each in corrections or ()):
        known, tile_set = tile_set.species, editing.correct(tile_set, name, Tile.parse(notation))
        for new in sorted(tile_set.species.keys() - known) if known else ():
            complain(f"{new} is a new species beside {', '.join(known)}: if it is one of those, join them by --rename")
    for name in unwanted or ():
        tile_set = editing.forget(tile_set, name)
    if failed and not tile_set.designs:
        raise typer.Exit(1)

    save_set(tile_set, out)
    sheet = out.with_name(f"{out.name}.sheet.png")
    save_picture(sheet, contact_sheet(tile_set))
    for warning in editing.warnings(tile_set):
        complain(warning.text)
    if not as_json:
        species = f" in {', '.join(tile_set.species)}" if tile_set.species else ""
        print(f"{out} holds {len(tile_set.designs)} designs{species}. Look at {sheet}: doubts come first.")
        if questions := len(open_questions(tile_set)):
            print(f'Questions left: {questions}. To answer them: tableref serve --set "{out}", and open Tiles.')
        if tile_set.has_worms:
            example = editing.doubts_first(tile_set)[0]
            print(f'To correct one: tableref teach --out "{out}" --correct "{example.name}={example.tile}"')
    if failed:
        raise typer.Exit(1)


def _teach(tile_set: "TileSet", paths: list[Path], labels: Path | None, as_json: bool) -> "tuple[TileSet, bool]":
    """The set with every photo that can be used, and whether any could not."""
    from calibration.tiles.labels import labels_of_photos
    from calibration.tiles.teaching import teach_labelled, teach_unlabelled
    from vision.pictures import load_picture

    failed = False
    with progress("Teaching", len(paths), shown=not as_json) as reach:
        for number, (path, said) in enumerate(zip(paths, labels_of_photos(labels, len(paths)), strict=True)):
            try:
                picture = load_picture(path)
                if said is None:
                    lesson = teach_unlabelled(tile_set, picture, photo=number)
                else:
                    lesson = teach_labelled(tile_set, picture, said)
                if not lesson.tiles and (said is None or lesson.missed):
                    cure = "are the labels of this photo?" if labels else "lay them face up, in even light"
                    raise InputError(f"no tiles were found in {path}: {cure}")
            except InputError as error:
                failed = True
                print_error(error, as_json=as_json)
                continue
            if lesson.is_other_box:
                complain(f"{path} seems to show another box than the set has: give another --out, or add --afresh")
            tile_set = lesson.tile_set
            for label in lesson.missed:
                complain(f"{path} has no tile at {label.at[0]:.0f}, {label.at[1]:.0f}, so that label was left out")
            if as_json:
                print_json({"tiles": lesson.tiles, "missed": len(lesson.missed), "designs": len(tile_set.designs)})
            else:
                print(f"{path}: {lesson.tiles} tiles found.")
            reach(number + 1)
    return tile_set, failed


def _pair(typed: str, option: str) -> tuple[str, str]:
    left, equals, right = typed.rpartition("=")
    if not (equals and left.strip() and right.strip()):
        raise InputError(f"{option} {typed} is not understood: write two things with = between them")
    return left.strip(), right.strip()
