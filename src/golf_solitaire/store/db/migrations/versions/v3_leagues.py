"""Leagues, with their members, holes, plays and weeks."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", sa.Text, primary_key=True),
        *_required(name=sa.Text, rules=sa.Text, time_zone=sa.Text, invite=sa.Text),
        sa.Index("leagues_by_invite", "invite", unique=True),
    )
    op.create_table(
        "league_members",
        _key("league_id", "leagues"),
        _key("player_id", "players"),
        *_required(id=sa.Text, nickname=sa.Text, joined_at=sa.BigInteger, seat=sa.Integer),
        sa.Index("league_members_by_player", "player_id"),
    )
    op.create_table(
        "league_holes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("league_id", sa.Text, sa.ForeignKey("leagues.id", ondelete="SET NULL")),
        *_required(day=sa.Date, closes_at=sa.BigInteger),
        *_required(rules=sa.Text, cards=sa.Text, best=sa.Integer),
        sa.Index("league_holes_by_day", "league_id", "day", unique=True),
    )
    op.create_table(
        "league_plays",
        _key("hole_id", "league_holes"),
        _key("player_id", "players"),
        *_required(id=sa.Text, started_at=sa.BigInteger, log=sa.Text),
        *_required(score=sa.Integer, finished=sa.Boolean),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("review_at", sa.BigInteger),
        sa.Column("decisions", sa.Float),
        sa.Index("league_plays_by_player", "player_id", "id", unique=True),
        sa.Index("league_plays_by_due", "due_at"),
        sa.Index("league_plays_by_review", "review_at"),
    )
    op.create_table(
        "league_weeks",
        _key("league_id", "leagues"),
        sa.Column("monday", sa.Date, primary_key=True),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("total", sa.Integer),
        sa.Index("league_weeks_by_due", "due_at"),
    )
    op.create_table(
        "league_winners",
        sa.Column("league_id", sa.Text, primary_key=True),
        sa.Column("monday", sa.Date, primary_key=True),
        _key("player_id", "players"),
        *_required(nickname=sa.Text),
        sa.ForeignKeyConstraint(
            ["league_id", "monday"],
            ["league_weeks.league_id", "league_weeks.monday"],
            ondelete="CASCADE",
        ),
        sa.Index("league_winners_by_player", "player_id"),
    )


def _key(name: str, table: str) -> sa.Column[str]:
    whole = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text, whole, primary_key=True)


def _required(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]
