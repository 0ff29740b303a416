"""The language of what everybody reads, what it replies to, and whom it reaches."""

import discord
import pytest

from tests.battle.scenes import saved
from tests.checks.loaded import last
from tests.world import answers, labels, plain


async def test_an_ordinary_server_gets_the_language_of_whoever_began_until_it_chooses(world):
    world.speak(world.gm, "sv-SE")
    await world.run(world.gm, "roll", dice="3 vs 2")
    assert "Slå igen" in labels(last(world))
    await world.run(world.ada, "roll", dice="3 vs 2")
    assert "Roll again" in labels(last(world))
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join", name="Ada", pool=4, weapon="spear")
    assert "spjut" in plain(world.board())
    await world.run(world.member("admin", manage_guild=True), "settings", language="en")
    assert "spear" in plain(world.board())


async def test_a_community_server_has_its_own_language(world):
    world.speak(world.gm, "sv-SE")
    world.bot.get_guild(world.guild.id).features.append("COMMUNITY")
    await world.run(world.gm, "roll", dice="3 vs 2")
    assert "Roll again" in labels(last(world))


async def test_a_duel_is_in_the_challengers_language(world):
    world.speak(world.ada, "sv-SE")
    await world.run(world.ada, "duel", opponent=world.bo)
    await world.click(world.bo, last(world), labels(last(world))[0])
    assert (await saved(world)).snapshot.language == "sv" and "Duell" in plain(world.board())


@pytest.mark.parametrize("command", ["call", "duel", "roll"])
async def test_a_post_that_notifies_replies_to_an_answer_that_stays(world, command):
    options = {
        "call": {"dice": "3", "who": world.bo.mention},
        "duel": {"opponent": world.bo},
        "roll": {"dice": "3", "opponent": world.bo},
    }
    original, post = answers(await world.run(world.ada, command, **options[command]))
    assert original.ephemeral and original.id in [
        message.id for message in world.channel.history(viewer=world.ada)
    ]
    assert [message.id for message in world.posts()] == [post.id] and world.pinged(last(world)) == {"bo"}


@pytest.mark.parametrize(("caller_may", "bot_may"), [(True, True), (True, False), (False, True)])
async def test_a_caller_is_told_of_a_role_that_is_not_notified(world, caller_may, bot_may):
    scouts, caller = world.guild.create_role("scouts"), world.member("caller", mention_everyone=True)
    channel = world.bot.get_channel(world.channel.id)
    for user, may in ((caller.id, caller_may), (world.bot.user.id, bot_may)):
        await channel.set_permissions(await channel.guild.fetch_member(user), mention_everyone=may)
    told = answers(await world.run(caller, "call", dice="3", who=f"<@&{scouts.id}>"))[0]
    assert told.ephemeral and ("Not notified" in plain(told)) != (caller_may and bot_may)


@pytest.mark.parametrize("reachable", [True, False])
async def test_a_first_fight_in_a_dm_begins_only_if_its_cards_can_come(world, reachable):
    offer = discord.ui.View().add_item(discord.ui.Button(label="Fight", custom_id="sp:first_fight"))
    await (await world.bot.fetch_user(world.ada.id)).send("Try it", view=offer)
    offer.stop()
    dm = world.ada.user.dm_channel
    if not reachable:
        world.env.inject_error("POST", f"/channels/{dm.id}/messages", status=403, code=50278, times=None)
    (told,) = answers(await world.click(world.ada, world.card(world.ada), "Fight"))
    assert "/" not in plain(told) and ("cannot send you a DM" in plain(told)) != reachable
    assert bool(await saved(world, dm)) == reachable == ("Leave the duel" in labels(told))
