"""The characters who have played in each server, and the wounds that they keep there."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, literal, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.state.sheet import Character, Member
from bot.characters.store.characters import ACTIVE_HERE, WITH_WOUNDS, character_of
from bot.characters.store.readable import readable
from bot.characters.store.tables import active_characters, appearances, characters, party
from bot.store.tables import battles, seats


@dataclass(frozen=True)
class Appearance:
    """A character as one fighter in one battle. The table says what the fields are."""

    id: int
    fighter: int
    character: int
    brought: int
    added: int
    settled: bool
    gms: str
    follows: int | None
    unkept: int


async def members(db: AsyncConnection, guild: int, only: int | None = None) -> list[Member]:
    """The characters who have played in a server, oldest first. With `only`, just that one."""
    query = WITH_WOUNDS.where(party.c.guild == guild).order_by(characters.c.id)
    rows = await db.execute(query if only is None else query.where(characters.c.id == only), {"here": guild})
    return readable(rows, lambda row: Member(character_of(row), row.user))


async def players_characters(db: AsyncConnection, guild: int) -> list[tuple[Member, bool]]:
    """The characters of all who play in a server, each with whether it is listed or active there."""
    chosen = select(active_characters.c.user).filter_by(guild=guild)
    listed = select(characters.c.user).join(party).where(party.c.guild == guild)
    query = WITH_WOUNDS.where(characters.c.user.in_(chosen.union(listed))).order_by(characters.c.id)
    rows = await db.execute(query, {"here": guild})
    return readable(
        rows, lambda row: (Member(character_of(row), row.user), row.active_here or row.wounds is not None)
    )


async def note_played(
    db: AsyncConnection, guild: int | None, user: int, character: int | None = None
) -> None:
    """Record that somebody's character, by default the active one, has played in this server."""
    if guild:
        which = characters.c.id == character if character else ACTIVE_HERE.params(here=guild)
        own = select(literal(guild), characters.c.id, literal(0)).where(characters.c.user == user, which)
        await db.execute(party.insert().prefix_with("OR IGNORE").from_select([*party.c], own))


async def set_wounds(db: AsyncConnection, guild: int, character: int, wounds: int) -> None:
    new = insert(party).values(guild=guild, character=character, wounds=wounds)
    await db.execute(new.on_conflict_do_update(party.primary_key, set_={"wounds": wounds}))


async def remove(db: AsyncConnection, guild: int, character: int) -> None:
    await db.execute(party.delete().filter_by(guild=guild, character=character))


async def led_by(db: AsyncConnection, guild: int, user: int) -> set[int]:
    """The characters who joined a battle here while this person was its GM, as they still are."""
    query = select(appearances.c.character, appearances.c.gms, seats.c.seat).where(
        appearances.c.guild == guild, appearances.c.battle == seats.c.battle, seats.c.user == user, seats.c.gm
    )
    return {character for character, gms, seat in await db.execute(query) if str(seat) in gms.split()}


async def note_appearance(
    db: AsyncConnection,
    guild: int,
    battle: int,
    fighter: int,
    character: Character,
    brought: int,
    gms: list[int],
) -> None:
    """Record that a character has joined a battle under the seats `gms`, with `brought` kept wounds."""
    await set_wounds(db, guild, character.id, character.wounds)
    row = {"guild": guild, "battle": battle, "fighter": fighter, "character": character.id}
    under = " ".join(map(str, gms))
    if not (await db.execute(appearances.update().filter_by(**row).values(gms=under))).rowcount:
        await db.execute(
            appearances.insert().values(**row, gms=under, brought=brought, added=0, settled=False)
        )


async def note_brought_back(
    db: AsyncConnection, guild: int, last: Appearance, battle: int, fighter: int
) -> None:
    """Record that a character goes on from its `last` battle. That puts it under no GM."""
    row = {"guild": guild, "battle": battle, "fighter": fighter, "character": last.character}
    await db.execute(
        appearances.insert().values(**row, follows=last.follows or last.id, brought=0, added=0, settled=False)
    )


async def appearances_in(db: AsyncConnection, battle: int) -> list[Appearance]:
    return await _appearances(db, appearances.c.battle == battle)


async def unkept_before(db: AsyncConnection, appearance: Appearance) -> list[Appearance]:
    """The earlier appearances whose wounds were brought into this one, and could still be kept."""
    return await _appearances(
        db,
        appearances.c.character == appearance.character,
        func.coalesce(appearances.c.follows, appearances.c.id) == appearance.follows,
        appearances.c.id < appearance.id,
        appearances.c.unkept != 0,
        ~appearances.c.settled,
    )


async def _appearances(db: AsyncConnection, *where: ColumnElement[bool]) -> list[Appearance]:
    columns = (appearances.c[name] for name in Appearance.__dataclass_fields__)
    return [
        Appearance(*row)
        for row in await db.execute(select(*columns).where(*where).order_by(appearances.c.id))
    ]


async def battles_going(db: AsyncConnection, guild: int, among: Iterable[int]) -> list[int]:
    """The server's lobbies and battles under way that any of these characters is in."""
    own = select(appearances.c.battle).where(appearances.c.guild == guild, appearances.c.character.in_(among))
    return list(await db.scalars(select(battles.c.id).where(battles.c.id.in_(own), battles.c.active)))


async def last_language(db: AsyncConnection, user: int) -> str | None:
    """The language that somebody had in their latest battle."""
    language: str | None = await db.scalar(
        select(seats.c.language).filter_by(user=user).order_by(seats.c.battle.desc()).limit(1)
    )
    return language


async def note_over(db: AsyncConnection, battle: int, *, over: bool) -> None:
    """Record that a battle has ended, or that its end has been undone."""
    latest = await db.scalar(select(func.max(appearances.c.id))) if over else None
    await db.execute(appearances.update().filter_by(battle=battle).values(over_after=latest, settled=False))


async def note_wounds(db: AsyncConnection, appearance: int, **counts: int) -> None:
    """Set any of an appearance's `brought`, `added` and `unkept`."""
    await db.execute(appearances.update().filter_by(id=appearance).values(**counts))


async def settle(db: AsyncConnection, guild: int, character: int, *, before: int | None = None) -> None:
    """Stop ended battles changing a character's wounds: all, or those that ended `before` an appearance."""
    ended = appearances.c.over_after
    own = appearances.update().filter_by(guild=guild, character=character)
    await db.execute(own.where(ended.is_not(None) if before is None else ended < before).values(settled=True))


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    own = select(characters.c.id).where(characters.c.user == user)
    fought = (await db.execute(select(appearances).where(appearances.c.character.in_(own)))).all()
    return [
        {
            "server": str(row.guild),
            "character": row.character,
            "wounds": row.wounds,
            "battles": [
                {"battle": one.battle, "wounds_brought": one.brought, "wounds_added": one.added}
                for one in fought
                if (one.guild, one.character) == (row.guild, row.character)
            ],
        }
        for row in await db.execute(select(party).where(party.c.character.in_(own)))
    ]
