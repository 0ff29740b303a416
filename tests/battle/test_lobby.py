"""Starting, joining and beginning."""

from pathlib import Path

import discord
import pytest
from simcord.components import walk_components

from tests.battle.scenes import HARMLESS, duel, fighter, forum_orders, lobby, quiet_round, snapshot
from tests.world import answers, components, labels, plain, privately

ROSTER = (Path(__file__).parents[1] / "cases" / "roster.csv").read_bytes()


def preselected(result):
    parts = [part for part in walk_components(result.modal["components"]) if "custom_id" in part]
    return {
        p["custom_id"]: p.get("value") or [o["value"] for o in p.get("options", ()) if o.get("default")]
        for p in parts
    }


async def test_the_bot_asks_for_no_privileged_intents(world):
    intents = world.bot.intents
    assert isinstance(world.bot, discord.AutoShardedClient)
    assert not (intents.members or intents.presences or intents.message_content)


async def test_a_channel_has_one_battle_and_a_thread_has_its_own(world):
    await world.run(world.gm, "battle start", title="First")
    assert {"Join", "Begin"} <= set(labels(world.board()))
    assert "already has a battle" in privately(await world.run(world.ada, "battle start"))
    await world.bot.get_channel(world.channel.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    (thread,) = world.channel.threads
    await world.run(world.ada, "battle start", thread, title="Second")
    assert "Second" in plain(world.board(thread))
    assert (await snapshot(world)).title == "First"


async def test_a_forum_post_has_a_battle(world):
    forum = world.guild.create_forum_channel("tales")
    await world.env.settle()
    await world.bot.get_channel(forum.id).create_thread(name="The ford", content="Once upon a time")
    await duel(world, channel=forum.threads[0])
    assert "Waiting for Ada and Orc" in plain(world.board(forum.threads[0]))


async def test_join_opens_a_form_that_survives_a_restart(world):
    await world.run(world.gm, "battle start")
    form = await world.click(world.ada, world.board(), "Join")
    await world.restart()
    filled = {
        "name": "Ada",
        "pool": ["5"],
        "weapon": ["mace"],
        "armour": ["mail"],
        "extras": ["shield", "dagger"],
    }
    assert "Ada is in" in privately(await world.ada.submit_modal(form, filled))
    ada = await fighter(world, "Ada")
    assert (ada.side, ada.pool, ada.weapon.name, ada.armour.name, ada.shield) == (
        "party",
        5,
        "mace",
        "mail",
        True,
    )
    assert [weapon.name for weapon in ada.spare] == ["dagger"]
    assert "Ada · 5 dice, mace, mail, shield" in plain(world.board())


@pytest.mark.parametrize("from_a_sheet", [True, False])
async def test_a_second_tap_on_join_adds_nobody_but_offers_to(world, from_a_sheet):
    if from_a_sheet:
        await world.run(world.ada, "character create", ready_made="Thief")
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join", **({} if from_a_sheet else {"name": "Thief", **HARMLESS}))
    await world.run(world.gm, "gm rename", fighter="Thief", name="Ada")
    again = await world.click(world.ada, world.board(), "Join")
    assert "You have already joined, with Ada." in privately(again)
    form = await world.click(world.ada, answers(again)[0], "Join with another fighter")
    await world.ada.submit_modal(form, {"name": "Dog", "pool": ["3"], "weapon": ["unarmed"]})
    assert [f.name for f in (await snapshot(world)).everybody()] == ["Ada", "Dog"]


async def test_the_form_keeps_the_options_that_were_given(world):
    await world.run(world.gm, "battle start")
    form = await world.run(
        world.ada, "battle join", name="Ada", weapon="Long sword", shield=True, side="foes", wounds=2
    )
    assert preselected(form) == {
        "name": "Ada",
        "pool": [],
        "weapon": ["longsword"],
        "armour": ["none"],
        "extras": ["shield"],
    }
    await world.ada.submit_modal(form, preselected(form) | {"pool": ["4"]})
    ada = await fighter(world, "Ada")
    assert (ada.side, ada.wounds, ada.shield) == ("foes", 2, True)


async def test_the_gm_gets_the_same_form(world):
    await world.run(world.gm, "battle start")
    form = await world.run(world.gm, "battle add", name="Wolf", count=2)
    await world.gm.submit_modal(form, {"name": "Wolf", "pool": ["3"], "weapon": ["unarmed"]})
    assert [(f.name, f.side) for f in (await snapshot(world)).everybody()] == [
        ("Wolf 1", "foes"),
        ("Wolf 2", "foes"),
    ]


async def test_more_goblins_carry_on_from_the_last_number(world):
    await world.run(world.gm, "battle start")
    for _ in range(2):
        await world.run(world.gm, "battle add", name="Goblin", count=2, **HARMLESS)
    assert [f.name for f in (await snapshot(world)).everybody()] == [f"Goblin {n}" for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "ADA"}, "already in the battle"),
        ({"weapon": "speer"}, "Did you mean spear?"),
        ({"armour": "kevlar"}, "Choose"),
        ({"name": " \u200b "}, "A name is needed"),
        ({"name": "x" * 33}, "too long"),
        ({"spare": "dagger, " * 6}, "at most 5"),
    ],
)
async def test_a_bad_fighter_is_refused_with_the_cause(world, options, cause):
    await lobby(world, {"Ada": HARMLESS}, {})
    assert cause in privately(
        await world.run(world.bo, "battle join", **{"name": "Bo", **HARMLESS, **options})
    )
    assert len((await snapshot(world)).everybody()) == 1


