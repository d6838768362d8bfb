"""Making a game of a video, or of a folder of photos."""

from typing import Annotated

from fastapi import APIRouter, Form, Path, UploadFile
from pydantic import Json

from api.http.context import TheSession
from api.session.games.attackboll import AttackbollReferee
from api.session.games.attackboll.replay import RoundReplay
from api.session.games.robale import RobaleReferee
from api.session.games.robale.replay import GameReplay
from api.session.uploads import Replay
from api.wire.imports import ImportJson, ImportsJson
from calibration.settings import GamePlan
from referee.refusal import Unusable
from vision.sources.frame import Source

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
    if plan.game not in (RobaleReferee.name, AttackbollReferee.name):
        raise Unusable(
            "not_for_recordings", "that game cannot be refereed from a recording: choose robale or attackboll"
        )
    is_robale = plan.game == RobaleReferee.name

    def replay_of(source: Source) -> Replay:
        if is_robale:
            return GameReplay(source, RobaleReferee.set_up(plan), session.preferences.tile_set)
        return RoundReplay(source, None, start, players=plan.seated())

    files = [(each.filename or "", each.file) for each in footage]
    return session.imports.begin(files, replay_of, photo_a_turn=photo_a_turn and is_robale)


@router.get("")
def imports(session: TheSession) -> ImportsJson:
    """How far each has come."""
    return ImportsJson(imports=session.imports.listed())


@router.delete("/{recording}")
def forget_import(session: TheSession, recording: Annotated[str, Path(pattern=r"^[0-9a-f]{1,32}$")]) -> ImportsJson:
    """Take it off the list. One that is not done is given up; a game that has been kept stays."""
    session.imports.forget(recording)
    return imports(session)
