"""Teaching the set of a box, answering its questions, correcting it, and choosing among boxes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, File, Query, Response, UploadFile

from api.http.context import LOCAL_ONLY, Context, TheContext, TheSession, binary, download
from api.http.limits import LARGEST_UPLOAD_BYTES
from api.http.routes.tiles import name_of, picture_in
from api.http.set_json import set_json
from api.session.games.robale import RobaleReferee
from api.session.session import Session
from api.session.storage.preferences import Preferences
from api.session.storage.set_history import SetChange, SetHistory
from api.wire.teaching import BoxAnswer, BoxChoice, BoxName, Move, SpeciesName, TaughtSetJson
from api.wire.tiles import TileRequest, tile_of
from calibration.tiles import asking, editing
from calibration.tiles.recognising import began_alike, has_prints_of, may_be_more_of
from calibration.tiles.setfile import LARGEST_SET_BYTES, decode_set, encode_set
from calibration.tiles.teaching import Spread, teach_played, teach_spread
from referee.refusal import Refusal, unusable_as
from referee.robale.renaming import renamed_picks
from referee.robale.tiles import Side
from vision.arrays import Picture
from vision.pictures import encode_jpeg
from vision.tiles.box.clues import Piece
from vision.tiles.read.features import TileFeatures
from vision.tiles.read.reader import KeptTile
from vision.tiles.tileset import Design, TileSet

MOST_PHOTOS = 30
"""In one request. A box's 96 tiles fit in four."""

router = APIRouter()


def _named(
    name: str, exactly: Annotated[str | None, Query(description="The name, if it is one like `..`.")] = None
) -> str:
    """A client takes `.` and `..` in a path for steps, even when they are escaped."""
    return exactly or name


Named = Annotated[str, Depends(_named)]


@router.get("/set")
def tile_set(session: TheSession) -> TaughtSetJson:
    """The set in use, with its question if it has one, and the boxes to choose from."""
    return set_json(session.preferences)


@router.post("/set/photos", max_body_size=LARGEST_UPLOAD_BYTES)
def teach_from_photos(
    context: TheContext, photos: Annotated[list[UploadFile], File(max_length=MOST_PHOTOS)], new_box: bool | None = None
) -> TaughtSetJson:
    """Add the face-up tiles of these photos to the set of their box, which is saved and used at once.

    The box is recognised by its tiles. With `new_box` true it is a new one, and with false the one in use.
    """
    return _taught(context, map(picture_in, photos), [], new_box)


@router.post("/set/frame")
def teach_from_camera(context: TheContext, new_box: bool | None = None) -> TaughtSetJson:
    """The same for the camera's newest frame, and for the tiles of the game in play, even if a hand hides them."""
    session = context.session
    if session.camera.in_demo:
        raise Refusal("no_picture", "the demo's tiles are not yours: choose a camera, or send a photo")
    robale = session.game_session and session.game_session.referee.part(RobaleReferee)
    played = session.do(lambda: robale.camera.kept) if robale else []
    return _taught(context, [session.camera.newest().picture], played, new_box)


@router.post("/set/answer")
def answer_about_box(context: TheContext, given: BoxAnswer) -> TaughtSetJson:
    """Answer the set's `question`. The answer holds for every look-alike, in the game in play too."""

    def answered(taught: TileSet) -> TileSet:
        asked = (each for each in asking.open_questions(taught)[:1] if asking.question_id(each) == given.question)
        if (question := next(asked, None)) is None:
            raise Refusal("no_such_question", "that question is no longer open")
        if given.answer not in (answers := asking.ANSWERS[question.ask]):
            options = ", ".join(answers)
            raise Refusal(
                "no_such_choice", f"that is not an answer to this question: choose {options}", options=options
            )
        return asking.answered(taught, question, given.answer)

    return _changed(context, "answered", answered)


