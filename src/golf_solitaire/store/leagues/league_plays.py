"""A league's holes, and each member's one play of them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Update, bindparam, delete, exists, insert, select, update

from golf_solitaire.club.history.family import Copy
from golf_solitaire.club.history.merge import merge
from golf_solitaire.club.leagues import hole as league_hole
from golf_solitaire.club.leagues.hole import SealedHole
from golf_solitaire.club.leagues.league import League, week_of
from golf_solitaire.club.leagues.table import Result
from golf_solitaire.club.play.game import Game, Instant
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.refusals import RefusedError
from golf_solitaire.game.rules import Rules
from golf_solitaire.store.db.database import Database, insert_if_new
from golf_solitaire.store.leagues.tables import holes, members, plays, weeks
from golf_solitaire.store.player import players
from golf_solitaire.store.player.saved import StoredGames

_PLAYS = select(
    holes,
    plays.c.id.label("game_id"),
    *plays.c["player_id", "started_at", "log", "finished", "decisions", "review_at"],
).join_from(plays, holes)
_SEALED = _PLAYS.add_columns(
    exists()
    .where(members.c.league_id == holes.c.league_id, members.c.player_id == plays.c.player_id)
    .label("is_member")
).where(
    plays.c.player_id == bindparam("player"),
    plays.c.id == bindparam("game"),
    plays.c.due_at.is_not(None),
)


class Play(NamedTuple):
    player: str
    hole: SealedHole
    game: Game
    finished: bool
    decisions: float | None


def hole_on(connection: Connection, league: League, day: date) -> SealedHole | None:
    row = connection.execute(select(holes).filter_by(league_id=league.id, day=day)).first()
    return _hole(row) if row else None


def add_hole(connection: Connection, league: League, hole: SealedHole) -> None:
    texts = {"league_id": league.id, "rules": hole.rules.value, "cards": " ".join(hole.cards)}
    connection.execute(insert(holes), hole._asdict() | texts)
    monday, *_, sunday = week_of(hole.day)
    week = {"league_id": league.id, "monday": monday, "due_at": league.end_of(sunday)}
    connection.execute(insert_if_new(connection, weeks), week)


def play_of(connection: Connection, player: str, hole: SealedHole) -> Play | None:
    row = connection.execute(
        _PLAYS.where(holes.c.id == hole.id, plays.c.player_id == player)
    ).first()
    return _play(row) if row else None


def begin(connection: Connection, player: str, hole: SealedHole, game: Game) -> None:
    key = {"hole_id": hole.id, "player_id": player}
    times = {"started_at": game.started_at, "due_at": hole.closes_at, "review_at": hole.closes_at}
    connection.execute(insert(plays), key | times | _progress(game))


def sealed(connection: Connection, player: str, game_id: str, now: Instant) -> Play | None:
    """The play with this id, unless it has been copied to the player's history.

    Someone who has left the league is refused until the hole's day closes.
    """
    row = connection.execute(_SEALED, {"player": player, "game": game_id}).first()
    if row and not row.is_member and now < row.closes_at:
        raise RefusedError("no_league", reason="left" if row.league_id else "closed")
    return _play(row) if row else None


def advance(connection: Connection, play: Play, game: Game, now: Instant) -> bool:
    """Store the game's new log. Return False instead if the play has changed since it was read."""
    values = _progress(game)
    if values["finished"] and not play.finished:
        values["review_at"] = now
    return connection.execute(_unchanged(play).values(values)).rowcount == 1


def of_hole(connection: Connection, hole: SealedHole) -> list[Play]:
    return [_play(row) for row in connection.execute(_PLAYS.where(holes.c.id == hole.id))]


def of_week(
    connection: Connection, league: League, week: Sequence[date], player: str | None = None
) -> tuple[set[date], list[Result]]:
    """The days that have a hole, and everyone's results or one player's."""
    in_week = holes.c.league_id == league.id, holes.c.day.between(week[0], week[-1])
    query = select(plays.c.player_id, holes.c.day, *plays.c["score", "finished", "decisions"])
    query = query.join_from(holes, plays).where(*in_week)
    rows = connection.execute(query.where(plays.c.player_id == player) if player else query)
    results = [Result(*row) for row in rows]
    return set(connection.scalars(select(holes.c.day).where(*in_week))), results


def disown(connection: Connection, league: League, days: set[date]) -> None:
    """Take these days' holes out of the league. Their plays still join their players' histories."""
    theirs = update(holes).where(holes.c.league_id == league.id, holes.c.day.in_(days))
    connection.execute(theirs.values(league_id=None))


def hand_over(database: Database, now: Instant, player: str | None = None) -> None:
    """Copy the plays whose day has closed into their players' histories.

    Each step can be repeated, so a server that is killed, or two that race, do no harm.
    """
    due = _PLAYS.where(plays.c.due_at <= now)
    with database.read() as connection:
        rows = connection.execute(due if player is None else due.where(plays.c.player_id == player))
        found = [_play(row) for row in rows]
    for play in found:
        game = league_hole.closed(play.game)
        # The play is closed before it is copied, so that a last-moment move is in both copies or in
        # neither.
        with database.write() as connection:
            if not connection.execute(_unchanged(play).values(log=game.log.text)).rowcount:
                continue
            saved = StoredGames(database, players.load(connection, play.player))
        _, changes = merge(saved, [Copy(None, (game,))])
        # Nothing is touched, so that the game that the player is now in stays their latest.
        if saved.store(replace(changes, touched=[]), now):
            with database.write() as connection:
                connection.execute(_this(play).values(due_at=None))


def claim_review(database: Database, now: Instant, until: Instant) -> Play | None:
    """Claim the next play that needs a review, so that no other server takes it before `until`."""
    waiting = _PLAYS.where(plays.c.review_at <= now, holes.c.league_id.is_not(None))
    waiting = waiting.order_by(plays.c.review_at).limit(1)
    while True:
        with database.read() as connection:
            row = connection.execute(waiting).first()
        if row is None:
            return None
        play = _play(row)
        with database.write() as connection:
            claim = _unchanged(play).filter_by(review_at=row.review_at).values(review_at=until)
            if connection.execute(claim).rowcount:
                return play


def keep_decisions(connection: Connection, play: Play, strokes: float | None) -> None:
    connection.execute(_this(play).values(decisions=strokes, review_at=None))


def drop_orphans(connection: Connection) -> None:
    """Delete the holes of closed leagues, once all their plays are in players' histories."""
    is_awaited = exists().where(plays.c.hole_id == holes.c.id, plays.c.due_at.is_not(None))
    connection.execute(delete(holes).where(holes.c.league_id.is_(None), ~is_awaited))


def _this(play: Play) -> Update:
    return update(plays).filter_by(hole_id=play.hole.id, player_id=play.player)


def _unchanged(play: Play) -> Update:
    return _this(play).filter_by(log=play.game.log.text)


def _progress(game: Game) -> dict[str, object]:
    return {
        "id": game.id,
        "log": game.log.text,
        "score": game.hole.position.score,
        "finished": league_hole.is_finished(game),
    }


def _hole(row: Row[*tuple[Any, ...]]) -> SealedHole:
    cards = tuple(row.cards.split())
    return SealedHole(row.id, row.day, row.closes_at, Rules(row.rules), cards, row.best)


def _play(row: Row[*tuple[Any, ...]]) -> Play:
    hole = _hole(row)
    game = replace(hole.tee_off(row.game_id, row.started_at), log=Log(row.log))
    return Play(row.player_id, hole, game, row.finished, row.decisions)
