"""A server's own effects. Anybody may add one, and only its owner or a GM may change it."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.permission import is_server_gm
from bot.checks.parse import check
from bot.checks.render.aside import effect_list
from bot.checks.state.effects import Effect, ListedEffect, listed
from bot.checks.state.rolls import Roller
from bot.checks.store import effects
from bot.i18n.amounts import dice
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import names
from bot.servers.people import Person, Place
from bot.store.database import Store
from bot.ui.post import Post

MOST_OWN = 50
HIGHEST_COST = 10


async def listing(store: Store, who: Person, place: Place) -> Post:
    """List the server's own effects, and the shipped ones."""
    return effect_list(words(who.language), await store.read(lambda db: effects.of_server(db, place.guild)))


async def own_names(store: Store, place: Place) -> list[str]:
    return [str(each.name) for each in await store.read(lambda db: effects.of_server(db, place.guild))]


async def save(store: Store, who: Person, place: Place, typed: str, cost: int) -> str:
    """Save an effect for the server. Using a shipped effect's name changes its cost there."""
    name, guild = names.name(typed), _guild(place)
    _require_typeable(name, cost)

    async def job(db: AsyncConnection) -> None:
        own = await effects.of_server(db, guild)
        known = listed(name, own)
        owner = await _require_may_change(db, who, guild, name) if known else who.user
        if known not in own and len(own) >= MOST_OWN:
            raise Refused("A server has room for {most} effects of its own. Delete one first.", most=MOST_OWN)
        await effects.save(db, guild, name, cost, owner)

    await store.write(job)
    t = words(who.language)
    return t("Saved: {effect} costs {dice} in this server.", effect=t.text(name), dice=dice(t, cost))


async def delete(store: Store, who: Person, place: Place, typed: str) -> str:
    """Delete an effect by its whole name, since what is deleted must not be guessed at."""
    guild = _guild(place)

    async def job(db: AsyncConnection) -> str:
        own = await effects.of_server(db, guild)
        if not (found := listed(typed, own)) or found not in own:
            raise names.not_found(typed, (str(each.name) for each in own))
        name = str(found.name)
        await _require_may_change(db, who, guild, name)
        await effects.delete(db, guild, name)
        return name

    t = words(who.language)
    return t("The effect {effect} is deleted.", effect=t.text(await store.write(job)))


async def _require_may_change(db: AsyncConnection, who: Person, guild: int, name: str) -> int | None:
    """Refuse anybody but the effect's owner or a GM, and give the owner's id."""
    owner = await effects.owner_of(db, guild, name)
    if owner != who.user and not await is_server_gm(db, who, guild):
        raise Refused("That effect is not yours. Only those with Manage Server or the GM role can change it.")
    return owner


def _require_typeable(name: str, cost: int) -> None:
    """Refuse a name that does not parse among other effects, since the menus depend on that."""
    roller, wanted = Roller(effects=(ListedEffect(name, cost),)), Effect(name, cost)
    try:
        bought = check.parse_check(f"50 aside {cost} for {name}, 1 for x vs 1", roller).request.bought
    except Refused:
        bought = ()
    if wanted not in bought or wanted.is_defence or "`" in name:
        raise Refused(
            "“{name}” could be mistaken for another part of a check. Use plain words, without commas, "
            "“and” or numbers.",
            name=name,
        )


def _guild(place: Place) -> int:
    if place.guild is None:
        raise Refused("Effects belong to a server, so use this in one.")
    return place.guild
