"""Receiving bodies. A request takes a place only once it is whole, so a stall holds none."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO

from fastapi import Request
from starlette.requests import ClientDisconnect

from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.web.limits.places import Sender
from golf_solitaire.web.services import Site, log

MAX_BODY = 16 * 1024
MAX_BRACKETS = 16
MAX_FAMILIES, MAX_SYNC_KILOBYTES = 100, 2048
# Taking in more games than fit in this is slow work.
QUICK_BYTES = 32 * 1024
# A larger body waits on disk, if there is room for another.
IN_MEMORY = 64 * 1024
SILENT_SECONDS, UPLOAD_SECONDS = 20, 300


def sync_too_large() -> RefusedError:
    return RefusedError("sync_too_large", families=MAX_FAMILIES, kilobytes=MAX_SYNC_KILOBYTES)


def is_quick_sync(request: Request) -> bool:
    """Whether it is sure not to wait for the pool."""
    size = int(request.headers.get("content-length", 0))
    return request.scope["path"].endswith("/api/sync") and 0 < size <= QUICK_BYTES


async def receive(request: Request, site: Site, sender: Sender, held: ExitStack) -> bytes:
    """The body for FastAPI to parse. That of an import or a sync is left for `body_of`."""
    path, megabytes = request.scope["path"], site.config.quota_mb
    if path.endswith("/api/import"):
        limit, too_large = megabytes * 2**20, RefusedError("file_too_large", megabytes=megabytes)
    elif path.endswith("/api/sync"):
        limit, too_large = MAX_SYNC_KILOBYTES * 1024, sync_too_large()
    else:
        limit, too_large = MAX_BODY, RefusedError("body_too_large", kilobytes=MAX_BODY // 1024)
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large

    file = request.state.body = held.enter_context(SpooledTemporaryFile(IN_MEMORY))  # noqa: SIM115
    chunks, deadline = request.stream(), time.monotonic() + UPLOAD_SECONDS
    try:
        while chunk := await _next(chunks, min(SILENT_SECONDS, deadline - time.monotonic())):
            size = file.tell() + len(chunk)
            if size > limit:
                raise too_large
            if size > IN_MEMORY:
                require(not site.closing.is_set(), "stopping")
                if file.tell() <= IN_MEMORY:
                    held.enter_context(site.uploads.place(sender))
            file.write(chunk)
        file.seek(0)
    except (TimeoutError, ClientDisconnect):
        raise RefusedError("body_cut_short") from None
    except OSError as error:
        log.error("An upload cannot be kept in the temporary folder: %s", error)
        raise RefusedError("no_room_for_upload") from None
    if limit > MAX_BODY:
        return b""
    body = file.read()
    require(body.count(b"[") + body.count(b"{") <= MAX_BRACKETS, "too_deep")
    return body


def body_of(request: Request) -> IO[bytes]:
    file: IO[bytes] = request.state.body
    return file


async def _next(chunks: AsyncIterator[bytes], patience: float) -> bytes:
    async with asyncio.timeout(patience):
        return await anext(chunks)
