"""Ready-made foes, traits, rosters and forms, and where a battle can be held."""

import discord
import pytest
from simcord.components import walk_components

from bot.battle.actions.setup import join
from bot.characters.state.description import FighterDescription
from tests.battle.scenes import HARMLESS, duel, fighter, snapshot
from tests.battle.table import refused, text
from tests.battle.test_lobby import preselected
from tests.world import answers, components, plain, privately


class Upload:
    def __init__(self, content):
        self.content, self.size, self.reads = content.encode(), len(content), 0

    async def read(self):
        self.reads += 1
        return self.content


def roster(content):
    return join.GmFighters(FighterDescription(), roster=Upload(content))


async def offered(world, member, command, option, typed=""):
    return [choice["name"] for choice in await member.autocomplete(world.channel, command, option, typed)]


async def test_a_roster_is_numbered_on_and_names_what_it_passes_over(table):
    await table.start()
    wanted = roster("name,pool,weapon,count,Size\nGoblin,3,dagger,2,small\nGoblin,4,spear,1,small\n")
    for _ in range(2):
        assert "Size" in text(await table.call(table.gm, join.add, table.place, wanted))
    added = [(f.name, f.pool) for f in (await table.snapshot()).everybody()]
    assert added == [(f"Goblin {n}", pool) for n, pool in enumerate((3, 3, 4, 3, 3, 4), 1)]


async def test_a_roster_is_not_fetched_for_somebody_who_is_no_gm(table):
    await table.start()
    wanted = roster("name,pool,weapon\nGoblin,3,dagger\n")
    assert "Only this battle's GM" in await refused(table.call(table.ada, join.add, table.place, wanted))
    assert "Only this battle's GM" in await refused(table.call(table.ada, join.reinforce, wanted, 2))
    assert wanted.roster.reads == 0


@pytest.mark.parametrize("side", ["party", "foes"])
@pytest.mark.parametrize("stated", [None, True, False])
async def test_players_fighters_are_heroes_and_the_gms_are_not_unless_stated(table, side, stated):
    await table.start()
    given = {**HARMLESS, "side": side, "hero": stated}
    await table.call(table.ada, join.join, table.place, FighterDescription("Ada", **given))
    await table.call(table.gm, join.add, table.place, join.GmFighters(FighterDescription("Orc", **given)))
    await table.call(table.gm, join.add, table.place, roster(f"name,pool,weapon,side\nImp,3,dagger,{side}\n"))
    assert [f.is_hero for f in (await table.snapshot()).everybody()] == [
        stated is not False,
        stated is True,
        False,
    ]


async def test_ready_made_foes_are_added_queued_and_offered(world):
    await world.run(world.gm, "battle start")
    await world.run(world.gm, "battle add", foe="troll", fearless=False)
    await world.run(world.gm, "gm reinforce", round=2, foe="varg", count=2)
    troll = await fighter(world, "Troll")
    assert (troll.tough, troll.sweep, troll.fearless) == (3, True, False)
    assert await offered(world, world.gm, "battle add", "foe", "gob") == [
        "Goblin · Small, spiteful and all for the throat."
    ]
    assert await offered(world, world.gm, "gm remove", "fighter") == ["Troll", "Wolf 1", "Wolf 2"]
    assert await offered(world, world.ada, "gm remove", "fighter") == ["Troll"]


async def test_opening_a_lobby_shows_nobody_elses_foes(world):
    await world.run(world.gm, "foe save", name="Lich", **HARMLESS)
    await world.run(world.ada, "battle start")
    assert await offered(world, world.ada, "battle add", "foe", "lic") == []
    for command, foe in (("battle add", "Lich"), ("battle add", "Litch")):
        assert "Did you mean Lich" not in privately(await world.run(world.ada, command, foe=foe))
    assert (await snapshot(world)).everybody() == []


async def test_the_empty_form_takes_a_ready_made_foe_or_one_of_the_gms_own(world):
    await world.run(world.gm, "battle start")
    await world.gm.submit_modal(await world.run(world.gm, "battle add", count=2), {"foe": ["Ogre"]})
    own = {"name": "Snik", "pool": ["0"], "weapon": ["dagger"], "outfit": ["mail", "shield", "spear"]}
    await world.gm.submit_modal(await world.run(world.gm, "battle add", tough=1), own)
    ogre, _, snik = (await snapshot(world)).everybody()
    assert (ogre.name, ogre.tough, ogre.armour.name) == ("Ogre 1", 2, "leather")
    assert (snik.pool, snik.armour.name, snik.shield, snik.spare[0].name, snik.tough) == (
        0,
        "mail",
        True,
        "spear",
        1,
    )
    form = await world.run(world.gm, "battle add")
    assert "one armour" in privately(await world.gm.submit_modal(form, own | {"outfit": ["mail", "plate"]}))


async def test_a_ready_made_name_fills_the_form_in(world):
    await world.run(world.gm, "battle start")
    form = await world.run(world.gm, "battle add", name="Troll", pool=9)
    await world.gm.submit_modal(form, preselected(form))
    troll = await fighter(world, "Troll")
    assert (troll.pool, troll.weapon.name, troll.tough, troll.sweep) == (9, "poleaxe", 3, True)


