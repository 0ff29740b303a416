"""Wounds that last: from a sheet into a battle, and back when the GM or the server wants.

Keeping adds what the battle did, so it can be repeated or taken back, and two battles at once both count.
"""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.state.saved import SavedBattle
from bot.characters.state.ready_made_characters import names_of
from bot.characters.state.sheet import Character
from bot.characters.store import characters, party
from bot.parsing import names
from engine.battle import Battle
from engine.fighter import Fighter

_ALL = 100
"""More wounds than anybody can stand with. A fighter who is out gains this many, up to their limit."""


@dataclass(frozen=True)
class Kept:
    """A character after a battle. With `left_alone`, their wounds were set since and are not changed."""

    character: Character
    left_alone: bool = False


async def follow(db: AsyncConnection, change: Change, before: Battle, enrolled: int) -> None:
    """Keep sheets in step after an action, before which the battle was `before` with `enrolled` fighters."""
    if not change.saved.guild or change.snapshot.duel:
        return
    saved, snapshot, battle = change.saved, change.snapshot, change.battle
    await _note_appearances(db, saved, change.consenting)
    brought_back = [
        n for n, plan in snapshot.plans.items() if n > enrolled and not (plan.npc or plan.consented)
    ]
    if brought_back and change.who:
        led = await party.led_by(db, saved.guild, change.who.user)
        await _note_appearances(db, saved, brought_back, among=led)
    if battle.winner and not before.winner:
        await _end(db, saved)
    elif before.winner and not battle.winner:
        await _take_back(db, saved)
    elif battle.winner and battle.fighters != before.fighters and snapshot.keeping == "kept":
        await keep(db, saved)


async def keep(db: AsyncConnection, saved: SavedBattle) -> list[Kept]:
    """Put an ended battle's wounds on its characters' sheets."""
    kept = []
    for appearance, character in await _appearances(db, saved):
        fighter = _fighter(saved, appearance)
        if fighter and appearance.settled:
            kept.append(Kept(character, left_alone=True))
        elif fighter:
            gained = _ALL if fighter.status == "out" else fighter.wounds - appearance.brought
            most = max(_most_wounds(saved, fighter), character.wounds)
            kept.append(Kept(await _set_gained(db, saved.guild, appearance, character, gained, most)))
            await party.settle(db, saved.guild, character.id, before=appearance.id)
    saved.snapshot.keeping = "kept"
    return kept


async def _end(db: AsyncConnection, saved: SavedBattle) -> None:
    await party.note_over(db, saved.id, over=True)
    if any(_fighter(saved, one) for one in await party.appearances_in(db, saved.id)):
        saved.snapshot.keeping = "offered"
        if saved.settings.keep_wounds:
            await keep(db, saved)


async def _take_back(db: AsyncConnection, saved: SavedBattle) -> None:
    for appearance, character in await _appearances(db, saved):
        if appearance.added and not appearance.settled:
            await _set_gained(db, saved.guild, appearance, character, 0, _ALL)
    await party.note_over(db, saved.id, over=False)
    saved.snapshot.keeping = None


async def _set_gained(
    db: AsyncConnection,
    guild: int,
    appearance: party.Appearance,
    character: Character,
    gained: int,
    most: int,
) -> Character:
    """Set the wounds that this battle adds to a sheet to `gained`, replacing what it added before."""
    without = character.wounds - appearance.added
    wounds = max(0, min(without + gained, most, character.sheet.most_kept))
    await party.set_wounds(db, guild, character.id, wounds)
    await party.note_added(db, appearance.id, wounds - without)
    return replace(character, wounds=wounds)


def _fighter(saved: SavedBattle, appearance: party.Appearance) -> Fighter | None:
    """The fighter whose wounds count for a character, if the owner is known to have brought it here."""
    return saved.snapshot.battle.fighters.get(appearance.fighter) if appearance.gms else None


def _most_wounds(saved: SavedBattle, fighter: Fighter) -> int:
    """The most wounds that a fighter can have and still stand, by this battle's rules."""
    return saved.snapshot.battle.rules.out_at(fighter) - 1


async def _appearances(db: AsyncConnection, saved: SavedBattle) -> list[tuple[party.Appearance, Character]]:
    """The battle's characters who are still in the party, each with the last fighter they joined as."""
    last = {one.character: one for one in await party.appearances_in(db, saved.id)}
    return [
        (appearance, member.character)
        for character, appearance in last.items()
        for member in await party.members(db, saved.guild, character)
    ]


async def _note_appearances(
    db: AsyncConnection, saved: SavedBattle, numbers: list[int], among: set[int] | None = None
) -> None:
    """Put these fighters' characters under the battle's present GMs. With `among`, only those characters."""
    gms = [seat.number for seat in saved.seats.values() if seat.gm]
    for fighter in (f for f in saved.snapshot.everybody() if f.number in numbers):
        character, from_sheet = await _character(db, saved, fighter)
        if character and (among is None or character.id in among):
            brought = min(character.wounds, _most_wounds(saved, fighter)) if from_sheet else 0
            await party.note_appearance(db, saved.guild, saved.id, fighter.number, character, brought, gms)


async def _character(
    db: AsyncConnection, saved: SavedBattle, fighter: Fighter
) -> tuple[Character | None, bool]:
    """A fighter's character, and True if they joined from its sheet rather than only sharing its name."""
    plan = saved.snapshot.plans[fighter.number]
    seat = saved.seats.get(plan.seat or 0)
    for character in await characters.of_user(db, seat.user, saved.guild) if seat else ():
        if character.id == plan.character:
            return character, True
        if plan.character is None and names.key(fighter.name) in map(names.key, names_of(character.sheet)):
            return character, False
    return None, False
