"""The players' side of a called check: rolling, and setting dice aside."""

from collections.abc import Sequence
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
from bot.checks.parse import check
from bot.checks.parse.calls import OwnPool, own_pool
from bot.checks.render import aside
from bot.checks.render.calls import called_pool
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


async def dice_form(runtime: Runtime, tap: Tap, action: str, absent: int | None = None) -> Form | None:
    """Make a form that asks for the pool, or give None if the sheet already tells it."""
    saved, scene, pool = await _turn(runtime, tap, absent)
    if pool.sure and absent is None:
        return None
    t, called = scene.own.plain, called_pool(scene.own.plain, saved.call)
    if pool.text:
        hint = t("The call is for {pool}. Change this if it is not right.", pool=called)
    else:
        hint = t("How many dice is {pool}? An attribute alone is normally 1.", pool=called)
    return Form(
        t("Called check"),
        action,
        [Field("dice", t("Dice to roll"), pool.text, hint, longest=check.LONGEST_CHECK)],
    )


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
        await rolled(
            db, runtime, saved, scene, pool.text if typed is None else typed, by_gm=absent is not None
        )

    await runtime.store.write(job)


async def menus(runtime: Runtime, tap: Tap, message: int, typed: str | None, pick: Pick | None) -> Post:
    """Show the menus for setting dice aside. `message` is the id of the call's message."""
    saved, scene, pool = await _turn(runtime, tap, None)
    asked = await parse_own(scene, pool.text if typed is None else typed, ref("call_menus", tap.id, message))
    done = Button(scene.own.plain("Roll"), ref("call_rolled", tap.id, message, 0, 0), "primary")
    goal = _goal(saved, asked.request)
    return set_aside.menus(scene, asked, goal, pick, ref("call_pick", tap.id, message), done)


async def current(runtime: Runtime, tap: Tap) -> SavedCall:
    """Load the call as it stands."""
    return await runtime.store.read(lambda db: _find(db, runtime, tap))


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
    outcome = None
    if request.check.may_be_tried:
        own_roll = roll(Check(request.check.dice), runtime.random, call.spike_on)
        outcome = replace(own_roll, kind=request.kind, other_faces=call.faces)
    pool = own_pool(call, scene.roller.sheet)
    done = replace(part_of(saved, user), request=request, outcome=outcome, helps=None, by_gm=by_gm)
    if not by_gm:
        await rolls.note_character(db, scene)
    return await with_part(db, saved, user, replace(done, lacks=pool.lacks if pool.sure else ()))


async def open_call(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedCall:
    saved = await _find(db, runtime, tap)
    if saved.over:
        raise Refused("That check is over.")
    return saved


def is_undecided(saved: SavedCall, user: int) -> bool:
    """Tell whether somebody is in the call or could be, and has neither rolled nor helped."""
    return user in saved.waiting or (saved.is_open_ended and user not in saved.parts)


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
    if saved := await calls.by_id(db, tap.id, tap.place.guild, runtime.now()):
        return saved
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
    part, call = part_of(saved, who.user), saved.call
    helped = who.user in saved.waiting
    if not (absent or helped or part.called or call.anybody or who.roles & set(call.roles)):
        raise Refused("This check was not called for you. You can help somebody who rolls it.")
    require_not_spent(saved, who.user)
    return saved, *await own(db, saved, tap, who.user)


def _goal(saved: SavedCall, request: Request) -> aside.Goal:
    """Work out chances from only what the call's message shows, so that they give nothing away."""
    call = saved.call
    if call.hidden or call.difficulty is None:
        return aside.goal_of(replace(request, kind="plain", other=0), call.spike_on)
    unrolled = aside.goal_of(replace(request, kind="simple", other=call.difficulty), call.spike_on)
    if not saved.rolled:
        return unrolled
    needed = spike_faces(call.faces, call.spike_on)
    return aside.Goal(
        Phrase("{chance} to succeed"), lambda n: chance_to_match(n, needed, call.spike_on), unrolled.fewest
    )
