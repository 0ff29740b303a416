"""Typed orders and the GM's rulings on Discord."""

from tests.battle.scenes import HARMLESS, awaited, begun, duel, fighter, snapshot
from tests.world import answers, labels, plain


async def thrown_dagger(world):
    await duel(world, autopilot=True)
    await world.run(world.ada, "order", note="throws a dagger")


async def test_a_gm_rules_from_a_dm_on_a_fighter_of_their_choice(world):
    await thrown_dagger(world)
    await world.restart()
    await world.choose(world.gm, world.card(world.gm), "ruling_whom", "Ada")
    wounds = (await fighter(world, "Ada")).wounds
    await world.click(world.gm, world.card(world.gm), "Wound Ada")
    assert (await fighter(world, "Ada")).wounds == wounds + 1
    assert labels(world.card(world.gm)) == []
    assert plain(world.card(world.gm)).strip() in plain(*world.posts())


async def test_a_gm_rules_in_their_own_words(world):
    await thrown_dagger(world)
    opened = await world.click(world.gm, world.card(world.gm), "In my own words…")
    await world.gm.user.submit_modal(opened, {"words": "It sticks in the door, @everyone"})
    assert "It sticks in the door" in plain(*world.posts()) and "It sticks in" in plain(*world.dms(world.ada))
    assert not any("@everyone" in post.content for post in world.posts())


async def test_a_gm_whose_dms_are_closed_is_asked_in_the_channel(world):
    await duel(world, autopilot=True)
    await world.gm.user.slash("battle mine")
    path = f"/channels/{world.gm.user.dm_channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50007)
    await world.run(world.ada, "order", note="throws a dagger")
    (asked,) = [post for post in world.posts() if world.pinged(post) == {"gm"}]
    (question,) = answers(await world.click(world.gm, asked, "⚖️ Judge it"))
    assert question.ephemeral and "throws a dagger" in plain(question)


async def test_an_order_typed_in_a_dm_leaves_its_card_there(world):
    await duel(world)
    await world.ada.user.slash("order", defence=1, check="3 vs 1 #the lock", check_dice=2)
    assert "the lock" in plain(world.card(world.ada)) and "Set dice aside" in labels(world.card(world.ada))
    assert (await snapshot(world)).plans[1].order.check.dice == 2


async def test_autocomplete_offers_whom_a_fighter_may_guard_take_on_and_shoot(world):
    await begun(world, {"Ada": {"pool": 4, "weapon": "bow"}, "Bo": HARMLESS}, dict.fromkeys("XY", HARMLESS))
    await world.run(world.ada, "claim", target="X")

    async def offered(member, option):
        return [choice["value"] for choice in await member.autocomplete(world.channel, "order", option, "")]

    assert [await offered(world.ada, o) for o in ("guard", "switch", "target")] == [["Bo"], ["Y"], ["X", "Y"]]
    assert await offered(world.bo, "target") == ["Y"]
    await world.run(world.ada, "character create", ready_made="Warrior")
    assert len(await offered(world.ada, "check")) > 2


async def test_somebody_marked_away_comes_back_from_their_dm(world):
    await duel(world)
    await world.run(world.gm, "gm away", player=world.ada)
    await world.click(world.ada, world.card(world.ada), "I'll play")
    assert await awaited(world) == ["Ada", "Orc"] and "Set dice aside" in labels(world.card(world.ada))
