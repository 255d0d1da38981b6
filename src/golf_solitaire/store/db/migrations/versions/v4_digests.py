"""Add digests, the times of erasures and former members, and correct stuck holes that were left."""

import json
import time
from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    # Earlier erasures have no time. Dating them now means that no device keeps anything from
    # before.
    now = str(time.time_ns() // 10**6)
    for table, name, kind, default in (
        ("erased", "erased_at", sa.BigInteger(), now),
        ("players", "digest", sa.BigInteger(), "0"),
        ("games", "closed", sa.Boolean(), sa.false()),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.execute("UPDATE games SET closed = TRUE WHERE status IN ('won', 'resigned')")

    op.create_table(
        "league_former_members",
        sa.Column("id", sa.Text, primary_key=True),
        *(
            sa.Column(name, sa.Text, sa.ForeignKey(whole, ondelete="CASCADE"), nullable=False)
            for name, whole in (("league_id", "leagues.id"), ("player_id", "players.id"))
        ),
        sa.Column("nickname", sa.Text, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sa.Column("left_at", sa.BigInteger, nullable=False),
        sa.Index("league_former_members_by_league", "league_id"),
        sa.Index("league_former_members_by_player", "player_id"),
    )

    connection = op.get_bind()
    for player in connection.scalars(sa.text("SELECT id FROM players")).all():
        _find_stuck_holes(connection, player)
        change = sa.text("UPDATE players SET digest = :digest WHERE id = :player")
        connection.execute(change, {"player": player, "digest": _digest(connection, player)})


def _find_stuck_holes(connection: sa.Connection, player: str) -> None:
    """Restore the status and time of stuck holes, which were stored as resigned once left."""
    query = sa.text(
        "SELECT id, rules, cards, started_at, log FROM games "
        "WHERE player_id = :player AND status = 'resigned'"
    )
    change = sa.text(
        "UPDATE games SET status = 'stuck', acted_at = :at WHERE player_id = :player AND id = :id"
    )
    for game in connection.execute(query, {"player": player}).all():
        entries = (entry.split("@") for entry in game.log.split())
        play = [entry for entry in entries if entry[0] not in ("resign", "review")]
        if _is_stuck(game.cards, game.rules, [action for action, _ in play]):
            at = game.started_at + int(play[-1][1])
            connection.execute(change, {"player": player, "id": game.id, "at": at})


def _is_stuck(cards: str, rules: str, actions: list[str]) -> bool:
    """Replay a log by the rules of this revision, so that no later change of rule affects it."""
    moves, made = list[str](), 0  # The moves past `made` were undone, and can be redone.
    for action in actions:
        name, _, times = action.partition(":")
        if name in ("undo", "redo"):
            made += int(times or 1) * (-1 if name == "undo" else 1)
        elif name == "restart":
            made = 0
        elif name != "hint":
            if moves[made : made + 1] != [name]:
                moves[made:] = [name]
            made += 1

    ranks = ["A23456789TJQK".index(card[0]) for card in cards.split()]
    width, dealt = (7, 35) if len(ranks) == 52 else (9, 63)
    columns = [ranks[column:dealt:width] for column in range(width)]
    top, *stock = ranks[dealt:]
    for move in moves[:made]:
        top = stock.pop(0) if move == "d" else columns[int(move) - 1].pop()
    gaps = {"classic": () if top == 12 else (1,), "queens": (1,), "wrap": (1, 12)}[rules]
    return not stock and not any(abs(column[-1] - top) in gaps for column in columns if column)


def _digest(connection: sa.Connection, player: str) -> int:
    texts = []
    for table, columns in (
        ("games", "id, started_at, cards, log, lines, CAST(aided AS INTEGER), grade"),
        ("rounds", "id, deals, CAST(abandoned AS INTEGER)"),
        ("drills", "CAST(progress AS TEXT)"),
    ):
        query = sa.text(f"SELECT {columns} FROM {table} WHERE player_id = :player")
        rows = connection.execute(query, {"player": player})
        texts += [_drills(*row) if table == "drills" else " ".join(map(str, row)) for row in rows]
    return sum(int(sha256(text.encode()).hexdigest(), 16) for text in texts) % 2**48


def _drills(progress: str) -> str:
    return " ".join("{position} {answered_at} {step}".format(**one) for one in json.loads(progress))