@router.post("/set/move")
def move_piece(context: TheContext, given: Move) -> TaughtSetJson:
    """Put a piece in another of the set's `groups`. Its look-alikes go with it, unless a person has placed them."""

    def moved(taught: TileSet) -> TileSet:
        piece = Piece(_design(taught, given.design).name, Side[given.side])
        with unusable_as("no_such_species"):
            return asking.moved(taught, piece, given.species, given.kind)

    return _changed(context, "corrected", moved)


@router.put("/set/box")
def choose_box(context: TheContext, given: BoxChoice) -> TaughtSetJson:
    """Use the set of another box. A game finds its own by itself, after a few tiles."""
    with context.photo_job(), context.session.preferences.changing_a_set:
        context.session.preferences.choose_box(given.box)
    return _passed_on(context.session)


@router.put("/set/name")
def name_box(context: TheContext, given: BoxName) -> TaughtSetJson:
    def named(taught: TileSet) -> TileSet:
        if not taught.designs:
            raise Refusal("no_set", "no set has been taught yet: teach one first")
        return replace(taught, name=given.name.strip())

    return _changed(context, "renamed", named)


@router.get("/set/picture.jpg", **binary("image/jpeg"))
def design_picture(session: TheSession, design: str, box: int | None = None) -> Response:
    """Of the set in use, unless another `box` is given."""
    tile_sets = session.preferences.tile_sets
    among = tile_sets.load(box) if box and box in tile_sets.boxes() else session.preferences.tile_set
    return Response(encode_jpeg(_design(among, design).face(), quality=92), media_type="image/jpeg")


@router.put("/set/designs/{name:path}")
def correct_design(context: TheContext, name: Named, given: TileRequest) -> TaughtSetJson:
    """Say what a design of the taught set is, as its picture shows it. That fixes every copy."""
    with unusable_as("impossible_tile"):
        tile = tile_of(given.tile)
    return _changed(context, "corrected", lambda taught: editing.correct(taught, _design(taught, name).name, tile))


@router.delete("/set/designs/{name:path}")
def forget_design(context: TheContext, name: Named) -> TaughtSetJson:
    return _changed(context, "dropped", lambda taught: editing.forget(taught, _design(taught, name).name))


@router.put("/set/species/{name:path}")
def rename_species(context: TheContext, name: Named, given: SpeciesName) -> TaughtSetJson:
    """Rename a species of the taught set. Giving it the name of another joins the two. Picks follow the name."""

    def renamed(taught: TileSet) -> TileSet:
        with unusable_as("no_such_species"):
            return editing.rename_species(taught, name, given.name)

    return _changed(context, "renamed", renamed, renaming=(name, given.name))


@router.post("/set/undo")
def undo_set_change(context: TheContext) -> TaughtSetJson:
    """Take back the last change of the taught set. Fifteen are kept."""
    session = context.session
    with context.photo_job(), session.preferences.changing_a_set:
        earlier = SetHistory(session.preferences)
        change, before = earlier.last_change, _species_in_use(session)
        earlier.undo()
        gone, back = before - _species_in_use(session), _species_in_use(session) - before
    is_renamed_back = change == "renamed" and len(gone) == len(back) == 1
    return _passed_on(session, (gone.pop(), back.pop()) if is_renamed_back else None)


@router.delete("/set", dependencies=LOCAL_ONLY)
def forget_set(context: TheContext) -> TaughtSetJson:
    """Delete the set of the box in use for good, with its earlier states. Another box is then used, or none."""
    preferences = context.session.preferences
    with context.photo_job(), preferences.changing_a_set:
        earlier = SetHistory(preferences)
        preferences.keep_taught(TileSet(()))
        earlier.forget()
    return _passed_on(context.session)


@router.get("/set/file", **binary("application/zip"))
def download_set(session: TheSession) -> Response:
    if session.preferences.tile_set is None:
        raise Refusal("no_set", "no set has been taught yet: teach one first")
    return download(encode_set(session.preferences.tile_set), "application/zip", "our.tiles")


