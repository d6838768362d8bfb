"""Puts the routes, the pages and the guard together."""

import importlib
import mimetypes
import pkgutil
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from api.http import routes
from api.http.context import LOCAL_ONLY, Context
from api.http.errors import DOCUMENTED, explain_refusals
from api.http.guard import PAGES, Guard, Role
from api.http.idempotency import Idempotency
from api.http.limits import ExplainTooLarge
from api.http.manual import add_manual
from api.http.phone import PhoneLink
from api.session.plugin import GAMES
from api.session.session import Session
from api.wire.base import build_shapes

WEB = Path(__file__).parents[1] / "web"


def build_app(session: Session, port: int) -> tuple[FastAPI, PhoneLink]:
    app = FastAPI(
        title="Table Referee",
        version=version("table-referee"),
        description="The operations tagged `public` keep working in later releases, and `/manual/docs/api.md` explains "
        "them. All others are the console's own, and are free to change.",
        # Both viewers would load from another host.
        docs_url=None,
        redoc_url=None,
        # The environment can switch on reports to a collector, and nothing may leave the machine.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
    )
    phone = PhoneLink(app, session.preferences, port)
    app.state.context = Context(session, phone)
    modules = [f"{routes.__name__}.{module.name}" for module in pkgutil.iter_modules(routes.__path__)]
    for name in dict.fromkeys([*modules, *(game.routes for game in GAMES.values() if game.routes)]):
        router = importlib.import_module(name).router
        for route in router.routes:
            route.openapi_extra = {"x-local-only": True} if route.dependencies == LOCAL_ONLY else None
        app.include_router(router, prefix="/api", tags=[name.rpartition(".")[2]], responses=DOCUMENTED)
    build_shapes()
    add_manual(app)
    for path in PAGES:
        app.add_route(path, _page, include_in_schema=False)
    # Windows takes these from its registry, where other programs leave wrong ones.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)
    for game in GAMES.values():
        if game.pages:
            app.mount(f"/static/console/{game.name}", StaticFiles(directory=game.pages))
    app.mount("/static", StaticFiles(directory=WEB))
    explain_refusals(app)
    app.add_middleware(ExplainTooLarge)
    app.add_middleware(Idempotency)
    app.add_middleware(Guard, tokens=lambda: (phone.token, session.preferences.settings.button_token))
    return app, phone


async def _page(request: Request) -> FileResponse:
    """A stranger gets the page too, so that it can say to scan the code again, but with the status of a refusal."""
    status = HTTPStatus.UNAUTHORIZED if request.state.role is Role.STRANGER else HTTPStatus.OK
    return FileResponse(WEB / PAGES[request.scope["path"]], status)
