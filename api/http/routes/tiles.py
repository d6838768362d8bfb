"""Reading photos, aiming the camera, and teaching a tile set."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Annotated
from urllib.parse import quote
from zlib import crc32

from fastapi import APIRouter, File, Response, UploadFile

from api.http.context import LOCAL_ONLY, Context, TheContext, TheSession, binary
from api.http.limits import LARGEST_UPLOAD_BYTES
from api.session.earlier_sets import EarlierSets, SetChange
from api.session.games.robale import RobaleReferee
from api.session.session import Session
from api.wire.scan import ScanJson, advice_json, seen_json
from api.wire.table import AimJson, DesignCorrection, DesignJson, SpeciesName
from api.wire.teaching import PicturedScanJson, TaughtSetJson
from api.wire.tiles import fragments_of, tile_of
from calibration.tiles import editing
from calibration.tiles.setfile import LARGEST_SET_BYTES, decode_set, encode_set
from calibration.tiles.teaching import teach_seen, teach_unlabelled
from referee.refusal import Refusal, unusable_as
from referee.robale.renaming import renamed_picks
from simulator.printing import Paper, deck_pdf
from vision.arrays import Picture
from vision.pictures import decode_picture, encode_jpeg, shrunk
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SeenTile
from vision.tiles.tileset import Design, TileSet

MOST_PHOTOS = 30
"""In one request. A box's 96 tiles fit in four."""
SHOWN_PX = 1600
"""The longer side of a photo that is sent back to be shown."""

router = APIRouter()
_deck_pdf = cache(deck_pdf)


@router.post("/scan", max_body_size=LARGEST_UPLOAD_BYTES)
def scan_photo(
    context: TheContext, photo: UploadFile, dead_ends_allowed: bool = False, with_picture: bool = False
) -> PicturedScanJson:
    """The board in a photo, with its worms and faults. The game in play is not touched."""
    scanner = Scanner(context.session.preferences.tile_set)
    with context.photo_job():
        picture = _picture(photo)
        scan = ScanJson.of(scanner.scan(picture), dead_ends_allowed=dead_ends_allowed)
        shown = b64encode(encode_jpeg(shrunk(picture, SHOWN_PX))).decode() if with_picture else None
    return PicturedScanJson(**dict(scan), species=scanner.species, picture=shown and f"data:image/jpeg;base64,{shown}")


@router.get("/aim")
def aim(context: TheContext) -> AimJson:
    """What would improve the newest frame. It takes a scan, so ask again only when the last answer has come."""
    equipment = context.session.preferences.equipment()
    with context.photo_job():
        frame = context.session.camera.newest()
        area = equipment.play_area_px(frame.size)
        scan = Scanner(equipment.tile_set).scan(frame.picture, area)
    width, height = frame.size if area is None else area.max(axis=0) - area.min(axis=0)
    return AimJson(
        size=scan.size,
        advice=[advice_json(advice) for advice in scan.advice],
        tiles=[seen_json(seen) for seen in (*scan.board.values(), *scan.loose, *scan.askew)],
        tile_px=scan.tile_px,
        tilt_deg=scan.tilt_deg,
        room=(int(width / scan.tile_px), int(height / scan.tile_px)) if scan.tile_px else None,
    )


@router.get("/set")
def tile_set(session: TheSession) -> TaughtSetJson:
    """The set in use."""
    in_use = session.preferences.tile_set or TileSet(())
    return TaughtSetJson(
        kind=session.preferences.set_choice,
        has_taught=session.preferences.set_choice == "taught" or session.folder.tile_set.exists(),
        species=in_use.species,
        designs=[_design_json(design) for design in editing.doubts_first(in_use)],
        warnings=[advice_json(advice) for advice in editing.warnings(in_use)],
        next_undo=_earlier(session).last_change,
    )


@router.post("/set/photos", max_body_size=LARGEST_UPLOAD_BYTES)
def teach_from_photos(
    context: TheContext, photos: Annotated[list[UploadFile], File(max_length=MOST_PHOTOS)]
) -> TaughtSetJson:
    """Add the face-up tiles of these photos to the taught set, which is saved and used at once."""
    return _changed(context, "taught", lambda taught: _taught(taught, map(_picture, photos)))


@router.post("/set/frame")
def teach_from_camera(context: TheContext) -> TaughtSetJson:
    """The same for the camera's newest frame, and for the tiles of the game in play, even if a hand hides them."""
    session = context.session
    if session.camera.in_demo:
        raise Refusal("no_picture", "the demo's tiles are not yours: choose a camera, or send a photo")
    robale = session.sitting and session.sitting.referee.part(RobaleReferee)
    played = session.do(lambda: robale.camera.sure_tiles) if robale else []
    return _changed(context, "taught", lambda taught: _taught(taught, [session.camera.newest().picture], played))


@router.get("/set/picture.jpg", **binary("image/jpeg"))
def design_picture(session: TheSession, design: str) -> Response:
    face = _design(session.preferences.tile_set, design).face()
    return Response(encode_jpeg(face, quality=92), media_type="image/jpeg")


@router.put("/set/designs/{name:path}")
def correct_design(context: TheContext, name: str, given: DesignCorrection) -> TaughtSetJson:
    """Say what a design of the taught set is, as its picture shows it. That fixes every copy."""
    with unusable_as("impossible_tile"):
        tile = tile_of(given.fragments)
    return _changed(context, "corrected", lambda taught: editing.correct(taught, _design(taught, name).name, tile))


