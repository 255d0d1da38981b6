"""Kept reviews, and the state of the jobs that make them exact."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from golf_solitaire.club.coach.findings import Findings
from golf_solitaire.club.play.game import Game, Instant
from golf_solitaire.store.db.database import insert_if_new
from golf_solitaire.store.db.tables import reviews

# A job that has been silent for this many milliseconds died with its server.
SILENCE = 20_000


class Kept(NamedTuple):
    findings: Findings
    progress: float | None  # of a living job
    failure: str | None  # a code, or in the first release a sentence


def load(connection: Connection, player: str, game: Game, now: Instant) -> Kept | None:
    """The review of the game's moves as they are now."""
    row = connection.execute(select(reviews).where(*_of(player, game), _is_current(game))).first()
    if row is None:
        return None
    alive = row.job is not None and now - row.heard_at < SILENCE
    failure = "interrupted" if row.job and not alive else row.failure
    return Kept(Findings.model_validate(row.findings), row.progress if alive else None, failure)


def keep(connection: Connection, player: str, game: Game, findings: Findings) -> None:
    """Store a first review, in place of any that is about other moves."""
    connection.execute(delete(reviews).where(*_of(player, game), ~_is_current(game)))
    row = {"player_id": player, "game_id": game.id, "moves": _moves(game)}
    connection.execute(
        insert_if_new(connection, reviews), row | {"findings": findings.model_dump()}
    )


def assign(connection: Connection, player: str, game: Game, job: str | None, now: Instant) -> None:
    """Hand the review to a job, or to none. Any other job stops at its next report."""
    fresh = {"job": job, "progress": 0.0, "heard_at": now, "failure": None}
    connection.execute(update(reviews).where(*_of(player, game)).values(fresh))


def report(connection: Connection, player: str, game: Game, job: str, news: dict[str, Any]) -> bool:
    """Store a job's news. False if the job is no longer wanted."""
    wanted = *_of(player, game), _is_current(game), reviews.c.job == job
    return connection.execute(update(reviews).where(*wanted).values(news)).rowcount == 1


def _of(player: str, game: Game) -> tuple[ColumnElement[bool], ...]:
    return reviews.c.player_id == player, reviews.c.game_id == game.id


def _is_current(game: Game) -> ColumnElement[bool]:
    return reviews.c.moves == _moves(game)


def _moves(game: Game) -> str:
    return " ".join(game.hole.moves)
