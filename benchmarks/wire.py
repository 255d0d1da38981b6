"""An HTTP client that takes almost none of the cores that it shares with the server."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import IPv4Address
from itertools import count
from typing import Any, NamedTuple

from golf_solitaire.web.http.identity import COOKIE

# Everyone connects over loopback, and is told apart as behind a proxy.
_ADDRESSES = (str(IPv4Address("198.18.0.0") + number) for number in count(1))
_COOKIE = re.compile(rf"set-cookie: {COOKIE}=([^;]*)")


class Reply(NamedTuple):
    status: int
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Browser:
    """An address, a cookie, and as many connections as it has had requests at once."""

    def __init__(self, port: int, token: str = "", keeps_cookie: bool = True) -> None:
        self.port = port
        self.token = token
        self.keeps_cookie = keeps_cookie
        self.address = next(_ADDRESSES)
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def ask(self, method: str, path: str, body: object = b"", unsent: int = 0) -> Reply:
        """Status 0 if the connection fails. `unsent` bytes are promised, and never come."""
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {self.address}\r\n"
            f"Cookie: {COOKIE}={self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data) + unsent}\r\n\r\n"
        )
        try:
            async with self._connection() as (reader, writer):
                writer.writelines([head.encode(), data])
                answer = (await reader.readuntil(b"\r\n\r\n")).decode()
                length = re.search(r"content-length: (\d+)", answer)
                content = await reader.readexactly(int(length[1]) if length else 0)
        except (OSError, asyncio.IncompleteReadError):
            return Reply(0, b"")
        if self.keeps_cookie and (cookie := _COOKIE.search(answer)):
            self.token = cookie[1]
        return Reply(int(answer.split()[1]), content)

    async def connect(self) -> None:
        async with self._connection():
            pass

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[tuple[asyncio.StreamReader, asyncio.StreamWriter]]:
        self._idle = [pair for pair in self._idle if not pair[0].at_eof()]
        idle = self._idle
        pair = idle.pop() if idle else await asyncio.open_connection("127.0.0.1", self.port)
        try:
            yield pair
        except BaseException:
            pair[1].transport.abort()
            raise
        self._idle.append(pair)
