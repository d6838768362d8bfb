"""Starting, correcting and keeping games, whichever game it is."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from api.exports.formats import FORMATS, ExportOptions, exported
from api.http.context import (
    AS_STATE,
    LOCAL_ONLY,
    PUBLIC,
    TheGame,
    TheRole,
    TheSession,
    binary,
    download,
    saved_game,
    saved_in_play,
    state_after,
)
from api.http.guard import Role
from api.session.game import GameSession
from api.session.storage import past_games as stored
from api.wire.state import ExportJson, PastGamesJson
from api.wire.table import DemoChoice
from calibration.settings import GamePlan
from referee.refusal import Refusal

EventId = Annotated[int, Path(ge=1, le=2**31)]
GameId = Annotated[str, Path(pattern=r"^[0-9a-z]{1,32}$", description="A game's id, or `current`.")]

router = APIRouter()


@router.post("/games", tags=PUBLIC, **AS_STATE)
def start_game(session: TheSession, role: TheRole, plan: GamePlan | None = None) -> Response:
    """With no body, the same game and players as last time. Robale joins a board that already lies there."""
    wanted = plan or session.preferences.settings.last_game
    if wanted is None:
        raise Refusal("no_last_game", "no game has been played yet: say which game, and who plays")
    begin = session.follow_with if role is Role.BUTTON else session.begin
    return state_after(session, lambda: begin(wanted))


@router.post("/demo", **AS_STATE)
def start_demo(session: TheSession, choice: DemoChoice | None = None) -> Response:
    """A simulated game, refereed from its pixels and never saved."""
    return state_after(session, lambda: session.begin_demo((choice or DemoChoice()).game))


@router.post("/demo/stop", **AS_STATE)
def stop_demo(session: TheSession) -> Response:
    """Go back to the game that the demo interrupted. With no demo playing it does nothing."""
    return state_after(session, session.stop_demo)


@router.post("/end-game", tags=PUBLIC, **AS_STATE)
def end_game(game: TheGame) -> Response:
    """Stop here and name the winner. A match ends by itself."""
    return game.state_after(lambda game_session: game_session.referee.end_game())


@router.post("/leave", **AS_STATE)
def leave_game(session: TheSession) -> Response:
    """Stop the demo, or put the game away as it stands."""
    return state_after(session, session.leave)


@router.post("/undo", tags=PUBLIC, **AS_STATE)
def undo(game: TheGame) -> Response:
    """Take back the newest move or correction, which the state names as `next_undo`."""
    return game.state_after(lambda game_session: game_session.undo())


@router.post("/redo", tags=PUBLIC, **AS_STATE)
def redo(game: TheGame) -> Response:
    """Bring back what the state names as `next_redo`."""
    return game.state_after(lambda game_session: game_session.redo())


@router.post("/events/{event}/undo", **AS_STATE)
def undo_event(game: TheGame, event: EventId) -> Response:
    """Undo any past event. All that follows is judged again. Unless it is `next_undo`, Undo then brings it back."""
    return game.state_after(lambda game_session: game_session.undo(event))


@router.delete("/events/{event}", **AS_STATE)
def strike_event(game: TheGame, event: EventId) -> Response:
    """It never happened. That is a step of its own, so Undo brings the event back."""
    return game.state_after(lambda game_session: game_session.strike(event))


@router.post("/events/{event}/redo", **AS_STATE)
def redo_event(game: TheGame, event: EventId) -> Response:
    return game.state_after(lambda game_session: game_session.redo(event))


@router.get("/games", tags=PUBLIC)
def past_games(
    session: TheSession,
    offset: Annotated[int, Query(ge=0, le=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> PastGamesJson:
    """The stored games with their scores, the one opened last first."""
    return stored.past_games(session.journal, offset=offset, limit=limit)


@router.get("/games/{game}")
def past_game(session: TheSession, game: GameId) -> ExportJson:
    return stored.export_of(GameSession(saved_game(session, game)))


@router.post("/games/{game}/reopen", **AS_STATE)
def reopen_game(session: TheSession, game: GameId) -> Response:
    game_id = saved_game(session, game).id
    return state_after(session, lambda: session.reopen(game_id))


@router.delete("/games/{game}", dependencies=LOCAL_ONLY, **AS_STATE)
def delete_game(session: TheSession, game: GameId) -> Response:
    """For good, with its pictures."""
    game_id = saved_game(session, game).id
    return state_after(session, lambda: session.delete(game_id))


@router.get("/games/{game}/export", tags=PUBLIC, **binary(*(media_type for _, media_type in FORMATS.values())))
def export_game(session: TheSession, game: GameId, options: Annotated[ExportOptions, Query()]) -> Response:
    """Any game with its events, as it stands after all corrections."""
    saved, (suffix, media_type) = saved_game(session, game), FORMATS[options.format]
    content = exported(GameSession(saved), options, session.journal, session.show.store.settings)
    return download(content, media_type, f"{saved.kind}-{saved.id}{suffix}")


@router.get("/games/{game}/evidence/{event}.jpg", **binary("image/jpeg"))
def evidence(session: TheSession, game: GameId, event: EventId) -> Response:
    current = saved_in_play(session, game)
    picture = current.unsaved_evidence.get(event) if current else None
    picture = picture or session.journal.evidence(current.id if current else game, event)
    if picture is None:
        raise Refusal("no_evidence", f"event {event} has no picture", id=event)
    return Response(picture, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})
