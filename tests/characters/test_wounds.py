"""Wounds that last: keeping them, bringing them along, and /party."""

from dataclasses import replace

import pytest

from bot.battle.actions.end import healing
from bot.battle.actions.end.end import close
from bot.battle.actions.end.end import end as end_battle
from bot.battle.actions.end.wounds import keep as keep_wounds
from bot.battle.actions.gm import undo
from bot.battle.actions.setup import join
from bot.characters.actions import characters, party, sheets
from bot.characters.state.description import FighterDescription
from bot.characters.store.tables import characters as sheet_rows
from bot.privacy import actions as privacy
from bot.servers import store as servers
from bot.servers.people import Person, Place
from bot.servers.settings import Settings
from tests.battle.scenes import HARMLESS
from tests.battle.table import labels, refused, text
from tests.characters.test_foes import ADMIN
from tests.world import answers, plain, privately
from tests.world import labels as buttons


@pytest.fixture
async def table(table):
    """Ada plays the Thief, and Bo the Knight."""
    for who, name in ((table.ada, "Thief"), (table.bo, "Knight")):
        await sheets.take_ready_made(table.service, who, table.place, name)
    return table


async def begin(table, **rules):
    await table.start(opening_distance=8, **rules)
    for who in (table.ada, table.bo):
        await table.call(who, join.join, table.place, FighterDescription())
    await table.add("Orc", **HARMLESS)
    await table.begin()


async def end(table):
    await table.act(table.gm, end_battle, (await table.snapshot()).question)
    return (await table.view(table.gm)).id


async def fight(table, **thief):
    await begin(table)
    await table.correct("Thief", **thief)
    return await end(table)


async def keep(table, battle, who=None):
    return text((await table._sent(keep_wounds(table.service, who or table.gm, battle))).post)


async def thief(table, guild=1):
    return await characters.active_here(table.service.store, table.ada.user, guild)


async def wounds(table):
    return (await thief(table)).wounds


async def do(table, who, action, *args):
    if action in (party.overview, party.sheet):
        return await action(table.service.store, who, table.place, *args)
    return await table.call(who, action, *args)


async def test_kept_wounds_show_on_the_sheet_and_come_along_in_that_server_only(table):
    battle = await fight(table, wounds=2)
    assert await wounds(table) == 0 and "Keep the wounds" in labels(table.board())
    assert "Only the GM" in await refused(keep(table, battle, table.ada))
    assert "Thief (2 wounds) and Knight (unhurt)" in await keep(table, battle)
    assert "Keep the wounds" not in labels(table.board())
    assert "2 wounds in this server" in text(await sheets.show(table.service, table.ada, table.place, None))
    assert (await thief(table, guild=2)).wounds == (await thief(table, guild=None)).wounds == 0
    await table.act(table.gm, close)
    await begin(table)
    assert (await table.fighter("Thief")).wounds == 2


@pytest.mark.parametrize("tough", [0, 2])
async def test_somebody_put_out_keeps_the_most_that_they_can_stand_with(table, tough):
    own = await thief(table)
    await characters.edit(table.service.store, table.ada.user, own.id, lambda old: replace(old, tough=tough))
    await keep(table, await fight(table, status="out"))
    assert await wounds(table) == 2 + tough


async def test_a_wound_that_only_grit_allows_is_kept_though_another_battle_has_none(table):
    await begin(table, grit=True)
    await table.correct("Thief", wounds=3)
    await keep(table, await end(table))
    await table.act(table.gm, close)
    await begin(table, grit=False)
    assert (await table.fighter("Thief")).wounds == 2
    await keep(table, await end(table))
    assert await wounds(table) == 3


async def test_wounds_are_counted_once_however_often_they_are_kept_or_brought(table):
    first = await fight(table, wounds=1)
    await keep(table, first)
    assert "already kept" in await refused(keep(table, first))
    await table.act(table.gm, close)
    await keep(table, await fight(table, pool=5))
    assert await wounds(table) == 1
    await table.act(table.gm, close)
    await keep(table, await fight(table, wounds=0))
    assert await wounds(table) == 0


async def test_a_server_can_keep_them_unasked_and_an_undo_takes_them_back(table):
    await table.service.store.write(lambda db: servers.save_settings(db, 1, Settings(keep_wounds=True)))
    battle = await fight(table, wounds=2)
    assert await wounds(table) == 2 and "Keep the wounds" not in labels(table.board())
    await table.call(table.gm, undo.undo)
    assert await wounds(table) == 0 and "not over" in await refused(keep(table, battle))
    await table.correct("Thief", wounds=1)
    await end(table)
    assert await wounds(table) == 1


async def test_an_undo_does_not_bring_back_wounds_that_were_healed(table):
    await keep(table, battle := await fight(table, wounds=1))
    await do(table, table.gm, healing.rest)
    await table.call(table.gm, undo.undo)
    await table.correct("Thief", wounds=2)
    await end(table)
    await keep(table, battle)
    assert await wounds(table) == 1


async def test_a_late_press_counts_unless_the_wounds_have_been_set_since(table):
    battles = []
    for hurt in (2, 1, 2):
        battles.append(await fight(table, wounds=hurt))
        await table.act(table.gm, close)
    await keep(table, battles[1])
    assert "Not changed" in await keep(table, battles[0]) and await wounds(table) == 1
    await do(table, table.gm, healing.rest)
    assert "Not changed" in await keep(table, battles[2]) and await wounds(table) == 0


