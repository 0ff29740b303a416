"""Rolling checks, and what their buttons do. Each button works once, and for one person."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.characters import active_sheet
from bot.characters.render.sheet import example
from bot.checks import store as checks
from bot.checks.reading import parser
from bot.checks.reading.completion import completions
from bot.checks.render import result as render
from bot.checks.render.odds import odds_lines
from bot.checks.state import CheckRoll, SavedRoll
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.servers.people import Person, Place
from bot.servers.reading import public_words, settings
from bot.servers.settings import Settings
from bot.store.database import Unavailable
from bot.store.runtime import Runtime
from bot.ui.post import Form, Post
from engine.checks import roll


@dataclass(frozen=True)
class Shown:
    """A roll in words. It is private if the roll is hidden."""

    kept: SavedRoll
    post: Post


async def read_roll(
    runtime: Runtime,
    who: Person,
    typed: str,
    options: parser.Details,
    *,
    private: bool,
    alone: bool,
    bots: Collection[int | None],
) -> tuple[CheckRoll, int | None]:
    """What `/roll` asks for, and any person who is to answer it. `alone` is in the bot's DM."""
    request, person = parser.parse(typed, await active_sheet(runtime.store, who.user), options)
    if person == who.user:
        raise Refused("You cannot roll against yourself. Give the other side's dice, as in 5 against 3.")
    if person and person in bots:
        raise Refused("A bot cannot roll. Give the other side's dice, as in 5 against 3.")
    if person and (private or alone):
        raise Refused("Your opponent would not see this roll. Make it in the open, where they can answer.")
    return CheckRoll((request,), private=private), person


async def read_split(
    runtime: Runtime, who: Person, typed: tuple[str, str], dice: tuple[int, int | None], *, private: bool
) -> CheckRoll:
    """What `/split` asks for."""
    sheet = await active_sheet(runtime.store, who.user)
    return CheckRoll(parser.parse_split(typed, dice, sheet), private=private)


async def complete(runtime: Runtime, who: Person, typed: str) -> list[str]:
    """Ways to finish a check that is being typed, from the active character's traits."""
    return await asyncio.to_thread(completions, typed, await active_sheet(runtime.store, who.user))


async def odds(runtime: Runtime, who: Person, place: Place, typed: str, *, share: bool) -> str:
    """The exact chances of a check, under the server's rules."""
    request, person = parser.parse(typed, await active_sheet(runtime.store, who.user))
    parser.require_known_opponent(person)
    chosen = await settings(runtime.store, place)
    t = public_words(chosen, place) if share else words(who.language)
    return "\n".join(await asyncio.to_thread(odds_lines, t, request, chosen.rules.spike_on))


async def make_here(
    runtime: Runtime, who: Person, place: Place, asked: CheckRoll, opponent: int | None
) -> Shown:
    """Roll under the server's rules, or challenge an opponent to."""
    chosen = await settings(runtime.store, place)
    return _shown(await make(runtime, who.user, asked, opponent, chosen.rules.spike_on), who, place, chosen)


async def make(
    runtime: Runtime, user: int, asked: CheckRoll, opponent: int | None, spike_on: int
) -> SavedRoll:
    """Dice are rolled before the write, which may be run again, and are shown even if it fails."""
    rolled = asked if opponent else _rolled(runtime, asked, spike_on)
    try:
        return await runtime.store.write(lambda db: checks.add(db, user, opponent, rolled, runtime.now()))
    except Unavailable:
        if opponent:
            raise
        return SavedRoll(None, user, None, rolled)


async def again(runtime: Runtime, who: Person, place: Place, check: int) -> Shown:
    """The same dice as before, even if the sheet has changed since."""
    user, chosen = who.user, await settings(runtime.store, place)

    async def job(db: AsyncConnection) -> SavedRoll:
        old = await _own(db, runtime, user, check)
        if old.roll.repeated:
            raise Refused("You have already rolled that again. The newer roll has its own button.")
        await checks.change(db, check, replace(old.roll, repeated=True))
        asked = CheckRoll(old.roll.requests, private=old.roll.hidden, attempt=old.roll.attempt + 1)
        new = asked if old.opponent else _rolled(runtime, asked, chosen.rules.spike_on)
        return await checks.add(db, user, old.opponent, new, runtime.now())

    return _shown(await runtime.store.write(job), who, place, chosen)


