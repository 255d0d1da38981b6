"""The schema. Every change to it needs a migration.

Times are milliseconds since 1970 in UTC. Deal numbers are text, since they outgrow a SQL integer.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _owner(primary_key: bool = True) -> Column[str]:
    player = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", Text, player, primary_key=primary_key, nullable=False)


# One row, whose random id tells this database from any other.
site = Table("site", metadata, Column("id", Text, primary_key=True))

# Erased players, so that their devices can be told to erase their copies.
erased = Table(
    "erased",
    metadata,
    Column("epoch", Text, key="sync_id", primary_key=True),
    Column("erased_at", BigInteger, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    # The id by which devices know the player. It is empty while a player is being deleted.
    Column("epoch", Text, key="sync_id", nullable=False),
    # The number of the last change to the player's data: the time, or if that is not greater, the
    # previous number plus one.
    Column("counter", BigInteger, nullable=False),
    # The sum of the checksums of all their data. See `store.player.checksums`.
    Column("digest", BigInteger, nullable=False),
    # The bytes that their games and lists count against the quota.
    Column("weight", BigInteger, nullable=False),
    # When their data last changed.
    Column("active_at", BigInteger, nullable=False),
    # Each chosen setting's value, and when it was chosen, by the setting's name.
    Column("settings", JSON, nullable=False),
    Column("chosen_at", JSON, nullable=False),
    # The number of the last change to their lists.
    Column("lists_version", BigInteger, nullable=False, server_default="0"),
    # The player whom this one's only device became with a recovery code. They are erased together.
    Column("left_for", Text),
    Index("players_by_left_for", "left_for"),
)

# What proves who a player is: a cookie for each device, and at most one recovery code.
secrets = Table(
    "secrets",
    metadata,
    Column("hash", Text, primary_key=True),
    _owner(primary_key=False),
    Column("kind", Text, nullable=False),
    Index("secrets_by_player", "player_id"),
)

rounds = Table(
    "rounds",
    metadata,
    _owner(),
    Column("id", Text, primary_key=True),
    Column("rules", Text, nullable=False),
    Column("decks", Integer, nullable=False),
    Column("scoring", Text, nullable=False),
    Column("winnable_only", Boolean, nullable=False),
    Column("deals", Text, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("abandoned", Boolean, nullable=False),
    Column("fork_of", Text),
    Column("grade", Text),
)

# Ids are unique per player, so two players on one site can import the same file.
games = Table(
    "games",
    metadata,
    _owner(),
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("deal", Text, nullable=False),  # empty for cards with no number
    Column("rules", Text, nullable=False),
    Column("decks", Integer, nullable=False),
    Column("scoring", Text, nullable=False),
    Column("by_number", Boolean, nullable=False),
    Column("day", Date),
    Column("utc_offset", Integer, nullable=False),
    Column("round_id", Text),
    Column("hole_number", Integer),
    Column("started_at", BigInteger, nullable=False),
    Column("best", Integer, nullable=False),
    Column("aided", Boolean, nullable=False),
    Column("fork_of", Text),
    Column("grade", Text),
    # The change numbers of when the player last used the game, and of when it last changed.
    Column("recency", BigInteger, nullable=False),
    Column("changed", BigInteger, nullable=False),
    # The columns from here to `longest_run` are a cache of what replaying the log gives.
    Column("version", Integer, nullable=False),
    Column("acted_at", BigInteger, nullable=False),
    Column("exposed_at", BigInteger),
    Column("family", Text, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("begun", Boolean, nullable=False),
    Column("helped", Boolean, nullable=False),
    Column("score", Integer, nullable=False),
    Column("tally", Integer, nullable=False),
    Column("longest_run", Integer, nullable=False),
    Column("cards", Text, nullable=False),
    Column("lines", Text, nullable=False),
    Column("hint", Text),
    Column("log", Text, nullable=False),
    Index("games_by_recency", "player_id", "recency"),
    Index("games_by_family", "player_id", "family"),
    Index("games_by_change", "player_id", "changed"),
    Index("games_by_deal", "player_id", "deal"),
)

lists = Table("lists", metadata, _owner(), Column("document", Text, nullable=False))

drills = Table(
    "drills",
    metadata,
    _owner(),
    # The change number of the last write.
    Column("changed", BigInteger, nullable=False),
    Column("progress", JSON, nullable=False),
)

# A game's latest review. It is valid while the game's moves equal `moves`.
reviews = Table(
    "reviews",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("moves", Text, nullable=False),
    # A JSON null until there are some, if an exact review was the first to be asked for.
    Column("findings", JSON, nullable=False),
    # The exact review under way. It is here so that any worker can report or cancel it.
    Column("job", Text),
    Column("progress", Float),
    Column("heard_at", BigInteger),
    Column("failure", Text),  # A code for why the last job stopped.
    ForeignKeyConstraint(
        ["player_id", "game_id"], ["games.player_id", "games.id"], ondelete="CASCADE"
    ),
)
