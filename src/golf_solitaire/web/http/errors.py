"""Every failure as JSON: a `code` and `args` for programs, and a `detail` for people."""

import asyncio
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from sqlalchemy.exc import IntegrityError
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from golf_solitaire.club.refusals import RefusedError, malformed
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.db.database import UnavailableError
from golf_solitaire.web.http import english
from golf_solitaire.web.services import log

# Any other error is a bug in the server. The guard answers it, and uvicorn logs it.
_EXPECTED = HTTPException, GolfError, RequestValidationError, IntegrityError, UnavailableError


class Problem(BaseModel):
    detail: str
    code: str
    args: dict[str, Any]


def problem(error: GolfError) -> Problem:
    return Problem(detail=english.of_error(error), code=error.code, args=error.facts)


def answer(error: BaseException) -> Response:
    match error:
        case GolfError():
            status = english.STATUS.get(error.code, 422)
            headers = {"Retry-After": "1"} if status in (429, 503) else None
            return _Refusal(status, problem(error), headers)
        case HTTPException():
            code = HTTPStatus(error.status_code).name.lower()
            found = Problem(detail=error.detail, code=code, args={})
            return _Refusal(error.status_code, found, error.headers)
        case RequestValidationError(body=bytes()):
            return answer(RefusedError("send_json"))
        case RequestValidationError():
            return answer(malformed(error.errors()))
        case IntegrityError():  # The player was erased during the request.
            return answer(RefusedError("overtaken"))
        case UnavailableError():
            log.error("The database is unavailable: %s", error)
            return answer(RefusedError("database_away"))
        case asyncio.CancelledError():
            return answer(RefusedError("stopping"))
        case _:
            return answer(RefusedError("server_failed"))


def install(app: FastAPI) -> None:
    async def handle(_: Request, error: Exception) -> Response:
        return answer(error)

    for kind in _EXPECTED:
        app.add_exception_handler(kind, handle)


class _Refusal(Response):
    def __init__(self, status: int, found: Problem, headers: Mapping[str, str] | None) -> None:
        # ASCII-only JSON, since the detail may quote input that is not valid Unicode.
        super().__init__(json.dumps(dict(found)), status, headers, "application/json")
        self.code = found.code

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["refusal"] = self.code  # for the log and the metrics
        await super().__call__(scope, receive, send)
