"""The GM's side of a called check: making it, rolling for the absent, and closing it."""

import asyncio
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.permission import is_server_gm
from bot.characters.state.sheet import MOST_DICE
from bot.checks import rollers
from bot.checks.actions.rolls import Tap
from bot.checks.calls import flow, long, player
from bot.checks.parse.calls import Called, parse_call
from bot.checks.parse.draft import Details
from bot.checks.parse.suggestions import corrections
from bot.checks.render import long as render
from bot.checks.render.offers import Corrected, Offer
from bot.checks.state.calls import Ending, Part, SavedCall
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import Words, words
from bot.parsing import names
from bot.servers.people import Person, Place
from bot.store.runtime import Runtime
from bot.ui.post import Form, Post, ref
from engine import long_checks
from engine.checks import Check, Need

_USUAL_POOL = 5


@dataclass(frozen=True)
class CallOptions:
    """What was given to `/call`. `names` are what the mentioned people are called, where that is known.

    `long` holds the options for a long check that were given, by their names.
    """

    text: str
    whom: str
    options: Details
    need: Need | None
    names: Mapping[int, str]
    bots: Collection[int | None]
    long: Mapping[str, str] = field(default_factory=dict)


async def make(runtime: Runtime, who: Person, place: Place, given: CallOptions) -> SavedCall:
    """Save a call and roll its difficulty. Its id is random, so a restored database cannot reuse one."""
    if place.guild is None:
        raise Refused("A call is for the people of a server, so use it in one.")
    wanted = await asyncio.to_thread(_parse, who, place.guild, given)
    if any(user in given.bots for user in wanted.people):
        raise Refused("A bot cannot roll. Call on people, a role or anybody.")
    scene = await rollers.scene(runtime.store, who, place)
    call = replace(
        wanted.call,
        spike_on=scene.roller.spike_on,
        language=scene.public.language,
        caller_language=who.language,
        channel=place.channel,
    )
    parts = {
        user: Part(number, names.cleaned(given.names.get(user, "")), called=True)
        for number, user in enumerate(wanted.people, 1)
    }
    saved = SavedCall(secrets.randbits(62), place.guild, who.user, call, parts)
    return await runtime.store.write(lambda db: flow.begin(runtime, db, saved))


async def forecast(t: Words, saved: SavedCall) -> str:
    """Say how a new long check usually goes, with the called dice or else a usual pool."""
    call, people = saved.call, len(saved.parts) or long.USUAL_PARTY
    assert call.long and call.difficulty is not None
    pool = max(1, call.dice + _USUAL_POOL * bool(call.traits))
    ways = {
        check: await asyncio.to_thread(long_checks.forecast, call.long.tracks, people, check, call.spike_on)
        for check in (Check(pool, "simple", call.difficulty, aside=aside) for aside in (1, 0) if aside < pool)
    }
    return render.forecast(t, call.long, people, ways)


async def close(runtime: Runtime, tap: Tap, ending: Ending = "off") -> None:
    """Close a call, and leave out those who have not rolled. A long check gets the `ending`."""

    async def job(db: AsyncConnection) -> None:
        saved = await as_gm(db, runtime, tap)
        if saved.call.long:
            await flow.end_round(runtime, db, saved, tap.who.user, ending)
        else:
            await flow.advance(
                runtime, db, replace(saved, call=replace(saved.call, closed=True)), tap.who.user
            )

    await runtime.store.write(job)


async def next_round(runtime: Runtime, tap: Tap) -> None:
    """Add up a round of a long check without waiting for the rest."""

    async def job(db: AsyncConnection) -> None:
        saved = await as_gm(db, runtime, tap)
        if not saved.rolled:
            raise Refused("Nobody has rolled in this round yet.")
        await flow.advance(runtime, db, saved, tap.who.user, time_up=True)

    await runtime.store.write(job)


async def tracks_form(runtime: Runtime, tap: Tap) -> Form:
    return render.gm_form(words(tap.who.language).plain, (await require_gm(runtime, tap)).call, tap.id)


