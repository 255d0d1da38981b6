"""The sync route, which merges a device's changes and sends back what the device lacks.

`docs/architecture.md` has a worked example.
"""

import re
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, SkipValidation, TypeAdapter, ValidationError

from golf_solitaire.club.coach.drills import MAX_DRILLS, Drill
from golf_solitaire.club.history.archive import take_drills, take_lists
from golf_solitaire.club.history.entries import (
    FamilyId,
    GameEntry,
    RoundEntry,
    game_entry,
    restore,
    round_entry,
)
from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.history.lists import Lists
from golf_solitaire.club.history.merge import Merger
from golf_solitaire.club.history.saved import Changes
from golf_solitaire.club.refusals import RefusedError, malformed, require
from golf_solitaire.club.settings import Choices, Settings, merge_choices
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.player import checksums, games, players
from golf_solitaire.store.player.quota import weight
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.http.bodies import Body
from golf_solitaire.web.http.errors import Problem, problem
from golf_solitaire.web.http.visitor import Visitor
from golf_solitaire.web.limits import uploads
from golf_solitaire.web.limits.admission import LimitedRoute, Limits

MAX_FAMILIES, MAX_KILOBYTES = 100, 2048
# A page of the answer ends after this many games, or this many actions.
_PAGE_GAMES, _PAGE_ACTIONS = 200, 20_000
# Pydantic rejects a whole body for one unpaired surrogate escape, so those are replaced. The group
# matches what must stay: an escaped backslash, or a pair.
_SURROGATE = re.compile(rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)
# A setting's time and value. The time may be past the last valid date, since a choice is always
# dated after the one that it replaces.
_CHOICE = TypeAdapter(tuple[Annotated[int, Field(ge=0, lt=2**53)], Any])
_LISTS = TypeAdapter[Lists](Lists)


class Family(Body):
    """Every copy of one game or round, as in the export file."""

    id: FamilyId
    rounds: list[RoundEntry] = Field(fail_fast=True)
    games: list[GameEntry] = Field(fail_fast=True)


class SolvedGame(GameEntry):
    best: int = Field(description="The solver's score, so that a device need not solve it again")


class SolvedFamily(Family):
    games: list[SolvedGame]  # type: ignore[assignment]


class SyncRequest(BaseModel):
    """Unknown fields are ignored, since an installed page may be of any release."""

    player: FamilyId | None = Field(
        default=None, description="The owner of the device's games, from an earlier answer"
    )
    cursor: int = Field(default=0, ge=0, lt=2**53)
    # Each item is validated separately, so that a bad one does not block the rest.
    families: list[SkipValidation[Family]] = []
    settings: dict[str, Any] = Field(
        default={}, description="The time and value of each chosen setting, by name"
    )
    drills: list[SkipValidation[Drill]] = Field(
        default=[], max_length=MAX_DRILLS, description="All of them, when one has changed"
    )
    lists: SkipValidation[Lists] = Field(default={}, description="The kinds that have changed")
    lists_version: int = Field(default=0, description="From the last answer")


class Answer(BaseModel):
    site: str = Field(description="A random id of this database")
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
    families: list[SolvedFamily] = Field(
        default=[], description="Those changed since the cursor, or unlike what was sent"
    )
    refused: dict[str, Problem] = Field(default={}, description="By the family's id, or `_lists`")
    settings: Choices = {}
    drills: list[Drill] = Field(
        default=[], description="All of them, if any was sent or has changed since the cursor"
    )
    lists: SkipValidation[Lists] | None = Field(
        default=None, description="All of them, if the request's `lists_version` was out of date"
    )
    lists_version: int = 0
    marks: dict[str, int] = Field(
        default={}, description="The checksum of each family that was accepted or is in the answer"
    )
    drills_mark: int = Field(default=0, description="The checksum of the `drills` in the answer")
    digest: int = Field(default=0, description="The sum of the player's checksums, modulo 2^48")


router = APIRouter(prefix="/api", tags=["sync"], route_class=LimitedRoute)


# The body is declared for the OpenAPI document alone. FastAPI would parse it on the event loop.
@router.post("/sync", response_model=Answer)
@Limits(upload=lambda _: (MAX_KILOBYTES * 1024, _too_large()), is_sync=True)
def sync(request: Request, _body: SyncRequest | None = None) -> Response:
    """Take a device's changes, and answer with those that it lacks. Repeating it is harmless."""
    answer = _exchange(Visitor(request), request.state.body.read())
    # The answer's families are plain dictionaries, which pydantic would warn of.
    return Response(answer.model_dump_json(warnings=False), media_type="application/json")


def _too_large() -> RefusedError:
    return RefusedError("sync_too_large", families=MAX_FAMILIES, kilobytes=MAX_KILOBYTES)


