"""Healing a kept wound outside a battle, with a roll of a move that stands as healing."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.actions.end.healing import set_wounds, tell, with_wounds
from bot.battle.flow import kept_wounds
from bot.battle.render.gm import standing_rulings as render
from bot.battle.service import Service, Work
from bot.characters.state.sheet import Member
from bot.characters.store import party, standing_rulings
from bot.checks.actions import rolls
from bot.checks.actions.rolls import Tap
from bot.checks.state.rolls import CheckRoll
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.ui.post import Post


async def heal(service: Service, tap: Tap, whom: int | None = None) -> Post:
    """Spend a roll on healing one wound. Unless `whom` is given, ask if several are wounded."""
    t, guild = words(tap.who.language), tap.place.guild or 0

    async def job(work: Work) -> Post:
        kept = await rolls.own(work.db, service, tap)
        members = await party.members(work.db, guild)
        await _require_healer(work.db, guild, kept.roll, members)
        wounded = [
            member
            for member in members
            if member.character.wounds
            and whom in (None, member.character.id)
            and not await kept_wounds.are_fighting(work.db, guild, [member.character.id])
        ]
        if not wounded and whom:
            raise Refused("That character now has no kept wound, or is in a battle. The roll can still heal.")
        if not wounded:
            raise Refused("Nobody in the party has a kept wound, except in a battle under way.")
        if len(wounded) > 1:
            return render.whom_to_heal(t, tap.id, wounded)
        healed = with_wounds(wounded[0], wounded[0].character.wounds - 1)
        await rolls.changed(work.db, kept, replace(kept.roll, heals=None))
        await set_wounds(work, guild, wounded, healed.character.wounds)
        await tell(work, tap.who, tap.place, "healed", [healed])
        return render.healed(t, healed)

    return await service.transact(job)


async def _require_healer(db: AsyncConnection, guild: int, roll: CheckRoll, members: list[Member]) -> None:
    """Refuse a roll that is spent, whose ruling no longer stands, or whose character is fighting."""
    if roll.heals is None:
        raise Refused("That roll has already healed a wound.")
    healer = next((member for member in members if member.character.id == roll.heals), None)
    move = healer.character.sheet.move(roll.requests[0].move) if healer else None
    standing = await standing_rulings.of(db, guild, [roll.heals])
    if not (healer and move and standing.get((roll.heals, move)) == "heal"):
        raise Refused("That move no longer stands as healing here. Ask the GM.")
    if await kept_wounds.are_fighting(db, guild, [roll.heals]):
        raise Refused("In a battle, healing takes an order. The move is on your card.")
