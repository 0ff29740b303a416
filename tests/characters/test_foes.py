"""Saved and ready-made foes and a server's gear: who may do what, and what a name means."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.battle.records.record import parse_record
from bot.characters.actions import armoury, foes
from bot.characters.actions.armoury import WeaponDescription
from bot.characters.state.description import FighterDescription
from bot.characters.store import armoury as saved
from bot.i18n.words import words
from bot.servers import store as servers
from bot.servers.people import Person
from bot.servers.settings import Settings
from engine.fighter import Fighter
from engine.gear import WEAPONS, Armour, Weapon
from tests.battle.table import refused
from tests.world import answers, privately

ADMIN, MASTER = Person(900, manages_server=True), Person(901, roles=frozenset({7}))
DRAGON = FighterDescription("Dragon", 12, "bite", tough=4)


@pytest.fixture
def do(table):
    return lambda who, action, *args: action(table.service.store, who, table.place, *args)


async def set_role(table):
    await table.service.store.write(lambda db: servers.save_settings(db, 1, Settings(gm_role=7)))


async def from_before(table, *things):
    await table.service.store.write(lambda db: saved.save(db, 1, *things))


async def can_use(do, who, name):
    return name in [foe.name for foe in await do(who, foes.usable, "en")]


def upload(text):
    async def read():
        return text.encode()

    return SimpleNamespace(size=len(text), read=read)


@pytest.mark.parametrize("role", [False, True])
async def test_opening_a_lobby_gives_no_say_over_other_peoples_entries(table, do, role):
    await do(table.ada, foes.save, DRAGON)
    await do(table.ada, armoury.define_armour, "Scale", 2)
    await table.start()
    if role:
        await set_role(table)
    for attempt in (
        (foes.save, replace(DRAGON, pool=1)),
        (foes.save, FighterDescription("dragon")),
        (foes.import_file, upload("name,pool,weapon\nImp,1,bite\nDragon,1,bite")),
        (foes.delete, "dragon"),
        (armoury.define_armour, "scale", 9),
        (armoury.delete_gear, "Scale"),
    ):
        assert "Somebody else saved" in await refused(do(table.gm, *attempt))
    assert (await do(table.gm, foes.listed))[0] == await do(table.gm, armoury.managed) == []
    assert not await can_use(do, table.gm, "Dragon")
    for action in ((foes.find, "Dragoon", "en"), (foes.delete, "Dragoon")):
        assert "Dragon" not in await refused(do(table.gm, *action))
    assert [(foe.name, foe.pool) for foe in (await do(table.ada, foes.listed))[0]] == [("Dragon", 12)]


async def test_the_servers_gms_change_anybodys_which_stays_its_owners(table, do):
    await do(table.ada, foes.save, DRAGON)
    assert not await can_use(do, MASTER, "Dragon")
    await set_role(table)
    await do(MASTER, foes.save, FighterDescription("Dragon", sweep=True))
    dragon = await do(table.ada, foes.find, "dra", "en")
    assert (dragon.tough, dragon.sweep) == (4, True)
    assert await do(ADMIN, foes.delete, "dragon") == dragon


async def test_a_foe_from_before_owners_is_still_used_by_whoever_runs_a_battle(table, do):
    await from_before(table, Fighter("Lich", "foes", 9, WEAPONS["mace"]))
    await table.start()
    assert await can_use(do, table.gm, "Lich") and not await can_use(do, table.ada, "Lich")
    assert "Somebody else saved" in await refused(do(table.gm, foes.delete, "Lich"))
    await set_role(table)
    assert await can_use(do, MASTER, "Lich") and not await can_use(do, table.gm, "Lich")


async def test_ready_made_foes_answer_in_both_languages_and_give_way_to_a_saved_one(table, do):
    assert len(await do(table.ada, foes.usable, "en")) == 12
    assert (await do(table.ada, foes.find, "varg", "en")).name == "Wolf"
    assert (await do(table.ada, foes.find, "wolf", "sv")).name == "Varg"
    await do(table.ada, foes.save, FighterDescription("Troll", pool=3))
    await do(table.ada, foes.save, FighterDescription("Goblin chief", 5, "mace"))
    trolls = [foe for foe in await do(table.ada, foes.usable, "en") if foe.name == "Troll"]
    assert [(troll.pool, troll.tough) for troll in trolls] == [(3, 3)]
    found = [(await do(table.ada, foes.find, typed, "en")).name for typed in ("gob", "goblin")]
    assert found == ["Goblin chief", "Goblin"]


async def test_an_import_takes_as_many_rows_as_can_be_saved(table, do):
    def rows(count):
        return upload("name,pool,weapon,number\n" + "".join(f"Foe {n},3,mace,2d6\n" for n in range(count)))

    assert "at most 100" in await refused(do(table.ada, foes.import_file, rows(101)))
    assert len((await do(table.ada, foes.import_file, rows(100)))[0]) == 100
    assert "room for 0 more" in await refused(do(table.ada, foes.save, DRAGON))


async def test_new_gear_with_a_long_reach_is_ranged_unless_stated(table, do):
    async def ranged(name, optimal, **options):
        described = WeaponDescription(name, optimal, 2, **options)
        return (await do(ADMIN, armoury.define_weapon, described)).ranged

    await from_before(table, Weapon("Lance", (7, 7), 7, 3))
    assert await ranged("Sling", "4-7") and await ranged("Dart", "2", reach=8)
    assert not await ranged("Whip", "6") and await ranged("Whip", "7")
    assert not await ranged("Pole", "8", ranged=False) and not await ranged("Pole", "7-8")
    assert not await ranged("Lance", "7")


@pytest.mark.parametrize("name", ["bow", "Bow", "Båge", "Longbow", "Sword"])
async def test_gear_that_had_a_new_weapons_name_first_keeps_it(table, do, name):
    own, hide = Weapon(name, (4, 6), 6, 5), Armour("Claws", 1)
    await from_before(table, own, hide)
    known = await armoury.armoury(table.service.store, 1)
    assert (known.weapon(name.upper()), known.find("claws")) == (own, hide)
    assert [weapon for weapon in known.weapons.values() if weapon.name.lower() == name.lower()] == [own]
    assert words("sv").gear(own) == words("en").gear(own) == name
    assert (await do(ADMIN, armoury.define_weapon, WeaponDescription(name, "4-6", 1))).damage == 1
    await do(ADMIN, armoury.delete_gear, name)


async def test_only_a_gm_can_redefine_a_bow_and_nobody_a_spear(table, do):
    def define(who, name):
        return do(who, armoury.define_weapon, WeaponDescription(name, "1", 9))

    await table.start()
    for name in ("bow", "Klubba"):
        assert "Manage Server" in await refused(define(table.gm, name))
        await define(ADMIN, name)
    known = await armoury.armoury(table.service.store, 1)
    assert known.weapon("longbow").damage == known.weapon("klubba").damage == 9
    assert "the game's own words" in await refused(define(ADMIN, "spear"))
    await set_role(table)
    assert "Manage Server" in await refused(define(table.gm, "staff"))
    assert (await define(MASTER, "staff")).damage == 9


async def test_a_member_who_once_redefined_a_word_can_delete_it_but_not_change_it(table, do):
    sword = Weapon("Sword", (1, 1), 1, 9)
    await table.service.store.write(lambda db: saved.save(db, 1, sword, owner=table.ada.user))
    again = do(table.ada, armoury.define_weapon, WeaponDescription("Sword", "1", 0))
    assert "Manage Server" in await refused(again)
    assert await do(table.ada, armoury.delete_gear, "sword") == sword


async def test_the_commands_need_no_lobby_and_take_traits(world):
    told = privately(
        await world.run(world.ada, "gear weapon", name="Horn", optimal="1", damage=3, natural=True)
    )
    assert "cannot be disarmed" in told
    await world.run(world.ada, "foe save", name="Bull", pool=5, weapon="horn", tough=2, wounds=4, sweep=True)
    assert "Bull: pool 5, Horn, tough 2, sweep, 4 wounds" in privately(await world.run(world.ada, "foe list"))
    others = privately(await world.run(world.bo, "foe list"))
    assert "Bull" not in others and "Troll: pool" in others
    file = ("r.md", b"|Monster|Size|Pool|Weapon|\n|-|-|-|-|\n|Imp|tiny|2d6|claws|")
    assert "Passed over: Size." in privately(await world.run(world.bo, "foe import", file=file))


async def test_a_servers_own_bow_goes_through_a_battle_and_its_record(world):
    own = Weapon("bow", (4, 6), 6, 5)
    await world.bot.service.store.write(lambda db: saved.save(db, world.guild.id, own))
    await world.run(world.gm, "battle start")
    await world.run(world.ada, "battle join", name="Ada", pool=5, weapon="bow")
    await world.run(world.gm, "battle add", foe="Archer")
    await world.run(world.gm, "battle begin")
    record = answers(await world.run(world.gm, "battle export"))[0].attachments[1]
    _, fighters = parse_record(await record.read()).opening()
    assert [fighter.weapon for fighter in fighters] == [own, own]
