"""From what somebody describes to fighters in a battle: a character, a saved foe, a roster or options.

A form must be an interaction's first answer, so whether one is needed is asked apart from joining or adding.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.battle.actions import arrivals, reading
from bot.battle.actions.service import At, Service
from bot.battle.render import joining
from bot.battle.state.view import View
from bot.characters.actions import armoury, characters
from bot.characters.actions.uploads import Upload, fetched
from bot.characters.reading.roster import read_roster
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FighterDescription
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import names, values
from bot.servers.people import Person, Place
from bot.ui.post import Form, Post, ref
from engine.fighter import Fighter


@dataclass(frozen=True)
class GmFighters:
    """What a GM asks for: `count` of a roster's fighters, of a saved foe, or of the one described."""

    given: FighterDescription
    count: int = 1
    foe: str | None = None
    roster: Upload | None = None


async def form_to_join(
    service: Service, who: Person, place: Place, at: At, given: FighterDescription
) -> Form | None:
    """The form that asks for what is missing, or None if nothing is."""
    if given.complete:
        return None
    view, known = await _open(service, who, at), await armoury.armoury(service.store, place.guild)
    if await _character(service, who, given, known):
        return None
    form_ref = ref("joined", view.id, given.side or "party", given.wounds or 0)
    return joining.fighter_form(words(who.language), form_ref, given, known)


async def join(service: Service, who: Person, place: Place, at: At, given: FighterDescription) -> Post:
    """With no name, pool or weapon given, the active character fights."""
    known = await armoury.armoury(service.store, place.guild)
    fighter = given.fighter(known, "party", await _character(service, who, given, known))
    return joining.joined(words(who.language), await service.act(who, at, arrivals.join, fighter), fighter)


async def form_to_add(service: Service, who: Person, place: Place, wanted: GmFighters) -> Form | None:
    """The form that asks the GM for what is missing, or None if nothing is."""
    given = wanted.given
    if given.complete or wanted.foe or wanted.roster:
        return None
    view = await _open(service, who, place)
    view.require_gm()
    if _namesake(await armoury.foes(service.store, place.guild), given):
        return None
    form_ref = ref("added", view.id, given.side or "foes", given.wounds or 0, wanted.count)
    known = await armoury.armoury(service.store, place.guild)
    return joining.fighter_form(words(who.language), form_ref, given, known)


async def add(service: Service, who: Person, place: Place, at: At, wanted: GmFighters) -> Post:
    """Add the GM's fighters in the open."""
    fighters = await _fighters(service, who, place, wanted)
    added, autopilot = await service.act(who, at, arrivals.add, fighters, wanted.count)
    return joining.added(words(who.language), added, autopilot=autopilot)


async def reinforce(
    service: Service, who: Person, place: Place, wanted: GmFighters, round_number: int
) -> Post:
    """Queue the GM's fighters in secret."""
    fighters = await _fighters(service, who, place, wanted)
    queued = await service.act(who, place, arrivals.reinforce, fighters, wanted.count, round_number)
    return joining.queued(words(who.language), queued, round_number)


async def foes_to_offer(service: Service, who: Person, place: Place) -> list[Fighter]:
    """The server's saved foes, for the GM of the channel's battle alone."""
    is_gm = (await reading.look(service, who, place)).is_gm
    return await armoury.foes(service.store, place.guild) if is_gm else []


async def _open(service: Service, who: Person, at: At) -> View:
    """What can be refused is refused before a form is filled in."""
    view = await reading.look(service, who, at)
    if view.snapshot.phase in ("ended", "closed"):
        raise Refused("The battle is over.")
    return view


async def _character(
    service: Service, who: Person, given: FighterDescription, known: Armoury
) -> Fighter | None:
    if (given.name, given.pool, given.weapon) != (None, None, None):
        return None
    return await characters.active_fighter(service.store, who.user, known)


async def _fighters(service: Service, who: Person, place: Place, wanted: GmFighters) -> list[Fighter]:
    given, foe, known = wanted.given, wanted.foe, await armoury.armoury(service.store, place.guild)
    if wanted.roster is not None:
        if foe is not None or given != FighterDescription(side=given.side):
            raise Refused(
                "A roster describes its own fighters. Leave out the other options, except side and count."
            )
        return read_roster(await fetched(wanted.roster), known, values.side(given.side or "foes"))
    saved = await armoury.foes(service.store, place.guild)
    if foe is not None:
        (await reading.look(service, who, place)).require_gm()
    base = _namesake(saved, given) if foe is None else names.find(foe, saved, lambda fighter: fighter.name)
    return [given.fighter(known, "foes", base)]


def _namesake(saved: Sequence[Fighter], given: FighterDescription) -> Fighter | None:
    """A saved foe's name is enough by itself."""
    wanted = None if given.complete else names.key(given.name or "")
    return next((foe for foe in saved if names.key(foe.name) == wanted), None)
