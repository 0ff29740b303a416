"""Rolls that only the roller and the GM see."""

from tests.battle import scenes
from tests.checks.loaded import explained, last, load
from tests.world import answers, components, labels, plain, privately


async def pick(world, roll, gm):
    menu = next(part for part in components(roll) if ":check_gm:" in part["custom_id"])
    return await world.ada.select(roll, [gm], custom_id=menu["custom_id"])


async def test_a_roll_reaches_the_gm_who_is_picked_and_nobody_else(world):
    load(world, [5, 6, 2], [1])
    own = privately(await world.run(world.ada, "roll", dice="3 vs 1 listen", gm=world.bo))
    assert f"Sent to <@{world.bo.id}>" in own and world.posts() == []
    assert "Success · listen" in plain(world.card(world.bo)) and "[5] [6] 2" in plain(world.card(world.bo))
    assert labels(world.card(world.bo)) == [] and world.dms(world.gm) == []


async def test_with_no_gm_known_the_roller_is_told_and_picks_one_who_is_remembered(world):
    (roll,) = answers(await world.run(world.ada, "roll", dice="3 gm only"))
    assert roll.ephemeral and "Pick your GM" in plain(roll)
    await world.restart()
    assert f"Sent to <@{world.gm.id}>" in plain(await pick(world, roll, world.gm))
    await world.run(world.ada, "dice", dice="1d20 bara sl")
    first, second = world.dms(world.gm)
    assert "Plain check" in plain(first) and "1d20" in plain(second) and world.posts() == []


async def test_it_goes_to_whoever_last_ran_a_battle_or_called_a_check_here(world):
    await scenes.lobby(world, {}, {"Troll": scenes.HARMLESS})
    assert f"Sent to <@{world.gm.id}>" in privately(await world.run(world.ada, "roll", dice="3 gm only"))
    await world.env.advance_time(60)
    await world.run(world.bo, "call", dice="4 vs 1")
    (roll,) = answers(await world.run(world.ada, "roll", dice="3 for the gm"))
    await world.click(world.ada, roll, "Roll again")
    assert plain(*world.dms(world.bo)).count("rolled this for you alone") == 2
    assert "you are the GM" in privately(await world.run(world.bo, "roll", dice="3 gm only"))
    other = world.guild.create_text_channel("tavern")
    assert "Pick your GM" in privately(await world.run(world.ada, "roll", other, dice="3 gm only"))


async def test_a_mention_names_the_gm_and_a_question_keeps_it(world):
    (asked,) = answers(await world.run(world.ada, "roll", dice=f"5 climb +1 gm only {world.bo.mention}"))
    await world.click(world.ada, asked, labels(asked)[0])
    assert "climb" in plain(world.card(world.bo)) and world.posts() == []


async def test_a_private_roll_goes_to_nobody(world):
    await world.run(world.gm, "call", dice="4 vs 1")
    await world.run(world.ada, "roll", dice="3 private")
    assert world.dms(world.gm) == []


async def test_the_gm_and_the_channel_get_the_servers_language(world):
    await world.run(world.member("admin", manage_guild=True), "settings", language="sv")
    await world.run(world.ada, "character create", ready_made="Thief")
    for typed in ("agile + lockpicking vs 1", "Pick lock"):
        (roll,) = answers(await world.run(world.ada, "roll", dice=typed, gm=world.gm))
        assert "lockpicking" in plain(roll)
        await world.click(world.ada, roll, "Reveal")
        for shown in (plain(last(world)), plain(world.card(world.gm))):
            assert "låsdyrkning" in shown and "Tjuv" in shown
            assert not any(word in shown for word in ("lockpicking", "agile", "Thief", "Pick lock"))


async def test_a_gm_with_closed_dms_gets_a_button_that_is_theirs_alone(world):
    path = f"/channels/{world.gm.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007)
    load(world, [5, 6, 2])
    await world.run(world.ada, "roll", dice="3 #listen", gm=world.gm)
    notice = last(world)
    assert "listen" not in plain(notice) and world.pinged(notice) == {"gm"}
    assert "somebody else" in explained(await world.click(world.bo, notice, "Show it to me"))
    assert "2 spikes · listen" in explained(await world.click(world.gm, notice, "Show it to me"))
