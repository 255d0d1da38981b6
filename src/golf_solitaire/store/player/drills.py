"""A player's progress with drills: one row, apart from the row that every move rewrites."""

from sqlalchemy import Connection, bindparam, select

from golf_solitaire.club.coach.drills import Drill
from golf_solitaire.store.db.database import upsert
from golf_solitaire.store.db.tables import drills

_SINCE = select(drills.c.progress).where(
    drills.c.player_id == bindparam("player"), drills.c.changed > bindparam("cursor")
)


def load(connection: Connection, player: str, changed_since: int = 0) -> list[Drill]:
    """All of them, or none if they are as they were at that count of the player's changes."""
    progress = connection.scalar(_SINCE, {"player": player, "cursor": changed_since})
    return [Drill.model_construct(**fields) for fields in progress or ()]


def put(connection: Connection, player: str, progress: list[Drill], changed: int) -> None:
    row = {"player_id": player, "changed": changed, "progress": list(map(dict, progress))}
    connection.execute(upsert(connection.dialect.name, drills), row)
