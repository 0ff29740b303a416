"""Adding fighters to a battle from a character, a saved foe, a roster or a command's options.

A form must be an interaction's first answer, so `form_to_join` and `form_to_add` are called first.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.battle import queries
from bot.battle.actions.setup import arrivals
from bot.battle.render.board.lobby import gm_rows
from bot.battle.render.setup import fighter_form, joined
from bot.battle.service import At, Service, Work, find
from bot.battle.state.snapshot import Snapshot
from bot.battle.state.view import View, seen_by
from bot.characters.actions import armoury, characters, foes, uploads
from bot.characters.actions.uploads import Upload
from bot.characters.parse.own_gear import rearmed
from bot.characters.render.armoury import passed_over
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FighterDescription
from bot.characters.state.ready_made_characters import names_of
from bot.characters.state.ready_made_foes import ready_made_foes
from bot.characters.state.sheet import Character
from bot.i18n.catalogue import Language
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import names, values
from bot.servers.people import Person, Place
from bot.ui.post import MENU_OPTIONS, Form, Post, ref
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
    if given.complete or (_has_no_figures(given) and await _character(service, who, place, given)):
        return None
    view = await _open(service, who, at)
    if given == FighterDescription() and _already_in(view.snapshot, view.seat, None):
        return None
    return await own_form(service, who, place, at, given)


async def own_form(service: Service, who: Person, place: Place, at: At, given: FighterDescription) -> Form:
    """Make the form for a player's new fighter, whatever characters and fighters they have."""
    view = await _open(service, who, at)
    arrivals.require_open_to_all(view.snapshot)
    form_ref = ref("joined", view.id, given.side or "party", fighter_form.to_reference(given))
    known = await armoury.with_own(service.store, who.user, place.guild)
    return fighter_form.fighter_form(words(who.language), form_ref, given, known)


async def join(service: Service, who: Person, place: Place, at: At, given: FighterDescription) -> Post:
    """Join with the fighter described, or with the active character if no pool or weapon is given.

    A fighter who has the active character's name gets its kept wounds in either case.
    """
    known = await armoury.with_own(service.store, who.user, place.guild)
    own = await _character(service, who, place, given)
    t = words(who.language)

    async def job(work: Work) -> Post | tuple[int, Snapshot, Fighter]:
        change = work.change(await find(work.db, at), who)
        if given == FighterDescription() and (there := _already_in(change.snapshot, change.seat_number, own)):
            change.require_going()
            arrivals.require_open_to_all(change.snapshot)
            return joined.already_in(t, change.saved.id, there)
        language = seen_by(None, change.saved).language
        base = characters.fighter_of(own, known, language) if own and _has_no_figures(given) else None
        fighter = given.fighter(known, "party", base and replace(base, wounds=0))
        fighter = replace(fighter, hero=given.hero is None or fighter.hero)
        if own and given.wounds is None:
            fighter = arrivals.with_wounds_capped(change, replace(fighter, wounds=own.wounds))
        fighter = arrivals.join(change, fighter, own.id if own else None)
        return change.saved.id, change.snapshot, fighter

    done = await service.transact(job)
    return done if isinstance(done, Post) else joined.joined(t, *done)


def _already_in(snapshot: Snapshot, seat: int | None, character: Character | None) -> list[Fighter]:
    """List a player's fighters that a tap on Join would repeat: this character, or with none, any."""
    theirs = [fighter for fighter in snapshot.run_by(seat) if not snapshot.plans[fighter.number].npc]
    if character is None:
        return [fighter for fighter in theirs if fighter.standing]
    called = {names.key(name) for name in names_of(character.sheet)}
    return [
        f for f in theirs if snapshot.plans[f.number].character == character.id or names.key(f.name) in called
    ]


async def join_from_form(
    service: Service,
    who: Person,
    place: Place,
    battle: int,
    fields: Mapping[str, str],
    rest: FighterDescription,
) -> Post:
    """Join with a filled-in form. `rest` holds the command's options that the form does not ask for."""
    given = fighter_form.from_form(fields, rest, await armoury.with_own(service.store, who.user, place.guild))
    return await join(service, who, place, battle, given)


async def form_to_add(service: Service, who: Person, place: Place, wanted: GmFighters) -> Form | None:
    """The form that asks the GM for what is missing, or None if nothing is.

    A saved foe's name is enough. A ready-made one's fills the form in, since the GM may mean their own.
    """
    given = wanted.given
    if given.complete or wanted.foe or wanted.roster:
        return None
    view, t = await _open_to_gm(service, who, place), words(who.language)
    known = await armoury.armoury(service.store, place.guild)
    if namesake := await _namesake(service, who, place, given, view.language):
        if not _is_ready_made(namesake, known, view.language):
            return None
        given = fighter_form.described(given.fighter(known, "foes", namesake))
    form_ref = ref("added", view.id, given.side or "foes", fighter_form.to_reference(given), wanted.count)
    if (given.name, given.pool, given.weapon, given.armour, given.shield, given.spare) == (None,) * 6:
        offered = await foes_to_offer(service, who, place)
        if len(offered) > MENU_OPTIONS:
            return await form_to_pick(service, who, place, view.id, wanted)
        return fighter_form.foe_form(t, form_ref, offered, known)
    return fighter_form.fighter_form(t, form_ref, given, known)


