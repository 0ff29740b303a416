"""What most of the GM's commands come down to."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from bot.battle.actions.change import Change
from cogs.support.context import Context

P = ParamSpec("P")


async def do(
    ctx: Context, action: Callable[Concatenate[Change, P], object], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Act on the channel's battle, and say that it is done."""
    await ctx.defer()
    await ctx.service.act(ctx.who, ctx.place, action, *args, **kwargs)
    await ctx.send(ctx.t("Done."))
