"""Helping somebody in a called check, instead of rolling."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.checks.actions.rolls import Tap
from bot.checks.calls import flow, player
from bot.checks.state.calls import SavedCall
from bot.i18n.phrase import Refused
from bot.i18n.words import mention, words
from bot.store.runtime import Runtime
from bot.ui.post import Post, ref
from engine.checks import MOST_HELPERS


async def begin(runtime: Runtime, tap: Tap, message: int) -> Post:
    """Ask whom to help, or help at once if there is only one. `message` is the call's."""

    async def job(db: AsyncConnection) -> Post | int:
        saved, t = await _free_to_help(db, runtime, tap), words(tap.who.language)
        action = ref("call_helped", tap.id, message)
        lines = [t("Whom do you help? They get one more die, and you do not roll.")]
        if saved.is_open_ended:
            return Post(lines[0], rows=[player.anybody_menu(t, action)])
        able = [
            user for user in saved.waiting if user != tap.who.user and _has_room(saved, user, tap.who.user)
        ]
        if not able:
            raise Refused("Nobody is left who can be helped.")
        if len(able) == 1:
            return able[0]
        menu = await player.people_menu(db, t, saved, able, action, lines)
        return Post("\n".join(lines), rows=[menu])

    found = await runtime.store.read(job)
    return found if isinstance(found, Post) else Post(await give(runtime, tap, found))


async def give(runtime: Runtime, tap: Tap, user: int, roles: Collection[int] = ()) -> str:
    """Give somebody a die for their roll. `roles` are theirs."""
    helper = tap.who.user

    async def job(db: AsyncConnection) -> None:
        saved = await _free_to_help(db, runtime, tap)
        if user == helper or not player.is_undecided(saved, user):
            raise Refused("Help somebody else, who has yet to roll.")
        if not player.may_roll(saved, user, roles):
            raise Refused("This check was not called for them. Help somebody who rolls it.")
        if not _has_room(saved, user, helper):
            raise Refused("They have {most} helpers already, and no more count.", most=MOST_HELPERS)
        saved = await player.with_part(db, saved, user, player.part_of(saved, user))
        part = replace(player.part_of(saved, helper), helps=saved.parts[user].place)
        part = replace(part, called=player.may_roll(saved, helper, tap.who.roles))
        await flow.advance(runtime, db, await player.with_part(db, saved, helper, part), helper)

    await runtime.store.write(job)
    t = words(tap.who.language)
    return t("You help {whom}, who gets one more die.", whom=mention(user))


async def _free_to_help(db: AsyncConnection, runtime: Runtime, tap: Tap) -> SavedCall:
    saved = await player.open_call(db, runtime, tap)
    if (part := saved.parts.get(tap.who.user)) and part.request:
        raise Refused("You have already rolled. In a call, you either roll or help.")
    player.require_not_spent(saved, tap.who.user)
    if saved.helpers_of(tap.who.user):
        raise Refused("Somebody is helping you, so it is for you to roll.")
    return saved


def _has_room(saved: SavedCall, user: int, helper: int) -> bool:
    return len([each for each in saved.helpers_of(user) if each != helper]) < MOST_HELPERS