async def test_two_battles_at_once_both_count(table):
    places, battles = (table.place, Place(11, guild=1)), []
    for table.place in places:
        await begin(table)
    for table.place in places:
        await table.correct("Thief", wounds=1)
        battles.append(await end(table))
    for battle in reversed(battles):
        await keep(table, battle)
    assert await wounds(table) == 2


async def test_a_fighter_counts_as_its_players_namesake_and_as_nobody_else(table):
    await table.duel()
    await end(table)
    assert "Keep the wounds" not in labels(table.board())
    await table.act(table.gm, close)
    await table.begun({"thief": HARMLESS, "Stranger": HARMLESS}, {"Knight": HARMLESS}, opening_distance=8)
    await table.correct("thief", wounds=1)
    assert "kept: Thief (1 wound)." in await keep(table, await end(table))


async def test_a_damaged_sheet_stops_neither_the_battle_nor_the_party(table):
    await begin(table)
    damage = sheet_rows.update().filter_by(user=table.bo.user).values(sheet='{"name": ')
    await table.service.store.write(lambda db: db.execute(damage))
    await table.correct("Thief", wounds=1)
    assert "kept: Thief (1 wound)." in await keep(table, await end(table))
    assert "Thief" in text(await do(table, table.gm, party.overview))
    assert b"name" in await privacy.held_about(table.service, table.bo.user)


async def test_the_party_is_for_everybody_to_read_and_for_its_gm_to_change(table):
    assert "No character has played here" in text(await do(table, table.cy, party.overview))
    await keep(table, await fight(table, wounds=1))
    listed, own = await do(table, table.cy, party.overview), (await thief(table)).id
    assert "Thief (<@102>): 🩸 1 wound · pool 4, dagger, studded" in text(listed) and not listed.rows
    for action in ((healing.rest,), (healing.wound, own, -1), (party.sheet, "thief"), (healing.remove, own)):
        assert "for the GM" in await refused(do(table, table.ada, *action))
    for _ in range(2):
        opened = await do(table, table.gm, healing.wound, own, 1)
    assert await wounds(table) == 2 and "Add a wound" not in labels(opened)
    await table.service.store.write(lambda db: servers.save_settings(db, 1, Settings(gm_role=7)))
    assert "for the GM" in await refused(do(table, table.gm, healing.rest))
    elsewhere = party.sheet(table.service.store, Person(5, manages_server=True), Place(20, guild=2), own)
    assert "no longer in the party" in await refused(elsewhere)
    assert "Thief (2 wounds) is off the list" in text(await do(table, ADMIN, healing.remove, own))
    (knight,) = await characters.of_user(table.service.store, table.bo.user)
    await characters.delete(table.service.store, table.bo.user, knight.id)
    assert "No character" in text(await do(table, ADMIN, party.overview))


async def test_the_whole_way_from_the_closing_post_to_a_check_and_a_rest(world):
    await world.run(world.ada, "character create", ready_made="Thief")
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join")
    await world.run(world.gm, "battle add", foe="Troll")
    await world.run(world.gm, "battle begin")
    await world.run(world.gm, "gm correct", fighter="Thief", status="out")
    await world.click(world.gm, world.board(), "Close")
    closing = world.board()
    await world.click(world.gm, closing, "Keep the wounds")
    assert "The wounds are kept: Thief (2 wounds)" in plain(*world.posts())
    assert not any("Keep the wounds" in buttons(post) for post in world.posts())
    assert "= 5 dice" in plain(await world.run(world.ada, "roll", dice="agile + lockpicking"))
    (listed,) = answers(await world.run(world.gm, "party"))
    (opened,) = answers(await world.choose(world.gm, listed, "party_open", "Thief"))
    await world.click(world.gm, opened, "Heal a wound")
    assert "1 wound" in privately(await world.run(world.gm, "party", character="thief"))
    (listed,) = answers(await world.run(world.gm, "party"))
    assert "Rested and healed: Thief (1 wound)" in plain(
        await world.click(world.gm, listed, "Rest everybody")
    )
    assert "= 7 dice" in plain(await world.run(world.ada, "roll", dice="agile + lockpicking"))


async def test_kept_wounds_are_told_in_the_language_that_the_server_has_set(table):
    battle = await fight(table, wounds=2)
    await table.service.store.write(lambda db: servers.save_settings(db, 1, Settings(language="sv")))
    assert "(2 sår)" in await keep(table, battle)


@pytest.mark.parametrize(
    ("given", "pool", "hurt"), [(("tjuven",), 4, 2), (("Thief", 6, "mace"), 6, 2), (("Dog", 3, "bite"), 3, 0)]
)
async def test_wounds_come_along_under_the_characters_name_and_count_once(table, given, pool, hurt):
    await keep(table, await fight(table, wounds=2))
    await table.act(table.gm, close)
    await table.start(opening_distance=8)
    await table.call(table.ada, join.join, table.place, FighterDescription(*given))
    await table.call(table.bo, join.join, table.place, FighterDescription())
    await table.add("Orc", **HARMLESS)
    await table.begin()
    joined = await table.fighter(given[0])
    assert (joined.pool, joined.wounds) == (pool, hurt)
    await keep(table, await end(table))
    assert await wounds(table) == 2
