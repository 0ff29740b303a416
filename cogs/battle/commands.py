"""`/battle`."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.battle.actions import claims, lobby, orders, reading
from bot.battle.render import claiming, overview
from bot.battle.render.fighter_list import autopilots
from bot.battle.state.snapshot import LONGEST_TITLE
from bot.characters.state.description import FighterDescription
from bot.i18n.phrase import Refused
from bot.parsing import values
from cogs.battle import board, completions, joining
from cogs.battle.house_rules import HouseRules
from cogs.battle.joining import Count, Pool, Wounds
from cogs.support.context import Context, answering


def may_post(permissions: discord.Permissions, channel: object) -> bool:
    in_thread = isinstance(channel, discord.Thread)
    return permissions.view_channel and (
        permissions.send_messages_in_threads if in_thread else permissions.send_messages
    )


def require_may_post(permissions: discord.Permissions, channel: object) -> None:
    """Better refused now than paused at once."""
    if not may_post(permissions, channel):
        raise Refused(
            "I may not post there. I need View Channel and Send Messages "
            "(in a thread, Send Messages in Threads)."
        )


@app_commands.allowed_contexts(guilds=True, dms=True)
class Battle(HouseRules, commands.GroupCog, name="battle", description="Start, join and follow a battle"):
    @app_commands.command(description="Open a lobby in this channel, with you as its GM")
    @app_commands.describe(
        title="What the battle is called",
        pace="Time for a round: live, day, slow, none, or a length such as 90m",
        source="Bring back the survivors of this channel's last battle",
    )
    @app_commands.rename(source="from")
    @app_commands.choices(source=[Choice(name="last", value="last")])
    @app_commands.autocomplete(pace=completions.paces)
    @answering
    async def start(
        self,
        ctx: Context,
        title: Range[str, 1, LONGEST_TITLE] = "",
        pace: str | None = None,
        source: str | None = None,
    ) -> None:
        await ctx.defer()
        if ctx.place.guild is not None:
            require_may_post(ctx.interaction.app_permissions, ctx.interaction.channel)
        await lobby.start(ctx.service, ctx.who, ctx.place, lobby.Start(title, pace, survivors=bool(source)))
        await ctx.send(
            ctx.t("The lobby is open, and you are its GM. Add foes with /battle add, then press Begin.")
        )

    @app_commands.command(description="Join with a fighter, or with your active character")
    @joining.fighter_options
    @answering
    async def join(
        self,
        ctx: Context,
        name: str | None = None,
        pool: Pool | None = None,
        weapon: str | None = None,
        armour: str | None = None,
        shield: bool | None = None,
        spare: str | None = None,
        wounds: Wounds | None = None,
        side: str | None = None,
    ) -> None:
        await joining.join(
            ctx, ctx.place, FighterDescription(name, pool, weapon, armour, shield, spare, wounds, side)
        )

    @app_commands.command(description="GM: add your own fighters, foes unless you say otherwise")
    @joining.gm_options
    @answering
    async def add(
        self,
        ctx: Context,
        name: str | None = None,
        pool: Pool | None = None,
        weapon: str | None = None,
        armour: str | None = None,
        shield: bool | None = None,
        spare: str | None = None,
        wounds: Wounds | None = None,
        side: str | None = None,
        count: Count = 1,
        foe: str | None = None,
        roster: discord.Attachment | None = None,
    ) -> None:
        await joining.add(
            ctx,
            FighterDescription(name, pool, weapon, armour, shield, spare, wounds, side),
            count,
            foe,
            roster,
        )

    @app_commands.command(description="GM: close the lobby and begin")
    @answering
    async def begin(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.service.act(ctx.who, ctx.place, lobby.begin)
        await ctx.send(ctx.t("The battle has begun."))

    @app_commands.command(description="See where this channel's battle stands")
    @answering
    async def status(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(overview.status(ctx.t, await reading.look(ctx.service, ctx.who, ctx.place)))

    @app_commands.command(description="Name the opponents to claim for you as soon as that is legal")
    @app_commands.describe(
        opponents="First choice first, with commas between them, or none", fighter="Which of your fighters"
    )
    @app_commands.autocomplete(opponents=completions.everybody, fighter=completions.own_here)
    @answering
    async def prefer(self, ctx: Context, opponents: str, fighter: str | None = None) -> None:
        await ctx.defer()
        preferred = await ctx.service.act(ctx.who, ctx.place, claims.prefer, fighter, values.items(opponents))
        await ctx.send(claiming.preferred(ctx.t, *preferred))

    @app_commands.command(description="Leave your fighters to the autopilot, or take them over")
    @app_commands.describe(
        on="Whether the autopilot plays", fighter="Only this fighter, rather than all of yours"
    )
    @app_commands.autocomplete(fighter=completions.own_here)
    @answering
    async def autopilot(self, ctx: Context, on: bool | None = None, fighter: str | None = None) -> None:
        await ctx.defer()
        if on is None:
            return await ctx.send(autopilots(ctx.t, await reading.look(ctx.service, ctx.who, ctx.place)))
        t, switched = ctx.t, await ctx.service.act(ctx.who, ctx.place, orders.set_autopilot, fighter, on)
        names = t.names(switched)
        return await ctx.send(
            t("The autopilot plays {names}.", names=names) if on else t("You play {names}.", names=names)
        )

    @app_commands.command(name="yield", description="Give up the fight with one of your fighters")
    @app_commands.describe(fighter="Which of your fighters")
    @app_commands.autocomplete(fighter=completions.own_anywhere)
    @answering
    async def give_up(self, ctx: Context, fighter: str | None = None) -> None:
        await ctx.defer()
        at, which = await reading.locate(ctx.service, ctx.who, ctx.place, fighter)
        gone = await ctx.service.act(ctx.who, at, claims.give_up, which)
        await ctx.send(ctx.t("{fighter} has left the fight.", fighter=gone))

    @app_commands.command(description="GM: end the battle as a draw, after confirming")
    @answering
    async def end(self, ctx: Context) -> None:
        await ctx.defer()
        await board.ask_to_end(ctx)

    @app_commands.command(description="List your battles, and what each is waiting for")
    @answering
    async def mine(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(overview.my_battles(ctx.t, await reading.mine(ctx.service, ctx.who)))

    @app_commands.command(description="Read an earlier round")
    @app_commands.describe(round="Which round, if not the latest")
    @answering
    async def log(self, ctx: Context, round: Range[int, 1] | None = None) -> None:
        await ctx.defer()
        await ctx.send(overview.earlier_round(ctx.t, await reading.history(ctx.service, ctx.place), round))

    @app_commands.command(
        description="Get a transcript of the battle, and a record whose dice can be checked"
    )
    @answering
    async def export(self, ctx: Context) -> None:
        await board.export(ctx, ctx.place)
