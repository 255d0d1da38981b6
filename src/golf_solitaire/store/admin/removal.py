"""Removing players: at their wish, at the operator's, and when they have long been gone."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from golf_solitaire.club.play.game import Instant
from golf_solitaire.store.db.database import Database
from golf_solitaire.store.db.tables import drills, erased, games, lists, players, secrets
from golf_solitaire.store.leagues.tables import former_members, members, plays
from golf_solitaire.store.player.players import HAS_CODE, LOCAL

# Few enough players or games that deleting them keeps SQLite's one writer for milliseconds.
_BATCH = 100
_LIGHT_BYTES = 10_000
_IS_HOSTED = players.c.id != LOCAL


def idle(since: Instant) -> ColumnElement[bool]:
    """The condition for players who have changed nothing since then, in games or leagues."""
    joined = exists().where(members.c.player_id == players.c.id, members.c.joined_at >= since)
    played = exists().where(plays.c.player_id == players.c.id, plays.c.started_at >= since)
    return _IS_HOSTED & (players.c.active_at < since) & ~joined & ~played


def erase(database: Database, player: str, now: Instant) -> None:
    """Delete a player, with those whom their devices were before they joined.

    All that stays is a record that tells their other devices to erase their copies.
    """
    this = (players.c.id == player) | ((players.c.left_for == player) & ~HAS_CODE)
    with database.write() as connection:
        found = select(players.c.sync_id).where(this, players.c.sync_id != "").with_for_update()
        for sync_id in connection.scalars(found).all():
            connection.execute(insert(erased), {"sync_id": sync_id, "erased_at": now})
        heavy = _disown(connection, this)
    _clear_out(database, heavy)


def forget(database: Database, condition: ColumnElement[bool]) -> None:
    """Remove players without telling their devices, which may bring their games back."""
    with database.read() as connection:
        found = connection.scalars(select(players.c.id).where(condition)).all()
    for start in range(0, len(found), _BATCH):
        batch = players.c.id.in_(found[start : start + _BATCH])
        # The condition is checked again in an isolated transaction, so that a player who moves at
        # this moment is kept.
        with database.write(isolated=True) as connection:
            heavy = _disown(connection, batch & condition)
        _clear_out(database, heavy)


def forget_visitors(database: Database, last_seen_before: Instant) -> None:
    """Delete players who never played, joined a league or made a recovery code.

    This also finishes any deletion that a crash interrupted.
    """
    is_alive = (games.c.version > 0) | (games.c.started_at >= last_seen_before)
    is_visitor = (
        (players.c.created_at < last_seen_before)
        & _IS_HOSTED
        & ~HAS_CODE
        & ~exists().where(games.c.player_id == players.c.id, is_alive)
    )
    for table in members, former_members, plays, drills, lists:
        is_visitor &= ~exists().where(table.c.player_id == players.c.id)
    forget(database, is_visitor | (players.c.sync_id == ""))


def _disown(connection: Connection, condition: ColumnElement[bool]) -> Sequence[str]:
    """Delete the players who store little, and return the others for `_clear_out`.

    Those lose their secrets and sync id at once, so that nobody can reach them meanwhile.
    """
    is_light = ~_IS_HOSTED | (players.c.weight <= _LIGHT_BYTES)
    connection.execute(delete(players).where(condition, is_light))
    ended = update(players).where(condition).values(sync_id="").returning(players.c.id)
    if heavy := connection.scalars(ended).all():
        connection.execute(delete(secrets).where(secrets.c.player_id.in_(heavy)))
    return heavy


def _clear_out(database: Database, disowned: Sequence[str]) -> None:
    """Delete players' games in small transactions, and then the players."""
    for player in disowned:
        theirs = games.c.player_id == player
        with database.read() as connection:
            ids = connection.scalars(select(games.c.id).where(theirs)).all()
        for start in range(0, len(ids), _BATCH):
            with database.write() as connection:
                batch = games.c.id.in_(ids[start : start + _BATCH])
                connection.execute(delete(games).where(theirs, batch))
        with database.write() as connection:
            connection.execute(delete(players).where(players.c.id == player))
