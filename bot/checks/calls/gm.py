"""The GM's side of a called check: making it, rolling for the absent, and closing it."""

import asyncio
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.permission import is_server_gm
from bot.checks import rollers
from bot.checks.actions.rolls import Tap
from bot.checks.calls import player
from bot.checks.parse.calls import Called, parse_call
from bot.checks.parse.draft import Details
from bot.checks.parse.suggestions import corrections
from bot.checks.render.offers import Corrected, Offer
from bot.checks.state.calls import Part, SavedCall
from bot.checks.store import calls
from bot.i18n.phrase import Refused
from bot.i18n.words import words
from bot.parsing import names
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import Post, ref
from engine.checks import Check, Need, roll


@dataclass(frozen=True)
class CallOptions:
    """What was given to `/call`. `names` are what the mentioned people are called, where that is known."""

    text: str
    whom: str
    options: Details
    need: Need | None
    names: Mapping[int, str]
    bots: Collection[int | None]


async def make(runtime: Runtime, who: Person, place: Place, given: CallOptions) -> SavedCall:
    """Save a call and roll its difficulty. Its id is random, so a restored database cannot reuse one."""
    if place.guild is None:
        raise Refused("A call is for the people of a server, so use it in one.")
    wanted = await asyncio.to_thread(_parse, who, place.guild, given)
    if any(user in given.bots for user in wanted.people):
        raise Refused("A bot cannot roll. Call on people, a role or anybody.")
    scene = await rollers.scene(runtime.store, who, place)
    faces = roll(Check(wanted.call.difficulty), runtime.random).faces if wanted.call.difficulty else ()
    call = replace(wanted.call, faces=faces, spike_on=scene.roller.spike_on, language=scene.public.language)
    parts = {
        user: Part(number, names.cleaned(given.names.get(user, "")), called=True)
        for number, user in enumerate(wanted.people, 1)
    }
    saved = SavedCall(secrets.randbits(62), place.guild, who.user, call, parts)
    await runtime.store.write(lambda db: calls.add(db, saved, runtime.now()))
    return saved


async def close(runtime: Runtime, tap: Tap) -> None:
    """Close a call. Those who have not rolled are left out of the group's verdict."""

    async def job(db: AsyncConnection) -> None:
        saved = await as_gm(db, runtime, tap)
        await calls.change(db, saved.id, replace(saved.call, closed=True))

    await runtime.store.write(job)


async def roll_for_absent(
    runtime: Runtime, tap: Tap, message: int, users: Collection[int] | None = None
) -> Post:
    """Roll for some people, or for all who are awaited. The answer asks about any whose dice are unknown."""

    async def job(db: AsyncConnection) -> Post:
        saved, t = await as_gm(db, runtime, tap), words(tap.who.language)
        absent = (
            saved.waiting if users is None else [user for user in users if player.is_undecided(saved, user)]
        )
        unknown = []
        for user in absent:
            scene, pool = await player.own(db, saved, tap, user)
            if pool.sure:
                saved = await player.rolled(db, runtime, saved, scene, pool.text, by_gm=True)
            else:
                saved = await player.with_part(db, saved, user, player.part_of(saved, user))
                unknown.append(user)
        done = len(absent) - len(unknown)
        lines = [t.n("Rolled for {n} person.", "Rolled for {n} people.", done)] * bool(done)
        rows = []
        if unknown:
            lines.append(
                t("These have no sheet that fits, or you are not its GM. Choose one to give their dice:")
            )
            rows.append(
                await player.people_menu(db, t, saved, unknown, ref("call_for", tap.id, message), lines)
            )
        if saved.is_open_ended:
            lines.append(t("Pick anybody else to roll for."))
            rows.append(player.anybody_menu(t, ref("call_absent_ones", tap.id, message), several=True))
        return Post("\n".join(lines) or t("They have already rolled or helped."), rows=rows)

    return await runtime.store.write(job)


async def require_gm(runtime: Runtime, tap: Tap) -> None:
    await runtime.store.read(lambda db: as_gm(db, runtime, tap))


async def as_gm(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedCall:
    """Load an open call, refusing anybody but whoever made it and the server's GMs."""
    saved = await player.open_call(db, runtime, tap)
    if saved.user != tap.who.user and not await is_server_gm(db, tap.who, saved.guild):
        raise Refused("That is for whoever called for this check, and for the server's GMs.")
    return saved


def _parse(who: Person, guild: int, given: CallOptions) -> Called:
    options = given.options

    def parse(text: str) -> Called:
        return parse_call(text, given.whom, options, given.need, guild)

    try:
        return parse(given.text)
    except Refused as refused:
        action = ref("call_typed", given.need or "")
        offers = [Offer(_texts(meant), action) for _, meant in corrections(refused, parse)]
        raise Corrected(words(who.language), refused.phrase, offers) from None


def _texts(meant: Called) -> list[str]:
    """Write a whole call as one line that can be typed, with the people in it."""
    call = meant.call
    pool = (
        " + ".join(call.traits) + (f" {call.dice:+}" if call.dice else "") if call.traits else str(call.dice)
    )
    parts = [
        pool,
        "" if call.difficulty is None else f"vs {call.difficulty}",
        *(f"<@{user}>" for user in meant.people),
        *(f"<@&{role}>" for role in call.roles),
        "private:True" * call.hidden,
        "" if call.need == "half" else f"need:{call.need}",
        f"label:{call.label}" if call.label else "",
    ]
    return [" ".join(filter(None, parts))]
