"""The reach style, in which everybody sees the roll before they choose."""

from bot.battle import queries
from bot.battle.actions.end import end
from bot.battle.actions.gm import tools, undo
from bot.battle.actions.play import orders
from bot.battle.actions.play.order_checks import with_check
from bot.battle.records.export import export
from bot.battle.records.replay import replay
from bot.battle.state.named_order import NamedOrder
from bot.i18n.words import words
from tests.battle.scenes import HARMLESS
from tests.battle.table import text

REACH = {"round": "reach", "choose": "after"}
SWORD = {"pool": 9, "weapon": "longsword", "spare": "dagger"}


async def rolls(table):
    return {number: roll.faces for number, roll in (await table.snapshot()).rolls.items()}


async def test_the_roll_on_the_board_and_the_cards_is_the_one_that_is_played(table):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD}, **REACH)
    shown = await rolls(table)
    for faces in shown.values():
        assert len(faces) == 9 and words().plain.faces(faces, 5) in text(table.board())
    assert words().plain.faces(shown[1], 5) in text(table.card(table.ada))
    await table.order(table.ada, draw="dagger")
    await table.order(table.gm, busy=True)
    played = (await table.view(table.ada)).log[0].step.report.rolls
    assert {number: roll.faces for number, roll in played.items()} == shown


async def test_a_correction_keeps_the_dice_that_it_can_and_an_undo_gives_new_ones(table):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD}, **REACH)
    first = await rolls(table)
    await table.correct("Ada", wounds=2)
    assert await rolls(table) == {1: first[1][:7], 2: first[2]}
    await table.correct("Ada", wounds=0)
    assert await rolls(table) == first
    await table.order(table.ada, busy=True)
    await table.order(table.gm, busy=True)
    second = await rolls(table)
    await table.call(table.gm, undo.undo, whole_round=True)
    again = await rolls(table)
    assert again[1] != first[1] and again[2] != first[2]
    assert words().plain.faces(again[1], 5) in text(table.board())
    await table.order(table.ada, busy=True)
    await table.order(table.gm, busy=True)
    assert (await table.snapshot()).battle.round == 2 and (await rolls(table))[1][:8] != second[1][:8]
    await table.order(table.ada, busy=True)
    await table.order(table.gm, busy=True)
    await table.act(table.gm, end.end, (await table.snapshot()).question)
    await table.act(table.gm, end.close)
    assert replay(export(await queries.history(table.service, table.place))).dice_checked > 30


async def test_an_order_is_not_left_locked_against_a_roll_that_its_player_has_not_seen(table):
    await table.begun({"Ada": SWORD, "Bo": SWORD}, {"Orc": SWORD, "Imp": SWORD, "Elf": SWORD}, **REACH)
    await table.claim(table.gm, "Ada", "Orc")
    await table.claim(table.bo, "Imp")
    await table.claim(table.gm, "Bo", "Elf")
    first = await rolls(table)
    await table.order(table.ada, mercy=True)
    await table.call(table.gm, undo.undo)
    await table.claim(table.gm, "Bo", "Elf")
    assert await rolls(table) != first and "Ada" in await table.awaited()
    assert (await table.snapshot()).plans[1].draft.mercy


async def test_a_roll_that_was_seen_before_the_end_does_not_come_again_after_an_undo(table):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD}, **REACH)
    await table.quiet_round()
    seen = await rolls(table)
    await table.act(table.gm, tools.give_up, "foes", "fled")
    await table.call(table.gm, undo.undo, whole_round=True)
    await table.quiet_round()
    assert (await table.snapshot()).battle.round == 2 and await rolls(table) != seen
    await table.quiet_round()
    await table.act(table.gm, tools.give_up, "foes", "fled")
    await table.act(table.gm, end.close)
    assert replay(export(await queries.history(table.service, table.place))).dice_checked == 3 * 2 * 9


async def test_putting_a_fighter_back_keeps_the_roll(table):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD, "Imp": SWORD}, **REACH)
    first = await rolls(table)
    await table.act(table.gm, tools.remove, "Imp")
    await table.call(table.gm, undo.undo)
    assert await rolls(table) == first


async def test_an_older_cards_same_again_repeats_no_check(table):
    await table.begun({"Ada": SWORD}, {"Orc": SWORD}, opening_distance=8, **REACH)
    await table.act(table.ada, orders.give, None, NamedOrder(), with_check("4 vs 2", None, None))
    await table.act(table.gm, tools.resolve_now)
    await table.tap(table.ada, 1, (await table.snapshot()).plans[1].question, "same")
    locked = (await table.snapshot()).plans[1].order
    assert locked.strikes and not locked.check


async def test_somebody_with_nothing_to_choose_is_not_waited_for_or_counted_absent(table):
    await table.begun({"Ada": {**HARMLESS, "pool": 0}}, {"Orc": {**SWORD, "pool": 20}}, **REACH)
    assert await table.awaited() == ["Orc"]
    await table.order(table.gm, busy=True)
    played = (await table.view(table.ada)).log[0].step
    assert (played.stand_ins, (await table.snapshot()).misses) == ({}, {})


async def test_rounds_with_nothing_to_choose_do_not_go_on_for_ever(table):
    diceless = {**HARMLESS, "pool": 0}
    await table.begun({"Ada": diceless}, {"Orc": diceless}, **REACH)
    assert (await table.snapshot()).pause == "idle"
    assert 2 < len(table.reports()) <= 10
