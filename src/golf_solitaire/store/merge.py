"""Storing an import."""

from dataclasses import dataclass

from golf_solitaire.club.archive import Archive
from golf_solitaire.club.merge import plan
from golf_solitaire.store import games, players, rounds
from golf_solitaire.store.database import Database

_BULK = 1000


class OvertakenError(Exception):
    """The player acted on a game while the import was continuing it."""


@dataclass
class Merged:
    """How many of the file's games met each fate."""

    added: int
    updated: int  # the file had played further
    unchanged: int
    diverged: int  # played on differently in both places; the stored game stays


def merge(database: Database, player: str, archive: Archive) -> Merged:
    """All of it or none. The thinking is done first, since on SQLite moves wait for the writing."""
    with database.read() as connection:
        stored_rounds = rounds.everything(connection, player)
        todo = plan(archive, stored_rounds, games.everything(connection, player))
    with database.write() as connection:
        players.save_settings(connection, player, archive.settings)
        rounds.add_all(connection, player, todo.new_rounds)
        for one in todo.abandoned_rounds:
            rounds.abandon(connection, player, one.id)
        for game, summary, version in todo.updated:
            if not games.save(connection, player, game, summary, version):
                raise OvertakenError
        games.add_all(connection, player, todo.added)
        if not database.is_sqlite and len(todo.added) >= _BULK:
            # Until it next counts the table itself, PostgreSQL would scan these for every move.
            connection.exec_driver_sql("ANALYZE (SKIP_LOCKED) games")
    return Merged(len(todo.added), len(todo.updated), todo.unchanged, todo.diverged)