async def test_a_battle_holds_forty_and_an_addition_is_all_or_nothing(world):
    await lobby(world, {"Ada": HARMLESS}, {})
    assert "at most 40" in privately(
        await world.run(world.gm, "battle add", name="Rat", count=40, **HARMLESS)
    )
    await world.run(world.gm, "battle add", name="Rat", count=39, **HARMLESS)
    assert "at most 40" in privately(await world.run(world.bo, "battle join", name="Bo", **HARMLESS))
    assert len((await snapshot(world)).everybody()) == 40


async def test_a_roster_is_added_whole_or_not_at_all(world):
    await world.run(world.gm, "battle start")
    broken = ROSTER.replace(b"dagger", b"daggger")
    assert "Line 6" in privately(await world.run(world.gm, "battle add", roster=("roster.csv", broken)))
    assert (await snapshot(world)).everybody() == []
    await world.run(world.gm, "battle add", roster=("roster.csv", ROSTER))
    names = [f.name for f in (await snapshot(world)).everybody()]
    assert names == ["Warrior", "Hunter", "Priest", "Knight", "Bandit 1", "Bandit 2", "Bandit 3"]


async def test_only_the_gm_adds_sets_rules_and_begins(world):
    await lobby(world, {"Ada": HARMLESS}, {"Orc": HARMLESS})
    before = await snapshot(world)
    for result in (
        await world.run(world.ada, "battle add", name="Rat", **HARMLESS),
        await world.run(world.ada, "battle rules", round="reach"),
        await world.click(world.ada, world.board(), "Begin"),
    ):
        assert "Only this battle's GM" in privately(result)
    assert await snapshot(world) == before


async def test_a_battle_needs_both_sides(world):
    await lobby(world, {"Ada": HARMLESS}, {})
    assert "each side" in privately(await world.run(world.gm, "battle begin"))


async def test_house_rules_are_set_from_the_lobby_and_fixed_at_the_beginning(world):
    await lobby(world, {"Ada": HARMLESS}, {"Orc": HARMLESS})
    (panel,) = answers(await world.click(world.gm, world.board(), "House rules"))
    await world.choose(world.gm, panel, "rule", "4, 5 and 6 are spikes")
    ambush = next(part["custom_id"] for part in components(panel) if "surprised" in str(part))
    await world.choose(world.gm, panel, ambush.removeprefix("sp:"), "The foes are surprised")
    assert "4, 5 and 6 are spikes" in plain(world.board())
    await world.run(world.gm, "battle begin")
    assert "fixed" in privately(await world.choose(world.gm, panel, "rule", "5 and 6 are spikes"))
    assert (await snapshot(world)).battle.rules.spike_on == 4
    assert (await fighter(world, "Orc")).conditions == ("staggered",)


async def test_a_latecomer_enters_after_the_round_that_is_being_ordered(world):
    await duel(world)
    assert "enters after this round" in privately(
        await world.run(world.bo, "battle join", name="Bo", **HARMLESS)
    )
    assert "enters after this round" in privately(await world.run(world.bo, "order"))
    await quiet_round(world)
    assert "Bo enters the battle" in plain(*world.posts())
    assert "Orc · " in plain(world.card(world.bo))


