"""The checks and headers that every request gets, whatever its route."""

import asyncio
import ipaddress
import time
from collections.abc import Callable
from contextlib import ExitStack
from urllib.parse import quote

from fastapi import HTTPException, Request
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.store.db.database import PATIENCE, UnavailableError
from golf_solitaire.web.http import errors, metrics
from golf_solitaire.web.http.identity import token_of
from golf_solitaire.web.limits import uploads
from golf_solitaire.web.limits.places import InFlight, Sender
from golf_solitaire.web.limits.pool import PLACES
from golf_solitaire.web.limits.rates import per_second
from golf_solitaire.web.services import Site, log

# Requests at once. Neither the pool's queue nor one address can take over half the threads.
THREADS, EACH_ADDRESS, EACH_SENDER = 2 * PLACES, PLACES, 2
# Threads cost each other time at the interpreter's lock. If a backlog of syncs took them all, each
# would be slower just when there are most to do, and the backlog would feed itself.
QUICK_SYNCS = 2 * EACH_SENDER
_WAIT_SECONDS = 10
_CHEAP_SECONDS, _LONGEST_HOLD = 0.015, 1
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
        self.address_rate = per_second(self.config.address_rate)
        self.player_rate = per_second(self.config.player_rate)
        self.senders = InFlight(EACH_SENDER, _WAIT_SECONDS, "too_costly")
        self.addresses = InFlight(EACH_ADDRESS, _WAIT_SECONDS, "too_costly")
        self.quick_syncs = InFlight(QUICK_SYNCS, PATIENCE, "overloaded")
        self.threads = InFlight(THREADS, PATIENCE, "overloaded")
        # Whose each cookie has proved to be, so that a made-up one has no limits of its own.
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

        with ExitStack() as until_answered:
            try:
                await self._serve(request, send_with_headers, until_answered)
            except (Exception, asyncio.CancelledError) as error:
                # Answered here, so that even a failure carries the cookie of what it has stored.
                if not is_answered:
                    await errors.answer(error)(scope, receive, send_with_headers)
                if not isinstance(error, HTTPException | RefusedError | UnavailableError):
                    raise

    async def _serve(self, request: Request, send: Send, until_answered: ExitStack) -> None:
        scope, path = request.scope, request.scope["path"]
        address = _network_of(request.client.host) if request.client else ""
        self._admit(request, address)
        if "/api/" not in path and not path.endswith(("/healthz", "/openapi.json")):
            await self.app(scope, request.receive, send)  # the page, from memory
            return

        player = self._holders.get(token_of(request, self.config) or "")
        limited = address if self.config.address_rate else None
        sender = request.state.sender = Sender(player or f"strangers at {address}", limited)
        unread: list[Message] = []
        if request.method not in ("GET", "HEAD"):
            body = await uploads.receive(request, self.site, sender, until_answered)
            unread.append({"type": "http.request", "body": body})
        is_capped = self.config.hosted and not path.endswith("/healthz")
        if is_capped:
            free = await self.senders.take(sender.name)
            until_answered.callback(self._free_later, free, time.perf_counter())
        if not self.player_rate.allows(player):
            raise RefusedError("too_fast", who="player", per_second=self.config.player_rate)

        with ExitStack() as at_work:

            async def replay() -> Message:
                return unread.pop() if unread else await request.receive()

            async def finish_and_send(message: Message) -> None:
                at_work.close()  # An answer that is slow to leave holds up only its sender.
                self._remember(getattr(request.state, "holder", None))
                await send(message)

            if is_capped and limited:
                at_work.callback(await self.addresses.take(limited))
            if uploads.is_quick_sync(request):
                at_work.callback(await self.quick_syncs.take())
            at_work.callback(await self.threads.take())
            await self.app(scope, replay, finish_and_send)

    def _free_later(self, free: Callable[[], None], taken_at: float) -> None:
        """A costly request keeps its place past its answer. Its route does not tell its cost."""
        excess = time.perf_counter() - taken_at - _CHEAP_SECONDS
        if excess > 0 and self.config.player_rate:
            asyncio.get_running_loop().call_later(min(9 * excess, _LONGEST_HOLD), free)
        else:
            free()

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

    def _remember(self, holder: tuple[str, str] | None) -> None:
        if holder:
            self._holders.update([holder])
            if len(self._holders) > _FAMILIAR_COOKIES:
                del self._holders[next(iter(self._holders))]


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
