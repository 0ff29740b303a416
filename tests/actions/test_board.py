"""The board of a battle under way."""

from bot.battle.actions.gm import tools
from tests.battle.table import text


async def test_the_board_gives_each_pairs_distance_in_a_line_for_each_fighter(table):
    await table.forum_orders()
    rounds = 0
    while (state := await table.snapshot()).under_way and rounds < 4:
        if state.phase == "orders":
            rounds, battle, shown = rounds + 1, state.battle, text(table.board())
            for lone, *others in battle.skirmishes():
                for other in others:
                    assert f"{battle.distance(lone, other)} away: {battle.fighters[other].name} ·" in shown
            assert "reach" not in shown and len(shown.splitlines()) <= len(battle.standing()) + 5
        await table.act(table.gm, tools.resolve_now)
    assert rounds > 1