async def test_ending_asks_first_and_a_second_click_changes_nothing(world):
    await forum_orders(world)
    assert "Only the GM" in privately(await world.run(world.ada, "battle end"))
    (first,), (second,) = [answers(await world.run(world.gm, "battle end")) for _ in range(2)]
    assert (await snapshot(world)).under_way
    await world.click(world.gm, first, "End the battle")
    assert "draw" in plain(world.board())
    assert "over" in privately(await world.click(world.gm, second, "End the battle"))
    assert (await snapshot(world)).phase == "ended"


async def test_the_survivors_come_back_with_their_owners_wounds_gear_and_rules(world):
    await forum_orders(world, spike_on=4)
    await world.run(world.gm, "gm correct", fighter="Hunter", wounds=2, weapon="pike")
    await world.run(world.gm, "gm correct", fighter="Thief", status="out")
    await world.run(world.gm, "gm correct", fighter="Knight", status="out")
    await world.run(world.gm, "battle yield", fighter="Squire")
    await world.run(world.gm, "battle start", **{"from": "last"})
    state = await snapshot(world)
    assert [f.name for f in state.battle.standing()] == ["Warrior", "Hunter", "Priest", "Squire"]
    assert state.battle.rules.spike_on == 4
    assert "Hunter · 5 dice, pike, leather · 2 wounds" in plain(world.board())
    assert f"{world.bo.mention} plays Hunter." in plain(world.board())


async def test_survivors_need_an_earlier_battle(world):
    assert "no earlier battle" in privately(await world.run(world.gm, "battle start", **{"from": "last"}))
    assert world.posts() == []


async def test_a_server_has_a_limit_on_battles_and_a_person_on_actions(world):
    world.config_file.write_text('database = "spikar.db"\nbattles_per_server = 1\nactions_per_minute = 3\n')
    await world.restart()
    other = world.guild.create_text_channel("other")
    await world.run(world.gm, "battle start")
    assert "limit" in privately(await world.run(world.gm, "battle start", other))
    await world.run(world.gm, "battle status")
    assert "more than 3 actions" in privately(await world.click(world.gm, world.board(), "Join"))
    assert "Who fights" in privately(await world.run(world.ada, "battle status"))
    await world.env.advance_time(60)
    assert "Who fights" in privately(await world.run(world.gm, "battle status"))


async def test_join_uses_the_active_character_and_the_battle_keeps_its_own_copy(world):
    await world.run(world.ada, "character create", ready_made="Thief")
    await world.run(world.gm, "battle start")
    await world.run(world.gm, "gear weapon", name="Flail", optimal="2-3", damage=3)
    await world.run(world.gm, "foe save", name="Ogre", pool=8, weapon="flail")
    await world.run(world.gm, "battle add", name="ogre", count=2)
    assert "Thief is in" in privately(await world.click(world.ada, world.board(), "Join"))
    assert "already joined" in privately(await world.run(world.ada, "battle join"))
    await world.run(world.gm, "battle begin")
    before = (await snapshot(world)).battle
    assert [(f.pool, f.weapon.name) for f in before.standing()] == [(8, "Flail"), (8, "Flail"), (4, "dagger")]
    await world.run(world.gm, "gear weapon", name="Flail", optimal="6", damage=1)
    await world.run(world.ada, "character create", ready_made="Knight")
    assert (await snapshot(world)).battle == before


@pytest.mark.parametrize(("given", "wounds"), [({}, 2), ({"wounds": 0}, 0), ({"wounds": 1}, 1)])
async def test_wounds_that_are_given_replace_a_saved_foes_even_if_they_are_none(world, given, wounds):
    await world.run(world.gm, "battle start")
    await world.run(world.gm, "foe save", name="Ogre", wounds=2, **HARMLESS)
    await world.run(world.gm, "battle add", foe="Ogre", **given)
    assert (await fighter(world, "Ogre")).wounds == wounds
    await world.run(world.gm, "foe save", name="Ogre", **given)
    await world.run(world.gm, "battle add", foe="Ogre", name="Another")
    assert (await fighter(world, "Another")).wounds == wounds
