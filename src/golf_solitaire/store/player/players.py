"""Players, their settings, and the secrets that identify them."""

from hashlib import sha256
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, exists, insert, select, update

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
    *players.c["id", "epoch", "counter", "digest", "weight", "settings", "chosen_at"],
    HAS_CODE.label("has_code"),
)
_proofs = secrets.alias()
_BY_ID = _PLAYER.where(players.c.id == bindparam("player"))
_BY_SECRET = _PLAYER.join(_proofs).where(
    _proofs.c.hash == bindparam("hash"), _proofs.c.kind == bindparam("kind")
)
_UNCHANGED = update(players).where(
    players.c.id == bindparam("player"),
    players.c.epoch == bindparam("seen_epoch"),
    players.c.counter == bindparam("seen_counter"),
)


class Player(NamedTuple):
    id: str
    # Names this life of the player to their devices. Erasing ends it. Empty if there is no row.
    epoch: str
    # Rises with every change to their data.
    counter: int
    digest: int
    weight: int
    choices: Choices
    has_recovery_code: bool


def load(connection: Connection, player: str) -> Player:
    """One who is not stored owns nothing, and can read that without leaving a row behind."""
    row = connection.execute(_BY_ID, {"player": player}).first()
    return _player(row) if row else blank(player)


def blank(player: str) -> Player:
    return Player(player, "", 0, 0, 0, {}, False)


def holder(connection: Connection, kind: SecretKind, secret: str) -> Player | None:
    row = connection.execute(_BY_SECRET, _proof(kind, secret)).first()
    return _player(row) if row else None


def add(connection: Connection, player: str, epoch: str, now: Instant) -> None:
    blanks = {"counter": 0, "digest": 0, "weight": 0, "settings": {}, "chosen_at": {}}
    row = {"id": player, "epoch": epoch, "created_at": now, "active_at": now, **blanks}
    connection.execute(insert_if_new(connection, players), row)


def advance(connection: Connection, before: Player, after: Player, now: Instant) -> bool:
    """Store the new counter and choices, unless someone else has since `before` was read."""
    values: dict[str, object] = {
        "counter": after.counter,
        "digest": after.digest,
        "weight": after.weight,
        "active_at": now,
    }
    if after.choices != before.choices:
        values["settings"] = {name: value for name, (_, value) in after.choices.items()}
        values["chosen_at"] = {name: when for name, (when, _) in after.choices.items()}
    seen = {"player": before.id, "seen_epoch": before.epoch, "seen_counter": before.counter}
    return connection.execute(_UNCHANGED, seen | values).rowcount == 1


def erased_at(connection: Connection, epoch: str) -> Instant | None:
    found: Instant | None = connection.scalar(select(erased.c.erased_at).filter_by(epoch=epoch))
    return found


def site_id(connection: Connection) -> str:
    """Tells this database from any other that a device may meet at the same address."""
    found: str = connection.execute(select(site.c.id)).scalar_one()
    return found


def hold(connection: Connection, player: str) -> None:
    """Write the player's row, so that their other requests and the sweep wait their turn."""
    this = players.c.id == player
    connection.execute(update(players).where(this).values(counter=players.c.counter + 1))


def grant(connection: Connection, player: str, kind: SecretKind, secret: str) -> None:
    """Let `secret` identify the player. A recovery code replaces the one before."""
    if kind == "recovery":
        hold(connection, player)
        earlier = secrets.c.player_id == player, secrets.c.kind == kind
        connection.execute(delete(secrets).where(*earlier))
    connection.execute(insert(secrets), _proof(kind, secret) | {"player_id": player})


def _proof(kind: SecretKind, secret: str) -> dict[str, str]:
    if kind == "recovery":  # as a person types it
        secret = "".join(filter(str.isalnum, secret)).upper().translate(_MISREADINGS)
    # Secrets are long and random, so a fast hash is enough.
    return {"kind": kind, "hash": sha256(secret.encode(errors="replace")).hexdigest()}


def _player(row: Row[*tuple[Any, ...]]) -> Player:
    choices = {name: (when, row.settings[name]) for name, when in row.chosen_at.items()}
    return Player(
        row.id, row.epoch, row.counter, row.digest, row.weight, choices, bool(row.has_code)
    )
