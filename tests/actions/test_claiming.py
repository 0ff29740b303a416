"""Who may claim, and who is waited for."""

import pytest

from bot.battle.actions.gm import tools, undo
from bot.battle.actions.play import claims, orders
from tests.battle.scenes import HARMLESS
from tests.battle.table import labels, options, refused, text


async def pairs(table):
    battle = (await table.snapshot()).battle
    return {(battle.fighters[pair.party].name, battle.fighters[pair.foe].name) for pair in battle.pairs}


@pytest.mark.parametrize(
    ("member", "given", "cause"),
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
async def test_an_illegal_claim_is_refused_with_the_reason(table, member, given, cause):
    await table.forum_claiming()
    await table.claim(table.bo, target="Knight")
    await table.claim(table.gm, target="Warrior", fighter="Knight")
    before = await table.snapshot()
    assert cause in await refused(table.claim(getattr(table, member), **given))
    assert await table.snapshot() == before


async def test_somebody_with_an_opponent_is_asked_only_when_their_side_may_not_pass(table):
    party, foes = dict.fromkeys(["Ada", "Bo"], HARMLESS), dict.fromkeys("XY", HARMLESS)
    await table.begun(party, foes, opening_distance=8)
    await table.claim(table.ada, "X")
    await table.add("Late", count=2, **HARMLESS)
    await table.act(table.gm, tools.resolve_now)
    assert await table.awaited() == ["Late 1", "Late 2"]
    await table.claim(table.gm, "Ada", "Late 1")
    assert "The party passes" in text(*table.posts()) and await table.awaited() == ["Late 2"]
    await table.call(table.gm, undo.undo)
    await table.act(table.gm, claims.pass_turn)
    assert {"Ada", "Bo"} <= set(await table.awaited())
    assert list(options(table.card(table.bo))) == ["Bo claims Late 1", "Bo claims Late 2"]


async def test_a_rescue_is_explained_and_cannot_be_passed(table):
    await table.forum_orders()
    await table.correct("Thief", status="out")
    await table.correct("Priest", status="out")
    assert "Rescue: Squire may draw off any enemy" in text(table.board())
    assert "Pass" not in labels(table.card(table.gm)) and "draw off" in text(table.card(table.gm))
    await table.claim(table.gm, target="Hunter")
    assert await pairs(table) == {("Warrior", "Knight"), ("Hunter", "Squire")}


async def test_claims_that_the_gm_does_not_wait_for_are_all_made_and_not_called_late(table):
    await table.forum_claiming()
    await table.act(table.gm, tools.resolve_now)
    assert len(await pairs(table)) == 4 and "in time" not in text(*table.posts())
    assert (await table.snapshot()).battle.round == 1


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
