"""Help at a table of Robale: where a tile fits, and the notepad."""

from fastapi import APIRouter, Response

from api.http.context import AS_STATE, TheContext, TheGame, TheSession, state_after
from api.session.games.robale import RobaleReferee
from api.session.games.robale.stakes import NOTED_WORM
from api.wire.show import HintsChange, NotedWorm, PlacesJson
from referee.players import Player

router = APIRouter()


@router.post("/worms", **AS_STATE)
def note_worm(game: TheGame, given: NotedWorm) -> Response:
    """The rulebook's notepad: a worm that no camera has seen, by its length."""
    return game.state_after_asking(
        RobaleReferee, lambda referee: referee.adjust(given.player, given.length, NOTED_WORM)
    )


@router.put("/hints", **AS_STATE)
def switch_hints(session: TheSession, given: HintsChange) -> Response:
    """Whether the console shows this player where a tile fits. It is remembered with their name."""
    name = Player(given.player).name
    return state_after(session, lambda: session.show.store.switch_hints(name, on=given.on))


@router.get("/places")
def places(context: TheContext) -> PlacesJson:
    """Where the tile beside the board fits, if the player whose turn it is has hints on. It may take a scan."""
    session = context.session
    game_session, state = session.game_session, session.snapshot.state
    frame = game_session.frame if game_session else None
    if game_session is None or frame is None or state.turn not in state.show.hints:
        return PlacesJson(tile=None, cells=[])
    with context.photo_job():
        return session.show.places.of(frame, game_session.config, state)
