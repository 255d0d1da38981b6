"""Rates of requests, new players and stored bytes, counted in each worker's memory."""

import ipaddress
import time
from collections.abc import Callable
from threading import Lock

from fastapi import Request

# A client may run this many seconds' worth of requests ahead of its rate.
BURST_SECONDS = 15
DAY_SECONDS = 24 * 3600
_TIDY_SECONDS = 60


class RateLimit:
    """Allows `amount` in `seconds` for each key.

    It is a leaky bucket, stored as the time at which it will be empty.
    """

    def __init__(
        self, amount: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.amount = amount  # 0 for no limit
        self.seconds = seconds
        self._clock = clock
        self._drained_at: dict[str, float] = {}
        self._tidied_at = clock()
        self._lock = Lock()

    def allows(self, key: str | None, amount: int = 1) -> bool:
        """Count the amount against the key, or return False if that would pass the limit."""
        if not self.amount or key is None:
            return True
        with self._lock:
            now = self._clock()
            if now - self._tidied_at > _TIDY_SECONDS:
                self._drained_at = {k: at for k, at in self._drained_at.items() if at > now}
                self._tidied_at = now
            level = max(self._drained_at.get(key, now) - now, 0)
            level += amount * self.seconds / self.amount
            if level > self.seconds:
                return False
            self._drained_at[key] = now + level
            return True


def per_second(requests: int) -> RateLimit:
    return RateLimit(requests * BURST_SECONDS, BURST_SECONDS)


def address_of(request: Request) -> str:
    """The address that limits are counted by. For IPv6 it is the /64, which one customer has."""
    address = request.client.host if request.client else ""
    if ":" not in address or "." in address:
        return address
    try:
        return str(ipaddress.ip_network((address, 64), strict=False))
    except ValueError:
        return address
