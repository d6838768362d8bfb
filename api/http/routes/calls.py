"""What the referee has announced: as a list, or as it happens."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent

from api.http.context import PUBLIC, TheContext, TheSession
from api.http.guard import Role, role_of
from api.session.calls.languages import Language, Words
from api.session.calls.unheard import Heard, unheard
from api.wire.calls import CallsJson

RETRY_MS = 1000

Count = Annotated[int, Query(ge=0, le=2**31)]
HeardGame = Annotated[
    str | None,
    Query(
        pattern=r"^[0-9a-z]{1,32}$",
        description="The game in which `since` counts. If another has begun, its calls follow the rest of that one's.",
    ),
]

router = APIRouter()


@router.get("/calls", tags=PUBLIC)
def calls(session: TheSession, since: Count = 0, game: HeardGame = None, lang: Language = "en") -> CallsJson:
    """The current game's calls after number `since`, in order. A game stored without any gets them when reopened."""
    caller, words = session.publisher.caller, Words(lang)
    made = unheard(Heard(game, since), caller, session.journal)
    return CallsJson(game=caller.game if caller else None, calls=[words.of_call(call) for call in made])


def _a_place(context: TheContext) -> Iterator[None]:
    with context.sockets.taken():
        yield


@router.get("/calls/stream", tags=PUBLIC, response_class=EventSourceResponse, dependencies=[Depends(_a_place)])
async def stream_calls(
    request: Request,
    context: TheContext,
    since: Annotated[Count | Literal["now"], Query(description="`now` leaves out what has been called so far.")] = 0,
    game: HeardGame = None,
    lang: Language = "en",
    last_event_id: Annotated[str, Header(pattern=r"^(([0-9a-z]{1,32}:)?[0-9]{1,9})?$")] = "",
) -> AsyncIterator[ServerSentEvent]:
    """The same calls as server-sent events, from game to game. `Last-Event-ID` resumes after the last one heard."""
    session, words = context.session, Words(lang)
    loop, news = asyncio.get_running_loop(), asyncio.Event()
    caller = session.publisher.caller
    if last_event_id:
        heard_game, _, n = last_event_id.rpartition(":")
        heard = Heard(heard_game or None, int(n))
    elif since == "now":
        heard = Heard(caller.game, caller.made[-1].n) if caller and caller.made else Heard(None, 0)
    else:
        heard = Heard(game, since)
    if heard.game is None:
        heard = Heard(caller.game, heard.n) if caller else Heard(None, 0)
    looked_at: object = None
    with session.broadcast.listening(lambda: loop.call_soon_threadsafe(news.set)):
        while role_of(request, context.phone.token) is not Role.STRANGER:
            news.clear()
            caller = session.publisher.caller
            if (now := (caller, len(caller.made) if caller else 0)) != looked_at:
                looked_at = now
                if caller and caller.game == heard.game:
                    made = unheard(heard, caller, session.journal)
                else:
                    made = await run_in_threadpool(unheard, heard, caller, session.journal)
                for call in made:
                    heard = Heard(call.game, call.n)
                    yield ServerSentEvent(data=words.of_call(call), id=f"{call.game}:{call.n}", retry=RETRY_MS)
            await news.wait()
