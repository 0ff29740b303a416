"""/roll, /split and /odds, and the buttons under a roll."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.characters.state.sheet import MOST_DICE
from bot.checks import actions as checks
from bot.checks.reading import parser
from bot.checks.state import CheckRoll
from bot.i18n.phrase import Refused
from cogs.support.autocomplete import choices
from cogs.support.components import component
from cogs.support.context import Context, Interaction, answering

anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
any_install = app_commands.allowed_installs(guilds=True, users=True)

Dice = Range[int, 0, MOST_DICE]


async def _traits(interaction: Interaction, current: str) -> list[Choice[str]]:
    """A label is just its value, since Discord sends the label of a choice that is then typed on from."""
    ctx = Context(interaction)
    try:
        return choices((text, text) for text in await checks.complete(ctx.service, ctx.who, current))
    except Refused:
        return []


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
        asked, person = await checks.read_roll(
            ctx.service,
            ctx.who,
            dice,
            parser.with_against(options, against),
            private=private,
            alone=ctx.interaction.context.dm_channel,
            bots=[ctx.interaction.client.application_id, opponent.id if opponent and opponent.bot else None],
        )
        await _make(ctx, asked, person)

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
        typed, dice = (first, second), (first_dice, second_dice)
        await _make(ctx, await checks.read_split(ctx.service, ctx.who, typed, dice, private=private), None)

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
        await ctx.send(
            await checks.odds(ctx.service, ctx.who, ctx.place, dice, share=share), private=not share
        )

    @component("check_again")
    async def again(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        await _show(ctx, await checks.again(ctx.service, ctx.who, ctx.place, check))

    @component("check_reveal")
    async def reveal(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        shown = await checks.reveal_here(ctx.service, ctx.who, ctx.place, check)
        try:
            await _show(ctx, shown)
        except discord.HTTPException:
            await checks.conceal(ctx.service, shown.kept)
            raise
        await ctx.update(ctx.t("Revealed."))

    @component("check_answer")
    async def ask_for_dice(self, ctx: Context, check: int) -> None:
        await ctx.form(await checks.answer_form(ctx.service, ctx.who, check))

    @component("check_answered")
    async def answer(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        shown, answered = await checks.answer(ctx.service, ctx.who, ctx.place, check, ctx.fields["dice"])
        await _show(ctx, shown)
        if ctx.interaction.message:
            await ctx.update(answered)


async def _make(ctx: Context, asked: CheckRoll, opponent: int | None) -> None:
    """What was typed is read first, since a refusal after a public `defer` would be public too."""
    await ctx.defer(private=asked.private or opponent is not None)
    shown = await checks.make_here(ctx.service, ctx.who, ctx.place, asked, opponent)
    if opponent:
        # A deferred answer is an edit, which notifies nobody. So the challenge is a message of its own.
        await ctx.send(ctx.t("Your dice are rolled when your opponent rolls theirs."))
    await _show(ctx, shown)


async def _show(ctx: Context, shown: checks.Shown) -> None:
    await ctx.send(shown.post, private=shown.kept.roll.hidden)
