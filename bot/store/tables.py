"""The tables for battles. Times are UTC seconds. A change here needs a migration."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text, text

metadata = MetaData()

battles = Table(
    "battles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild", Integer, nullable=False),
    Column("channel", Integer, nullable=False),
    # Copied from the snapshot, so that they can be searched.
    Column("open", Boolean, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("wake", Integer),
    Column("secret", LargeBinary),
    Column("posted", Text, nullable=False),
    Column("snapshot", Text, nullable=False),
    Index("battles_by_channel", "channel", "open"),
    Index("battles_by_guild", "guild", "active"),
    Index("battles_by_wake", "wake", sqlite_where=text("wake IS NOT NULL")),
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    Column("battle", ForeignKey("battles.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user", Integer, nullable=False),
    Column("gm", Boolean, nullable=False),
    Column("language", Text, nullable=False),
    Column("dm_channel", Integer),
    Index("seats_by_user", "user", "battle", unique=True),
)

log = Table(
    "log",
    metadata,
    Column("battle", ForeignKey("battles.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("at", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("step", Text, nullable=False),
    Column("before", Text, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("battle", Integer, nullable=False),  # No foreign key, or a lost battle's GM could not be told.
    # A channel's id, or a user's for a DM.
    Column("destination", Integer, nullable=False),
    Column("dm", Boolean, nullable=False),
    # The message's body.
    Column("letter", Text, nullable=False),
    Column("nonce", Text, nullable=False),
    Column("lines_sent", Integer, nullable=False),
    Column("guild", Integer),  # Only for a message that belongs to no battle.
    Column("wake", Integer),  # It is held until then.
    Index("outbox_by_wake", "wake", sqlite_where=text("wake IS NOT NULL")),
    Index("outbox_by_destination", "destination", "dm"),
    Index("outbox_by_battle", "battle"),
    sqlite_autoincrement=True,
)

# What has been done about each battle whose snapshot or settings cannot be parsed.
damage = Table(
    "damage",
    metadata,
    Column("battle", Integer, primary_key=True, autoincrement=False),
    Column("what", Text, primary_key=True),
)

# The latest time that the bot has seen, to notice a clock that is set back.
clock = Table("clock", metadata, Column("seen", Integer, nullable=False))

servers = Table(
    "servers",
    metadata,
    Column("guild", Integer, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False),
)

# The servers that the bot has been a member of, as which application, and when it found itself removed.
memberships = Table(
    "memberships",
    metadata,
    Column("guild", Integer, primary_key=True, autoincrement=False),
    Column("application", Integer, nullable=False),
    Column("removed", Integer),
)

synced_commands = Table(
    "synced_commands",
    metadata,
    Column("application", Integer, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)
