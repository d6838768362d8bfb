"""Reading photos, aiming the camera, and the deck to print."""

from base64 import b64encode
from functools import cache

from fastapi import APIRouter, Response, UploadFile

from api.http.context import TheContext, binary
from api.http.limits import LARGEST_UPLOAD_BYTES
from api.wire.scan import ScanJson, advice_json, seen_json
from api.wire.table import AimJson
from api.wire.teaching import PicturedScanJson
from simulator.printing import Paper, deck_pdf
from vision.arrays import Picture
from vision.pictures import decode_picture, encode_jpeg, shrunk
from vision.tiles.scanner import Scanner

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
        picture = picture_in(photo)
        scan = ScanJson.of(scanner.scan(picture), dead_ends_allowed=dead_ends_allowed)
        shown = b64encode(encode_jpeg(shrunk(picture, SHOWN_PX))).decode() if with_picture else None
    return PicturedScanJson(**dict(scan), species=scanner.species, picture=shown and f"data:image/jpeg;base64,{shown}")


@router.get("/aim")
def aim(context: TheContext) -> AimJson:
    """What would improve the newest frame. It takes a scan, so ask again only when the last answer has come."""
    config = context.session.preferences.config()
    with context.photo_job():
        frame = context.session.camera.newest()
        area = config.play_area_px(frame.size)
        scan = Scanner(config.tile_set).scan(frame.picture, area)
    width, height = frame.size if area is None else area.max(axis=0) - area.min(axis=0)
    return AimJson(
        size=scan.size,
        advice=[advice_json(advice) for advice in scan.advice],
        tiles=[seen_json(seen) for seen in (*scan.board.values(), *scan.loose, *scan.askew)],
        tile_px=scan.tile_px,
        tilt_deg=scan.tilt_deg,
        room=(int(width / scan.tile_px), int(height / scan.tile_px)) if scan.tile_px else None,
    )


@router.get("/deck.pdf", **binary("application/pdf"))
def deck_to_print(context: TheContext, paper: Paper = Paper.A4) -> Response:
    with context.photo_job():
        return Response(_deck_pdf(paper), media_type="application/pdf")


def picture_in(upload: UploadFile) -> Picture:
    return decode_picture(upload.file.read(), name_of(upload))


def name_of(upload: UploadFile) -> str:
    return (upload.filename or "the upload")[:100]
