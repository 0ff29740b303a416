"""`/order`, and the card's first page."""

from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.battle.actions.play import cards, orders, typed_orders
from bot.battle.actions.play.cards import CardId
from bot.battle.render.card.one_tap import SAME
from bot.battle.state.named_order import NamedOrder
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.checks.parse.check import LONGEST_CHECK
from bot.i18n.manoeuvres import MANOEUVRE_WORDS
from cogs.battle import completions
from cogs.checks.completions import checks
from cogs.support.components import component
from cogs.support.context import Context, answering
from cogs.support.options import spread

Dice = Range[int, 0, 99]
ORDER_OPTIONS = {
    "move": Dice,
    "defence": Dice,
    "manoeuvre": str,
    "manoeuvre_dice": Dice,
    "wish": str,
    "target": str,
    "draw": str,
    "mercy": bool,
    "flee": bool,
    "busy": bool,
    "note": Range[str, 1, LONGEST_NOTE],
    "guard": str,
    "switch": str,
}
"""One for each field of `NamedOrder`, except the check, which is parsed with a character sheet."""
_MANOEUVRES = [Choice[str](name=said.choice.message, value=name) for name, said in MANOEUVRE_WORDS.items()]


async def lock_offer(ctx: Context, at: CardId, kind: str | None, *, keep: bool = False) -> None:
    """Lock one of a card's one-tap orders, and bring the card up to date."""
    await ctx.hold()
    await ctx.update(await cards.lock_offer(ctx.service, ctx.who, at, kind, keep=keep))


class Orders(commands.Cog):
    @app_commands.command(description="Give and lock a secret order in one line")
    @app_commands.describe(
        fighter="Which of your fighters",
        move="Dice to set aside for movement",
        defence="Dice to set aside for defence",
        manoeuvre="What to try with your strike",
        manoeuvre_dice="Dice for the manoeuvre, if more than its cost",
        wish="The distance that you want: 3, or Knight 3, Squire 5",
        target="The opponent to strike if you can, or with a bow, any enemy to shoot at",
        draw="A spare weapon to change to, for 1 die",
        mercy="Choose the damage die so as to spare them",
        flee="Try to get away instead of striking",
        busy="Do something else instead of striking",
        note="What you do, in your own words. It is told with the round, and the GM may rule on it",
        guard="An ally who gets your defence dice instead of you",
        switch="Another enemy to take on, instead of striking",
        check="A check to make as well, typed as for a roll: 5 vs 3 #pick the lock",
        check_dice="How many of your dice go to the check",
        check_on="Whom the check or move is meant for",
    )
    @app_commands.choices(manoeuvre=_MANOEUVRES)
    @app_commands.autocomplete(
        fighter=completions.own_anywhere,
        target=completions.targets,
        draw=completions.spares,
        guard=completions.allies_to_guard,
        switch=completions.enemies_to_take_on,
        check=checks,
    )
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @spread("named", NamedOrder, ORDER_OPTIONS)
    @answering
    async def order(
        self,
        ctx: Context,
        fighter: str | None = None,
        *,
        named: NamedOrder,
        check: Range[str, 1, LONGEST_CHECK] | None = None,
        check_dice: Range[int, 1, 99] | None = None,
        check_on: str | None = None,
    ) -> None:
        private = ctx.place.guild is not None or not ctx.interaction.context.dm_channel
        await ctx.defer(private=private)
        typed = typed_orders.TypedOrder(named, fighter, check, check_dice, check_on)
        await ctx.send(await typed_orders.give(ctx.service, ctx.who, ctx.place, typed), private=private)

    @component("card")
    async def open_card(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(await cards.show(ctx.service, ctx.who, battle))

    @component("show")
    async def show(self, ctx: Context, battle: int, fighter: int) -> None:
        await ctx.hold()
        await ctx.update(await cards.show(ctx.service, ctx.who, battle, fighter))

    @component("pick")
    async def pick(self, ctx: Context, battle: int) -> None:
        await self.show(ctx, battle, int(ctx.values[0]))

    @component("suggested")
    async def suggested(self, ctx: Context, battle: int, fighter: int, question: int, kind: str) -> None:
        await lock_offer(ctx, CardId(battle, fighter, question), kind)

    @component("same")
    async def same(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await lock_offer(ctx, CardId(battle, fighter, question), SAME)

    @component("keep")
    async def keep(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await lock_offer(ctx, CardId(battle, fighter, question), None, keep=True)

    @component("lock_all")
    async def lock_all(self, ctx: Context, battle: int, seat: int, question: int, mark: int = -1) -> None:
        await ctx.hold()
        shown = None if mark < 0 else mark
        await ctx.update(await cards.lock_all(ctx.service, ctx.who, battle, seat, question, shown))

    @component("stop")
    async def stop(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await ctx.hold()
        at = CardId(battle, fighter, question)
        await ctx.update(await cards.lock(ctx.service, ctx.who, at, orders.stop_doing))

    @component("autopilot")
    async def autopilot(self, ctx: Context, battle: int, fighter: int, question: int, on: int) -> None:
        await ctx.hold()
        at = CardId(battle, fighter, question)
        await ctx.update(await cards.set_autopilot(ctx.service, ctx.who, at, on=bool(on)))
