"""Serves the page's files from memory, compressed and revalidated on every load."""

import gzip
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from fastapi import APIRouter, Request, Response

from golf_solitaire.web.config import Config
from golf_solitaire.web.site.bundle import TYPES, bundle


class _File:
    def __init__(self, name: str, plain: bytes) -> None:
        self.media_type = TYPES[Path(name).suffix]
        self.plain = plain
        self.etag = f'W/"{sha256(self.plain).hexdigest()[:16]}"'

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.plain)

    async def serve(self, request: Request) -> Response:
        headers = {"Cache-Control": "no-cache", "ETag": self.etag, "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == self.etag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return Response(self.compressed, 200, headers, self.media_type)
        return Response(self.plain, 200, headers, self.media_type)


def page_router(config: Config) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    contents = bundle("hosted" if config.hosted else "local", config.publisher)
    files = {name: _File(name, plain) for name, plain in contents.items()}
    # A route each: a catch-all would answer for the API's unknown paths and methods too.
    for name, file in {"": files["index.html"], **files}.items():
        router.add_route(f"/{name}", file.serve, include_in_schema=False)
    return router
