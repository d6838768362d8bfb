"""What `import tableref` offers."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, overload

import numpy as np
from PIL import Image

from api.bug_reports import is_report
from api.bug_reports.archive import load_report
from api.bug_reports.rerun import replay_of, scan_of
from api.session.games.attackboll.answers import StillCounter, field_of
from api.session.replays import UNNAMED, replay_maker, replayed
from api.wire.attackboll import CountJson
from api.wire.robale import ReplayJson
from calibration.jsonfile import as_shape
from calibration.settings import GamePlan
from calibration.tiles.builtin import open_set
from calibration.tiles.labels import labels_of_photos
from calibration.tiles.setfile import save_set
from calibration.tiles.teaching import teach_labelled, teach_unlabelled
from referee.errors import InputError
from referee.players import Player
from referee.robale.board import Board
from referee.robale.setup import DECK
from referee.robale.tiles import Cell, Tile
from vision.arrays import Picture, Points
from vision.pictures import load_picture
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Scan
from vision.tiles.tileset import TileSet

__all__ = ["Board", "Cell", "InputError", "Scan", "Tile", "TileSet"]

Count = CountJson
Replay = ReplayJson

_File = str | os.PathLike[str]
_Photo = _File | Picture | Image.Image
_Set = TileSet | _File | None
_Point = tuple[float, float]


def scan(path_or_picture: _Photo, tile_set: _Set = None) -> Scan:
    """The tiles of Robale in a photo. Finding none is a normal result.

    A picture is a Pillow image, or an array as OpenCV has it: height × width × blue, green, red. A path may also be
    a saved report. `tile_set` is what `teach` gave, a set's file, or "printed" for our own deck.
    """
    if isinstance(path_or_picture, str | os.PathLike) and is_report(path := _path(path_or_picture)):
        return scan_of(load_report(path), _opened(tile_set)).scan
    return Scanner(_opened(tile_set)).scan(_picture(path_or_picture))


def teach(
    photos: _Photo | Iterable[_Photo], *, labels: _File | None = None, tile_set: _Set = None, out: _File | None = None
) -> TileSet:
    """Learn a box's tiles from photos of them, face up.

    `labels` is a labels file with an entry for each photo; without one the tiles are read. The photos are added to
    `tile_set`, which is not changed. With `out` the set is also saved, for `--set` and for the console.
    """
    given = [photos] if isinstance(photos, str | os.PathLike | np.ndarray | Image.Image) else list(photos)
    labelled = labels_of_photos(None if labels is None else _path(labels), len(given))
    taught = _opened(tile_set) or TileSet(())
    for number, picture in enumerate(map(_picture, given)):
        if (said := labelled[number]) is None:
            taught = teach_unlabelled(taught, picture, photo=number).tile_set
        else:
            taught = teach_labelled(taught, picture, said).tile_set
    if not taught.designs:
        raise InputError("no tiles were found to learn: lay them face up, in even light")
    if out is not None:
        save_set(taught, _path(out))
    return taught


def count(
    path_or_picture: _Photo, baskets: _File | None = None, *, empty: _Photo | None = None, ball: _Point | None = None
) -> Count:
    """The balls in each of Attackboll's baskets.

    `baskets` is a file of their outlines; without it they are found in `empty`, a photo of the field with no balls.
    `ball` is the x and y of one ball of the colour to count; without it blue is counted.
    """
    if baskets is None and empty is None:
        raise InputError("where are the baskets? Give their outlines as `baskets`, or the empty field as `empty`")
    field = field_of(None if baskets is None else _path(baskets), None if empty is None else _picture(empty))
    return StillCounter(field, _click(ball)).count(_picture(path_or_picture))


@overload
def replay(
    footage: _File,
    game: Literal["robale"] = "robale",
    *,
    players: Sequence[str] = ...,
    tile_set: _Set = None,
    deck: int = DECK,
    dead_ends_allowed: bool = False,
    photo_a_turn: bool = False,
) -> Replay: ...


@overload
def replay(
    footage: _File,
    game: Literal["attackboll"],
    *,
    baskets: _File | None = None,
    start: float = 0,
    empty: _Photo | None = None,
    ball: _Point | None = None,
) -> Count: ...


def replay(
    footage: _File,
    game: str = "robale",
    *,
    players: Sequence[str] = UNNAMED,
    tile_set: _Set = None,
    deck: int = DECK,
    dead_ends_allowed: bool = False,
    photo_a_turn: bool = False,
    baskets: _File | None = None,
    start: float = 0,
    empty: _Photo | None = None,
    ball: _Point | None = None,
) -> Replay | Count:
    """Referee a video or a folder of photos as if it were live, or run a saved report again.

    `players` are in turn order, as "Ala" or with a seat, "Ala@bottom". A round of Attackboll begins at second `start`.
    """
    path = _path(footage)
    if is_report(path):
        return replay_of(load_report(path), _opened(tile_set))
    if game == "attackboll":
        outlines, bare = None if baskets is None else _path(baskets), None if empty is None else _picture(empty)
        field = None if outlines is None and bare is None else field_of(outlines, bare)
        return replayed(path, replay_maker(GamePlan(game=game), field=field, start=start, click=_click(ball)))
    if game != "robale":
        raise InputError(f'{game!r} cannot be replayed: give "robale" or "attackboll"')
    if isinstance(players, str):
        raise InputError(f'`players` is a list of names, such as ["{players}", "Bo"]')
    seated = [vars(Player.parse(text)) for text in players]
    plan = as_shape({"players": seated, "deck": deck, "dead_ends_allowed": dead_ends_allowed}, GamePlan, "the game")
    return replayed(path, replay_maker(plan, _opened(tile_set)), photo_a_turn=photo_a_turn)


def _path(file: _File) -> Path:
    return Path(file).expanduser()


def _opened(tile_set: _Set) -> TileSet | None:
    return tile_set if tile_set is None or isinstance(tile_set, TileSet) else open_set(_path(tile_set))


def _click(ball: _Point | None) -> Points | None:
    if ball is not None and not (np.shape(ball) == (2,) and np.isfinite(ball).all()):
        raise InputError(f"`ball` is a place in pixels, such as (320, 240), not {ball!r}")
    return None if ball is None else np.array(ball, float)


def _picture(photo: _Photo) -> Picture:
    if isinstance(photo, str | os.PathLike):
        return load_picture(_path(photo))
    if isinstance(photo, Image.Image):
        photo = np.asarray(photo.convert("RGB"))[..., ::-1]
    if not (isinstance(photo, np.ndarray) and photo.dtype == np.uint8 and photo.shape[2:] == (3,) and photo.size):
        what = f"{photo.dtype} of shape {photo.shape}" if isinstance(photo, np.ndarray) else type(photo).__name__
        raise InputError(f"a picture is a path, a Pillow image, or uint8 of height × width × 3, not {what}")
    return np.ascontiguousarray(photo)
