"""Every refusal is an `ErrorJson` with a fitting status."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from api.wire.table import ErrorJson
from referee.errors import InputError
from referee.refusal import Refusal, Unusable

_STATUSES = {
    HTTPStatus.UNAUTHORIZED: ("bad_token",),
    HTTPStatus.FORBIDDEN: ("foreign_host", "foreign_origin", "local_only", "buttons_only", "read_only"),
    HTTPStatus.NOT_FOUND: ("no_such_game", "no_such_event", "no_such_camera", "no_such_design", "no_evidence"),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("too_large",),
    HTTPStatus.UNPROCESSABLE_ENTITY: ("key_reused", "bad_input", "bad_request"),
    HTTPStatus.TOO_MANY_REQUESTS: ("busy",),
}

_UNPARSED: dict[type, str] = {
    RecursionError: "the body nests too deeply: no request needs more than 8 levels",
    UnicodeDecodeError: "the body is not UTF-8 text: send it as UTF-8",
    ValueError: "the body holds a number of more than 4300 digits: send a smaller one",
}
"""By why Python's JSON reader gave up."""

DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": ErrorJson, "description": "Refused, with the reason. Nothing has changed."}
}


def refusal_response(refusal: Refusal, status: int | None = None) -> JSONResponse:
    """Unless its code has a status of its own, a refusal conflicts with how the game stands."""
    status = status or next((key for key, codes in _STATUSES.items() if refusal.code in codes), HTTPStatus.CONFLICT)
    values = {key: _sendable(value) if isinstance(value, str) else value for key, value in refusal.values.items()}
    return JSONResponse(ErrorJson(code=refusal.code, text=_sendable(str(refusal)), values=values).model_dump(), status)


def explain_refusals(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def _unusable(_request: Request, error: InputError) -> JSONResponse:
        if isinstance(error, Refusal) and not isinstance(error, Unusable):
            return refusal_response(error)
        refusal = Refusal("bad_input", str(error), cause=str(error))
        if isinstance(error, Unusable):
            refusal.values |= {**error.values, "reason": error.code}
        return refusal_response(refusal)

    @app.exception_handler(RequestValidationError)
    async def _malformed(_request: Request, error: RequestValidationError) -> JSONResponse:
        # What was sent is not repeated: it may be a stream's address with its password.
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:] or first["loc"]))
        refusal = Refusal("bad_request", f"{field}: {first['msg'].removeprefix('Value error, ')}", field=field)
        return refusal_response(refusal)

    @app.exception_handler(HTTPException)
    async def _other(_request: Request, error: HTTPException) -> JSONResponse:
        text = _UNPARSED.get(type(error.__cause__), str(error.detail))
        response = refusal_response(Refusal(f"http_{error.status_code}", text), error.status_code)
        response.headers.update(error.headers or {})
        return response


def _sendable(text: str) -> str:
    """A refusal may quote what was sent, which can be long, or hold half of a surrogate pair."""
    return text[:500].encode(errors="replace").decode()