async def adjust(runtime: Runtime, tap: Tap, typed: Mapping[str, str]) -> str:
    """Set a long check's tracks and difficulty from the GM's form, and say what that did."""

    async def job(db: AsyncConnection) -> str:
        saved, t = await as_gm(db, runtime, tap), words(tap.who.language)
        call, old = saved.call, saved.call.long
        assert old
        limits = {"progress": old.tracks.goal, "alarm": old.tracks.limit, "difficulty": MOST_DICE}
        progress, alarm, difficulty = (_number(typed[name], most) for name, most in limits.items())
        tracks = replace(old.tracks, progress=progress, alarm=alarm)
        later = difficulty if saved.rolled and difficulty != call.difficulty else None
        new = replace(old, tracks=tracks, moved=old.moved or tracks != old.tracks, next_difficulty=later)
        if not saved.rolled and difficulty != call.difficulty:
            call = flow.rolled_difficulty(replace(call, difficulty=difficulty), runtime.random)
        saved = replace(saved, call=replace(call, long=new))
        if tracks.result:
            await flow.end_round(runtime, db, saved, tap.who.user, tracks.result)
            return t.bold(t(render.ENDINGS[tracks.result], round=old.round))
        await flow.advance(runtime, db, saved, tap.who.user)
        told = Phrase("Difficulty {difficulty}.") if later is None else render.NEXT_DIFFICULTY
        return "\n".join([*render.tracks(t, new), t(told, difficulty=difficulty)])

    return await runtime.store.write(job)


async def roll_for_absent(
    runtime: Runtime, tap: Tap, message: int, users: Collection[int] | None = None, *, in_dm: bool = False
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
                saved = await player.with_part(
                    db, saved, user, replace(player.part_of(saved, user), called=True)
                )
                unknown.append(user)
        await flow.advance(runtime, db, saved, tap.who.user)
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
        if saved.is_open_ended and not in_dm:
            lines.append(t("Pick anybody else to roll for."))
            rows.append(player.anybody_menu(t, ref("call_absent_ones", tap.id, message), several=True))
        return Post("\n".join(lines) or t("They have already rolled or helped."), rows=rows)

    return await runtime.store.write(job)


async def require_gm(runtime: Runtime, tap: Tap) -> SavedCall:
    return await runtime.store.read(lambda db: as_gm(db, runtime, tap))


async def as_gm(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedCall:
    """Load an open call, refusing anybody but whoever made it and the server's GMs."""
    saved = await player.open_call(db, runtime, tap)
    if saved.user != tap.who.user and not await is_server_gm(db, tap.who, saved.guild):
        raise Refused("That is for whoever called for this check, and for the server's GMs.")
    return saved


def _parse(who: Person, guild: int, given: CallOptions) -> Called:
    typed, tracks = long.without_tracks(given.text, given.long)

    def parse(text: str) -> Called:
        wanted = parse_call(text, given.whom, given.options, given.need, guild)
        if tracks and (wanted.call.difficulty is None or given.need or wanted.call.need != "half"):
            raise Refused(
                "A long check has a difficulty, as in agile vs 3, and its goal takes the place of need."
            )
        return replace(wanted, call=replace(wanted.call, long=long.parse_long(tracks, len(wanted.people))))

    try:
        return parse(typed)
    except Refused as refused:
        action = ref("call_typed", given.need or "")
        kept = [f"{name}:{names.cleaned(value)}" for name, value in tracks.items()]
        offers = [Offer([*_texts(meant), *kept], action) for _, meant in corrections(refused, parse)]
        raise Corrected(words(who.language), refused.phrase, offers) from None


def _number(typed: str, most: int) -> int:
    if not (typed.strip().isdecimal() and int(typed) <= most):
        raise Refused(
            "“{typed}” is not a whole number from 0 to {most}, so nothing was changed.",
            typed=typed,
            most=most,
        )
    return int(typed)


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
