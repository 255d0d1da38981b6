"""Keeps the server's checked copy, and through it the player's devices, up to date."""

import re
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from golf_solitaire.club.coach.drills import MAX_DRILLS, Drill
from golf_solitaire.club.history.archive import take_drills
from golf_solitaire.club.history.entries import (
    FamilyId,
    GameEntry,
    RoundEntry,
    game_entry,
    restore,
    round_entry,
)
from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.history.merge import Merger
from golf_solitaire.club.history.saved import Changes
from golf_solitaire.club.refusals import malformed, require
from golf_solitaire.club.settings import Choices, Settings, merge_choices
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.player import digest, games, players
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.http.bodies import Body
from golf_solitaire.web.http.errors import Problem, problem
from golf_solitaire.web.http.identity import Visitor
from golf_solitaire.web.limits.uploads import MAX_FAMILIES, QUICK_BYTES, body_of, sync_too_large

router = APIRouter(prefix="/api", tags=["sync"])

# A page of the answer ends after this many games, or this many actions.
_PAGE_GAMES, _PAGE_ACTIONS = 200, 20_000
# Half of such a pair is no JSON to pydantic. Nothing that the server keeps has even a whole one.
_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")
# A choice is dated after the one that it replaces, which may be at the end of the calendar.
_CHOICE = TypeAdapter(tuple[Annotated[int, Field(ge=0, lt=2**53)], Any])


class Family(Body):
    """Every copy of one game or round, as in the export file."""

    id: FamilyId
    rounds: list[RoundEntry] = Field(fail_fast=True)
    games: list[GameEntry] = Field(fail_fast=True)


class SyncRequest(Body):
    model_config = ConfigDict(title="News")  # Its name in the OpenAPI document.

    player: FamilyId | None = Field(
        default=None, description="Whom the device's games belong to, as an earlier answer said"
    )
    cursor: int = Field(default=0, ge=0, lt=2**53)
    wants_marks: bool = Field(default=False, description="Whether to answer with `marks`")
    # Each is checked by itself, so that a bad one does not block the rest.
    families: list[Any] = Field(default=[], description="Each a `Family`")
    settings: dict[str, Any] = Field(
        default={}, description="By name: when it was chosen, and the value"
    )
    drills: list[Any] = Field(
        default=[], max_length=MAX_DRILLS, description="Each a `Drill`. Sent when one has changed"
    )


class Answer(BaseModel):
    site: str = Field(description="Tells this database from any other")
    player: str
    state: Literal["synced", "erased", "stranger", "rewound"] = Field(
        description="Unless synced, nothing was exchanged: the device's player was erased, is not "
        "this one, or is ahead of a database that was restored"
    )
    erased_ago: int | None = Field(default=None, description="In milliseconds, if `erased`")
    hosted: bool = Field(description="Whether the server has many players")
    is_new: bool = Field(description="Whether this player has nothing stored")
    has_recovery_code: bool
    exact_reviews: bool
    cursor: int = 0
    more: bool = Field(default=False, description="Whether another page follows")
    families: list[dict[str, Any]] = Field(
        default=[], description="Changed since the cursor, or unlike what was sent; with `best`"
    )
    refused: dict[str, Problem] = Field(default={}, description="By the id of the family")
    settings: Choices = {}
    drills: list[Drill] = Field(
        default=[], description="All of them, if any was sent or has changed since the cursor"
    )
    marks: dict[str, int] = Field(
        default={}, description="Of each family that was taken or is in the answer, by its id"
    )
    drills_mark: int = Field(default=0, description="Of the `drills` in the answer")
    digest: int = Field(default=0, description="The sum of all the player's marks, modulo 2^48")


_BODY = {"content": {"application/json": {"schema": SyncRequest.model_json_schema()}}}


@router.post("/sync", response_model=Answer, openapi_extra={"requestBody": _BODY})
def sync(request: Request) -> Response:
    """Take a device's changes, and answer with those that it lacks. Repeating it is harmless."""
    answer = _exchange(Visitor(request), body_of(request).read())
    return Response(answer.model_dump_json(), media_type="application/json")


def _exchange(visitor: Visitor, data: bytes) -> Answer:
    try:
        body = SyncRequest.model_validate_json(_SURROGATE.sub(rb"\\ufffd", data))
    except ValidationError as error:
        raise malformed(error.errors()) from None
    if len(body.families) > MAX_FAMILIES:
        raise sync_too_large()
    visitor.enrol()
    answer = _greeting(visitor, body)
    if answer.state != "synced":
        return answer

    sent: list[Family] = []
    for fields in body.families:
        try:
            sent.append(Family.model_validate(fields))
        except ValidationError as error:
            name = fields.get("id") if isinstance(fields, dict) else None
            answer.refused[str(name)[:40]] = problem(malformed(error.errors()))

    take = partial(_take, visitor.site.config.quota_mb, body, sent, answer)
    answer = visitor.do(take, is_slow=len(data) > QUICK_BYTES)
    player = visitor.saved.player
    answer.cursor = answer.cursor if answer.more else player.counter
    answer.settings, answer.digest = player.choices, player.digest
    return answer


