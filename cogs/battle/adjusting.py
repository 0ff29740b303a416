"""The card's Adjust and More pages."""

from discord.ext import commands

from bot.battle.actions import cards, draft_edits, orders
from bot.battle.actions.draft_edits import Edit, setting
from bot.battle.state.snapshot import LONGEST_NOTE
from bot.parsing import names
from cogs.battle.orders import lock
from cogs.support.components import component
from cogs.support.context import Context
from engine.orders import COSTS

_DICE_FIELDS = ("move", "manoeuvre_dice", "defence")


async def _page(
    ctx: Context, at: tuple[int, int, int], edit: Edit | None = None, against: int | None = None
) -> None:
    await ctx.hold()
    await ctx.update(await cards.page(ctx.service, ctx.who, cards.CardId(*at), edit, against))


class Adjusting(commands.Cog):
    @component("adjust")
    async def open_adjust(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question))

    @component("set_dice")
    async def set_dice(self, ctx: Context, battle: int, fighter: int, question: int, field: str) -> None:
        dice = {name: int(ctx.values[0]) for name in _DICE_FIELDS if name == field}
        await _page(ctx, (battle, fighter, question), setting(**dice))

    @component("set_manoeuvre")
    async def set_manoeuvre(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        manoeuvre = next((name for name in COSTS if name in ctx.values), None)
        await _page(ctx, (battle, fighter, question), draft_edits.with_manoeuvre(manoeuvre))

    @component("more")
    async def open_more(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), against=0)

    @component("against")
    async def against(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await _page(ctx, (battle, fighter, question), against=int(ctx.values[0]))

    @component("set_wish")
    async def set_wish(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        await _page(
            ctx, (battle, fighter, question), draft_edits.with_wish(against, int(ctx.values[0])), against
        )

    @component("set_choices")
    async def set_choices(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        await _page(ctx, (battle, fighter, question), draft_edits.with_choices(against, ctx.values), against)

    @component("set_draw")
    async def set_draw(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        spare = None if ctx.values[0] == "none" else int(ctx.values[0])
        await _page(ctx, (battle, fighter, question), draft_edits.with_draw(spare), against)

    @component("note")
    async def note(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        at = cards.CardId(battle, fighter, question)
        await ctx.form(cards.note_form(ctx.service, ctx.who, at, against))

    @component("set_note")
    async def set_note(self, ctx: Context, battle: int, fighter: int, question: int, against: int) -> None:
        note = names.line(ctx.fields.get("note", ""), LONGEST_NOTE)
        await _page(ctx, (battle, fighter, question), setting(note=note), against)

    @component("lock")
    async def lock_draft(self, ctx: Context, battle: int, fighter: int, question: int) -> None:
        await lock(ctx, battle, orders.lock_draft, fighter, question)
