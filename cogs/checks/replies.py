"""What the cogs of checks share: showing rolls and corrected forms, and reading a tapped line back."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord import app_commands

from bot.checks.actions import challenges, rolls
from bot.checks.actions.rolls import Tap
from bot.checks.actions.set_aside import Pick
from bot.checks.render.offers import Corrected, offer_line, offered
from bot.checks.rollers import PendingRoll
from bot.discord_api import contents
from bot.i18n.phrase import Refused
from bot.ui.pages import paginate
from bot.ui.post import Post
from cogs.support.context import Context

anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
any_install = app_commands.allowed_installs(guilds=True, users=True)


@asynccontextmanager
async def correcting(ctx: Context) -> AsyncIterator[None]:
    """Answer a refusal with its corrected forms, as buttons."""
    try:
        yield
    except Corrected as refused:
        await ctx.send(refused.post(ctx.t))


@asynccontextmanager
async def tapped_line(ctx: Context, line: int) -> AsyncIterator[list[str]]:
    """Yield the texts that a button stands for, and remove the buttons once they have been used."""
    await ctx.hold()
    texts = carried(ctx, line)
    async with correcting(ctx):
        yield texts
        await ctx.update(offer_line(texts, "✓").removeprefix("> "))


def carried(ctx: Context, line: int = 0) -> list[str]:
    """Get the texts from a line of the message that a component is on."""
    return offered(ctx.interaction.message.content if ctx.interaction.message else "", line)


def tap(ctx: Context, number: int) -> Tap:
    message = ctx.interaction.message
    return Tap(ctx.who, ctx.place, number, int(message.created_at.timestamp()) if message else None)


def pick(ctx: Context, menu: str) -> Pick:
    return Pick(menu, ctx.offered, ctx.values)


def source(ctx: Context) -> int:
    """Give the id of the message that a component is on."""
    return ctx.interaction.message.id if ctx.interaction.message else 0


def mentioned(ctx: Context) -> dict[int, dict[str, object]]:
    """Give what Discord says about the people in an interaction's options or menu."""
    data: dict[str, dict[str, dict[str, dict[str, object]]]] = ctx.interaction.data or {}  # type: ignore[assignment]
    return {int(user): about for user, about in data.get("resolved", {}).get("users", {}).items()}


def roles_of(ctx: Context, user: int) -> list[int]:
    """List the roles of somebody who was picked in an interaction's menu."""
    data: Any = ctx.interaction.data or {}
    return [*map(int, data.get("resolved", {}).get("members", {}).get(str(user), {}).get("roles", ()))]


def bots(ctx: Context) -> Collection[int | None]:
    return [
        ctx.interaction.client.application_id,
        *(user for user, about in mentioned(ctx).items() if about.get("bot")),
    ]


def require_person(ctx: Context, gm: int | None) -> None:
    if gm and gm in bots(ctx):
        raise Refused("A bot cannot be the GM. Pick a person.")


async def make(ctx: Context, wanted: PendingRoll, *, tapped: bool = False) -> None:
    """Roll and show the result, or post each challenge."""
    if any(person in bots(ctx) for person in wanted.people):
        raise Refused("A bot cannot roll. Give the other side's dice, as in 5 against 3.")
    require_person(ctx, wanted.roll.gm)
    if wanted.people and ctx.interaction.context.dm_channel:
        raise Refused("Your opponent would not see this roll. Make it in the open, where they can answer.")
    rolls.require_visible(bool(wanted.people) and ctx.forced_private)
    made = await rolls.make(ctx.service, wanted, tapped=tapped)
    if wanted.people and (note := challenges.secret_note(wanted.scene, made[0].kept)):
        await ctx.send(note)
    for shown in made:
        await show(ctx, shown)


async def show(ctx: Context, shown: rolls.Shown) -> None:
    await ctx.send(shown.post, private=shown.kept.roll.hidden)


async def edit(ctx: Context, message: int, post: Post | str) -> bool:
    """Replace a message in this channel, which need not be the one that was tapped. False if that failed."""
    try:
        if message == source(ctx):
            await ctx.update(post)
        else:
            (page,) = paginate(Post(post) if isinstance(post, str) else post)
            channel = ctx.interaction.client.get_partial_messageable(ctx.place.channel)
            await channel.get_partial_message(message).edit(**await contents.for_editing(page))
    except (discord.HTTPException, discord.RateLimited):
        return False
    return True
