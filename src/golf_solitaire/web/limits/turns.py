"""Whose request is served next. Every request is charged to its sender, whatever its route.

Each second that a worker is busy is split among the requests in service, so the charge includes
the database's time and the engine's. Costly work takes more than its part, and so pays for all
its seconds. A sender who has run through their allowance rests between requests, but only while
somebody else needs the server.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, nullcontext
from math import inf
from random import uniform
from typing import NamedTuple

from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.store import pace
from golf_solitaire.store.db.database import PATIENCE


class Sender(NamedTuple):
    name: str  # a player, or all the strangers at an address
    address: str | None  # None where addresses have no limits


class Allowance(NamedTuple):
    seats: int  # requests in service at once
    share: float  # of a worker's time
    burst: float  # seconds of work beyond the share, before any rest


PLAYER = Allowance(seats=2, share=0.03, burst=2)
# For the costly requests of an address together, since one visitor can hold many cookies.
ADDRESS = Allowance(seats=4, share=0.2, burst=8)
# For a sender past their allowance, and for finding out who sent a request from an address.
_ONE_AT_A_TIME = Allowance(seats=1, share=1, burst=0)
LOOKUP_THREADS = 4
# Short requests in service at once. More would only fight over the interpreter lock.
_SHORT_AT_ONCE = 6

# All in seconds. Two rests fit in the wait, so one request at a time is slowed but never refused.
COSTLY, COSTLY_FOR = 0.025, 60
LONGEST_REST, LONGEST_WAIT = 4, 10
# The longest rest within the allowance: after a costly request, or one of a flood.
BREATHER = 0.5
COMPANY_FOR = 2
# Long work waits for short work up to this many times as long as it has itself worked.
_DEFERENCE = 9


class _Account:
    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.seats = asyncio.Semaphore(allowance.seats)
        self.requests = 0
        self.paid_at = self.rested_at = self.costly_at = -inf

    def is_overdrawn(self, now: float) -> bool:
        return (self.paid_at - now) * self.allowance.share > self.allowance.burst

    def charge(self, turn: "Turn", now: float) -> None:
        cost = turn.seconds if turn.is_costly else turn.share
        _, share, burst = self.allowance
        # No debt outlasts a minute of quiet.
        self.paid_at = min(max(self.paid_at, now) + cost / share, now + burst / share + 60)
        if turn.share > COSTLY:
            self.costly_at = now
        if self.is_overdrawn(now):
            self.rested_at = min(max(self.rested_at, now) + cost / share, now + LONGEST_REST)
        elif turn.share > COSTLY or self.requests > self.allowance.seats:
            rested_at = min(max(self.rested_at, now) + 9 * turn.share, now + BREATHER)
            self.rested_at = max(self.rested_at, rested_at)


class Turn:
    """A request in service."""

    def __init__(self, short: "_Short", is_costly: bool, began: float, meter: float) -> None:
        self._short = short
        self._loop = asyncio.get_running_loop()
        self.is_costly = is_costly
        self.began, self.meter = began, meter
        # Once it has finished: how long it took, and its part of that time.
        self.seconds = self.share = 0.0
        self.is_finished = self.is_free = False

    def give_way(self, worked: float) -> None:
        if self in self._short.turns:
            self._loop.call_soon_threadsafe(self._short.leave, self)
        until = time.monotonic() + _DEFERENCE * worked
        while self._short.turns - {self} and time.monotonic() < until:
            time.sleep(pace.SLICE)


class _Short:
    """The requests in service that have not yet proved long."""

    def __init__(self) -> None:
        self.turns: frozenset[Turn] = frozenset()  # replaced whole, since threads read it
        self.room = asyncio.Semaphore(_SHORT_AT_ONCE)

    def leave(self, turn: Turn) -> None:
        if turn in self.turns:
            self.turns -= {turn}
            self.room.release()


class Turns:
    """Lives on the event loop, and so needs no lock."""

    def __init__(
        self, threads: int, rests: bool, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._rests = rests
        self._clock = clock
        self._threads = asyncio.Semaphore(threads)
        self._lookups = asyncio.Semaphore(LOOKUP_THREADS)
        self._accounts: dict[tuple[Allowance, str], _Account] = {}
        self._serving = 0
        self._short = _Short()
        # What a request would owe that had been in service from the start.
        self._meter = 0.0
        self._metered_at = self._tidied_at = clock()
        # When each of the last two senders within their allowance was served.
        self._company: dict[str, float] = {}

    @asynccontextmanager
    async def take(self, sender: Sender | None) -> AsyncIterator[Turn]:
        """Wait for the sender's turn. With no sender, only for a thread."""
        now = self._clock()
        own = sender and self._account(PLAYER, sender.name, now)
        shared = sender and sender.address and self._account(ADDRESS, sender.address, now)
        is_costly = bool(own and now - own.costly_at < COSTLY_FOR)
        # At random, so that a flood is not refused all at once, to come back all at once.
        deadline = now + LONGEST_WAIT * uniform(1, 1.3)
        async with AsyncExitStack() as seats:
            if sender and own and own.is_overdrawn(now) and self._has_company(sender):
                single = self._account(_ONE_AT_A_TIME, sender.name, now)
                await _sit(single, seats, deadline - now, "too_costly")
            for account in own, is_costly and shared:
                if sender and account:
                    await _sit(account, seats, deadline - self._clock(), "too_costly")
                    await self._rest(account, sender, deadline)
            await self._wait_for_thread(is_costly)
            if self._rests and sender and own and not own.is_overdrawn(now):
                self._company = dict([*self._others(sender)[-1:], (sender.name, self._clock())])
            turn = Turn(self._short, is_costly, self._clock(), self._read_meter(+1))
            if not is_costly:
                self._short.turns |= {turn}
            token = pace.current.set(turn)
            try:
                yield turn
            finally:
                pace.current.reset(token)
                self.finish(turn)
                for account in own, turn.share > COSTLY and shared:
                    if account and not turn.is_free:
                        account.charge(turn, self._clock())

    @asynccontextmanager
    async def take_lookup(self, address: str) -> AsyncIterator[None]:
        account = self._account(_ONE_AT_A_TIME, address, self._clock())
        async with AsyncExitStack() as seats:
            await _sit(account, seats, PATIENCE, "overloaded")
            await _acquire(self._lookups, PATIENCE, "overloaded")
            seats.callback(self._lookups.release)
            yield

    def finish(self, turn: Turn) -> None:
        """The work is done. An answer that is slow to leave holds only its sender's seat."""
        if not turn.is_finished:
            turn.is_finished = True
            turn.seconds, turn.share = self._clock() - turn.began, self._read_meter(-1) - turn.meter
            self._short.leave(turn)
            self._threads.release()

    async def _wait_for_thread(self, is_costly: bool) -> None:
        with ExitStack() as on_refusal:
            if not is_costly:
                await _acquire(self._short.room, PATIENCE, "overloaded")
                on_refusal.callback(self._short.room.release)
            await _acquire(self._threads, PATIENCE, "overloaded")
            on_refusal.pop_all()

    async def _rest(self, account: _Account, sender: Sender, deadline: float) -> None:
        while (now := self._clock()) < account.rested_at and self._has_company(sender):
            if now > deadline:
                raise RefusedError("too_costly")
            await asyncio.sleep(min(account.rested_at - now, 0.1))

    def _has_company(self, sender: Sender) -> bool:
        return any(self._clock() < at + COMPANY_FOR for _, at in self._others(sender))

    def _others(self, sender: Sender) -> list[tuple[str, float]]:
        return [other for other in self._company.items() if other[0] != sender.name]

    def _read_meter(self, arrivals: int) -> float:
        now = self._clock()
        if self._serving:
            self._meter += (now - self._metered_at) / self._serving
        self._metered_at, self._serving = now, self._serving + arrivals
        return self._meter

    def _account(self, allowance: Allowance, name: str, now: float) -> _Account:
        if now - self._tidied_at > COSTLY_FOR:
            self._tidied_at = now
            self._accounts = {
                key: one
                for key, one in self._accounts.items()
                if one.requests or max(one.paid_at, one.costly_at + COSTLY_FOR) > now
            }
        if (allowance, name) not in self._accounts:
            self._accounts[allowance, name] = _Account(allowance)
        return self._accounts[allowance, name]


async def _sit(account: _Account, seats: AsyncExitStack, patience: float, refusal: str) -> None:
    account.requests += 1
    seats.callback(lambda: setattr(account, "requests", account.requests - 1))
    await _acquire(account.seats, patience, refusal)
    seats.callback(account.seats.release)


async def _acquire(seats: asyncio.Semaphore, patience: float, refusal: str) -> None:
    try:
        # Most seats are free, and need no timer.
        async with asyncio.timeout(patience) if seats.locked() else nullcontext():
            await seats.acquire()
    except TimeoutError:
        raise RefusedError(refusal) from None
