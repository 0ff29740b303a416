"""The card's later pages: those that build a draft, More, and fleeing or yielding."""

from collections.abc import Callable
from functools import partial

from discord.ext import commands

from bot.battle.actions.play import cards, drafts, order_checks, orders
from bot.battle.actions.play.cards import CardId
from bot.battle.actions.play.drafts import Edit, setting
from bot.battle.render.card import adjust
from bot.battle.render.card.on_card import OnCard
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.parsing import names
from bot.ui.post import Post
from cogs.battle.orders import lock_offer
from cogs.support.components import component
from cogs.support.context import Context
from engine.orders import COSTS

_DICE_FIELDS = ("move", "manoeuvre_dice", "defence")


async def _page(
    ctx: Context, at: tuple[int, int, int], shown: Callable[[OnCard], Post], edit: Edit | None = None
) -> None:
    await ctx.hold()
    await ctx.update(await cards.page(ctx.service, ctx.who, CardId(*at), shown, edit))


def _more(against: int | None) -> Callable[[OnCard], Post]:
    return partial(adjust.more, against=against)


def _chosen(ctx: Context) -> int | None:
    return None if ctx.values[0] == "none" else int(ctx.values[0])


class Adjusting(commands.Cog):
    @component("adjust")
    async def open_adjust(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), adjust.adjust)

    @component("set_dice")
    async def set_dice(self, ctx: Context, battle: int, fighter: int, question: int, field: str) -> None:
        dice = {name: int(ctx.values[0]) for name in _DICE_FIELDS if name == field}
        await _page(ctx, (battle, fighter, question), adjust.adjust, setting(**dice))

    @component("move_die")
    async def move_die(
        self, ctx: Context, battle: int, fighter: int, question: int, field: str, aside: int
    ) -> None:
        edit = drafts.with_die_moved(field, aside=bool(aside)) if field in _DICE_FIELDS else None
        await _page(ctx, (battle, fighter, question), adjust.adjust, edit)

    @component("options")
    async def open_options(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), adjust.options)

    @component("repeat")
    async def repeat(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await lock_offer(ctx, CardId(battle, fighter, question), ctx.values[0], keep=True)

    @component("set_manoeuvre")
    async def set_manoeuvre(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        manoeuvre = next((name for name in COSTS if name in ctx.values), None)
        await _page(ctx, (battle, fighter, question), adjust.adjust, drafts.with_manoeuvre(manoeuvre))

    @component("more")
    async def open_more(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), _more(None))

    @component("against")
    async def against(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), _more(_chosen(ctx)))

    @component("set_wish")
    async def set_wish(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        edit = drafts.with_wish(against, int(ctx.values[0]))
        await _page(ctx, (battle, fighter, question), _more(against), edit)

    @component("set_choices")
    async def set_choices(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        edit = drafts.with_choices(against, ctx.values)
        await _page(ctx, (battle, fighter, question), _more(against), edit)

    @component("set_draw")
    async def set_draw(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        await _page(ctx, (battle, fighter, question), _more(against), drafts.with_draw(_chosen(ctx)))

    @component("note")
    async def note(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        at = CardId(battle, fighter, question)
        await ctx.form(cards.form(ctx.service, ctx.who, at, partial(adjust.note_form, against=against)))

    @component("set_note")
    async def set_note(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        note = names.line(ctx.fields.get("note", ""), LONGEST_NOTE)
        if against:
            await _page(ctx, (battle, fighter, question), _more(against), setting(note=note))
        else:
            await ctx.hold()
            await ctx.update(await cards.say(ctx.service, ctx.who, CardId(battle, fighter, question), note))

    @component("order_check")
    async def check(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        at = CardId(battle, fighter, question)
        await ctx.form(cards.form(ctx.service, ctx.who, at, partial(adjust.check_form, against=against)))

    @component("set_order_check")
    async def set_check(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        await ctx.hold()
        at = CardId(battle, fighter, question)
        edit = await cards.check_edit(
            ctx.service, ctx.who, at, ctx.fields["check"], ctx.fields.get("dice", "")
        )
        await _page(ctx, at, _more(against), edit)

    @component("use_move")
    async def use_move(self, ctx: Context, battle: int, fighter: int, question: int, place: int) -> None:
        await ctx.hold()
        at = CardId(battle, fighter, question)
        await _page(ctx, at, adjust.check, await cards.move_edit(ctx.service, ctx.who, at, place))

    @component("pick_move")
    async def pick_move(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await self.use_move(ctx, battle, fighter, question, int(ctx.values[0]))

    @component("check_on")
    async def set_check_target(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), adjust.check, order_checks.with_target(_chosen(ctx)))

    @component("check_die")
    async def move_check_die(self, ctx: Context, battle: int, fighter: int, question: int, more: int) -> None:
        edit = order_checks.with_share_changed(1 if more else -1)
        await _page(ctx, (battle, fighter, question), adjust.check, edit)

    @component("check_effects")
    async def set_check_effects(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await ctx.hold()
        at = CardId(battle, fighter, question)
        edit = await cards.effects_edit(ctx.service, ctx.who, at, ctx.values, ctx.offered)
        await _page(ctx, at, adjust.check, edit)

    @component("no_check")
    async def drop_check(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), adjust.options, order_checks.without_check)

    @component("others")
    async def open_others(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), adjust.others)

    @component("set_other")
    async def set_other(self, ctx: Context, battle: int, fighter: int, question: int, field: str) -> None:
        edit = drafts.with_other(field, _chosen(ctx))
        await _page(ctx, (battle, fighter, question), adjust.others, edit)

    @component("lock")
    async def lock_draft(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await ctx.hold()
        at = CardId(battle, fighter, question)
        await ctx.update(await cards.lock(ctx.service, ctx.who, at, orders.lock_draft))

    @component("keep_offer")
    async def keep_offer(self, ctx: Context, battle: int, fighter: int, question: int, kind: str) -> None:
        await lock_offer(ctx, CardId(battle, fighter, question), kind, keep=True)

    @component("leaving")
    async def open_leaving(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), adjust.leaving)

    @component("give_up")
    async def give_up(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await ctx.hold()
        await ctx.update(await cards.give_up(ctx.service, ctx.who, CardId(battle, fighter, question)))
