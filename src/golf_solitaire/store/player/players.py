"""Players, their settings, and the secrets that identify them."""

from hashlib import sha256
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, exists, select, update

from golf_solitaire.club.play.game import Instant
from golf_solitaire.club.settings import Choices
from golf_solitaire.store.db.database import insert_if_new
from golf_solitaire.store.db.tables import erased, players, secrets, site

# The one player of `golf play`, who needs no secret.
LOCAL = "local"

SecretKind = Literal["cookie", "recovery"]

_MISREADINGS = str.maketrans("OIL", "011")
HAS_CODE = exists().where(secrets.c.player_id == players.c.id, secrets.c.kind == "recovery")
_PLAYER = select(
    *players.c["id", "counter", "digest", "weight", "settings", "chosen_at", "lists_version"],
    players.c.sync_id.label("sync_id"),
    HAS_CODE.label("has_code"),
)
_proofs = secrets.alias()
_BY_ID = _PLAYER.where(players.c.id == bindparam("player"))
_BY_SECRET = _PLAYER.join(_proofs).where(
    _proofs.c.hash == bindparam("hash"), _proofs.c.kind == bindparam("kind")
)
_UNCHANGED = update(players).where(
    players.c.id == bindparam("player"),
    players.c.sync_id == bindparam("seen_sync_id"),
    players.c.counter == bindparam("seen_counter"),
)


class Player(NamedTuple):
    id: str
    # The id by which devices know the player, or "" if the player is not stored. It is separate
    # from `id` because the local player gets a new one after being erased.
    sync_id: str
    # The number of the latest change to their data. It is the cursor of a sync.
    counter: int
    digest: int
    weight: int
    choices: Choices
    has_recovery_code: bool
    lists_version: int = 0


def load(connection: Connection, player: str) -> Player:
    """A player who is not stored comes back blank, so that reading creates no row."""
    row = connection.execute(_BY_ID, {"player": player}).first()
    return _player(row) if row else blank(player)


def blank(player: str) -> Player:
    return Player(player, "", 0, 0, 0, {}, False)


def by_secret(connection: Connection, kind: SecretKind, secret: str) -> Player | None:
    """The player whom this cookie or recovery code identifies."""
    row = connection.execute(_BY_SECRET, _proof(kind, secret)).first()
    return _player(row) if row else None


def add(connection: Connection, player: str, sync_id: str, now: Instant) -> None:
    blanks = {"counter": 0, "digest": 0, "weight": 0, "settings": {}, "chosen_at": {}}
    row = {"id": player, "sync_id": sync_id, "created_at": now, "active_at": now, **blanks}
    connection.execute(insert_if_new(connection, players), row)


def advance(connection: Connection, before: Player, after: Player, now: Instant) -> bool:
    """Store `after`. Return False instead if the row has changed since `before` was read."""
    values: dict[str, object] = {
        "counter": after.counter,
        "digest": after.digest,
        "weight": after.weight,
        "lists_version": after.lists_version,
        "active_at": now,
    }
    if after.choices != before.choices:
        values["settings"] = {name: value for name, (_, value) in after.choices.items()}
        values["chosen_at"] = {name: when for name, (when, _) in after.choices.items()}
    seen = {"player": before.id, "seen_sync_id": before.sync_id, "seen_counter": before.counter}
    return connection.execute(_UNCHANGED, seen | values).rowcount == 1


def erased_at(connection: Connection, sync_id: str) -> Instant | None:
    found: Instant | None = connection.scalar(select(erased.c.erased_at).filter_by(sync_id=sync_id))
    return found


def site_id(connection: Connection) -> str:
    """A random id by which a device notices another database at the same address."""
    found: str = connection.execute(select(site.c.id)).scalar_one()
    return found


def lock(connection: Connection, player: str) -> None:
    """Lock the player's row by writing to it, so that their other writes and the sweep wait."""
    this = players.c.id == player
    connection.execute(update(players).where(this).values(counter=players.c.counter + 1))


def grant(connection: Connection, player: str, kind: SecretKind, secret: str) -> None:
    """Let `secret` identify the player. A recovery code replaces the one before."""
    if kind == "recovery":
        lock(connection, player)
        earlier = secrets.c.player_id == player, secrets.c.kind == kind
        connection.execute(delete(secrets).where(*earlier))
    row = _proof(kind, secret) | {"player_id": player}
    connection.execute(insert_if_new(connection, secrets), row)


def leave(connection: Connection, player: Player, successor: str) -> None:
    """Note that a device has become another player, so that erasing reaches what it left behind.

    A player with a recovery code may have other devices, and so stays independent.
    """
    if not player.has_recovery_code:
        left = (players.c.id == player.id) | (players.c.left_for == player.id)
        connection.execute(update(players).where(left).values(left_for=successor))


def _proof(kind: SecretKind, secret: str) -> dict[str, str]:
    if kind == "recovery":  # Forgive case, separators, and letters that look like digits.
        secret = "".join(filter(str.isalnum, secret)).upper().translate(_MISREADINGS)
    # Secrets are long and random, so a fast hash is enough.
    return {"kind": kind, "hash": sha256(secret.encode(errors="replace")).hexdigest()}


def _player(row: Row[*tuple[Any, ...]]) -> Player:
    choices = {name: (when, row.settings[name]) for name, when in row.chosen_at.items()}
    totals = row.counter, row.digest, row.weight
    return Player(row.id, row.sync_id, *totals, choices, bool(row.has_code), row.lists_version)
