"""People's characters, and the last character form of theirs that was refused."""

from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Boolean, Integer, Row, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.state.sheet import Character, Sheet, SheetForm
from bot.characters.store import standing_rulings
from bot.characters.store.readable import as_stored, readable
from bot.characters.store.tables import active_characters, characters, drafts, party
from bot.parsing.lengths import DAY

DRAFTS_KEPT_FOR = DAY

_SHEET = TypeAdapter(Sheet)
_TYPED = TypeAdapter(SheetForm)

_HERE = func.coalesce(bindparam("here", type_=Integer), 0)
# Outside servers, somebody who has made no choice there has the latest one that they made anywhere.
_CHOSEN = (
    select(active_characters.c.character)
    .where(active_characters.c.user == characters.c.user, (active_characters.c.guild == _HERE) | (_HERE == 0))
    .order_by(active_characters.c.guild != 0, active_characters.c.id.desc())
    .limit(1)
    .scalar_subquery()
)
ACTIVE_HERE = func.coalesce(characters.c.id == _CHOSEN, characters.c.active, type_=Boolean)
"""Whether a character is its owner's active one in the server `here`."""
WITH_WOUNDS = select(characters, party.c.wounds, ACTIVE_HERE.label("active_here")).outerjoin(
    party, (party.c.character == characters.c.id) & (party.c.guild == bindparam("here"))
)
"""Characters, with the wounds that they keep in the server `here`."""
_OF_USER = WITH_WOUNDS.where(characters.c.user == bindparam("key")).order_by(characters.c.id)
_ACTIVE = _OF_USER.where(ACTIVE_HERE)


def character_of(row: Row[Any]) -> Character:
    """Parse a row of `WITH_WOUNDS`. Wounds are capped, since the sheet may have been made less tough."""
    sheet = _SHEET.validate_json(row.sheet)
    return Character(row.id, sheet, row.active_here, min(row.wounds, sheet.most_kept) if row.wounds else 0)


async def of_user(db: AsyncConnection, user: int, guild: int | None = None) -> list[Character]:
    return readable(await db.execute(_OF_USER, {"key": user, "here": guild}), character_of)


async def active_in(db: AsyncConnection, user: int, guild: int | None) -> Character | None:
    """Somebody's active character in a server, with the wounds that it keeps there."""
    rows = await db.execute(_ACTIVE, {"key": user, "here": guild})
    return next(iter(readable(rows, character_of)), None)


async def add(db: AsyncConnection, user: int, sheet: Sheet) -> int:
    row = {"user": user, "active": False, "sheet": _SHEET.dump_json(sheet).decode()}
    return (await db.execute(characters.insert(), row)).lastrowid


async def change(db: AsyncConnection, character: int, sheet: Sheet) -> None:
    update = characters.update().where(characters.c.id == character)
    await db.execute(update.values(sheet=_SHEET.dump_json(sheet).decode()))
    await standing_rulings.lapse(db, character, sheet.moves)


async def activate(db: AsyncConnection, user: int, character: int, guild: int | None = None) -> None:
    """Make a character active in a server. One chosen outside servers, or else the first, is the default."""
    row = {"user": user, "guild": guild or 0, "character": character}
    await db.execute(active_characters.insert().prefix_with("OR REPLACE"), row)
    if not (guild and await db.scalar(select(characters.c.id).filter_by(user=user, active=True))):
        await db.execute(characters.update().filter_by(user=user).values(active=characters.c.id == character))


async def delete(db: AsyncConnection, character: int) -> None:
    await db.execute(characters.delete().where(characters.c.id == character))


async def save_draft(db: AsyncConnection, user: int, typed: SheetForm, now: int) -> int:
    row = {"user": user, "at": now, "typed": _TYPED.dump_json(typed).decode()}
    return (await db.execute(drafts.insert().prefix_with("OR REPLACE"), row)).lastrowid


async def draft(db: AsyncConnection, user: int, number: int, now: int) -> SheetForm | None:
    query = select(drafts.c.typed).where(drafts.c.id == number, drafts.c.user == user)
    rows = await db.execute(query.where(drafts.c.at > now - DRAFTS_KEPT_FOR))
    return next(iter(readable(rows, lambda row: _TYPED.validate_json(row.typed))), None)


async def drop_draft(db: AsyncConnection, user: int) -> None:
    await db.execute(drafts.delete().where(drafts.c.user == user))


async def drop_old_drafts(db: AsyncConnection, now: int) -> None:
    await db.execute(drafts.delete().where(drafts.c.at <= now - DRAFTS_KEPT_FOR))


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    saved = await db.execute(_OF_USER, {"key": user, "here": None})
    unsaved = await db.execute(select(drafts).where(drafts.c.user == user))
    chosen = await db.execute(select(active_characters).filter_by(user=user))
    return [
        *({"id": row.id, "active": row.active, "sheet": as_stored(row.sheet)} for row in saved),
        *({"server": str(row.guild), "active_character": row.character} for row in chosen),
        *({"at": row.at, "unsaved_form": as_stored(row.typed)} for row in unsaved),
    ]


async def forget(db: AsyncConnection, user: int) -> None:
    """Delete somebody's characters, choices and draft, and with them their kept wounds and appearances."""
    await db.execute(characters.delete().where(characters.c.user == user))
    await db.execute(active_characters.delete().filter_by(user=user))
    await drop_draft(db, user)
