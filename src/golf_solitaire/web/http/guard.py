"""The middleware around every request: it runs the checks, adds the headers and logs the answer.

It also sets `address` and `until_answered` in `request.state`, for `limits.admission`.
"""

import asyncio
import time
from contextlib import ExitStack
from urllib.parse import quote

from fastapi import HTTPException, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.web.config import Config
from golf_solitaire.web.http import errors, metrics, security
from golf_solitaire.web.limits.rates import address_of, per_second
from golf_solitaire.web.services import log

# A 429 is delayed, or a client that retries at once would keep a worker busy refusing it.
_REFUSAL_SECONDS = 0.25


class Guard:
    def __init__(self, app: ASGIApp, config: Config) -> None:
        self.app = app
        self.config = config
        self._address_rate = per_second(config.address_rate)
        self._headers = {
            name.lower().encode(): value.encode()
            for name, value in security.headers(config).items()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        scope["root_path"] = self.config.prefix
        began = time.perf_counter()
        request = Request(scope, receive)
        state = request.state
        is_answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal is_answered
            if message["type"] == "http.response.start":
                if message["status"] == 429:
                    await asyncio.sleep(_REFUSAL_SECONDS)
                is_answered = True
                headers = self._headers | dict(message["headers"])
                cookies = [(b"set-cookie", one.encode()) for one in getattr(state, "cookies", ())]
                message["headers"] = [*headers.items(), *cookies]
                self._log(scope, message["status"], time.perf_counter() - began)
            await send(message)

        with ExitStack() as state.until_answered:
            try:
                self._check(request)
                await self.app(scope, receive, send_with_headers)
            except (Exception, asyncio.CancelledError) as error:
                # Answered here, so that a request that made a player and then failed still
                # delivers that player's cookie.
                if not is_answered:
                    await errors.answer(error)(scope, receive, send_with_headers)
                if not isinstance(error, HTTPException | RefusedError):
                    raise

    def _check(self, request: Request) -> None:
        if not self.config.hosted:
            security.check_host(request)
        request.state.address = address_of(request)
        if not self._address_rate.allows(request.state.address):
            raise RefusedError("too_fast", who="address", per_second=self.config.address_rate)
        if request.scope["path"] == self.config.prefix:
            # The page's links are relative, so its address must end in a slash.
            query = request.scope["query_string"].decode("latin-1")
            home = f"{self.config.prefix}/{'?' if query else ''}{query}"
            # No service worker covers this address, so the browser caches the redirect for offline.
            headers = {"Location": home, "Cache-Control": "max-age=31536000"}
            raise HTTPException(308, "The page's address ends in a slash", headers)
        if request.method not in ("GET", "HEAD"):
            security.check_origin(request)

    def _log(self, scope: Scope, status: int, seconds: float) -> None:
        # No query, header or body, so that no secret can reach the log.
        path = quote(scope["path"][:200], errors="replace")
        code = f" {scope['refusal']}" if "refusal" in scope else ""
        log.info("%s %s %d %.0f ms%s", scope["method"], path, status, 1000 * seconds, code)
        if self.config.metrics:
            metrics.observe(scope, status, seconds)
