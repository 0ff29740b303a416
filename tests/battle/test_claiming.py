"""Claiming on Discord."""

from engine.claiming import legal_claims
from tests.battle.scenes import HARMLESS, begun, forum_claiming, lobby, snapshot
from tests.world import FORUM_FOES, FORUM_PARTY, answers, labels, menu, plain, privately


async def pairs(world):
    battle = (await snapshot(world)).battle
    return {(battle.fighters[pair.party].name, battle.fighters[pair.foe].name) for pair in battle.pairs}


async def test_the_board_offers_just_the_legal_claims_and_pings_the_free(world):
    await forum_claiming(world)
    assert world.pinged(world.board()) == {"ada", "bo", "cy", "di"}
    await world.choose(world.bo, world.board(), "claim", "Hunter claims Knight")
    assert world.pinged(world.board()) == {"gm"}
    await world.choose(world.gm, world.board(), "claim", "Knight claims Warrior")
    assert world.pinged(world.board()) == {"cy", "di"}
    offered = {option["value"] for option in menu(world.board(), "claim")["options"]}
    assert offered == {f"{who}:{whom}" for who, whom in legal_claims((await snapshot(world)).battle)}


async def test_the_gm_claims_with_any_fighter_and_an_onlooker_with_none(world):
    await forum_claiming(world)
    onlooker = world.member("onlooker")
    assert "not your fighter" in privately(
        await world.choose(onlooker, world.board(), "claim", "Thief claims Knight")
    )
    assert "no fighter" in privately(await world.click(onlooker, world.board(), "Pass"))
    await world.choose(world.gm, world.board(), "claim", "Thief claims Knight")
    assert await pairs(world) == {("Thief", "Knight")}


async def test_a_side_may_pass_but_not_after_a_pass(world):
    await forum_claiming(world)
    await world.click(world.ada, world.board(), "Pass")
    assert "The party passes" in plain(*world.posts())
    assert "Pass" not in labels(world.board())


async def test_an_old_board_changes_nothing(world):
    await forum_claiming(world)
    (old,) = answers(await world.run(world.ada, "battle status"))
    await world.run(world.bo, "claim", target="Knight")
    await world.run(world.gm, "claim", target="Thief", fighter="Squire")
    before = await snapshot(world)
    assert "turn is over" in privately(await world.choose(world.ada, old, "claim", "Warrior claims Knight"))
    assert "turn is over" in privately(await world.click(world.ada, old, "Pass"))
    assert await snapshot(world) == before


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
