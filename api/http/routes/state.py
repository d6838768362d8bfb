"""Reading how things stand, once or for as long as a page is open."""

import asyncio
from contextlib import suppress
from importlib.metadata import version
from typing import Literal

import anyio
from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect, status

from api.http.context import AS_STATE, PUBLIC, Context, TheContext, TheRole, TheSession
from api.http.guard import Role, role_of
from api.session.broadcast import Snapshot
from api.session.plugin import GAMES
from api.wire.events import EventsJson
from api.wire.table import AboutJson
from referee.refusal import Refusal

View = Literal["console", "overlay"]
_NAMES: dict[Role, Literal["local", "phone", "spectator"]] = {Role.LOCAL: "local", Role.PHONE: "phone"}

router = APIRouter()


@router.get("/about")
async def about(role: TheRole) -> AboutJson:
    return AboutJson(version=version("table-referee"), role=_NAMES.get(role, "spectator"), games=[*GAMES])


@router.get("/state", tags=PUBLIC, **AS_STATE)
async def state(session: TheSession, role: TheRole, view: View = "console") -> Response:
    """With `view=overlay`, without questions, advice, notices, and fouls that are still in their grace.

    The read-only token always gets that view.
    """
    return Response(_text(session.snapshot, view, role), media_type="application/json")


@router.get("/events")
async def events(session: TheSession) -> EventsJson:
    """The current game's rulings as they now stand."""
    return EventsJson(events=session.snapshot.state.events)


@router.websocket("/live")
async def live(socket: WebSocket, context: TheContext, view: View = "console") -> None:
    """Sends the whole state at once, and again after every change."""
    try:
        with context.sockets.taken():
            await socket.accept()
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(_send_changes, socket, context, view)
                while (await socket.receive())["type"] != "websocket.disconnect":
                    pass
                tasks.cancel_scope.cancel()
    except Refusal as refusal:
        await socket.close(status.WS_1013_TRY_AGAIN_LATER, str(refusal))


async def _send_changes(socket: WebSocket, context: Context, view: View) -> None:
    loop, news, sent = asyncio.get_running_loop(), asyncio.Event(), None
    broadcast = context.session.broadcast
    with broadcast.listening(lambda: loop.call_soon_threadsafe(news.set)), suppress(WebSocketDisconnect, RuntimeError):
        while (role := role_of(socket, context.phone.token)) is not Role.STRANGER:
            news.clear()
            if (text := _text(broadcast.newest, view, role)) != sent:
                await socket.send_text(sent := text)
            await news.wait()
        await socket.close(status.WS_1008_POLICY_VIOLATION)


def _text(snapshot: Snapshot, view: View, role: Role) -> str:
    return snapshot.overlay_text if view == "overlay" or role is Role.SPECTATOR else snapshot.text