async def reveal_here(runtime: Runtime, who: Person, place: Place, check: int) -> Shown:
    """Reveal a private roll, in the server's language."""
    chosen = await settings(runtime.store, place)
    return _shown(await reveal(runtime, who.user, check), who, place, chosen)


async def reveal(runtime: Runtime, user: int, check: int) -> SavedRoll:
    """Mark a private roll as revealed."""

    async def job(db: AsyncConnection) -> SavedRoll:
        kept = await _own(db, runtime, user, check)
        if not kept.roll.hidden:
            raise Refused("That roll has already been revealed.")
        return await _changed(db, check, kept, replace(kept.roll, revealed=True))

    return await runtime.store.write(job)


async def conceal(runtime: Runtime, kept: SavedRoll) -> None:
    """Take back a reveal that Discord would not post, so that its button works again."""

    async def job(db: AsyncConnection) -> None:
        if kept.id and (now := await checks.by_id(db, kept.id, runtime.now())):
            await checks.change(db, kept.id, replace(now.roll, revealed=False))

    await runtime.store.write(job)


async def answer_form(runtime: Runtime, who: Person, check: int) -> Form:
    """Asks the person who was challenged for their dice."""
    await runtime.store.read(lambda db: _waiting(db, runtime, who.user, check))
    return render.answer_form(
        words(who.language), check, example(await active_sheet(runtime.store, who.user))
    )


async def answer(runtime: Runtime, who: Person, place: Place, check: int, typed: str) -> tuple[Shown, str]:
    """The result, and what the challenge turns into. Both pools are rolled now, so neither was seen first."""
    theirs = parser.parse_answer(typed, await active_sheet(runtime.store, who.user))
    chosen = await settings(runtime.store, place)

    async def job(db: AsyncConnection) -> SavedRoll:
        kept = await _waiting(db, runtime, who.user, check)
        both = replace(kept.roll.requests[0].check, other=theirs.check.dice)
        outcome = roll(both, runtime.random, chosen.rules.spike_on)
        return await _changed(db, check, kept, replace(kept.roll, outcomes=(outcome,), answer=theirs))

    kept = await runtime.store.write(job)
    return _shown(kept, who, place, chosen), render.answered(public_words(chosen, place), kept)


def _shown(kept: SavedRoll, who: Person, place: Place, chosen: Settings) -> Shown:
    t = words(who.language) if kept.roll.hidden else public_words(chosen, place)
    return Shown(kept, render.result(t, kept))


def _rolled(runtime: Runtime, asked: CheckRoll, spike_on: int) -> CheckRoll:
    return replace(asked, outcomes=tuple(roll(r.check, runtime.random, spike_on) for r in asked.requests))


async def _changed(db: AsyncConnection, check: int, kept: SavedRoll, new: CheckRoll) -> SavedRoll:
    await checks.change(db, check, new)
    return replace(kept, roll=new)


async def _find(db: AsyncConnection, runtime: Runtime, check: int) -> SavedRoll:
    kept = await checks.by_id(db, check, runtime.now())
    if kept is None:
        raise Refused(
            "That roll is no longer kept: its buttons work for {days} days. Use /roll.", days=checks.DAYS_KEPT
        )
    return kept


async def _own(db: AsyncConnection, runtime: Runtime, user: int, check: int) -> SavedRoll:
    kept = await _find(db, runtime, check)
    if kept.user != user:
        raise Refused("That is somebody else's roll. Make your own with /roll.")
    return kept


async def _waiting(db: AsyncConnection, runtime: Runtime, user: int, check: int) -> SavedRoll:
    kept = await _find(db, runtime, check)
    if kept.opponent != user:
        raise Refused("Only the person who was challenged can roll against this.")
    if kept.roll.outcomes:
        raise Refused("You have already rolled against this.")
    return kept
