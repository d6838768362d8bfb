"""Pictures that a browser brings: live frames, or a photo for each turn."""

import io
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Body, Query, UploadFile
from PIL import Image

from api.http.context import TheContext, TheSession
from api.http.limits import LARGEST_UPLOAD_BYTES
from api.http.routes.tiles import picture_in
from api.session.games.robale import RobaleReferee
from api.wire.browser_camera import PaceJson, TurnJson
from api.wire.scan import advice_json
from referee.refusal import Refusal, Unusable
from vision.arrays import Picture
from vision.pictures import decode_picture
from vision.sources.browser import BrowserCamera
from vision.sources.pushed import TurnPhotos

LARGEST_FRAME_BYTES = 4 * 2**20
"""Ten times a detailed frame of 1080p."""
LONGEST_FRAME_PX = 4096
FOR_TILES = {"fps": 8, "least_fps": 5, "longest_px": None}
FOR_BALLS = {"fps": 30, "least_fps": 15, "longest_px": 1280}
PHOTO_PATIENCE_S = 120.0

router = APIRouter()


@router.post("/camera/frames", max_body_size=LARGEST_FRAME_BYTES)
def send_frame(
    session: TheSession,
    jpeg: Annotated[bytes, Body(media_type="image/jpeg")],
    sender: Annotated[str, Query(min_length=1, max_length=64, description="Any name that no other sender has.")],
    t: Annotated[float, Query(ge=0, le=1e10, description="When it was taken, in seconds by the sender's clock.")],
    take: Annotated[bool, Query(description="Take over from another sender.")] = False,
    full_px: Annotated[int, Query(ge=0, le=LONGEST_FRAME_PX, description="Its longer side before any shrinking.")] = 0,
) -> PaceJson:
    """One frame for the source `browser`. Send the next when this one has been answered."""
    source = session.camera.own and session.camera.own.source
    if not isinstance(source, BrowserCamera):
        raise Refusal("not_the_camera", "the referee is not using a browser as its camera: choose that on the computer")
    source.send(_decoded(jpeg), sender, t, take=take, full_px=full_px)
    state = session.snapshot.state
    pace = FOR_BALLS if state.attackboll else FOR_TILES
    return PaceJson.model_validate({**pace, "playing": bool(state.game and not state.over), "advice": state.advice})


def _decoded(jpeg: bytes) -> Picture:
    with suppress(OSError, ValueError, Image.DecompressionBombError):
        if max(Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size) <= LONGEST_FRAME_PX:
            return decode_picture(jpeg, "the frame")
    raise Unusable("bad_frame", f"a frame must be a JPEG of at most {LONGEST_FRAME_PX} px a side")


@router.post("/photo", max_body_size=LARGEST_UPLOAD_BYTES)
def send_photo(context: TheContext, photo: UploadFile) -> TurnJson:
    """One turn of Robale, for the source `photo-a-turn`. The first photo shows the starting tile."""
    session = context.session
    with context.photo_job():
        feed = session.camera.feed
        if feed is None or not isinstance(feed.source, TurnPhotos):
            raise Refusal("not_by_photos", "the referee is not taking photos: choose photo-a-turn as its source")
        session.ask(RobaleReferee, lambda _referee: None)
        frame = feed.source.send(picture_in(photo))
        told = session.ask(RobaleReferee, _told) if feed.is_refereed(frame, PHOTO_PATIENCE_S) else None
    if told is None:
        raise Refusal("photo_failed", "the photo could not be refereed: look at the board on the page, and try again")
    return told


def _told(referee: RobaleReferee) -> TurnJson | None:
    if (answer := referee.camera.photo_answer) is None:
        return None
    state = referee.state()
    return TurnJson(
        outcome=answer.outcome,
        player=None if answer.player is None else referee.setup.players[answer.player].name,
        events=[event for event in state.events if event.id > answer.since],
        last_turn=[event for event in state.events if event.id in answer.last_turn and event.tile],
        violations=state.violations,
        advice=[advice_json(advice) for advice in answer.advice],
        scores=state.scores,
        turn=state.turn,
        over=state.over,
    )
