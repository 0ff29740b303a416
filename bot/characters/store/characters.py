"""People's characters, and the last character form of theirs that was refused."""

import json
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Boolean, Column, Index, Integer, Row, Table, Text, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.state.sheet import Character, Sheet, SheetForm
from bot.parsing.lengths import DAY
from bot.store.tables import metadata

DRAFTS_KEPT_FOR = DAY

characters = Table(
    "characters",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("user", Integer, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("sheet", Text, nullable=False),
    Index("characters_by_user", "user"),
    sqlite_autoincrement=True,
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

_SHEET = TypeAdapter(Sheet)
_TYPED = TypeAdapter(SheetForm)
_OF_USER = select(characters).where(characters.c.user == bindparam("key")).order_by(characters.c.id)
_ACTIVE = _OF_USER.where(characters.c.active)


def _character(row: Row[Any]) -> Character:
    return Character(row.id, _SHEET.validate_json(row.sheet), row.active)


async def of_user(db: AsyncConnection, user: int) -> list[Character]:
    return [_character(row) for row in await db.execute(_OF_USER, {"key": user})]


async def active(db: AsyncConnection, user: int) -> Sheet | None:
    row = (await db.execute(_ACTIVE, {"key": user})).first()
    return _character(row).sheet if row else None


async def add(db: AsyncConnection, user: int, sheet: Sheet) -> int:
    row = {"user": user, "active": False, "sheet": _SHEET.dump_json(sheet).decode()}
    added: int = (await db.execute(characters.insert().returning(characters.c.id), row)).scalar_one()
    return added


async def change(db: AsyncConnection, character: int, sheet: Sheet) -> None:
    update = characters.update().where(characters.c.id == character)
    await db.execute(update.values(sheet=_SHEET.dump_json(sheet).decode()))


async def activate(db: AsyncConnection, user: int, character: int) -> None:
    update = characters.update().where(characters.c.user == user)
    await db.execute(update.values(active=characters.c.id == character))


async def delete(db: AsyncConnection, character: int) -> None:
    await db.execute(characters.delete().where(characters.c.id == character))


async def save_draft(db: AsyncConnection, user: int, typed: SheetForm, now: int) -> int:
    row = {"user": user, "at": now, "typed": _TYPED.dump_json(typed).decode()}
    insert = drafts.insert().prefix_with("OR REPLACE").returning(drafts.c.id)
    saved: int = (await db.execute(insert, row)).scalar_one()
    return saved


async def draft(db: AsyncConnection, user: int, number: int, now: int) -> SheetForm | None:
    query = select(drafts.c.typed).where(drafts.c.id == number, drafts.c.user == user)
    typed = await db.scalar(query.where(drafts.c.at > now - DRAFTS_KEPT_FOR))
    return _TYPED.validate_json(typed) if typed else None


async def drop_draft(db: AsyncConnection, user: int) -> None:
    await db.execute(drafts.delete().where(drafts.c.user == user))


async def drop_old_drafts(db: AsyncConnection, now: int) -> None:
    await db.execute(drafts.delete().where(drafts.c.at <= now - DRAFTS_KEPT_FOR))


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    saved = await db.execute(_OF_USER, {"key": user})
    unsaved = await db.execute(select(drafts).where(drafts.c.user == user))
    return [
        *({"active": row.active, "sheet": json.loads(row.sheet)} for row in saved),
        *({"at": row.at, "unsaved_form": json.loads(row.typed)} for row in unsaved),
    ]


async def forget(db: AsyncConnection, user: int) -> None:
    await db.execute(characters.delete().where(characters.c.user == user))
    await drop_draft(db, user)
