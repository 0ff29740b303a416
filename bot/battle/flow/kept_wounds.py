"""Wounds that last: from a sheet into a battle, and back when the GM or the server wants.

The sheet owns them. A fighter in a lobby has the sheet's, and with from:last those that could still be kept.
Keeping adds what the battle did, so it can be repeated or taken back, and two battles at once both count.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.change import Change
from bot.battle.state.saved import SavedBattle
from bot.battle.store import battles
from bot.battle.store.unreadable import Unreadable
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


async def follow(db: AsyncConnection, change: Change, before: Battle, enrolled: int) -> list[int]:
    """Keep sheets in step after an action, before which the battle was `before` with `enrolled` fighters.

    Returns the characters whose wounds may have changed, for `update_lobby`.
    """
    if not change.saved.guild or change.snapshot.duel:
        return []
    saved, snapshot, battle = change.saved, change.snapshot, change.battle
    await _note_appearances(db, saved, change.consenting)
    brought_back = [
        n for n, plan in snapshot.plans.items() if n > enrolled and not (plan.npc or plan.consented)
    ]
    if brought_back and change.who:
        await _bring_back(db, saved, brought_back)
        led = await party.led_by(db, saved.guild, change.who.user)
        await _note_appearances(db, saved, brought_back, among=led)
    if battle.winner and not before.winner:
        await _end(db, saved)
    elif before.winner and not battle.winner:
        await _take_back(db, saved)
    elif battle.winner and battle.fighters != before.fighters and snapshot.keeping == "kept":
        await keep(db, saved)
    else:
        return []
    return [one.character for one in await party.appearances_in(db, saved.id)]


async def keep(db: AsyncConnection, saved: SavedBattle) -> list[Kept]:
    """Put an ended battle's wounds on its characters' sheets, with any that they brought to it unkept."""
    kept = []
    for appearance, character in await _appearances(db, saved):
        fighter = _fighter(saved, appearance)
        if fighter and appearance.settled:
            kept.append(Kept(character, left_alone=True))
        elif fighter:
            most = max(_most_wounds(saved, fighter), character.wounds)
            for earlier in await party.unkept_before(db, appearance):
                character = await _set_gained(db, saved.guild, earlier, character, earlier.unkept, most)
            gained = _gained(saved, appearance, fighter)
            kept.append(Kept(await _set_gained(db, saved.guild, appearance, character, gained, most)))
            await party.settle(db, saved.guild, character.id, before=appearance.id)
    saved.snapshot.keeping = "kept"
    return kept


async def battles_going(db: AsyncConnection, guild: int, among: Collection[int]) -> list[SavedBattle]:
    """Load the readable lobbies and battles under way that any of these characters is in."""
    found = []
    for battle in await party.battles_going(db, guild, among):
        with suppress(Unreadable):
            found.append(await battles.by_id(db, battle))
    return [*filter(None, found)]


async def are_fighting(db: AsyncConnection, guild: int, among: Collection[int]) -> bool:
    """Say whether any of these characters is in a battle under way."""
    return any(saved.snapshot.under_way for saved in await battles_going(db, guild, among))


async def update_lobby(
    db: AsyncConnection, saved: SavedBattle, among: Collection[int], *, exactly: bool = False
) -> dict[int, int]:
    """Give a lobby's fighters their sheets' wounds, and return what those who changed had, by character.

    What a GM has corrected in the lobby is kept on top of them, unless `exactly`.
    """
    had = {}
    for appearance, character in await _appearances(db, saved):
        fighter = saved.snapshot.battle.fighters.get(appearance.fighter)
        if fighter and character.id in among:
            await _bring(
                db, saved, appearance, character, 0 if exactly else fighter.wounds - appearance.brought
            )
            if saved.snapshot.battle.fighters[fighter.number] != fighter:
                had[character.id] = fighter.wounds
    return had


def set_in_lobby(saved: SavedBattle, fighter: Fighter, wounds: int) -> None:
    """Set the wounds of a lobby's fighter, to no more than they can stand with."""
    battle, fighter = saved.snapshot.battle, replace(fighter, wounds=_capped(saved, fighter, wounds))
    saved.snapshot.battle = replace(battle, fighters={**battle.fighters, fighter.number: fighter})


async def _bring(
    db: AsyncConnection, saved: SavedBattle, appearance: party.Appearance, character: Character, more: int = 0
) -> None:
    """Give a lobby's fighter the wounds that are due from their sheet, and `more`."""
    fighter = saved.snapshot.battle.fighters[appearance.fighter]
    unkept = sum(earlier.unkept for earlier in await party.unkept_before(db, appearance))
    brought = _capped(saved, fighter, character.wounds + unkept)
    await party.note_wounds(db, appearance.id, brought=brought)
    set_in_lobby(saved, fighter, brought + more)


async def _bring_back(db: AsyncConnection, saved: SavedBattle, numbers: list[int]) -> None:
    """Tie these survivors of the channel's last battle to their sheets."""
    last = await battles.last_led_in(db, saved.channel)
    if last is None or saved.snapshot.phase != "lobby":
        return
    earlier = {one.character: one for one in await party.appearances_in(db, last.id)}
    for fighter in (saved.snapshot.battle.fighters[number] for number in numbers):
        character, _ = await _character(db, saved, fighter)
        if character and (before := earlier.get(character.id)):
            was = last.snapshot.battle.fighters.get(before.fighter)
            if was and not (before.gms and last.snapshot.keeping == "kept"):
                await party.note_wounds(db, before.id, unkept=_gained(last, before, was))
            await party.note_brought_back(db, saved.guild, before, saved.id, fighter.number)
            await _bring(db, saved, (await party.appearances_in(db, saved.id))[-1], character)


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
    await party.note_wounds(db, appearance.id, added=wounds - without, unkept=0)
    return replace(character, wounds=wounds)


def _fighter(saved: SavedBattle, appearance: party.Appearance) -> Fighter | None:
    """The fighter whose wounds count for a character, if the owner is known to have brought it here."""
    return saved.snapshot.battle.fighters.get(appearance.fighter) if appearance.gms else None


def _gained(saved: SavedBattle, appearance: party.Appearance, fighter: Fighter) -> int:
    """The wounds that a battle itself has given. The rules may have changed since they were brought."""
    return _ALL if fighter.status == "out" else fighter.wounds - _capped(saved, fighter, appearance.brought)


def _capped(saved: SavedBattle, fighter: Fighter, wounds: int) -> int:
    return max(0, min(wounds, _most_wounds(saved, fighter)))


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
            brought = _capped(saved, fighter, character.wounds) if from_sheet else 0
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
