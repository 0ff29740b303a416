"""/roll, /split and /odds on a simulated Discord."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import discord

from bot.checks import store as kept_checks
from bot.checks.actions import requests, rolls
from bot.checks.parse.check import Details
from bot.i18n.phrase import Refused
from bot.parsing.lengths import DAY
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.servers.settings import Settings
from engine.rules import Rules
from tests.checks.loaded import explained, last, load
from tests.world import answers, labels, plain, privately, text


def kept_rows(world):
    with closing(sqlite3.connect(world.database)) as database:
        return database.execute("SELECT count(*) FROM checks").fetchone()[0]


async def test_a_result_has_the_verdict_the_kind_and_every_face(world):
    load(world, [5, 2, 6, 1], [6, 1, 1], [1, 1, 6], [2], [5, 2], [1, 1, 6], [6, 3])
    await world.run(world.ada, "roll", dice="6 vs 3", aside=2, effect="speed", label="the lock")
    assert plain(last(world)).splitlines() == [
        "Success · the lock",
        "Simple check, difficulty 3",
        "Pool: 6 dice, with 2 set aside",
        "Roll: [5] 2 [6] 1 → 2 spikes",
        "Difficulty: [6] 1 1 → 1 spike",
        "2 dice set aside for speed: earned.",
    ]
    assert "Failure, with a fumble" in plain(await world.run(world.ada, "roll", dice="3 vs 1"))
    opposed = plain(await world.run(world.ada, "roll", dice="2", against="3"))
    assert "Success\nOpposed check" in opposed and "Opponent: 1 1 [6] → fumble" in opposed
    assert "1 spike\nPlain check" in plain(await world.run(world.ada, "roll", dice="2"))


async def test_a_refusal_is_private_and_rolls_nothing(world):
    load(world)
    assert "six-sided" in privately(await world.run(world.ada, "roll", dice="5 vs 1d20"))
    assert "given twice" in privately(await world.run(world.ada, "roll", dice="5 vs 3", difficulty=2))
    assert "yourself" in privately(await world.run(world.ada, "roll", dice="5", opponent=world.ada))
    hidden = await world.run(world.ada, "roll", dice="5", opponent=world.bo, private=True)
    assert "would not see" in privately(hidden)
    assert world.posts() == [] and kept_rows(world) == 0


async def test_a_label_stays_text_and_the_largest_roll_is_shown_whole(world):
    await world.run(world.ada, "roll", dice="5 @everyone **go** [a](http://b.example)")
    assert not any(live in text(last(world)) for live in ("@everyone", "**go**", "[a](", "http://"))
    load(world, [6] * 100, [6] * 100)
    assert plain(await world.run(world.ada, "roll", dice="100 against 100")).count("[6]") == 200


async def test_roll_again_is_the_rollers_and_works_once_even_after_a_restart(world):
    load(world, [1, 2], [5, 6])
    await world.run(world.ada, "roll", dice="2 #jump")
    first = last(world)
    await world.restart()
    assert "somebody else's" in explained(await world.click(world.bo, first, "Roll again"))
    await world.click(world.ada, first, "Roll again")
    assert "roll 2" in plain(last(world)) and "2 spikes · jump" in plain(last(world))
    assert "already" in explained(await world.click(world.ada, first, "Roll again"))
    assert len(world.posts()) == 2


async def test_a_private_roll_is_revealed_with_the_same_dice_and_its_count(world):
    load(world, [1, 2], [5, 6])
    (first,) = answers(await world.run(world.ada, "roll", dice="2", private=True))
    second = answers(await world.click(world.ada, first, "Roll again"))[-1]
    assert second.ephemeral and world.posts() == []
    await world.restart()
    await world.click(world.ada, second, "Reveal")
    (shown,) = world.posts()
    assert "[5] [6]" in plain(shown) and "roll 2" in plain(shown) and "Reveal" not in labels(shown)


async def test_two_reveals_at_once_reveal_once(world):
    service, who, place = world.bot.service, Person(world.ada.id), Place(world.channel.id)
    (made,) = await rolls.make(
        service, await requests.parse_roll(service, who, place, "2", Details(private=True))
    )
    both = [rolls.reveal(service, rolls.Tap(who, place, made.kept.id)) for _ in range(2)]
    assert [isinstance(done, Refused) for done in await asyncio.gather(*both, return_exceptions=True)] == [
        False,
        True,
    ]


async def test_only_the_challenged_person_rolls_theirs_and_only_once(world):
    load(world)
    await world.run(world.ada, "roll", dice=f"3 against <@{world.bo.id}> arm wrestling")
    challenge = last(world)
    assert world.bo.id in [user.id for user in challenge.mentions]
    await world.restart()
    for other in (world.ada, world.cy):
        assert "Only the person" in privately(await world.click(other, challenge, "Roll against it"))
    forms = [await world.click(world.bo, challenge, "Roll against it") for _ in range(3)]
    assert "only your own" in explained(await world.bo.submit_modal(forms[0], {"dice": "2 vs 1"}))
    load(world, [2, 3, 5], [5, 6])
    await world.bo.submit_modal(forms[1], {"dice": "3 aside 1 for style"})
    assert "already" in explained(await world.bo.submit_modal(forms[2], {"dice": "9"}))
    answered, result = world.posts()
    assert labels(answered) == []
    assert f"<@{world.bo.id}> wins · arm wrestling" in plain(result) and "style: earned" in plain(result)


async def test_a_split_is_two_checks(world):
    load(world, [5, 2, 2, 2], [6], [2, 3])
    actions = {"first": "6 vs 1 climb", "second": "4 keep quiet"}
    assert "from 2 to 6" in privately(await world.run(world.ada, "split", **actions, first_dice=1))
    shown = plain(await world.run(world.ada, "split", **actions, first_dice=4))
    assert "sharing 6 dice" in shown and "Success · climb" in shown and "0 spikes · keep quiet" in shown


async def test_the_servers_spike_rule_holds_for_rolls_and_odds(world):
    assert "Success: 66.7% (2/3)" in privately(await world.run(world.ada, "odds", dice="1 vs 1"))
    settings = Settings(rules=replace(Rules(), spike_on=4))
    await world.bot.service.store.write(lambda db: servers.save_settings(db, world.guild.id, settings))
    load(world, [4, 3])
    assert "[4] 3 → 1 spike" in plain(await world.run(world.ada, "roll", dice="2"))
    shown = privately(await world.run(world.ada, "odds", dice="2 against 1"))
    assert "Success: 50.0% (1/2)" in shown and "1 aside: 25.0% (−25.0 points)" in shown


async def test_checks_work_in_a_dm_and_as_a_user_installed_app(world, monkeypatch):
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await world.restart()
    load(world, [6], [5])
    assert "1 spike" in plain(await world.ada.user.slash("roll", dice="1"))
    await world.click(world.ada, world.dms(world.ada)[-1], "Roll again")
    assert "[5]" in plain(world.dms(world.ada)[-1])
    for name in ("roll", "split", "odds", "dice", "character"):
        payload = world.bot.tree.get_command(name).to_dict(world.bot.tree)
        assert (payload["contexts"], payload["integration_types"]) == ([0, 1, 2], [0, 1])


async def test_a_check_is_kept_for_seven_days(world):
    await world.run(world.ada, "roll", dice="2")
    old = last(world)
    await world.env.advance_time(7 * DAY + 1)
    assert "no longer kept" in explained(await world.click(world.ada, old, "Roll again"))
    await world.run(world.bo, "roll", dice="2")
    assert kept_rows(world) == 1


async def test_either_person_can_have_a_check_forgotten(world):
    await world.run(world.ada, "roll", dice="3", opponent=world.bo)
    await world.run(world.ada, "roll", dice="2")
    store = world.bot.service.store
    (held,) = await store.read(lambda db: kept_checks.held_about(db, world.bo.id))
    assert held["as"] == "opponent" and str(world.ada.id) not in str(held)
    await store.write(lambda db: kept_checks.forget(db, world.bo.id))
    assert kept_rows(world) == 1


async def test_a_roll_is_shown_even_when_it_cannot_be_stored(world):
    with closing(sqlite3.connect(world.database)) as database:
        database.execute("DROP TABLE checks")
    await world.run(world.ada, "roll", dice="2")
    assert "could not store" in plain(last(world)) and labels(last(world)) == []
    refused = await world.run(world.ada, "roll", dice="2", opponent=world.bo)
    assert "nothing was saved" in privately(refused) and len(world.posts()) == 1
