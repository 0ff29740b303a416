"""/roll, /split and /odds, and the buttons under a roll."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.characters.actions import characters
from bot.characters.render.sheet import example
from bot.characters.state.sheet import MOST_DICE, Sheet
from bot.checks import actions as checks
from bot.checks.reading import parser
from bot.checks.reading.completion import completions
from bot.checks.render import result as render
from bot.checks.render.odds import odds_lines
from bot.checks.state import CheckRoll, SavedRoll
from bot.i18n.phrase import Refused
from bot.i18n.words import Words
from bot.servers.settings import Settings
from cogs.support.autocomplete import choices
from cogs.support.components import component
from cogs.support.context import Context, Interaction, answering

anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
any_install = app_commands.allowed_installs(guilds=True, users=True)

Dice = Range[int, 0, MOST_DICE]


async def _sheet(ctx: Context) -> Sheet | None:
    return await characters.active_sheet(ctx.store, ctx.who.user)


async def _traits(interaction: Interaction, current: str) -> list[Choice[str]]:
    """A label is just its value, since Discord sends the label of a choice that is then typed on from."""
    try:
        sheet = await _sheet(Context(interaction))
    except Refused:
        return []
    offers = await asyncio.to_thread(completions, current, sheet)
    return choices((offer, offer) for offer in offers)


class Rolls(commands.Cog):
    @app_commands.command(description="Roll a check, such as 5 vs 3 or agile + lockpicking vs 3")
    @app_commands.describe(
        dice="Dice or traits, or the whole check: 5, 5 vs 3, 5 against 3, 6 aside 2 vs 3",
        difficulty="How many dice the difficulty rolls",
        against="The opponent's dice, or @mention a person to have them roll",
        aside="Dice to set aside for an effect",
        effect="What the dice set aside are for",
        label="What the roll is for",
        private="Only you see it, until you press Reveal",
        opponent="Pick a person to roll against. They get a button",
    )
    @app_commands.autocomplete(dice=_traits)
    @anywhere
    @any_install
    @answering
    async def roll(
        self,
        ctx: Context,
        dice: str,
        difficulty: Dice | None = None,
        against: str | None = None,
        aside: Dice | None = None,
        effect: str | None = None,
        label: str | None = None,
        private: bool = False,
        opponent: discord.User | None = None,
    ) -> None:
        options = parser.Details(difficulty, None, opponent.id if opponent else None, aside, effect, label)
        request, person = parser.parse(dice, await _sheet(ctx), parser.with_against(options, against))
        if person:
            _require_can_answer(ctx, person, private=private, bot=bool(opponent and opponent.bot))
        await _make(ctx, CheckRoll((request,), private=private), person)

    @app_commands.command(description="Make two actions at once, dividing the larger pool between them")
    @app_commands.describe(
        first="The first check, with its whole pool, such as 6 vs 2 climb",
        second="The second check, with its whole pool, such as 4 vs 1 keep quiet",
        first_dice="How many dice the first action gets",
        second_dice="How many dice the second gets. If left out, the rest",
        private="Only you see it, until you press Reveal",
    )
    @app_commands.autocomplete(first=_traits, second=_traits)
    @anywhere
    @any_install
    @answering
    async def split(
        self,
        ctx: Context,
        first: str,
        second: str,
        first_dice: int,
        second_dice: int | None = None,
        private: bool = False,
    ) -> None:
        requests = parser.parse_split((first, second), (first_dice, second_dice), await _sheet(ctx))
        await _make(ctx, CheckRoll(requests, private=private), None)

    @app_commands.command(description="The exact chances of a check, and what each die set aside costs")
    @app_commands.describe(
        dice="A check as in /roll: 5 vs 3, 5 against 3 or 6 aside 2 vs 3",
        share="Show it to everybody here",
    )
    @app_commands.autocomplete(dice=_traits)
    @anywhere
    @any_install
    @answering
    async def odds(self, ctx: Context, dice: str, share: bool = False) -> None:
        request, person = parser.parse(dice, await _sheet(ctx))
        parser.require_known_opponent(person)
        settings = await ctx.settings()
        t = await _words(ctx, settings, private=not share)
        lines = await asyncio.to_thread(odds_lines, t, request, settings.rules.spike_on)
        await ctx.send("\n".join(lines), private=not share)

    @component("check_again")
    async def again(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        settings = await ctx.settings()
        await _show(
            ctx, await checks.again(ctx.service, ctx.who.user, check, settings.rules.spike_on), settings
        )

    @component("check_reveal")
    async def reveal(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        kept = await checks.reveal(ctx.service, ctx.who.user, check)
        try:
            await _show(ctx, kept, await ctx.settings())
        except discord.HTTPException:
            await checks.conceal(ctx.service, kept)
            raise
        t = ctx.t
        await ctx.update(t("Revealed."))

    @component("check_answer")
    async def ask_for_dice(self, ctx: Context, check: int) -> None:
        await checks.challenge(ctx.service, ctx.who.user, check)
        await ctx.form(render.answer_form(ctx.t, check, example(await _sheet(ctx))))

    @component("check_answered")
    async def answer(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        theirs, settings = parser.parse_answer(ctx.fields["dice"], await _sheet(ctx)), await ctx.settings()
        kept = await checks.answer(ctx.service, ctx.who.user, check, theirs, settings.rules.spike_on)
        await _show(ctx, kept, settings)
        if ctx.interaction.message:
            await ctx.update(render.answered(await ctx.public_words(settings), kept))


def _require_can_answer(ctx: Context, person: int, *, private: bool, bot: bool) -> None:
    interaction = ctx.interaction
    if person == ctx.who.user:
        raise Refused("You cannot roll against yourself. Give the other side's dice, as in 5 against 3.")
    if bot or person == interaction.client.application_id:
        raise Refused("A bot cannot roll. Give the other side's dice, as in 5 against 3.")
    if private or interaction.context.dm_channel:
        raise Refused("Your opponent would not see this roll. Make it in the open, where they can answer.")


async def _words(ctx: Context, settings: Settings, *, private: bool) -> Words:
    return ctx.t if private else await ctx.public_words(settings)


async def _make(ctx: Context, asked: CheckRoll, opponent: int | None) -> None:
    settings = await ctx.settings()
    await ctx.defer(private=asked.private or opponent is not None)
    kept = await checks.make(ctx.service, ctx.who.user, asked, opponent, settings.rules.spike_on)
    if opponent:
        # A deferred answer is an edit, which notifies nobody. So the challenge is a message of its own.
        t = ctx.t
        await ctx.send(t("Your dice are rolled when your opponent rolls theirs."))
    await _show(ctx, kept, settings)


async def _show(ctx: Context, kept: SavedRoll, settings: Settings) -> None:
    t = await _words(ctx, settings, private=kept.roll.hidden)
    await ctx.send(render.result(t, kept), private=kept.roll.hidden)
