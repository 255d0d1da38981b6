"""Players, their settings, and the secrets that identify them."""

from hashlib import sha256
from typing import Literal

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from golf_solitaire.club.game import Instant
from golf_solitaire.club.settings import Settings
from golf_solitaire.store.database import Database, insert_if_new
from golf_solitaire.store.tables import games, players, secrets

# The one player of `golf play`, who needs no secret.
LOCAL = "local"

SecretKind = Literal["cookie", "recovery"]

# The player who holds a secret, given its `proof`.
HOLDER = select(secrets.c.player_id).where(
    secrets.c.hash == bindparam("hash"), secrets.c.kind == bindparam("kind")
)

_SWEEP_BATCH = 100


def add(connection: Connection, player: str, now: Instant) -> None:
    row = {"id": player, "created_at": now, "settings": {}}
    connection.execute(insert_if_new(connection, players), row)


def erase(connection: Connection, player: str) -> None:
    connection.execute(delete(players).where(players.c.id == player))


def forget_visitors(database: Database, last_seen_before: Instant) -> None:
    """Delete the players who came, looked and never acted."""
    is_alive = (games.c.version > 0) | (games.c.started_at >= last_seen_before)
    is_visitor = (
        players.c.created_at < last_seen_before,
        players.c.id != LOCAL,
        ~exists().where(games.c.player_id == players.c.id, is_alive),
    )
    with database.read() as connection:
        found = connection.scalars(select(players.c.id).where(*is_visitor)).all()
    # A few at a time, so that moves get their turn; isolated, so that a first move is never lost.
    for start in range(0, len(found), _SWEEP_BATCH):
        batch = players.c.id.in_(found[start : start + _SWEEP_BATCH])
        with database.write(isolated=True) as connection:
            connection.execute(delete(players).where(batch, *is_visitor))


def settings(connection: Connection, player: str, *, lock: bool = False) -> Settings:
    query = select(players.c.settings).where(players.c.id == player)
    stored = connection.scalar(query.with_for_update(key_share=True) if lock else query)
    return Settings.model_validate(stored or {})


def save_settings(connection: Connection, player: str, chosen: Settings) -> None:
    stored = chosen.model_dump(mode="json")
    connection.execute(update(players).where(players.c.id == player).values(settings=stored))


def grant(connection: Connection, player: str, kind: SecretKind, secret: str) -> None:
    """Let `secret` identify the player. A recovery code replaces the one before."""
    if kind == "recovery":
        earlier = secrets.c.player_id == player, secrets.c.kind == kind
        connection.execute(delete(secrets).where(*earlier))
    connection.execute(insert(secrets), proof(kind, secret) | {"player_id": player})


def holder(connection: Connection, kind: SecretKind, secret: str) -> str | None:
    player: str | None = connection.scalar(HOLDER, proof(kind, secret))
    return player


def proof(kind: SecretKind, secret: str) -> dict[str, str]:
    # Secrets are long and random, so a fast hash is enough.
    return {"kind": kind, "hash": sha256(secret.encode(errors="replace")).hexdigest()}
