"""Claiming on Discord."""

import pytest

from bot.servers.people import Person, Place
from engine.claiming import legal_claims
from tests.battle.scenes import HARMLESS, begun, forum_claiming, lobby, snapshot
from tests.world import FORUM_FOES, FORUM_PARTY, answers, components, labels, menu, plain, privately


async def pairs(world):
    battle = (await snapshot(world)).battle
    return {(battle.fighters[pair.party].name, battle.fighters[pair.foe].name) for pair in battle.pairs}


async def claim_from_the_board(world, member):
    (picker,) = answers(await world.click(member, world.board(), "Claim an opponent…"))
    return picker


def offered(message):
    return [option["label"] for part in components(message) for option in part.get("options", ())]


async def test_the_free_are_pinged_and_claim_in_their_dms(world):
    await forum_claiming(world)
    assert world.pinged(world.board()) == {"ada", "bo", "cy", "di"}
    assert offered(world.card(world.bo)) == ["Hunter claims Knight", "Hunter claims Squire"]
    await world.choose(world.bo, world.card(world.bo), "claim", "Hunter claims Knight")
    assert (plain(world.card(world.bo)).strip(), offered(world.card(world.bo))) == (
        "Hunter claims Knight.",
        [],
    )
    assert world.pinged(world.board()) == {"gm"}
    await world.choose(world.gm, world.card(world.gm), "claim", "Knight claims Warrior")
    assert world.pinged(world.board()) == {"cy", "di"}
    values = {
        option["value"] for option in menu(await claim_from_the_board(world, world.gm), "claim")["options"]
    }
    assert values == {f"{who}:{whom}" for who, whom in legal_claims((await snapshot(world)).battle)}


async def test_the_gm_claims_with_any_fighter_and_an_onlooker_with_none(world):
    await forum_claiming(world)
    onlooker = world.member("onlooker")
    assert offered(world.board()) == []
    picker = await claim_from_the_board(world, onlooker)
    assert (offered(picker), labels(picker)) == ([], ["Join"])
    assert "not your fighter" in privately(
        await world.run(onlooker, "claim", fighter="Thief", target="Knight")
    )
    await world.choose(world.gm, await claim_from_the_board(world, world.gm), "claim", "Thief claims Knight")
    assert await pairs(world) == {("Thief", "Knight")}


async def test_a_side_may_pass_but_not_after_a_pass(world):
    await forum_claiming(world)
    await world.click(world.ada, world.card(world.ada), "Pass")
    assert "The party passes" in plain(*world.posts())
    assert offered(world.card(world.gm)) and "Pass" not in labels(world.card(world.gm))
    assert labels(await claim_from_the_board(world, world.bo)) == ["Choose in advance"]


@pytest.mark.parametrize("passes", [False, True])
async def test_an_old_menu_changes_nothing_and_turns_into_the_current_one(world, passes):
    await forum_claiming(world)
    old = await claim_from_the_board(world, world.ada)
    await world.run(world.bo, "claim", target="Knight")
    await world.run(world.gm, "claim", target="Thief", fighter="Squire")
    before = await snapshot(world)
    tap = world.click(world.ada, old, "Pass") if passes else world.choose(world.ada, old, "claim", "1:5")
    (now,) = answers(await tap)
    assert "turn is over" in plain(now) and await snapshot(world) == before
    await world.choose(world.ada, now, "claim", "Warrior claims Knight")
    assert ("Warrior", "Knight") in await pairs(world)


async def test_carrying_on_during_claiming_notifies_with_a_new_message(world):
    await forum_claiming(world)
    await world.run(world.bo, "battle prefer", opponents="Knight")
    await world.run(world.gm, "gm undo")
    assert (await snapshot(world)).pause == "undo"
    paused = world.board()
    await world.bot.service.act(
        Person(world.bo.id), Place(world.channel.id, world.guild.id), forget_preferences
    )
    await world.click(world.ada, paused, "Carry on")
    assert world.board().id != paused.id and world.pinged(world.board()) == {"ada", "bo", "cy", "di"}


def forget_preferences(change):
    change.plan(change.own(None)).prefers = ()


async def test_autocomplete_offers_only_whom_the_asker_may_claim(world):
    await forum_claiming(world)
    await world.run(world.bo, "claim", target="Knight")
    await world.run(world.gm, "claim", target="Warrior", fighter="Knight")
    assert [c["value"] for c in await world.cy.autocomplete(world.channel, "claim", "target", "")] == [
        "Knight",
        "Squire",
    ]
    assert await world.ada.autocomplete(world.channel, "claim", "target", "") == []


async def test_too_many_claims_for_one_menu_are_picked_in_private(world):
    await lobby(world, {}, {"Rat": {**HARMLESS, "count": 30}})
    await world.run(world.gm, "battle add", name="Cat", side="party", count=10, **HARMLESS)
    await world.run(world.gm, "battle autopilot", on=False)
    await world.run(world.gm, "battle begin")
    (picker,) = answers(await world.click(world.gm, world.board(), "Claim an opponent…"))
    await world.gm.select(picker, ["30"], custom_id=picker.components[1]["components"][0]["custom_id"])
    await world.choose(world.gm, picker, "claim:", "Rat 30 claims Cat 10")
    assert await pairs(world) == {("Cat 10", "Rat 30")}


async def test_a_preferred_claim_is_made_as_soon_as_it_is_legal_and_the_sides_turn(world):
    await lobby(world, FORUM_PARTY, FORUM_FOES)
    await world.run(world.di, "battle prefer", opponents="squire, knight")
    await world.run(world.gm, "battle begin")
    assert await pairs(world) == {("Thief", "Squire")}
    (panel,) = answers(await world.click(world.ada, world.board(), "Choose in advance"))
    await world.choose(world.ada, panel, "prefer:", "Knight")
    assert await pairs(world) == {("Thief", "Squire")}
    await world.run(world.gm, "claim", target="Priest", fighter="Squire")
    assert ("Warrior", "Knight") in await pairs(world)
    assert "Warrior claims Knight. (named in advance)" in plain(*world.posts())


async def test_names_are_found_as_people_type_them(world):
    foes = dict.fromkeys(["Dan", "Daniel", "Frédéric", "O'Hare"], HARMLESS)
    await begun(world, {"Ada": HARMLESS}, foes)
    for typed, name in {"dan": "Dan", "dani": "Daniel", "frederic": "Frédéric", "o’hare": "O'Hare"}.items():
        assert f"goes for {name}." in privately(await world.run(world.ada, "order", target=typed))
    assert "could be Dan or Daniel" in privately(await world.run(world.ada, "order", target="da"))
