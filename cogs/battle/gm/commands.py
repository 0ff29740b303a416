"""`/gm`, put together from its parts. No two parts may use one name for a method."""

from discord import app_commands
from discord.ext import commands

from cogs.battle.gm.fighters import Fighters
from cogs.battle.gm.forecast import Forecast
from cogs.battle.gm.seats import Seating
from cogs.battle.gm.time_limit import TimeLimit
from cogs.battle.gm.undo import Undoing


@app_commands.guild_only()
class Gm(
    TimeLimit,
    Fighters,
    Seating,
    Undoing,
    Forecast,
    commands.GroupCog,
    name="gm",
    description="The game master's tools",
):
    pass
