"""`/battle`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot import typed
from bot.phrase import Refused
from bot.render import claiming, overview, rules
from bot.render.roll_call import autopilots
from bot.service import claims, lobby, orders, reading
from bot.state.game import LONGEST_TITLE
from bot.typed import TypedFighter
from cogs import board, joining, offers
from cogs.call import Call, answering
from cogs.joining import Count, Pool, Wounds


def may_post(permissions: discord.Permissions, channel: object) -> bool:
    in_thread = isinstance(channel, discord.Thread)
    return permissions.view_channel and (
        permissions.send_messages_in_threads if in_thread else permissions.send_messages
    )


def require_voice(permissions: discord.Permissions, channel: object) -> None:
    """Better refused now than paused at once."""
    if not may_post(permissions, channel):
        raise Refused(
            "I may not post there. I need View Channel and Send Messages "
            "(in a thread, Send Messages in Threads)."
        )


@app_commands.allowed_contexts(guilds=True, dms=True)
class Battle(commands.GroupCog, name="battle", description="Start, join and follow a battle"):
    @app_commands.command(description="Open a lobby in this channel, with you as its GM")
    @app_commands.describe(
        title="What the battle is called",
        pace="Time for a round: live, day, slow, none, or a length such as 90m",
        source="Bring back the survivors of this channel's last battle",
    )
    @app_commands.rename(source="from")
    @app_commands.choices(source=[Choice(name="last", value="last")])
    @app_commands.autocomplete(pace=offers.paces)
    @answering
    async def start(
        self,
        call: Call,
        title: Range[str, 1, LONGEST_TITLE] = "",
        pace: str | None = None,
        source: str | None = None,
    ) -> None:
        await call.defer()
        if call.place.guild is not None:
            require_voice(call.interaction.app_permissions, call.interaction.channel)
        await lobby.start(
            call.service, call.who, call.place, lobby.Start(title, pace, survivors=bool(source))
        )
        await call.send(
            call.t("The lobby is open, and you are its GM. Add foes with /battle add, then press Begin.")
        )

    @app_commands.command(description="Join with a fighter, or with your active character")
    @joining.fighter_options
    @answering
    async def join(
        self,
        call: Call,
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
            call, call.place, TypedFighter(name, pool, weapon, armour, shield, spare, wounds, side)
        )

    @app_commands.command(description="GM: add your own fighters, foes unless you say otherwise")
    @joining.gm_options
    @answering
    async def add(
        self,
        call: Call,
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
            call, TypedFighter(name, pool, weapon, armour, shield, spare, wounds, side), count, foe, roster
        )

    @app_commands.command(name="rules", description="See the house rules, or as GM change them in the lobby")
    @app_commands.describe(
        round="The spikes round, or the simpler reach round",
        strikes="Who may strike: the winner of a roll, or everyone in reach",
        long_step="Whether winning by 2 or more gives a step of 2",
        margin_damage="Whether a wide margin adds damage dice",
        defence="What left-over defence dice do",
        partial="What a manoeuvre with too few dice does",
        spike_on="The lowest face that is a spike",
        opening_distance="For an ambush: the distance at which pairs start",
        surprised="The side that is staggered in the first round",
    )
    @answering
    async def house_rules(
        self,
        call: Call,
        round: Literal["spikes", "reach"] | None = None,
        strikes: Literal["winner", "everyone"] | None = None,
        long_step: bool | None = None,
        margin_damage: bool | None = None,
        defence: Literal["damage", "manoeuvres", "hit"] | None = None,
        partial: Literal["fail", "half"] | None = None,
        spike_on: Range[int, 4, 5] | None = None,
        opening_distance: Range[int, 0, 8] | None = None,
        surprised: Literal["none", "party", "foes"] | None = None,
    ) -> None:
        await call.defer()
        if given := {name: None if value == "none" else value for name, value in call.interaction.namespace}:
            await call.service.act(call.who, call.place, lobby.set_rules, given)
        await call.send(rules.rules_post(call.t, await reading.look(call.service, call.who, call.place)))

    @app_commands.command(description="GM: close the lobby and begin")
    @answering
    async def begin(self, call: Call) -> None:
        await call.defer()
        await call.service.act(call.who, call.place, lobby.begin)
        await call.send(call.t("The battle has begun."))

    @app_commands.command(description="See where this channel's battle stands")
    @answering
    async def status(self, call: Call) -> None:
        await call.defer()
        await call.send(overview.status(call.t, await reading.look(call.service, call.who, call.place)))

    @app_commands.command(description="Name the opponents to claim for you as soon as that is legal")
    @app_commands.describe(
        opponents="First choice first, with commas between them, or none", fighter="Which of your fighters"
    )
    @app_commands.autocomplete(opponents=offers.everybody, fighter=offers.own_here)
    @answering
    async def prefer(self, call: Call, opponents: str, fighter: str | None = None) -> None:
        await call.defer()
        preferred = await call.service.act(
            call.who, call.place, claims.prefer, fighter, typed.items(opponents)
        )
        await call.send(claiming.preferred(call.t, *preferred))

    @app_commands.command(description="Leave your fighters to the autopilot, or take them over")
    @app_commands.describe(
        on="Whether the autopilot plays", fighter="Only this fighter, rather than all of yours"
    )
    @app_commands.autocomplete(fighter=offers.own_here)
    @answering
    async def autopilot(self, call: Call, on: bool | None = None, fighter: str | None = None) -> None:
        await call.defer()
        if on is None:
            return await call.send(autopilots(call.t, await reading.look(call.service, call.who, call.place)))
        t, switched = call.t, await call.service.act(call.who, call.place, orders.set_autopilot, fighter, on)
        names = t.names(switched)
        return await call.send(
            t("The autopilot plays {names}.", names=names) if on else t("You play {names}.", names=names)
        )

    @app_commands.command(name="yield", description="Give up the fight with one of your fighters")
    @app_commands.describe(fighter="Which of your fighters")
    @app_commands.autocomplete(fighter=offers.own_anywhere)
    @answering
    async def give_up(self, call: Call, fighter: str | None = None) -> None:
        await call.defer()
        at, which = await reading.locate(call.service, call.who, call.place, fighter)
        gone = await call.service.act(call.who, at, claims.give_up, which)
        await call.send(call.t("{fighter} has left the fight.", fighter=gone))

    @app_commands.command(description="GM: end the battle as a draw, after confirming")
    @answering
    async def end(self, call: Call) -> None:
        await call.defer()
        await board.ask_to_end(call)

    @app_commands.command(description="List your battles, and what each is waiting for")
    @answering
    async def mine(self, call: Call) -> None:
        await call.defer()
        await call.send(overview.my_battles(call.t, await reading.mine(call.service, call.who)))

    @app_commands.command(description="Read an earlier round")
    @app_commands.describe(round="Which round, if not the latest")
    @answering
    async def log(self, call: Call, round: Range[int, 1] | None = None) -> None:
        await call.defer()
        await call.send(
            overview.earlier_round(call.t, await reading.history(call.service, call.place), round)
        )

    @app_commands.command(
        description="Get a transcript of the battle, and a record whose dice can be checked"
    )
    @answering
    async def export(self, call: Call) -> None:
        await board.export(call, call.place)
