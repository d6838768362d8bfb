"""What is remembered about this table, how fit it is, stopping the referee, and the phone."""

import io

import segno
from fastapi import APIRouter, Request, Response

from api.http.context import AS_STATE, LOCAL_ONLY, TheContext, TheRole, TheSession, binary, state_response
from api.http.guard import Role
from api.session.calls.languages import message
from api.session.camera.checkup import check_models, check_picture, check_room, is_fine
from api.wire.table import CheckupJson, PhoneJson, PhoneSwitch, SettingsChange, SettingsJson
from referee.refusal import Refusal
from vision.sources.stream import without_secrets

router = APIRouter()


@router.get("/settings")
def settings(session: TheSession, role: TheRole) -> SettingsJson:
    kept, is_local = session.preferences.settings, role is Role.LOCAL
    folder = session.folder
    shown = {
        "source": without_secrets(kept.source) if kept.source and is_local else None,
        "tile_set": session.preferences.set_choice,
        "text_folder": str(folder.texts) if is_local else None,
        "record": session.recording.on,
        "recordings_folder": str(folder.recordings) if is_local else None,
        "launcher_url": folder.launcher.as_uri() if is_local and folder.launcher.is_file() else None,
    }
    return SettingsJson.model_validate(dict(kept) | shown)


@router.patch("/settings", dependencies=LOCAL_ONLY)
def change_settings(session: TheSession, role: TheRole, given: SettingsChange) -> SettingsJson:
    changes = given.model_dump(exclude_unset=True)
    if "tile_set" in changes:
        session.preferences.choose_set(changes.pop("tile_set"))
    if "record" in changes:
        session.do(lambda: session.recording.switch(on=given.record))
    session.preferences.change(**changes)
    session.do(session.refit)
    return settings(session, role)


@router.get("/checkup", dependencies=LOCAL_ONLY)
def checkup(session: TheSession) -> CheckupJson:
    """What `tableref doctor` checks, as far as a running referee has not proved it."""
    health = session.camera.own and session.camera.own.health()
    picture = check_picture(health) if health and health.fps else message("no_picture")
    found = [picture, check_room(session.folder), check_models()]
    return CheckupJson(fine=list(filter(is_fine, found)), cautions=[each for each in found if not is_fine(each)])


@router.post("/quit", dependencies=LOCAL_ONLY, **AS_STATE)
def quit_referee(request: Request, session: TheSession) -> Response:
    """Stop the program as Ctrl-C does, once this is answered. The game is taken up again at the next start."""
    request.app.state.server.should_exit = True
    return state_response(session)


@router.get("/phone", dependencies=LOCAL_ONLY)
def phone(context: TheContext) -> PhoneJson:
    return context.phone.described()


@router.put("/phone", dependencies=LOCAL_ONLY)
def switch_phone(context: TheContext, given: PhoneSwitch) -> PhoneJson:
    """Listen on the home network too, for whoever has the token. Switching off ends that token for good."""
    if given.on:
        context.phone.switch_on(given.address, for_camera=given.for_camera)
    else:
        context.phone.switch_off()
    return context.phone.described()


@router.post("/phone/button-token", dependencies=LOCAL_ONLY)
def renew_button_token(context: TheContext) -> PhoneJson:
    """Make a new `button_token`. The old one ends for good."""
    context.phone.renew_button_token()
    return context.phone.described()


@router.get("/phone/qr.svg", dependencies=LOCAL_ONLY, **binary("image/svg+xml"))
def phone_code(context: TheContext, watch: bool = False) -> Response:
    """With `watch`, the code of the spectators' address."""
    link = context.phone.described()
    return _qr_code(link.watch_url if watch else link.url)


@router.get("/camera/qr.svg", dependencies=LOCAL_ONLY, **binary("image/svg+xml"))
def camera_code(context: TheContext) -> Response:
    return _qr_code(context.phone.described().camera_url)


def _qr_code(url: str | None) -> Response:
    if url is None:
        raise Refusal("phone_off", "the phone is switched off: switch it on first")
    svg = io.BytesIO()
    segno.make_qr(url, error="m").save(svg, kind="svg", scale=8, light="#fff")
    return Response(svg.getvalue(), media_type="image/svg+xml")
