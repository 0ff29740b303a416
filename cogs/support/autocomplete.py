"""Autocomplete. People can still submit what was not offered, so nothing here is a check."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.discord_api.contents import fitted
from bot.i18n.phrase import Refused
from bot.parsing import names
from bot.ui.post import MENU_OPTIONS
from cogs.support.context import Context, Interaction

Completion = tuple[str, str]
"""A label, and the value that choosing it gives."""
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

_LONGEST = 100


def choices(offers: Iterable[Completion]) -> list[Choice[str]]:
    """As many as Discord will take, with labels cut to fit."""
    usable = [(label, value) for label, value in offers if label and 0 < len(value) <= _LONGEST]
    return [Choice(name=fitted(label, _LONGEST), value=value) for label, value in usable[:MENU_OPTIONS]]


def completes(source: Callable[[Context], Awaitable[Iterable[Completion]]]) -> Autocomplete:
    """Make an autocomplete that narrows a source's offers by what has been typed."""

    async def autocomplete(interaction: Interaction, current: str) -> list[Choice[str]]:
        try:
            offers = await source(Context(interaction))
        except Refused:
            return []
        return choices(names.containing(current, offers, lambda offer: offer[0]))

    return autocomplete
