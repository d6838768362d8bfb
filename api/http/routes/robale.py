"""What a person can tell Robale's referee."""

from fastapi import APIRouter, Response

from api.http.context import AS_STATE, PUBLIC, TheContext, TheGame, TheSession, state_after, state_after_asking
from api.http.routes.games import EventId
from api.session.games.robale import RobaleReferee as Robale
from api.session.games.robale.stakes import NOTED_WORM
from api.wire.robale import Adjustment, Amendment, Answer, LastRound, Pick, TileByHand, TurnEnd
from api.wire.show import HintsChange, NotedWorm, PlacesJson
from api.wire.tiles import tile_of
from referee.players import Player
from referee.refusal import unusable_as
from referee.robale.tiles import Cell

router = APIRouter()


@router.post("/end-turn", tags=PUBLIC, **AS_STATE)
def end_turn(game: TheGame, given: TurnEnd | None = None) -> Response:
    """With no tile laid, this is a pass. A turn ends by itself with its second tile."""
    return game.state_after_asking(Robale, lambda robale: robale.end_turn(given.player if given else None))


@router.post("/answer", **AS_STATE)
def answer(game: TheGame, given: Answer) -> Response:
    return game.state_after_asking(Robale, lambda robale: robale.answer(given.question, given.choice))


@router.post("/allow", tags=PUBLIC, **AS_STATE)
def allow(game: TheGame) -> Response:
    """Let the newest foul stand."""
    return game.state_after_asking(Robale, Robale.allow_newest_foul)


@router.post("/events/{event}/amend", tags=PUBLIC, **AS_STATE)
def amend_event(game: TheGame, event: EventId, given: Amendment) -> Response:
    """Say what the tile really is, who really laid it, or whether it is allowed. All that follows is judged again."""
    with unusable_as("impossible_tile"):
        tile = None if given.tile is None else tile_of(given.tile)
    allowed = given.allowed if "allowed" in given.model_fields_set else ...
    return game.state_after_asking(
        Robale, lambda robale: robale.amend(event, tile=tile, name=given.player, allowed=allowed)
    )


@router.post("/tiles", tags=PUBLIC, **AS_STATE)
def enter_tile(game: TheGame, given: TileByHand) -> Response:
    """A tile that the camera has not seen. It does not count again when it comes into view."""
    with unusable_as("impossible_tile"):
        cell, tile = Cell(*given.cell), tile_of(given.tile)
    return game.state_after_asking(Robale, lambda robale: robale.lay(cell, tile, given.player, given.before))


@router.post("/take-in", **AS_STATE)
def take_in(session: TheSession) -> Response:
    """Count the tiles that the advice `unrecorded` is about. With none, nothing changes."""
    return state_after_asking(session, Robale, Robale.take_in)


@router.post("/adjust", **AS_STATE)
def adjust_score(game: TheGame, given: Adjustment) -> Response:
    return game.state_after_asking(Robale, lambda robale: robale.adjust(given.player, given.points, given.reason))


@router.post("/last-round", tags=PUBLIC, **AS_STATE)
def call_last_round(game: TheGame, given: LastRound | None = None) -> Response:
    """Say that the last round has begun, or that it has not."""
    return game.state_after_asking(Robale, lambda robale: robale.call_last_round(on=(given or LastRound()).on))


@router.post("/pick", **AS_STATE)
def pick_species(game: TheGame, given: Pick) -> Response:
    """Play the advanced variant, with these as the first player's species. Worms already scored follow."""
    return game.state_after_asking(Robale, lambda robale: robale.pick_species(tuple(given.species)))


@router.post("/worms", **AS_STATE)
def note_worm(game: TheGame, given: NotedWorm) -> Response:
    """The rulebook's notepad: a worm that no camera has seen, by its length."""
    return game.state_after_asking(Robale, lambda robale: robale.adjust(given.player, given.length, NOTED_WORM))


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
    if game_session is None or frame is None or state.robale is None or state.turn not in state.show.hints:
        return PlacesJson(tile=None, cells=[])
    # A copy, since trying a tile lays it on the board for a moment.
    board = session.ask(Robale, lambda robale: robale.game.judge.table.board.turned(0))
    with context.photo_job():
        return context.hints.of(frame, game_session.config, state, board)
