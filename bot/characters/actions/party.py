"""`/party`: the characters who have played in a server, and who their GM is."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.permission import Asker, asker
from bot.characters.render import party as render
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
    return await store.read(lambda db: overview_in(db, who, place))


async def to_open(store: Store, who: Person, place: Place) -> list[tuple[str, str]]:
    """List the name and id of each character whose sheet the asker may open, numbering namesakes."""

    async def job(db: AsyncConnection) -> list[Member]:
        return await led_members(db, await asker(db, who, place))

    led = [member.character for member in await store.read(job)]
    named = [in_language(one.sheet, who.language).name for one in led]
    return [
        (f"{name} ({named[:at].count(name) + 1})" if named.count(name) > 1 else name, str(one.id))
        for at, (name, one) in enumerate(zip(named, led, strict=True))
    ]


async def sheet(store: Store, who: Person, place: Place, which: int | str) -> Post:
    """Show a sheet with a GM's buttons."""

    async def job(db: AsyncConnection) -> Post:
        member = await find_member(db, await asker(db, who, place), which)
        return render.opened(words(who.language), member, await armoury.gear(db, place.guild))

    return await store.read(job)


async def is_gm_of(db: AsyncConnection, who: Person, place: Place, user: int) -> bool:
    """Tell whether the asker is the GM here of somebody's active character."""
    return any(
        one.user == user and one.character.active
        for one in await led_members(db, await asker(db, who, place))
    )


async def overview_in(db: AsyncConnection, who: Person, place: Place, news: str = "") -> Post:
    by = await asker(db, who, place)
    members = await party.members(db, by.guild)
    return render.overview(words(who.language), members, await _led_among(db, by, members), news)


async def led_members(db: AsyncConnection, by: Asker) -> list[Member]:
    """List the characters whose GM the asker is."""
    return await _led_among(db, by, await party.members(db, by.guild))


async def _led_among(db: AsyncConnection, by: Asker, members: list[Member]) -> list[Member]:
    """Keep the characters whose GM the asker is. With no GM role, those who joined their battles."""
    if by.gm:
        return members
    if (await servers.settings(db, by.guild)).gm_role is not None:
        return []
    led = await party.led_by(db, by.guild, by.user)
    return [member for member in members if member.character.id in led]


async def find_member(db: AsyncConnection, by: Asker, which: int | str) -> Member:
    """Find a character by id or name, and refuse unless the asker is their GM."""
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
        raise not_gm()
    if len(led) > 1:
        raise Refused("Several characters answer to “{typed}”. Use /party, and pick one there.", typed=which)
    return led[0]


def not_gm() -> Refused:
    return Refused(
        "That is for the GM: somebody with Manage Server or the GM role or, while no role is set, "
        "the GM whose battle the character's player has joined."
    )
