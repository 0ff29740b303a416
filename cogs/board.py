"""The board's buttons, from the lobby to the end, apart from claiming and orders."""

from discord.ext import commands

from bot.render import overview, rules
from bot.render.export import export_post
from bot.render.post import Button, Post, ref
from bot.render.roll_call import autopilots
from bot.service import ending, lobby, orders, reading
from bot.service.core import At
from bot.store.battles import Unreadable
from cogs.call import Call
from cogs.components import component


def _question(call: Call, asked: str, label: str, to: str) -> Post:
    return Post(asked, rows=[[Button(label, to, "danger"), Button(call.t.plain("Cancel"), ref("cancel"))]])


async def ask_to_end(call: Call) -> None:
    t = call.t
    try:
        view = await reading.look(call.service, call.who, call.place)
    except Unreadable as damaged:
        asked = t("This battle cannot be read. Set it aside, so that the channel can have another?")
        return await call.send(_question(call, asked, t("Set it aside"), ref("set_aside", damaged.id)))
    ending.require_may_end(call.who, gm=view.is_gm)
    if view.game.phase == "ended":
        asked = t("The battle is over. Close it? Its dice secret is then shown, and nothing can be undone.")
        return await call.send(_question(call, asked, t("Close"), ref("close", view.id)))
    asked = t("End the battle as a draw?") if view.game.under_way else t("Call off the battle?")
    return await call.send(
        _question(call, asked, t("End the battle"), ref("end", view.id, view.game.question))
    )


async def export(call: Call, at: At) -> None:
    await call.defer()
    await call.send(export_post(call.t, await reading.history(call.service, at)))


class Board(commands.Cog):
    @component("begin")
    async def begin(self, call: Call, battle: int) -> None:
        await call.hold()
        await call.service.act(call.who, battle, lobby.begin)

    @component("rules")
    async def show_rules(self, call: Call, battle: int) -> None:
        await call.defer()
        await call.send(rules.rules_post(call.t, await reading.look(call.service, call.who, battle)))

    @component("rule")
    async def set_rule(self, call: Call, battle: int) -> None:
        await call.hold()
        await call.service.act(call.who, battle, lobby.set_rules, rules.chosen_rules(call.values))
        await call.update(rules.rules_post(call.t, await reading.look(call.service, call.who, battle)))

    @component("autopilots")
    async def show_autopilots(self, call: Call, battle: int) -> None:
        await call.defer()
        await call.send(autopilots(call.t, await reading.look(call.service, call.who, battle)))

    @component("choose_autopilots")
    async def choose_autopilots(self, call: Call, battle: int) -> None:
        await call.hold()
        among, chosen = ([int(value) for value in values] for values in (call.offered, call.values))
        await call.service.act(call.who, battle, orders.choose_autopilot, among, chosen)
        await call.update(autopilots(call.t, await reading.look(call.service, call.who, battle)))

    @component("carry_on")
    async def carry_on(self, call: Call, battle: int) -> None:
        await call.defer()
        await call.service.act(call.who, battle, orders.carry_on)
        await call.send(call.t("The battle goes on."))

    @component("end")
    async def end(self, call: Call, battle: int, question: int) -> None:
        await call.hold()
        await call.service.act(call.who, battle, ending.end, question)
        await call.update(call.t("The battle has ended."))

    @component("close")
    async def close(self, call: Call, battle: int) -> None:
        await call.defer()
        await call.service.act(call.who, battle, ending.close)
        await call.send(call.t("That battle is over and closed."))

    @component("set_aside")
    async def set_aside(self, call: Call, battle: int) -> None:
        await call.hold()
        await ending.set_aside(call.service, call.who, battle)
        await call.update(call.t("The channel is free for a new battle."))

    @component("cancel")
    async def cancel(self, call: Call) -> None:
        await call.update(call.t("Nothing was changed."))

    @component("log")
    async def log(self, call: Call, battle: int, number: int) -> None:
        await call.hold()
        await call.update(overview.earlier_round(call.t, await reading.history(call.service, battle), number))

    @component("export")
    async def export_button(self, call: Call, battle: int) -> None:
        await export(call, battle)