def _greeting(visitor: Visitor, body: SyncRequest) -> Answer:
    """Whose games these are, and whether the device agrees."""
    site, player = visitor.site, visitor.saved.player
    answer = Answer(
        site=site.id,
        player=player.epoch,
        state="rewound" if body.cursor > player.counter else "synced",
        hosted=site.config.hosted,
        is_new=player.counter == 0,
        has_recovery_code=player.has_recovery_code,
        exact_reviews=site.config.exact_reviews,
    )
    if body.player != player.epoch:
        answer.state = "stranger"
        with site.database.read() as connection:
            erased_at = players.erased_at(connection, body.player or "")
        if erased_at is not None:
            answer.state, answer.erased_ago = "erased", max(0, site.now() - erased_at)
    return answer


def _take(
    quota_mb: int, body: SyncRequest, sent: list[Family], greeting: Answer, saved: StoredGames
) -> tuple[Answer, Changes]:
    changed, page_end = _page(saved, body.cursor)
    merger = Merger(saved, {*changed, *(family.id for family in sent)})
    held = {name: merger.stored[name] for name in changed if name in merger.stored}
    refused, room = dict(greeting.refused), saved.room(quota_mb)
    seen, known = set[str](), set[str]()
    for family in sent:
        try:
            require(family.id not in seen, "twice")
            seen.add(family.id)
            theirs = _copies(family, merger.stored.get(family.id, []))
            settled, own = merger.weigh(family.id, theirs)
            growth = saved.growth(own)
            require(growth <= room, "quota_full", megabytes=quota_mb)
        except GolfError as error:
            refused[family.id] = problem(error)
            continue
        room -= growth
        merger.take(family.id, own)
        held[family.id] = settled
        # A page of release 2.0 asks for no marks, and ranks the same copies by older rules.
        # If it were corrected every time, it would send them back for ever.
        if not (body.wants_marks or own or len(theirs) == 1):
            theirs = merger.settle(theirs)
        if settled == theirs or set(settled) == set(theirs):
            known.add(family.id)

    changes, drills = merger.changes(), _drills(body.drills)
    choices = merge_choices(saved.choices, _choices(body.settings, saved.choices))
    if choices != saved.choices:
        changes.choices = choices
    take_drills(saved, drills, changes)
    answer = greeting.model_copy()
    answer.more, answer.cursor, answer.refused = page_end is not None, page_end or 0, refused
    answer.families = [_family(name, held[name]) for name in held if name not in known]
    answer.drills = changes.drills or saved.drills(0 if drills else body.cursor)
    if body.wants_marks:
        answer.marks = {name: digest.of_family(copies) for name, copies in held.items()}
        answer.drills_mark = digest.total(digest.marks(drills=answer.drills).values())
    return answer, changes


def _page(saved: StoredGames, cursor: int) -> tuple[list[str], int | None]:
    """The families changed next after the cursor, in order, and the page's end if more follow."""
    if cursor == saved.player.counter:
        return [], None
    with saved.database.read() as connection:
        rows = games.changed_since(connection, saved.player.id, cursor, _PAGE_GAMES)
    families, actions = [], 0
    for number, (family, changed, length) in enumerate(rows, 1):
        families.append(family)
        actions += length
        if number == _PAGE_GAMES or actions >= _PAGE_ACTIONS:
            return families, changed
    return families, None


def _copies(family: Family, stored: list[Copy]) -> list[Copy]:
    trusted = {game.id: game for copy in stored for game in copy.games}
    copies = restore(family.rounds, family.games, trusted)
    require({copy.family for copy in copies} == {family.id}, "wrong_family")
    return copies


def _family(name: str, copies: list[Copy]) -> dict[str, Any]:
    # With the solver's score, so that a device can take a long history without solving it again.
    return {
        "id": name,
        "rounds": [round_entry(copy.round) for copy in copies if copy.round],
        "games": [game_entry(game) | {"best": game.best} for copy in copies for game in copy.games],
    }


def _drills(entries: list[Any]) -> list[Drill]:
    """One that this release cannot read stays on its device, and holds up nothing."""
    drills = []
    for fields in entries:
        with suppress(ValidationError):
            drills.append(Drill.model_validate(fields))
    return drills


def _choices(entries: dict[str, Any], held: Choices) -> Choices:
    """Those that are news. One that this release does not know stays on the device that does."""
    choices: Choices = {}
    for name in entries.keys() & Settings.model_fields.keys():
        with suppress(ValidationError):
            when, value = _CHOICE.validate_python(entries[name])
            if (when, value) != held.get(name):
                Settings.model_validate({name: value})
                choices[name] = when, value
    return choices
