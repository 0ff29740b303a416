"""Outside a battle, a move that stands as healing heals a kept wound."""

import pytest

from bot.characters.store import party
from tests.battle import scenes
from tests.battle.test_moves import TROLL, cast, make_stand, priest_against_troll, save_move
from tests.checks.loaded import explained, last, load
from tests.world import answers, labels, menu, plain

HEAL = "Heal a wound"


@pytest.fixture
async def camp(world):
    """The GM has made the Priest's Mend stand in a battle that is over. Bo plays the Thief."""
    await priest_against_troll(world)
    await save_move(world, "Mend", "20 vs 0")
    await cast(world, "Mend")
    await make_stand(world, "heal")
    await world.click(world.gm, answers(await world.run(world.gm, "battle end"))[0], "End the battle")
    await world.run(world.bo, "character create", ready_made="Thief")
    await world.run(world.bo, "roll", dice="agile")
    return world.member("admin", manage_guild=True)


async def wound(world, admin, *names):
    for name in names:
        (sheet,) = answers(await world.run(admin, "party", character=name))
        await world.click(admin, sheet, "Add a wound")


async def wounds(world):
    members = await world.bot.service.store.read(lambda db: party.members(db, world.guild.id))
    return {member.character.sheet.name: member.character.wounds for member in members}


async def mend(world, typed="Mend", **options):
    return answers(await world.run(world.ada, "roll", dice=typed, **options))[-1]


async def test_the_only_wounded_one_is_healed_at_once_and_told(world, camp):
    await wound(world, camp, "Thief", "Thief")
    roll = await mend(world)
    await world.restart()
    assert "somebody else's" in explained(await world.click(world.bo, roll, HEAL))
    assert "one of Thief's wounds" in explained(await world.click(world.ada, roll, HEAL))
    for told in (last(world), world.card(world.bo)):
        assert f"<@{world.ada.id}> has healed wounds. Now: Thief (1 wound)" in plain(told)
    assert "already" in explained(await world.click(world.ada, roll, HEAL))
    assert await wounds(world) == {"Priest": 0, "Thief": 1}


async def test_the_roller_picks_among_several_and_two_picks_heal_once(world, camp):
    await wound(world, camp, "Thief", "Priest")
    roll = await mend(world)
    menus = [answers(await world.click(world.ada, roll, HEAL))[0] for _ in range(2)]
    await world.choose(world.ada, menus[0], "roll_heal_whom", "Priest")
    assert "already" in plain(await world.choose(world.ada, menus[1], "roll_heal_whom", "Thief"))
    assert await wounds(world) == {"Priest": 0, "Thief": 1}


async def test_a_roll_is_not_spent_while_nobody_is_wounded(world, camp):
    roll = await mend(world)
    assert "Nobody" in explained(await world.click(world.ada, roll, HEAL))
    await wound(world, camp, "Thief")
    await world.click(world.ada, roll, HEAL)
    assert (await wounds(world))["Thief"] == 0


async def test_only_a_success_of_the_move_as_saved_heals_and_only_in_that_server(world, camp):
    for typed in ("Mend +1", "Mend vs 1", "Mend #the door", "20 vs 0 #Mend", "2#Mend", "Firebolt"):
        assert HEAL not in labels(await mend(world, typed)), typed
    hidden = await mend(world, private=True)
    await world.click(world.ada, hidden, "Reveal")
    assert HEAL not in labels(hidden) and HEAL in labels(last(world))
    assert HEAL not in labels((await world.ada.user.slash("roll", dice="Mend")).response)
    load(world, [1] * 20, [])
    assert HEAL not in labels(await mend(world))


async def test_a_withdrawn_ruling_heals_nobody(world, camp):
    await wound(world, camp, "Thief")
    roll = await mend(world)
    (listed,) = answers(
        await world.click(camp, answers(await world.run(camp, "party"))[0], "Standing rulings")
    )
    await world.choose(
        camp, listed, "standing_withdraw", menu(listed, "standing_withdraw")["options"][0]["value"]
    )
    assert "no longer stands" in explained(await world.click(world.ada, roll, HEAL))
    assert HEAL not in labels(await mend(world)) and (await wounds(world))["Thief"] == 1


@pytest.mark.parametrize(("fighter", "refusal"), [("bo", "except in a battle"), ("ada", "takes an order")])
async def test_nobody_in_a_battle_under_way_heals_or_is_healed_this_way(world, camp, fighter, refusal):
    await wound(world, camp, "Thief")
    roll = await mend(world)
    await scenes.lobby(world, {}, {"Troll": TROLL})
    await world.run(getattr(world, fighter), "battle join")
    await world.run(world.gm, "battle begin")
    assert refusal in explained(await world.click(world.ada, roll, HEAL))
    assert (await wounds(world))["Thief"] == 1


async def test_healing_reaches_a_fighter_in_a_lobby(world, camp):
    await wound(world, camp, "Thief")
    await scenes.lobby(world, {}, {"Troll": TROLL})
    await world.run(world.bo, "battle join")
    await world.click(world.ada, await mend(world), HEAL)
    assert (await scenes.fighter(world, "Thief")).wounds == 0
