"""The player's settings and identity."""

import secrets
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from golf_solitaire.club.history.saved import Changes
from golf_solitaire.club.refusals import RefusedError, require
from golf_solitaire.club.settings import Settings, choose
from golf_solitaire.store.admin import removal
from golf_solitaire.store.player import games, players
from golf_solitaire.web.http import identity
from golf_solitaire.web.http.bodies import Body
from golf_solitaire.web.http.visitor import TheVisitor, Visitor
from golf_solitaire.web.limits.admission import LimitedRoute
from golf_solitaire.web.play.games import shown
from golf_solitaire.web.play.views import GameView

router = APIRouter(prefix="/api", tags=["player"], route_class=LimitedRoute)

# No letters that look like digits. Twenty of these make 100 bits.
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


class Player(BaseModel):
    settings: Settings
    game: GameView | None = Field(description="The game touched last")
    hosted: bool = Field(description="Whether the server has many players")
    has_recovery_code: bool


class CodeOwner(BaseModel):
    is_you: bool = Field(description="Whether the code is the asker's own")
    player: str = Field(description="Its owner, as `player` in a sync")


class Recovery(Body):
    code: Annotated[str, Field(max_length=100)]


@router.get("/player")
def read_player(visitor: TheVisitor) -> Player:
    site = visitor.site
    with site.database.read() as connection:
        game = games.latest(connection, visitor.player)
    return Player(
        settings=visitor.settings,
        game=shown(visitor, game) if game else None,
        hosted=site.config.hosted,
        has_recovery_code=visitor.saved.player.has_recovery_code,
    )


@router.delete("/player", status_code=204)
def erase_player(visitor: TheVisitor) -> None:
    """Erase every game, round, review and setting, for good."""
    removal.erase(visitor.site.database, visitor.player, visitor.site.now())
    identity.sign_out(visitor.request)


@router.get("/settings")
def read_settings(visitor: TheVisitor) -> Settings:
    return visitor.settings


@router.patch("/settings")
def change_settings(visitor: TheVisitor, body: Settings) -> Settings:
    """Change the settings given, and keep the rest."""
    values, now = body.model_dump(mode="json", exclude_unset=True), visitor.site.now()
    visitor.do(lambda saved: (None, Changes(choices=choose(saved.choices, values, now))))
    return visitor.settings


@router.post("/recovery-code")
def make_recovery_code(visitor: TheVisitor) -> Recovery:
    """A code that brings this player to another device. It replaces any earlier code."""
    require(visitor.site.config.hosted, "one_player")
    visitor.enrol()
    groups = ["".join(secrets.choice(_CODE_ALPHABET) for _ in range(4)) for _ in range(5)]
    with visitor.site.database.write() as connection:
        players.grant(connection, visitor.player, "recovery", "".join(groups))
    return Recovery(code="-".join(groups))


@router.post("/recover/check")
def check_code(visitor: TheVisitor, body: Recovery) -> CodeOwner:
    """Say whose code this is, without using it. A wrong code is refused as by `/recover`."""
    owner = _owner(visitor, body)
    return CodeOwner(is_you=owner.id == visitor.player, player=owner.sync_id)


def _owner(visitor: Visitor, body: Recovery) -> players.Player:
    require(visitor.site.config.hosted, "one_player")
    with visitor.site.database.read() as connection:
        player = players.by_secret(connection, "recovery", body.code)
    if player is None:
        raise RefusedError("wrong_code")
    return player


@router.post("/recover")
def recover(visitor: TheVisitor, body: Recovery) -> Player:
    """Become the player whose code this is."""
    before, visitor.saved.player = visitor.saved.player, _owner(visitor, body)
    with visitor.site.database.write() as connection:
        players.leave(connection, before, visitor.player)
        identity.sign_in(visitor.request, connection, visitor.player)
    return read_player(visitor)
