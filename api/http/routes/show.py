"""For a stream and for afterwards: the look, the series, the players' table, and a game to look back on."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response, UploadFile

from api.exports.chapters import chapters
from api.http.context import AS_STATE, LOCAL_ONLY, PUBLIC, TheSession, binary, download, saved_game, state_after
from api.http.routes.games import GameId
from api.overlay.logo import LARGEST_LOGO_BYTES
from api.overlay.series import rotated
from api.overlay.standings import as_csv, standings
from api.session.calls.languages import Language, Words
from api.session.game import GameSession
from api.session.games.robale.stakes import growth_of
from api.session.table_config import TableConfig
from api.wire.show import GrowthRequest, LookChange, RecordsJson
from api.wire.state import GameViewJson
from calibration.settings import Word
from referee.refusal import Refusal

_ONLY_A_PICTURE = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
"""Opened by itself, an SVG is a page of this server's, and its scripts could do all that the console can."""
_A_DAY_S = 24 * 60 * 60

router = APIRouter()


@router.patch("/look", dependencies=LOCAL_ONLY, **AS_STATE)
def change_look(session: TheSession, given: LookChange) -> Response:
    """The overlay's title and accent colour."""
    return state_after(session, lambda: session.show.store.change(**given.model_dump(exclude_unset=True)))


@router.put("/look/logo", dependencies=LOCAL_ONLY, max_body_size=LARGEST_LOGO_BYTES, **AS_STATE)
def upload_logo(session: TheSession, logo: UploadFile) -> Response:
    """A PNG, JPEG, WebP or SVG of up to 5 MB."""
    session.show.logo.replace(logo.file.read())
    return state_after(session, lambda: None)


@router.delete("/look/logo", dependencies=LOCAL_ONLY, **AS_STATE)
def remove_logo(session: TheSession) -> Response:
    return state_after(session, session.show.logo.remove)


@router.get("/look/logo", **binary("image/*"))
async def logo(session: TheSession) -> Response:
    if (kept := session.show.logo.kept) is None:
        raise Refusal("no_logo", "there is no logo: choose one on the Stream page")
    return Response(kept[0], media_type=kept[1], headers={"Content-Security-Policy": _ONLY_A_PICTURE})


@router.post("/series/next", tags=PUBLIC, **AS_STATE)
def next_game_of_the_series(session: TheSession) -> Response:
    """The same game again, begun by whoever was second. It is refused until the game in play is over."""
    return state_after(session, lambda: session.follow_with(rotated(session.in_play().plan)))


@router.post("/series/new", **AS_STATE)
def new_series(session: TheSession) -> Response:
    """Count the wins from nought again. No game is deleted."""
    return state_after(session, lambda: session.show.begin_series(session.in_play()))


@router.get("/players", response_model=RecordsJson, responses={200: {"content": {"text/csv": {}}}})
def players(
    session: TheSession,
    first: Annotated[date | None, Query(alias="from")] = None,
    last: Annotated[date | None, Query(alias="to")] = None,
    game: Word | None = None,
    format: Literal["json", "csv"] = "json",
    lang: Language = "en",
) -> RecordsJson | Response:
    """Finished games played and won, and their worms. Both days count, by this computer's clock."""
    records = standings(session.journal, session.show.store, first, last, game)
    if format == "csv":
        return download(as_csv(records, Words(lang)), "text/csv", "players.csv")
    known = session.show.store.settings.players
    return RecordsJson(players=records, colours={player.name: player.colour for player in known})


@router.get("/games/{game}/view")
def view_game(session: TheSession, game: GameId) -> GameViewJson:
    """Any game as its state would show it. It is judged apart, so the game in play is not touched."""
    return GameSession(saved_game(session, game), TableConfig(grace_s=session.preferences.settings.grace_s)).view()


@router.get("/games/{game}/chapters", **binary("text/plain"))
def game_chapters(
    session: TheSession,
    game: GameId,
    start: Annotated[
        float, Query(ge=-_A_DAY_S, le=_A_DAY_S, description="The second of the video at which the game began.")
    ] = 0,
    lang: Language = "en",
) -> Response:
    """A line for each worm, foul, round and heat, to paste into a video's description."""
    text = chapters(GameSession(saved_game(session, game)), Words(lang), start_s=start)
    return Response(text, media_type="text/plain")


@router.post("/replay-worm", tags=PUBLIC, **AS_STATE)
def replay_worm(session: TheSession, wanted: GrowthRequest | None = None) -> Response:
    """Have the overlay show how a worm grew. With no body, the current game's newest."""
    wanted = wanted or GrowthRequest()
    growth = growth_of(GameSession(saved_game(session, wanted.game)).view(), wanted.event, wanted.nth)
    return state_after(session, lambda: session.show.replay(growth))
