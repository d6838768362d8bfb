"""What routes are given."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated, Any

from fastapi import Depends, Query, Response
from starlette.requests import HTTPConnection

from api.http.guard import Role
from api.http.limits import MOST_PHOTO_JOBS, MOST_SOCKETS, MOST_STREAMS, Slots
from api.http.phone import PhoneLink
from api.session.game import GameSession
from api.session.games.robale.hints import PlaceHints
from api.session.referee import R
from api.session.session import Session
from api.session.storage.saved_game import SavedGame
from api.wire.state import StateJson
from referee.refusal import Refusal

AS_STATE: dict[str, Any] = {"response_model": StateJson}
"""For a route that answers with `state_response`."""

PUBLIC: list[str | Enum] = ["public"]
"""The tag of a route that other programs may rely on. docs/api.md is about these, and all others are free to change."""


@dataclass
class Context:
    session: Session
    phone: PhoneLink
    sockets: Slots = field(default_factory=lambda: Slots(MOST_SOCKETS, "live connections"))
    streams: Slots = field(default_factory=lambda: Slots(MOST_STREAMS, "camera streams"))
    hints: PlaceHints = field(default_factory=PlaceHints)
    _photo_jobs: Slots = field(default_factory=lambda: Slots(MOST_PHOTO_JOBS, "photos being read"))
    _photo_turn: threading.Lock = field(default_factory=threading.Lock)

    @contextmanager
    def photo_job(self) -> Iterator[None]:
        """For heavy work on pictures, which is done beside the referee's queue and never in it."""
        with self._photo_jobs.taken(), self._photo_turn:
            yield


async def _context(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


TheContext = Annotated[Context, Depends(_context)]


async def _session(context: TheContext) -> Session:
    return context.session


async def _role(connection: HTTPConnection) -> Role:
    return Role(connection.state.role)


TheSession = Annotated[Session, Depends(_session)]
TheRole = Annotated[Role, Depends(_role)]


async def _only_local(role: TheRole) -> None:
    if role is not Role.LOCAL:
        raise Refusal("local_only", "this can be done only on the computer itself, not from a phone")


LOCAL_ONLY = [Depends(_only_local)]
"""For a route's `dependencies`."""


def saved_in_play(session: Session, game: str) -> SavedGame | None:
    """The game in play, if that is the one meant. A demo is not in the journal."""
    game_session = session.game_session
    return game_session.saved if game_session and game in ("current", game_session.saved.id) else None


def saved_game(session: Session, game: str) -> SavedGame:
    """By its id, or as `current`."""
    return saved_in_play(session, game) or session.journal.read(game)


def state_response(session: Session) -> Response:
    return Response(session.snapshot.text, media_type="application/json")


def state_after(session: Session, work: Callable[[], object]) -> Response:
    session.do(work)
    return state_response(session)


def state_after_asking(session: Session, kind: type[R], work: Callable[[R], object]) -> Response:
    session.ask(kind, work)
    return state_response(session)


@dataclass(frozen=True)
class NamedGame:
    """For a route that corrects: the game in play, or the past one that `?game=` names."""

    session: TheSession
    game: Annotated[
        str | None,
        Query(pattern=r"^[0-9a-z]{1,32}$", description="A past game to correct off the air. Without, the one in play."),
    ] = None

    def state_after(self, work: Callable[[GameSession], object]) -> Response:
        return Response(self.session.correct(self.game, work), media_type="application/json")

    def state_after_asking(self, kind: type[R], work: Callable[[R], object]) -> Response:
        return self.state_after(lambda game_session: work(game_session.referee_of_kind(kind)))


TheGame = Annotated[NamedGame, Depends()]


def binary(*media_types: str) -> dict[str, Any]:
    """For a route that answers with a file."""
    return {"response_class": Response, "responses": {200: {"content": {each: {} for each in media_types}}}}


def download(content: str | bytes, media_type: str, name: str) -> Response:
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
