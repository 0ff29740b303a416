"""What GMs have ruled that a character's moves do in a server, every time that they work."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.state.moves import Move
from bot.characters.store.tables import characters
from bot.characters.store.tables import standing_rulings as table
from engine.rulings import Effect

Standing = dict[tuple[int, Move], Effect]
"""The effect of each move, by its character's id."""


async def of(db: AsyncConnection, guild: int | None, among: Collection[int]) -> Standing:
    """Load the rulings on some characters' moves."""
    rows = await db.execute(select(table).where(table.c.guild == guild, table.c.character.in_(among)))
    return {(row.character, Move(row.move, row.dice)): row.effect for row in rows}


async def save(
    db: AsyncConnection, guild: int, character: int, move: Move, effect: Effect, made_in: int, position: int
) -> None:
    """Save the ruling that was made at `position` in the log of the battle `made_in`."""
    row = {"guild": guild, "character": character, "move": move.name, "dice": move.dice, "effect": effect}
    await db.execute(
        table.insert().prefix_with("OR REPLACE").values(**row, made_in=made_in, position=position)
    )


async def withdraw(db: AsyncConnection, guild: int, character: int, move: str) -> None:
    await db.execute(table.delete().filter_by(guild=guild, character=character, move=move))


async def undo(db: AsyncConnection, battle: int, position: int) -> None:
    """Drop the rulings that were made in a battle from this position in its log on."""
    await db.execute(table.delete().where(table.c.made_in == battle, table.c.position >= position))


async def lapse(db: AsyncConnection, character: int, moves: Sequence[Move]) -> None:
    """Drop the rulings on all but the moves that a character has now."""
    edited = tuple_(table.c.move, table.c.dice).not_in([(move.name, move.dice) for move in moves])
    await db.execute(table.delete().where(table.c.character == character, edited))


async def held_about(db: AsyncConnection, user: int) -> list[dict[str, Any]]:
    rows = await db.execute(select(table).join(characters).where(characters.c.user == user))
    return [
        {"server": str(row.guild), "character": row.character, "move": row.move, "effect": row.effect}
        for row in rows
    ]
