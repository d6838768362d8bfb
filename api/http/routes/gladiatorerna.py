"""Scoring a Gladiatorerna match from what happened."""

from fastapi import APIRouter, Response

from api.http.context import AS_STATE, TheGame
from api.http.routes.games import EventId
from api.session.games.gladiatorerna import MatchReferee
from api.wire.gladiatorerna import HeatEntry, StepEntry

router = APIRouter(prefix="/match")


@router.post("/steps", **AS_STATE)
def enter_step(game: TheGame, given: HeatEntry) -> Response:
    """Answer the current heat's form."""
    return game.state_after_asking(MatchReferee, lambda match: match.enter(given.heat, given.answers))


@router.put("/steps/{step}", **AS_STATE)
def amend_step(game: TheGame, step: EventId, given: StepEntry) -> Response:
    return game.state_after_asking(MatchReferee, lambda match: match.amend(step, given.answers))
