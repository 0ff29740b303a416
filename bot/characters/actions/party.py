"""`/party`: the characters who have played in a server, and what their GM can do to their wounds."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.permission import Asker, asker
from bot.characters.render import party as render
from bot.characters.state.description import most_wounds
from bot.characters.state.ready_made_characters import in_language, names_of
from bot.characters.state.sheet import Member
from bot.characters.store import armoury, party
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import names
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.store.database import Store
from bot.ui.post import Post


async def overview(store: Store, who: Person, place: Place) -> Post:
    """Show everybody's wounds and gear, with controls for the characters whose GM the asker is."""
    return await store.read(lambda db: _overview(db, who, place))


async def to_open(store: Store, who: Person, place: Place) -> list[tuple[str, str]]:
    """List the name and id of each character whose sheet the asker may open, numbering namesakes."""

    async def job(db: AsyncConnection) -> list[Member]:
        return await _led(db, await asker(db, who, place))

    led = [member.character for member in await store.read(job)]
    named = [in_language(one.sheet, who.language).name for one in led]
    return [
        (f"{name} ({named[:at].count(name) + 1})" if named.count(name) > 1 else name, str(one.id))
        for at, (name, one) in enumerate(zip(named, led, strict=True))
    ]


async def sheet(store: Store, who: Person, place: Place, which: int | str) -> Post:
    """Show a sheet with a GM's buttons."""

    async def job(db: AsyncConnection) -> Post:
        member = await _member(db, await asker(db, who, place), which)
        return render.opened(words(who.language), member, await armoury.gear(db, place.guild))

    return await store.read(job)


async def wound(store: Store, who: Person, place: Place, character: int, more: int) -> Post:
    """Add wounds, or with a negative number heal them."""

    async def job(db: AsyncConnection) -> Post:
        by = await asker(db, who, place)
        member = await _member(db, by, character)
        had = member.character.wounds
        wounds = max(0, min(had + more, max(had, most_wounds(member.character.sheet.tough))))
        await _set(db, by.guild, character, wounds)
        member = replace(member, character=replace(member.character, wounds=wounds))
        return render.opened(words(who.language), member, await armoury.gear(db, by.guild))

    return await store.write(job)


async def rest(store: Store, who: Person, place: Place) -> Post:
    """Heal everybody whose GM the asker is."""

    async def job(db: AsyncConnection) -> Post:
        by = await asker(db, who, place)
        led = [member.character for member in await _led(db, by)]
        if not led:
            raise _not_gm()
        for character in led:
            await _set(db, by.guild, character.id, 0)
        return await _overview(db, who, place, render.rested(words(who.language), led))

    return await store.write(job)


async def remove(store: Store, who: Person, place: Place, character: int) -> Post:
    """Take a character off the list until they play here again. The sheet stays with its player."""

    async def job(db: AsyncConnection) -> Post:
        by = await asker(db, who, place)
        gone = (await _member(db, by, character)).character
        await party.settle(db, by.guild, character)
        await party.remove(db, by.guild, character)
        return await _overview(db, who, place, render.removed(words(who.language), gone))

    return await store.write(job)


async def is_gm_of(db: AsyncConnection, who: Person, place: Place, user: int) -> bool:
    """Tell whether the asker is the GM here of somebody's active character."""
    return any(
        one.user == user and one.character.active for one in await _led(db, await asker(db, who, place))
    )


async def _overview(db: AsyncConnection, who: Person, place: Place, news: str = "") -> Post:
    by = await asker(db, who, place)
    members = await party.members(db, by.guild)
    return render.overview(words(who.language), members, await _led_among(db, by, members), news)


async def _set(db: AsyncConnection, guild: int, character: int, wounds: int) -> None:
    await party.set_wounds(db, guild, character, wounds)
    await party.settle(db, guild, character)


async def _led(db: AsyncConnection, by: Asker) -> list[Member]:
    return await _led_among(db, by, await party.members(db, by.guild))


async def _led_among(db: AsyncConnection, by: Asker, members: list[Member]) -> list[Member]:
    """Keep the characters whose GM the asker is. With no GM role, those who joined their battles."""
    if by.gm:
        return members
    if (await servers.settings(db, by.guild)).gm_role is not None:
        return []
    led = await party.led_by(db, by.guild, by.user)
    return [member for member in members if member.character.id in led]


async def _member(db: AsyncConnection, by: Asker, which: int | str) -> Member:
    members = await party.members(db, by.guild)
    found = [member for member in members if str(member.character.id) == str(which)]
    if not found and isinstance(which, str):
        spelt = [(name, member) for member in members for name in names_of(member.character.sheet)]
        found = list(dict.fromkeys(member for _, member in names.matches(which, spelt, lambda one: one[0])))
        if not found:
            raise names.not_found(which, (name for name, _ in spelt))
    if not found:
        raise Refused("That character is no longer in the party.")
    if not (led := await _led_among(db, by, found)):
        raise _not_gm()
    if len(led) > 1:
        raise Refused("Several characters answer to “{typed}”. Use /party, and pick one there.", typed=which)
    return led[0]


def _not_gm() -> Refused:
    return Refused(
        "That is for the GM: somebody with Manage Server or the GM role or, while no role is set, "
        "the GM whose battle the character's player has joined."
    )
