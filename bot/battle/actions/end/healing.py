"""Changing kept wounds outside a battle. Lobbies follow the sheets, and people are told."""

from collections.abc import Sequence
from dataclasses import replace

from bot.battle.flow import kept_wounds
from bot.battle.service import Service, Work
from bot.battle.store import battles
from bot.characters.actions.party import find_member, led_members, not_gm, overview_in
from bot.characters.actions.permission import Asker, asker
from bot.characters.render import party as render
from bot.characters.state.description import most_wounds
from bot.characters.state.sheet import Character, Member, Sheet
from bot.characters.store import armoury, party
from bot.i18n.words import words
from bot.outbox.destination import Destination
from bot.servers import letters
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.servers.queries import public_words
from bot.ui.post import Post


async def wound(service: Service, who: Person, place: Place, character: int, more: int) -> Post:
    """Add wounds, or with a negative number heal them."""

    async def job(work: Work) -> Post:
        by = await asker(work.db, who, place)
        member = await find_member(work.db, by, character)
        had = member.character.wounds
        wounds = max(0, min(had + more, max(had, most_wounds(member.character.sheet.tough))))
        if wounds != had:
            await set_wounds(work, by.guild, [member], wounds)
            member = with_wounds(member, wounds)
            await tell(work, who, place, "wounded" if wounds > had else "healed", [member])
        return render.opened(words(who.language), member, await armoury.gear(work.db, by.guild))

    return await service.transact(job)


async def rest(service: Service, who: Person, place: Place) -> Post:
    """Heal everybody whose GM the asker is."""

    async def job(work: Work) -> Post:
        by = await asker(work.db, who, place)
        if not (led := await led_members(work.db, by)):
            raise not_gm()
        healed = await set_wounds(work, by.guild, led, 0) + await _rest_lobby(work, by, place)
        await tell(work, who, place, "rested", [with_wounds(member, 0) for member in healed])
        news = render.rested(words(who.language), [member.character for member in healed])
        return await overview_in(work.db, who, place, news)

    return await service.transact(job)


async def remove(service: Service, who: Person, place: Place, character: int) -> Post:
    """Take a character off the list until they play here again, unhurt. The sheet stays with its player."""

    async def job(work: Work) -> Post:
        by = await asker(work.db, who, place)
        gone = await find_member(work.db, by, character)
        if await set_wounds(work, by.guild, [gone], 0):
            await tell(work, who, place, "healed", [with_wounds(gone, 0)])
        await party.remove(work.db, by.guild, character)
        return await overview_in(work.db, who, place, render.removed(words(who.language), gone.character))

    return await service.transact(job)


async def set_wounds(work: Work, guild: int, members: Sequence[Member], wounds: int) -> list[Member]:
    """Set wounds on sheets and in lobbies, and return those who had others, each with what they had."""
    had = {member.character.id: member.character.wounds for member in members}
    for character in had:
        await party.set_wounds(work.db, guild, character, wounds)
        await party.settle(work.db, guild, character)
    for saved in await kept_wounds.battles_going(work.db, guild, had):
        if saved.snapshot.phase == "lobby":
            had |= await kept_wounds.update_lobby(work.db, work.change(saved, None).saved, had, exactly=True)
    await work.save()
    return [with_wounds(one, had[one.character.id]) for one in members if had[one.character.id] != wounds]


async def _rest_lobby(work: Work, by: Asker, place: Place) -> list[Member]:
    """Heal the players in the asker's lobby here who are still hurt, as those without a sheet are."""
    saved = await battles.open_in(work.db, place.channel)
    if not (saved and saved.snapshot.phase == "lobby" and (seat := saved.seat_of(by.user)) and seat.gm):
        return []
    healed, change = [], work.change(saved, None)
    for fighter in change.battle.fighters.values():
        plan = change.plan(fighter)
        if fighter.wounds and not plan.npc and plan.seat in saved.seats:
            kept_wounds.set_in_lobby(saved, fighter, 0)
            stand_in = Character(0, Sheet(fighter.name), active=False, wounds=fighter.wounds)
            healed.append(Member(stand_in, saved.seats[plan.seat].user))
    return healed


async def tell(work: Work, who: Person, place: Place, what: render.Treatment, members: list[Member]) -> None:
    """Post the news, and send each player but the asker their own part of it."""
    db, guild = work.db, place.guild or 0
    public = public_words(await servers.settings(db, guild), place, who)

    async def send(to: Destination, language: str, about: list[Member]) -> None:
        characters = [member.character for member in about]
        fighting = await kept_wounds.are_fighting(db, guild, [one.id for one in characters])
        post = render.treated(
            words(language),
            what,
            who.user,
            characters,
            fighting=fighting,
            channel=place.channel if to.dm else None,
        )
        await letters.send(work.service, db, guild, to, post)

    await send(Destination(place.channel), public.language, members)
    for user in dict.fromkeys(member.user for member in members if member.user != who.user):
        language = await party.last_language(db, user) or public.language
        await send(
            Destination(user, dm=True), language, [member for member in members if member.user == user]
        )


def with_wounds(member: Member, wounds: int) -> Member:
    return replace(member, character=replace(member.character, wounds=wounds))
