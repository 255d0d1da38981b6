"""The routes that export and import a player's data."""

from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from io import SEEK_END
from typing import IO, Any, Literal

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from golf_solitaire.club.history import archive
from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.club.settings import settings_of
from golf_solitaire.store.player import drills, games, lists, rounds
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.config import Config
from golf_solitaire.web.http.visitor import TheVisitor, Visitor
from golf_solitaire.web.limits import uploads
from golf_solitaire.web.limits.admission import LimitedRoute, Limits
from golf_solitaire.web.sync import import_files

router = APIRouter(prefix="/api", tags=["player"], route_class=LimitedRoute)

_CHUNK = 256 * 1024
_DOCUMENT: dict[str, Any] = {"schema": {"$ref": "#/components/schemas/Document"}}


def _largest_file(config: Config) -> tuple[int, RefusedError]:
    return config.quota_mb * 2**20, RefusedError("file_too_large", megabytes=config.quota_mb)


class Merged(BaseModel):
    """How many of the file's games had each outcome."""

    added: int
    updated: int = Field(description="The file had played further")
    unchanged: int
    diverged: int = Field(description="Played on differently in the two places; both are kept")


@router.get("/export", response_model=archive.Document)
def export(visitor: TheVisitor) -> StreamingResponse:
    data = visitor.scan_history(_exported)

    # Streamed, so that a client that does not read the answer keeps holding its slot, and cannot
    # pile up more exports in memory.
    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(data), _CHUNK):
            yield data[start : start + _CHUNK]

    headers = {
        "Content-Disposition": 'attachment; filename="golf-solitaire.json"',
        "Content-Length": str(len(data)),
    }
    return StreamingResponse(pieces(), 200, headers, "application/json")


@router.post("/import", openapi_extra={"requestBody": {"content": {"application/json": _DOCUMENT}}})
@Limits(upload=_largest_file)
def import_(
    visitor: TheVisitor, request: Request, settings: Literal["replace", "keep"] = "replace"
) -> Merged:
    """Merge an export into the player's data. A file with a fault, or too large, changes nothing.

    After a 5xx some of its games may be stored, and importing it again adds the rest.
    """
    outcomes = _take_in(visitor, request.state.body, settings == "keep")
    return Merged(**{name: outcomes[name] for name in Merged.model_fields})


def _exported(saved: StoredGames) -> bytes:
    player = saved.player.id
    with saved.database.snapshot() as connection:
        return archive.write(
            settings_of(saved.choices),
            rounds.everything(connection, player),
            games.everything(connection, player),
            drills.load(connection, player),
            lists.load(connection, player),
            left_to_site=saved.site_defaults.keys() - saved.choices.keys(),
        )


def _take_in(visitor: Visitor, upload: IO[bytes], keep_settings: bool) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    is_slow = upload.seek(0, SEEK_END) > uploads.QUICK_BYTES
    upload.seek(0)
    check = partial(import_files.check, import_files.Upload(upload))
    parts, growth = visitor.ask(check, is_slow=is_slow)
    visitor.reserve(growth)
    # From here on, the import is finished even if the server is stopping.
    for part in map(import_files.unpack, parts):
        take = partial(archive.take_in, archive=part, keep_settings=keep_settings)
        outcomes += visitor.do(partial(take, now=visitor.site.now()))
        keep_settings = True
    return outcomes
