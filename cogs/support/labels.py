"""After a paste or a change of channel, Discord sends an autocomplete choice's label instead of its value."""

import logging
import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

import discord
from discord import app_commands

from cogs.support.autocomplete import Autocomplete
from cogs.support.context import Context, Interaction

logger = logging.getLogger(__name__)

_MORE_THAN_A_NAME = re.compile(r"\S \(.*\)$|\S · \S|…$")


class _WouldWait(Exception):
    pass


async def put_values_back(interaction: Interaction) -> bool:
    """Replace each option that holds a label with that label's value. It runs before every command."""
    command = interaction.command
    if interaction.type is discord.InteractionType.application_command and isinstance(
        command, app_commands.Command
    ):
        for option in _options(interaction.data):
            parameter = next((p for p in command._params.values() if p.display_name == option["name"]), None)
            offer = parameter.autocomplete if parameter and isinstance(option["value"], str) else None
            if offer and not getattr(offer, "labels_are_understood", False):
                option["value"] = await _value_of_label(interaction, offer, option["value"])
    return True


def _options(data: Any) -> Iterator[dict[str, Any]]:
    for option in data.get("options", ()):
        yield from [option] if "value" in option else _options(option)


async def _value_of_label(interaction: Interaction, offer: Autocomplete, sent: str) -> str:
    """Find the value for a label. To answer in time, the database is asked only if it looks like one."""
    ctx = Context.of(interaction)

    async def look_up() -> str:
        for typed in (sent, sent.removesuffix("…"), ""):
            offered = await offer(interaction, typed)
            values = {choice.value for choice in offered if sent.strip() in (choice.name, choice.value)}
            if values:
                return values.pop() if len(values) == 1 else sent
        return sent

    try:
        if _MORE_THAN_A_NAME.search(sent):
            return await ctx.unacknowledged(look_up())
        return await _without_waiting(ctx, look_up) or sent
    except Exception:
        logger.exception("An option's choices could not be listed")
        return sent


async def _without_waiting(ctx: Context, look_up: Callable[[], Awaitable[str]]) -> str | None:
    async def refuse() -> None:
        raise _WouldWait

    try:
        with ctx.store.before_waiting(refuse):
            return await look_up()
    except _WouldWait:
        return None
