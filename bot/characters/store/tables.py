"""The tables for characters. A change here needs a migration."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text

from bot.store.tables import metadata

characters = Table(
    "characters",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("user", Integer, nullable=False),
    Column("active", Boolean, nullable=False),  # Wherever `active_characters` says nothing.
    Column("sheet", Text, nullable=False),
    Index("characters_by_user", "user"),
    sqlite_autoincrement=True,
)

active_characters = Table(
    "active_characters",
    metadata,
    Column("id", Integer, primary_key=True),  # The latest choice has the highest.
    Column("user", Integer, nullable=False),
    Column("guild", Integer, nullable=False),  # 0 outside servers.
    Column("character", Integer, nullable=False),  # It outlives the character, so that none takes its place.
    Index("active_characters_by_user", "user", "guild", unique=True),
)

drafts = Table(
    "sheet_drafts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("user", Integer, nullable=False),
    Column("at", Integer, nullable=False),
    Column("typed", Text, nullable=False),
    Index("sheet_drafts_by_user", "user", unique=True),
    sqlite_autoincrement=True,
)

party = Table(
    "party",
    metadata,
    Column("guild", Integer, primary_key=True, autoincrement=False),
    Column("character", ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column("wounds", Integer, nullable=False),
    Index("party_by_character", "character"),
)

standing_rulings = Table(
    "standing_rulings",
    metadata,
    Column("character", ForeignKey("characters.id", ondelete="CASCADE"), primary_key=True),
    Column("guild", Integer, primary_key=True, autoincrement=False),
    Column("move", Text, primary_key=True),
    Column("dice", Text, nullable=False),
    Column("effect", Text, nullable=False),
    # The battle and the place in its log where the ruling was made, so that an undo can take it back.
    Column("made_in", Integer, nullable=False),
    Column("position", Integer, nullable=False),
)

appearances = Table(
    "appearances",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild", Integer, nullable=False),
    Column("battle", ForeignKey("battles.id", ondelete="CASCADE"), nullable=False),
    Column("fighter", Integer, nullable=False),
    Column("character", ForeignKey("characters.id", ondelete="CASCADE"), nullable=False),
    # The kept wounds that the character had on joining, and what keeping this battle's has added to them.
    Column("brought", Integer, nullable=False),
    Column("added", Integer, nullable=False),
    # The newest id in this table when the battle ended, which tells later battles from simultaneous ones.
    Column("over_after", Integer),
    # The wounds have been set since the battle ended, so it has no more say in them.
    Column("settled", Boolean, nullable=False),
    # The seats of the GMs whom the owner put the character under, with spaces between them.
    Column("gms", Text, nullable=False, server_default=""),
    # With from:last, the first appearance in the unbroken run of battles that this one goes on from.
    Column("follows", Integer),
    # The wounds from this battle that were brought into the next, and are not on the sheet yet.
    Column("unkept", Integer, nullable=False, server_default="0"),
    Index("appearances_by_battle", "battle"),
    Index("appearances_by_character", "character"),
    sqlite_autoincrement=True,
)
