"""Who may claim, and who is waited for."""

import pytest

from bot.battle.actions.gm import tools
from bot.battle.actions.play import claims, orders
from tests.battle.scenes import HARMLESS
from tests.battle.table import labels, refused, text


async def pairs(table):
    battle = (await table.snapshot()).battle
    return {(battle.fighters[pair.party].name, battle.fighters[pair.foe].name) for pair in battle.pairs}


@pytest.mark.parametrize(
    ("member", "options", "cause"),
    [
        ("ada", {"target": "Squire"}, "several against several"),
        ("ada", {"target": "Knight"}, "already faces"),
        ("ada", {"target": "Priest"}, "same side"),
        ("ada", {"target": "Squire", "fighter": "Priest"}, "not your fighter"),
        ("cy", {"target": "Sqiure"}, "Did you mean Squire?"),
        ("gm", {"target": "Priest", "fighter": "Squire"}, "it is for the party to claim"),
        ("gm", {"target": "Squire"}, "Say who claims"),
    ],
)
async def test_an_illegal_claim_is_refused_with_the_reason(table, member, options, cause):
    await table.forum_claiming()
    await table.claim(table.bo, target="Knight")
    await table.claim(table.gm, target="Warrior", fighter="Knight")
    before = await table.snapshot()
    assert cause in await refused(table.claim(getattr(table, member), **options))
    assert await table.snapshot() == before


async def test_the_autopilot_claims_for_the_gms_fighters(table):
    await table.forum_claiming(autopilot=True)
    await table.claim(table.bo, target="Knight")
    assert "(autopilot)" in text(*table.posts())
    assert not {"Knight", "Squire"} & set(await table.awaited())


async def test_a_player_with_no_legal_claim_is_not_waited_for_when_the_autopilot_has_one(table):
    await table.lobby({"Ada": HARMLESS}, dict.fromkeys("XYZ", HARMLESS))
    await table.add("Ally", side="party", count=3, **HARMLESS)
    await table.act(table.gm, orders.set_autopilot, None, on=False)
    await table.begin()
    for fighter, target in (("Ada", "X"), ("X", "Ally 1"), ("Ally 2", "Y"), ("Z", "Ally 3")):
        await table.claim(table.gm, fighter=fighter, target=target)
    await table.add("Latecomer", **HARMLESS)
    await table.order(table.ada, busy=True)
    for ally in (1, 2, 3):
        await table.order(table.gm, fighter=f"Ally {ally}", busy=True)
    for foe in "XYZ":
        await table.order(table.gm, fighter=foe, busy=True)
    assert await table.awaited() == ["Ally 2", "Ally 3"]  # Ada and Ally 1 share X, so nobody may join them.
    await table.act(table.gm, orders.set_autopilot, None, on=True)
    assert (await table.snapshot()).phase == "orders"


async def test_a_rescue_is_explained_and_cannot_be_passed(table):
    await table.forum_orders()
    await table.correct("Thief", status="out")
    await table.correct("Priest", status="out")
    assert "Rescue: Squire may draw off any enemy" in text(table.board())
    assert labels(table.card(table.gm)) == [] and "draw off" in text(table.card(table.gm))
    await table.claim(table.gm, target="Hunter")
    assert await pairs(table) == {("Warrior", "Knight"), ("Hunter", "Squire")}


async def test_somebody_whose_claim_is_no_choice_is_not_waited_for(table):
    await table.lobby({"Ada": HARMLESS}, dict.fromkeys("XYZ", HARMLESS), opening_distance=8)
    await table.add("Ally", side="party", **HARMLESS)
    await table.act(table.gm, orders.set_autopilot, "Ally", True)
    await table.begin()
    await table.claim(table.gm, "Ada", "X")
    assert (await table.snapshot()).battle.turn == "foes"
    await table.act(table.gm, claims.pass_turn)
    assert (await table.snapshot()).phase == "orders"


async def test_a_claim_that_the_gm_does_not_wait_for_is_not_called_late(table):
    await table.forum_claiming()
    await table.act(table.gm, tools.resolve_now)
    assert len(await pairs(table)) == 1 and "in time" not in text(*table.posts())
    await table.wait(30 * 60)
    assert "in time" in text(*table.posts())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Inga", ["Inga"]),
        ("off; inga", ["Off Hand", "Inga"]),
        ("Bob, the Bold, Nobleman", ["Bob, the Bold", "Nobleman"]),
        ("none", []),
        ("no", []),
    ],
)
async def test_a_name_wins_over_a_word_for_none(table, typed, meant):
    await table.lobby(
        {"Ada": HARMLESS}, dict.fromkeys(["Inga", "Off Hand", "Bob, the Bold", "Nobleman"], HARMLESS)
    )
    _, preferred = await table.act(table.ada, claims.prefer_typed, None, typed)
    assert [fighter.name for fighter in preferred] == meant


async def test_reinforcements_are_there_before_a_freed_fighter_is_paired(table):
    await table.lobby({"Ada": {"pool": 20, "weapon": "spear"}, "Bo": HARMLESS}, {}, opening_distance=5)
    await table.add("Rat", pool=0, weapon="dagger", wounds=2)
    await table.add("Orc", **HARMLESS)
    await table.reinforce(2, "Pikeman", pool=4, weapon="pike")
    await table.act(table.gm, orders.set_autopilot, None, False)
    await table.begin()
    await table.claim(table.ada, "Rat")
    await table.order(table.ada, manoeuvre="knock")
    await table.order(table.bo, busy=True)
    await table.order(table.gm, "Orc", busy=True)
    assert await pairs(table) == {("Bo", "Orc"), ("Ada", "Pikeman")}
    assert (await table.snapshot()).battle.distance(1, 5) == 7
