"""Making a game of a video, or of a folder of photos."""

from typing import Annotated

from fastapi import APIRouter, Form, Path, UploadFile
from pydantic import Json

from api.http.context import TheSession
from api.session.games.robale import RobaleReferee
from api.session.replays import replay_maker
from api.wire.imports import ImportJson, ImportsJson
from calibration.settings import GamePlan

LARGEST_RECORDING_BYTES = 20 * 2**30
"""An hour of 4K from a phone."""

router = APIRouter(prefix="/imports")


@router.post("", max_body_size=LARGEST_RECORDING_BYTES)
def import_recording(
    session: TheSession,
    footage: list[UploadFile],
    plan: Annotated[Json[GamePlan], Form(description="As JSON, what `POST /api/games` takes.")],
    photo_a_turn: Annotated[bool, Form(description="Robale: each photo shows a whole turn.")] = False,
    start: Annotated[float, Form(ge=0, le=86400, description="Attackboll: the second at which the round begins.")] = 0,
) -> ImportJson:
    """Referee one video, or photos in the order of capture, and keep the game. The game in play goes on."""
    make = replay_maker(plan, session.preferences.tile_set, start=start)
    files = [(each.filename or "", each.file) for each in footage]
    return session.imports.begin(files, make, photo_a_turn=photo_a_turn and plan.game == RobaleReferee.name)


@router.get("")
def imports(session: TheSession) -> ImportsJson:
    """How far each has come."""
    return ImportsJson(imports=session.imports.listed())


@router.delete("/{recording}")
def forget_import(session: TheSession, recording: Annotated[str, Path(pattern=r"^[0-9a-f]{1,32}$")]) -> ImportsJson:
    """Take it off the list. One that is not done is given up; a game that has been kept stays."""
    session.imports.forget(recording)
    return imports(session)