def _exchange(visitor: Visitor, data: bytes) -> Answer:
    try:
        body = SyncRequest.model_validate_json(_SURROGATE.sub(lambda m: m[1] or rb"\ufffd", data))
    except ValidationError as error:
        raise malformed(error.errors()) from None
    if len(body.families) > MAX_FAMILIES:
        raise _too_large()
    visitor.enrol(offer_first=True)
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
    answer = visitor.do(take, is_slow=len(data) > uploads.QUICK_BYTES)
    player = visitor.saved.player
    answer.cursor = answer.cursor if answer.more else player.counter
    answer.settings, answer.digest = player.choices, player.digest
    answer.lists_version = player.lists_version
    return answer


def _greeting(visitor: Visitor, body: SyncRequest) -> Answer:
    """An answer with no data yet, whose `state` says whether the exchange can go ahead."""
    site, player = visitor.site, visitor.saved.player
    answer = Answer(
        site=site.id,
        player=player.sync_id,
        state="rewound" if body.cursor > player.counter else "synced",
        hosted=site.config.hosted,
        is_new=player.counter == 0,
        has_recovery_code=player.has_recovery_code,
        exact_reviews=site.config.exact_reviews,
    )
    if body.player != player.sync_id:
        answer.state = "stranger"
        with site.database.read() as connection:
            erased_at = players.erased_at(connection, body.player or "")
        if erased_at is not None:
            answer.state, answer.erased_ago = "erased", max(0, site.now() - erased_at)
    return answer


def _take(
    quota_mb: int, body: SyncRequest, sent: list[Family], greeting: Answer, saved: StoredGames
) -> tuple[Answer, Changes]:
    """Merge what the device sent, and fill in the answer. This may run in the pool."""
    changed, page_end = _page(saved, body.cursor)
    merger = Merger(saved, {*changed, *(family.id for family in sent)})
    held = {name: merger.stored[name] for name in changed if name in merger.stored}
    refused, room = dict(greeting.refused), saved.room(quota_mb)
    seen, up_to_date = set[str](), set[str]()
    for family in sent:
        try:
            require(family.id not in seen, "twice")
            seen.add(family.id)
            ours = merger.stored.get(family.id, [])
            theirs = _copies(family, ours)
            settled, own = merger.preview(family.id, theirs)
            growth = _weight(settled) - _weight(ours)
            require(growth <= room, "quota_full", megabytes=quota_mb)
        except GolfError as error:
            refused[family.id] = problem(error)
            continue
        room -= growth
        merger.take(family.id, own)
        held[family.id] = settled
        if settled == theirs or set(settled) == set(theirs):
            up_to_date.add(family.id)

    changes, drills = merger.changes(), _drills(body.drills)
    choices = merge_choices(saved.choices, _choices(body.settings, saved.choices))
    if choices != saved.choices:
        changes.choices = choices
    take_drills(saved, drills, changes)
    take_lists(saved, _lists(body.lists), changes)
    if changes.lists and saved.growth(Changes(lists=changes.lists)) > room:
        changes.lists = {}
        refused["_lists"] = problem(RefusedError("quota_full", megabytes=quota_mb))
    answer = greeting.model_copy()
    answer.more, answer.cursor, answer.refused = page_end is not None, page_end or 0, refused
    answer.families = [_family(name, held[name]) for name in held if name not in up_to_date]
    answer.drills = changes.drills or saved.drills(0 if drills else body.cursor)
    if body.lists_version != saved.player.lists_version:
        answer.lists = changes.lists or saved.lists()
    answer.marks = {name: checksums.of_family(copies) for name, copies in held.items()}
    answer.drills_mark = checksums.total(drills=answer.drills)
    return answer, changes


def _page(saved: StoredGames, cursor: int) -> tuple[list[str], int | None]:
    """The next families that changed after the cursor, and the next cursor if more follow."""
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


def _weight(copies: list[Copy]) -> int:
    return sum(weight(game) for copy in copies for game in copy.games)


def _family(name: str, copies: list[Copy]) -> Any:
    """A `SolvedFamily` as a dictionary, without the fields that have their defaults."""
    return {
        "id": name,
        "rounds": [round_entry(copy.round) for copy in copies if copy.round],
        "games": [game_entry(game) | {"best": game.best} for copy in copies for game in copy.games],
    }


def _drills(entries: list[Any]) -> list[Drill]:
    """The valid drills. An invalid one is skipped, and so stays on its device."""
    drills = []
    for fields in entries:
        with suppress(ValidationError):
            drills.append(Drill.model_validate(fields))
    return drills


def _lists(entries: Any) -> Lists:
    """The valid lists. An invalid one is skipped, and so stays on its device."""
    lists: Lists = {}
    for kind in entries if isinstance(entries, dict) else ():
        with suppress(ValidationError):
            lists |= _LISTS.validate_python({kind: entries[kind]})
    return lists


def _choices(entries: dict[str, Any], held: Choices) -> Choices:
    """The valid settings that differ from the stored ones. The rest are skipped."""
    choices: Choices = {}
    for name in entries.keys() & Settings.model_fields.keys():
        with suppress(ValidationError):
            when, value = _CHOICE.validate_python(entries[name])
            if (when, value) != held.get(name):
                Settings.model_validate({name: value})
                choices[name] = when, value
    return choices
