"""Stored reviews, and the state of the jobs that make them exact."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, cast, delete, select, update

from golf_solitaire.club.coach.findings import Findings
from golf_solitaire.club.play.game import Game, Instant
from golf_solitaire.store.db.database import insert_if_new
from golf_solitaire.store.db.tables import reviews

# A job that has not reported for this many milliseconds is assumed to have died with its server.
JOB_TIMEOUT = 20_000


class Kept(NamedTuple):
    findings: Findings | None  # None until an estimate or an exact review has been made.
    progress: float | None  # From 0 to 1 while a job runs.
    failure: str | None  # The code of why the last job stopped.


def load(connection: Connection, player: str, game: Game, now: Instant) -> Kept:
    """The review and job of the game's current moves. One of other moves is ignored."""
    row = connection.execute(select(reviews).where(*_of(player, game), _is_current(game))).first()
    if row is None:
        return Kept(None, None, None)
    alive = row.job is not None and now - row.heard_at < JOB_TIMEOUT
    failure = "interrupted" if row.job and not alive else row.failure
    findings = row.findings and Findings.model_validate(row.findings)
    return Kept(findings, row.progress if alive else None, failure)


def keep(connection: Connection, player: str, game: Game, findings: Findings) -> None:
    """Store an estimated review, unless these moves have a review already."""
    _add_row(connection, player, game)
    is_empty = *_of(player, game), cast(reviews.c.findings, Text) == "null"
    connection.execute(update(reviews).where(*is_empty).values(findings=findings.model_dump()))


def assign(connection: Connection, player: str, game: Game, job: str | None, now: Instant) -> None:
    """Hand the review to a job, or cancel it with None. Any other job stops at its next report."""
    if job:
        _add_row(connection, player, game)
    fresh = {"job": job, "progress": 0.0, "heard_at": now, "failure": None}
    connection.execute(update(reviews).where(*_of(player, game)).values(fresh))


def report(
    connection: Connection, player: str, game: Game, job: str, values: dict[str, Any]
) -> bool:
    """Store a job's progress or result. Return False if the job was cancelled or replaced."""
    wanted = *_of(player, game), _is_current(game), reviews.c.job == job
    return connection.execute(update(reviews).where(*wanted).values(values)).rowcount == 1


def _add_row(connection: Connection, player: str, game: Game) -> None:
    """Make sure that the game's current moves have a row, in place of any for other moves."""
    connection.execute(delete(reviews).where(*_of(player, game), ~_is_current(game)))
    row = {"player_id": player, "game_id": game.id, "moves": _moves(game), "findings": None}
    connection.execute(insert_if_new(connection, reviews), row)


def _of(player: str, game: Game) -> tuple[ColumnElement[bool], ...]:
    return reviews.c.player_id == player, reviews.c.game_id == game.id


def _is_current(game: Game) -> ColumnElement[bool]:
    return reviews.c.moves == _moves(game)


def _moves(game: Game) -> str:
    return " ".join(game.hole.moves)
