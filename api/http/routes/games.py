"""Starting, correcting and keeping games, whichever game it is."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Response

from api.exports.formats import FORMATS, Separator, Style
from api.exports.game_page import game_page
from api.http.context import AS_STATE, LOCAL_ONLY, TheGame, TheRole, TheSession, binary, saved_game, state_after
from api.http.guard import Role
from api.session.calls.languages import Language
from api.session.session import Session
from api.session.storage import past_games as stored
from api.session.storage.saved_game import SavedGame
from api.wire.state import ExportJson, PastGamesJson
from api.wire.table import DemoChoice
from calibration.settings import GamePlan
from referee.refusal import Refusal

EventId = Annotated[int, Path(ge=1, le=2**31)]
GameId = Annotated[str, Path(pattern=r"^[0-9a-z]{1,32}$", description="A game's id, or `current`.")]

router = APIRouter()


@router.post("/games", **AS_STATE)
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


@router.post("/end-game", **AS_STATE)
def end_game(game: TheGame) -> Response:
    """Stop here and name the winner. A match ends by itself."""
    return game.state_after(lambda game_session: game_session.referee.end_game())


@router.post("/leave", **AS_STATE)
def leave_game(session: TheSession) -> Response:
    """Stop the demo, or put the game away as it stands."""
    return state_after(session, session.leave)


@router.post("/undo", **AS_STATE)
def undo(game: TheGame) -> Response:
    return game.state_after(lambda game_session: game_session.undo())


@router.post("/redo", **AS_STATE)
def redo(game: TheGame) -> Response:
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


@router.get("/games")
def past_games(
    session: TheSession,
    offset: Annotated[int, Query(ge=0, le=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> PastGamesJson:
    return stored.past_games(session.journal, offset=offset, limit=limit)


@router.get("/games/{game}")
def past_game(session: TheSession, game: GameId) -> ExportJson:
    return stored.exported(saved_game(session, game))


@router.post("/games/{game}/reopen", **AS_STATE)
def reopen_game(session: TheSession, game: GameId) -> Response:
    game_id = saved_game(session, game).id
    return state_after(session, lambda: session.reopen(game_id))


@router.delete("/games/{game}", dependencies=LOCAL_ONLY, **AS_STATE)
def delete_game(session: TheSession, game: GameId) -> Response:
    """For good, with its pictures."""
    game_id = saved_game(session, game).id
    return state_after(session, lambda: session.delete(game_id))


@router.get(
    "/games/{game}/export",
    response_class=Response,
    responses={200: {"content": {"text/html": {}, **{each.media_type: {} for each in FORMATS.values()}}}},
)
def export_game(
    session: TheSession,
    game: GameId,
    format: Literal["json", "csv", "sheet", "html"] = "json",
    lang: Language = "en",
    separator: Separator = "comma",
    title: Annotated[str | None, Query(max_length=200, description="Of the page. Without, the overlay's.")] = None,
    pictures: Annotated[bool, Query(description="Whether the page holds each ruling's picture.")] = False,
) -> Response:
    """`html` is one page that needs no server. `lang` is the language of that, and of the sheet.

    `separator=semicolon` writes the CSV for Polish and Swedish Excel.
    """
    saved = saved_game(session, game)
    if format == "html":
        store = session.show.store
        content = game_page(saved, session.journal, store.settings, lang, title=title, pictures=pictures)
        suffix, media_type = ".html", "text/html"
    else:
        chosen = FORMATS[format]
        content = chosen.write(stored.exported(saved), Style(lang, separator))
        suffix, media_type = chosen.suffix, chosen.media_type
    headers = {"Content-Disposition": f'attachment; filename="{saved.kind}-{saved.id}{suffix}"'}
    return Response(content, media_type=media_type, headers=headers)


@router.get("/games/{game}/evidence/{event}.jpg", **binary("image/jpeg"))
def evidence(session: TheSession, game: GameId, event: EventId) -> Response:
    current = _current(session, game)
    picture = current.unsaved_evidence.get(event) if current else None
    picture = picture or session.journal.evidence(current.id if current else game, event)
    if picture is None:
        raise Refusal("no_evidence", f"event {event} has no picture", id=event)
    return Response(picture, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


def _current(session: Session, game: str) -> SavedGame | None:
    """The game in play, if that is the one meant. A demo is not in the journal."""
    game_session = session.game_session
    return game_session.saved if game_session and game in ("current", game_session.saved.id) else None
