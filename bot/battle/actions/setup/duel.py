"""A duel: a battle of two with no lobby and no GM. It neither brings kept wounds nor leaves any."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.battle import queries
from bot.battle.actions.setup import arrivals, lobby
from bot.battle.change import Change
from bot.battle.flow import advance
from bot.battle.render.setup import duel as render
from bot.battle.service import Service, Work, find
from bot.battle.state import name_numbers
from bot.battle.state.challenge import Challenge, Terms
from bot.battle.state.saved import SavedBattle
from bot.battle.state.snapshot import Snapshot
from bot.battle.state.view import View, seen_by
from bot.battle.store import battles, challengers, log
from bot.characters.actions import armoury, characters, foes
from bot.characters.state.ready_made_characters import READY_MADE_CHARACTERS
from bot.i18n.phrase import Refused
from bot.i18n.words import Words, mention, words
from bot.parsing import durations
from bot.parsing.lengths import DAY
from bot.servers import queries as servers
from bot.servers.people import Person, Place
from bot.servers.settings import Settings
from bot.ui.post import Post
from engine import steps
from engine.battle import Battle
from engine.fighter import SIDES, Fighter
from engine.rules import Rules, with_style

DEFAULT_CHARACTERS = ("Guard", "Squire")
"""The ready-made characters for a challenger and an opponent who have none. They are a close match."""

_CHALLENGE_HOLDS = 7 * DAY

Duellist = tuple[Person | None, Fighter]
"""The autopilot plays a fighter who has no person."""


@dataclass(frozen=True)
class _Match:
    duellists: Sequence[Duellist]
    rules: Rules
    pace: int | None


async def why_occupied(service: Service, who: Person, place: Place) -> Post | None:
    """Return why the channel cannot have a duel, or None if it is free."""
    saved = await service.store.read(lambda db: battles.open_in(db, place.channel))
    if saved is None or saved.snapshot.phase == "ended":
        return None
    return render.occupied(words(who.language), seen_by(who.user, saved), service.now())


async def against_foe(
    service: Service, who: Person, place: Place, typed: str, terms: Terms, pace: str | None
) -> View:
    """Begin at once, with the autopilot playing the foe."""
    settings = await servers.settings(service.store, place)
    t = servers.public_words(settings, place, who)
    foe = await foes.find(service.store, who, place, typed, t.language)
    own = await _fighter(service, t, who, place, terms.ready_made, DEFAULT_CHARACTERS[0])
    duellists = [(who, own), (None, replace(foe, hero=bool(foe.hero)))]
    return await _begin(
        service, who, place, _Match(duellists, _rules(settings, terms), _pace(settings, pace))
    )


async def challenge(
    service: Service, who: Person, place: Place, opponent: int, terms: Terms, pace: str | None
) -> Post:
    """Return the public challenge. The channel stays free until it is accepted."""
    if place.guild is None:
        raise Refused(
            "Challenge a friend in a server that you share. Here you can fight a foe: use the foe option."
        )
    if opponent == who.user:
        raise Refused("You cannot duel yourself. Name a friend, or use the foe option.")
    settings = await servers.settings(service.store, place)
    lapses = service.now() + _CHALLENGE_HOLDS
    made = Challenge(who.user, opponent, who.language, terms, _pace(settings, pace), lapses)
    await service.store.write(lambda db: challengers.note(db, who.user, lapses))
    return render.challenge_post(servers.public_words(settings, place, who), made)


def require_challenged(who: Person, opponent: int) -> None:
    if who.user != opponent:
        raise Refused("Only the one who was challenged can answer. Start a duel of your own with /duel.")


async def accept(service: Service, who: Person, place: Place, made: Challenge, message: int) -> Post:
    """Begin the duel, and return what takes the place of the challenge in `message`."""
    require_challenged(who, made.opponent)
    settings = await servers.settings(service.store, place)
    challenger = Person(made.challenger, made.language)
    t = servers.public_words(settings, place, challenger)
    stands = await service.store.read(lambda db: challengers.until(db, made.challenger))
    if not stands or service.now() > made.lapses:
        return Post(t("This challenge has lapsed. Make a new one with /duel."))
    first = await _fighter(service, t, challenger, place, made.terms.ready_made, DEFAULT_CHARACTERS[0])
    second = await _fighter(service, t, who, place, None, DEFAULT_CHARACTERS[1])
    duellists = [(challenger, first), (who, second)]
    match = _Match(duellists, _rules(settings, made.terms), made.pace)
    return render.accepted(t, await _begin(service, who, place, match, message))


async def rematch(service: Service, who: Person, place: Place, battle: int) -> Post | View:
    """Fight a duel again. Against a foe it begins at once, and otherwise the challenge is returned."""
    saved, match = await _fought(service, who, battle)
    others = [person.user for person, _ in match.duellists if person and person.user != who.user]
    if not others:
        return await _begin(service, who, place, match)
    t, lapses = words(seen_by(None, saved).language), service.now() + _CHALLENGE_HOLDS
    return render.rematch_post(t, battle, who.user, others[0], lapses)


async def accept_rematch(
    service: Service, who: Person, place: Place, battle: int, lapses: int, message: int
) -> Post:
    """Begin the rematch, and return what takes the place of the challenge in `message`."""
    saved, match = await _fought(service, who, battle)
    t = words(seen_by(None, saved).language)
    if service.now() > lapses:
        return Post(t("This challenge has lapsed. Make a new one with /duel."))
    return render.accepted(t, await _begin(service, who, place, match, message))


async def _fought(service: Service, who: Person, battle: int) -> tuple[SavedBattle, _Match]:
    """Load a duel that the asker has fought, with its fighters as they were when it began."""
    saved = await service.store.read(lambda db: find(db, battle))
    snapshot, people = saved.snapshot, {n: Person(s.user, s.language) for n, s in saved.seats.items()}
    if not (snapshot.duel and saved.seat_of(who.user)):
        raise Refused("A rematch is for those who fought. Start a duel of your own with /duel.")
    if len(people) < snapshot.seats_made:
        raise Refused("Your opponent has had their data deleted. Challenge them with /duel.")
    first = await service.store.read(lambda db: log.entries(db, battle, [0]))
    opening = first[0].before if first else snapshot.battle
    duellists = [(people.get(snapshot.plans[n].seat or 0), f) for n, f in opening.fighters.items()]
    return saved, _Match(duellists, opening.rules, snapshot.pace)


async def turn_down(
    service: Service, who: Person, place: Place, challenger: int, opponent: int, message: int
) -> Post:
    """Decline or withdraw the challenge in `message`, and return what takes its place."""
    t = servers.public_words(await servers.settings(service.store, place), place, who)
    people = {"one": mention(challenger), "other": mention(opponent)}
    await service.store.write(lambda db: _answer(db, message, service.now()))
    if who.user == challenger:
        return Post(t("{one} has withdrawn the challenge to {other}.", **people))
    return Post(t("{other} has declined the challenge from {one}.", **people))


async def _answer(db: AsyncConnection, message: int, now: int) -> None:
    """Let a challenge be answered only once, since a phone may go on showing its buttons."""
    if not await challengers.answer(db, message, now + _CHALLENGE_HOLDS):
        raise Refused("That challenge has already been accepted, declined or withdrawn.")


def _rules(settings: Settings, terms: Terms) -> Rules:
    return with_style(Rules(spike_on=settings.rules.spike_on), terms.style)


def _pace(settings: Settings, typed: str | None) -> int | None:
    return settings.pace if typed is None else durations.pace(typed)


async def _fighter(
    service: Service, t: Words, who: Person, place: Place, picked: str | None, default: str
) -> Fighter:
    known = await armoury.armoury(service.store, place.guild)
    own = None if picked else await characters.active_here(service.store, who.user, place.guild)
    if own:
        return characters.fighter_of(replace(own, wounds=0), known, t.language)
    return replace(READY_MADE_CHARACTERS[picked or default].sheet(t).fighter(), hero=True)


async def _begin(service: Service, who: Person, place: Place, match: _Match, challenge: int = 0) -> View:
    """Begin a duel. `challenge` is the message that it answers, if any."""
    settings, duellists = await servers.settings(service.store, place), match.duellists
    starter, other = duellists[0][0] or who, duellists[1][0]
    title = servers.public_words(settings, place, starter).plain("Duel")
    named = name_numbers.numbered([fighter for _, fighter in duellists], [])
    against = other.user if other else named[1].name
    score = await service.store.read(
        lambda db: battles.duels_won(db, place.guild or 0, starter.user, against)
    )

    async def job(work: Work) -> View:
        if challenge:
            await _answer(work.db, challenge, work.now)
        await lobby.make_room(work, place.channel)
        language, battle = place.language or starter.language, Battle(match.rules, {})
        snapshot = Snapshot(title, language, match.pace, battle, duel=True, gm_autopilot=True, score=score)
        change = await lobby.create(work, who, place, snapshot, settings)
        for (person, _), fighter, side in zip(duellists, named, SIDES, strict=True):
            seat = change.seat_for(person).number if person else None
            arrivals.admit(change, [replace(fighter, side=side)], seat, npc=person is None)
        lobby.open_the_fight(change)
        return seen_by(who.user, change.saved)

    return await service.transact(job)


async def offer_draw(service: Service, who: Person, battle: int) -> Post:
    """Return a public offer of a draw, which the other duellist may accept."""
    view = await queries.look(service, who, battle)
    _require_duellist(view.snapshot, view.seat)
    return render.draw_offer(words(view.language), view)


def agree_to_draw(change: Change, offered_by: int, question: int) -> None:
    _require_duellist(change.snapshot, change.seat_number)
    if change.seat_number == offered_by:
        raise Refused("It is for your opponent to accept your offer.")
    if question != change.snapshot.question:
        raise Refused("The duel has moved on since that offer. /battle end makes a new one.")
    advance.take(change, steps.End())


def _require_duellist(snapshot: Snapshot, seat: int | None) -> None:
    if not snapshot.under_way:
        raise Refused("The battle is over.")
    if not snapshot.duel or seat is None:
        raise Refused("That is for the two who fight this duel.")
