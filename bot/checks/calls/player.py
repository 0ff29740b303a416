"""The players' side of a called check: rolling, and setting dice aside."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.actions.party import is_gm_of
from bot.characters.state.ready_made_characters import in_language
from bot.characters.store import party
from bot.checks import rollers
from bot.checks.actions import rolls, set_aside
from bot.checks.actions.requests import parse_own
from bot.checks.actions.rolls import Tap
from bot.checks.actions.set_aside import Pick
from bot.checks.calls import flow, long
from bot.checks.calls.pools import OwnPool, own_pool
from bot.checks.parse import check
from bot.checks.render import aside
from bot.checks.render.calls import called_pool
from bot.checks.render.long import Refs
from bot.checks.rollers import Scene
from bot.checks.state.calls import MOST_PEOPLE, Part, SavedCall
from bot.checks.state.rolls import Request, Roller
from bot.checks.store import calls
from bot.i18n.phrase import Phrase, Refused
from bot.i18n.words import Words, mention
from bot.store.runtime import Runtime
from bot.ui.post import Button, Field, Form, Menu, MenuOption, Post, ref
from engine.checks import Check, roll
from engine.dice import spike_faces
from engine.odds import chance_to_match


async def dice_form(
    runtime: Runtime, tap: Tap, action: str, absent: int | None = None, typed: str | None = None
) -> Form | None:
    """Make a form that asks for the pool, or give None if the sheet tells it and nothing was `typed`."""
    saved, scene, pool = await _turn(runtime, tap, absent)
    if pool.sure and absent is None and typed is None:
        return None
    t, called = scene.own.plain, called_pool(scene.own.plain, saved.call)
    if typed is not None:
        hint = t("Any skill or move that you can justify. Say how after a #.")
    elif pool.text:
        hint = t("The call is for {pool}. Change this if it is not right.", pool=called)
    else:
        hint = t("How many dice is {pool}? An attribute alone is normally 1.", pool=called)
    return Form(
        t("Called check"),
        action,
        [
            Field(
                "dice",
                t("Dice to roll"),
                (typed or pool.text)[: check.LONGEST_CHECK],
                hint,
                longest=check.LONGEST_CHECK,
            )
        ],
    )


async def must_choose(runtime: Runtime, tap: Tap) -> bool:
    """Tell whether somebody lacks a long check's skill, so that a roll made unseen would harm everybody."""
    saved, _, pool = await _turn(runtime, tap, None)
    return bool(saved.call.long and pool.lacks)


async def roll_own(
    runtime: Runtime, tap: Tap, typed: str | None, message: int = 0, absent: int | None = None
) -> None:
    """Roll from the sheet, or what was typed. The caller has checked who may roll for the `absent`."""
    if typed is not None:
        _, scene, _ = await _turn(runtime, tap, absent)
        await parse_own(scene, typed, ref("call_rolled", tap.id, message, absent or 0))

    async def job(db: AsyncConnection) -> None:
        saved, scene, pool = await _turn_in(db, runtime, tap, absent)
        if typed is None and not pool.sure:
            raise Refused("Your sheet has just changed. Press Roll again.")
        saved = await rolled(
            db, runtime, saved, scene, pool.text if typed is None else typed, by_gm=absent is not None
        )
        await flow.advance(runtime, db, saved, tap.who.user)

    await runtime.store.write(job)


async def menus(runtime: Runtime, tap: Tap, message: int, typed: str | None, pick: Pick | None) -> Post:
    """Show the menus for setting dice aside. `message` is the id of the call's message."""
    saved, scene, pool = await _turn(runtime, tap, None)
    asked = await parse_own(scene, pool.text if typed is None else typed, ref("call_menus", tap.id, message))
    done = Button(scene.own.plain("Roll"), ref("call_rolled", tap.id, message, 0, 0), "primary")
    goal, picking = _goal(saved, asked.request), ref("call_pick", tap.id, message)
    if saved.call.long:
        refs = Refs(picking, done.ref, ref("long_type", tap.id))
        return await asyncio.to_thread(long.choices, scene, saved.call, pool, asked.request, goal, pick, refs)
    return set_aside.menus(scene, asked, replace(goal, skills=saved.call.traits), pick, picking, done)


