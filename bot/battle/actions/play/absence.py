"""Saying that one is away, or back, for every battle and call at once."""

from bot.battle.flow import presence
from bot.battle.service import Service, Work
from bot.battle.store import battles
from bot.checks.calls.flow import follow_absence
from bot.i18n.synonyms import Synonyms
from bot.parsing import moments, names, values
from bot.servers import absences
from bot.servers import store as servers
from bot.servers.people import Person, Place

_BACK = {names.folded(word) for word in Synonyms("no longer away", "back, now, I'm back")}


async def leave(service: Service, who: Person, place: Place, typed: str) -> tuple[int, str] | None:
    """Note until when somebody is away. Returns that and its time zone, or None if they are back."""
    if values.is_nothing(typed) or names.folded(typed) in _BACK:
        await come_back(service, who)
        return None

    async def job(work: Work) -> tuple[int, str]:
        theirs = await battles.of_user(work.db, who.user)
        # A DM has no time zone, so there it is that of their latest battle in a server.
        guild = place.guild or next((saved.guild for saved in reversed(theirs) if saved.guild), None)
        settings = await servers.settings(work.db, guild)
        until = moments.moment(typed, work.now, settings.zone)
        await absences.note(work.db, who.user, until)
        await follow_absence(service, work.db, who.user)
        for change in (work.change(saved, None) for saved in theirs):
            presence.leave(change, change.seat_for(who).number, until)
        return until, settings.time_zone

    return await service.transact(job)


async def come_back(service: Service, who: Person) -> None:
    """Let somebody be waited for again everywhere, however they came to be away."""

    async def job(work: Work) -> None:
        await absences.forget(work.db, who.user)
        await follow_absence(service, work.db, who.user)
        for change in (work.change(saved, None) for saved in await battles.of_user(work.db, who.user)):
            presence.welcome_back(change, change.seat_for(who).number)

    await service.transact(job)
