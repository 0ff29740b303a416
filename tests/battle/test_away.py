"""`/away`, for all of a person's battles and calls at once."""

import pytest

from bot.parsing.lengths import HOUR
from tests.battle.scenes import APART, HARMLESS, awaited, begun, duel, lobby, reports, snapshot, two_on_one
from tests.world import answers, labels, plain, privately


def notified(world, member):
    return [dm for dm in world.dms(member) if not dm.flags.suppress_notifications]


async def test_no_battle_waits_for_or_notifies_somebody_until_their_time(world):
    other = world.guild.create_text_channel("other")
    await two_on_one(world, pace="slow")
    await two_on_one(world, pace="slow", channel=other)
    before = len(notified(world, world.ada))
    assert "You are away until" in privately(await world.run(world.ada, "away", until="3 h"))
    for channel in (world.channel, other):
        assert "is away until" in plain(*world.posts(channel))
        for member in (world.bo, world.gm):
            await world.run(member, "order", channel, **APART)
        assert len(reports(world, channel)) == 1
    assert len(notified(world, world.ada)) == before

    await world.restart()
    await world.env.advance_time(3 * HOUR + 5)
    assert "Ada" in await awaited(world)
    assert ["what does Ada do" in plain(dm) for dm in notified(world, world.ada)[before:]] == [True, True]


async def test_a_call_does_not_remind_somebody_who_is_away(world):
    await world.run(world.gm, "call", dice="4", difficulty=1, who=f"{world.ada.mention} {world.bo.mention}")
    call = world.board()
    await world.ada.user.slash("away", until="2 days")
    assert "is away until" in plain(*world.posts())
    await world.env.advance_time(1.6 * HOUR)
    assert set().union(*(world.pinged(post) for post in world.posts() if post.id != call.id)) == {"bo"}


async def test_it_holds_in_a_battle_that_begins_later(world):
    await world.run(world.ada, "away", until="tomorrow 23:00")
    await two_on_one(world)
    assert await awaited(world) == ["Bo", "Orc"] and notified(world, world.ada) == []


@pytest.mark.parametrize("by_button", [True, False])
async def test_the_autopilot_does_not_fight_on_alone_and_coming_back_early_resumes(world, by_button):
    await begun(world, {"Ada": HARMLESS}, {"Orc": HARMLESS}, autopilot=True)
    (reply,) = answers(await world.run(world.ada, "away", until="2 days"))
    await world.env.advance_time(12 * HOUR)
    assert reports(world) == [] and "Paused until a player is back" in plain(world.board())
    await (
        world.click(world.ada, reply, "I'm back") if by_button else world.run(world.ada, "away", until="back")
    )
    assert await awaited(world) == ["Ada"] and (await snapshot(world)).deadline
    await world.press(world.ada, labels(world.card(world.ada))[0])
    assert len(reports(world)) == 1


async def test_a_move_ends_the_absence_in_that_battle(world):
    await two_on_one(world)
    await world.run(world.ada, "away", until="2 days")
    for member in (world.ada, world.bo, world.gm):
        await world.run(member, "order", **APART)
    assert "Ada" in await awaited(world)


@pytest.mark.parametrize("typed", ["soonish", "yesterday", "99 years", "0 h"])
async def test_a_time_that_cannot_be_used_changes_nothing(world, typed):
    await duel(world)
    before = await snapshot(world)
    assert "You are away" not in privately(await world.run(world.ada, "away", until=typed))
    assert await snapshot(world) == before


async def test_begin_asks_no_claim_of_somebody_who_is_away(world):
    await lobby(world, dict.fromkeys(["Ada", "Bo"], HARMLESS), dict.fromkeys("XY", HARMLESS), autopilot=True)
    await world.run(world.ada, "away", until="5 h")
    await world.run(world.gm, "battle begin")
    assert await awaited(world) == ["Bo"] and world.dms(world.ada) == []