async def current(runtime: Runtime, tap: Tap) -> SavedCall:
    """Load the call as it stands."""
    return await runtime.store.read(lambda db: _find(db, runtime, tap))


async def note_message(runtime: Runtime, call: int, message: int) -> None:
    await runtime.store.write(lambda db: calls.note_message(db, call, message))


async def show_again(runtime: Runtime, saved: SavedCall) -> None:
    """Have the outbox bring a call's message up to date, and post a next round that has none."""

    async def job(db: AsyncConnection) -> None:
        following = await calls.by_id(db, saved.id + 1, runtime.now())
        for each in (saved, following) if following and not following.call.message else (saved,):
            await flow.send(runtime, db, each, "show")

    await runtime.store.write(job)


async def own(db: AsyncConnection, saved: SavedCall, tap: Tap, user: int) -> tuple[Scene, OwnPool]:
    """Work out somebody's pool for a call, with their help. Only they and their GM roll from their sheet."""
    scene = await rollers.scene_in(db, replace(tap.who, user=user), tap.place)
    if user != tap.who.user and not await is_gm_of(db, tap.who, tap.place, user):
        scene = replace(scene, roller=Roller(effects=scene.roller.effects))
    pool = own_pool(saved.call, scene.roller.sheet)
    roller = replace(
        scene.roller, helpers=len(saved.helpers_of(user)), called=True, spike_on=saved.call.spike_on
    )
    return replace(scene, roller=roller), pool


async def rolled(
    db: AsyncConnection, runtime: Runtime, saved: SavedCall, scene: Scene, text: str, *, by_gm: bool
) -> SavedCall:
    """Roll for one person, against the call's difficulty. With no dice to try with, they fail."""
    call, user = saved.call, scene.who.user
    request = check.parse_answer(text, scene.roller).request
    if call.difficulty is not None:
        request = replace(request, kind="simple", other=call.difficulty)
    if request.aside and request.check.dice < _goal(saved, request).fewest:
        raise Refused("That leaves no dice to roll. Set aside fewer.")
    if call.long and any(not effect.name for effect in request.bought):
        raise Refused("Say what the dice are for, as in 5 aside 1 for press on, 1 for take care.")
    outcome = None
    if request.check.may_be_tried:
        own_roll = roll(Check(request.check.dice), runtime.random, call.spike_on)
        outcome = replace(own_roll, kind=request.kind, other_faces=call.faces)
    lacks = own_pool(call, scene.roller.sheet).lacking_in(text)
    done = replace(part_of(saved, user), request=request, outcome=outcome, helps=None, by_gm=by_gm)
    if not by_gm:
        await rolls.note_character(db, scene)
    return await with_part(db, saved, user, replace(done, lacks=() if request.move else lacks))


