"""The checks and headers that every request gets, whatever its route."""

import asyncio
import ipaddress
import time
from contextlib import ExitStack
from urllib.parse import quote

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.store.db.database import UnavailableError
from golf_solitaire.store.player import players
from golf_solitaire.web.http import errors, metrics
from golf_solitaire.web.http.identity import token_of
from golf_solitaire.web.limits import uploads
from golf_solitaire.web.limits.rates import per_second
from golf_solitaire.web.limits.turns import Sender, Turns
from golf_solitaire.web.services import Site, log

_FAMILIAR_COOKIES = 50_000
# A client that asks again at once would otherwise keep a worker busy with refusing it.
_REFUSAL_SECONDS = 0.25

_LOOPBACK_NAMES = "localhost", "127.0.0.1", "[::1]"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
        "img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors {frames}"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site
        self.config = site.config
        frames = " ".join(self.config.publisher.embed_origins) or "'none'"
        self._headers = {
            name.lower().encode(): value.format(frames=frames).encode()
            for name, value in _HEADERS.items()
        }
        self.turns = Turns(site.threads, rests=self.config.player_rate > 0)
        self.address_rate = per_second(self.config.address_rate)
        self.player_rate = per_second(self.config.player_rate)
        # Only for charging. What a request may touch is looked up afresh in its turn.
        self._holders: dict[str, str] = {}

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
                self._note(scope, message["status"], time.perf_counter() - began)
            await send(message)

        try:
            await self._serve(request, send_with_headers)
        except (Exception, asyncio.CancelledError) as error:
            # Answered here, so that even a failure carries the cookie of what it has stored.
            if not is_answered:
                await errors.answer(error)(scope, receive, send_with_headers)
            if not isinstance(error, HTTPException | RefusedError | UnavailableError):
                raise

    async def _serve(self, request: Request, send: Send) -> None:
        scope, path = request.scope, request.scope["path"]
        address = _network_of(request.client.host) if request.client else ""
        self._admit(request, address)
        if "/api/" not in path and not path.endswith(("/healthz", "/openapi.json")):
            await self.app(scope, request.receive, send)  # the page, from memory
            return

        player = await self._holder(token_of(request, self.config), address)
        limited = address if self.config.address_rate else None
        sender = request.state.sender = Sender(player or f"strangers at {address}", limited)
        with ExitStack() as held:
            has_body = request.method not in ("GET", "HEAD")
            body = await uploads.receive(request, self.site, sender, held) if has_body else b""
            unread: list[Message] = [{"type": "http.request", "body": body}] * has_body

            async def replay() -> Message:
                return unread.pop() if unread else await request.receive()

            async def finish_and_send(message: Message) -> None:
                # The wait for a database that is away is nobody's fault.
                turn.is_free |= message.get("status") == 503
                self.turns.finish(turn)
                await send(message)

            is_charged = self.config.hosted and not path.endswith("/healthz")
            async with self.turns.take(sender if is_charged else None) as turn:
                if not self.player_rate.allows(player):
                    raise RefusedError("too_fast", who="player", per_second=self.config.player_rate)
                await self.app(scope, replay, finish_and_send)

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        # No query, header or body, so that no secret can reach the log.
        path = quote(scope["path"][:200], errors="replace")
        code = f" {scope['refusal']}" if "refusal" in scope else ""
        log.info("%s %s %d %.0f ms%s", scope["method"], path, status, 1000 * seconds, code)
        if self.config.metrics:
            metrics.observe(scope, status, seconds)

    def _admit(self, request: Request, address: str) -> None:
        if not self.config.hosted:
            _check_host(request.headers)
        if not self.address_rate.allows(address):
            raise RefusedError("too_fast", who="address", per_second=self.config.address_rate)
        if request.scope["path"] == self.config.prefix:
            # The page's links are relative, so its address must end in a slash.
            query = request.scope["query_string"].decode("latin-1")
            home = f"{self.config.prefix}/{'?' if query else ''}{query}"
            # No service worker covers this address, so offline the browser has to remember.
            headers = {"Location": home, "Cache-Control": "max-age=31536000"}
            raise HTTPException(308, "The page's address ends in a slash", headers)
        if request.method not in ("GET", "HEAD"):
            _check_origin(request.headers)

    async def _holder(self, token: str | None, address: str) -> str | None:
        """A cookie that was made up must not buy an allowance of its own."""
        if not (self.config.hosted and token):
            return None
        if token not in self._holders:
            async with self.turns.take_lookup(address):
                # Another request with this cookie may have been ahead in the queue.
                if token not in self._holders and (
                    player := await run_in_threadpool(self._look_up, token)
                ):
                    if len(self._holders) >= _FAMILIAR_COOKIES:
                        del self._holders[next(iter(self._holders))]
                    self._holders[token] = player.id
        return self._holders.get(token)

    def _look_up(self, token: str) -> players.Player | None:
        with self.site.database.read() as connection:
            return players.holder(connection, "cookie", token)


def _check_host(headers: Headers) -> None:
    """A site that points its own name at 127.0.0.1 must not reach the local player's games."""
    host = headers.get("host", "").lower()
    name, _, port = host.rpartition(":")
    if (name if port.isdigit() else host) not in _LOOPBACK_NAMES:
        raise RefusedError("foreign_host", host=host[:80])


def _check_origin(headers: Headers) -> None:
    """Browsers say where a write comes from. Scripts say nothing, and hold no one's cookie."""
    site, origin = headers.get("sec-fetch-site"), headers.get("origin")
    if site:
        allowed = site in ("same-origin", "none")
    else:
        allowed = origin is None or origin.partition("://")[2] == headers.get("host")
    require(allowed, "foreign_origin")


def _network_of(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    if ":" not in address or "." in address:
        return address
    try:
        return str(ipaddress.ip_network((address, 64), strict=False))
    except ValueError:
        return address
