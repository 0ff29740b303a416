"""/roll, /split, /odds and /dice, and the buttons under a roll."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.characters.state.sheet import MOST_DICE
from bot.checks.actions import requests, rolls
from bot.checks.parse import flags
from bot.checks.parse.check import Details, with_against
from bot.ui.post import Post
from cogs.checks import completions, replies
from cogs.checks.replies import any_install, anywhere, correcting, tapped_line
from cogs.support.components import component
from cogs.support.context import Context, answering

Dice = Range[int, 0, MOST_DICE]


class Rolls(commands.Cog):
    @app_commands.command(description="Roll a check, such as 5 vs 3 or agile + lockpicking vs 3")
    @app_commands.describe(
        dice="Dice or traits, or the whole check: 5, 5 vs 3, 5 against 3, 6 aside 2 vs 3",
        difficulty="How many dice the difficulty rolls",
        against="The opponent's dice, or @mention a person to have them roll",
        aside="Dice to set aside for an effect",
        effect="What to set dice aside for. Put commas between several",
        label="What the roll is for",
        private="Only you see it, until you press Reveal",
        opponent="Pick a person to roll against. They get a button",
        defence="Against a person: dice set aside to cancel their effects",
        gm="Only you and this person see it. They get it by DM",
        name="Roll as a saved foe, or under any name",
    )
    @app_commands.rename(name="as")
    @app_commands.autocomplete(dice=completions.checks, effect=completions.effects, name=completions.foes)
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
        defence: Dice | None = None,
        name: str | None = None,
        gm: discord.User | None = None,
    ) -> None:
        # Anybody can read the options of a command that is answered in public, and a challenge's are secret.
        challenge = opponent is not None or "<@" in f"{dice}{against}"
        await ctx.defer(private=private or challenge or gm is not None or flags.may_be_private(dice))
        options = Details(
            difficulty, None, _id(opponent), aside, effect, label, private, name, defence, gm=_id(gm)
        )
        async with correcting(ctx):
            await _roll(ctx, dice, with_against(options, against))

    @app_commands.command(description="Add up ordinary dice, such as 1d20+4, 2d6+3 or 4d6kh3")
    @app_commands.describe(
        dice="Such as 1d20+4, d100, 4d6kh3, 3d6!, 1d20 adv, 3#2d6+3 or 1d20; 1d8, and then any comment",
        label="What the roll is for",
        private="Only you see it, until you press Reveal",
        gm="Only you and this person see it. They get it by DM",
    )
    @anywhere
    @any_install
    @answering
    async def dice(
        self,
        ctx: Context,
        dice: str,
        label: str | None = None,
        private: bool = False,
        gm: discord.User | None = None,
    ) -> None:
        await ctx.defer(private=private or gm is not None or flags.may_be_private(dice))
        async with correcting(ctx):
            options = Details(label=label, private=private, gm=_id(gm))
            await replies.make(ctx, await requests.parse_dice(ctx.service, ctx.who, ctx.place, dice, options))

    @app_commands.command(description="Make two actions at once, dividing the larger pool between them")
    @app_commands.describe(
        first="The first check, with its whole pool, such as 6 vs 2 climb",
        second="The second check, with its whole pool, such as 4 vs 1 keep quiet",
        first_dice="How many dice the first action gets",
        second_dice="How many dice the second gets. If left out, the rest",
        private="Only you see it, until you press Reveal",
    )
    @app_commands.autocomplete(first=completions.checks, second=completions.checks)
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
        await ctx.defer(private=private or flags.may_be_private(first) or flags.may_be_private(second))
        typed, dice = (first, second), (first_dice, second_dice)
        async with correcting(ctx):
            await replies.make(
                ctx, await requests.parse_split(ctx.service, ctx.who, ctx.place, typed, dice, private=private)
            )

    @app_commands.command(description="The exact chances of a check, and what each die set aside costs")
    @app_commands.describe(
        dice="A check as in /roll: 5 vs 3, 5 against 3 or 6 aside 2 vs 3",
        share="Show it to everybody here",
    )
    @app_commands.autocomplete(dice=completions.checks)
    @anywhere
    @any_install
    @answering
    async def odds(self, ctx: Context, dice: str, share: bool = False) -> None:
        await ctx.defer(private=not share or flags.may_be_private(dice))
        async with correcting(ctx):
            await _odds(ctx, dice, share)

    @component("check_again")
    async def again(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        await replies.show(
            ctx, await rolls.again(ctx.service, replies.tap(ctx, check), unseen=ctx.forced_private)
        )

    @component("check_reveal")
    async def reveal(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        rolls.require_visible(ctx.forced_private)
        shown = await rolls.reveal(ctx.service, replies.tap(ctx, check))
        try:
            await replies.show(ctx, shown)
        except discord.HTTPException:
            await rolls.conceal(ctx.service, shown.kept)
            raise
        await ctx.update(ctx.t("Revealed."))

    @component("check_gm")
    async def send_to_gm(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        gm = int(ctx.values[0])
        replies.require_person(ctx, gm)
        await ctx.update((await rolls.send_to(ctx.service, replies.tap(ctx, check), gm)).post)

    @component("check_show")
    async def show_to_gm(self, ctx: Context, check: int) -> None:
        await ctx.hold()
        await ctx.send(await rolls.as_sent(ctx.service, replies.tap(ctx, check)))

    @component("roll_pick")
    async def pick(self, ctx: Context, menu: str) -> None:
        await ctx.hold()
        text, pick = replies.carried(ctx)[0], replies.pick(ctx, menu)
        await ctx.update(await requests.picked(ctx.service, ctx.who, ctx.place, text, pick))

    @component("roll_typed")
    async def roll_typed(self, ctx: Context, line: int) -> None:
        async with tapped_line(ctx, line) as (text,):
            await _roll(ctx, text, Details(), tapped=True)

    @component("dice_typed")
    async def dice_typed(self, ctx: Context, line: int) -> None:
        async with tapped_line(ctx, line) as (text,):
            wanted = await requests.parse_dice(ctx.service, ctx.who, ctx.place, text, Details())
            await replies.make(ctx, wanted, tapped=True)

    @component("split_typed")
    async def split_typed(self, ctx: Context, share: int, private: int, line: int) -> None:
        async with tapped_line(ctx, line) as (first, second):
            typed, dice = (first, second), (share, None)
            wanted = await requests.parse_split(
                ctx.service, ctx.who, ctx.place, typed, dice, private=bool(private)
            )
            await replies.make(ctx, wanted, tapped=True)

    @component("odds_typed")
    async def odds_typed(self, ctx: Context, share: int, line: int) -> None:
        async with tapped_line(ctx, line) as (text,):
            await _odds(ctx, text, bool(share))


def _id(user: discord.User | None) -> int | None:
    return user.id if user else None


async def _roll(ctx: Context, typed: str, options: Details, *, tapped: bool = False) -> None:
    wanted = await requests.parse_roll(ctx.service, ctx.who, ctx.place, typed, options)
    await (ctx.send(wanted) if isinstance(wanted, Post) else replies.make(ctx, wanted, tapped=tapped))


async def _odds(ctx: Context, typed: str, share: bool) -> None:
    worded, private = await requests.odds(ctx.service, ctx.who, ctx.place, typed, share=share)
    await ctx.send(worded, private=private)
