"""Deadlines, reminders, absence and quiet hours."""

from bot.battle import queries
from bot.battle.actions.play import cards
from bot.parsing.lengths import HOUR, MINUTE
from bot.servers.people import Person, Place
from engine.orders import Order
from tests.battle.scenes import (
    APART,
    HARMLESS,
    awaited,
    duel,
    forum_claiming,
    quiet_round,
    reports,
    snapshot,
    two_on_one,
)
from tests.world import plain, privately


def now(world):
    return int(world.env.now().timestamp())


def reminders(world, member):
    return [message for message in world.dms(member) if "⏰" in message.content]


async def keep_doing(world):
    """Without the button, which a card does not offer for every order."""
    service, ada = world.bot.service, Person(world.ada.id)
    view = await queries.look(service, ada, Place(world.channel.id, world.guild.id))
    await cards.lock_offer(
        service, ada, cards.CardId(view.id, 1, view.snapshot.plans[1].question), None, keep=True
    )


async def dice_of_the_only_round(world):
    (report,) = reports(world)
    return privately(await world.click(world.gm, report, "Show the dice"))


async def test_a_bad_pace_starts_no_battle(world):
    assert "90m" in privately(await world.run(world.gm, "battle start", pace="90"))
    assert world.posts() == []


async def test_only_the_awaited_are_reminded_and_only_once(world):
    await two_on_one(world)
    await world.run(world.ada, "order", **APART)
    await world.env.advance_time(100 * MINUTE)
    await world.restart()
    await world.env.advance_time(19 * MINUTE)
    assert [len(reminders(world, member)) for member in (world.ada, world.bo, world.gm)] == [0, 1, 1]
    assert reports(world) == []


async def test_nobody_is_reminded_of_a_deadline_that_has_moved(world):
    await duel(world)
    await world.env.advance_time(89 * MINUTE)
    world.env.inject_error("POST", f"/channels/{world.ada.user.dm_channel.id}/messages")
    await world.env.advance_time(MINUTE)  # The reminder is now waiting to be tried again.
    await world.run(world.gm, "gm extend", by="3h")
    await world.env.advance_time(HOUR)
    assert reminders(world, world.ada) == []
    await world.env.advance_time(2 * HOUR + MINUTE)
    (reminder,) = reminders(world, world.ada)
    assert f"<t:{(await snapshot(world)).deadline}:R>" in reminder.content


async def test_at_the_deadline_a_draft_is_used_or_else_the_autopilot_and_the_report_says_which(world):
    await two_on_one(world)
    await world.click(world.ada, world.card(world.ada), "Set dice aside")
    await world.press(world.ada, "👣 +1", "👣 +1")
    await world.run(world.gm, "order", **APART)
    await world.env.advance_time(2 * HOUR)
    report = await dice_of_the_only_round(world)
    assert "Ada (unlocked draft):" in report and "Bo (autopilot):" in report and "Orc:" in report
    assert "sets aside 2 for movement" in report


async def test_a_standing_order_is_repeated_trimmed_and_asked_for_again_after_a_wound(world):
    await duel(world)
    await world.run(world.ada, "order", defence=4, **APART)
    await keep_doing(world)
    await quiet_round(world, world.gm)
    assert await awaited(world) == ["Orc"]
    await world.run(world.gm, "gm correct", fighter="Ada", conditions="staggered")
    assert (await snapshot(world)).plans[1].order == Order(defence=3, wish={2: 8}, busy=True)
    await world.run(world.gm, "gm correct", fighter="Ada", wounds=1)
    await quiet_round(world, world.gm)
    assert await awaited(world) == ["Ada", "Orc"]


async def test_a_standing_order_is_asked_for_again_when_the_opponents_change(world):
    await duel(world)
    await world.run(world.ada, "order", **APART)
    await keep_doing(world)
    await world.run(world.gm, "battle add", name="Imp", **HARMLESS)
    await quiet_round(world, world.gm)
    assert "Ada" in await awaited(world)


async def test_play_for_me_is_not_waited_for_and_can_be_taken_back(world):
    await duel(world)
    await world.press(world.ada, "More", "Play for me")
    await quiet_round(world, world.gm)
    assert "Ada (autopilot)" in await dice_of_the_only_round(world)
    assert len(world.dms(world.ada)) == 1
    await world.ada.user.slash("battle autopilot", on=False)
    assert await awaited(world) == ["Ada", "Orc"]
    assert "Round 2" in world.card(world.ada).content


async def test_a_deadline_that_passed_while_the_bot_was_down_starts_again_in_full(world):
    await duel(world)
    await world.restart(down_for=2 * HOUR + 5)
    state = await snapshot(world)
    assert (reports(world), state.misses, state.deadline) == ([], {}, now(world) + 2 * HOUR)
    assert f"<t:{state.deadline}:R>" in plain(world.board())
    await world.env.advance_time(2 * HOUR)
    assert len(reports(world)) == 1


async def test_a_deadline_that_passed_while_discord_was_out_of_reach_starts_again_too(world):
    await duel(world, pace="live")
    await world.bot.on_shard_disconnect(0)
    await world.env.advance_time(130)
    await world.bot.on_shard_resumed(0)
    await world.env.advance_time(1)
    assert (reports(world), (await snapshot(world)).deadline) == ([], now(world) + 119)


async def test_a_short_restart_moves_no_deadline(world):
    await duel(world)
    deadline = (await snapshot(world)).deadline
    await world.restart(down_for=HOUR)
    assert (await snapshot(world)).deadline == deadline


async def test_in_quiet_hours_the_clock_stops_and_nobody_is_pinged(world):
    admin = world.member("admin", manage_guild=True)
    await world.run(admin, "settings", quiet_hours="23-07", time_zone="stockholm")
    await forum_claiming(world)  # At 01:00 in Stockholm.
    assert world.card(world.ada).flags.suppress_notifications
    assert (await snapshot(world)).deadline == now(world) + 9 * HOUR
    await world.env.advance_time(6 * HOUR)
    assert reminders(world, world.ada) == []


async def test_new_quiet_hours_move_the_deadlines_that_are_running(world):
    await duel(world)
    await world.run(world.member("admin", manage_guild=True), "settings", quiet_hours="01:00-04:00")
    assert (await snapshot(world)).deadline == now(world) + 5 * HOUR


async def test_mine_lists_what_each_battle_waits_for_and_log_shows_earlier_rounds(world):
    other = world.guild.create_text_channel("other")
    await duel(world)
    await quiet_round(world)
    await quiet_round(world)
    await duel(world, channel=other, title="The bridge")
    await world.run(world.ada, "order", other)
    mine = privately(await world.ada.user.slash("battle mine"))
    assert "Waiting for your orders: Ada" in mine and "Waiting for Orc" in mine
    assert world.board().jump_url in mine and world.board(other).jump_url in mine
    log = await world.run(world.bo, "battle log")
    assert privately(log) == plain(reports(world)[1])
    await world.click(world.bo, log.response, "Round 1")
    assert privately(log) == plain(reports(world)[0])
    assert "no round 3" in privately(await world.run(world.bo, "battle log", round=3))
