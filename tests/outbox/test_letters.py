"""Messages that belong to no battle, and messages that wait for the end of quiet hours."""

import json

import pytest

from bot.battle.state.messages import ToGm
from bot.battle.state.notices import Notice
from bot.i18n.phrase import Refused
from bot.outbox.destination import Destination
from bot.parsing.lengths import HOUR
from bot.privacy import actions as privacy
from bot.servers import letters
from bot.servers import store as servers
from bot.servers.people import Place
from bot.servers.settings import Settings
from bot.ui.post import Button, Menu, MenuOption, Post, Section, ref
from tests.world import labels, plain


async def write(world, job):
    await world.bot.service.store.write(job)
    await world.bot.outbox_worker.finish()


async def quiet_for_two_hours(world):
    # Outside the bot's own tasks, discord.py's clock is not the simulated one.
    world.bot.service.now = lambda: int(world.env.now().timestamp())
    minute = world.bot.service.now() // 60
    quiet = ((minute - 5) % 1440, (minute + 110) % 1440)
    await write(world, lambda db: servers.save_settings(db, world.guild.id, Settings(quiet=quiet)))


async def dm(world, member, post, **how):
    to = Destination(member.id, dm=True)
    await write(world, lambda db: letters.send(world.bot.service, db, world.guild.id, to, post, **how))


async def test_a_letter_arrives_whole(world):
    rows = [[Button("Tap", ref("nothing"))], Menu("Pick", ref("none"), (MenuOption("One", "1"),))]
    await dm(world, world.ada, Post("Healed", (Section("Wounds", ("none",)),), rows))
    (letter,) = world.dms(world.ada)
    assert (plain(letter), labels(letter)) == ("Healed\nWounds\nnone", ["Tap"])


async def test_a_letter_is_lost_with_its_transaction(world):
    async def job(db):
        await letters.send(world.bot.service, db, world.guild.id, Destination(world.channel.id), Post("No"))
        raise Refused("That check is over.")

    with pytest.raises(Refused):
        await write(world, job)
    await world.restart()
    assert world.posts() == []


async def test_a_held_letter_outlasts_a_restart_and_holds_up_no_other(world):
    await quiet_for_two_hours(world)
    await dm(world, world.ada, Post("Held"), hold=True)
    await dm(world, world.ada, Post("At once"))
    await world.restart()
    await world.env.advance_time(HOUR)
    assert plain(*world.dms(world.ada)) == "At once"
    await world.env.advance_time(HOUR)
    assert [(one.content, one.flags.silent) for one in world.dms(world.ada)] == [
        ("At once", True),
        ("Held", False),
    ]


async def test_a_battles_dm_can_be_held(world):
    await quiet_for_two_hours(world)
    await world.run(world.gm, "battle start", title="Ambush")
    place = Place(world.channel.id, world.guild.id)
    await world.bot.service.act(
        None, place, lambda change: change.dm(1, ToGm(1, Notice("stalled")), hold=True)
    )
    await world.env.advance_time(HOUR)
    assert world.dms(world.gm) == []
    await world.env.advance_time(HOUR)
    assert [one.flags.silent for one in world.dms(world.gm)] == [False]


async def test_a_refused_letter_goes_to_the_channel_only_if_it_may(world):
    world.env.inject_error(
        "POST", f"/channels/{world.ada.user.dm_channel.id}/messages", status=403, code=50007, times=2
    )
    await dm(world, world.ada, Post("Secret"))
    await dm(world, world.ada, Post("Secret"), or_in=world.channel.id, instead=Post("Open"))
    (post,) = world.posts()
    assert (post.content, world.pinged(post)) == (f"<@{world.ada.id}> Open", {"ada"})


async def test_unsent_letters_are_exported_and_deleted(world):
    await quiet_for_two_hours(world)
    await dm(world, world.ada, Post("Hers"), hold=True)
    await dm(world, world.gm, Post(f"About <@{world.ada.id}>"), hold=True)
    held = json.loads(await privacy.held_about(world.bot.service, world.ada.id))
    assert held["unsent_messages"] == ["Hers"]
    await privacy.forget(world.bot.service, world.ada.id)
    await world.env.advance_time(3 * HOUR)
    assert world.dms(world.ada) == world.dms(world.gm) == []
