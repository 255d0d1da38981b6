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


class Problem(BaseModel):
    detail: str


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    # ASCII-only JSON, since the detail may quote input that is not valid Unicode.
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")


def install(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail, error.headers)

    @app.exception_handler(GolfError)
    async def not_allowed(_: Request, error: GolfError) -> Response:
        return refusal(422, str(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            return refusal(422, "Send the body as JSON, with Content-Type: application/json")
        return refusal(422, describe(error.errors()))

    @app.exception_handler(OvertakenError)
    @app.exception_handler(IntegrityError)  # the player was erased meanwhile
    async def lost_a_race(_: Request, error: Exception) -> Response:
        return refusal(409, "Your data changed during the request: try again")

    @app.exception_handler(UnavailableError)
    async def unavailable(_: Request, error: UnavailableError) -> Response:
        log.error("The database is unavailable: %s", error)
        detail = "The database is full, locked or unreachable: try again in a moment"
        return refusal(503, detail, {"Retry-After": "1"})

    @app.exception_handler(Exception)
    async def crashed(_: Request, error: Exception) -> Response:
        return refusal(500, "The server failed: its log has the cause")
