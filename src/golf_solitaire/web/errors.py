"""Every failure as JSON with a `detail` that names the cause."""

import json
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from sqlalchemy.exc import IntegrityError
from starlette.exceptions import HTTPException

from golf_solitaire.club.problems import describe
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.database import UnavailableError
from golf_solitaire.store.merge import OvertakenError
from golf_solitaire.web.site import log

# Any other error is a fault of the server's, which is answered too, and logged with its traceback.
EXPECTED = (
    HTTPException,
    GolfError,
    RequestValidationError,
    OvertakenError,
    IntegrityError,
    UnavailableError,
)


class Problem(BaseModel):
    detail: str


def _refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    # ASCII-only JSON, since the detail may quote input that is not valid Unicode.
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")


def answer(error: Exception) -> Response:
    match error:
        case HTTPException():
            return _refusal(error.status_code, error.detail, error.headers)
        case GolfError():
            return _refusal(422, str(error))
        case RequestValidationError(body=bytes()):
            return _refusal(422, "Send the body as JSON, with Content-Type: application/json")
        case RequestValidationError():
            return _refusal(422, describe(error.errors()))
        case OvertakenError() | IntegrityError():  # the second if the player was erased meanwhile
            return _refusal(409, "Your data changed during the request: try again")
        case UnavailableError():
            log.error("The database is unavailable: %s", error)
            detail = "The database is full, locked or unreachable: try again in a moment"
            return _refusal(503, detail, {"Retry-After": "1"})
        case _:
            return _refusal(500, "The server failed: its log has the cause")


def install(app: FastAPI) -> None:
    async def handle(_: Request, error: Exception) -> Response:
        return answer(error)

    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, handle)