async def test_traits_that_were_given_survive_the_join_form(world):
    await world.run(world.gm, "battle start")
    form = await world.run(world.ada, "battle join", name="Ada", tough=2, wounds=4, hero=False, sweep=True)
    await world.ada.submit_modal(form, {"name": "Ada", "pool": ["4"], "weapon": ["mace"]})
    ada = await fighter(world, "Ada")
    assert (ada.tough, ada.wounds, ada.is_hero, ada.sweep, ada.fearless) == (2, 4, False, True, False)


@pytest.mark.parametrize("command", ["battle join", "battle add"])
async def test_a_name_too_long_for_the_form_is_refused_before_it(world, command):
    await world.run(world.gm, "battle start")
    assert "the most is 32" in privately(await world.run(world.gm, command, name="x" * 40))


async def test_kept_wounds_come_along_to_the_next_battle_but_not_to_a_duel(world):
    await world.run(world.member("admin", manage_guild=True), "settings", keep_wounds=True)
    await world.run(world.ada, "character create", ready_made="Thief")
    for wounds in (0, 1):
        await world.run(world.gm, "battle start")
        await world.run(world.ada, "battle join")
        assert (await fighter(world, "Thief")).wounds == wounds
        await world.run(world.gm, "battle add", foe="Wolf")
        await world.run(world.gm, "battle begin")
        await world.run(world.gm, "gm correct", fighter="Thief", wounds=wounds + 1)
        await world.run(world.gm, "gm flee", side="foes")
    await world.run(world.ada, "duel", foe="Wolf")
    assert (await fighter(world, "Thief")).wounds == 0


async def test_the_end_question_offers_a_winner(world):
    await duel(world)
    await world.click(world.gm, answers(await world.run(world.gm, "battle end"))[0], "The foes win")
    assert (await snapshot(world)).battle.winner == "foes"


async def thread(world, kind):
    await world.bot.get_channel(world.channel.id).create_thread(name="aside", type=kind)
    await world.env.settle()
    return world.channel.threads[0]


async def test_a_battle_moves_to_a_thread_that_is_not_cached(world):
    aside = await thread(world, discord.ChannelType.public_thread)
    await duel(world)
    world.bot.get_guild(world.guild.id)._threads.clear()
    assert aside.mention in privately(await world.run(world.gm, "gm channel", to=aside))
    assert "Waiting for" in plain(world.board(aside))


async def test_a_private_thread_takes_a_battle_only_once_the_bot_is_in_it(world):
    aside = await thread(world, discord.ChannelType.private_thread)
    cached = world.bot.get_channel(aside.id)
    await cached.add_user(discord.Object(world.gm.id))
    await cached.leave()
    for role in cached.guild.me.roles[1:]:
        world.env.backend.get_role(world.guild.id, role.id).permissions &= ~discord.Permissions(
            manage_threads=True
        ).value
    await world.env.settle()
    assert "Mention me in it" in privately(await world.run(world.gm, "battle start", aside))
    world.env.backend.add_thread_member(aside.id, world.bot.user.id)
    assert "lobby is open" in privately(await world.run(world.gm, "battle start", aside))


def menus_of(result):
    return {p["custom_id"]: p for p in walk_components(result.modal["components"]) if "options" in p}


async def test_a_gm_sets_up_a_fight_with_the_buttons_of_one_reply(world):
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join", name="Ada", **HARMLESS)
    for label in ("Add foes", "Forecast", "Ambush"):
        assert "Only this battle's GM" in privately(await world.click(world.ada, world.board(), label))
    form = await world.click(world.gm, world.board(), "Add foes")
    (reply,) = answers(await world.gm.submit_modal(form, {"foe0": ["Wolf"], "count": "2"}))
    first = reply.id
    form = await world.click(world.gm, reply, "Add foes")
    assert "from 1 to 40" in privately(await world.gm.submit_modal(form, {"foe0": ["Wolf"], "count": "few"}))
    form = await world.click(world.gm, reply, "Add foes")
    (reply,) = answers(await world.gm.submit_modal(form, {"count": "3"}))
    form = await world.click(world.gm, reply, "Describe a foe")
    (reply,) = answers(
        await world.gm.submit_modal(form, {"name": "Imp", "pool": ["2"], "weapon": ["dagger"]})
    )
    assert "All the foes: Wolf 1, Wolf 2, Imp 1, Imp 2 and Imp 3." in plain(reply)
    assert "Imp 3" in plain(world.board()) and reply.id == first
    assert "has begun" in privately(await world.click(world.gm, reply, "Begin"))
    assert (await snapshot(world)).under_way


@pytest.mark.parametrize("saved", [30, 100])
async def test_every_saved_foe_can_be_picked(world, saved):
    await world.run(world.gm, "battle start")
    names = [f"Zed {first}{second}" for first in "abcdefghij" for second in "abcdefghij"][:saved]
    listed = "name,pool,weapon\n" + "".join(f"{name},3,dagger\n" for name in names)
    await world.run(world.gm, "foe import", file=("foes.csv", listed.encode()))
    (offer,) = answers(await world.run(world.gm, "duel"))
    assert {o["value"] for menu in components(offer) for o in menu["options"]} >= {*names, "Wolf"}
    for form in (
        await world.click(world.gm, world.board(), "Add foes"),
        await world.run(world.gm, "battle add"),
    ):
        holding = [key for key, menu in menus_of(form).items() if names[-1] in str(menu["options"])]
        await world.gm.submit_modal(
            form, {"count": "1"} | ({holding[0]: names[-1:]} if holding else {"foe": names[-1]})
        )
    assert [f.name.startswith(names[-1]) for f in (await snapshot(world)).everybody()] == [True, True]