async def open_call(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedCall:
    saved = await _find(db, runtime, tap)
    if saved.over:
        if saved.call.long:
            raise Refused("That round is over, so nothing was changed. Use the check's newest message.")
        raise Refused("That check is over.")
    return saved


def is_undecided(saved: SavedCall, user: int) -> bool:
    """Tell whether somebody is in the call or could be, and has neither rolled nor helped."""
    part = saved.parts.get(user)
    return user in saved.waiting or (
        saved.is_open_ended and not (part and (part.request or saved.helped_by(part)))
    )


def may_roll(saved: SavedCall, user: int, roles: Collection[int]) -> bool:
    """Tell whether somebody with these roles was called for."""
    named = user in saved.parts and saved.parts[user].called
    return named or saved.call.anybody or any(role in roles for role in saved.call.roles)


def part_of(saved: SavedCall, user: int) -> Part:
    """Give a person's part, or a new one. A place that a helper still points to is not reused."""
    if user not in saved.parts and len(saved.parts) >= MOST_PEOPLE:
        raise Refused("This call is full: it has room for {most} people.", most=MOST_PEOPLE)
    taken = [max(part.place, part.helps or 0) for part in saved.parts.values()]
    return saved.parts.get(user) or Part(max(taken, default=0) + 1)


async def with_part(db: AsyncConnection, saved: SavedCall, user: int, part: Part) -> SavedCall:
    await calls.save_parts(db, saved.id, {user: part})
    return replace(saved, parts={**saved.parts, user: part})


def require_not_spent(saved: SavedCall, user: int) -> None:
    """Refuse somebody who has already rolled, or whose help has been used."""
    part = saved.parts.get(user)
    if part and part.request:
        raise Refused("That roll has already been made.")
    if part and (helped := saved.helped_by(part)) and saved.parts[helped].request:
        raise Refused("You have already helped. In a call, you either roll or help.")


async def people_menu(
    db: AsyncConnection, t: Words, saved: SavedCall, users: Sequence[int], action: str, lines: list[str]
) -> Menu:
    """Make a menu of numbered people, and add their mentions to `lines`, since a menu shows none."""
    options = []
    playing = {
        one.user: one.character.sheet for one in await party.members(db, saved.guild) if one.character.active
    }
    for number, user in enumerate(users, 1):
        sheet = playing.get(user)
        known = " · ".join(
            filter(None, [in_language(sheet, t.language).name if sheet else "", saved.parts[user].name])
        )
        options.append(MenuOption(f"{number}. {known}".strip(), str(user)))
        lines.append(f"{number}. {mention(user)}")
    return Menu(t.plain("Choose a person"), action, options)


def anybody_menu(t: Words, action: str, *, several: bool = False) -> Menu:
    """Make a menu that Discord fills with the server's members."""
    return Menu(t.plain("Choose a person"), action, (), most=MOST_PEOPLE if several else 1, people=True)


async def _find(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedCall:
    saved = await calls.by_id(db, tap.id, runtime.now())
    # Outside its server, a call has buttons only in its caller's DMs.
    if saved and (saved.guild == tap.place.guild if tap.place.guild else saved.user == tap.who.user):
        # A call from an earlier release does not know its channel.
        return replace(saved, call=replace(saved.call, channel=saved.call.channel or tap.place.channel))
    if rolls.is_recent(tap, runtime, calls.DAYS_KEPT):
        raise Refused(
            "That call was deleted, as when whoever made it deletes their data. Make a new one with /call."
        )
    raise Refused("That call is no longer kept: its buttons work for {days} days.", days=calls.DAYS_KEPT)


async def _turn(runtime: Runtime, tap: Tap, absent: int | None) -> tuple[SavedCall, Scene, OwnPool]:
    return await runtime.store.read(lambda db: _turn_in(db, runtime, tap, absent))


async def _turn_in(
    db: AsyncConnection, runtime: Runtime, tap: Tap, absent: int | None
) -> tuple[SavedCall, Scene, OwnPool]:
    saved, who = await open_call(db, runtime, tap), replace(tap.who, user=absent or tap.who.user)
    if not (absent or may_roll(saved, who.user, who.roles)):
        raise Refused("This check was not called for you. You can help somebody who rolls it.")
    require_not_spent(saved, who.user)
    return saved, *await own(db, saved, tap, who.user)


def _goal(saved: SavedCall, request: Request) -> aside.Goal:
    """Work out chances from only what the call's message shows, so that they give nothing away."""
    call = saved.call
    if call.hidden or call.difficulty is None:
        return aside.goal_of(replace(request, kind="plain", other=0), call.spike_on)
    unrolled = aside.goal_of(replace(request, kind="simple", other=call.difficulty), call.spike_on)
    if not saved.shows_difficulty:
        return unrolled
    needed = spike_faces(call.faces, call.spike_on)
    return aside.Goal(
        Phrase("{chance} to succeed"), lambda n: chance_to_match(n, needed, call.spike_on), unrolled.fewest
    )