async def form_to_pick(service: Service, who: Person, place: Place, at: At, wanted: GmFighters) -> Form:
    """Make the form in which a GM picks a foe and says how many."""
    view, given = await _open_to_gm(service, who, at), wanted.given
    form_ref = ref("picked_foes", view.id, given.side or "foes", fighter_form.to_reference(given))
    offered = await foes_to_offer(service, who, place)
    return fighter_form.pick_form(words(who.language), form_ref, offered, wanted.count)


async def form_to_describe(service: Service, who: Person, place: Place, form_ref: str) -> Form:
    """Make an empty form for a fighter."""
    known = await armoury.armoury(service.store, place.guild)
    return fighter_form.fighter_form(words(who.language), form_ref, FighterDescription(), known)


async def add_picked(
    service: Service,
    who: Person,
    place: Place,
    battle: int,
    fields: Mapping[str, str],
    rest: FighterDescription,
) -> Post:
    """Add the foes that were picked. With none, offer a button, since one form cannot open another."""
    foe, count = fighter_form.picked(fields)
    if foe is None:
        describe = ref("own_foe", battle, rest.side or "foes", fighter_form.to_reference(rest), count)
        return joined.none_picked(words(who.language), describe)
    return await add(service, who, place, battle, GmFighters(rest, count, foe))


async def add(service: Service, who: Person, place: Place, at: At, wanted: GmFighters) -> Post:
    """Add the GM's fighters where everybody can see them."""
    t = words(who.language)
    fighters, skipped = await _fighters(service, who, place, at, wanted)
    added, autopilot = await service.act(who, at, arrivals.add, fighters, wanted.count)
    view = await queries.look(service, who, at)
    return replace(joined.added(t, view.snapshot, added, skipped, autopilot=autopilot), rows=gm_rows(t, view))


async def add_from_form(
    service: Service, who: Person, place: Place, battle: int, fields: Mapping[str, str], rest: GmFighters
) -> Post:
    """Add the fighters of a filled-in form. `rest` holds the options that it does not ask for."""
    given = fighter_form.from_form(fields, rest.given, await armoury.armoury(service.store, place.guild))
    return await add(service, who, place, battle, replace(rest, given=given, foe=fields.get("foe") or None))


async def reinforce(
    service: Service, who: Person, place: Place, wanted: GmFighters, round_number: int
) -> Post:
    """Queue the GM's fighters in secret."""
    fighters, skipped = await _fighters(service, who, place, place, wanted)
    queued = await service.act(who, place, arrivals.reinforce, fighters, wanted.count, round_number)
    t, view = words(who.language), await queries.look(service, who, place)
    return replace(joined.queued(t, queued, round_number, skipped), rows=gm_rows(t, view))


async def foes_to_offer(service: Service, who: Person, place: Place) -> list[Fighter]:
    """The saved foes that the asker may read, and the ready-made ones."""
    return await foes.usable(service.store, who, place, who.language)


async def _open(service: Service, who: Person, at: At) -> View:
    """Refuse a battle that is over, before anybody fills in a form or a file is fetched."""
    view = await queries.look(service, who, at)
    if view.snapshot.phase in ("ended", "closed"):
        raise Refused("The battle is over.")
    return view


async def _open_to_gm(service: Service, who: Person, at: At) -> View:
    view = await _open(service, who, at)
    view.require_gm()
    return view


async def _character(
    service: Service, who: Person, place: Place, given: FighterDescription
) -> Character | None:
    """The active character, unless the options describe somebody else."""
    own = await characters.active_here(service.store, who.user, place.guild)
    if own is None or given.name is None:
        return own if _has_no_figures(given) else None
    return own if names.key(given.name) in map(names.key, names_of(own.sheet)) else None


def _has_no_figures(given: FighterDescription) -> bool:
    return given.pool is None and given.weapon is None


async def _fighters(
    service: Service, who: Person, place: Place, at: At, wanted: GmFighters
) -> tuple[list[Fighter], str]:
    """Make the fighters that a GM asks for, and a sentence on any part of a roster that was skipped."""
    language = (await _open_to_gm(service, who, at)).language
    given, known, skipped = wanted.given, await armoury.armoury(service.store, place.guild), ""
    if wanted.roster is not None:
        if wanted.foe is not None or given != FighterDescription(side=given.side):
            raise Refused(
                "A roster describes its own fighters. Leave out the other options, except side and count."
            )
        roster = await uploads.roster(wanted.roster, known, values.side(given.side or "foes"))
        fighters = [fighter for fighter, copies in roster.rows for _ in range(copies)]
        skipped = passed_over(words(who.language), roster)
    elif wanted.foe is not None:
        foe = await foes.find(service.store, who, place, wanted.foe, language)
        fighters = [given.fighter(known, "foes", foe)]
    else:
        fighters = [given.fighter(known, "foes", await _namesake(service, who, place, given, language))]
    return [replace(fighter, hero=bool(fighter.hero)) for fighter in fighters], skipped


async def _namesake(
    service: Service, who: Person, place: Place, given: FighterDescription, language: Language
) -> Fighter | None:
    if given.complete or not given.name:
        return None
    return await foes.namesake(service.store, who, place, given.name, language)


def _is_ready_made(foe: Fighter, known: Armoury, language: Language) -> bool:
    return any(foe == rearmed(stock, known) for stock, _ in ready_made_foes(language))
