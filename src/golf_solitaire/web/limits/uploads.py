"""Receives request bodies.

A request gets its slots only afterwards, so a stalled one holds none.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from tempfile import SpooledTemporaryFile
from typing import IO

from fastapi import Request
from starlette.requests import ClientDisconnect

from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.web.services import log

# A sync or an import that is larger than this goes to the pool.
QUICK_BYTES = 32 * 1024
# A larger body is kept on disk, and needs one of the slots for uploads.
IN_MEMORY = 64 * 1024
SILENT_SECONDS, UPLOAD_SECONDS = 20, 300


async def receive(request: Request, limit: int, too_large: RefusedError) -> IO[bytes]:
    """Read a body of at most `limit` bytes into a file, which lasts until the answer is sent."""
    site, held = request.app.state.site, request.state.until_answered
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large

    file: IO[bytes] = held.enter_context(SpooledTemporaryFile(IN_MEMORY))  # noqa: SIM115
    chunks, deadline = request.stream(), time.monotonic() + UPLOAD_SECONDS
    try:
        while chunk := await _next(chunks, min(SILENT_SECONDS, deadline - time.monotonic())):
            size = file.tell() + len(chunk)
            if size > limit:
                raise too_large
            if size > IN_MEMORY:
                require(not site.closing.is_set(), "stopping")
                if file.tell() <= IN_MEMORY:
                    held.enter_context(site.uploads.take(request.state.sender))
            file.write(chunk)
        file.seek(0)
    except (TimeoutError, ClientDisconnect):
        raise RefusedError("body_cut_short") from None
    except OSError as error:
        log.error("An upload cannot be kept in the temporary folder: %s", error)
        raise RefusedError("no_room_for_upload") from None
    return file


async def _next(chunks: AsyncIterator[bytes], timeout: float) -> bytes:
    async with asyncio.timeout(timeout):
        return await anext(chunks)
