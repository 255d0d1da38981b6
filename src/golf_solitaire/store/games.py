"""Storing and loading whole games."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Connection, Row, Table, bindparam, func, select, update

from golf_solitaire.club.game import Game, Kind, Summary
from golf_solitaire.club.hints import Hint
from golf_solitaire.club.log import Log
from golf_solitaire.club.settings import Terms
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from golf_solitaire.store import players
from golf_solitaire.store.database import insert_if_new
from golf_solitaire.store.prepared import Prepared
from golf_solitaire.store.tables import games

# Rules, decks and scoring, where None stands for any.
AnyTerms: TypeAlias = tuple[Rules | None, int | None, Scoring | None]

# What a game is rebuilt from. Its summary columns are for lists and records.
_WHOLE = games.c[
    *("player_id", "id", "kind", "deal", *Terms._fields, "cards", "started_at", "best", "lines"),
    *("by_number", "day", "utc_offset", "round_id", "hole_number", "log", "hint"),
]
_THIS_GAME = games.c.player_id == bindparam("player"), games.c.id == bindparam("game")
_others = games.alias()
_LAST_RECENCY = select(func.coalesce(func.max(_others.c.recency), 0)).where(
    _others.c.player_id == bindparam("player")
)
# The latest game keeps its number, which spares PostgreSQL new index entries for each move.
_NEXT_RECENCY = _LAST_RECENCY.where(_others.c.id != bindparam("game")).scalar_subquery() + 1
_TOUCH = update(games).where(*_THIS_GAME).values(recency=_NEXT_RECENCY)
_LOAD = Prepared(select(*_WHOLE).where(*_THIS_GAME))
_LOAD_BY_COOKIE = Prepared(
    select(*_WHOLE).where(
        games.c.player_id == players.HOLDER.scalar_subquery(), games.c.id == bindparam("game")
    )
)
_SAVE = Prepared(_TOUCH.where(games.c.version == bindparam("seen_version")))


def load(connection: Connection, player: str, game_id: str) -> Game | None:
    row = _LOAD.first(connection, {"player": player, "game": game_id})
    return _game(row) if row else None


def load_by_cookie(connection: Connection, cookie: str, game_id: str) -> tuple[str, Game] | None:
    """A cookie's holder and their game, in one trip to the database."""
    row = _LOAD_BY_COOKIE.first(connection, players.proof("cookie", cookie) | {"game": game_id})
    return (row.player_id, _game(row)) if row else None


def latest(connection: Connection, player: str) -> Game | None:
    """The game that the player touched last."""
    query = select(*_WHOLE).where(games.c.player_id == player).order_by(games.c.recency.desc())
    row = connection.execute(query.limit(1)).first()
    return _game(row) if row else None


def everything(connection: Connection, player: str) -> Iterator[Game]:
    """One at a time, the least recent first, so that they need not all be in memory."""
    query = select(*_WHOLE).where(games.c.player_id == player).order_by(games.c.recency)
    return map(_game, connection.execute(query).yield_per(200))


def add(connection: Connection, player: str, game: Game) -> None:
    add_all(connection, player, [(game, game.summary)])


def add_all(connection: Connection, player: str, new: Sequence[tuple[Game, Summary]]) -> None:
    """Store games as the most recent, in order. One that is already there stays as it is."""
    last = connection.execute(_LAST_RECENCY, {"player": player}).scalar_one()
    rows = [
        {"player_id": player, "recency": recency, **_fixed(game), **_changing(game, summary)}
        for recency, (game, summary) in enumerate(new, last + 1)
    ]
    if rows:
        connection.execute(insert_if_new(connection, games), rows)


def save(
    connection: Connection, player: str, game: Game, summary: Summary, seen_version: int
) -> bool:
    """Store a game's new state, unless someone else has changed it since `seen_version`."""
    key = {"player": player, "game": game.id, "seen_version": seen_version}
    return _SAVE.rows_changed(connection, key | _changing(game, summary)) == 1


def touch(connection: Connection, player: str, game_id: str) -> None:
    connection.execute(_TOUCH, {"player": player, "game": game_id})


def terms_of(row: Row[*tuple[Any, ...]]) -> Terms:
    return Terms(Rules(row.rules), row.decks, Scoring(row.scoring))


def on_terms(table: Table, terms: AnyTerms) -> list[ColumnElement[bool]]:
    named = zip(Terms._fields, terms, strict=True)
    return [table.c[name] == value for name, value in named if value is not None]


def _fixed(game: Game) -> dict[str, object]:
    return {
        "id": game.id,
        "kind": game.kind.value,
        "deal": str(game.deal),
        "rules": game.terms.rules.value,
        "decks": game.terms.decks,
        "scoring": game.terms.scoring.value,
        "by_number": game.by_number,
        "day": game.day,
        "utc_offset": game.utc_offset,
        "round_id": game.round_id,
        "hole_number": game.hole_number,
        "started_at": game.started_at,
        "best": game.best,
        "cards": " ".join(game.cards),
    }


def _changing(game: Game, summary: Summary) -> dict[str, object]:
    return {
        "log": game.log.text,
        "lines": "\n".join(game.lines),
        "hint": game.hint.model_dump_json() if game.hint else None,
        "version": game.version,
        "acted_at": summary.acted_at,
        "status": summary.status.value,
        "begun": summary.begun,
        "helped": summary.helped,
        "score": summary.score,
        "tally": summary.tally,
        "longest_run": summary.longest_run,
    }


def _game(row: Row[Any]) -> Game:
    return Game(
        id=row.id,
        kind=Kind(row.kind),
        deal=int(row.deal),
        terms=terms_of(row),
        cards=tuple(row.cards.split()),
        started_at=row.started_at,
        best=row.best,
        lines=tuple(row.lines.splitlines()),
        by_number=row.by_number,
        day=row.day,
        utc_offset=row.utc_offset,
        round_id=row.round_id,
        hole_number=row.hole_number,
        log=Log(row.log),
        hint=Hint.model_validate_json(row.hint) if row.hint else None,
    )
