"""`/gm`: the game master's tools."""

from collections.abc import Callable
from typing import Concatenate, Literal, ParamSpec

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.battle.actions.end import end
from bot.battle.actions.gm import corrections, forecast, replies, seats, tools, undo
from bot.battle.actions.setup import join
from bot.battle.change import Change
from bot.characters.state.armoury import Armoury
from bot.characters.state.description import FighterDescription
from bot.i18n.phrase import Refused
from bot.parsing import durations, values
from bot.servers.people import Person
from cogs.battle import completions, places
from cogs.battle.fighter_options import (
    GEAR,
    TRAITS,
    Count,
    complete_gear,
    describe_figures,
    describe_hero,
    describe_temper,
    gm_options,
)
from cogs.support.components import component
from cogs.support.context import Context, answering
from cogs.support.options import spread

_CORRECTION = {
    "wounds": Range[int, 0, 9],
    "status": Literal["standing", "out", "fled", "yielded"],
    "conditions": str,
    "distance": str,
    "opponent": str,
    **GEAR,
    **TRAITS,
    "hero": bool,
    "temper": str,
}


P = ParamSpec("P")


async def _act(
    ctx: Context, action: Callable[Concatenate[Change, P], replies.Result], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Act on the channel's battle, and say what was done."""
    await ctx.defer()
    await ctx.send(await replies.act(ctx.service, ctx.who, ctx.place, action, *args, **kwargs))


def _person(ctx: Context, member: discord.Member) -> Person:
    """Make a person of a member. They get the asker's language until they act themselves."""
    if member.bot:
        raise Refused("Choose a person, not a bot.")
    return Person(member.id, ctx.who.language)


@app_commands.guild_only()
class Gm(commands.GroupCog, name="gm", description="The game master's tools"):
    @app_commands.command(description="See how the fight is likely to go, with the autopilot on both sides")
    @answering
    async def forecast(self, ctx: Context) -> None:
        await ctx.defer()
        await ctx.send(await forecast.forecast(ctx.service, ctx.who, ctx.place))

    @component("forecast")
    async def forecast_button(self, ctx: Context, battle: int) -> None:
        await ctx.defer()
        await ctx.send(await forecast.forecast(ctx.service, ctx.who, battle))

    @app_commands.command(
        name="undo", description="Take back the last thing done. It asks before it undoes a round"
    )
    @app_commands.describe(
        whole_round="Go back to before the last round, even if claims have been made since"
    )
    @answering
    async def take_back(self, ctx: Context, whole_round: bool = False) -> None:
        await ctx.defer()
        await ctx.send(await undo.undo(ctx.service, ctx.who, ctx.place, whole_round=whole_round))

    @component("undo_round")
    async def undo_round(self, ctx: Context, battle: int, steps: int) -> None:
        await ctx.hold()
        await ctx.update(await undo.undo_round(ctx.service, ctx.who, battle, steps))

    @component("put_back")
    async def put_back(self, ctx: Context, battle: int, removal: int) -> None:
        await ctx.hold()
        await ctx.update(await undo.undo_removal(ctx.service, ctx.who, battle, removal))

    @app_commands.command(description="Close a finished battle, and show its dice secret")
    @answering
    async def close(self, ctx: Context) -> None:
        await _act(ctx, end.close)

    @app_commands.command(description="Hand a fighter to another player")
    @app_commands.describe(fighter="The fighter", player="Who plays them from now on")
    @app_commands.autocomplete(fighter=completions.known_to_gm)
    @answering
    async def hand(self, ctx: Context, fighter: str, player: discord.Member) -> None:
        await _act(ctx, seats.hand_over, fighter, _person(ctx, player))

    @app_commands.command(description="Stop waiting for a player until they act again")
    @app_commands.describe(player="The player who is away")
    @answering
    async def away(self, ctx: Context, player: discord.User) -> None:
        await _act(ctx, seats.mark_away, player.id)

    @app_commands.command(description="Add a second GM")
    @app_commands.describe(person="Who gets the GM's tools in this battle")
    @answering
    async def add_gm(self, ctx: Context, person: discord.Member) -> None:
        await _act(ctx, seats.add_gm, _person(ctx, person))

    @app_commands.command(description="Become the GM of an abandoned battle. Needs Manage Channels")
    @answering
    async def take_over(self, ctx: Context) -> None:
        await _act(ctx, seats.take_over)

    @app_commands.command(description="Move this battle to another channel, or bring one of yours here")
    @app_commands.describe(
        to="Where this channel's battle is to go", battle="Which of your battles to bring here"
    )
    @app_commands.autocomplete(battle=completions.battles_as_gm)
    @answering
    async def channel(
        self, ctx: Context, to: places.ChannelOption | None = None, battle: str | None = None
    ) -> None:
        await ctx.defer()
        await (places.require_usable(ctx) if to is None else places.require_usable_by_both(ctx, to))
        await ctx.send(
            await seats.change_channel(ctx.service, ctx.who, ctx.place, to.id if to else None, battle)
        )

    @app_commands.command(
        description="Change a fighter's wounds, status, conditions, distance, gear or traits"
    )
    @app_commands.describe(
        fighter="The fighter",
        status="Whether they are still in the fight",
        conditions="Any of prone, staggered, disarmed and held, or none",
        distance="To every opponent, or to each: Knight 3, Squire 5",
        opponent="The opponent that the distance is to, or who holds them",
    )
    @app_commands.autocomplete(fighter=completions.known_to_gm, opponent=completions.everybody)
    @complete_gear
    @describe_figures
    @describe_hero
    @describe_temper
    @spread("wanted", corrections.NamedCorrection, _CORRECTION)
    @answering
    async def correct(self, ctx: Context, fighter: str, wanted: corrections.NamedCorrection) -> None:
        await ctx.defer()
        await ctx.send(await corrections.correct_here(ctx.service, ctx.who, ctx.place, fighter, wanted))

    @app_commands.command(description="Give a fighter another name")
    @app_commands.describe(fighter="The fighter", name="The new name")
    @app_commands.autocomplete(fighter=completions.known_to_gm)
    @answering
    async def rename(self, ctx: Context, fighter: str, name: str) -> None:
        await _act(ctx, corrections.correct, fighter, corrections.NamedCorrection(name=name), Armoury())

    @app_commands.command(name="yield", description="Make a whole side yield, which ends the battle")
    @app_commands.describe(side="The side that gives up")
    @app_commands.choices(side=completions.SIDE_CHOICES)
    @answering
    async def give_up(self, ctx: Context, side: str) -> None:
        await _act(ctx, tools.give_up, values.side(side), "yielded")

    @app_commands.command(description="Make a whole side flee, which ends the battle")
    @app_commands.describe(side="The side that gives up")
    @app_commands.choices(side=completions.SIDE_CHOICES)
    @answering
    async def flee(self, ctx: Context, side: str) -> None:
        await _act(ctx, tools.give_up, values.side(side), "fled")

    @app_commands.command(description="Move a fighter to another skirmish")
    @app_commands.describe(fighter="The fighter", opponent="The enemy that they are to face instead")
    @app_commands.autocomplete(fighter=completions.everybody, opponent=completions.everybody)
    @answering
    async def move(self, ctx: Context, fighter: str, opponent: str) -> None:
        await _act(ctx, tools.move, fighter, opponent)

    @app_commands.command(description="Take a fighter out of the battle altogether")
    @app_commands.describe(fighter="The fighter")
    @app_commands.autocomplete(fighter=completions.known_to_gm)
    @answering
    async def remove(self, ctx: Context, fighter: str) -> None:
        await _act(ctx, tools.remove, fighter)

    @app_commands.command(description="Queue fighters in secret, to enter for a later round")
    @app_commands.describe(round="The round that they enter for")
    @gm_options
    @answering
    async def reinforce(
        self,
        ctx: Context,
        round: Range[int, 1, 999],
        given: FighterDescription,
        count: Count = 1,
        foe: str | None = None,
        roster: discord.Attachment | None = None,
    ) -> None:
        await ctx.defer()
        wanted = join.GmFighters(given, count, foe, roster)
        await ctx.send(await join.reinforce(ctx.service, ctx.who, ctx.place, wanted, round))

    @app_commands.command(description="Play the round, or make the claim, without waiting any longer")
    @answering
    async def resolve(self, ctx: Context) -> None:
        await _act(ctx, tools.resolve_now)

    @app_commands.command(description="Give more time for this round or claim")
    @app_commands.describe(by="How much longer, such as 30m or 2 h. By default as long again")
    @answering
    async def extend(self, ctx: Context, by: str | None = None) -> None:
        await _act(ctx, tools.extend, None if by is None else durations.length(by))

    @app_commands.command(name="pace", description="Change how long each round may take")
    @app_commands.describe(pace="Time for a round: live, day, slow, none, or a length such as 90m")
    @app_commands.autocomplete(pace=completions.paces)
    @answering
    async def set_pace(self, ctx: Context, pace: str) -> None:
        await _act(ctx, tools.set_pace, durations.pace(pace))

    @app_commands.command(description="Stop the clock, and play no round until you resume")
    @answering
    async def pause(self, ctx: Context) -> None:
        await _act(ctx, tools.pause)

    @app_commands.command(description="Go on after a pause, with a fresh deadline")
    @answering
    async def resume(self, ctx: Context) -> None:
        await _act(ctx, tools.resume)
