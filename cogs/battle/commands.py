"""`/battle`, put together from its parts. No two parts may use one name for a method."""

from discord import app_commands
from discord.ext import commands

from cogs.battle.end import Ending
from cogs.battle.history import History
from cogs.battle.house_rules import HouseRules
from cogs.battle.join import Joining
from cogs.battle.lobby import Lobby
from cogs.battle.playing import Playing


@app_commands.allowed_contexts(guilds=True, dms=True)
class Battle(
    Lobby,
    HouseRules,
    Joining,
    Playing,
    History,
    Ending,
    commands.GroupCog,
    name="battle",
    description="Start, join and follow a battle",
):
    pass
