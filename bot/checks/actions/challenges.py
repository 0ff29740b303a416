"""A check against a person. Both set dice aside unseen, and both pools are rolled at the answer."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.characters.render.sheet import example
from bot.checks import rollers
from bot.checks.actions import set_aside
from bot.checks.actions.requests import parse_own
from bot.checks.actions.rolls import Shown, Tap, changed, find, note_character, shown
from bot.checks.actions.set_aside import Pick
from bot.checks.parse import check
from bot.checks.render import aside, result
from bot.checks.render.check import effect_lines
from bot.checks.rollers import Scene
from bot.checks.state.rolls import SavedRoll
from bot.checks.store import rolls
from bot.i18n.phrase import Refused
from bot.store.runtime import Runtime
from bot.ui.post import Button, Field, Form, Post, ref
from engine.checks import roll


async def answer_form(runtime: Runtime, tap: Tap) -> Form:
    """Make the form that asks the challenged person for their dice."""
    kept, scene = await _open(runtime, tap)
    _require_opponent(kept, tap)
    return _form(scene, ref("check_answered", tap.id))


async def aside_form(runtime: Runtime, tap: Tap) -> Form | None:
    """Ask the challenged person for their dice before they set any aside. The challenger gets None."""
    kept, scene = await _open(runtime, tap)
    if kept.user == tap.who.user:
        return None
    _require_opponent(kept, tap)
    return _form(scene, ref("answer_pool", tap.id))


async def answer_menus(runtime: Runtime, tap: Tap, message: int, typed: str, pick: Pick | None) -> Post:
    """Show the challenged person's menus of effects. `message` is the id of the challenge."""
    kept, scene = await _open(runtime, tap)
    _require_opponent(kept, tap)
    asked = await parse_own(scene, typed, ref("answer_menus", tap.id, message))
    goal = aside.goal_against(kept.roll.requests[0].pool, scene.roller.spike_on, known=True)
    done = Button(scene.own.plain("Roll"), ref("answer_typed", tap.id, message, 0), "primary")
    return set_aside.menus(scene, asked, goal, pick, ref("answer_pick", tap.id, message), done)


async def challenger_menus(runtime: Runtime, tap: Tap, pick: Pick | None) -> Post:
    """Show the challenger's menus. Each pick is saved at once, since an answer may come any time."""

    async def job(db: AsyncConnection) -> Post:
        kept, scene = await _waiting(db, runtime, tap), await rollers.scene_in(db, tap.who, tap.place)
        if kept.user != tap.who.user:
            raise Refused("That is somebody else's roll. Make your own with /roll.")
        (request,) = kept.roll.requests
        goal = aside.goal_against(request.pool, scene.roller.spike_on, known=False)
        request, note = set_aside.after(scene, request, goal, pick)
        await changed(db, kept, replace(kept.roll, requests=(request,)))
        note = note or scene.own("This is saved, and secret until the challenge is answered.")
        return aside.menus(
            scene.own, "", request, scene.roller, goal, ref("challenge_pick", tap.id), None, note
        )

    return await runtime.store.write(job)


def secret_note(scene: Scene, kept: SavedRoll) -> str:
    """Confirm in private the dice that a challenger set aside, since the challenge hides them."""
    t, (request,) = scene.own, kept.roll.requests
    if not request.aside:
        return ""
    return "\n".join(
        [t("This is saved, and secret until the challenge is answered."), *effect_lines(t, request, None)]
    )


async def answer(runtime: Runtime, tap: Tap, message: int, typed: str) -> tuple[Shown, str]:
    """Roll both pools at once, and give the result and the challenge's new text."""
    kept, scene = await _open(runtime, tap)
    _require_opponent(kept, tap)
    theirs = (await parse_own(scene, typed, ref("answer_typed", tap.id, message))).request

    async def job(db: AsyncConnection) -> SavedRoll:
        kept = await _waiting(db, runtime, tap)
        both = replace(kept.roll.requests[0].check, other=theirs.check.dice)
        outcome = roll(both, runtime.random, scene.roller.spike_on)
        await note_character(db, scene)
        await rolls.renew(db, tap.id, runtime.now())
        return await changed(db, kept, replace(kept.roll, outcomes=(outcome,), answer=theirs))

    kept = await runtime.store.write(job)
    return shown(kept, scene), result.answered(scene.public, kept)


def _form(scene: Scene, action: str) -> Form:
    t = scene.own.plain
    hint = t("A number or your traits, such as {example}", example=example(scene.roller.sheet))
    return Form(
        t("Opposed check"), action, [Field("dice", t("Your dice"), hint=hint, longest=check.LONGEST_CHECK)]
    )


async def _open(runtime: Runtime, tap: Tap) -> tuple[SavedRoll, Scene]:
    async def job(db: AsyncConnection) -> tuple[SavedRoll, Scene]:
        return await _waiting(db, runtime, tap), await rollers.scene_in(db, tap.who, tap.place)

    return await runtime.store.read(job)


async def _waiting(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedRoll:
    kept = await find(db, runtime, tap)
    if kept.roll.outcomes or not kept.opponent:
        raise Refused("That challenge has already been answered.")
    return kept


def _require_opponent(kept: SavedRoll, tap: Tap) -> None:
    if kept.opponent != tap.who.user:
        raise Refused("Only the person who was challenged can roll against this.")