@router.delete("/set/designs/{name:path}")
def forget_design(context: TheContext, name: str) -> TaughtSetJson:
    return _changed(context, "dropped", lambda taught: editing.forget(taught, _design(taught, name).name))


@router.put("/set/species/{name:path}")
def rename_species(context: TheContext, name: str, given: SpeciesName) -> TaughtSetJson:
    """Rename a species of the taught set. Giving it the name of another joins the two. Picks follow the name."""

    def renamed(taught: TileSet) -> TileSet:
        with unusable_as("no_such_species"):
            return editing.rename_species(taught, name, given.name)

    return _changed(context, "renamed", renamed, renaming=(name, given.name))


@router.post("/set/undo")
def undo_set_change(context: TheContext) -> TaughtSetJson:
    """Take back the last change of the taught set. Ten are kept."""
    session = context.session
    with context.photo_job():
        change, before = _earlier(session).last_change, _species_in_use(session)
        _earlier(session).undo()
        gone, back = before - _species_in_use(session), _species_in_use(session) - before
    is_renamed_back = change == "renamed" and len(gone) == len(back) == 1
    return _passed_on(session, (gone.pop(), back.pop()) if is_renamed_back else None)


@router.delete("/set", dependencies=LOCAL_ONLY)
def forget_set(context: TheContext) -> TaughtSetJson:
    """Delete the taught set for good, with its earlier states, and read untaught."""
    with context.photo_job():
        context.session.preferences.keep_taught(TileSet(()))
        _earlier(context.session).forget()
    return _passed_on(context.session)


@router.get("/set/file", **binary("application/zip"))
def download_set(session: TheSession) -> Response:
    if session.preferences.tile_set is None:
        raise Refusal("no_set", "no set has been taught yet: teach one first")
    headers = {"Content-Disposition": 'attachment; filename="our.tiles"'}
    return Response(encode_set(session.preferences.tile_set), media_type="application/zip", headers=headers)


@router.put("/set/file", dependencies=LOCAL_ONLY, max_body_size=LARGEST_UPLOAD_BYTES)
def upload_set(context: TheContext, file: UploadFile) -> TaughtSetJson:
    """Use this set file in the place of the taught set, which `POST /api/set/undo` brings back."""
    with context.photo_job():
        with unusable_as("not_a_set"):
            opened = decode_set(file.file.read(LARGEST_SET_BYTES + 1), f"the set {_name(file)}")
        with _earlier(context.session).before("opened"):
            context.session.preferences.keep_taught(opened)
    return _passed_on(context.session)


@router.get("/deck.pdf", **binary("application/pdf"))
def deck_to_print(context: TheContext, paper: Paper = Paper.A4) -> Response:
    with context.photo_job():
        return Response(_deck_pdf(paper), media_type="application/pdf")


def _earlier(session: Session) -> EarlierSets:
    return EarlierSets(session.preferences, session.folder.tile_set)


def _species_in_use(session: Session) -> set[str]:
    return set((session.preferences.tile_set or TileSet(())).species)


def _changed(
    context: Context, what: SetChange, change: Callable[[TileSet], TileSet], renaming: tuple[str, str] | None = None
) -> TaughtSetJson:
    session = context.session
    with context.photo_job():
        taught = session.preferences.taught()
        with unusable_as("set_full"):
            changed = change(taught)
        with _earlier(session).before(what):
            session.preferences.keep_taught(changed)
    return _passed_on(session, renaming)


def _passed_on(session: Session, renaming: tuple[str, str] | None = None) -> TaughtSetJson:
    """Tell the game in play of the new set, and of a species' new name."""

    def pass_on() -> None:
        robale = session.sitting.referee.part(RobaleReferee) if session.sitting else None
        if renaming and robale and not session.camera.in_demo:
            robale.rename_species(*renaming)
        if renaming and (last := session.preferences.settings.last_game):
            picked = list(renamed_picks(last.picked, *renaming))
            session.preferences.change(last_game=last.model_copy(update={"picked": picked}))
        session.refit()

    session.do(pass_on)
    return tile_set(session)


def _taught(taught: TileSet, pictures: Iterable[Picture], played: Sequence[SeenTile] = ()) -> TileSet:
    taught, found = teach_seen(taught, played), len(played)
    for picture in pictures:
        lesson = teach_unlabelled(taught, picture)
        taught, found = lesson.tile_set, found + lesson.tiles
    if not found:
        raise Refusal("no_tiles", "no tiles were found: spread them out face up, in good light, and try again")
    return taught


def _design(among: TileSet | None, name: str) -> Design:
    design = next((design for design in (among.designs if among else ()) if design.name == name), None)
    if design is None:
        raise Refusal("no_such_design", f"the set has no design called {name}", name=name)
    return design


def _design_json(design: Design) -> DesignJson:
    # The checksum makes a page load the picture again when a name passes to another design.
    picture = f"/api/set/picture.jpg?design={quote(design.name, safe='')}&v={crc32(design.samples[0].tobytes()):x}"
    return DesignJson(
        name=design.name,
        fragments=None if design.tile is None else fragments_of(design.tile),
        copies=len(design.samples),
        unsure=editing.is_doubtful(design),
        picture=picture,
    )


def _picture(upload: UploadFile) -> Picture:
    return decode_picture(upload.file.read(), _name(upload))


def _name(upload: UploadFile) -> str:
    return (upload.filename or "the upload")[:100]
