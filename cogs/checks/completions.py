"""Autocomplete for checks. A label is its value, with any notes after a middle dot."""

from discord.app_commands import Choice

from bot.checks import rollers
from bot.checks.actions import set_aside
from bot.checks.calls import pools
from bot.checks.parse import check
from bot.i18n.phrase import Refused
from cogs.support.autocomplete import Completion, choices, completes
from cogs.support.context import Context, Interaction


async def checks(interaction: Interaction, current: str) -> list[Choice[str]]:
    """Suggest moves and traits, or effects after the word `aside`."""
    ctx, name = Context.of(interaction), getattr(interaction.namespace, "as", None)
    try:
        dice = getattr(interaction.command, "name", "") == "roll"
        return choices(
            await set_aside.complete_check(ctx.service, ctx.who, ctx.place, current, name, dice=dice)
        )
    except Refused:
        return []


async def effects(interaction: Interaction, current: str) -> list[Choice[str]]:
    """Suggest effects with their costs, and the chance that is left if the other options make a check."""
    ctx, given = Context.of(interaction), interaction.namespace
    person = getattr(given.opponent, "id", None)
    options = check.Details(
        given.difficulty, person=person, name=getattr(given, "as", None), defence=given.defence
    )
    try:
        options = check.with_against(options, given.against)
        return choices(
            await set_aside.complete_effect(
                ctx.service, ctx.who, ctx.place, given.dice or "", options, current
            )
        )
    except Refused:
        return []


async def called(interaction: Interaction, current: str) -> list[Choice[str]]:
    """Suggest the party's traits for a call."""
    ctx = Context.of(interaction)
    try:
        return choices(
            (text, text) for text in await pools.completions(ctx.service, ctx.who, ctx.place, current)
        )
    except Refused:
        return []


@completes
async def foes(ctx: Context) -> list[Completion]:
    return [(name, name) for name in await rollers.names_on_offer(ctx.store, ctx.who, ctx.place)]


# The parser reads these labels itself, so nothing need be looked up before a roll is acknowledged.
for _each in (checks, effects, called):
    vars(_each)["labels_are_understood"] = True
