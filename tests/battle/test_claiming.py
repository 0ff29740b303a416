"""Claiming on Discord."""

import pytest

from bot.servers.people import Person, Place
from tests.battle.scenes import HARMLESS, begun, forum_claiming, lobby, snapshot
from tests.world import FORUM_FOES, FORUM_PARTY, answers, components, labels, plain, privately


async def pairs(world):
    battle = (await snapshot(world)).battle
    return {(battle.fighters[pair.party].name, battle.fighters[pair.foe].name) for pair in battle.pairs}


async def claim_from_the_board(world, member):
    (picker,) = answers(await world.click(member, world.board(), "Claim an opponent…"))
    return picker


def offered(message):
    return [option["label"] for part in components(message) for option in part.get("options", ())]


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
    await world.click(world.ada, await claim_from_the_board(world, world.ada), "Pass")
    assert "The party passes" in plain(*world.posts())
    for member in (world.gm, world.bo):
        assert labels(await claim_from_the_board(world, member)) == ["No preference"]


@pytest.mark.parametrize("passes", [False, True])
async def test_an_old_menu_changes_nothing_and_turns_into_the_current_one(world, passes):
    await forum_claiming(world)
    old = await claim_from_the_board(world, world.ada)
    await world.run(world.bo, "claim", target="Knight")
    await world.run(world.gm, "claim", target="Thief", fighter="Squire")
    if not passes:
        await world.run(world.gm, "gm undo")
    before = await snapshot(world)
    tap = world.click(world.ada, old, "Pass") if passes else world.choose(world.ada, old, "claim", "1:5")
    (now,) = answers(await tap)
    assert "turn is over" in plain(now) and await snapshot(world) == before
    assert "Warrior claims Knight" in offered(now)


async def test_carrying_on_during_claiming_notifies_with_a_new_message(world):
    await forum_claiming(world)
    await world.run(world.bo, "battle prefer", opponents="Knight")
    await world.run(world.gm, "gm undo")
    assert (await snapshot(world)).pause == "undo"
    paused, asked = world.board(), world.card(world.cy)
    await world.bot.service.act(
        Person(world.bo.id), Place(world.channel.id, world.guild.id), forget_preferences
    )
    await world.click(world.ada, paused, "Carry on")
    await world.env.advance_time(5)
    again = world.card(world.cy)
    assert again.id != asked.id and offered(again) and not again.flags.suppress_notifications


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


async def test_an_opponent_who_is_named_on_joining_is_claimed_without_another_question(world):
    await lobby(world, {}, FORUM_FOES, autopilot=True)
    (joined,) = answers(await world.run(world.ada, "battle join", name="Ada", **HARMLESS))
    await world.run(world.bo, "battle join", name="Bo", **HARMLESS)
    assert "Ada will claim Squire" in plain(await world.choose(world.ada, joined, "prefer", "Squire"))
    await world.run(world.gm, "battle begin")
    assert ("Ada", "Squire") in await pairs(world)
    assert not any("Pick whom" in plain(dm) for dm in world.dms(world.ada))


async def test_everybody_picks_in_their_dm_and_the_claims_are_posted_in_turn(world):
    await forum_claiming(world)
    await world.choose(world.gm, world.card(world.gm), "claim", "Squire claims Thief")
    assert "Squire has picked Thief" in plain(world.card(world.gm)) and await pairs(world) == set()
    await world.choose(world.bo, world.card(world.bo), "claim", "Hunter claims Knight")
    for member in (world.ada, world.cy, world.di):
        await world.click(member, world.card(member), "No preference")
    posted = plain(*world.posts())
    assert posted.index("Hunter claims Knight") < posted.index("Squire claims Thief")
    assert not any(world.pinged(post) for post in world.posts())


async def test_a_typed_claim_before_ones_turn_is_kept_for_it(world):
    await forum_claiming(world)
    await world.run(world.bo, "claim", target="Knight")
    assert "Thief has picked Squire" in privately(await world.run(world.di, "claim", target="Squire"))
    await world.run(world.gm, "claim", target="Warrior", fighter="Knight")
    assert ("Thief", "Squire") in await pairs(world)


async def test_somebody_with_closed_dms_is_asked_for_a_claim_in_the_channel(world):
    world.env.inject_error(
        "POST", f"/channels/{world.ada.user.dm_channel.id}/messages", status=403, code=50007
    )
    await forum_claiming(world)
    asked = next(post for post in world.posts() if world.pinged(post) == {"ada"})
    (picker,) = answers(await world.click(world.ada, asked, "Claim an opponent…"))
    await world.choose(world.ada, picker, "claim", "Warrior claims Knight")
    assert ("Warrior", "Knight") in await pairs(world)
