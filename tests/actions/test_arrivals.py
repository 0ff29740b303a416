"""Numbering, reinforcements, and removals that are taken back."""

import pytest

from bot.battle.actions.gm import replies, seats, tools, undo
from bot.battle.actions.play import orders
from tests.battle.scenes import HARMLESS
from tests.battle.table import refused, text


async def names(table):
    return [fighter.name for fighter in (await table.snapshot()).everybody()]


async def queued(table):
    return [fighter.name for fighter in (await table.snapshot()).reinforcements()]


async def remove(table, name):
    """The place that its Put back button names."""
    button = (await table.call(table.gm, replies.act, tools.remove, name)).rows[0][0]
    return int(button.ref.rsplit(":", 1)[1])


async def next_round(table):
    await table.act(table.gm, tools.resolve_now)


@pytest.mark.parametrize(
    ("additions", "expected"),
    [
        ([("Goblin", 3), ("Goblin", 1)], ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"]),
        ([("Goblin", 1), ("Goblin", 1), ("Goblin", 2)], ["Goblin", "Goblin 2", "Goblin 3", "Goblin 4"]),
        ([("Goblin", 2), ("Goblin 1", 1)], ["Goblin 1", "Goblin 2", "Goblin 3"]),
        ([("Goblin Boss", 1), ("Goblin", 1), ("Agent 47", 1)], ["Goblin Boss", "Goblin", "Agent 47"]),
        (
            [("x" * 32, 2), ("x" * 32, 1), ("x" * 32, 1)],
            [f"{'x' * 30} 1", f"{'x' * 30} 2", "x" * 32, f"{'x' * 30} 3"],
        ),
    ],
)
async def test_numbering_goes_on(table, additions, expected):
    await table.start()
    for name, count in additions:
        await table.add(name, count, **HARMLESS)
    assert await names(table) == expected


async def test_no_number_gives_a_secret_fighter_away(table):
    await table.lobby({"Ada": HARMLESS}, {}, opening_distance=8)
    await table.add("Orc", 2, **HARMLESS)
    await table.reinforce(9, "Orc", 3, **HARMLESS)
    await table.add("Orc", 2, **HARMLESS)
    assert await names(table) == ["Ada", "Orc 1", "Orc 2", "Orc 3", "Orc 4"]
    assert await queued(table) == ["Orc 5", "Orc 6", "Orc 7"]
    await table.begin()
    await table.reinforce(2, "Orc", 2, **HARMLESS)
    await remove(table, "Orc 8")
    await next_round(table)
    assert (await names(table))[5:] == ["Orc 5"]
    assert await queued(table) == ["Orc 6", "Orc 7", "Orc 8"]


async def test_one_who_enters_before_secret_namesakes_has_no_number(table):
    await table.duel()
    await table.reinforce(9, "Imp", 2, **HARMLESS)
    await table.reinforce(2, "Imp", **HARMLESS)
    await table.reinforce(2, "Agent 47", **HARMLESS)
    await next_round(table)
    assert await names(table) == ["Ada", "Orc", "Imp", "Agent 47"]


@pytest.mark.parametrize(("pace", "on"), [("day", False), ("live", True)])
async def test_later_fighters_follow_the_gms_choice_of_autopilot(table, pace, on):
    await table.duel(pace=pace)
    await table.reinforce(2, "Imp", **HARMLESS)
    await table.act(table.gm, orders.set_autopilot, None, on)
    await table.add("Rat", **HARMLESS)
    await next_round(table)
    plans = (await table.snapshot()).plans
    assert [plans[(await table.fighter(name)).number].autopilot for name in ("Imp", "Rat")] == [on, on]


async def test_nobody_is_removed_by_a_guess(table):
    await table.begun({"Ada": HARMLESS}, {"Goblin Boss": HARMLESS})
    assert "Goblin Boss" in await refused(remove(table, "Goblin"))
    await table.reinforce(3, "Goblin", 2, **HARMLESS)
    assert "Goblin Boss, Goblin 1 or Goblin 2" in await refused(remove(table, "Goblin"))
    assert (await names(table), await queued(table)) == (["Ada", "Goblin Boss"], ["Goblin 1", "Goblin 2"])


async def test_only_a_gm_finds_a_queued_fighter(table):
    await table.duel()
    await table.reinforce(3, "Imp", **HARMLESS)
    assert "Imp" not in await refused(table.act(table.ada, tools.remove, "Im"))
    assert "Imp" not in [fighter.name for fighter in (await table.view(table.ada)).snapshot.known_to_gm()]
    assert "queued for round 3" in await refused(table.act(table.gm, seats.hand_over, "Imp", table.bo))
    assert "queued for round 3" in await refused(table.act(table.gm, tools.move, "Ada", "Imp"))


@pytest.mark.parametrize("how", ["undo", "button"])
@pytest.mark.parametrize("whom", ["Bo", "Late", "Imp"])
async def test_a_removal_is_undone_by_itself(table, how, whom):
    await table.two_on_one()
    await table.quiet_round(table.ada, table.bo, table.gm)
    await table.add("Late", **HARMLESS)
    await table.reinforce(5, "Imp", **HARMLESS)
    before = (await table.snapshot()).battle
    place = await remove(table, whom)
    assert whom not in [*await names(table), *await queued(table)]
    answer = await (
        table.call(table.gm, undo.undo) if how == "undo" else table.call(table.gm, undo.undo_removal, place)
    )
    assert whom in text(answer)
    assert (await table.snapshot()).battle == before
    assert (await names(table), await queued(table)) == (["Ada", "Bo", "Orc", "Late"], ["Imp"])
    assert "already back" in await refused(table.call(table.gm, undo.undo_removal, place))
    await table.call(table.gm, undo.undo, whole_round=True)
    assert (await table.snapshot()).battle.round == 1


async def test_a_removal_from_the_lobby_is_undone_with_its_player(table):
    await table.lobby({"Ada": HARMLESS, "Bo": HARMLESS}, {"Orc": HARMLESS})
    await remove(table, "Ada")
    await table.call(table.gm, undo.undo)
    await table.begin()
    assert await names(table) == ["Ada", "Bo", "Orc"]
    assert [fighter.name for fighter in (await table.view(table.ada)).mine] == ["Ada"]


async def test_putting_back_leaves_later_rounds_and_corrections_alone(table):
    await table.two_on_one()
    place = await remove(table, "Bo")
    await table.correct("Ada", wounds=1)
    await table.quiet_round()
    await table.call(table.gm, undo.undo_removal, place)
    assert ((await table.snapshot()).battle.round, (await table.fighter("Ada")).wounds) == (2, 1)
    assert await table.awaited() == ["Ada", "Bo", "Orc"]


async def test_a_removal_that_ended_the_battle_is_undone(table):
    await table.duel()
    await table.call(table.gm, undo.undo_removal, await remove(table, "Orc"))
    assert await table.awaited() == ["Ada", "Orc"]


async def test_reinforcements_are_there_before_anybody_is_paired(table):
    await table.lobby({"Ada": HARMLESS, "Bo": HARMLESS}, {"Orc": HARMLESS})
    await table.reinforce(1, "Imp", **HARMLESS)
    await table.begin()
    battle = (await table.snapshot()).battle
    assert (battle.pairs, len(battle.free())) == ((), 4)
