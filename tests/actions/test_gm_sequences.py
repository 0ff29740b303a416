"""Removals, undos, renaming and reinforcements in any order lose nobody and double nobody."""

from contextlib import suppress
from random import Random

import pytest

from bot.battle import queries
from bot.battle.actions.gm import tools, undo
from bot.battle.records.export import export
from bot.battle.records.replay import replay
from bot.i18n.phrase import Refused
from engine.illegal import Illegal
from tests.battle.scenes import HARMLESS


def some_tool(table, snapshot, pick):
    name, kind = pick(snapshot.known_to_gm()).name, pick(["Orc", "Imp"])
    removal = pick(range(len(snapshot.removed) + 1))
    return pick(
        [
            lambda: table.act(table.gm, tools.remove, name),
            lambda: table.act(table.gm, tools.remove, name),
            lambda: table.call(table.gm, undo.undo),
            lambda: table.call(table.gm, undo.undo, whole_round=True),
            lambda: table.call(table.gm, undo.undo_removal, removal),
            lambda: table.call(table.gm, undo.undo_removal, removal),
            lambda: table.correct(name, name=pick(["Orc 2", "Imp", "Snik"])),
            lambda: table.add(kind, pick([1, 2]), **HARMLESS),
            lambda: table.reinforce(snapshot.battle.round + pick([1, 2]), kind, pick([1, 2]), **HARMLESS),
            lambda: table.act(table.gm, tools.resolve_now),
            lambda: table.act(table.gm, tools.resolve_now),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
async def test_any_sequence_of_the_gms_tools_keeps_names_apart_and_replays(table, seed):
    pick = Random(seed).choice
    await table.two_on_one(pace="none")
    for _ in range(40):
        before = await table.snapshot()
        if not before.known_to_gm():
            break
        with suppress(Refused, Illegal):
            await some_tool(table, before, pick)()
        snapshot = await table.snapshot()
        known = snapshot.known_to_gm()
        numbers = [fighter.number for fighter in known if fighter.number]
        assert len(set(numbers)) == len(numbers)
        assert len({fighter.name for fighter in snapshot.battle.fighters.values()}) == len(
            snapshot.battle.fighters
        )
        assert len(known) >= len(before.known_to_gm()) - 1
    if snapshot.under_way:
        await table.act(table.gm, tools.resolve_now)
    view = await queries.history(table.service, table.place)
    assert replay(export(view)).battle == view.snapshot.battle


async def test_two_who_bore_one_name_in_turn_can_both_enter_again_after_an_undo(table):
    await table.duel(pace="none")
    await table.add("Imp", **HARMLESS)
    await table.join(table.bo, "Bo", **HARMLESS)
    await table.join(table.cy, "Cy", **HARMLESS)
    await table.quiet_round()
    assert (await table.snapshot()).phase == "claiming"
    await table.correct("Imp", name="Snik")
    await table.add("Imp", **HARMLESS)
    await table.call(table.gm, undo.undo, whole_round=True)
    await table.quiet_round()
    entered = (await table.snapshot()).battle.standing("foes")
    assert sorted(fighter.name for fighter in entered) == ["Imp", "Imp 2", "Orc"]
