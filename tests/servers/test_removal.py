"""What becomes of a server's data when the bot is no longer there."""

import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from bot.parsing.lengths import DAY
from bot.privacy import servers
from tests.battle.scenes import HARMLESS, begun, quiet_round
from tests.world import privately


def held(world):
    """The tables that hold anything about the server or any battle."""
    with closing(sqlite3.connect(world.database)) as db:
        columns = db.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND c.name IN ('guild', 'battle')"
        ).fetchall()
        where = {"guild": f"guild = {world.guild.id}", "battle": "1"}
        return {t for t, c in columns if db.execute(f"SELECT 1 FROM {t} WHERE {where[c]}").fetchone()}


@pytest.fixture
async def world(world):
    """A server that has stored something of every lasting kind."""
    await world.run(world.member("admin", manage_guild=True), "settings", pace="none")
    await world.run(world.gm, "foe save", name="Lich", pool=9, weapon="staff")
    await world.run(world.gm, "effect save", name="Fireball", cost=2)
    await world.run(world.ada, "character create", ready_made="Thief")
    await begun(world, {"Thief": HARMLESS}, {"Orc": HARMLESS}, pace="none", opening_distance=8)
    await quiet_round(world)
    world.everything = held(world)
    assert world.everything >= {"servers", "armoury", "effects", "party", "appearances", "battles", "log"}
    return world


async def go_offline(world):
    await world.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents(guilds=True)))


async def come_online(world):
    await world.env.restart_bot(world.new_bot())


async def run_after(world, days):
    """Skip some days with the bot stopped, which is quick, and then let it make its daily sweep."""
    await go_offline(world)
    await world.env.advance_time(days * DAY)
    await come_online(world)
    await world.env.advance_time(DAY + 1)


@pytest.mark.parametrize("offline", [False, True])
async def test_everything_of_that_server_goes_after_30_days(world, offline):
    other = world.env.create_guild("Other")
    channel, ada = other.create_text_channel("games"), other.add_member(world.ada.user)
    await world.run(ada, "foe save", channel, name="Imp", pool=2, weapon="claws")
    if offline:
        await go_offline(world)
    world.env.backend.remove_guild(world.guild.id)
    if offline:
        await world.env.advance_time(40 * DAY)
        await come_online(world)
    await world.env.settle()
    await run_after(world, 28)
    assert held(world) == world.everything
    await world.env.advance_time(DAY + 1)
    assert held(world) == set()
    assert "Imp" in privately(await world.run(ada, "foe list", channel))
    assert "Thief" in privately(await world.run(ada, "character show", channel))


@pytest.mark.parametrize("offline", [False, True])
async def test_nothing_goes_if_the_bot_comes_back(world, offline):
    backend = world.env.backend
    guild = backend.get_guild(world.guild.id)
    guild.channel_ids.clear()
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    if offline:
        await go_offline(world)
    backend.guilds[guild.id] = guild
    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))
    await world.env.settle()
    await run_after(world, 40)
    assert held(world) == world.everything


async def test_an_outage_is_no_removal(world, monkeypatch):
    monkeypatch.setattr(servers, "DAYS_KEPT", 1)
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.env.advance_time(3 * DAY)
    assert world.bot.get_guild(world.guild.id).unavailable and held(world) == world.everything


@pytest.mark.parametrize(
    "never_there", ["UPDATE memberships SET application = application + 1", "DELETE FROM memberships"]
)
async def test_a_server_that_this_application_was_never_in_loses_nothing(world, never_there):
    database = world.database
    await go_offline(world)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(never_there)
    world.env.backend.remove_guild(world.guild.id)
    await come_online(world)
    await run_after(world, 40)
    assert held(world) >= world.everything - {"memberships"}
