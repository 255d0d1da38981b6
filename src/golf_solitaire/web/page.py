"""Serves the page's files from memory, compressed and revalidated on every load."""

import gzip
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

_FOLDER = Path(__file__).with_name("static")

# Spelled out, because some systems' own tables call JavaScript plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


class _File(NamedTuple):
    media_type: str
    plain: bytes
    compressed: bytes
    etag: str


def _load(path: Path) -> _File:
    plain = path.read_bytes()
    etag = f'W/"{sha256(plain).hexdigest()[:16]}"'
    return _File(_TYPES[path.suffix], plain, gzip.compress(plain), etag)


def page_router() -> APIRouter:
    router = APIRouter(include_in_schema=False)
    files = {
        path.relative_to(_FOLDER).as_posix(): _load(path)
        for path in _FOLDER.rglob("*")
        if path.suffix in _TYPES
    }

    @router.api_route("/static/{name:path}", methods=["GET", "HEAD"])
    async def serve(request: Request, name: str) -> Response:
        file = files.get(name)
        if file is None:
            raise HTTPException(404, "There is no such file")
        headers = {"Cache-Control": "no-cache", "ETag": file.etag, "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == file.etag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return Response(file.compressed, 200, headers, file.media_type)
        return Response(file.plain, 200, headers, file.media_type)

    @router.api_route("/", methods=["GET", "HEAD"])
    async def index(request: Request) -> Response:
        return await serve(request, "index.html")

    return router
