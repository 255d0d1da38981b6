"""The leagues' part of the schema.

A sealed hole is stored only here, so that no export, sync, hint or review can reveal it. Every row
with a nickname refers to its player, and so is deleted when the player is erased.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
)

from golf_solitaire.store.db.tables import metadata


def _part_of(name: str, table: str, primary_key: bool = False) -> Column[str]:
    whole = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Text, whole, primary_key=primary_key, nullable=False)


leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("time_zone", Text, nullable=False),
    Column("invite", Text, nullable=False),
    Index("leagues_by_invite", "invite", unique=True),
)

members = Table(
    "league_members",
    metadata,
    _part_of("league_id", "leagues", primary_key=True),
    _part_of("player_id", "players", primary_key=True),
    Column("id", Text, nullable=False),
    Column("nickname", Text, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
    # The order of joining. `joined_at` cannot give that, since a clock can be set back.
    Column("seat", Integer, nullable=False),
    Index("league_members_by_player", "player_id"),
)

# Members who have left. They still appear in the tables of the weeks that they completed.
former_members = Table(
    "league_former_members",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("league_id", "leagues"),
    _part_of("player_id", "players"),
    Column("nickname", Text, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
    Column("left_at", BigInteger, nullable=False),
    Index("league_former_members_by_league", "league_id"),
    Index("league_former_members_by_player", "player_id"),
)

# A hole outlives a closed league until its plays are in their players' histories.
holes = Table(
    "league_holes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("league_id", Text, ForeignKey("leagues.id", ondelete="SET NULL")),
    Column("day", Date, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("rules", Text, nullable=False),
    Column("cards", Text, nullable=False),
    Column("best", Integer, nullable=False),
    Index("league_holes_by_day", "league_id", "day", unique=True),
)

# A play stays when its member leaves, so that coming back gives no second try.
plays = Table(
    "league_plays",
    metadata,
    _part_of("hole_id", "league_holes", primary_key=True),
    _part_of("player_id", "players", primary_key=True),
    Column("id", Text, nullable=False),  # The game's id.
    Column("started_at", BigInteger, nullable=False),
    Column("log", Text, nullable=False),
    Column("score", Integer, nullable=False),
    # Whether it ended before its day did.
    Column("finished", Boolean, nullable=False),
    # When it is to join its player's history. Null once it has.
    Column("due_at", BigInteger),
    # When it is due for a review, which fills in `decisions`. Null once that is done.
    Column("review_at", BigInteger),
    Column("decisions", Float),
    Index("league_plays_by_player", "player_id", "id", unique=True),
    Index("league_plays_by_due", "due_at"),
    Index("league_plays_by_review", "review_at"),
)

weeks = Table(
    "league_weeks",
    metadata,
    _part_of("league_id", "leagues", primary_key=True),
    Column("monday", Date, primary_key=True),
    # When its winners are to be named. Null once they are.
    Column("due_at", BigInteger),
    Column("total", Integer),  # The winning total.
    Index("league_weeks_by_due", "due_at"),
)

winners = Table(
    "league_winners",
    metadata,
    Column("league_id", Text, primary_key=True),
    Column("monday", Date, primary_key=True),
    _part_of("player_id", "players", primary_key=True),
    Column("nickname", Text, nullable=False),
    ForeignKeyConstraint(
        ["league_id", "monday"],
        ["league_weeks.league_id", "league_weeks.monday"],
        ondelete="CASCADE",
    ),
    Index("league_winners_by_player", "player_id"),
)
