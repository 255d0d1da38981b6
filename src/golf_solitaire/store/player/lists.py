"""A player's lists, as one document in a row of its own, which most syncs never read."""

import json

from sqlalchemy import Connection, select

from golf_solitaire.club.history.lists import Lists
from golf_solitaire.store.db.database import upsert
from golf_solitaire.store.db.tables import lists


def load(connection: Connection, player: str) -> Lists:
    text = connection.scalar(select(lists.c.document).filter_by(player_id=player))
    found: Lists = json.loads(text or "{}")
    return found


def put(connection: Connection, player: str, document: Lists) -> None:
    row = {"player_id": player, "document": json.dumps(document)}
    connection.execute(upsert(connection.dialect.name, lists), row)
