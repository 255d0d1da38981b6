"""Decides when a request may run, and how large its body may be.

Every router of the API is made with `LimitedRoute`. A route declares any exception with `Limits`.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.types import Message

from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.store.db.database import LOCK_TIMEOUT
from golf_solitaire.web.config import Config
from golf_solitaire.web.http.identity import CookieCache
from golf_solitaire.web.limits import uploads
from golf_solitaire.web.limits.concurrency import KeyedSemaphore, Sender
from golf_solitaire.web.limits.pool import MAX_JOBS
from golf_solitaire.web.limits.rates import per_second

T = TypeVar("T")

# Requests at once. Neither the pool's queue nor one address can take over half of the threads.
THREADS, EACH_ADDRESS, EACH_SENDER = 2 * MAX_JOBS, MAX_JOBS, 2
# Threads slow each other down at the interpreter's lock. If a backlog of syncs could take all of
# them, syncs would be slowest just when there are most to do, and the backlog would grow.
QUICK_SYNCS = 2 * EACH_SENDER
_WAIT_SECONDS = 10
_CHEAP_SECONDS, _LONGEST_HOLD = 0.015, 1
_MAX_BODY, _MAX_BRACKETS = 16 * 1024, 16


@dataclass(frozen=True)
class Limits:
    """A decorator for a route whose limits are not the usual ones."""

    # For a large body: its limit in bytes, and the refusal. The route reads `request.state.body`.
    upload: Callable[[Config], tuple[int, RefusedError]] | None = None
    is_sync: bool = False
    # Whether its requests count against the caps on one sender and one address.
    is_capped: bool = True

    def __call__(self, endpoint: T) -> T:
        vars(endpoint)["limits"] = self
        return endpoint


class Admission:
    """One worker's limits on requests to the API."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.cookies = CookieCache()
        self.player_rate = per_second(config.player_rate)
        self.senders = KeyedSemaphore(EACH_SENDER, _WAIT_SECONDS, "too_costly")
        self.addresses = KeyedSemaphore(EACH_ADDRESS, _WAIT_SECONDS, "too_costly")
        self.quick_syncs = KeyedSemaphore(QUICK_SYNCS, LOCK_TIMEOUT, "overloaded")
        self.threads = KeyedSemaphore(THREADS, LOCK_TIMEOUT, "overloaded")

    async def admit(self, request: Request, limits: Limits, running: ExitStack) -> bytes:
        """Receive the body, wait for the request's turn, and return the body.

        The sender's slot is held until the answer is sent, and the others only while `running`.
        A client that reads slowly therefore holds up nobody else.
        """
        config, state = self.config, request.state
        player = self.cookies.player_of(request)
        address = state.address if config.address_rate else None
        state.sender = Sender(player or f"strangers at {state.address}", address)
        body = b"" if request.method in ("GET", "HEAD") else await _body(request, limits, config)
        is_capped = config.hosted and limits.is_capped
        if is_capped:
            release = await self.senders.take(state.sender.name)
            state.until_answered.callback(self._release_later, release, time.perf_counter())
        require(
            self.player_rate.allows(player), "too_fast", who="player", per_second=config.player_rate
        )
        if is_capped and address:
            running.callback(await self.addresses.take(address))
        # A larger sync waits for the pool, and must not hold one of these slots meanwhile.
        size = int(request.headers.get("content-length", 0))
        if limits.is_sync and 0 < size <= uploads.QUICK_BYTES:
            running.callback(await self.quick_syncs.take())
        running.callback(await self.threads.take())
        running.callback(self.cookies.learn, request)
        return body

    def _release_later(self, release: Callable[[], None], taken_at: float) -> None:
        """Keep the slot for a while after a slow request, so that its sender has to pause."""
        excess = time.perf_counter() - taken_at - _CHEAP_SECONDS
        if excess > 0 and self.config.player_rate:
            asyncio.get_running_loop().call_later(min(9 * excess, _LONGEST_HOLD), release)
        else:
            release()


class LimitedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, limits = super().get_route_handler(), getattr(self.endpoint, "limits", Limits())

        async def admit_and_handle(request: Request) -> Response:
            async def replay() -> Message:
                return {"type": "http.request", "body": body}

            with ExitStack() as running:
                body = await request.app.state.admission.admit(request, limits, running)
                return await handle(Request(request.scope, replay))

        return admit_and_handle


async def _body(request: Request, limits: Limits, config: Config) -> bytes:
    """The body for FastAPI to parse. It is empty for an upload, which its route parses."""
    if limits.upload:
        request.state.body = await uploads.receive(request, *limits.upload(config))
        return b""
    too_large = RefusedError("body_too_large", kilobytes=_MAX_BODY // 1024)
    body = (await uploads.receive(request, _MAX_BODY, too_large)).read()
    require(body.count(b"[") + body.count(b"{") <= _MAX_BRACKETS, "too_deep")
    return body
