"""Whatever goes wrong, the battle stays playable, or is paused with the GM told how to go on."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.outbox.sender import NotSent
from bot.parsing.lengths import DAY, HOUR
from engine.orders import Order
from tests.battle.scenes import (
    APART,
    awaited,
    duel,
    forum_orders,
    quiet_round,
    reports,
    snapshot,
    two_on_one,
)
from tests.world import answers, labels, plain, privately


def refuse(world, channel, code, status=403, method="POST", times=None):
    path = f"/channels/{channel.id}/messages" + ("" if method == "POST" else "/*")
    world.env.inject_error(method, path, status=status, code=code, times=times)


async def deny(world, **permissions):
    """Take these from the bot in the channel, and give back all others."""
    denied = discord.Permissions(**permissions).value
    world.env.backend.set_overwrite(
        world.channel.id, Overwrite(world.bot.user.id, OverwriteType.MEMBER, deny=denied)
    )
    await world.env.settle()


def told(world):
    return plain(*(message for message in world.dms(world.gm) if not message.components))


def cards(world):
    """Those that ask Ada for an order."""
    return [
        message
        for message in world.dms(world.ada)
        if "Set dice aside" in labels(message) and not message.flags.silent
    ]


def sql(world, statement, *values):
    with closing(sqlite3.connect(world.database)) as database, database:
        return database.execute(statement, values).fetchall()


async def thread_duel(world):
    await world.bot.get_channel(world.channel.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    (world.channel,) = world.channel.threads
    await duel(world)


@pytest.mark.parametrize("from_the_start", [True, False])
async def test_a_player_whose_dms_are_closed_is_mentioned_and_plays_from_the_channel(world, from_the_start):
    if not from_the_start:
        await duel(world)
    refuse(world, world.ada.user.dm_channel, 50007)
    await (duel if from_the_start else quiet_round)(world)
    notice = world.posts()[-1]
    assert world.pinged(notice) == {"ada"}
    (card,) = answers(await world.click(world.ada, notice, "My orders"))
    await world.click(world.ada, card, labels(card)[0])
    assert await awaited(world) == ["Orc"]


async def test_a_reminder_reaches_closed_dms_in_the_channel(world):
    refuse(world, world.ada.user.dm_channel, 50007)
    await duel(world)
    await world.env.advance_time(1.5 * HOUR)
    assert "Your order is due" in world.posts()[-1].content and world.pinged(world.posts()[-1]) == {"ada"}


async def test_a_player_who_has_left_the_server_is_no_longer_waited_for(world):
    await two_on_one(world)
    await quiet_round(world, world.bo, world.ada)
    world.guild.remove_member(world.bo)
    refuse(world, world.bo.user.dm_channel, 50278)
    await quiet_round(world, world.gm)
    assert "left the server" in plain(*world.posts())
    assert await awaited(world) == ["Ada", "Orc"]


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_deleted_board_comes_back(world, noticed):
    await duel(world)
    if noticed:
        await world.member("keeper", manage_messages=True).delete(world.board())
    else:
        del world.env.backend.messages[world.channel.id][world.board().id]
        await quiet_round(world, world.ada)
    assert "My orders" in labels(world.board())


async def test_a_battle_whose_channel_is_deleted_pauses_and_can_be_brought_elsewhere(world):
    await duel(world)
    await quiet_round(world, world.ada)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.advance_time(DAY)
    assert told(world).count("/gm channel") == 1
    world.channel = world.guild.create_text_channel("new")
    await world.run(world.gm, "gm channel")
    await quiet_round(world, world.gm)
    assert "Ada is busy" in plain(*reports(world))


@pytest.mark.parametrize(("code", "status"), [(50083, 400), (30046, 429)], ids=["archived", "too many edits"])
async def test_a_board_that_cannot_be_edited_is_posted_anew(world, code, status):
    await thread_duel(world)
    old = world.board()
    refuse(world, world.channel, code, status, "PATCH")
    await quiet_round(world, world.ada)
    assert world.board().id != old.id and "Waiting for Orc" in plain(world.board())


@pytest.mark.parametrize(
    ("code", "advice"), [(160005, "Unlock it"), (200000, "AutoMod"), (50001, "View Channel")]
)
async def test_a_blocked_thread_pauses_and_posts_what_it_missed_when_resumed(world, code, advice):
    await thread_duel(world)
    refuse(world, world.channel, code)
    await quiet_round(world)
    await world.env.advance_time(DAY)
    assert advice in told(world) and reports(world) == []
    world.env.backend.faults.clear()
    await world.run(world.gm, "gm resume")
    assert len(reports(world)) == 1 and "round 2" in world.board().content
    assert (await snapshot(world)).deadline


async def test_automod_that_blocks_only_the_pings_pauses_the_battle_once(world, monkeypatch):
    send, blocked = world.bot.sender.send, []

    async def moderated(channel, page, nonce):
        if page.pings and len(blocked) < 5:
            blocked.append(page)
            raise NotSent("automod")
        return await send(channel, page, nonce)

    monkeypatch.setattr(world.bot.sender, "send", moderated)
    refuse(world, world.ada.user.dm_channel, 50007)
    await duel(world)
    assert 0 < len(blocked) < 5 and told(world).count("AutoMod") == 1
    assert (await snapshot(world)).fault == "automod"


async def test_a_report_that_discord_rejects_is_sent_as_text(world):
    await world.run(world.member("admin", manage_guild=True), "settings", report="dice")
    await duel(world)
    refuse(world, world.channel, 20009, 400, times=1)
    await quiet_round(world)
    assert "spike" in reports(world)[0].content


async def test_a_stored_dm_channel_that_no_longer_works_is_opened_again(world):
    await duel(world)
    sql(world, "UPDATE seats SET dm_channel = 12345")
    await quiet_round(world)
    await quiet_round(world)
    assert "Round 3" in world.card(world.ada).content


async def test_without_send_messages_the_battle_pauses_and_goes_on_when_it_is_given_back(world):
    await duel(world)
    await deny(world, send_messages=True)
    await quiet_round(world)
    requests = len(world.env.http_requests)
    await world.env.advance_time(DAY)
    assert len(world.env.http_requests) == requests, "a refusal must not be retried in a loop"
    assert told(world).count("Send Messages in Threads") == 1
    await deny(world)
    assert len(reports(world)) == 1
    assert not (await snapshot(world)).stopped and "Deadline" in plain(world.board())


async def test_a_battle_is_not_started_where_the_bot_may_not_post(world):
    await deny(world, send_messages=True)
    assert "Send Messages" in privately(await world.run(world.gm, "battle start"))
    assert sql(world, "SELECT * FROM battles") == []


async def test_without_embed_links_or_attach_files_everything_is_said_in_text(world):
    await duel(world)
    await deny(world, embed_links=True, attach_files=True)
    await quiet_round(world)
    assert not any(post.embeds or post.attachments for post in world.posts())
    assert "-# Ada 🎲" in reports(world)[0].content and "8 away" in world.board().content
    (card,) = answers(await world.click(world.ada, world.board(), "My orders"))
    assert "your risk" in card.content and not (card.embeds or card.attachments)
    await deny(world)
    await quiet_round(world)
    assert world.board().embeds and world.board().attachments


@pytest.mark.parametrize("status", [429, 500])
async def test_a_passing_fault_is_retried_and_everything_is_posted_once_and_in_order(world, status):
    await duel(world)
    refuse(world, world.channel, 0, status, times=2)
    refuse(world, world.ada.user.dm_channel, 0, status, times=2)
    await quiet_round(world)
    await world.env.advance_time(5)
    assert world.posts()[-2:-1] == reports(world) and "round 2" in world.board().content
    assert len(cards(world)) == 2 and told(world) == ""


async def test_a_long_outage_stops_the_deadline_until_posts_get_through(world):
    await duel(world)
    refuse(world, world.channel, 0, 500)
    await quiet_round(world)
    await world.env.advance_time(3 * HOUR)
    assert "carries on by itself" in told(world) and (await snapshot(world)).battle.round == 2
    world.env.backend.faults.clear()
    await world.env.advance_time(300)
    assert len(reports(world)) == 1 and (await snapshot(world)).deadline


async def test_a_channel_that_hangs_holds_up_no_other(world, monkeypatch):
    slow = world.guild.create_text_channel("slow")
    await duel(world, channel=slow)
    await duel(world)
    send, released = world.bot.sender.send, asyncio.Event()

    async def hanging(channel, page, nonce):
        if channel == slow.id:
            await world.idle(released.wait())
        return await send(channel, page, nonce)

    monkeypatch.setattr(world.bot.sender, "send", hanging)
    for member in (world.ada, world.gm):
        await world.run(member, "order", slow, **APART)
    await world.env.advance_time(3)
    assert len(cards(world)) == 3, "not even the slow battle's own card waits for long"
    for channel in (slow, world.channel):
        for member in (world.ada, world.gm):
            await world.run(member, "order", channel, **APART)
    assert (len(reports(world, slow)), len(reports(world)), len(cards(world))) == (0, 1, 5)
    released.set()
    await world.env.settle()
    assert len(reports(world, slow)) == 2


async def test_a_locked_database_saves_nothing_says_so_and_loses_no_deadline(world):
    await duel(world)
    with closing(sqlite3.connect(world.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        result = await world.run(world.ada, "order", move=1)
        assert "locked by another program" in privately(result)
        assert "Waiting for Ada" in privately(await world.run(world.ada, "battle status"))
    await world.env.advance_time(2 * HOUR)
    assert "The autopilot played Ada" in plain(*reports(world))


async def test_a_full_disk_writes_no_half_of_a_round_and_it_is_played_when_there_is_room(world):
    await forum_orders(world)
    rows = sql(world, "SELECT * FROM log")
    before, store = await snapshot(world), world.bot.service.store
    await store.write(lambda db: db.exec_driver_sql("PRAGMA max_page_count = 1"))
    with pytest.raises(Exception, match="disk is full"):
        while True:
            await store.write(
                lambda db: db.exec_driver_sql("INSERT INTO servers VALUES (NULL, zeroblob(900))")
            )
    await world.run(world.gm, "gm resolve")
    assert ((await snapshot(world)).battle, sql(world, "SELECT * FROM log")) == (before.battle, rows)
    assert reports(world) == []
    await store.write(lambda db: db.exec_driver_sql("PRAGMA max_page_count = 1000000"))
    await world.env.advance_time(20)
    assert len(reports(world)) == 1


@pytest.mark.parametrize(
    "damage", ["'{'", "json_set(snapshot, '$.format', 2)", "json_remove(snapshot, '$.plans')"]
)
async def test_one_unreadable_battle_harms_no_other_and_can_be_set_aside(world, damage):
    other = world.guild.create_text_channel("other")
    await duel(world)
    await duel(world, channel=other, title="The bridge")
    sql(world, f"UPDATE battles SET snapshot = {damage} WHERE channel = ?", world.channel.id)
    assert "cannot be read" in privately(await world.run(world.ada, "order"))
    assert "The bridge" in privately(await world.run(world.ada, "battle mine"))
    await world.env.advance_time(2 * HOUR)
    assert len(reports(world, other)) == 1 and told(world).count("cannot be read") == 1
    await world.click(world.gm, answers(await world.run(world.gm, "battle end"))[0], "Set it aside")
    assert "lobby is open" in privately(await world.run(world.gm, "battle start"))


async def test_a_fault_of_our_own_at_a_deadline_pauses_that_battle_alone(world, monkeypatch, caplog):
    await duel(world)
    await world.run(world.ada, "order", defence=1)
    with monkeypatch.context() as patch:
        patch.setattr("engine.tactics.choose_order", lambda *_: 1 / 0)
        await world.env.advance_time(DAY)
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [ZeroDivisionError]
    caplog.clear()
    assert "/gm resume" in told(world) and (await snapshot(world)).plans[1].order == Order(defence=1)
