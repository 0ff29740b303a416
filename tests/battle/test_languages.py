"""Everything in a battle has wording, and each reader gets the right language."""

import sqlite3
from contextlib import closing
from typing import get_args

import pytest

from bot.battle.render.deadline import FAULTS, PAUSES
from bot.battle.render.notices import NOTICES
from bot.battle.render.order import SUGGESTION_NAMES
from bot.battle.state.notices import NoticeKind
from bot.battle.state.snapshot import Fault, Pause
from bot.i18n.refusals import SENTENCES
from engine.illegal import Reason
from engine.tactics import Kind
from tests.battle.scenes import APART, duel, fighter, quiet_round, reports
from tests.world import labels, plain, privately


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        (SENTENCES, Reason),
        ({**NOTICES, "began": "told by the story"}, get_args(NoticeKind)),
        (FAULTS, get_args(Fault)),
        (PAUSES, get_args(Pause)),
        (SUGGESTION_NAMES, get_args(Kind)),
    ],
)
def test_every_reason_and_notice_has_a_sentence(table, keys):
    assert set(table) == set(keys)


async def test_public_posts_use_the_servers_language_and_private_ones_the_persons(world):
    await world.run(world.member("admin", manage_guild=True), "settings", language="sv")
    world.speak(world.ada, "sv-SE")
    await duel(world)
    await quiet_round(world)
    assert "Väntar på Ada och Orc" in plain(world.board()) and "Runda 1" in plain(*world.posts())
    assert "Lägg undan tärningar" in labels(world.card(world.ada)) and "Set dice aside" in labels(
        world.card(world.gm)
    )
    assert "inte din kämpe" in privately(await world.run(world.ada, "order", fighter="Orc"))
    assert "not your fighter" in privately(await world.run(world.gm, "order", fighter="Ada"))


async def test_cards_follow_a_persons_latest_language(world):
    await duel(world)
    world.speak(world.ada, "sv-SE")
    await world.run(world.ada, "order", **APART)
    await quiet_round(world, world.gm)
    assert "Läs runda 1" in world.card(world.ada).content and len(reports(world)) == 1


async def test_a_stored_language_whose_file_has_gone_is_english(world):
    admin = world.member("admin", manage_guild=True)
    await world.run(admin, "settings", language="sv")
    world.speak(world.ada, "sv-SE")
    await duel(world)
    await world.run(world.ada, "order", **APART)
    with closing(sqlite3.connect(world.database)) as db, db:
        db.execute("UPDATE seats SET language = 'qq'")
        db.execute("UPDATE servers SET settings = json_set(settings, '$.language', 'qq')")
        db.execute("UPDATE battles SET snapshot = json_set(snapshot, '$.language', 'qq')")
    await world.restart()
    await quiet_round(world, world.gm)
    assert "Waiting for Ada and Orc" in plain(world.board()) and "Set dice aside" in labels(
        world.card(world.ada)
    )
    assert "Language of public posts: English" in privately(await world.run(admin, "settings"))


async def test_gear_may_be_typed_in_swedish_by_anybody(world):
    await world.run(world.gm, "battle start", pace="långsam")
    await world.run(
        world.ada, "battle join", name="Åsa", pool=5, weapon="Långsvärd", armour="plat", spare="DOLK"
    )
    asa = await fighter(world, "Åsa")
    assert (asa.weapon.name, asa.armour.name, asa.spare[0].name) == ("longsword", "plate", "dagger")
