"""`/gm`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, Literal, ParamSpec

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot import durations
from bot.forecast import quick_forecast
from bot.phrase import Refused
from bot.render.forecast import forecast_post
from bot.render.joining import queued
from bot.service import arrivals, ending, gm, reading, seating, undo
from bot.service.change import Change
from bot.state.people import Person
from bot.typed import TypedFighter
from cogs import joining, offers
from cogs.battle import may_post, require_voice
from cogs.call import Call, answering
from cogs.joining import Count, Pool, Wounds

P = ParamSpec("P")


async def _do(
    call: Call, action: Callable[Concatenate[Change, P], object], *args: P.args, **kwargs: P.kwargs
) -> None:
    await call.defer()
    await call.service.act(call.who, call.place, action, *args, **kwargs)
    await call.send(call.t("Done."))


def _person(call: Call, member: discord.Member) -> Person:
    """Their own language is not known until they act."""
    if member.bot:
        raise Refused("Choose a person, not a bot.")
    return Person(member.id, call.who.language)


@app_commands.guild_only()
class Gm(commands.GroupCog, name="gm", description="The game master's tools"):
    @app_commands.command(description="Play the round, or make the claim, without waiting any longer")
    @answering
    async def resolve(self, call: Call) -> None:
        await _do(call, gm.resolve_now)

    @app_commands.command(description="Give more time for this round or claim")
    @app_commands.describe(by="How much longer, such as 30m or 2 h. By default as long again")
    @answering
    async def extend(self, call: Call, by: str | None = None) -> None:
        await _do(call, gm.extend, None if by is None else durations.length(by))

    @app_commands.command(description="Stop the clock, and play no round until you resume")
    @answering
    async def pause(self, call: Call) -> None:
        await _do(call, gm.pause)

    @app_commands.command(description="Go on after a pause, with a fresh deadline")
    @answering
    async def resume(self, call: Call) -> None:
        await _do(call, gm.resume)

    @app_commands.command(name="undo", description="Take back the last round or claim")
    @app_commands.describe(
        whole_round="Go back to before the last round, even if claims have been made since"
    )
    @answering
    async def take_back(self, call: Call, whole_round: bool = False) -> None:
        await call.defer()
        await undo.undo(call.service, call.who, call.place, whole_round=whole_round)
        await call.send(call.t("Done."))

    @app_commands.command(description="Change a fighter's wounds, status, conditions, distance or gear")
    @app_commands.describe(
        fighter="The fighter",
        status="Whether they are still in the fight",
        conditions="Any of prone, staggered, disarmed and held, or none",
        distance="To every opponent, or to each: Knight 3, Squire 5",
        opponent="The opponent that the distance is to, or who holds them",
    )
    @app_commands.autocomplete(fighter=offers.everybody, opponent=offers.everybody)
    @joining.gear_options
    @answering
    async def correct(
        self,
        call: Call,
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
        wanted = gm.TypedCorrection(
            wounds, status, conditions, distance, opponent, pool, weapon, armour, shield, spare
        )
        await call.defer()
        known = await call.armoury()
        await call.service.act(call.who, call.place, gm.correct, fighter, wanted, known)
        await call.send(call.t("Done."))

    @app_commands.command(description="Move a fighter to another skirmish")
    @app_commands.describe(fighter="The fighter", opponent="The enemy that they are to face instead")
    @app_commands.autocomplete(fighter=offers.everybody, opponent=offers.everybody)
    @answering
    async def move(self, call: Call, fighter: str, opponent: str) -> None:
        await _do(call, gm.move, fighter, opponent)

    @app_commands.command(description="Take a fighter out of the battle altogether")
    @app_commands.describe(fighter="The fighter")
    @app_commands.autocomplete(fighter=offers.everybody)
    @answering
    async def remove(self, call: Call, fighter: str) -> None:
        await _do(call, gm.remove, fighter)

    @app_commands.command(description="Hand a fighter to another player")
    @app_commands.describe(fighter="The fighter", player="Who plays them from now on")
    @app_commands.autocomplete(fighter=offers.everybody)
    @answering
    async def hand(self, call: Call, fighter: str, player: discord.Member) -> None:
        await _do(call, seating.hand_over, fighter, _person(call, player))

    @app_commands.command(description="Stop waiting for a player until they act again")
    @app_commands.describe(player="The player who is away")
    @answering
    async def away(self, call: Call, player: discord.User) -> None:
        await _do(call, seating.mark_away, player.id)

    @app_commands.command(description="Add a second GM")
    @app_commands.describe(person="Who gets the GM's tools in this battle")
    @answering
    async def add_gm(self, call: Call, person: discord.Member) -> None:
        await _do(call, seating.add_gm, _person(call, person))

    @app_commands.command(description="Become the GM of an abandoned battle. Needs Manage Channels")
    @answering
    async def take_over(self, call: Call) -> None:
        await _do(call, seating.take_over)

    @app_commands.command(description="Move this battle to another channel, or bring one of yours here")
    @app_commands.describe(
        to="Where this channel's battle is to go", battle="Which of your battles to bring here"
    )
    @app_commands.autocomplete(battle=offers.battles_as_gm)
    @answering
    async def channel(
        self, call: Call, to: discord.TextChannel | discord.Thread | None = None, battle: str | None = None
    ) -> None:
        await call.defer()
        if to is None:
            require_voice(call.interaction.app_permissions, call.interaction.channel)
        else:
            require_voice(to.permissions_for(to.guild.me), to)
            user = call.interaction.user
            if not (isinstance(user, discord.Member) and may_post(to.permissions_for(user), to)):
                raise Refused("Choose a channel that you may post in yourself.")
        at = (
            call.place
            if to and not battle
            else await reading.to_bring(call.service, call.who, call.place, battle)
        )
        await seating.move_battle(
            call.service, call.who, at, replace(call.place, channel=to.id) if to else call.place
        )
        await call.send(call.t("Done."))

    @app_commands.command(description="Queue fighters in secret, to enter for a later round")
    @app_commands.describe(round="The round that they enter for")
    @joining.gm_options
    @answering
    async def reinforce(
        self,
        call: Call,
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
        await call.defer()
        given = TypedFighter(name, pool, weapon, armour, shield, spare, wounds, side)
        fighters = await joining.described(call, given, foe, roster)
        await call.send(
            queued(
                call.t,
                await call.service.act(call.who, call.place, arrivals.reinforce, fighters, count, round),
                round,
            )
        )

    @app_commands.command(description="See how the fight is likely to go, with the autopilot on both sides")
    @answering
    async def forecast(self, call: Call) -> None:
        await call.defer()
        view = await reading.look(call.service, call.who, call.place)
        view.require_gm()
        if view.game.phase != "lobby":
            raise Refused("A forecast is made in the lobby, before the battle begins.")
        battle = view.game.battle
        await call.send(forecast_post(call.t, await quick_forecast(battle.rules, battle.standing())))

    @app_commands.command(description="Close a finished battle, and show its dice secret")
    @answering
    async def close(self, call: Call) -> None:
        await _do(call, ending.close)
