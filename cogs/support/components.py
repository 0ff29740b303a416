"""Buttons, menus and forms. All are routed by id, so each works after a restart and has one error handler."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot.battle.service import FromButton
from bot.i18n.phrase import Refused
from bot.ui.post import unref
from cogs.support.context import Context, Interaction

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def component(action: str) -> Callable[[H], H]:
    """Mark a cog's method as `handler(ctx, *references)` for ids made by `ref(action, *references)`."""

    def mark(handler: H) -> H:
        vars(handler)["action"] = action
        return handler

    return mark


class Router:
    """Hands each component to the handler that its id names."""

    def __init__(self, cogs: Iterable[commands.Cog]) -> None:
        self.handlers: dict[str, Handler] = {}
        for cog in cogs:
            for name, member in inspect.getmembers(type(cog), inspect.isfunction):
                if action := getattr(member, "action", None):
                    assert action not in self.handlers, f"two handlers for {action}"
                    self.handlers[action] = getattr(cog, name)

    async def route(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        parsed = unref(data["custom_id"]) if interaction.type in _ROUTED else None
        if parsed is None:
            return
        ctx = Context(interaction)
        await ctx.run(lambda: self._handle(ctx, *parsed))

    async def _handle(self, ctx: Context, action: str, references: list[str]) -> None:
        """References become ints where the handler asks for them. Any further ones are passed over."""
        try:
            handler = self.handlers[action]
            _, *wanted = inspect.signature(handler).parameters.values()
            typed = [_typed(ctx, p, r) for p, r in zip(wanted, references, strict=False)]
            inspect.signature(handler).bind(None, *typed)
        except (KeyError, TypeError, ValueError):
            raise Refused("That button is not one that this version of the bot knows.") from None
        await handler(ctx, *typed)


def _typed(ctx: Context, parameter: inspect.Parameter, reference: str) -> int | str:
    if parameter.annotation is not int:
        return reference
    return FromButton(int(reference), ctx.place.guild) if parameter.name == "battle" else int(reference)
