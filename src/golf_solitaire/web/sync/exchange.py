"""Keeps the server's checked copy, and through it the player's devices, up to date."""

from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from golf_solitaire.club.coach.drills import MAX_DRILLS, Drill
from golf_solitaire.club.history.archive import take_drills
from golf_solitaire.club.history.entries import (
    FamilyId,
    GameEntry,
    Moment,
    RoundEntry,
    game_entry,
    restore,
    round_entry,
)
from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.history.merge import merge_family
from golf_solitaire.club.history.saved import Changes
from golf_solitaire.club.refusals import malformed, require
from golf_solitaire.club.settings import Choices, Settings, merge_choices
from golf_solitaire.game.errors import GolfError
from golf_solitaire.store.player import games, players
from golf_solitaire.store.player.saved import StoredGames
from golf_solitaire.web.http.bodies import Body
from golf_solitaire.web.http.errors import Problem, problem
from golf_solitaire.web.http.identity import Visitor
from golf_solitaire.web.limits.uploads import MAX_FAMILIES, QUICK_BYTES, body_of, sync_too_large

router = APIRouter(prefix="/api", tags=["sync"])

# A page of the answer ends after this many games, or this many actions.
_PAGE_GAMES, _PAGE_ACTIONS = 200, 20_000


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
    # Each is checked by itself, so that a bad one does not block the rest.
    families: list[dict[str, Any]] = Field(default=[], description="Each a `Family`")
    settings: dict[str, tuple[Moment, Any]] = Field(
        default={}, max_length=100, description="By name: when it was chosen, and the value"
    )
    drills: list[dict[str, Any]] = Field(
        default=[], max_length=MAX_DRILLS, description="Each a `Drill`. Sent when one has changed"
    )


class Answer(BaseModel):
    site: str = Field(description="Tells this database from any other")
    player: str
    state: Literal["synced", "erased", "stranger", "rewound"] = Field(
        description="Unless synced, nothing was exchanged: the device's player was erased, is not "
        "this one, or is ahead of a database that was restored"
    )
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


class _Taken(NamedTuple):
    to_send: dict[str, list[Copy]]
    page_end: int | None
    refused: dict[str, Problem]
    drills: list[Drill]


_BODY = {"content": {"application/json": {"schema": SyncRequest.model_json_schema()}}}


@router.post("/sync", response_model=Answer, openapi_extra={"requestBody": _BODY})
def sync(request: Request) -> Response:
    """Take a device's changes, and answer with those that it lacks. Repeating it is harmless."""
    answer = _exchange(Visitor(request), body_of(request).read())
    return Response(answer.model_dump_json(), media_type="application/json")


def _exchange(visitor: Visitor, data: bytes) -> Answer:
    try:
        body = SyncRequest.model_validate_json(data)
    except ValidationError as error:
        raise malformed(error.errors()) from None
    if len(body.families) > MAX_FAMILIES:
        raise sync_too_large()
    visitor.enrol()
    player = visitor.saved.player
    answer = Answer(
        site=visitor.site.id,
        player=player.epoch,
        state=_state(visitor, body),
        is_new=player.counter == 0,
        has_recovery_code=player.has_recovery_code,
        exact_reviews=visitor.site.config.exact_reviews,
    )
    if answer.state != "synced":
        return answer

    sent: list[Family] = []
    for fields in body.families:
        try:
            sent.append(Family.model_validate(fields))
        except ValidationError as error:
            answer.refused[str(fields.get("id"))[:40]] = problem(malformed(error.errors()))
    chosen = {name: choice for name, choice in body.settings.items() if _is_valid(name, choice[1])}

    quota = visitor.site.config.quota_mb
    take = partial(_take, quota, sent, chosen, _drills(body.drills), body.cursor)
    to_send, page_end, refused, answer.drills = visitor.do(take, is_slow=len(data) > QUICK_BYTES)
    answer.refused |= refused
    answer.families = [_family(name, copies) for name, copies in to_send.items()]
    answer.more = page_end is not None
    answer.cursor = visitor.saved.player.counter if page_end is None else page_end
    answer.settings = visitor.saved.choices
    return answer


def _state(
    visitor: Visitor, body: SyncRequest
) -> Literal["synced", "erased", "stranger", "rewound"]:
    player = visitor.saved.player
    if body.player == player.epoch:
        return "rewound" if body.cursor > player.counter else "synced"
    with visitor.site.database.read() as connection:
        erased = body.player and players.was_erased(connection, body.player)
    return "erased" if erased else "stranger"


def _take(
    quota_mb: int,
    sent: list[Family],
    chosen: Choices,
    drills: list[Drill],
    cursor: int,
    saved: StoredGames,
) -> tuple[_Taken, Changes]:
    changed, page_end = _page(saved, cursor)
    stored = saved.families({*changed, *(family.id for family in sent)})
    to_send = {name: stored[name] for name in changed if name in stored}
    changes, refused, room, seen = Changes(), {}, saved.room(quota_mb), set[str]()
    for family in sent:
        try:
            require(family.id not in seen, "twice")
            seen.add(family.id)
            ours = stored.get(family.id, [])
            theirs = _copies(family, ours)
            settled, own = merge_family(ours, theirs)
            growth = saved.growth(own)
            require(growth <= room, "quota_full", megabytes=quota_mb)
        except GolfError as error:
            refused[family.id] = problem(error)
            continue
        room -= growth
        changes.add(own)
        to_send.pop(family.id, None)
        if set(settled) != set(theirs):
            to_send[family.id] = settled
    if (choices := merge_choices(saved.choices, chosen)) != saved.choices:
        changes.choices = choices
    take_drills(saved, drills, changes)
    progress = changes.drills or saved.drills(0 if drills else cursor)
    return _Taken(to_send, page_end, refused, progress), changes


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


def _drills(entries: list[dict[str, Any]]) -> list[Drill]:
    """One that this release cannot read stays on its device, and holds up nothing."""
    drills = []
    for fields in entries:
        with suppress(ValidationError):
            drills.append(Drill.model_validate(fields))
    return drills


def _is_valid(name: str, value: object) -> bool:
    """A setting that this release does not know stays on the device that does."""
    try:
        Settings.model_validate({name: value})
    except ValidationError:
        return False
    return True
