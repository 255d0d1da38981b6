"""A player's data, out and in."""

from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from typing import IO, Any, Literal

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from golf_solitaire.club.history import archive
from golf_solitaire.club.history.merge import merge
from golf_solitaire.club.refusals import require
from golf_solitaire.store.pace import paced
from golf_solitaire.store.player import drills, games, rounds
from golf_solitaire.web.http.identity import TheVisitor, Visitor
from golf_solitaire.web.limits.uploads import body_of
from golf_solitaire.web.sync.import_files import checked

router = APIRouter(prefix="/api", tags=["player"])

_CHUNK = 256 * 1024
_DOCUMENT: dict[str, Any] = {"schema": {"$ref": "#/components/schemas/Document"}}


class Merged(BaseModel):
    """How many of the file's games met each fate."""

    added: int
    updated: int = Field(description="The file had played further")
    unchanged: int
    diverged: int = Field(description="Played on differently in the two places; both are kept")


@router.get("/export", response_model=archive.Document)
def export(visitor: TheVisitor) -> StreamingResponse:
    site = visitor.site

    def write() -> bytes:
        with site.database.snapshot() as connection:
            return archive.write(
                visitor.settings,
                rounds.everything(connection, visitor.player),
                games.everything(connection, visitor.player),
                drills.load(connection, visitor.player),
            )

    data = site.archives.run(visitor.sender, write)

    # In pieces, so that a client that does not read stays in its seat, and cannot ask for more.
    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(data), _CHUNK):
            yield data[start : start + _CHUNK]

    headers = {
        "Content-Disposition": 'attachment; filename="golf-solitaire.json"',
        "Content-Length": str(len(data)),
    }
    return StreamingResponse(pieces(), 200, headers, "application/json")


@router.post("/import", openapi_extra={"requestBody": {"content": {"application/json": _DOCUMENT}}})
def import_(
    visitor: TheVisitor, request: Request, settings: Literal["replace", "keep"] = "replace"
) -> Merged:
    """Merge an export into the player's data. A file with a fault, or too large, changes nothing.

    After a 5xx some of its games may be stored, and importing it again adds the rest.
    """
    work = partial(_take_in, visitor, body_of(request), settings == "keep")
    fates = visitor.site.archives.run(visitor.sender, work)
    return Merged(**{fate: fates[fate] for fate in Merged.model_fields})


def _take_in(visitor: Visitor, upload: IO[bytes], keep_settings: bool) -> Counter[str]:
    site, saved = visitor.site, visitor.saved
    fates: Counter[str] = Counter()
    with checked(upload, site.closing) as parts:
        growth = 0
        for part in paced(parts):
            require(not site.closing.is_set(), "stopping")
            growth += saved.growth(merge(saved, part.copies)[1])
        visitor.reserve(growth)
        # From here on it is finished even if the server is stopping.
        for part in paced(parts):
            take = partial(archive.take_in, archive=part, keep_settings=keep_settings)
            fates += visitor.do(partial(take, now=site.now()))
            keep_settings = True
    return fates
