"""What a GM who has left the foes to the autopilot is told."""

import pytest

from bot.parsing.lengths import HOUR
from tests.battle.scenes import APART, HARMLESS, begun, fighter, reports, snapshot
from tests.world import answers, labels, plain, privately

GIANT = {"pool": 20, "weapon": "greatsword", "armour": "plate"}
FRAIL = {"pool": 1, "weapon": "dagger"}


def told(world, words):
    return [dm for dm in world.dms(world.gm) if words in plain(dm)]


async def until_ada_falls(world, *players):
    while (await fighter(world, "Ada")).standing:
        for player in players:
            await world.run(player, "order", busy=True)


async def test_a_fall_that_ends_the_battle_is_one_notification_with_a_link(world):
    await begun(world, {"Ada": FRAIL}, {"Giant": GIANT}, autopilot=True)
    await until_ada_falls(world, world.ada)
    await world.env.advance_time(5)
    (dm,) = told(world, "Ada is out")
    assert told(world, "🏁") == [dm] and not dm.flags.suppress_notifications
    assert f"{world.channel.id}/{reports(world)[-1].id}" in dm.content


async def test_a_fall_is_told_once_while_the_battle_goes_on(world):
    await begun(world, {"Ada": FRAIL}, {"Giant": GIANT}, autopilot=True)
    await world.run(world.gm, "gm reinforce", round=30, name="Ally", side="party", **HARMLESS)
    await world.run(world.bo, "battle join", name="Bo", **{**HARMLESS, "tough": 5})
    await world.run(world.gm, "gm correct", fighter="Ada", wounds=2)
    while (await fighter(world, "Ada")).standing:
        await world.env.advance_time(2 * HOUR)
        await world.run(world.bo, "order", **APART)
    await world.run(world.bo, "order", **APART)
    assert len(told(world, "Ada is out")) == 1


@pytest.mark.parametrize(
    ("command", "given"),
    [("gm correct", {"fighter": "Ada", "status": "out"}), ("gm yield", {"side": "foes"})],
)
async def test_nothing_notifies_a_gm_of_their_own_doing_but_another_gm_is_told(world, command, given):
    await begun(world, {"Ada": HARMLESS}, {"Orc": HARMLESS}, autopilot=True)
    await world.run(world.gm, "gm add_gm", person=world.di)
    await world.run(world.di, "gm extend")
    await world.run(world.gm, command, **given)
    assert world.dms(world.gm) == [] and ["🏁" in plain(dm) for dm in world.dms(world.di)] == [True]


async def test_the_end_waits_for_the_quiet_hours_to_pass(world):
    hour = world.env.now().hour
    admin = world.member("admin", manage_guild=True)
    assert "Saved" in plain(await world.run(admin, "settings", quiet_hours=f"{hour}:00-{(hour + 3) % 24}:00"))
    await begun(world, {"Ada": HARMLESS}, {"Orc": HARMLESS}, autopilot=True)
    await world.run(world.ada, "battle yield")
    assert [plain(dm) for dm in world.dms(world.gm)] == []
    await world.env.advance_time(3 * HOUR)
    (dm,) = told(world, "🏁")
    assert not dm.flags.suppress_notifications


async def decided(world):
    """Three against the last orc, who is far away and cannot be felled in a hurry."""
    party, foes = dict.fromkeys(["Ada", "Bo", "Cy"], HARMLESS), {"Orc": {**HARMLESS, "count": 2}}
    await begun(world, party, foes, autopilot=True, opening_distance=8)
    await world.run(world.gm, "gm resolve")
    await world.run(world.gm, "gm correct", fighter="Orc 2", status="out")
    for _ in range(2):
        if (await snapshot(world)).phase == "claiming":
            await world.run(world.gm, "gm resolve")
        for player in (world.ada, world.bo, world.cy):
            await world.run(player, "order", **APART)
    (question,) = told(world, "as good as decided")
    return question


async def test_a_decided_fight_is_asked_about_once_and_play_does_not_wait(world):
    question = await decided(world)
    assert labels(question) == ["They yield", "They flee", "Play it out now", "Fight on"]
    assert len(reports(world)) == 2 and not question.flags.suppress_notifications
    before = await snapshot(world)
    await world.click(world.gm, question, "Fight on")
    assert await snapshot(world) == before


@pytest.mark.parametrize(("label", "status"), [("They yield", "yielded"), ("They flee", "fled")])
async def test_the_losers_give_up_at_a_tap_which_can_be_undone(world, label, status):
    await world.click(world.gm, await decided(world), label)
    assert (await fighter(world, "Orc 1")).status == status and "has won" in plain(world.card(world.ada))
    await world.run(world.gm, "gm undo")
    assert (await snapshot(world)).under_way


async def test_playing_it_out_ends_the_fight_in_one_post(world):
    await world.click(world.gm, await decided(world), "Play it out now")
    assert (await snapshot(world)).battle.winner and len(reports(world)) == 3
    assert "🏁" in plain(world.card(world.ada))


@pytest.mark.parametrize("label", ["They yield", "Play it out now"])
async def test_a_late_answer_changes_nothing(world, label):
    question = await decided(world)
    await world.click(world.gm, answers(await world.run(world.gm, "battle end"))[0], "End the battle")
    before = await snapshot(world)
    assert "over" in privately(await world.click(world.gm, question, label))
    assert await snapshot(world) == before
