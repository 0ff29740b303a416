"""Listing and withdrawing the rulings that stand in a server."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle.render.gm import standing_rulings as render
from bot.battle.service import Service
from bot.characters.actions.party import find_member, led_members, not_gm
from bot.characters.actions.permission import Asker, asker
from bot.characters.store import standing_rulings as stored
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.ui.post import Post


async def listing(service: Service, who: Person, place: Place) -> Post:
    """List the standing rulings on the characters whose GM the asker is."""

    async def job(db: AsyncConnection) -> Post:
        return await _listing(db, who, await asker(db, who, place))

    return await service.store.read(job)


async def withdraw(service: Service, who: Person, place: Place, character: int, move: str) -> Post:
    """Withdraw a ruling, so that the GM is asked about the move again."""

    async def job(db: AsyncConnection) -> Post:
        by, t = await asker(db, who, place), words(who.language)
        await find_member(db, by, character)
        await stored.withdraw(db, by.guild, character, move)
        return await _listing(db, who, by, t("The ruling on {move} is withdrawn.", move=t.text(move)))

    return await service.store.write(job)


async def _listing(db: AsyncConnection, who: Person, by: Asker, news: str = "") -> Post:
    if not (led := await led_members(db, by)):
        raise not_gm()
    standing = await stored.of(db, by.guild, [member.character.id for member in led])
    return render.listing(words(who.language), led, standing, news)
