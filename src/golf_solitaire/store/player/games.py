"""Storing and loading games, whole or as summaries that need no replay."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, select, update

from golf_solitaire.club.fields import gather
from golf_solitaire.club.history.family import Copy, copies_of
from golf_solitaire.club.play.game import Game, Kind, Summary
from golf_solitaire.club.play.hints import Hint
from golf_solitaire.club.play.hole import Status
from golf_solitaire.club.play.log import Log
from golf_solitaire.club.play.rounds import Round
from golf_solitaire.club.settings import Terms
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.scoring import Scoring
from golf_solitaire.store.db.database import rows_for, upsert
from golf_solitaire.store.db.tables import games, rounds

_PLAIN_FIELDS = [name for name in Summary._fields if name != "terms"]
_SUMMARY = [games.c[name] for name in (*Terms._fields, *_PLAIN_FIELDS)]
_WHOLE = select(*_SUMMARY, *games.c["cards", "lines", "by_number", "log", "hint", "aided"]).where(
    games.c.player_id == bindparam("player")
)
_NAMED = _WHOLE.where(games.c.id.in_(bindparam("ids", expanding=True)))
# One statement reads both tables, so that games and rounds agree without a transaction.
_OF_FAMILIES = (
    _WHOLE.add_columns(*(column.label(f"its_{column.name}") for column in rounds.c))
    .outerjoin(
        rounds, (rounds.c.player_id == games.c.player_id) & (rounds.c.id == games.c.round_id)
    )
    .where(games.c.family.in_(bindparam("ids", expanding=True)))
)
_FAMILIES = select(games.c.family).where(
    games.c.player_id == bindparam("player"), games.c.id.in_(bindparam("ids", expanding=True))
)
_THIS_GAME = games.c.player_id == bindparam("player"), games.c.id == bindparam("game")


def load(connection: Connection, player: str, ids: Collection[str]) -> list[Game]:
    return list(map(_game, rows_for(connection, _NAMED, player, ids)))


def latest(connection: Connection, player: str) -> Game | None:
    """The game that the player used most recently."""
    query = _WHOLE.where(games.c.fork_of.is_(None)).order_by(games.c.recency.desc()).limit(1)
    row = connection.execute(query, {"player": player}).first()
    return _game(row) if row else None


def everything(connection: Connection, player: str) -> Iterator[Game]:
    """Yield the games from the least recent on, so that they need not all be in memory."""
    query = _WHOLE.order_by(games.c.recency, games.c.id)
    return map(_game, connection.execute(query, {"player": player}).yield_per(200))


def summaries(
    connection: Connection, player: str, *conditions: ColumnElement[bool]
) -> list[Summary]:
    """The games that meet the conditions, the most recently used first."""
    query = select(*_SUMMARY, games.c.recency).where(games.c.player_id == player, *conditions)
    # Sorted here, since ORDER BY would make SQLite pick the recency index and read all the player's
    # games.
    rows = sorted(connection.execute(query), key=lambda row: -row.recency)
    return list(map(_summary, rows))


def history(connection: Connection, player: str, page: slice, **terms: object) -> list[Summary]:
    """A page of the history, the last played first. A term that is None matches anything."""
    wanted = {name: value for name, value in terms.items() if value}
    query = select(*_SUMMARY).filter_by(player_id=player, listed=True, **wanted)
    query = query.order_by(games.c.acted_at.desc(), games.c.recency.desc())
    return list(map(_summary, connection.execute(query.slice(page.start, page.stop))))


def of_families(connection: Connection, player: str, families: Collection[str]) -> list[Copy]:
    held, their_rounds = [], {}
    for row in rows_for(connection, _OF_FAMILIES, player, families):
        held.append(_game(row))
        if row.round_id and row.round_id not in their_rounds:
            their_rounds[row.round_id] = round_of(row[-len(rounds.c) :])
    return copies_of(their_rounds.values(), held)


def families_holding(connection: Connection, player: str, ids: Collection[str]) -> set[str]:
    """The families of the games and rounds with these ids. A round is found by its first hole."""
    wanted = [*ids, *(f"{one}-1" for one in ids)]
    return {row.family for row in rows_for(connection, _FAMILIES, player, wanted)}


def changed_since(
    connection: Connection, player: str, cursor: int, limit: int
) -> Sequence[Row[str, int, int]]:
    """The family, change number and log length of the next games that changed after a cursor."""
    query = select(games.c.family, games.c.changed, games.c.version).where(
        games.c.player_id == player, games.c.changed > cursor
    )
    return connection.execute(query.order_by(games.c.changed).limit(limit)).all()


def put(connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
    """Insert or replace rows from `row_of`. A recency of 0 keeps the game's stored recency."""
    for keep in (), ("recency",):
        if chosen := [row for row in rows if bool(row["recency"]) != bool(keep)]:
            connection.execute(upsert(connection.dialect.name, games, keep), chosen)


def touch(connection: Connection, player: str, game_id: str, recency: int) -> None:
    statement = update(games).where(*_THIS_GAME).values(recency=recency)
    connection.execute(statement, {"player": player, "game": game_id})


def drop(connection: Connection, player: str, ids: Sequence[str]) -> None:
    if keys := [{"player": player, "game": game_id} for game_id in ids]:
        connection.execute(delete(games).where(*_THIS_GAME), keys)


def _summary(row: Row[*tuple[Any, ...]]) -> Summary:
    """Read a row that begins with the summary's columns."""
    fields: dict[str, Any] = dict(zip(_PLAIN_FIELDS, row[len(Terms._fields) :], strict=False))
    fields["kind"], fields["status"] = Kind(fields["kind"]), Status(fields["status"])
    fields["deal"] = int(fields["deal"]) if fields["deal"] else None
    return Summary(terms=_terms(*row[: len(Terms._fields)]), **fields)


def round_of(row: Sequence[Any]) -> Round:
    """Read the columns of `rounds`, in the table's order."""
    fields = dict(zip(rounds.c.keys(), row, strict=True))
    del fields["player_id"]
    fields["deals"] = tuple(map(int, fields["deals"].split()))
    return Round(terms=_terms(*map(fields.pop, Terms._fields)), **fields)


def row_of(player: str, game: Game, changed: int, recency: int) -> dict[str, object]:
    summary = game.summary
    fields = summary._asdict()
    del fields["terms"]
    return fields | {
        "player_id": player,
        "kind": game.kind.value,
        "deal": str(game.deal or ""),
        **terms_row(game.terms),
        "status": summary.status.value,
        "listed": summary.listed,
        "family": game.family,
        "by_number": game.by_number,
        "aided": game.aided,
        "cards": " ".join(game.cards),
        "log": game.log.text,
        "lines": "\n".join(game.lines),
        "hint": game.hint.model_dump_json() if game.hint else None,
        "version": game.version,
        "changed": changed,
        "recency": recency,
    }


def terms_row(terms: Terms) -> dict[str, object]:
    return {"rules": terms.rules.value, "decks": terms.decks, "scoring": terms.scoring.value}


def _terms(rules: str, decks: int, scoring: str) -> Terms:
    return Terms(Rules(rules), decks, Scoring(scoring))


def _game(row: Row[*tuple[Any, ...]]) -> Game:
    summary = _summary(row)
    cards, lines = tuple(row.cards.split()), tuple(row.lines.splitlines())
    hint = Hint.model_validate_json(row.hint) if row.hint else None
    game = gather(Game, summary, row, cards=cards, lines=lines, log=Log(row.log), hint=hint)
    return game.summed_up(summary)
