"""A player's progress with drills. It has its own row, since every move rewrites the player's."""

from sqlalchemy import Connection, bindparam, select

from golf_solitaire.club.coach.drills import Drill
from golf_solitaire.store.db.database import upsert
from golf_solitaire.store.db.tables import drills

_SINCE = select(drills.c.progress).where(
    drills.c.player_id == bindparam("player"), drills.c.changed > bindparam("cursor")
)


def load(connection: Connection, player: str, changed_since: int = 0) -> list[Drill]:
    """All the drills, or an empty list if none has changed since that change number."""
    progress = connection.scalar(_SINCE, {"player": player, "cursor": changed_since})
    return [Drill.model_construct(**fields) for fields in progress or ()]


def put(connection: Connection, player: str, progress: list[Drill], changed: int) -> None:
    row = {"player_id": player, "changed": changed, "progress": list(map(dict, progress))}
    connection.execute(upsert(connection.dialect.name, drills), row)
