"""Choosing the camera, and its picture."""

from collections.abc import AsyncIterator, Callable, Iterator
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from api.http.context import AS_STATE, LOCAL_ONLY, TheContext, TheSession, binary, state_response
from api.session.camera.pictures import frame_jpeg
from api.session.camera.switching import change_source
from api.session.session import Session
from api.wire.table import CameraChoiceJson, CamerasJson, SourceChoice
from referee.refusal import Refusal
from vision.sources.frame import Frame
from vision.sources.webcam import list_cameras

PREVIEW_WIDTH = 480
REPEAT_S = 1.0
"""A stream repeats its last picture this often when there is no new one: a browser shows a part only at the next."""

Width = Annotated[int | None, Query(ge=16, le=8192, description="Shrink the picture to this many pixels across.")]
Masked = Annotated[bool, Query(description="Black outside the play area, or with none, outside Robale's board.")]
IfAny = Annotated[bool, Query(description="With no picture to be had, answer 204 instead of refusing.")]
_PICTURE_IF_ANY = binary("image/jpeg")
_PICTURE_IF_ANY["responses"][204] = {"description": "There is no picture, and `if_any` was given"}

router = APIRouter()


@router.get("/cameras", dependencies=LOCAL_ONLY)
def cameras(session: TheSession) -> CamerasJson:
    own = session.camera.own
    return CamerasJson(
        cameras=[
            CameraChoiceJson(
                number=each.number,
                name=each.name,
                in_use=own is not None and own.source.holds(each.device),
                preview=f"/api/cameras/{each.number}/preview.jpg",
            )
            for each in list_cameras()
        ]
    )


@router.get("/cameras/{number}/preview.jpg", dependencies=LOCAL_ONLY, **_PICTURE_IF_ANY)
def camera_preview(session: TheSession, number: Annotated[int, Path(ge=0, le=9999)], if_any: IfAny = False) -> Response:
    """Ask again and again for a live preview. The camera is let go a few seconds after the last."""
    return _picture(lambda: frame_jpeg(session.previews.frame(number, session.camera), PREVIEW_WIDTH, None), if_any)


@router.put("/source", dependencies=LOCAL_ONLY, **AS_STATE)
def choose_source(context: TheContext, given: SourceChoice) -> Response:
    """It is remembered. If it will not open, the old one stays. A phone that was on only as the camera goes off."""
    session = context.session
    change_source(session, given.source)
    context.phone.follow_source(session.camera.own_kind)
    return state_response(session)


@router.get("/frame.jpg", **_PICTURE_IF_ANY)
def newest_frame(session: TheSession, width: Width = None, masked: Masked = False, if_any: IfAny = False) -> Response:
    return _picture(lambda: _jpeg(session, session.camera.newest(), width, masked), if_any)


def _picture(jpeg: Callable[[], bytes], if_any: bool) -> Response:
    """A page that polls always learns a moment late that the camera is gone, and a browser logs every refusal."""
    try:
        return Response(jpeg(), media_type="image/jpeg")
    except Refusal:
        if if_any:
            return Response(status_code=204)
        raise


def _stream_place(context: TheContext) -> Iterator[None]:
    with context.streams.taken():
        yield


@router.get("/camera.mjpeg", dependencies=[Depends(_stream_place)], **binary("multipart/x-mixed-replace"))
def camera_stream(session: TheSession, width: Width = None, masked: Masked = True) -> StreamingResponse:
    """Every frame at the camera's own rate, for OBS, since a camera often serves one program only."""
    first = session.camera.newest()
    return StreamingResponse(
        _parts(session, first, width, masked), media_type="multipart/x-mixed-replace; boundary=frame"
    )


async def _parts(session: Session, frame: Frame, width: int | None, masked: bool) -> AsyncIterator[bytes]:
    while feed := session.camera.feed:
        jpeg = await run_in_threadpool(_jpeg, session, frame, width, masked)
        yield b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
        newer = await run_in_threadpool(feed.newer_than, frame if feed.newest else None, REPEAT_S)
        frame = newer or frame


def _jpeg(session: Session, frame: Frame, width: int | None, masked: bool) -> bytes:
    area = session.snapshot.state.camera.play_area
    shown = session.publisher.audience.areas(frame, tuple(area) if area else None) if masked else None
    return frame_jpeg(frame, width, shown)
