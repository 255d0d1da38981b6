"""Leagues, their members, and the winners of their weeks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from golf_solitaire.club.leagues import table as league_table
from golf_solitaire.club.leagues.league import League, Member, week_of
from golf_solitaire.club.play.game import Instant
from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.game.rules import Rules
from golf_solitaire.store.db.database import Database
from golf_solitaire.store.leagues import league_plays
from golf_solitaire.store.leagues.tables import former_members, leagues, members, weeks, winners

_MEMBER = "id", "player_id", "nickname", "joined_at"
_HAS_MEMBERS = exists().where(members.c.league_id == leagues.c.id)


class PastWeek(NamedTuple):
    monday: date
    total: int
    winners: list[str]  # Nicknames, without those of erased players.


def load(connection: Connection, league_id: str, *, lock: bool = False) -> League:
    query = select(leagues).where(leagues.c.id == league_id)
    row = connection.execute(query.with_for_update(key_share=True) if lock else query).first()
    if row is None:
        raise RefusedError("no_league")
    seated = select(*members.c[_MEMBER]).filter_by(league_id=league_id).order_by(members.c.seat)
    gone = select(*former_members.c[*_MEMBER, "left_at"]).filter_by(league_id=league_id)
    found = [Member(*one) for one in connection.execute(seated)]
    former = [(Member(*one[:-1]), one.left_at) for one in connection.execute(gone)]
    return League(row.id, row.name, Rules(row.rules), row.time_zone, row.invite, found, former)


@contextmanager
def changing(
    database: Database, league_id: str, now: Instant
) -> Iterator[tuple[Connection, League]]:
    """A transaction that locks the league. Any week that has ended gets its winners first."""
    with database.write() as connection:
        league = load(connection, league_id, lock=True)
        _name_winners(connection, league, now)
        yield connection, league


def end_week(database: Database, league_id: str, now: Instant) -> None:
    """Name the winners of a week that has ended, unless the league has closed meanwhile."""
    with suppress(RefusedError), changing(database, league_id, now):
        pass


def of_player(connection: Connection, player: str) -> Sequence[str]:
    query = select(members.c.league_id).filter_by(player_id=player)
    return connection.scalars(query.order_by(members.c.joined_at, members.c.league_id)).all()


def inviting(connection: Connection, invite: str) -> str | None:
    query = select(leagues.c.id).where(leagues.c.invite == invite, _HAS_MEMBERS)
    found: str | None = connection.scalar(query)
    return found


def add(connection: Connection, league: League) -> None:
    row = {column.name: str(getattr(league, column.name)) for column in leagues.c}
    connection.execute(insert(leagues), row)


def renew(connection: Connection, league: League, invite: str) -> None:
    connection.execute(update(leagues).filter_by(id=league.id).values(invite=invite))


def close(connection: Connection, league: League) -> None:
    connection.execute(delete(leagues).filter_by(id=league.id))


def forget_deserted(database: Database) -> None:
    """Delete the leagues whose last member was erased, and the holes of closed ones."""
    with database.write() as connection:
        connection.execute(delete(leagues).where(~_HAS_MEMBERS))
        league_plays.drop_orphans(connection)


def seat(connection: Connection, league: League, member: Member) -> None:
    last = connection.scalar(select(func.max(members.c.seat)).filter_by(league_id=league.id))
    connection.execute(insert(members), _row_of(league, member) | {"seat": (last or 0) + 1})


def rename(connection: Connection, league: League, member: Member) -> None:
    for table in members, former_members, winners:
        theirs = update(table).filter_by(league_id=league.id, player_id=member.player)
        connection.execute(theirs.values(nickname=member.nickname))


def unseat(connection: Connection, league: League, member: Member, now: Instant) -> None:
    connection.execute(delete(members).filter_by(league_id=league.id, player_id=member.player))
    # They may be in the table of a finished week.
    if league.day_at(member.joined_at) < week_of(league.day_at(now))[0]:
        connection.execute(insert(former_members), _row_of(league, member) | {"left_at": now})
    if len(league.members) == 1:
        close(connection, league)


def awaiting_winners(connection: Connection, now: Instant) -> Sequence[str]:
    return connection.scalars(select(weeks.c.league_id).where(weeks.c.due_at <= now)).all()


def past_weeks(connection: Connection, league: League, most: int) -> list[PastWeek]:
    """The finished weeks that had a winner, the latest first."""
    won = select(weeks.c.monday, weeks.c.total).filter_by(league_id=league.id)
    won = won.where(weeks.c.total.is_not(None)).order_by(weeks.c.monday.desc()).limit(most)
    found = {monday: PastWeek(monday, total, []) for monday, total in connection.execute(won)}
    names = select(winners.c.monday, winners.c.nickname).filter_by(league_id=league.id)
    for monday, nickname in connection.execute(names.where(winners.c.monday.in_(found))):
        found[monday].winners.append(nickname)
    return list(found.values())


def _row_of(league: League, member: Member) -> dict[str, object]:
    return dict(zip(_MEMBER, member, strict=True), league_id=league.id)


def _name_winners(connection: Connection, league: League, now: Instant) -> None:
    ended = select(weeks.c.monday).filter_by(league_id=league.id).where(weeks.c.due_at <= now)
    for monday in connection.scalars(ended).all():
        week, key = week_of(monday), {"league_id": league.id, "monday": monday}
        holes, results = league_plays.of_week(connection, league, week)
        days = league_table.days_played(league, week, results)
        league_plays.disown(connection, league, holes - days)
        best = league_table.winners(league_table.standings(league, week, days, results))
        settled = {"due_at": None, "total": best[0].total if best else None}
        connection.execute(update(weeks).filter_by(**key).values(settled))
        for one in best:
            name = {"player_id": one.member.player, "nickname": one.member.nickname}
            connection.execute(insert(winners), key | name)
