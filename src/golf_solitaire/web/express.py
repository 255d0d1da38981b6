"""A shortcut for moves, which are nearly all the traffic.

A well-formed move is handed straight to its route's function, without FastAPI's routing,
dependencies and three trips to a thread. Anything else goes on to the routes.
"""

import re

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from golf_solitaire.club.hole import HINT
from golf_solitaire.web import errors
from golf_solitaire.web.identity import Mover
from golf_solitaire.web.routes.games import Action, act
from golf_solitaire.web.site import Site


class Express:
    """Belongs behind the guard, which has checked the request and read its body."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.lane = site.moves
        prefix = re.escape(site.config.prefix)
        self.path = re.compile(rf"(?:{prefix})?/api/games/([a-z0-9-]+)/actions")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and self.path.fullmatch(scope["path"])
        if found and (move := _move_in(request := Request(scope))):
            response = await self._answer(request, found[1], move)
            await response(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _answer(self, request: Request, game_id: str, move: Action) -> Response:
        try:
            view = await self.lane.run(lambda: act(Mover(request, game_id), game_id, move))
        except errors.EXPECTED as error:
            return errors.answer(error)
        return Response(view.model_dump_json(), media_type="application/json")


def _move_in(request: Request) -> Action | None:
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        return None
    try:
        body = Action.model_validate_json(request.state.body)
    except ValidationError:
        return None
    # A hint has to think, and must not hold one of the threads for moves.
    return None if body.action == HINT else body
