"""A clock that tests set, to hand to `Site`."""

from datetime import datetime

HOUR = 3600 * 1000
DAY = 24 * HOUR
NOON = "2025-03-10T12:00Z"


def instant(text: str) -> int:
    """Milliseconds since 1970, from a time with its zone: "2025-03-10T23:30+14:00"."""
    return round(datetime.fromisoformat(text).timestamp() * 1000)


class Clock:
    def __init__(self) -> None:
        self.set(NOON)

    def __call__(self) -> int:
        return self.now

    def set(self, text: str) -> None:
        self.now = instant(text)

    def advance(self, milliseconds: int) -> None:
        self.now += milliseconds
