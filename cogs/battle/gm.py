"""`/gm`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, Literal, ParamSpec

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.battle.actions import arrivals, ending, gm, reading, seating, undo
from bot.battle.actions.change import Change
from bot.battle.forecast import quick_forecast
from bot.battle.render.forecast import forecast_post
from bot.battle.render.joining import queued
from bot.characters.state.description import FighterDescription
from bot.i18n.phrase import Refused
from bot.parsing import durations
from bot.servers.people import Person
from cogs.battle import completions, joining
from cogs.battle.commands import may_post, require_may_post
from cogs.battle.joining import Count, Pool, Wounds
from cogs.support.context import Context, answering

P = ParamSpec("P")


async def _do(
    ctx: Context, action: Callable[Concatenate[Change, P], object], *args: P.args, **kwargs: P.kwargs
) -> None:
    await ctx.defer()
    await ctx.service.act(ctx.who, ctx.place, action, *args, **kwargs)
    await ctx.send(ctx.t("Done."))


def _person(ctx: Context, member: discord.Member) -> Person:
    """Their own language is not known until they act."""
    if member.bot:
        raise Refused("Choose a person, not a bot.")
    return Person(member.id, ctx.who.language)


@app_commands.guild_only()
class Gm(commands.GroupCog, name="gm", description="The game master's tools"):
    @app_commands.command(description="Play the round, or make the claim, without waiting any longer")
    @answering
    async def resolve(self, ctx: Context) -> None:
        await _do(ctx, gm.resolve_now)

    @app_commands.command(description="Give more time for this round or claim")
    @app_commands.describe(by="How much longer, such as 30m or 2 h. By default as long again")
    @answering
    async def extend(self, ctx: Context, by: str | None = None) -> None:
        await _do(ctx, gm.extend, None if by is None else durations.length(by))

    @app_commands.command(description="Stop the clock, and play no round until you resume")
    @answering
    async def pause(self, ctx: Context) -> None:
        await _do(ctx, gm.pause)

    @app_commands.command(description="Go on after a pause, with a fresh deadline")
    @answering
    async def resume(self, ctx: Context) -> None:
        await _do(ctx, gm.resume)

    @app_commands.command(name="undo", description="Take back the last round or claim")
    @app_commands.describe(
        whole_round="Go back to before the last round, even if claims have been made since"
    )
    @answering
    async def take_back(self, ctx: Context, whole_round: bool = False) -> None:
        await ctx.defer()
        await undo.undo(ctx.service, ctx.who, ctx.place, whole_round=whole_round)
        await ctx.send(ctx.t("Done."))

    @app_commands.command(description="Change a fighter's wounds, status, conditions, distance or gear")
    @app_commands.describe(
        fighter="The fighter",
        status="Whether they are still in the fight",
        conditions="Any of prone, staggered, disarmed and held, or none",
        distance="To every opponent, or to each: Knight 3, Squire 5",
        opponent="The opponent that the distance is to, or who holds them",
    )
    @app_commands.autocomplete(fighter=completions.everybody, opponent=completions.everybody)
    @joining.gear_options
    @answering
    async def correct(
        self,
        ctx: Context,
        fighter: str,
        wounds: Range[int, 0, 9] | None = None,
        status: Literal["standing", "out", "fled", "yielded"] | None = None,
        conditions: str | None = None,
        distance: str | None = None,
        opponent: str | None = None,
        pool: Pool | None = None,
        weapon: str | None = None,
        armour: str | None = None,
        shield: bool | None = None,
        spare: str | None = None,
    ) -> None:
        wanted = gm.NamedCorrection(
            wounds, status, conditions, distance, opponent, pool, weapon, armour, shield, spare
        )
        await ctx.defer()
        known = await ctx.armoury()
        await ctx.service.act(ctx.who, ctx.place, gm.correct, fighter, wanted, known)
        await ctx.send(ctx.t("Done."))

    @app_commands.command(description="Move a fighter to another skirmish")
    @app_commands.describe(fighter="The fighter", opponent="The enemy that they are to face instead")
    @app_commands.autocomplete(fighter=completions.everybody, opponent=completions.everybody)
    @answering
    async def move(self, ctx: Context, fighter: str, opponent: str) -> None:
        await _do(ctx, gm.move, fighter, opponent)

    @app_commands.command(description="Take a fighter out of the battle altogether")
    @app_commands.describe(fighter="The fighter")
    @app_commands.autocomplete(fighter=completions.everybody)
    @answering
    async def remove(self, ctx: Context, fighter: str) -> None:
        await _do(ctx, gm.remove, fighter)

    @app_commands.command(description="Hand a fighter to another player")
    @app_commands.describe(fighter="The fighter", player="Who plays them from now on")
    @app_commands.autocomplete(fighter=completions.everybody)
    @answering
    async def hand(self, ctx: Context, fighter: str, player: discord.Member) -> None:
        await _do(ctx, seating.hand_over, fighter, _person(ctx, player))

    @app_commands.command(description="Stop waiting for a player until they act again")
    @app_commands.describe(player="The player who is away")
    @answering
    async def away(self, ctx: Context, player: discord.User) -> None:
        await _do(ctx, seating.mark_away, player.id)

    @app_commands.command(description="Add a second GM")
    @app_commands.describe(person="Who gets the GM's tools in this battle")
    @answering
    async def add_gm(self, ctx: Context, person: discord.Member) -> None:
        await _do(ctx, seating.add_gm, _person(ctx, person))

    @app_commands.command(description="Become the GM of an abandoned battle. Needs Manage Channels")
    @answering
    async def take_over(self, ctx: Context) -> None:
        await _do(ctx, seating.take_over)

    @app_commands.command(description="Move this battle to another channel, or bring one of yours here")
    @app_commands.describe(
        to="Where this channel's battle is to go", battle="Which of your battles to bring here"
    )
    @app_commands.autocomplete(battle=completions.battles_as_gm)
    @answering
    async def channel(
        self, ctx: Context, to: discord.TextChannel | discord.Thread | None = None, battle: str | None = None
    ) -> None:
        await ctx.defer()
        if to is None:
            require_may_post(ctx.interaction.app_permissions, ctx.interaction.channel)
        else:
            require_may_post(to.permissions_for(to.guild.me), to)
            user = ctx.interaction.user
            if not (isinstance(user, discord.Member) and may_post(to.permissions_for(user), to)):
                raise Refused("Choose a channel that you may post in yourself.")
        at = (
            ctx.place
            if to and not battle
            else await reading.to_bring(ctx.service, ctx.who, ctx.place, battle)
        )
        await seating.move_battle(
            ctx.service, ctx.who, at, replace(ctx.place, channel=to.id) if to else ctx.place
        )
        await ctx.send(ctx.t("Done."))

    @app_commands.command(description="Queue fighters in secret, to enter for a later round")
    @app_commands.describe(round="The round that they enter for")
    @joining.gm_options
    @answering
    async def reinforce(
        self,
        ctx: Context,
        round: Range[int, 1, 999],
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
        await ctx.defer()
        given = FighterDescription(name, pool, weapon, armour, shield, spare, wounds, side)
        fighters = await joining.described(ctx, given, foe, roster)
        await ctx.send(
            queued(
                ctx.t,
                await ctx.service.act(ctx.who, ctx.place, arrivals.reinforce, fighters, count, round),
                round,
            )
        )

    @app_commands.command(description="See how the fight is likely to go, with the autopilot on both sides")
    @answering
    async def forecast(self, ctx: Context) -> None:
        await ctx.defer()
        view = await reading.look(ctx.service, ctx.who, ctx.place)
        view.require_gm()
        if view.snapshot.phase != "lobby":
            raise Refused("A forecast is made in the lobby, before the battle begins.")
        battle = view.snapshot.battle
        await ctx.send(forecast_post(ctx.t, await quick_forecast(battle.rules, battle.standing())))

    @app_commands.command(description="Close a finished battle, and show its dice secret")
    @answering
    async def close(self, ctx: Context) -> None:
        await _do(ctx, ending.close)
