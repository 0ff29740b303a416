"""What most of the GM's commands come down to."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.battle.actions import deeds
from bot.battle.actions.change import Change
from cogs.support.context import Context

P = ParamSpec("P")


async def do(
    ctx: Context, action: Callable[Concatenate[Change, P], deeds.Said], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Act on the channel's battle, and say what was done."""
    await ctx.defer()
    await ctx.send(await deeds.done(ctx.service, ctx.who, ctx.place, action, *args, **kwargs))
