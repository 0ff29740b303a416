"""What most of the GM's commands come down to."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.battle.actions.gm import replies
from bot.battle.change import Change
from cogs.support.context import Context

P = ParamSpec("P")


async def do(
    ctx: Context, action: Callable[Concatenate[Change, P], replies.Said], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Act on the channel's battle, and say what was done."""
    await ctx.defer()
    await ctx.send(await replies.done(ctx.service, ctx.who, ctx.place, action, *args, **kwargs))
