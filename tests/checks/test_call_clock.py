"""A call's reminder and deadline, and what its caller is told."""

import pytest

from bot.parsing.lengths import DAY, HOUR, MINUTE
from tests.checks.loaded import explained, last, load
from tests.checks.test_calls import mentions, party
from tests.world import labels, plain


async def called(world, gm=None, dice="2 vs 1", **options):
    options = {"who": mentions(world.ada, world.bo), "label": "the cliff", **options}
    await world.run(gm or world.gm, "call", dice=dice, **options)
    return last(world)


def now_shown(world, message):
    return next(each for each in world.posts() if each.id == message.id)


async def settings(world, **options):
    await world.run(world.member("admin", manage_guild=True), "settings", **options)


async def quiet(world, first_hour, last_hour):
    hours = [f"{(world.env.now().hour + later) % 24:02}:00" for later in (first_hour, last_hour)]
    await settings(world, quiet_hours="-".join(hours), time_zone="UTC")


async def test_the_absent_are_reminded_once_and_then_the_caller_is_asked_once(world):
    load(world, [5], [6, 2], [2, 2])
    call = await called(world)
    await world.click(world.ada, call, "Roll")
    await world.env.advance_time(89 * MINUTE)
    assert len(world.posts()) == 1
    await world.restart()
    await world.env.advance_time(2 * MINUTE)
    assert world.pinged(last(world)) == {"bo"} and f"/{call.id}>" in last(world).content
    assert world.dms(world.gm) == []
    await world.env.advance_time(30 * MINUTE)
    assert f"No roll has come from {world.bo.mention}" in plain(world.card(world.gm))
    await world.env.advance_time(2 * DAY)
    await world.click(world.gm, world.card(world.gm), "Roll for the absent")
    (asked,) = world.dms(world.gm)
    assert len(world.posts()) == 2 and labels(asked) == []
    assert all("The group succeeds: 1 of 2" in plain(each) for each in (asked, now_shown(world, call)))


@pytest.mark.parametrize(("pace", "seconds"), [("live", 2 * MINUTE), ("slow", DAY), ("none", None)])
async def test_a_call_follows_the_servers_pace(world, pace, seconds):
    await settings(world, pace=pace)
    await called(world)
    await world.env.advance_time((seconds or 3 * DAY) - 5)
    assert world.dms(world.gm) == []
    await world.env.advance_time(10)
    assert len(world.dms(world.gm)) == len(world.posts()) - 1 == bool(seconds)


async def test_from_a_dm_the_caller_rolls_from_sheets_only_with_their_rights_in_the_server(world):
    await party(world, ada="Thief")
    await world.run(world.ada, "roll", dice="agile")
    boss = world.member("boss", manage_guild=True)
    calls = [await called(world, gm, "agile vs 1", who=world.ada.mention) for gm in (boss, world.gm)]
    await world.env.advance_time(2 * HOUR + 5)
    await world.click(boss, world.card(boss), "Roll for the absent")
    assert "agile 2 = 2 dice · rolled by the GM" in plain(now_shown(world, calls[0]))
    (asking,) = (await world.click(world.gm, world.card(world.gm), "Roll for the absent")).followups
    form = await world.choose(world.gm, asking, "call_for", str(world.ada.id))
    await world.gm.user.submit_modal(form, {"dice": "4"})
    assert "4 dice · rolled by the GM" in plain(now_shown(world, calls[1]))


async def test_the_caller_closes_from_the_channel_if_their_dms_are_closed(world):
    call = await called(world)
    world.env.inject_error(
        "POST", f"/channels/{world.gm.user.dm_channel.id}/messages", status=403, code=50007
    )
    await world.env.advance_time(2 * HOUR + 5)
    assert world.pinged(last(world)) == {"gm"}
    assert "whoever called" in explained(await world.click(world.ada, last(world), "Close"))
    await world.click(world.gm, last(world), "Close")
    assert "Closed before anybody rolled." in plain(now_shown(world, call))


async def test_the_caller_hears_once_of_a_call_that_somebody_else_decides(world):
    load(world, [5], [6, 2], [2, 2], [5], [6, 2])
    call = await called(world)
    for player in (world.ada, world.bo):
        assert world.dms(world.gm) == []
        await world.click(player, call, "Roll")
    await world.click(world.ada, await called(world), "Roll")
    await world.click(world.gm, last(world), "GM: close")
    await world.env.advance_time(DAY)
    (told,) = world.dms(world.gm)
    assert "The group succeeds: 1 of 2" in plain(told) and f"/{call.id}>" in told.content
    assert len(world.posts()) == 2


@pytest.mark.parametrize(
    ("need", "faces", "verdict"), [("any", [6, 2], "succeeds"), ("all", [2, 2], "fails")]
)
async def test_a_call_for_anybody_is_decided_when_no_roll_can_change_it(world, need, faces, verdict):
    load(world, [5], faces, faces)
    call = await called(world, who="everybody", need=need)
    for player in (world.ada, world.bo):
        await world.click(player, call, "Roll")
        (told,) = world.dms(world.gm)
    assert f"the group {verdict}" in plain(told)


async def test_quiet_hours_hold_the_news_and_stop_the_clock(world):
    await quiet(world, 0, 5)
    decided, _ = await called(world, who=world.ada.mention), await called(world)
    await world.click(world.ada, decided, "Roll")
    await world.env.advance_time(4 * HOUR)
    assert world.dms(world.gm) == [] and len(world.posts()) == 2
    await world.env.advance_time(HOUR + 5)
    assert [each.flags.silent for each in world.dms(world.gm)] == [False] and len(world.posts()) == 2
    await world.env.advance_time(2 * HOUR)
    assert len(world.dms(world.gm)) == 2 and len(world.posts()) == 3
