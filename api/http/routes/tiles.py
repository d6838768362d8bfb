"""Reading photos, aiming the camera, and teaching a tile set."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated
from urllib.parse import quote
from zlib import crc32

from fastapi import APIRouter, File, Response, UploadFile

from api.http.context import LOCAL_ONLY, Context, TheContext, TheSession, binary
from api.http.limits import LARGEST_UPLOAD_BYTES
from api.session.session import Session
from api.wire.scan import ScanJson, advice_json, seen_json
from api.wire.table import AimJson, DesignCorrection, DesignJson, PhotoScanJson, SetJson, SpeciesName
from api.wire.tiles import fragments_of, tile_of
from calibration.tiles import editing
from calibration.tiles.setfile import LARGEST_SET_BYTES, decode_set, encode_set
from calibration.tiles.teaching import teach_unlabelled
from referee.refusal import Refusal
from simulator.printing import Paper, deck_pdf
from vision.arrays import Picture
from vision.pictures import decode_picture, encode_jpeg
from vision.tiles.scanner import Scanner
from vision.tiles.tileset import Design, TileSet

MOST_PHOTOS = 30
"""In one request. A box's 96 tiles fit in four."""

router = APIRouter()
_deck_pdf = cache(deck_pdf)


@router.post("/scan", max_body_size=LARGEST_UPLOAD_BYTES)
def scan_photo(context: TheContext, photo: UploadFile, dead_ends_allowed: bool = False) -> PhotoScanJson:
    """The board in a photo, with its worms and faults. The game in play is not touched."""
    scanner = Scanner(context.session.preferences.tile_set)
    with context.photo_job():
        scan = ScanJson.of(scanner.scan(_picture(photo)), dead_ends_allowed=dead_ends_allowed)
    return PhotoScanJson(**dict(scan), species=scanner.species)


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
def tile_set(session: TheSession) -> SetJson:
    """The set in use."""
    in_use = session.preferences.tile_set or TileSet(())
    return SetJson(
        kind=session.preferences.set_choice,
        has_taught=session.preferences.set_choice == "taught" or session.folder.tile_set.exists(),
        species=in_use.species,
        designs=[_design_json(design) for design in editing.doubts_first(in_use)],
        warnings=[advice_json(advice) for advice in editing.warnings(in_use)],
    )


@router.post("/set/photos", max_body_size=LARGEST_UPLOAD_BYTES)
def teach_from_photos(
    context: TheContext, photos: Annotated[list[UploadFile], File(max_length=MOST_PHOTOS)]
) -> SetJson:
    """Add the face-up tiles of these photos to the taught set, which is saved and used at once."""
    return _changed(context, lambda taught: _taught(taught, map(_picture, photos)))


@router.post("/set/frame")
def teach_from_camera(context: TheContext) -> SetJson:
    """The same for the camera's newest frame."""
    if context.session.camera.in_demo:
        raise Refusal("no_picture", "the demo's tiles are not yours: choose a camera, or send a photo")
    return _changed(context, lambda taught: _taught(taught, [context.session.camera.newest().picture]))


@router.get("/set/picture.jpg", **binary("image/jpeg"))
def design_picture(session: TheSession, design: str) -> Response:
    face = _design(session.preferences.tile_set, design).face()
    return Response(encode_jpeg(face, quality=92), media_type="image/jpeg")


@router.put("/set/designs/{name:path}")
def correct_design(context: TheContext, name: str, given: DesignCorrection) -> SetJson:
    """Say what a design of the taught set is, as its picture shows it. That fixes every copy."""
    tile = tile_of(given.fragments)
    return _changed(context, lambda taught: editing.correct(taught, _design(taught, name).name, tile))


@router.delete("/set/designs/{name:path}")
def forget_design(context: TheContext, name: str) -> SetJson:
    return _changed(context, lambda taught: editing.forget(taught, _design(taught, name).name))


@router.put("/set/species/{name:path}")
def rename_species(context: TheContext, name: str, given: SpeciesName) -> SetJson:
    """Rename a species of the taught set. Giving it the name of another joins the two."""
    return _changed(context, lambda taught: editing.rename_species(taught, name, given.name))


@router.delete("/set", dependencies=LOCAL_ONLY)
def forget_set(context: TheContext) -> SetJson:
    """Delete the taught set, and read untaught."""
    return _replaced(context, lambda: TileSet(()))


@router.get("/set/file", **binary("application/zip"))
def download_set(session: TheSession) -> Response:
    if session.preferences.tile_set is None:
        raise Refusal("no_set", "no set has been taught yet: teach one first")
    headers = {"Content-Disposition": 'attachment; filename="our.tiles"'}
    return Response(encode_set(session.preferences.tile_set), media_type="application/zip", headers=headers)


@router.put("/set/file", dependencies=LOCAL_ONLY, max_body_size=LARGEST_UPLOAD_BYTES)
def upload_set(context: TheContext, file: UploadFile) -> SetJson:
    """Use this set file in the place of the taught set."""
    return _replaced(context, lambda: decode_set(file.file.read(LARGEST_SET_BYTES + 1), f"the set {_name(file)}"))


@router.get("/deck.pdf", **binary("application/pdf"))
def deck_to_print(context: TheContext, paper: Paper = Paper.A4) -> Response:
    with context.photo_job():
        return Response(_deck_pdf(paper), media_type="application/pdf")


def _changed(context: Context, change: Callable[[TileSet], TileSet]) -> SetJson:
    return _replaced(context, lambda: change(context.session.preferences.taught()))


def _replaced(context: Context, make: Callable[[], TileSet]) -> SetJson:
    session: Session = context.session
    with context.photo_job():
        session.preferences.keep_taught(make())
    session.do(session.refit)
    return tile_set(session)


def _taught(taught: TileSet, pictures: Iterable[Picture]) -> TileSet:
    found = 0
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