@router.put("/set/file", dependencies=LOCAL_ONLY, max_body_size=LARGEST_UPLOAD_BYTES)
def upload_set(context: TheContext, file: UploadFile) -> TaughtSetJson:
    """Use this set file: as another box, or in place of the one that it was saved from. It can be undone."""
    preferences = context.session.preferences
    with context.photo_job(), preferences.changing_a_set:
        with unusable_as("not_a_set"):
            opened = decode_set(file.file.read(LARGEST_SET_BYTES + 1), f"the set {name_of(file)}")
        its_own = (box for box, each in preferences.tile_sets.readable(preferences.box) if began_alike(each, opened))
        _keep(preferences, "opened", opened, next(its_own, preferences.tile_sets.unused()))
    return _passed_on(context.session)


def _species_in_use(session: Session) -> set[str]:
    return set((session.preferences.tile_set or TileSet(())).species)


def _changed(
    context: Context, what: SetChange, change: Callable[[TileSet], TileSet], renaming: tuple[str, str] | None = None
) -> TaughtSetJson:
    session = context.session
    with context.photo_job(), session.preferences.changing_a_set:
        taught = session.preferences.taught()
        with unusable_as("set_full"):
            changed = change(taught)
        _keep(session.preferences, what, changed, session.preferences.box)
    return _passed_on(session, renaming)


def _keep(preferences: Preferences, what: SetChange, tile_set: TileSet, box: int) -> None:
    with SetHistory(preferences, box).before(what):
        preferences.keep_taught(tile_set, box)


def _passed_on(session: Session, renaming: tuple[str, str] | None = None) -> TaughtSetJson:
    """Tell the game in play of the new set, and of a species' new name."""

    def pass_on() -> None:
        robale = session.game_session.referee.part(RobaleReferee) if session.game_session else None
        if renaming and robale and not session.camera.in_demo:
            robale.rename_species(*renaming)
        if renaming and (last := session.preferences.settings.last_game):
            picked = list(renamed_picks(last.picked, *renaming))
            session.preferences.change(last_game=last.model_copy(update={"picked": picked}))
        session.refit()

    session.do(pass_on)
    return tile_set(session)


def _taught(
    context: Context, pictures: Iterable[Picture], played: Sequence[KeptTile], new_box: bool | None
) -> TaughtSetJson:
    preferences = context.session.preferences
    with context.photo_job():
        known = TileSet(()) if new_box else preferences.taught()
        spreads = [Spread.of(picture, known, number) for number, picture in enumerate(pictures)]
        tiles = [each.features for each in played] or max((spread.tiles for spread in spreads), key=len, default=[])
        if not tiles:
            raise Refusal("no_tiles", "no tiles were found: spread them out face up, in good light, and try again")
        with preferences.changing_a_set, unusable_as("set_full"):
            box, taught = _box_of(preferences, tiles, new_box)
            taught = teach_played(taught, played)
            for spread in spreads:
                taught = teach_spread(taught, spread)
            _keep(preferences, "taught", taught, box)
    return _passed_on(context.session)


def _box_of(preferences: Preferences, tiles: Sequence[TileFeatures], new_box: bool | None) -> tuple[int, TileSet]:
    in_use, new = (preferences.box, preferences.taught()), (preferences.tile_sets.unused(), TileSet(()))
    if new_box is not None:
        return new if new_box else in_use
    boxes = [in_use, *(each for each in preferences.tile_sets.readable(preferences.box) if each[0] != preferences.box)]
    known = (each for each in boxes if has_prints_of(each[1], tiles))
    return next(known, in_use if may_be_more_of(in_use[1], tiles) else new)


def _design(among: TileSet | None, name: str) -> Design:
    design = next((design for design in (among.designs if among else ()) if design.name == name), None)
    if design is None:
        raise Refusal("no_such_design", f"the set has no design called {name}", name=name)
    return design
