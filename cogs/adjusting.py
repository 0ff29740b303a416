"""The card's Adjust and More pages."""

from discord.ext import commands

from bot import names
from bot.phrase import OldCard, Refused
from bot.render import adjust
from bot.service import orders, reading, typed_order
from bot.service.typed_order import Edit, setting
from bot.state.game import LONGEST_NOTE
from bot.state.view import View
from cogs.call import Call
from cogs.components import component
from cogs.orders import lock
from engine.fighter import Fighter
from engine.orders import COSTS, require_ordering

_DICE_FIELDS = ("move", "manoeuvre_dice", "defence")


async def _current(call: Call, battle: int, number: int, question: int) -> tuple[View, Fighter]:
    view = await reading.look(call.service, call.who, battle)
    plan = view.game.plans.get(number)
    if plan is None or view.seat is None or plan.seat != view.seat:
        raise Refused("That is somebody else's card.")
    fighter = next((fighter for fighter in view.mine if fighter.number == number), None)
    if fighter is None or plan.question != question or not view.game.under_way:
        raise OldCard(battle)
    require_ordering(view.game.battle)
    return view, fighter


async def _page(
    call: Call, at: tuple[int, int, int], edit: Edit | None = None, against: int | None = None
) -> None:
    """Store any edit, then show Adjust, or More if an opponent is given (0 for the first)."""
    await call.hold()
    if edit:
        await call.service.act(call.who, at[0], orders.adjust, at[1], at[2], edit)
    view, fighter = await _current(call, *at)
    await call.update(
        adjust.adjust(call.t, view, fighter)
        if against is None
        else adjust.more(call.t, view, fighter, against)
    )


class Adjusting(commands.Cog):
    @component("adjust")
    async def open_adjust(self, call: Call, battle: int, fighter: int, question: int) -> None:
        await _page(call, (battle, fighter, question))

    @component("set_dice")
    async def set_dice(self, call: Call, battle: int, fighter: int, question: int, field: str) -> None:
        dice = {name: int(call.values[0]) for name in _DICE_FIELDS if name == field}
        await _page(call, (battle, fighter, question), setting(**dice))

    @component("set_manoeuvre")
    async def set_manoeuvre(self, call: Call, battle: int, fighter: int, question: int) -> None:
        manoeuvre = next((name for name in COSTS if name in call.values), None)
        await _page(call, (battle, fighter, question), typed_order.with_manoeuvre(manoeuvre))

    @component("more")
    async def open_more(self, call: Call, battle: int, fighter: int, question: int) -> None:
        await _page(call, (battle, fighter, question), against=0)

    @component("against")
    async def against(self, call: Call, battle: int, fighter: int, question: int) -> None:
        await _page(call, (battle, fighter, question), against=int(call.values[0]))

    @component("set_wish")
    async def set_wish(self, call: Call, battle: int, fighter: int, question: int, against: int) -> None:
        await _page(
            call, (battle, fighter, question), typed_order.with_wish(against, int(call.values[0])), against
        )

    @component("set_choices")
    async def set_choices(self, call: Call, battle: int, fighter: int, question: int, against: int) -> None:
        await _page(
            call, (battle, fighter, question), typed_order.with_choices(against, call.values), against
        )

    @component("set_draw")
    async def set_draw(self, call: Call, battle: int, fighter: int, question: int, against: int) -> None:
        spare = None if call.values[0] == "none" else int(call.values[0])
        await _page(call, (battle, fighter, question), typed_order.with_draw(spare), against)

    @component("note")
    async def note(self, call: Call, battle: int, fighter: int, question: int, against: int) -> None:
        await call.form(adjust.note_form(call.t, *await _current(call, battle, fighter, question), against))

    @component("set_note")
    async def set_note(self, call: Call, battle: int, fighter: int, question: int, against: int) -> None:
        note = names.line(call.fields.get("note", ""), LONGEST_NOTE)
        await _page(call, (battle, fighter, question), setting(note=note), against)

    @component("lock")
    async def lock_draft(self, call: Call, battle: int, fighter: int, question: int) -> None:
        await lock(call, battle, orders.lock_draft, fighter, question)
